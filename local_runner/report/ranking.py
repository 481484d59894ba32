"""The words that lead by some figure, with their ties, out of any number of words."""

from __future__ import annotations

from collections import Counter
from math import inf
from typing import NamedTuple

ROWS = 15
MOST_TIES_NAMED = 45


class WordFigures(NamedTuple):
    """One word's row."""

    word: str
    degree: int
    eccentricity: int  # 0 in a sampled component, where the mean is an estimate
    mean_distance: float
    length: int = 0


class Ranking:
    """A lower score is better. Its memory is bounded.

    Among equal scores longer words come first, so that the one-letter words, which are all each
    other's neighbours, do not crowd out the rest.
    """

    def __init__(self) -> None:
        self.cutoff = inf  # a word with a higher score need not be offered
        self._kept: list[tuple[float, WordFigures]] = []
        self._words_by_score: Counter[float] = Counter()

    def offer(self, score: float, word: WordFigures) -> None:
        self._kept.append((score, word))
        self._words_by_score[score] += 1
        if len(self._kept) > 2 * (ROWS + MOST_TIES_NAMED):
            self._leaders()

    def merge(self, other: Ranking) -> None:
        self._kept += other._kept
        self._words_by_score += other._words_by_score

    @property
    def rows(self) -> list[WordFigures]:
        return self._leaders()[:ROWS]

    @property
    def ties(self) -> int:
        """How many words have the last row's score, but no row."""
        rows = len(self.rows)
        return self._words_by_score.total() - rows

    @property
    def tied(self) -> list[str]:
        """The first of those words."""
        return [each.word for each in self._leaders()[ROWS:]]

    def _leaders(self) -> list[WordFigures]:
        """The rows and then their ties. All other words are forgotten."""
        kept = sorted(self._kept, key=lambda it: (it[0], -it[1].length, it[1].word))
        del kept[ROWS + MOST_TIES_NAMED :]
        if len(kept) >= ROWS:
            self.cutoff = kept[ROWS - 1][0]
        self._kept = [(score, word) for score, word in kept if score <= self.cutoff]
        for score in [score for score in self._words_by_score if score > self.cutoff]:
            del self._words_by_score[score]
        return [word for _, word in self._kept]
