"""What the rest of the program may ask about the words, wherever they are kept."""

from __future__ import annotations

from abc import ABC, abstractmethod
from collections.abc import Iterable, Iterator, Mapping, Sequence
from copy import copy
from dataclasses import dataclass, replace
from typing import TypeVar

from wordladder.jobs.kernels.spelling import Spelling

L = TypeVar("L", bound="Lexicon")


@dataclass(frozen=True)
class Origin:
    """Which list the words came from, and the options that left some out. A report shows it."""

    name: str
    sha256: str
    skipped: int = 0
    length: int | None = None
    max_length: int | None = None
    drop_proper_names: bool = False

    def filtered(self, length: int | None, max_length: int | None, drop_names: bool) -> Origin:
        """With these options too. A stored graph may have been built with some already."""
        length, limits = length or self.length, filter(None, (max_length, self.max_length))
        return replace(
            self,
            length=length,
            max_length=None if length else min(limits, default=None),
            drop_proper_names=drop_names or self.drop_proper_names,
        )


@dataclass(frozen=True)
class Commonness:
    """How common words are. A lower rarity is commoner, and a word with no rarity is rarest."""

    rarity: Mapping[str, int]
    familiar_up_to: int

    def rarity_of(self, word: str) -> float:
        return self.rarity.get(word, float("inf"))

    def is_familiar(self, word: str) -> bool:
        return self.rarity_of(word) <= self.familiar_up_to


class Lexicon(ABC):
    """A set of clean words. Iterating gives them by length, and then in code-point order."""

    origin: Origin
    spelling: Spelling
    commonness: Commonness | None
    lengths: list[int]  # the lengths that have a word, shortest first
    lengths_left_out: set[int]  # the lengths that `--length` or `--max-length` removed
    is_far = False  # whether looking up a word may need a download from a cluster

    @abstractmethod
    def __contains__(self, word: str) -> bool: ...

    @abstractmethod
    def count(self, length: int) -> int:
        """How many words have this length."""

    @abstractmethod
    def of_length(self, length: int) -> Iterable[str]:
        """The words of one length, in code-point order."""

    @abstractmethod
    def share_of(self, length: int) -> Sequence[str]:
        """All the words of one length, or else a random share of them that fits in memory."""

    @abstractmethod
    def fingerprint(self, length: int) -> int:
        """What `chunks.fingerprint` gives for the words of one length."""

    @abstractmethod
    def digest(self, lengths: Iterable[int]) -> str:
        """A name for the words of these lengths. Other words have another."""

    def unknown(self, words: set[str]) -> set[str]:
        """Those of the words that are not in the lexicon."""
        return {word for word in words if word not in self}

    def keeping(self: L, length: int | None, max_length: int | None) -> L:
        """The same words with only some lengths."""
        kept = copy(self)
        kept.lengths = [n for n in self.lengths if length in (None, n) and n <= (max_length or n)]
        kept.lengths_left_out = set(self.lengths) - set(kept.lengths)
        return kept

    def __iter__(self) -> Iterator[str]:
        for length in self.lengths:
            yield from self.of_length(length)

    def __len__(self) -> int:
        return sum(map(self.count, self.lengths))
