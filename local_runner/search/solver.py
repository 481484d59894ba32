"""Turns words as they were typed into answers, by way of any search."""

from __future__ import annotations

import re
from collections.abc import Iterable, Iterator, Sequence, Set
from dataclasses import dataclass
from difflib import get_close_matches
from functools import lru_cache, reduce
from itertools import chain, filterfalse, islice, pairwise
from typing import NamedTuple

from wordladder.errors import CheckFailed, InputError, UnknownWord
from wordladder.jobs.kernels.ladders import Ladders, Pair
from wordladder.jobs.kernels.moves import Moves
from wordladder.search.answers import Answer, Status, check_moves
from wordladder.search.search import Apart, Found, Search
from wordladder.search.spec import GraphSpec
from wordladder.search.words import Commonness
from wordladder.text import counted, printable

# Near matches take a look at every word of about the same length.
_MOST_TO_COMPARE = 2_000_000
_MOST_WORDS_REMEMBERED = 100_000

_BETWEEN = re.compile(r"[\s,;|]+")

# A start, the words to pass through, and an end.
Route = tuple[str, ...]


@dataclass(frozen=True)
class Rules:
    """What a ladder must do besides being short. The words are folded already."""

    avoid: frozenset[str] = frozenset()
    via: tuple[str, ...] = ()
    preferring: Commonness | None = None
    only_first: bool = False  # if so, an answer may not be able to count or list its ladders

    def choose(self, ladders: Ladders) -> list[str]:
        return ladders.commonest(self.preferring.rarity_of) if self.preferring else ladders.first()


class Questions(NamedTuple):
    """A batch of pairs as routes. A route with a fault has its answer, and needs no search."""

    routes: list[Route]
    faults: dict[Route, Answer]

    def legs(self) -> list[Pair]:
        """The pairs to search for. A leg goes from one word of a route to the next."""
        sound = filterfalse(self.faults.__contains__, self.routes)
        legs = dict.fromkeys(chain.from_iterable(map(pairwise, sound)))
        return [leg for leg in legs if leg[0] != leg[1]]


class Solver:
    def __init__(self, spec: GraphSpec, search: Search) -> None:
        self.spec, self.words, self.moves, self.search = spec, spec.words, spec.moves, search
        self.fold = spec.words.spelling.fold
        self._fold_remembered = lru_cache(_MOST_WORDS_REMEMBERED)(self.fold)

    def rules(
        self,
        avoid: Iterable[str] = (),
        via: Iterable[str] = (),
        prefer_common: bool = False,
        only_first: bool = False,
    ) -> Rules:
        avoided = self.folded(avoid)
        for word in avoided:
            if word not in self.words and any(map(self.words.__contains__, _BETWEEN.split(word))):
                raise InputError(
                    f"'{printable(word)}' is not one word; name each to avoid by itself"
                )
        return Rules(
            frozenset(word for word in avoided if word in self.words),
            tuple(self.folded(via)),
            self.commonness() if prefer_common else None,
            only_first and not prefer_common,
        )

    def folded(self, words: Iterable[str]) -> list[str]:
        """A lone string is one word, and not a word for each of its letters."""
        return [self.fold(word) for word in ([words] if isinstance(words, str) else words)]

    def commonness(self) -> Commonness:
        if self.words.commonness is None:
            raise InputError(
                f"{self.words.origin.name} does not say how common its words are; "
                "use a list with counts or ranks, or give them with --frequencies FILE"
            )
        return self.words.commonness

    def solve(self, start: str, end: str, rules: Rules) -> Answer:
        return self.answer([(start, end)], rules, suggest=True)[0]

    def answer(self, pairs: Sequence[Pair], rules: Rules, suggest: bool = False) -> list[Answer]:
        """Answers a batch. `suggest` adds near matches for unknown words, which is slow."""
        questions = self.questions(pairs, rules, suggest)
        found = self.search.ladders(questions.legs(), rules.avoid, rules.only_first)
        return self.answers(questions, found, rules)

    def questions(self, pairs: Sequence[Pair], rules: Rules, suggest: bool = False) -> Questions:
        fold = self._fold_remembered
        routes = [(fold(start), *rules.via, fold(end)) for start, end in pairs]
        suspects = self.words.unknown(set(chain.from_iterable(routes))) | rules.avoid
        faults = {
            route: fault
            for route in routes
            if (rules.via or len(route[0]) != len(route[1]) or not suspects.isdisjoint(route))
            and (fault := self._fault(route, rules, suggest)) is not None
        }
        return Questions(routes, faults)

    def answers(self, questions: Questions, found: Found, rules: Rules) -> list[Answer]:
        """Joins the legs that a search found into an answer for each route, and checks them."""
        routes, faults = questions
        answers = [
            faults[route] if route in faults else self._joined(route, found, rules)
            for route in routes
        ]
        self._check_ladders(answers, rules)
        return answers

    def reach(self, word: str, avoid: Set[str] = frozenset()) -> Iterator[list[str]]:
        """The words at 0, 1, 2, ... steps, each level in code-point order."""
        return map(sorted, self.search.levels(word := self.known(word), avoid - {word}))

    def known(self, typed: str) -> str:
        if (word := self.fold(typed)) not in self.words:
            raise UnknownWord(self.unknown(word, suggest=True))
        return word

    def _fault(self, route: Sequence[str], rules: Rules, suggest: bool) -> Answer | None:
        for word in route[1:] if self.moves.keep_length else ():
            if len(word) != len(route[0]):
                return _failed(route, "length_mismatch", lengths_differ(route[0], word))
        if unknown := [word for word in route if word not in self.words]:
            reasons = (self.unknown(word, suggest) for word in dict.fromkeys(unknown))
            return _failed(route, "unknown_word", "; ".join(reasons))
        for word in route:
            if word in rules.avoid:
                return _no_ladder(route, f": {word} is to be avoided")
        return None

    def _joined(self, route: Sequence[str], found: Found, rules: Rules) -> Answer:
        first = None if rules.via else found.get((route[0], route[1]))
        if isinstance(first, list) and (first[0], first[-1]) == route:  # the usual case in bulk
            return Answer(first[0], first[-1], "ok", first.copy())
        ladder, legs = [route[0]], []
        for start, end in pairwise(route):
            leg = Ladders([{start: ()}]) if start == end else found.get((start, end))
            if isinstance(leg, Apart):
                if rules.avoid:
                    return _no_ladder(route, " without the avoided words")
                if leg.aloof:
                    return _no_ladder(route, f": {leg.aloof} has no neighbours")
                return _no_ladder(route, f": none joins {start} and {end}" if rules.via else "")
            if isinstance(leg, Ladders) and rules.only_first:
                leg = leg.first()
            if isinstance(leg, list) and leg[0] == start and leg[-1] == end:
                ladder += leg[1:]
            elif isinstance(leg, Ladders) and (leg.start, *leg.layers[-1]) == (start, end):
                legs.append(leg)
            else:
                raise CheckFailed(f"a ladder is wrong: it does not lead from {start} to {end}")
        if not legs:
            return Answer(route[0], route[-1], "ok", ladder)
        ladders = reduce(Ladders.then, legs)
        return Answer(route[0], route[-1], "ok", rules.choose(ladders), None, ladders, self.moves)

    def _check_ladders(self, answers: Sequence[Answer], rules: Rules) -> None:
        ladders = [each.ladder for each in answers if each.ladder]
        layers = (layer for each in answers if each._ladders for layer in each._ladders.layers)
        used = set[str]().union(*ladders, *layers)
        unknown = set() if self.words.is_remote else self.words.unknown(used)
        if wrong := unknown or used & rules.avoid:
            raise CheckFailed(f"a ladder is wrong: {min(wrong)} may not be on it")
        for ladder in filterfalse(self.moves.are_all_changes, ladders):
            check_moves(self.moves, pairwise(ladder))

    def unknown(self, word: str, suggest: bool) -> str:
        message = f"'{printable(word)}' is not in the word list"
        if len(word) in self.words.lengths_left_out:
            message += (
                f": words of {counted(len(word), 'letter')} were left out (--length, --max-length)"
            )
        elif suggest and (near := self._near_matches(word)):
            message += f" (near matches: {', '.join(near)})"
        return message

    def _near_matches(self, word: str) -> list[str]:
        lengths = range(len(word) - 1, len(word) + 2)
        if sum(map(self.words.count, lengths)) > _MOST_TO_COMPARE:
            return []
        candidates = [
            other
            for length in lengths
            for other in self.words.of_length(length)
            if other[0] == word[:1] or other[-2:] == word[-2:]
        ]
        close = get_close_matches(word, candidates, n=50)
        # Words that are one typing mistake away come first, and among them the common ones.
        slips = Moves("change,insert,anagram")
        rarity = self.words.commonness.rarity_of if self.words.commonness else lambda _: 0.0
        return sorted(close, key=lambda other: (not slips.join(word, other), rarity(other)))[:5]


def steps_in(levels: Iterator[list[str]], only: int | None = None) -> dict[str, int]:
    """The steps to each word of the levels, or of `only` one. No later level is then asked for."""
    if only is None:
        return {word: steps for steps, level in enumerate(levels) for word in level}
    if only < 0:
        raise InputError("the steps cannot be negative")
    return dict.fromkeys(next(islice(levels, only, None), []), only)


def _no_ladder(route: Sequence[str], why: str) -> Answer:
    return _failed(route, "no_ladder", f"no ladder from {route[0]} to {route[-1]}{why}")


def _failed(route: Sequence[str], status: Status, message: str) -> Answer:
    return Answer(printable(route[0]), printable(route[-1]), status, message=message)


def lengths_differ(word: str, other: str) -> str:
    return (
        f"the lengths differ: '{printable(word)}' has {counted(len(word), 'letter')} "
        f"and '{printable(other)}' has {len(other)}"
    )
