"""Runs the all-pairs job and writes the report's folder."""

from __future__ import annotations

import json
import logging
import os
import re
from collections import Counter
from typing import Any

from wordladder.engines.job import Job
from wordladder.jobs.all_pairs import AllPairsJob
from wordladder.jobs.blocks import BLOCK_SIZE, block_count
from wordladder.jobs.records import records_in
from wordladder.jobs.table import TableJob
from wordladder.pipeline.tables import ADJACENCY, COMPONENTS, Tables
from wordladder.report.figures import Figures, Findings
from wordladder.report.page import render_page
from wordladder.report.table import PairTable
from wordladder.report.tally import Tally
from wordladder.store.publish import FolderKind, publishing

log = logging.getLogger("wordladder")

FORMAT = 1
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
    with publishing(_REPORT, target, engine) as folder:
        lengths = spec.words.lengths
        inputs = [*tables.get(ADJACENCY, lengths), *tables.get(COMPONENTS, lengths)]
        sizes = Counter(label for _, label in records_in(tables.files(COMPONENTS, lengths)))
        components = {label.split("\t")[1]: size for label, size in sizes.items()}
        pairs = {name: size * (size - 1) // 2 for name, size in components.items()}
        block_size = block_size or BLOCK_SIZE
        packs = block_count(max(len(spec.words.of_length(n)) for n in lengths), block_size)
        args = ["--moves", str(spec.moves), "--block-size", str(block_size), "--packs", str(packs)]
        if table:
            table.check_room(pairs, folder, engine.scratch.folder)

        size = sum(pairs.values()) // 4 + 100 * sizes.total()
        detail = f"{sum(pairs.values()):,} pairs in {len(components):,} components"
        job = Job("all-pairs job", AllPairsJob, inputs, size, args, uneven_step=1)
        measured = engine.fetch(tables.work.run(job, detail))
        log.info("writing the report")
        tally = Tally(spec, components)
        with open(os.path.join(folder, "words.csv"), "w", encoding="utf-8", newline="") as rows:
            findings = tally.read(records_in(measured), rows, engine.scratch)
        _write(folder, "index.html", render_page(findings))
        _write(
            folder,
            "summary.json",
            json.dumps(summary(findings), indent=2, ensure_ascii=False) + "\n",
        )

        if table:
            job = Job("table job", TableJob, inputs, 40 * size, args, uneven_step=1)
            listed = engine.fetch(tables.work.run(job, detail))
            table.write(records_in(listed), os.path.join(folder, "pairs"))
    return findings


def summary(findings: Findings) -> dict[str, Any]:
    whole: dict[str, Any] = {"format": FORMAT, "total": _figures(findings.total)}
    if findings.lengths:
        whole["lengths"] = {str(n): _figures(each) for n, each in findings.lengths.items()}
    return whole


def _figures(figures: Figures) -> dict[str, Any]:
    return {
        "words": figures.words,
        "edges": figures.edges,
        "components": figures.components,
        "aloof": figures.aloof,
        "largest_component": figures.largest_component,
        "connected_pairs": figures.connected_pairs,
        "diameter": figures.diameter,
        "mean_distance": figures.mean_distance,
        "histogram": {str(steps): pairs for steps, pairs in sorted(figures.histogram.items())},
        "longest_ladder": figures.hardest[0] if figures.hardest else [],
    }


def _write(folder: str, name: str, text: str) -> None:
    with open(os.path.join(folder, name), "wb") as file:
        file.write(text.encode(errors="backslashreplace"))
