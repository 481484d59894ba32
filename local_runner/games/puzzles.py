"""Makes puzzles: pairs of words that are so many steps apart."""

from __future__ import annotations

from collections.abc import Iterable
from dataclasses import dataclass, replace
from functools import lru_cache
from itertools import chain

from wordladder.errors import InputError
from wordladder.games.partners import Partners
from wordladder.games.shuffling import shuffled
from wordladder.games.spread import spread_pairs
from wordladder.games.vocabulary import listed_answers
from wordladder.jobs.kernels.bfs import NeighboursOf
from wordladder.search.answers import Answer
from wordladder.search.memory_search import MemorySearch
from wordladder.search.solver import Rules, Solver
from wordladder.search.spec import GraphSpec
from wordladder.search.words import Words

# From this par on, few words have a partner.
_LONG_PAR = 15


@dataclass(frozen=True)
class Brief:
    """What is asked of each puzzle."""

    steps: range
    length: int | None = None
    seed: int | str = 0
    unique: bool = False
    common: bool = False
    avoid: frozenset[str] = frozenset()
    answers: frozenset[str] | None = None
    start: str | None = None
    end: str | None = None


def make_puzzles(spec: GraphSpec, search: MemorySearch, brief: Brief, wanted: int) -> list[Answer]:
    """As many as are wanted, or all that exist."""
    if (
        not isinstance(brief.steps, range)
        or not brief.steps
        or brief.steps.step < 0
        or brief.steps[0] < 1
    ):
        raise InputError("the steps must be a number from 1, or a rising range of them")
    solver = Solver(spec, search)
    start, end = (fixed_end(solver, w, brief.length, brief.avoid) for w in (brief.start, brief.end))
    avoid = brief.avoid
    if brief.answers is not None:
        avoid |= set(solver.words) - listed_answers(solver.words, brief.answers) - {start, end}
    brief = replace(brief, start=start, end=end, avoid=avoid)
    finder = _PairFinder(solver, search.neighbours_of, brief)
    if start:
        others = (word for word in finder.shuffled(finder.partners(start)) if end in (None, word))
        pairs = [(start, word) for word in others][:wanted]
    elif end:
        pairs = [(word, end) for word in finder.shuffled(finder.partners(end))[:wanted]]
    else:
        ends = finder.shuffled(finder.possible_ends(solver.words))
        pairs = spread_pairs(ends, lru_cache(maxsize=8192)(finder.partners), wanted)

    # Avoided and unfamiliar words are kept off the ladder shown, but still count for the par.
    answers = solver.answer(pairs, Rules())
    shown = Rules(brief.avoid, preferring=finder.commonness)
    for answer, kept in zip(answers, solver.answer(pairs, shown), strict=True):
        answer.ladder = kept.ladder
    return answers


def fixed_end(
    solver: Solver, typed: str | None, length: int | None, avoid: frozenset[str]
) -> str | None:
    """The word on which every puzzle is to start or end, if one is given."""
    if typed is None:
        return None
    word = solver.known(typed)
    if length not in (None, len(word)):
        raise InputError(f"no puzzle of length {length} can start or end on {word}")
    if word in avoid:
        raise InputError(f"no puzzle can start or end on {word}: it is to be avoided")
    return word


class _PairFinder:
    def __init__(self, solver: Solver, neighbours_of: NeighboursOf, brief: Brief) -> None:
        self.brief = brief
        self.commonness = solver.commonness() if brief.common else None
        solutions = range(1, 2) if brief.unique else None
        self._partners = Partners(neighbours_of, brief.steps, self.may_pass, solutions)

    def shuffled(self, words: Iterable[str], salt: str = "") -> list[str]:
        return shuffled(words, self.brief.seed, salt)

    def may_pass(self, word: str) -> bool:
        familiar = self.commonness is None or self.commonness.is_familiar(word)
        return (familiar or word == self.brief.end) and word not in self.brief.avoid

    def may_end(self, word: str) -> bool:
        return self.brief.length in (None, len(word)) and self.may_pass(word)

    def possible_ends(self, lexicon: Words) -> Iterable[str]:
        lengths = [self.brief.length] if self.brief.length else lexicon.lengths
        words: Iterable[str] = chain.from_iterable(map(lexicon.of_length, lengths))
        # A long par has most words searched anyway, so it pays to rule them out before the shuffle.
        if self.brief.steps[0] >= _LONG_PAR:
            words = self._partners.possible_starts(words)
        return filter(self.may_pass, words)

    def partners(self, start: str) -> list[str]:
        """The words that make a puzzle with `start`, in the order to try them."""
        by_steps = {
            str(steps): self.shuffled(filter(self.may_end, ends), start)
            for steps, ends in self._partners.of(start).items()
        }
        # Far levels have more words. Drawing the number of steps first gives each par its chance.
        return [word for steps in self.shuffled(by_steps, start) for word in by_steps[steps]]
