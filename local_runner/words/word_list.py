"""A word list after reading: clean words by length, and what is known about them."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping
from copy import copy
from dataclasses import dataclass

from wordladder.words.spelling import Spelling


@dataclass(frozen=True)
class Origin:
    """Which list this is, for a report's reader."""

    name: str
    sha256: str
    skipped: int = 0


@dataclass(frozen=True)
class Commonness:
    """How common words are. A lower rarity is commoner, and a word with none is rarest."""

    rarity: Mapping[str, int]
    familiar_up_to: int

    def rarity_of(self, word: str) -> float:
        return self.rarity.get(word, float("inf"))

    def is_familiar(self, word: str) -> bool:
        return self.rarity_of(word) <= self.familiar_up_to


class WordList:
    """Words in their one spelling. A length is sorted only when it is first asked for."""

    def __init__(
        self,
        words: Iterable[str],
        origin: Origin,
        spelling: Spelling,
        commonness: Commonness | None = None,
    ) -> None:
        self.origin = origin
        self.spelling = spelling
        self.commonness = commonness
        by_length = defaultdict(list)
        for word in words:
            by_length[len(word)].append(word)
        self.lengths = sorted(by_length)
        self.lengths_left_out: set[int] = set()
        self._unsorted = dict(by_length)
        self._sorted: dict[int, list[str]] = {}
        self._sets: dict[int, frozenset[str]] = {}

    def of_length(self, length: int) -> list[str]:
        """The words of one length, each once, in code-point order."""
        if length not in self._sorted:
            self._sorted[length] = sorted(dict.fromkeys(self._unsorted.get(length, ())))
        return self._sorted[length]

    def keeping(self, length: int | None, max_length: int | None) -> WordList:
        """The same list with only some lengths."""
        kept = copy(self)
        kept.lengths = [n for n in self.lengths if length in (None, n) and n <= (max_length or n)]
        kept.lengths_left_out = set(self.lengths) - set(kept.lengths)
        kept._unsorted = {n: self._unsorted[n] for n in kept.lengths}
        kept._sorted, kept._sets = {}, {}
        return kept

    def __contains__(self, word: str) -> bool:
        if len(word) not in self._sets:
            self._sets[len(word)] = frozenset(self._unsorted.get(len(word), ()))
        return word in self._sets[len(word)]

    def __iter__(self) -> Iterator[str]:
        for length in self.lengths:
            yield from self.of_length(length)

    def __len__(self) -> int:
        return sum(len(self.of_length(length)) for length in self.lengths)
