"""What a query needs from a search. The pipeline and the search in process both provide it."""

from __future__ import annotations

from abc import ABC, abstractmethod
from collections.abc import Collection, Iterable, Iterator, Sequence, Set
from typing import Literal, NamedTuple, get_args

from wordladder.jobs.kernels.ladders import Ladders, Pair

# How the pipeline searches. Every plan gives the same answers.
Plan = Literal["auto", "rounds", "components"]
PLANS = get_args(Plan)


class Apart(NamedTuple):
    """No ladder joins a pair. `aloof` is the first of its words that has no neighbours, if any."""

    aloof: str | None = None


# What a search found for one pair. A list is the first ladder alone.
Leg = Ladders | list[str] | Apart
# In place of a leg, a pair may have a `str`: its answer's line, checked and written by a task.
Found = dict[Pair, Leg | str]


class Search(ABC):
    batches_at_once = 1  # how many batches of pairs are best given in one call

    @abstractmethod
    def ladders_in_batches(
        self, batches: Iterable[Sequence[Pair]], avoid: Set[str], only_first: bool
    ) -> Iterator[Found]:
        """Each pair is two different words of one family, both in the list and neither avoided.

        `batches` may be read more than once. With `only_first`, a pair may get its first ladder
        in place of them all.
        """

    @abstractmethod
    def levels(self, seeds: Set[str], avoid: Set[str]) -> Iterator[Collection[str]]:
        """The words at 0, 1, 2, ... steps from the nearest of some words of the list."""

    def within(self, max_steps: int | None, line_format: str | None = None) -> Search:
        """A search that may give up on a pair that needs more steps, and call it `Apart`.

        With `line_format`, it may also give a pair's finished line in place of its first ladder.
        """
        return self

    def ladders(self, pairs: Sequence[Pair], avoid: Set[str], only_first: bool = False) -> Found:
        (found,) = self.ladders_in_batches([pairs], avoid, only_first)
        return found
