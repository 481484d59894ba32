"""Runs a job that writes CSV, and puts its parts in a result folder without reading them."""

from __future__ import annotations

import os
import shutil
from collections.abc import Mapping

from wordladder.driver.checks import check_count
from wordladder.driver.publishing import Stage
from wordladder.driver.tables import Tables
from wordladder.engines.job_spec import Dataset, JobSpec
from wordladder.jobs.kernels.csv_cells import gzip_writer
from wordladder.store.contents import part_name

_EMPTY_GZIP_BYTES = 20


def names_pattern(folder: str, endings: str) -> str:
    """The names in a folder of parts, with those that a killed command may have left at a URI."""
    return rf"{folder}/part-\d+\.({endings})|{folder}-[0-9a-f]{{8}}/.*"


def with_rows(sizes: Mapping[str, int]) -> list[str]:
    """A task that had no rows leaves a part with no header either."""
    return sorted(part for part, size in sizes.items() if size > _EMPTY_GZIP_BYTES)


def run_csv_job(tables: Tables, job: JobSpec, rows: int | None, uri: str | None = None) -> Dataset:
    """`rows` is how many rows there must be, if that is known."""
    written = tables.checkpoints.run(job, uri)
    if rows is not None and tables.engine.gives_counters:
        check_count(job.title, "rows", written.counters.get("wordladder", {}).get("rows", 0), rows)
    return written


def place_csv_parts(
    tables: Tables, job: JobSpec, rows: int | None, stage: Stage, name: str
) -> None:
    """Fills the folder `name`. On a cluster's file system the parts are only renamed."""
    uri = stage.place_for(name) if tables.engine.remote else None
    written = run_csv_job(tables, job, rows, uri)
    if uri:
        sizes = tables.engine.files_at(uri).listing(uri)
        sizes = {f"{uri}/{part}": sizes[part] for part in sizes if part.startswith("part-")}
    else:
        sizes = {path: os.path.getsize(path) for path in tables.engine.fetch(written)}
    parts = with_rows(sizes)
    names = [f"{name}/{part_name(number)}.csv.gz" for number in range(max(1, len(parts)))]
    if uri:
        stage.take_in(uri, dict(zip(parts, names, strict=False)))
        if parts:
            return
    os.mkdir(os.path.join(stage.folder, name))
    for part, target in zip(parts, names, strict=False):
        shutil.move(part, os.path.join(stage.folder, target))
    if not parts:
        with open(os.path.join(stage.folder, names[0]), "wb") as file, gzip_writer(file) as empty:
            empty.write(f"{job.csv_header}\n".encode())
    tables.engine.scratch.discard(written)
