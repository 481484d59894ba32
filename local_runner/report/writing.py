"""Runs the all-pairs job and writes the report's folder."""

from __future__ import annotations

import json
import logging
from dataclasses import replace
from itertools import pairwise
from pathlib import Path

from wordladder.driver.checks import check_count
from wordladder.driver.graph_files import GraphFiles
from wordladder.engines.job_spec import Dataset, JobSpec
from wordladder.exports.csv_parts import names_pattern
from wordladder.exports.folders import check_format
from wordladder.jobs.kernels.records import records_in
from wordladder.report.figures import FORMAT, Findings
from wordladder.report.measurements import Measurements
from wordladder.report.page import render_page
from wordladder.report.planning import Census, report_jobs
from wordladder.report.table import FOLDER, check_room, write_table
from wordladder.search.answers import check_moves
from wordladder.store.publishing import FolderKind

log = logging.getLogger("wordladder")

_REPORT = FolderKind(
    "report",
    "summary.json",
    lambda summary: "total" in summary,
    {FORMAT: r"summary\.json|words\.csv|index\.html|" + names_pattern(FOLDER, r"csv\.gz|parquet")},
)
_MANY_PAIRS = 100_000_000_000


def write_report(
    graph: GraphFiles, target: str, table_format: str | None, block_size: int | None
) -> Findings:
    driver, lengths = graph.driver, graph.spec.words.lengths
    if table_format:
        check_format(table_format, "csv", "parquet")
    with driver.publishing(_REPORT, target) as stage:
        graph.build(lengths, with_labels=True)
        census = Census(graph.components(lengths), graph.spec.moves)
        jobs = report_jobs(graph, census, table_format, block_size)
        inputs = graph.datasets(lengths, with_labels=True)
        all_pairs_job, *table_jobs = (replace(job, inputs=inputs) for job in jobs)
        if table_format:
            check_room(driver, census, table_format, stage, target)
        elif census.pairs > _MANY_PAIRS:
            log.warning("the report covers %s pairs, which takes core-hours", f"{census.pairs:,}")

        findings = _measure(graph, all_pairs_job, census, Path(stage.folder, "words.csv"))
        summary = json.dumps(findings.summary(), indent=2, ensure_ascii=False) + "\n"
        page = render_page(findings, bool(table_format))
        for name, text in ("index.html", page), ("summary.json", summary):
            Path(stage.folder, name).write_bytes(text.encode(errors="backslashreplace"))
        for job in table_jobs:
            write_table(driver, job, census.pairs, stage)
    return findings


def _measure(graph: GraphFiles, job: JobSpec, census: Census, words_csv: Path) -> Findings:
    """Runs the all-pairs job, writes a row for each word, and checks the figures."""
    spec, driver = graph.spec, graph.driver

    def read(output: Dataset) -> tuple[Dataset, Findings]:
        log.info("writing the report")
        with open(words_csv, "w", encoding="utf-8", newline="") as rows:
            findings = Measurements(spec, census).read(
                records_in(driver.engine.fetch(output)), rows
            )
        total = findings.total
        check_count(job.title, "words", total.words - total.aloof, census.words)
        check_count(job.title, "pairs", total.connected_pairs, census.pairs)
        for figures in [total, *findings.lengths.values()]:
            for ladder in figures.hardest:
                check_moves(spec.moves, pairwise(ladder))
        return output, findings

    measured, findings = driver.run_or_resume(job, read)
    driver.scratch.discard(measured)
    return findings
