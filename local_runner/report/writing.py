"""Runs the all-pairs job and writes the report's folder."""

from __future__ import annotations

import json
import logging
import os
import re
from itertools import pairwise

from wordladder.driver.checks import check_count
from wordladder.driver.publishing import FolderKind, publishing
from wordladder.driver.tables import Tables
from wordladder.engines.job_spec import Dataset, JobSpec
from wordladder.jobs.all_pairs import AllPairsJob
from wordladder.jobs.blocks import BLOCK_SIZE, block_count
from wordladder.jobs.kernels.records import records_in
from wordladder.jobs.table import TableJob
from wordladder.queries.answers import check_moves
from wordladder.report.census import Census
from wordladder.report.figures import FORMAT, Findings
from wordladder.report.measurements import Measurements
from wordladder.report.page import render_page
from wordladder.report.pair_parts import PairTable

log = logging.getLogger("wordladder")

_REPORT = FolderKind(
    "report",
    "summary.json",
    lambda summary: summary.get("format") == FORMAT and "total" in summary,
    re.compile(r"summary\.json|words\.csv|index\.html|pairs/part-\d+\.(csv\.gz|parquet)"),
)


def write_report(
    tables: Tables, target: str, table_format: str | None = None, block_size: int | None = None
) -> Findings:
    spec, engine = tables.spec, tables.engine
    table = PairTable(table_format) if table_format else None
    with publishing(_REPORT, target, engine) as stage, engine.scratch.subfolder() as scratch:
        folder, lengths = stage.folder, spec.words.lengths
        inputs = tables.both(lengths)
        census = Census(tables.components(lengths), spec.moves)
        block_size = block_size or BLOCK_SIZE
        packs = block_count(max(map(spec.words.count, lengths)), block_size)
        args = ["--moves", str(spec.moves), "--block-size", str(block_size), "--packs", str(packs)]
        if table:
            table.check_room(census, folder, engine.scratch.folder)

        size = census.pairs // 4 + 100 * census.words
        detail = f"{census.pairs:,} pairs in {census.components:,} components"
        job = JobSpec(
            "all-pairs job", AllPairsJob, inputs, size, args, uneven_step=1, detail=detail
        )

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
        _write(folder, "index.html", render_page(findings))
        _write(
            folder,
            "summary.json",
            json.dumps(findings.summary(), indent=2, ensure_ascii=False) + "\n",
        )

        if table:
            job = JobSpec(
                "table job", TableJob, inputs, 40 * size, args, uneven_step=1, detail=detail
            )

            def count_rows(output: Dataset, _is_trusted: bool) -> Dataset:
                rows = sum(run.count("\t") - 1 for _, run in records_in(engine.fetch(output)))
                check_count(job.title, "pairs", rows, census.pairs)
                return output

            listed = tables.checkpoints.run_or_resume(job, count_rows)
            table.write(records_in(listed.files), os.path.join(folder, "pairs"))
            engine.scratch.discard(listed)
    return findings


def _write(folder: str, name: str, text: str) -> None:
    with open(os.path.join(folder, name), "wb") as file:
        file.write(text.encode(errors="backslashreplace"))
