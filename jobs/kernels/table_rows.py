"""The distances between the words of a component and those of its sources that come later."""

from __future__ import annotations

from bisect import bisect_right
from collections.abc import Callable, Collection, Iterator, Sequence
from itertools import compress

from wordladder.jobs.kernels.bfs import NeighboursOf
from wordladder.jobs.kernels.bit_search import DistanceRows, numbered

# Added to a distance to make it a character that a record can hold.
FIRST_CODE = 32
_SURROGATES = range(0xD800, 0xE000)
_CHARACTERS = bytes(min(steps + FIRST_CODE, 255) for steps in range(256))
_WORDS_BETWEEN_REPORTS = 10_000


class Table:
    """Iterating gives each start, and its steps to the last so many of `ends`."""

    def __init__(
        self,
        words: Collection[str],
        sources: Collection[str],
        neighbours_of: NeighboursOf,
        on_progress: Callable[[int], None],
    ) -> None:
        self._words, self._on_progress = sorted(words), on_progress
        self.ends = [word for word in self._words if word in sources]
        self._sources = list(compress(range(len(words)), map(sources.__contains__, self._words)))
        self._rows = DistanceRows(numbered(self._words, neighbours_of), self._sources)
        self.most_steps = self._rows.most_steps

    def __iter__(self) -> Iterator[tuple[str, Sequence[int]]]:
        for number, start in enumerate(self._words[: self._sources[-1]]):
            if number and not number % _WORDS_BETWEEN_REPORTS:
                self._on_progress(number)
            yield start, self._rows.row(number, bisect_right(self._sources, number))


def compact(row: Sequence[int]) -> str:
    """One character for each distance."""
    if isinstance(row, bytearray) and (text := row.translate(_CHARACTERS)).isascii():
        return text.decode()
    codes = (steps + FIRST_CODE for steps in row)
    return "".join(chr(code + len(_SURROGATES) * (code >= _SURROGATES[0])) for code in codes)


def steps_in(text: str) -> list[int]:
    """The distances that `compact` was given."""
    codes = map(ord, text)
    return [code - FIRST_CODE - len(_SURROGATES) * (code >= _SURROGATES[0]) for code in codes]
