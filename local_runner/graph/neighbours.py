"""Finds neighbours in this process, with the same keys that the adjacency job emits."""

from __future__ import annotations

from collections.abc import Iterable

from wordladder.forks import no_fork
from wordladder.graph.lexicon import Lexicon
from wordladder.jobs.kernels.moves import Moves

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


class Neighbours(dict[str, tuple[str, ...]]):
    """`neighbours[word]`, found when first asked for. Threads can share it."""

    def __init__(self, words: Lexicon, moves: Moves) -> None:
        self._words, self._moves = words, moves
        self._indexes: dict[int, KeyIndex] = {}
        self._remembered = 0

    def __missing__(self, word: str) -> tuple[str, ...]:
        near = self._index(len(word)).near(word)
        if not self._moves.keep_length:
            near += self._index(len(word) - 1).near(word) + self._index(len(word) + 1).near(word)
        self._remembered += len(near)
        if self._remembered > _MOST_REMEMBERED:
            self._remembered = 0
            self.clear()
        found = self[word] = tuple(near)
        return found

    def _index(self, length: int) -> KeyIndex:
        if length not in self._indexes:
            with no_fork:
                if length not in self._indexes:
                    self._indexes[length] = KeyIndex(self._words.of_length(length), self._moves)
        return self._indexes[length]
