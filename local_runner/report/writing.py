"""Runs the all-pairs job and writes the report's folder."""

from __future__ import annotations

import json
import logging
import os
from itertools import pairwise

from wordladder.driver.checks import check_count
from wordladder.driver.csv_parts import names_pattern
from wordladder.driver.graph_tables import GraphTables
from wordladder.driver.publishing import FolderKind, publishing
from wordladder.engines.job_spec import Dataset
from wordladder.exports.folders import check_format
from wordladder.jobs.kernels.records import records_in
from wordladder.report.census import Census
from wordladder.report.figures import FORMAT, Findings
from wordladder.report.measurements import Measurements
from wordladder.report.page import render_page
from wordladder.report.planning import report_jobs
from wordladder.report.table import FOLDER, check_room, write_table
from wordladder.search.answers import check_moves

log = logging.getLogger("wordladder")

_REPORT = FolderKind(
    "report",
    "summary.json",
    lambda summary: "total" in summary,
    {FORMAT: r"summary\.json|words\.csv|index\.html|" + names_pattern(FOLDER, r"csv\.gz|parquet")},
)
_MANY_PAIRS = 100_000_000_000


def write_report(
    tables: GraphTables, target: str, table_format: str | None = None, block_size: int | None = None
) -> Findings:
    spec, engine = tables.spec, tables.engine
    if table_format:
        check_format(table_format, "csv", "parquet")
    with publishing(_REPORT, target, engine) as stage, engine.scratch.subfolder() as scratch:
        folder, lengths = stage.folder, spec.words.lengths
        inputs = tables.both(lengths)
        census = Census(tables.components(lengths), spec.moves)
        job, *table_jobs = report_jobs(tables, census, table_format, block_size, inputs)
        for each in job, *table_jobs:
            engine.check_fits(each)
        if table_format:
            check_room(tables, census, table_format, stage, target)
        elif census.pairs > _MANY_PAIRS:
            log.warning("the report covers %s pairs, which takes core-hours", f"{census.pairs:,}")

        def read_figures(output: Dataset, _is_trusted: bool) -> tuple[Dataset, Findings]:
            log.info("writing the report")
            measurements, records = Measurements(spec, census), records_in(engine.fetch(output))
            with open(os.path.join(folder, "words.csv"), "w", encoding="utf-8", newline="") as rows:
                findings = measurements.read(records, rows, scratch)
            total = findings.total
            check_count(job.title, "words", total.words - total.aloof, census.words)
            check_count(job.title, "pairs", total.connected_pairs, census.pairs)
            for figures in [total, *findings.lengths.values()]:
                for ladder in figures.hardest:
                    check_moves(spec.moves, pairwise(ladder))
            return output, findings

        measured, findings = tables.checkpoints.run_or_resume(job, read_figures)
        engine.scratch.discard(measured)
        _write(folder, "index.html", render_page(findings, bool(table_format)))
        _write(
            folder,
            "summary.json",
            json.dumps(findings.summary(), indent=2, ensure_ascii=False) + "\n",
        )

        for table_job in table_jobs:
            write_table(tables, table_job, census.pairs, stage)
    return findings


def _write(folder: str, name: str, text: str) -> None:
    with open(os.path.join(folder, name), "wb") as file:
        file.write(text.encode(errors="backslashreplace"))
