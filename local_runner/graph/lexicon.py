"""What the rest of the program may ask about the words, wherever they are kept."""

from __future__ import annotations

from abc import ABC, abstractmethod
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass

from wordladder.jobs.kernels.spelling import Spelling


@dataclass(frozen=True)
class Origin:
    """Which list the words came from. A report shows it."""

    name: str
    sha256: str
    skipped: int = 0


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

    @abstractmethod
    def __contains__(self, word: str) -> bool: ...

    @abstractmethod
    def count(self, length: int) -> int:
        """How many words have this length."""

    @abstractmethod
    def of_length(self, length: int) -> Sequence[str]:
        """The words of one length, in code-point order."""

    def __iter__(self) -> Iterator[str]:
        for length in self.lengths:
            yield from self.of_length(length)

    def __len__(self) -> int:
        return sum(map(self.count, self.lengths))
