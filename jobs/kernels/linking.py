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
from itertools import chain, combinations, compress, product, repeat
from operator import is_not, itemgetter

from wordladder.jobs.kernels.arrays import use_arrays
from wordladder.jobs.kernels.letters import PLAIN_LETTERS, Letters
from wordladder.jobs.kernels.moves import WILDCARD, Moves, replacing_positions
from wordladder.jobs.kernels.records import Record

EVEN, ODD = "even", "odd"
_KINDS = {"change": [EVEN, ODD], "insert": ["insert"], "anagram": ["anagram"]}
_KEPT = {EVEN: slice(0, None, 2), ODD: slice(1, None, 2)}
_BLANKED = {EVEN: _KEPT[ODD], ODD: _KEPT[EVEN]}
_MICROSECONDS_PER_WORD = 4


def kinds_of(moves: Moves) -> list[str]:
    return [kind for name in moves.names for kind in _KINDS[name]]


def wide_keys(
    kind: str, words: Sequence[str], letters: Letters
) -> Iterator[tuple[Iterable[str], Sequence[str]]]:
    """Some keys, without their wildcards, and the word that each of them belongs to."""
    is_plain = letters.for_words(words).are_code_points
    cut = words if is_plain else list(map(letters.of, words))
    if kind in _KEPT:
        kept = map(itemgetter(_KEPT[kind]), cut)
        yield kept if is_plain else map("".join, kept), words
    elif kind == "anagram":
        yield map("".join, map(sorted, cut)), words
    elif not is_plain:
        # Deleting the letter after the last leaves the whole word.
        rests = ([*each[:at], *each[at + 1 :]] for each in cut for at in range(len(each) + 1))
        owners = [word for word, each in zip(words, cut) for _ in range(len(each) + 1)]
        yield map("".join, rests), owners
    else:
        yield words, words
        for length, some in PLAIN_LETTERS.by_length(words).items():
            yield from zip(replacing_positions(some, "", range(length)), repeat(some))


def linked(lines: Sequence[str], kind: str | None, letters: Letters) -> Iterable[Record]:
    """Each word of a batch with its neighbours: those on its lines, and those of this kind.

    A line is a word, and then any neighbours that it is known to have.
    """
    letters = letters.for_words(lines)
    suits_arrays = not kind or (kind in _BLANKED and letters.are_code_points)
    if suits_arrays and use_arrays(len(lines) * _MICROSECONDS_PER_WORD):
        from wordladder.jobs.kernels.arrays.graph import ArrayGraph

        graph = ArrayGraph(lines)
        if not kind or graph.link(_BLANKED[kind]):
            return graph.records()
    # A group is held only once, so a dense batch takes far less memory than its edges would.
    groups_of = defaultdict(list)
    for group in map(str.split, lines, repeat("\t")):
        groups_of[group[0]].append(group)
    for group in linked_groups(kind, list(groups_of), letters) if kind else ():
        for word in group:
            groups_of[word].append(group)
    return ((word, "\t".join(sorted(others_in(each, word)))) for word, each in groups_of.items())


def others_in(groups: Iterable[Iterable[str]], word: str) -> Iterable[str]:
    """The other words of a word's groups. They keep their order, so sorting them is quick."""
    others = dict.fromkeys(chain.from_iterable(groups))
    others.pop(word, None)
    others.pop("", None)  # from the line of a word with no neighbours
    return others


def linked_groups(kind: str, words: Sequence[str], letters: Letters) -> Iterator[list[str]]:
    """Groups in which every two words are neighbours. No word may be given twice."""
    if letters.are_code_points:
        yield from _plain_groups(kind, words)
        return
    spellings = defaultdict(list)
    for word in words:
        spellings[letters.respelt(word)].append(word)
    for respelt in _plain_groups(kind, list(spellings)):
        members = [spellings[each] for each in respelt]
        if len(group := list(chain.from_iterable(members))) == len(members):
            yield group
        else:  # words with the same letters are not each other's neighbours
            yield from (list(pair) for two in combinations(members, 2) for pair in product(*two))


def _plain_groups(kind: str, words: Sequence[str]) -> Iterator[list[str]]:
    if kind == "anagram":
        yield from _groups(*next(wide_keys(kind, words, PLAIN_LETTERS)))
        return
    for length, some in (by_length := PLAIN_LETTERS.by_length(words)).items():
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
