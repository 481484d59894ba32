"""Finds neighbours in this process, with the same keys that the adjacency job emits."""

from __future__ import annotations

import threading
from collections.abc import Iterable

from wordladder.jobs.moves import Moves
from wordladder.words.word_list import WordList

# About 160 MB. A dense list has far more edges than that, so remembering them must have an end.
_MOST_REMEMBERED = 20_000_000


class KeyIndex:
    """Some words, filed under their keys."""

    def __init__(self, words: Iterable[str], moves: Moves) -> None:
        self._moves = moves
        self._sharing: dict[str, list[str]] = {}
        file_under = self._sharing.setdefault
        for word in words:
            for key in moves.keys(word):
                file_under(key, []).append(word)

    def near(self, word: str) -> list[str]:
        """Those of the words that are one move from `word`, which need not be among them."""
        near: list[str] = []
        sharing, alone = self._sharing, [word]
        for key in self._moves.keys(word):
            if (words := sharing.get(key, alone)) != alone:
                near += self._moves.neighbours_among(word, key, words)
        # Only an insertion can be made in two ways, as in `cot` to `coot`.
        return near if self._moves.keep_length else list(dict.fromkeys(near))


class Neighbours(dict[str, tuple[str, ...]]):
    """`neighbours[word]`, found when first asked for. Threads can share it."""

    def __init__(self, words: WordList, moves: Moves) -> None:
        self._words, self._moves = words, moves
        self._indexes: dict[int, KeyIndex] = {}
        self._indexing = threading.Lock()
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
            with self._indexing:
                if length not in self._indexes:
                    self._indexes[length] = KeyIndex(self._words.of_length(length), self._moves)
        return self._indexes[length]
