"""What the inline and local runners share: how they cut a step's input into tasks."""

from __future__ import annotations

import os
from collections.abc import Iterable, Sequence
from typing import Any

from mrjob.sim import SimMRJobRunner

from wordladder.engines.patches.common import DEFAULTS, Options
from wordladder.engines.sorted_runs import Stretch, cut, even_bounds, line_start
from wordladder.jobs.kernels.partitions import partition_prefix


class SimulatedRunner(SimMRJobRunner):  # type: ignore[misc]
    def __init__(
        self,
        tasks: int = 1,
        uneven_step: int | None = None,
        parts: int | None = None,
        **options: Any,
    ) -> None:
        # Sorting whole lines also groups them by key, and is faster than cutting out each key.
        super().__init__(sort_values=True, **options)
        self._tasks, self._uneven_step, self._parts = tasks, uneven_step, parts

    @classmethod
    def _default_opts(cls) -> Options:
        """Gains: see `DEFAULTS`."""
        return {**super()._default_opts(), **DEFAULTS}

    def _split_mapper_input(self, input_paths: Iterable[str], step_num: int) -> list[None]:
        """Gains: two fifths of a small round, together with `_split_reducer_input`.

        mrjob copies its input line by line, to two tasks for each core. Here files are
        joined as they are, so each must end with a line end.
        """
        paths = sorted(input_paths) if step_num else list(input_paths)
        sizes = list(map(os.path.getsize, paths))
        if "mapper" not in self._get_step(step_num):
            splits = [[Stretch(path, 0, size)] for path, size in zip(paths, sizes, strict=True)]
        else:
            splits = [[] for _ in range(self._tasks)]
            share, before = sum(sizes) // self._tasks + 1, 0
            for path, size in zip(paths, sizes, strict=True):
                with open(path, "rb") as file:
                    start = 0
                    while start < size:
                        task = (before + start) // share
                        end = line_start(file, min(size, (task + 1) * share - before))
                        splits[task].append(Stretch(path, start, end))
                        start = end
                before += size
            splits = [split for split in splits if split] or [[]]
        for task, split in enumerate(splits):
            self._give_input("mapper", step_num, task, split)
        return [None] * len(splits)

    def _split_reducer_input(self, step_num: int) -> int:
        """Gains: see `_split_mapper_input`."""
        ranges = self._reducer_ranges([self._sorted_reducer_input_path(step_num)], step_num)
        for task, stretches in enumerate(ranges):
            self._give_input("reducer", step_num, task, stretches)
        return len(ranges)

    def _reducer_ranges(self, runs: Sequence[str], step_num: int) -> list[list[Stretch]]:
        """What each reducer is to read from these sorted files."""
        if self._parts and step_num == self._num_steps() - 1:
            return cut(runs, [partition_prefix(part).encode() for part in range(1, self._parts)])
        # Ranges are equal in bytes but not in work. With more of them, no core waits for long.
        tasks = self._tasks * (6 if step_num == self._uneven_step else 1)
        ranges = cut(runs, even_bounds(runs, tasks) if tasks > 1 else [])
        return [stretches for stretches in ranges if stretches] or [[]]

    def _give_input(self, kind: str, step_num: int, task: int, split: Sequence[Stretch]) -> None:
        os.makedirs(self._task_dir(kind, step_num, task), exist_ok=True)
        target = self._task_input_path(kind, step_num, task)
        if len(split) == 1 and split[0].end - split[0].start == os.path.getsize(split[0].path):
            os.symlink(os.path.abspath(split[0].path), target)
            return
        open(target, "wb").close()
        for stretch in split:
            stretch.append_to(target)
