"""Finds the neighbours in a long list, one batch of its words at a time.

A word has a wildcard key for each letter, and sending it under all of them would be slow. A wide
key has several wildcards. Two words that differ in one letter agree on their even letters or on
their odd ones, so `clash` meets all its neighbours under two keys:

    kind       wide keys        words in one batch are linked if they
    even       c?a?h            share the key c?ash or cla?h
    odd        ?l?s?            share the key ?lash, cl?sh or clas?
    insert     clash  lash ...  are a word and what is left when one letter is deleted
    anagram    achls            have the same letters
"""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from itertools import compress, groupby, repeat
from operator import is_not, itemgetter

from wordladder.jobs.kernels.arrays import use_arrays
from wordladder.jobs.kernels.moves import WILDCARD, Moves, replacing_positions
from wordladder.jobs.kernels.records import Record

EVEN, ODD = "even", "odd"
_KINDS = {"change": [EVEN, ODD], "insert": ["insert"], "anagram": ["anagram"]}
_KEPT = {EVEN: slice(0, None, 2), ODD: slice(1, None, 2)}
_BLANKED = {EVEN: _KEPT[ODD], ODD: _KEPT[EVEN]}
_MICROSECONDS_PER_WORD = 4


def kinds_of(moves: Moves) -> list[str]:
    return [kind for name in moves.names for kind in _KINDS[name]]


def wide_keys(kind: str, words: Sequence[str]) -> Iterator[tuple[Iterable[str], Sequence[str]]]:
    """Some keys, without their wildcards, and the word that each of them belongs to."""
    if kind in _KEPT:
        yield map(itemgetter(_KEPT[kind]), words), words
    elif kind == "anagram":
        yield map("".join, map(sorted, words)), words
    else:
        yield words, words
        for length, some in _by_length(words).items():
            yield from ((rests, some) for rests in replacing_positions(some, "", range(length)))


def linked(lines: Sequence[str], kind: str | None) -> Iterable[Record]:
    """Each word of a batch with its neighbours: those on its lines, and those of this kind.

    A line is a word, and then any neighbours that it is known to have.
    """
    if kind in (EVEN, ODD, None) and use_arrays(len(lines) * _MICROSECONDS_PER_WORD):
        from wordladder.jobs.kernels.arrays.graph import ArrayGraph

        graph = ArrayGraph(lines)
        if not kind or graph.link(_BLANKED[kind]):
            return graph.records()
    # A group is held only once, so a dense batch takes far less memory than its edges would.
    groups_of = defaultdict(list)
    for group in map(str.split, lines, repeat("\t")):
        groups_of[group[0]].append(group)
    for group in linked_groups(kind, list(groups_of)) if kind else ():
        for word in group:
            groups_of[word].append(group)
    return (
        (word, "\t".join(sorted(set().union(*groups) - {word, ""})))
        for word, groups in groups_of.items()
    )


def linked_groups(kind: str, words: Sequence[str]) -> Iterator[list[str]]:
    """Groups in which every two words are neighbours. No word may be given twice."""
    if kind == "anagram":
        yield from _groups(*next(wide_keys(kind, words)))
        return
    for length, some in (by_length := _by_length(words)).items():
        if kind in _BLANKED:
            for keys in replacing_positions(some, WILDCARD, range(length)[_BLANKED[kind]]):
                yield from _groups(keys, some)
        elif shorter := set(by_length.get(length - 1, ())):
            for rests in replacing_positions(some, "", range(length)):
                yield from map(list, compress(zip(rests, some), map(shorter.__contains__, rests)))


def _groups(keys: Iterable[str], words: Sequence[str]) -> list[list[str]]:
    """The words that share a key. Most keys have one word, and no Python code runs for those."""
    firsts = list(map(dict[str, str]().setdefault, keys, words))
    later = defaultdict(list)
    for first, word in compress(zip(firsts, words), map(is_not, firsts, words)):
        later[first].append(word)
    return [[first, *others] for first, others in later.items()]


def _by_length(words: Iterable[str]) -> dict[int, list[str]]:
    return {length: list(some) for length, some in groupby(sorted(words, key=len), len)}
