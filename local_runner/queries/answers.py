"""The answers to queries. Both classes are public."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import Literal

from wordladder.errors import LengthMismatch, NoLadder, UnknownWord
from wordladder.jobs.ladders import Ladders

Status = Literal["bad_line", "length_mismatch", "unknown_word", "no_ladder", "ok"]
ERRORS = {"length_mismatch": LengthMismatch, "unknown_word": UnknownWord, "no_ladder": NoLadder}


@dataclass(slots=True)
class Answer:
    """The answer for one pair. Unless `status` is "ok", `message` says why there is no ladder."""

    start: str
    end: str
    status: Status
    ladder: list[str] | None = None
    message: str | None = None
    _ladders: Ladders | None = field(default=None, repr=False, compare=False)

    @property
    def steps(self) -> int | None:
        return len(self.ladder) - 1 if self.ladder else None

    @property
    def count(self) -> int:
        """How many shortest ladders there are."""
        return self._ladders.count() if self._ladders else 0

    def all_ladders(self) -> Iterator[list[str]]:
        """Every shortest ladder, lazily, in code-point order."""
        return iter(self._ladders or ())


@dataclass(frozen=True)
class Verdict:
    """Whether a ladder is legal. `shortest` is the least steps possible, given if it is."""

    valid: bool
    steps: int
    shortest: int | None
    message: str


def counted(number: int, noun: str) -> str:
    return f"{number} {noun}{'' if number == 1 else 's'}"
