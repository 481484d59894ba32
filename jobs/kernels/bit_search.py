"""Many breadth-first searches over a whole component at once, with one bit for each source.

Words are numbered here, and `neighbours[word]` lists numbers. Each word holds an integer mask with
a bit for each source that is more than k steps from it. The AND of its neighbours' masks has the
sources that are more than k + 1 steps away. So a level costs one AND an edge, for all the sources.

The masks of all the levels also hold every distance. XOR the mask of level k into the plane whose
number is the lowest set bit of k + 1. The planes then spell each distance in Gray code.
"""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from functools import reduce
from itertools import compress
from operator import and_, itemgetter, or_

from wordladder.jobs.kernels.bfs import NeighboursOf

Neighbours = Sequence[Sequence[int]]


def numbered(words: Sequence[str], neighbours_of: NeighboursOf) -> list[list[int]]:
    """A word's number is its place in `words`."""
    number_of = dict(zip(words, range(len(words)))).__getitem__
    return [list(map(number_of, neighbours_of(word))) for word in words]


def first_masks(words: int, sources: Sequence[int]) -> list[int]:
    """Level 0 of one component, in which each source has reached only itself."""
    masks = [(1 << len(sources)) - 1] * words
    for bit, source in enumerate(sources):
        masks[source] ^= 1 << bit
    return masks


def levels(neighbours: Neighbours, masks: list[int]) -> Iterator[tuple[list[int], list[int]]]:
    """Each level as some words and their masks. A word is left out after its mask has been 0.

    Every word must have a neighbour.
    """
    words, latest = list(range(len(masks))), masks.copy()
    around = [
        itemgetter(*near) if len(near) > 1 else itemgetter(slice(near[0], near[0] + 1))
        for near in neighbours
    ]
    is_first = True
    while words:
        yield words, masks
        words, around = list(compress(words, masks)), list(compress(around, masks))
        masks = [reduce(and_, masks_around(latest)) for masks_around in around]
        if is_first:  # no neighbour knows yet that a source has reached itself
            masks, is_first = list(map(and_, masks, filter(None, latest))), False
        for word, mask in zip(words, masks):
            latest[word] = mask


def gray_planes(neighbours: Neighbours, sources: Sequence[int]) -> list[list[int]]:
    """`planes[k][word]` has, for each source, bit k of its distance in Gray code."""
    planes: list[list[int]] = []
    for steps, level in enumerate(levels(neighbours, first_masks(len(neighbours), sources)), 1):
        if not any(level[1]):
            break
        if (number := (steps & -steps).bit_length() - 1) == len(planes):
            planes.append([0] * len(neighbours))
        plane = planes[number]
        for word, mask in zip(*level):
            plane[word] ^= mask
    return planes


class DistanceRows:
    """The distances from each word of a component to some sources."""

    def __init__(self, neighbours: Neighbours, sources: Sequence[int]) -> None:
        self._planes = gray_planes(neighbours, sources)
        self._sources = len(sources)
        self._low_bits = int.from_bytes(b"\1" * (len(sources) // 8 + 1), "little")
        self.most_steps = (1 << len(self._planes)) - 1  # no distance is greater

    def row(self, word: int, skipped: int) -> Sequence[int]:
        """The steps to each source but the first few. They are bytes if they all fit."""
        bits, binary = 0, list[int]()
        for plane in reversed(self._planes):
            binary.insert(0, bits := bits ^ plane[word] >> skipped)
        row: Sequence[int] = self._bytes(binary[:8], self._sources - skipped)
        for low in range(8, len(binary), 8):
            higher = self._bytes(binary[low : low + 8], len(row))
            row = [steps | more << low for steps, more in zip(row, higher)]
        return row

    def _bytes(self, binary: list[int], count: int) -> bytearray:
        """Turns up to eight planes into a byte for each bit. No loop here runs over the bits."""
        size, low_bits = count // 8 + 1, self._low_bits
        row = bytearray(8 * size)
        for bit in range(min(8, count)):
            every_eighth = ((plane >> bit & low_bits) << at for at, plane in enumerate(binary))
            row[bit::8] = reduce(or_, every_eighth).to_bytes(size, "little")
        del row[count:]
        return row
