"""Answers each row of a file of pairs, in order."""

from __future__ import annotations

import gc
import logging
from collections.abc import Iterator
from dataclasses import dataclass

from wordladder.backlog import Backlog
from wordladder.queries.answers import Answer, AnsweredRow
from wordladder.queries.solver import BATCH_SIZE, Rules, Solver
from wordladder.readers.pair_files import PairLine, read_pair_batches
from wordladder.readers.source import Source

log = logging.getLogger("wordladder")


@dataclass
class PairTable:
    source: Source
    encoding: str | None = None
    keep_columns: bool = False
    rows: int = 0  # how many have been answered
    errors: int = 0  # how many of those were bad lines, unknown words or different lengths

    def answered(self, solver: Solver, rules: Rules) -> Iterator[list[AnsweredRow]]:
        """Batches that are not empty. The search may read many batches before it answers one."""
        read = read_pair_batches(self.source, self.encoding, BATCH_SIZE, self.keep_columns)
        with Backlog[list[PairLine]]() as waiting:
            pairs = (
                [each.words for each in lines if each.words] for lines in waiting.passing(read)
            )
            for answers in solver.answer_batches(pairs, rules):
                if lines := waiting.take():
                    if self.rows:  # mrjob leaves reference cycles, which pile up in a long stream
                        gc.collect(1)
                    log.info("pairs %s to %s", f"{self.rows + 1:,}", f"{self.rows + len(lines):,}")
                    yield self._rows(lines, iter(answers))

    def _rows(self, lines: list[PairLine], answers: Iterator[Answer]) -> list[AnsweredRow]:
        rows = [(next(answers) if line.words else self._bad(line), line.others) for line in lines]
        self.rows += len(rows)
        self.errors += sum(answer._is_error for answer, _ in rows)
        return rows

    def _bad(self, line: PairLine) -> Answer:
        message = str(self.source.error(line.problem, line.number))
        return Answer("", "", "bad_line", message=message)
