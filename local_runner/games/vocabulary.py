"""Which words a calendar, a hint or a game's page may show."""

from __future__ import annotations

import logging
import os
from collections.abc import Collection, Set
from dataclasses import dataclass
from functools import cache

import wordladder.input
from wordladder.errors import InputError
from wordladder.search.words import Commonness, Words
from wordladder.text import counted, excerpt

log = logging.getLogger("wordladder")

_LEVELS = 10, 20, 35, 40, 50, 55, 60
_FOLDER = os.path.dirname(wordladder.input.__file__)


def has_scowl_levels(commonness: Commonness) -> bool:
    """Whether it is the bundled list's, perhaps by way of a stored graph. Others count from 1."""
    return all(level in _LEVELS for level in commonness.rarity.values())


@cache
def familiar_english() -> Commonness:
    """The English words that a calendar may show. Each paragraph is a band of frequency."""
    bands = _text_of("familiar.txt").split("\n\n")
    rarity = {word: band for band, text in enumerate(bands, 1) for word in text.split()}
    return Commonness(rarity, len(bands))


@cache
def offensive_english() -> frozenset[str]:
    return frozenset(_text_of("offensive.txt").split())


def _text_of(name: str) -> str:
    with open(os.path.join(_FOLDER, name), encoding="ascii") as file:
        return "".join(line for line in file if not line.startswith("#"))


def familiarity_of(words: Words) -> Commonness | None:
    """The list's own counts or ranks, or else for an English list the bundled familiar words.

    SCOWL's levels are not used. They are for spelling, and make `cums` commoner than `lamb`.
    """
    if words.commonness and not has_scowl_levels(words.commonness):
        return words.commonness
    english, lengths = familiar_english(), set(words.lengths)
    expected = {word for word in english.rarity if len(word) in lengths}
    is_english = 2 * len(words.unknown(expected)) < len(expected)
    return english if is_english else words.commonness


def listed_answers(words: Words, answers: Set[str]) -> frozenset[str]:
    """Those of the answers that are in the list. The others get a note."""
    unknown = words.unknown(set(answers))
    if len(unknown) == len(answers):
        raise InputError(f"none of the answers is in the word list, {words.origin.name}")
    if missed := {word for word in unknown if len(word) in words.lengths}:
        log.warning(
            "left out %s that the word list does not have, such as %s; "
            "to accept them, give their file with -d too",
            counted(len(missed), "answer"),
            excerpt(min(missed)),
        )
    return frozenset(answers - unknown)


@dataclass(frozen=True)
class Vocabulary:
    """`fixed` has the words that the user chose as a start or an end. Only `avoid` bars those."""

    familiarity: Commonness | None
    avoid: frozenset[str] = frozenset()
    allow_offensive: bool = False
    answers: frozenset[str] | None = None
    familiar_only: bool = False
    fixed: frozenset[str] = frozenset()

    @property
    def offensive(self) -> frozenset[str]:
        return frozenset() if self.allow_offensive else offensive_english()

    def objection_to(self, word: str) -> str | None:
        """Why no puzzle, new or published, may show a word. To be unfamiliar is no objection."""
        if word in self.avoid:
            return f"{word} is to be avoided"
        if word in self.fixed:
            return None
        if word in self.offensive:
            return f"{word} is listed as offensive"
        if self.answers is not None and word not in self.answers:
            return f"{word} is not among the answers"
        return None

    def is_familiar(self, word: str) -> bool:
        return self.familiarity is None or self.familiarity.is_familiar(word)

    def candidates(self, words: Words) -> Collection[str]:
        """The words that new puzzles could show if no word were banned."""
        found = words if self.answers is None else self.answers
        return {*(filter(self.is_familiar, found) if self.familiar_only else found), *self.fixed}

    def rarity_of(self, word: str) -> float:
        """Always finite. The setter keeps infinity for the words that may not be shown."""
        return min(self.familiarity.rarity_of(word), 1e18) if self.familiarity else 0
