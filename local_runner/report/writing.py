"""Runs the all-pairs job and writes the report's folder."""

from __future__ import annotations

import json
import logging
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace
from itertools import pairwise
from pathlib import Path

from wordladder.driver.checks import check_count
from wordladder.driver.graph_files import GraphFiles
from wordladder.engines.job_spec import Dataset, JobSpec
from wordladder.exports.csv_parts import names_pattern
from wordladder.jobs.all_pairs_sum import AllPairsSumJob
from wordladder.jobs.kernels.records import records_in
from wordladder.report.figures import FORMAT, Findings, Sample
from wordladder.report.measurements import Measurements
from wordladder.report.page import prepare_page, render_page
from wordladder.report.planning import Census, Wishes, in_pieces, report_jobs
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
_ADVICE = {
    False: "--sample 1024 estimates the figures of a large component much sooner",
    True: "A smaller --sample is quicker",
}


def write_report(graph: GraphFiles, target: str, wishes: Wishes) -> Findings:
    driver, lengths = graph.driver, graph.spec.words.lengths
    table_format, _, sample = wishes
    with driver.publishing(_REPORT, target) as stage:
        graph.build(lengths, with_labels=True)
        census = Census(graph.components(lengths), graph.spec.moves)
        if sample and sample.sources >= census.largest.size:
            sample = None
        inputs = graph.datasets(lengths, with_labels=True)
        jobs = [replace(job, inputs=inputs) for job in report_jobs(graph, census, wishes)]
        if table_format:
            check_room(driver, census, table_format, stage, target)
        driver.say_how_long("the report", jobs, _ADVICE[bool(sample)])

        all_pairs_job, *table_jobs = jobs
        words_csv = Path(stage.folder, "words.csv")
        with ThreadPoolExecutor(1) as meanwhile:  # the driver has nothing to do while tasks run
            page_words = meanwhile.submit(prepare_page, graph.spec)
            findings = _measure(graph, all_pairs_job, census, sample, words_csv)
        summary = json.dumps(findings.summary(), indent=2, ensure_ascii=False) + "\n"
        page = render_page(findings, bool(table_format), page_words.result())
        for name, text in ("index.html", page), ("summary.json", summary):
            Path(stage.folder, name).write_bytes(text.encode(errors="backslashreplace"))
        for job in table_jobs:
            write_table(driver, job, census.pairs, stage)
    return findings


def _measure(
    graph: GraphFiles, job: JobSpec, census: Census, sample: Sample | None, words_csv: Path
) -> Findings:
    """Runs the all-pairs job, writes a row for each word, and checks the figures."""
    spec, driver = graph.spec, graph.driver

    def read(output: Dataset) -> tuple[Dataset, Findings]:
        log.info("writing the report")
        with open(words_csv, "w", encoding="utf-8", newline="") as rows:
            findings = Measurements(spec, census, sample).read(
                records_in(driver.engine.fetch(output)), rows
            )
        total = findings.total
        check_count(job.title, "words", total.words - total.aloof, census.words)
        check_count(job.title, "pairs", total.connected_pairs, census.pairs)
        for figures in [total, *findings.lengths.values()]:
            for ladder in figures.hardest:
                check_moves(spec.moves, pairwise(ladder))
        return output, findings

    def add_up_pieces() -> JobSpec:
        outputs = [driver.run_or_resume(piece, lambda output: output) for piece in pieces]
        return JobSpec("sum job", AllPairsSumJob, outputs, sum(map(driver.engine.size_of, outputs)))

    pieces = in_pieces(driver, job)
    with driver.checking_together(pieces):
        measured, findings = driver.run_or_resume(job, read, add_up_pieces if pieces[1:] else None)
    driver.scratch.discard(measured)
    return findings
