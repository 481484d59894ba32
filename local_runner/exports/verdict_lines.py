"""Prints the verdicts on a file of ladders, as text, CSV or JSON lines."""

from __future__ import annotations

import logging
from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import fields
from itertools import chain
from typing import TextIO

from wordladder.exports.kept_columns import KeptColumns
from wordladder.exports.lines import csv_row, print_pieces, to_json
from wordladder.games.grading import GradedRow
from wordladder.search.answers import Verdict
from wordladder.text import DONE, counted

log = logging.getLogger("wordladder")

_COLUMNS = ["start", "end", "ladder", *(field.name for field in fields(Verdict))]


class VerdictLines:
    def __init__(self, format: str, stream: TextIO) -> None:
        self._format, self._stream = format, stream
        self.kept = KeptColumns(format, _COLUMNS, is_printed=True)

    def print(self, batches: Iterable[Sequence[GradedRow]]) -> int:
        """Prints each batch as soon as it comes, and gives the number of illegal ladders."""
        rest, tally, reasons = iter(batches), Counter[str](), Counter[str]()
        first = next(rest, [])  # the kept columns are known once this is read
        print_pieces(self._stream, [self.kept.header()])
        for batch in chain([first], rest):
            print_pieces(
                self._stream, (self.kept.before(self._line(row), row.others) for row in batch)
            )
            for attempt, verdict, _ in batch:
                tally["all"] += 1
                tally["legal"] += verdict.valid
                tally["shortest"] += verdict.valid and verdict.steps == verdict.shortest
                tally["endless"] += verdict.valid and not attempt.end
            reasons.update(row.verdict.reason for row in batch if row.verdict.reason)
        total, legal = counted(tally["all"], "ladder"), tally["legal"]
        faults = ", ".join(f"{count} {reason}" for reason, count in reasons.most_common())
        note = f"graded {total}: {legal} legal, and {tally['shortest']} of those shortest"
        log.log(DONE, "%s", f"{note}; {faults}" if faults else note)
        if endless := tally["endless"]:
            log.warning(
                "%d of the legal ones had no end to reach; give a column end, or --end", endless
            )
        return tally["all"] - legal

    def _line(self, row: GradedRow) -> str:
        (ladder, start, end, _), cells = row.attempt, vars(row.verdict).values()
        if self._format == "csv":
            return csv_row([start, end, " -> ".join(ladder), *cells])
        if self._format == "json":
            return (
                to_json(dict(zip(_COLUMNS, [start, end, ladder or None, *cells], strict=True)))
                + "\n"
            )
        return row.verdict.message + "\n"
