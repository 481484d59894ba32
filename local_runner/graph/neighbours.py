"""Finds neighbours in this process, with the same keys that the adjacency job emits."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Callable, Iterable
from itertools import compress
from operator import is_not
from typing import TypeVar

from wordladder.forks import no_fork
from wordladder.graph.lexicon import Lexicon
from wordladder.jobs.kernels.moves import WILDCARD, Moves

T = TypeVar("T")

# The most neighbours to remember, which is about 160 MB. A dense list has far more.
_MOST_REMEMBERED = 20_000_000


class KeyIndex:
    """Some words, filed under their keys."""

    def __init__(self, words: Iterable[str], moves: Moves) -> None:
        self._moves = moves
        sharing: dict[str, list[str]] = {}
        for word in words:
            alone = [word]  # most keys have only one word, and all such keys of a word share this
            for key in moves.keys(word):
                if (filed := sharing.setdefault(key, alone)) is alone:
                    continue
                if len(filed) == 1:
                    sharing[key] = [*filed, word]
                else:
                    filed.append(word)
        self._sharing = sharing

    def near(self, word: str) -> list[str]:
        """Those of the words that are one move from `word`, which need not be among them."""
        sharing, keys = self._sharing.get, self._moves.keys(word)
        if self._moves.keep_length:  # then two neighbours share exactly one key
            return [other for key in keys for other in sharing(key, ()) if other != word]
        among = self._moves.neighbours_among
        # An insertion can be made in two ways, as in `cot` to `coot`.
        return list({other: 0 for key in keys for other in among(word, key, sharing(key, ()))})


def _groups_of(words: Iterable[str], moves: Moves) -> dict[str, list[list[str]]]:
    """For words of one length: the groups that each is in. The words of a group share a key.

    It keeps no key, so for a dictionary it is smaller and faster than a `KeyIndex`. For a dense
    list, in which nearly every key is shared, it takes more memory.
    """
    listed, groups_of = list(words), defaultdict(list)
    for keys in moves.keys_by_position(listed):
        first_with, groups = dict[str, str](), dict[str, list[str]]()
        firsts = list(map(first_with.setdefault, keys, listed))
        for first, word in compress(zip(firsts, listed, strict=True), map(is_not, firsts, listed)):
            if first not in groups:
                groups_of[first].append(groups.setdefault(first, [first]))
            groups[first].append(word)
            groups_of[word].append(groups[first])
    return groups_of


def _insertions(shorter: Iterable[str], longer: Iterable[str]) -> dict[str, set[str]]:
    """For the words of two lengths in a row: each word's neighbours of the other length."""
    known, listed, near = set(shorter), list(longer), defaultdict(set)
    for keys in Moves("change").keys_by_position(listed):
        rests = "\n".join(keys).replace(WILDCARD, "").split("\n")
        for rest, word in compress(zip(rests, listed, strict=True), map(known.__contains__, rests)):
            near[rest].add(word)
            near[word].add(rest)
    return near


class Neighbours(dict[str, tuple[str, ...]]):
    """`neighbours[word]`, found when first asked for. Threads can share it."""

    def __init__(self, words: Lexicon, moves: Moves) -> None:
        self._words, self._inserts = words, not moves.keep_length
        others = ",".join(name for name in moves.names if name != "insert")
        self._within_length = Moves(others) if others else None
        self._insertions: dict[int, dict[str, set[str]]] = {}  # by the longer length
        self._groups: dict[int, dict[str, list[list[str]]]] = {}
        self._remembered = 0

    def __missing__(self, word: str) -> tuple[str, ...]:
        length, words, near = len(word), self._words.of_length, list[str]()
        if moves := self._within_length:
            groups = _made_once(self._groups, length, lambda n: _groups_of(words(n), moves))
            near = [other for group in groups.get(word, ()) for other in group if other != word]
        for longer in (length, length + 1) if self._inserts else ():
            links = _made_once(
                self._insertions, longer, lambda n: _insertions(words(n - 1), words(n))
            )
            near += links.get(word, ())
        self._remembered += len(near)
        if self._remembered > _MOST_REMEMBERED:
            self._remembered = 0
            self.clear()
        found = self[word] = tuple(near)
        return found


def _made_once(made: dict[int, T], length: int, make: Callable[[int], T]) -> T:
    if length not in made:
        with no_fork:
            if length not in made:
                made[length] = make(length)
    return made[length]
