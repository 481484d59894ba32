"""What the inline and local runners share: how they list and cut a step's input."""

from __future__ import annotations

import os
from collections.abc import Iterable, Iterator
from typing import Any, BinaryIO

from mrjob.sim import SimMRJobRunner

from wordladder.engines.patches.common import DEFAULTS, Options

_BLOCK_BYTES = 1 << 20


class SimulatedRunner(SimMRJobRunner):  # type: ignore[misc]
    def __init__(self, tasks: int = 1, uneven_step: int | None = None, **options: Any) -> None:
        # Sorting whole lines also groups them by key, and is faster than cutting out each key.
        super().__init__(sort_values=True, **options)
        self._tasks, self._uneven_step = tasks, uneven_step

    @classmethod
    def _default_opts(cls) -> Options:
        """Gains: see `DEFAULTS`."""
        return {**super()._default_opts(), **DEFAULTS}

    def _split_mapper_input(self, input_paths: Iterable[str], step_num: int) -> list[None]:
        """Gains: two fifths of a small round, together with `_split_reducer_input`."""
        paths = sorted(input_paths) if step_num else list(input_paths)
        tasks = self._tasks if "mapper" in self._get_step(step_num) else len(paths)
        return [None] * self._split(paths, "mapper", step_num, tasks)

    def _split_reducer_input(self, step_num: int) -> int:
        """Gains: see `_split_mapper_input`."""
        path = self._sorted_reducer_input_path(step_num)
        # Splits are equal in bytes but not in work. With more of them, no core waits for long.
        tasks = self._tasks * (3 if step_num == self._uneven_step else 1)
        return self._split([path], "reducer", step_num, tasks)

    def _split(self, paths: list[str], kind: str, step_num: int, tasks: int) -> int:
        """Links a file, or copies it in blocks. mrjob copies every line, to two tasks a core."""

        def task_input(task: int) -> str:
            os.makedirs(self._task_dir(kind, step_num, task), exist_ok=True)
            return str(self._task_input_path(kind, step_num, task))

        if len(paths) == tasks and (tasks == 1 or kind not in self._get_step(step_num)):
            for task, path in enumerate(paths):
                os.symlink(os.path.abspath(path), task_input(task))
            return tasks
        share = sum(map(os.path.getsize, paths)) // tasks + 1
        task, written = 0, 0
        open(task_input(task), "wb").close()
        for path in paths:
            with open(path, "rb") as source:
                for block in _blocks(source, min(_BLOCK_BYTES, share // 8 + 1)):
                    if written >= share:
                        task, written = task + 1, 0
                    with open(task_input(task), "ab") as split:
                        written += split.write(block)
        return task + 1


def _blocks(source: BinaryIO, size: int) -> Iterator[bytes]:
    """Blocks of whole lines. Neighbouring lines with the same key stay in one block."""
    carried = b""
    while block := carried + source.read(size) + source.readline():
        key = block[block.rfind(b"\n", 0, -1) + 1 :].partition(b"\t")[0] + b"\t"
        lines = [block]
        while (carried := source.readline()).startswith(key):
            lines.append(carried)
        yield b"".join(lines)
