"""What the inline and local runners share: how they list and cut a step's input."""

from __future__ import annotations

import os
from collections.abc import Iterator
from typing import Any, BinaryIO

from mrjob.sim import SimMRJobRunner

from wordladder.engines.patches.common import DEFAULTS, Options

_BLOCK_BYTES = 1 << 20


class SimulatedRunner(SimMRJobRunner):  # type: ignore[misc]
    def __init__(self, tasks: int = 1, uneven_step: int | None = None, **options: Any) -> None:
        # Sorting whole lines is faster than cutting the key out of each, and groups them as well.
        super().__init__(sort_values=True, **options)
        self._tasks, self._uneven_step = tasks, uneven_step

    @classmethod
    def _default_opts(cls) -> Options:
        return {**super()._default_opts(), **DEFAULTS}

    def _input_paths_for_step(self, step_num: int) -> list[str]:
        """mrjob takes paths as globs, and finds nothing, silently, under a name with brackets."""
        if step_num == 0:
            return list(self._input_paths)
        folder = self._output_dir_for_step(step_num - 1)
        return [os.path.join(folder, name) for name in sorted(os.listdir(folder))]

    def _split_mapper_input(self, input_paths: list[str], step_num: int) -> list[None]:
        has_mapper = "mapper" in self._get_step(step_num)
        tasks = self._tasks if has_mapper else len(input_paths)
        return [None] * self._split(input_paths, "mapper", step_num, tasks)

    def _split_reducer_input(self, step_num: int) -> int:
        path = self._sorted_reducer_input_path(step_num)
        # Splits are equal in bytes, not in work. Smaller ones let a free core take the next.
        tasks = self._tasks * (3 if step_num == self._uneven_step else 1)
        return self._split([path], "reducer", step_num, tasks)

    def _split(self, paths: list[str], kind: str, step_num: int, tasks: int) -> int:
        """mrjob copies line by line, and to two tasks a core even where they run in turn."""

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

    def _parse_task_counters(self, task_type: str, step_num: int) -> None:
        """The jobs keep no counters, so there is no need to glob for logs and parse them."""


def _blocks(source: BinaryIO, size: int) -> Iterator[bytes]:
    """Blocks of whole lines that never part two neighbouring lines with the same key."""
    carried = b""
    while block := carried + source.read(size) + source.readline():
        key = block[block.rfind(b"\n", 0, -1) + 1 :].partition(b"\t")[0] + b"\t"
        lines = [block]
        while (carried := source.readline()).startswith(key):
            lines.append(carried)
        yield b"".join(lines)
