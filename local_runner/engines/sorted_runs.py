"""Cuts files of sorted records into ranges of keys, by seeking instead of reading them."""

from __future__ import annotations

import os
from bisect import bisect_left
from collections.abc import Sequence
from itertools import pairwise
from typing import BinaryIO, NamedTuple

_SAMPLES_A_RANGE = 32
_COPY_BYTES = 1 << 20


class Stretch(NamedTuple):
    """Some whole lines of a file."""

    path: str
    start: int
    end: int

    def append_to(self, target: str) -> None:
        with open(self.path, "rb") as source, open(target, "ab") as copy:
            source.seek(self.start)
            for at in range(self.start, self.end, _COPY_BYTES):
                copy.write(source.read(min(_COPY_BYTES, self.end - at)))


def line_start(file: BinaryIO, offset: int) -> int:
    """Moves to the first line that starts at `offset` or later, and gives its place."""
    file.seek(max(offset - 1, 0))
    if offset:
        file.readline()
    return file.tell()


def even_bounds(runs: Sequence[str], ranges: int) -> list[bytes]:
    """The bounds between at most so many ranges, which have about the same number of bytes."""
    gap = sum(map(os.path.getsize, runs)) // (ranges * _SAMPLES_A_RANGE) + 1
    keys = []
    for number, path in enumerate(runs):
        with open(path, "rb") as run:
            # Each run is sampled at other places, because runs are alike.
            for offset in range(gap * number // len(runs), os.path.getsize(path), gap):
                line_start(run, offset)
                if line := run.readline():
                    keys.append(line.partition(b"\t")[0] + b"\t")
    keys.sort()
    return sorted({keys[len(keys) * n // ranges] for n in range(1, ranges)}) if keys else []


def cut(runs: Sequence[str], bounds: Sequence[bytes]) -> list[list[Stretch]]:
    """For each range between the bounds, its stretch of each run. A key is never split."""
    ranges: list[list[Stretch]] = [[] for _ in range(len(bounds) + 1)]
    for path in runs:
        size = os.path.getsize(path)
        with open(path, "rb") as run:
            offsets = [0, *(_first_at_least(run, size, bound) for bound in bounds), size]
        for stretches, (start, end) in zip(ranges, pairwise(offsets), strict=True):
            if start < end:
                stretches.append(Stretch(path, start, end))
    return ranges


def _first_at_least(run: BinaryIO, size: int, bound: bytes) -> int:
    def is_at_least(offset: int) -> bool:
        return line_start(run, offset) == size or run.readline() >= bound

    return line_start(run, bisect_left(range(size), True, key=is_at_least))
