"""Answers all the sets of a judge file with one graph and one batch of searches.

Each set has a letter of its own, and each of its words gets that letter twice as a prefix. Words
of two sets then differ in at least two places, so no ladder leaves its set.
"""

from __future__ import annotations

import sys
from collections.abc import Callable, Sequence

from wordladder.errors import InputError
from wordladder.jobs.kernels.ladders import Pair
from wordladder.jobs.kernels.moves import Moves
from wordladder.jobs.kernels.spelling import Spelling
from wordladder.readers.judge_files import JudgeSet
from wordladder.search.search import Apart, Search
from wordladder.search.spec import GraphSpec
from wordladder.search.words import Origin, WordList

_SET_LETTERS = range(0x10000, sys.maxunicode)


def judge_steps(
    sets: Sequence[JudgeSet], spelling: Spelling, search_on: Callable[[GraphSpec], Search]
) -> list[list[int | None]]:
    """The steps for each pair of each set, or None where there is no ladder."""
    if len(sets) > len(_SET_LETTERS):
        raise InputError(f"a judge file can have at most {len(_SET_LETTERS):,} sets")
    prefixed: list[str] = []
    asked: list[list[Pair]] = []
    for letter, each in zip(_SET_LETTERS, sets, strict=False):
        prefix = chr(letter) * 2
        prefixed += [prefix + word for word in each.words]
        asked.append(
            [(prefix + spelling.fold(a), prefix + spelling.fold(b)) for a, b in each.pairs]
        )
    words = WordList(prefixed, Origin("the judge file", ""), spelling)

    sound = {
        (start, end)
        for pairs in asked
        for start, end in pairs
        if len(start) == len(end) and start in words and end in words
    }
    steps = {(start, end): 0 for start, end in sound if start == end}
    search = search_on(GraphSpec(words, Moves()))
    for pair, found in search.ladders(sorted(sound - steps.keys()), frozenset(), True).items():
        if not isinstance(found, Apart):
            steps[pair] = len(found) - 1 if isinstance(found, list) else found.steps
    return [[steps.get(pair) for pair in pairs] for pairs in asked]
