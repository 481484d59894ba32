"""Sorts records on the driver, in bounded memory: most often by the length of their words."""

from __future__ import annotations

import heapq
from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Iterator, Mapping
from itertools import islice
from operator import itemgetter

from wordladder.engines.scratch import Scratch
from wordladder.errors import CheckFailed
from wordladder.jobs.kernels.records import Record, read_records, write_records

_HELD_BYTES = 1 << 22
_RECORDS_A_RUN = 100_000
_BLOCK_BYTES = 1 << 13


def split_by_length(
    records: Iterable[Record], lengths: Iterable[int], scratch: Scratch
) -> Mapping[int, str]:
    """Gives the path for each length."""
    paths, counts = split_records(records, len, lengths, scratch)
    if others := counts.keys() - paths.keys():
        raise CheckFailed(f"a job wrote words of {min(others)} letters, which it was not given")
    return paths


def split_records(
    records: Iterable[Record],
    number_of: Callable[[str], int],
    numbers: Iterable[int],
    scratch: Scratch,
) -> tuple[Mapping[int, str], Counter[int]]:
    """A file for each number, with the records whose keys give it, and how many gave each."""
    paths = {number: scratch.new_path(f"split-{number}") for number in numbers}
    waiting: dict[int, list[Record]] = defaultdict(list)
    counts = Counter[int]()

    def flush() -> None:
        counts.update({number: len(some) for number, some in waiting.items()})
        for number, path in paths.items():
            with open(path, "ab") as file:
                write_records(file, waiting.get(number, ()))
        waiting.clear()

    size = 0
    for record in records:
        waiting[number_of(record[0])].append(record)
        size += len(record[1]) + 100
        if size > _HELD_BYTES:
            flush()
            size = 0
    flush()
    return paths, counts


def sorted_by_length(records: Iterable[Record], scratch: Scratch) -> Iterator[Record]:
    """The records by the length of their words, and then in code-point order.

    They are all read before this returns. If there are many, sorted runs of them wait in a file.
    """
    rest, path, runs = iter(records), scratch.new_path("runs"), []
    with open(path, "wb") as file:
        while len(run := sorted(islice(rest, _RECORDS_A_RUN), key=itemgetter(0))) == _RECORDS_A_RUN:
            start = file.tell()
            write_records(file, sorted(run, key=_length))
            runs.append(read_records(_blocks_between(path, start, file.tell())))
            run.clear()
    run.sort(key=_length)
    return heapq.merge(run, *runs, key=lambda it: (len(it[0]), it[0])) if runs else iter(run)


def _length(record: Record) -> int:
    return len(record[0])


def _blocks_between(path: str, start: int, end: int) -> Iterator[bytes]:
    """The file is open only while a block is read, so there can be any number of runs."""
    while start < end:
        with open(path, "rb") as file:
            file.seek(start)
            block = file.read(min(_BLOCK_BYTES, end - start - 1)) + file.readline()
        start += len(block)
        yield block
