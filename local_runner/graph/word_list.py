"""A word list in memory."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterable, Mapping
from dataclasses import replace
from itertools import chain

from wordladder.graph.lexicon import Commonness, Lexicon, Origin
from wordladder.jobs.kernels.chunks import fingerprint
from wordladder.jobs.kernels.records import digest
from wordladder.jobs.kernels.spelling import Spelling


class WordList(Lexicon):
    """The words of a length are sorted, or put in a set, only when that is first needed.

    `words` may already be by length.
    """

    def __init__(
        self,
        words: Iterable[str] | Mapping[int, list[str]],
        origin: Origin,
        spelling: Spelling,
        commonness: Commonness | None = None,
    ) -> None:
        self.origin = origin
        self.spelling = spelling
        self.commonness = commonness
        self._unsorted = words if isinstance(words, Mapping) else _by_length(words)
        self.lengths = sorted(self._unsorted)
        self.lengths_left_out: set[int] = set()
        self._sorted: dict[int, list[str]] = {}
        self._sets: dict[int, frozenset[str]] = {}

    def count(self, length: int) -> int:
        return len(self.of_length(length))

    def of_length(self, length: int) -> list[str]:
        if length not in self._sorted:
            self._sorted[length] = sorted(dict.fromkeys(self._unsorted.get(length, ())))
        return self._sorted[length]

    def share_of(self, length: int) -> list[str]:
        return self.of_length(length)

    def fingerprint(self, length: int) -> int:
        return fingerprint(self.of_length(length))

    def digest(self, lengths: Iterable[int]) -> str:
        return digest("\n".join(chain.from_iterable(map(self.of_length, lengths))))

    def keeping(self, length: int | None, max_length: int | None) -> WordList:
        kept = super().keeping(length, max_length)
        if kept.lengths_left_out:
            kept._unsorted = {n: self._unsorted[n] for n in kept.lengths}
        kept._sorted, kept._sets = {}, {}
        return kept

    def __contains__(self, word: str) -> bool:
        return word in (self._sets.get(len(word)) or self._set_of(len(word)))

    def unknown(self, words: set[str]) -> set[str]:
        for length in set(map(len, words)):
            words = words - self._set_of(length)
        return words

    def _set_of(self, length: int) -> frozenset[str]:
        if length not in self._sets:
            self._sets[length] = frozenset(self._unsorted.get(length, ()))
        return self._sets[length]


def _by_length(words: Iterable[str]) -> dict[int, list[str]]:
    by_length = defaultdict(list)
    for word in words:
        by_length[len(word)].append(word)
    return dict(by_length)


def in_memory(words: Lexicon) -> WordList:
    """The same words as a `WordList`, which needs no files."""
    if isinstance(words, WordList):
        return words
    commonness = words.commonness and replace(
        words.commonness, rarity=dict(words.commonness.rarity)
    )
    listed = WordList(words, words.origin, words.spelling, commonness)
    listed.lengths_left_out = words.lengths_left_out
    return listed
