"""What is behind `distances`: choose the words, measure them, and write the rows."""

from __future__ import annotations

import logging
import os
from collections.abc import Iterable
from typing import TextIO

from wordladder.exports.answer_parts import ENDINGS
from wordladder.exports.distance_lines import DISTANCES_FOLDER, distance_lines, write_distance_parts
from wordladder.exports.folders import check_format
from wordladder.exports.lines import print_pieces
from wordladder.library.inputs import Path
from wordladder.library.session import Session
from wordladder.report.distances import DistanceTable
from wordladder.text import DONE, counted, printable

log = logging.getLogger("wordladder")


def distance_table(
    session: Session, starts: Iterable[str], ends: Iterable[str] | None
) -> DistanceTable:
    """A word counts once, at its first place. Each unknown word is logged as an error."""
    solver = session.solver

    def chosen(words: Iterable[str]) -> list[str]:
        return list(dict.fromkeys(map(printable, solver.folded(words))))

    starts = chosen(starts)
    table = DistanceTable(session.jobs.graph, starts, starts if ends is None else chosen(ends))
    for word in sorted(table.unknown):
        log.error("%s", solver.unknown(word, suggest=False))
    if session.is_dry:
        session.list_jobs(table.plan())
    return table


def write_distances(
    session: Session, starts: Path, ends: Path | None, output: Path | TextIO, format: str
) -> int:
    """Gives the number of unknown words."""
    is_folder = isinstance(output, str | os.PathLike)
    check_format(format, *(ENDINGS if is_folder else ["text", "csv", "json"]))
    words, chosen = session.spec.words, session.inputs.chosen_words
    table = distance_table(
        session, chosen(starts, words), None if ends is None else chosen(ends, words)
    )
    if session.is_dry:
        return 0
    if not isinstance(output, str | os.PathLike):
        for lines in distance_lines(table.rows(), table.ends, format):
            print_pieces(output, [lines])
        return len(table.unknown)
    per_part = session.thresholds.table_rows_per_part
    with session.jobs.graph.driver.publishing(DISTANCES_FOLDER, os.fspath(output)) as stage:
        write_distance_parts(table.rows(), table.ends, format, stage, per_part)
    written = counted(len(table.starts) * len(table.ends), "distance")
    log.log(DONE, "wrote %s to %s", written, output)
    return len(table.unknown)
