"""The commands that write folders or look after them: build, export, report and cache."""

import logging
from dataclasses import replace
from typing import TYPE_CHECKING

import click

from wordladder.cli.declaring import POSITIVE, command, option
from wordladder.cli.options import EngineOptions, WordOptions, folder_name, format_option
from wordladder.cli.output import Rows, write_aligned
from wordladder.engines import runs_jobs
from wordladder.library.run import Run
from wordladder.text import in_units

if TYPE_CHECKING:
    from wordladder.report.figures import Findings

log = logging.getLogger("wordladder")

_SUMMARY = ["words", "edges", "components", "aloof"]
_SUMMARY += ["largest_component", "connected_pairs", "diameter"]


def _output_option(metavar: str) -> click.Option:
    names = f"-o --output {metavar}"
    return option(names, "The folder to write.", required=True, callback=folder_name)


def _run_writing_to(output: str, engine: EngineOptions) -> Run:
    engine.check_outside(output)
    if runs_jobs(engine.runner):
        return engine.run()
    log.warning("this command is made of jobs, so it runs on the default runner, not in memory")
    return replace(engine, runner=None).run()


@command(_output_option("GRAPH"))
def build(output: str, words: WordOptions, engine: EngineOptions) -> None:
    """Build the whole graph and store it, for -g.

    \b
    Examples:
      wordladder build -d words.txt -o graph
      wordladder build -d hdfs:///words.txt -o hdfs:///graph -r hadoop
    """
    request = words.request()
    with _run_writing_to(output, engine) as run:
        run.build(spec := run.inputs.graph(request), output)
        log.warning("stored the graph of %s words in %s", f"{len(spec.words):,}", output)


@command(
    _output_option("DIR"),
    option(
        "--format",
        "Parts of csv (default) or parquet, or one file of graphml.",
        type=click.Choice(["csv", "parquet", "graphml"]),
        default="csv",
    ),
)
def export(output: str, format: str, words: WordOptions, engine: EngineOptions) -> None:
    """Write the edges, and the words with their components, for other programs.

    \b
    Examples:
      wordladder export -o tables --format parquet
      wordladder export --length 3 -o three --format graphml
      wordladder export -g hdfs:///graph -o hdfs:///tables -r hadoop
    """
    request = words.request()
    with _run_writing_to(output, engine) as run:
        run.export(spec := run.inputs.graph(request), output, format)
        log.warning("exported the graph of %s words to %s", f"{len(spec.words):,}", output)


@command(
    _output_option("DIR"),
    option("--table", "Also write every pair's distance.", type=click.Choice(["csv", "parquet"])),
    option("--block-size N", "Sources for each task. Default: up to 8192.", type=POSITIVE),
    format_option(),
)
def report(
    output: str,
    table: str | None,
    block_size: int | None,
    format: str,
    words: WordOptions,
    engine: EngineOptions,
) -> None:
    """Write the exact distances between all words, as a page and as data.

    \b
    Examples:
      wordladder report -o report
      wordladder report -d words.txt --length 5 --table parquet -o report
    """
    request = words.request()
    with _run_writing_to(output, engine) as run:
        findings = run.report(run.inputs.graph(request), output, table, block_size)
        _print_summary(findings, format)
        log.warning("the report is %s/index.html", output.rstrip("/"))


def _print_summary(findings: "Findings", format: str) -> None:
    rows = [
        [length, *(getattr(figures, name) for name in _SUMMARY)]
        for length, figures in [*findings.lengths.items(), ("all", findings.total)]
    ]
    if format != "text":
        Rows(format, ["length", *_SUMMARY], "").write(rows)
        return
    # Lengths with no edges would only make the table long.
    write_aligned(
        ["length", *_SUMMARY[:4], "largest", "pairs", "diameter"],
        [
            [str(length), *(f"{figure:,}" for figure in figures)]
            for length, *figures in rows
            if figures[1] or length == "all"
        ],
    )


@command(format_option())
def info(format: str) -> None:
    """Show where the cache is and what it holds."""
    from wordladder.store.cache import Cache

    kept = Cache()
    sizes = kept.sizes().values()
    text = (
        f"{{folder}}\n{{entries}} entries, {in_units(sum(sizes))} of at most {in_units(kept.limit)}"
    )
    rows = Rows(format, ["folder", "entries", "bytes", "limit"], text)
    rows.write([(kept.folder, len(sizes), sum(sizes), kept.limit)])


@command()
def clear() -> None:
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


COMMANDS = build, export, report, cache
