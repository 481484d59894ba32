"""The commands that write folders or look after them: build, report and cache."""

from __future__ import annotations

import logging
import sys
from typing import TYPE_CHECKING

import click

from wordladder.cli import options
from wordladder.cli.options import (
    ENGINE,
    NOISE,
    POSITIVE,
    WORDS,
    Given,
    command,
    folder_option,
    format_option,
    option,
)
from wordladder.cli.output import Rows, write
from wordladder.units import in_units

if TYPE_CHECKING:
    from wordladder.report.figures import Findings

log = logging.getLogger("wordladder")

_SUMMARY = ["words", "edges", "components", "aloof"]
_SUMMARY += ["largest_component", "connected_pairs", "diameter"]


def _with_jobs(given: Given) -> Given:
    from pathlib import Path

    work, output = given["work_dir"], given["output"]
    if work and Path(work).resolve().is_relative_to(Path(output).resolve()):
        raise click.UsageError("--work-dir cannot be inside -o, which is replaced whole")
    if given["runner"] != "memory":
        return given
    log.warning("this command is made of jobs, so it runs on the default runner, not in memory")
    return {**given, "runner": None}


@command(folder_option("-o --output GRAPH", "The folder to write.", required=True), *WORDS, *ENGINE)
def build(given: Given) -> None:
    """Build the whole graph and store it, for -g.

    \b
    Examples:
      wordladder build -d words.txt -o graph
      wordladder build -d hdfs:///words.txt -o hdfs:///graph -r hadoop
    """
    from wordladder.pipeline.build import build_graph

    with options.solving(_with_jobs(given)) as (run, solver, _rules):
        build_graph(run.tables(solver.spec), given["output"])
    log.warning("stored the graph of %s words in %s", f"{len(solver.words):,}", given["output"])


@command(
    folder_option("-o --output DIR", "The folder to write.", required=True),
    option("--table", "Also write every pair's distance.", type=click.Choice(["csv", "parquet"])),
    option("--block-size N", "Sources for each task. Default: 8192.", type=POSITIVE),
    format_option(),
    *WORDS,
    *ENGINE,
)
def report(given: Given) -> None:
    """Write the exact distances between all words, as a page and as data.

    \b
    Examples:
      wordladder report -o report
      wordladder report -d words.txt --length 5 --table parquet -o report
    """
    from wordladder.report.build import write_report

    with options.solving(_with_jobs(given)) as (run, solver, _rules):
        tables = run.tables(solver.spec)
        findings = write_report(tables, given["output"], given["table"], given["block_size"])
    _print_summary(findings, given["format"])
    log.warning("the report is %s/index.html", given["output"].rstrip("/"))


def _print_summary(findings: Findings, format: str) -> None:
    rows = [
        [length, *(getattr(figures, name) for name in _SUMMARY)]
        for length, figures in [*findings.lengths.items(), ("all", findings.total)]
    ]
    if format != "text":
        Rows(format, ["length", *_SUMMARY], "").write(rows)
        return
    from rich.console import Console
    from rich.table import Column, Table

    headings = ["length", *_SUMMARY[:4], "largest", "pairs", "diameter"]
    table = Table(*(Column(each, justify="right") for each in headings), box=None, pad_edge=False)
    for length, *figures in rows:
        if figures[1] or length == "all":  # lengths with no edges would only make it long
            table.add_row(str(length), *(f"{figure:,}" for figure in figures))
    console = Console(file=sys.stdout, width=120)
    with console.capture() as text:
        console.print(table)
    write([text.get()])


@command(format_option(), *NOISE)
def info(given: Given) -> None:
    """Show where the cache is and what it holds."""
    from wordladder.store.cache import Cache

    kept = Cache()
    sizes = kept.sizes().values()
    text = (
        f"{{folder}}\n{{entries}} entries, {in_units(sum(sizes))} of at most {in_units(kept.limit)}"
    )
    rows = Rows(given["format"], ["folder", "entries", "bytes", "limit"], text)
    rows.write([(kept.folder, len(sizes), sum(sizes), kept.limit)])


@command(*NOISE)
def clear(given: Given) -> None:
    """Empty the cache. Running commands come to no harm."""
    from wordladder.store.cache import Cache

    kept = Cache()
    size = sum(kept.sizes().values())
    kept.clear()
    log.warning("cleared %s from %s", in_units(size), kept.folder)


@click.group(commands=[info, clear])
def cache() -> None:
    """Show or empty the cache of built graphs.

    WORDLADDER_CACHE_DIR moves it, and WORDLADDER_CACHE_MB bounds it.

    \b
    Examples:
      wordladder cache info
      wordladder cache clear
    """


COMMANDS = build, report, cache
