"""What a query needs from a search. The pipeline and the search in process both provide it."""

from __future__ import annotations

from collections.abc import Collection, Iterator, Sequence, Set
from typing import Literal, NamedTuple, Protocol, get_args

from wordladder.jobs.kernels.ladders import Ladders

Pair = tuple[str, str]
# How the pipeline searches. Every plan gives the same answers.
Plan = Literal["auto", "rounds", "components"]
PLANS = get_args(Plan)


class Apart(NamedTuple):
    """No ladder joins a pair. `aloof` is the first of its words that has no neighbours, if any."""

    aloof: str | None = None


Found = dict[Pair, Ladders | Apart]


class Search(Protocol):
    def ladders(self, pairs: Sequence[Pair], avoid: Set[str]) -> Found:
        """Each pair is two different words of one family, both in the list and neither avoided."""

    def levels(self, word: str) -> Iterator[Collection[str]]:
        """The words at 0, 1, 2, ... steps from a word of the list."""
