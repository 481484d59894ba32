"""A graph as arrays. Its twins are `linked` in `../linking.py`, and `../groups.py`."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Sequence

import numpy as np

from wordladder.jobs.kernels.arrays.numbering import (
    Fields,
    Numbers,
    distinct,
    is_first,
    sorted_rows,
    spans,
)
from wordladder.jobs.kernels.records import Record

# Linking takes about 40 bytes for each of these.
_MOST_EDGE_ENDS = 5_000_000


class ArrayGraph:
    """A line is a word, and then any of its neighbours. Words are numbered in code-point order.

    An edge leads from each of `sources` to the same place in `targets`.
    """

    def __init__(self, lines: Sequence[str]) -> None:
        fields = Fields(lines)
        numbers, field_of_word = fields.numbered()
        self.words = np.array(fields.texts(field_of_word), object)
        firsts, is_near = numbers[fields.begins_line], ~fields.begins_line
        self.with_line = distinct(firsts)
        self.sources = firsts[np.cumsum(fields.begins_line)[is_near] - 1]
        self.targets = numbers[is_near]

    def link(self, positions: slice) -> bool:
        """Links the words that have a line and differ only at one of the positions.

        Gives False, and does nothing, if there would be too many edges to hold.
        """
        fields = Fields(self.words[self.with_line].tolist())
        sources, targets, room = [self.sources], [self.targets], _MOST_EDGE_ENDS
        for length in distinct(fields.lengths):
            of_length = np.flatnonzero(fields.lengths == length)
            columns = [fields.column(at, of_length) for at in range(length)]
            for at in range(length)[positions]:
                key = columns[:at] + columns[at + 1 :]
                order, is_new = sorted_rows(key, fields.bits, len(of_length))
                starts = np.flatnonzero(is_new)
                sizes = np.diff(starts, append=len(order))
                starts, sizes = starts[sizes > 1], sizes[sizes > 1]
                if (room := room - sizes @ sizes) < 0:
                    return False
                # Each member of a group is paired with every member, and so with itself too.
                words, each_size = self.with_line[of_length[order]], np.repeat(sizes, sizes)
                sources.append(np.repeat(words[spans(starts, sizes)], each_size))
                targets.append(words[spans(np.repeat(starts, sizes), each_size)])
        self.sources, self.targets = np.concatenate(sources), np.concatenate(targets)
        return True

    def neighbours(self) -> tuple[Numbers, Numbers]:
        """Each word's degree, and the neighbours of one word after another, each in order."""
        edges = distinct((self.sources << 32 | self.targets)[self.sources != self.targets])
        return np.bincount(edges >> 32, minlength=len(self.words)), edges & 0xFFFFFFFF

    def records(self) -> Iterator[Record]:
        """Each word that has a line, with its neighbours."""
        degrees, neighbours = self.neighbours()
        words = self.words[self.with_line].tolist()
        return zip(words, self._lines(neighbours, degrees[self.with_line]))

    def components(self) -> Iterable[str]:
        """A line for each component, with its words in order.

        The greater end of each edge points at the lesser. Pointers are followed until they settle,
        the edges within a group are dropped, and this repeats.
        """
        leader, ends = np.arange(len(self.words)), (self.sources, self.targets)
        while len(ends[0]):
            np.minimum.at(leader, np.maximum(*ends), np.minimum(*ends))
            while not np.array_equal(leader, further := leader[leader]):
                leader = further
            one, other = leader[ends[0]], leader[ends[1]]
            ends = one[one != other], other[one != other]
        members = np.sort(leader << 32 | np.arange(len(leader)))
        sizes = np.diff(np.flatnonzero(is_first(members >> 32)), append=len(members))
        return self._lines(members & 0xFFFFFFFF, sizes)

    def _lines(self, words: Numbers, sizes: Numbers) -> list[str]:
        """Cuts the words into lines of these sizes, with tabs between them."""
        pieces = np.full(2 * len(words), "\t", object)
        pieces[::2] = self.words[words]
        pieces[2 * np.cumsum(sizes[sizes > 0]) - 1] = "\n"
        lines = np.full(len(sizes), "", object)
        lines[sizes > 0] = "".join(pieces.tolist()).split("\n")[:-1]
        return list(lines.tolist())
