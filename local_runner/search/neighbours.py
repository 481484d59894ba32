"""Finds neighbours in this process, with the same keys that the adjacency job emits."""

from __future__ import annotations

from collections import Counter, defaultdict
from collections.abc import Iterable
from itertools import chain, compress
from operator import is_not

from wordladder.jobs.kernels.moves import Moves, replacing_each_position
from wordladder.search.words import Words

_Links = defaultdict[str, list[str]]

# A length is dense if one position's keys give it more edge ends than both of these.
_DENSE_ENDS, _DENSE_ENDS_PER_WORD = 100_000, 2
# The most neighbours of dense lengths to remember, which take about 160 MB.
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
        self.sharing = sharing

    def near(self, word: str) -> set[str]:
        """Those of the words that are one move from `word`, which need not be among them."""
        groups = filter(None, map(self.sharing.get, self._moves.keys(word)))
        return self._moves.neighbours_among(word, chain.from_iterable(groups))


class Neighbours(dict[str, tuple[str, ...]]):
    """`neighbours[word]`. Threads share it with no lock: at worst, two do the same work.

    When a length is first asked for, the neighbours of all its words are found together, which is
    fastest. A dense length has too many for that, so it gets a `KeyIndex` instead.
    """

    def __init__(self, words: Words, moves: Moves) -> None:
        self._words, self._inserts = words, not moves.keep_length
        others = ",".join(name for name in moves.names if name != "insert")
        self._within_length = Moves(others) if others else None
        self._insertions: dict[int, _Links] = {}  # by the longer length
        self._indexes: dict[int, KeyIndex | None] = {}  # None for a length that is not dense
        self._remembered = 0

    def __missing__(self, word: str) -> tuple[str, ...]:
        if (length := len(word)) not in self._indexes:
            self._indexes[length] = self._link_or_index(length)
        if not (index := self._indexes[length]):
            return self.get(word, ())
        near = index.near(word)
        for links in self._insertions_at(length):
            near.update(links.get(word, ()))
        if self._remembered < _MOST_REMEMBERED:
            self._remembered += len(near)
            self[word] = tuple(near)
        return tuple(near)

    def _link_or_index(self, length: int) -> KeyIndex | None:
        words, moves = list(self._words.of_length(length)), self._within_length
        insertions, near = self._insertions_at(length), _Links(list)
        if moves and not _link_by_keys(words, moves, near):
            return KeyIndex(words, moves)
        for links in insertions:
            for word in links.keys() & words:
                near[word] += links[word]
        self.update(zip(near, map(tuple, near.values()), strict=True))
        return None

    def _insertions_at(self, length: int) -> list[_Links]:
        """The links to the next shorter length and to the next longer one, if moves make any."""
        lengths, words = (length, length + 1) if self._inserts else (), self._words.of_length
        for longer in lengths:
            if longer not in self._insertions:
                self._insertions[longer] = _insertions(words(longer - 1), words(longer))
        return [self._insertions[longer] for longer in lengths]


def _link_by_keys(words: list[str], moves: Moves, near: _Links) -> bool:
    """Links the words of one length that share a key. Gives up, with False, if they are dense."""
    most_ends = max(_DENSE_ENDS, _DENSE_ENDS_PER_WORD * len(words))
    for keys in moves.keys_by_position(words):
        first_with_key = list(map(dict[str, str]().setdefault, keys, words))
        is_later = list(map(is_not, first_with_key, words))
        firsts, groups = list(compress(first_with_key, is_later)), dict[str, list[str]]()
        if sum(n * (n + 1) for n in Counter(firsts).values()) > most_ends:
            return False
        for first, word in zip(firsts, compress(words, is_later), strict=True):
            group = groups.setdefault(first, [first])
            for other in group:
                near[other].append(word)
            near[word] += group
            group.append(word)
    return True


def _insertions(shorter: Iterable[str], longer: Iterable[str]) -> _Links:
    """For the words of two lengths in a row: each word's neighbours of the other length."""
    known, listed, near = set(shorter), list(longer), _Links(list)
    for rests in replacing_each_position(listed, ""):
        for rest, word in compress(zip(rests, listed, strict=True), map(known.__contains__, rests)):
            if rest not in near[word]:  # `coot` gives `cot` twice
                near[rest].append(word)
                near[word].append(rest)
    return near
