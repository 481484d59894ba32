"""What is asked of a calendar's puzzles, and what to tell a user when it cannot be met."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass, field
from enum import IntEnum

from wordladder.games.schedule import Spacing
from wordladder.text import counted


@dataclass(frozen=True)
class CalendarRules:
    """What is asked of each new puzzle. `pars` has one number, or seven from Monday on."""

    pars: Sequence[int]
    length: int | None = None
    seed: int | str = 0
    start: str | None = None
    end: str | None = None
    unique: bool = False
    solutions: range | None = None
    detour: range | None = None
    every_letter: bool = False
    allow_plurals: bool = False
    spacing: Spacing = field(default_factory=Spacing)

    @property
    def fixed(self) -> frozenset[str]:
        """The words on which every puzzle starts or ends: none, one or two."""
        return frozenset(filter(None, [self.start, self.end]))


class Rule(IntEnum):
    """The rules, in the order in which they narrow the choice."""

    PAR = 1
    WORDS = 2
    SOLUTIONS = 3
    DETOUR = 4
    EVERY_LETTER = 5
    PLURALS = 6
    PAIR_GAP = 7
    WORD_GAP = 8
    SHARED_MOVES = 9

    def explained(self, rules: CalendarRules) -> str:
        """Why no puzzle can be made, if this rule turned down the last ones that were left."""
        spacing, left = rules.spacing, "every puzzle that is left"
        return {
            Rule.PAR: "no two words are that far apart; change --par, or the words",
            Rule.WORDS: "every such ladder has a word that is unfamiliar, banned or not an answer; "
            "allow more words with --no-common or --answers, or change --par",
            Rule.SOLUTIONS: f"{left} has another number of solutions; "
            "widen --solutions, or leave out --unique",
            Rule.DETOUR: f"{left} has another detour; widen --detour, or change --par",
            Rule.EVERY_LETTER: f"{left} keeps a letter; leave out --every-letter, or raise --par",
            Rule.PLURALS: f"{left} goes from a plural to a plural; give --allow-plurals",
            Rule.PAIR_GAP: f"{left} is a pair that was used or excluded; "
            "let pairs come again with --pair-gap",
            Rule.WORD_GAP: f"{left} has a start or end word that is used within "
            f"{counted(spacing.word_gap, 'day')}; lower --word-gap",
            Rule.SHARED_MOVES: f"{left} has more than {counted(spacing.shared_moves, 'move')} in "
            f"common with a puzzle within {counted(spacing.move_gap, 'day')}; "
            "raise --shared-moves, or lower --move-gap",
        }[self]
