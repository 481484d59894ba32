"""Sorts records into one file for each word length."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterable, Mapping

from wordladder.engines.scratch import Scratch
from wordladder.errors import CheckFailed
from wordladder.jobs.kernels.records import Record, write_records


def split_by_length(
    records: Iterable[Record], lengths: Iterable[int], scratch: Scratch
) -> Mapping[int, str]:
    """Gives the path for each length. Only a few megabytes of records are held at a time."""
    paths = {length: scratch.new_path(f"length-{length}") for length in lengths}
    waiting: dict[int, list[Record]] = defaultdict(list)

    def flush() -> None:
        for length, path in paths.items():
            with open(path, "ab") as file:
                write_records(file, waiting.pop(length, ()))

    size = 0
    for record in records:
        waiting[len(record[0])].append(record)
        size += len(record[1]) + 100
        if size > 1 << 22:
            flush()
            size = 0
    flush()
    if waiting:
        raise CheckFailed(f"a job wrote words of {min(waiting)} letters, which it was not given")
    return paths
