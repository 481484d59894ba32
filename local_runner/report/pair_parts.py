"""Streams the table job's records into CSV or Parquet parts, one part for each task."""

from __future__ import annotations

import gzip
import logging
import os
import shutil
from collections import Counter
from collections.abc import Iterable
from importlib.util import find_spec
from itertools import groupby
from operator import itemgetter

from wordladder.errors import InputError
from wordladder.jobs.kernels.csv_cells import csv_cell
from wordladder.jobs.kernels.records import Record
from wordladder.report.census import Census
from wordladder.text import in_units

log = logging.getLogger("wordladder")

_ROWS_A_GROUP = 500_000


def _write_csv(path: str, runs: Iterable[str]) -> None:
    # No name and no time in the header, so that the same table is the same bytes.
    with open(path, "wb") as file, gzip.GzipFile("", "wb", 1, file, mtime=0) as part:
        part.write(b"start,end,steps\n")
        for run in runs:
            start, steps, ends = run.split("\t", 2)
            if not ends.replace("\t", "").isalpha():
                ends = "\t".join(map(csv_cell, ends.split("\t")))
            before, after = f"{csv_cell(start)},", f",{steps}\n"
            part.write((before + ends.replace("\t", after + before) + after).encode())


def _write_parquet(path: str, runs: Iterable[str]) -> None:
    import pyarrow
    from pyarrow.parquet import ParquetWriter

    text = pyarrow.string()
    schema = pyarrow.schema({"start": text, "end": text, "steps": pyarrow.int32()})
    columns: list[list[object]] = [[], [], []]
    with ParquetWriter(path, schema, compression="zstd") as part:
        for run in runs:
            start, steps, *ends = run.split("\t")
            columns[0] += [start] * len(ends)
            columns[1] += ends
            columns[2] += [int(steps)] * len(ends)
            if len(columns[0]) >= _ROWS_A_GROUP:
                part.write_table(pyarrow.table(columns, schema=schema))
                columns = [[], [], []]
        if columns[0]:
            part.write_table(pyarrow.table(columns, schema=schema))


# For each format: the files' ending, the writer, and a row's size divided by a word's, on ENABLE.
_FORMATS = {"csv": ("csv.gz", _write_csv, 0.6), "parquet": ("parquet", _write_parquet, 0.25)}


class PairTable:
    def __init__(self, name: str) -> None:
        if name not in _FORMATS:
            raise InputError(f"unknown table format {name!r}; use csv or parquet")
        if name == "parquet" and not find_spec("pyarrow"):
            raise InputError("Parquet needs pyarrow: in the checkout, run pip install '.[parquet]'")
        self._ending, self._write_part, self._shrinkage = _FORMATS[name]

    def check_room(self, census: Census, folder: str, scratch: str) -> None:
        listed = census.pair_bytes
        size = int(listed * self._shrinkage)
        news = f"the table has {census.pairs:,} rows and will take about {in_units(size)}"
        needs = Counter({os.stat(folder).st_dev: size})
        needs[os.stat(scratch).st_dev] += listed
        for path, place in (
            (folder, "the report's disk"),
            (scratch, "the temporary folder (TMPDIR)"),
        ):
            need, free = needs[os.stat(path).st_dev], shutil.disk_usage(path).free
            if need > free:
                raise InputError(
                    f"{news}; writing it needs {in_units(need)} on {place}, which has "
                    f"{in_units(free)} free. Make room, or keep fewer words with --length"
                )
        log.warning("%s", news)

    def write(self, records: Iterable[Record], folder: str) -> None:
        """Parts are numbered by their tasks' keys, so every engine gives the same names."""
        os.mkdir(folder)
        written: dict[str, str] = {}
        for task, runs in groupby(records, itemgetter(0)):
            log.info("writing part %d of the table", len(written) + 1)
            written[task] = os.path.join(folder, str(len(written)))
            self._write_part(written[task], map(itemgetter(1), runs))
        if not written:
            written[""] = os.path.join(folder, "empty")
            self._write_part(written[""], ())
        for number, task in enumerate(sorted(written)):
            os.rename(written[task], os.path.join(folder, f"part-{number:05}.{self._ending}"))
