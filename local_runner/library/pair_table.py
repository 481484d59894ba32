"""Answers each row of a file of pairs, in order."""

from __future__ import annotations

import gc
import logging
from collections.abc import Iterator
from dataclasses import dataclass

from wordladder.backlog import Backlog
from wordladder.jobs.kernels.ladders import Pair
from wordladder.readers.pair_files import PairLine, read_pair_batches
from wordladder.readers.rows import Cells
from wordladder.readers.source import Source
from wordladder.search.answers import Answer, AnsweredRow
from wordladder.search.solver import BATCH_SIZE, Rules, Solver

log = logging.getLogger("wordladder")

# mrjob leaves reference cycles, which would pile up in a long stream.
_BATCHES_BETWEEN_COLLECTIONS = 10


@dataclass
class PairTable:
    source: Source
    encoding: str | None = None
    kept: list[str] | None = None  # see `read_pair_batches`
    rows: int = 0  # how many have been answered
    errors: int = 0  # how many of those were bad lines, unknown words or different lengths

    def answered(self, solver: Solver, rules: Rules) -> Iterator[list[AnsweredRow]]:
        """Batches that are not empty. The search may read many batches before it answers one."""
        read = read_pair_batches(self.source, self.encoding, BATCH_SIZE, self.kept)
        # For each row: why it is a bad line, if it is, and its other cells.
        waiting = Backlog[list[tuple[str, Cells | None]]]()

        def pairs_on(lines: list[PairLine]) -> list[Pair]:
            waiting.put([(line.problem and self._message(line), line.others) for line in lines])
            return [line.words for line in lines if line.words]

        with waiting:
            for number, answers in enumerate(solver.answer_batches(map(pairs_on, read), rules), 1):
                found = iter(answers)
                rows = [
                    (
                        Answer("", "", "bad_line", message=problem) if problem else next(found),
                        others,
                    )
                    for problem, others in waiting.take()
                ]
                if rows:
                    log.info("pairs %s to %s", f"{self.rows + 1:,}", f"{self.rows + len(rows):,}")
                    self.rows += len(rows)
                    self.errors += sum(answer._is_error for answer, _ in rows)
                    yield rows
                if not number % _BATCHES_BETWEEN_COLLECTIONS:
                    gc.collect()

    def _message(self, line: PairLine) -> str:
        return str(self.source.error(line.problem, line.number))
