"""The report's page: one HTML file that needs no network and no script."""

from __future__ import annotations

from collections import Counter

from jinja2 import Environment, PackageLoader, StrictUndefined

from wordladder.pages.changes import marked
from wordladder.report import plots
from wordladder.report.figures import Findings
from wordladder.text import printable

_MOVES = {
    "change": "changes one letter",
    "insert": "inserts or deletes one letter",
    "anagram": "rearranges the letters",
}


def render_page(findings: Findings) -> str:
    """The text of index.html. The same findings always give the same text."""
    environment = Environment(
        loader=PackageLoader("wordladder.report"),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
        keep_trailing_newline=True,
    )
    environment.filters.update(
        number="{:,}".format, counted=_counted, share=_share, mean=_mean, printable=printable
    )
    environment.globals.update(marked=marked, steps_within=_steps_within, plots=plots)
    return environment.get_template("index.html").render(
        findings=findings,
        origin=findings.origin,
        total=findings.total,
        lengths=sorted(findings.lengths.items()),
        moves=[_MOVES[move] for move in findings.moves],
    )


def _steps_within(histogram: Counter[int], percent: int) -> int:
    """The fewest steps that suffice for `percent` of the connected pairs."""
    pairs_left = histogram.total() * percent
    for steps, pairs in sorted(histogram.items()):
        pairs_left -= 100 * pairs
        if pairs_left <= 0:
            return steps
    return 0


def _counted(number: int, noun: str) -> str:
    return f"{number:,} {noun}{'' if number == 1 else 's'}"


def _share(part: int, whole: int) -> str:
    """A percentage that reads 0% only for none, and 100% only for all."""
    percent = round(100 * part / whole)
    if percent == 0 and part:
        return "under 1%"
    if percent == 100 and part < whole:
        return "over 99%"
    return f"{percent}%"


def _mean(steps: float | None) -> str:
    return "–" if steps is None else f"{steps:.2f}"
