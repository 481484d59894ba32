"""Answers all the sets of a judge file with one graph and one batch of searches.

Each set has a letter of its own, and each of its words gets that letter twice as a prefix. Words
of two sets then differ in at least two places, so no ladder leaves its set.
"""

from __future__ import annotations

from wordladder.errors import InputError
from wordladder.jobs.kernels.ladders import Ladders, Pair
from wordladder.jobs.kernels.moves import Moves
from wordladder.library.inputs import Path
from wordladder.library.session import Session
from wordladder.readers.judge_files import read_judge_sets
from wordladder.search.memory_search import MemorySearch
from wordladder.search.spec import GraphSpec
from wordladder.search.words import Origin, WordList

_SET_LETTERS = range(0x20000, 0xE0000)  # none of these is a combining mark


def judge_rows(session: Session, path: Path) -> list[tuple[int, str, str, int]]:
    """The set, start, end and steps of each pair. The steps are -1 where there is no ladder."""
    inputs = session.inputs
    sets, spelling = read_judge_sets(inputs.file(path), inputs.encoding, inputs.spelling)
    if len(sets) > len(_SET_LETTERS):
        raise InputError(f"a judge file can have at most {len(_SET_LETTERS):,} sets")
    prefixed: list[str] = []
    asked: list[tuple[int, Pair, Pair]] = []  # the set, the pair as typed, and the pair prefixed
    for number, each in enumerate(sets):
        prefix = (chr(_SET_LETTERS[number]) + spelling.cutter.gap) * 2
        prefixed += [prefix + word for word in each.words]
        for start, end in each.pairs:
            pair = prefix + spelling.fold(start), prefix + spelling.fold(end)
            asked.append((number + 1, (start, end), pair))
    words = WordList(prefixed, Origin("the judge file", ""), spelling)
    length = words.letters.length
    known = {
        (a, b) for _, _, (a, b) in asked if length(a) == length(b) and a in words and b in words
    }
    steps = {(start, end): 0 for start, end in known if start == end}
    pairs, spec = sorted(known - steps.keys()), GraphSpec(words, Moves())
    jobs = session.job_search_on(spec)
    if jobs and session.is_dry:
        session.list_jobs(jobs.plan([pairs]))
        return []
    for pair, found in (jobs or MemorySearch(spec)).ladders(pairs, frozenset(), True).items():
        if isinstance(found, list | Ladders):
            steps[pair] = len(found) - 1 if isinstance(found, list) else found.steps
    return [(number, *typed, steps.get(pair, -1)) for number, typed, pair in asked]
