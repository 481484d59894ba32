"""Streams the table job's compact records into Parquet parts, one part for each block."""

from __future__ import annotations

import logging
import os
from array import array
from collections.abc import Iterable, Iterator
from itertools import groupby
from operator import itemgetter
from typing import Any

import numpy as np
import pyarrow
from pyarrow.parquet import ParquetWriter

from wordladder.jobs.kernels.chunks import part_name
from wordladder.jobs.kernels.distance_rows import steps_in
from wordladder.jobs.kernels.records import Record

log = logging.getLogger("wordladder")

_ROWS_PER_GROUP = 1_000_000
_WORDS = pyarrow.dictionary(pyarrow.int32(), pyarrow.string())
_SCHEMA = pyarrow.schema({"start": _WORDS, "end": _WORDS, "steps": pyarrow.int32()})


def write_parquet_parts(records: Iterable[Record], folder: str) -> int:
    """Gives the rows written. Parts are numbered by block, so every engine gives the same."""
    written, rows = dict[str, str](), 0
    for block, of_block in groupby(records, itemgetter(0)):
        log.info("writing part %d of the table", len(written) + 1)
        written[block] = os.path.join(folder, str(len(written)))
        rows += _write_part(written[block], map(itemgetter(1), of_block))
    if not written:
        written[""] = os.path.join(folder, "empty")
        _write_part(written[""], ())
    for number, block in enumerate(sorted(written)):
        os.rename(written[block], os.path.join(folder, f"{part_name(number)}.parquet"))
    return rows


def _write_part(path: str, values: Iterable[str]) -> int:
    rows = 0
    # Without the stored schema, readers take the words as strings and not as categories.
    with ParquetWriter(
        path, _SCHEMA, compression="zstd", store_schema=False, write_statistics=["start"]
    ) as part:
        for group in _row_groups(values):
            part.write_table(group, row_group_size=len(group))
            rows += len(group)
    return rows


def _row_groups(values: Iterable[str]) -> Iterator[Any]:
    """No loop here runs over the pairs. A column of words is built as numbers into a list."""
    ends: list[str] = []
    numbers = array("i")
    group = _RowGroup()
    for value in values:
        start, _, steps = value.partition("\t")
        if not start:
            ends += steps.split("\t")
            numbers.extend(range(len(numbers), len(ends)))
            continue
        group.add(start, numbers[-len(steps) :], steps)
        if len(group.end_numbers) >= _ROWS_PER_GROUP:
            yield group.table(ends)
            group = _RowGroup()
    if group.starts:
        yield group.table(ends)


class _RowGroup:
    def __init__(self) -> None:
        self.starts: list[str] = []
        self.start_numbers, self.end_numbers = array("i"), array("i")
        self.steps: list[str] = []

    def add(self, start: str, end_numbers: array[int], steps: str) -> None:
        self.start_numbers += array("i", [len(self.starts)]) * len(steps)
        self.starts.append(start)
        self.end_numbers += end_numbers
        self.steps.append(steps)

    def table(self, ends: list[str]) -> Any:
        def words(numbers: array[int], listed: list[str]) -> Any:
            return pyarrow.DictionaryArray.from_arrays(np.asarray(numbers), listed, safe=False)

        steps = np.asarray(steps_in("".join(self.steps)), np.int32)
        columns = [words(self.start_numbers, self.starts), words(self.end_numbers, ends), steps]
        return pyarrow.table(columns, schema=_SCHEMA)
