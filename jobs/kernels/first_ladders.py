"""The first shortest ladder, in code-point order, for each of many pairs.

There are three methods, and the sizes at hand choose one, for tasks and for `-r memory` alike:

- A few pairs are searched one by one, from both ends (`bfs.py`).
- For a small component with many pairs it is faster to find every word's distance from each END at
  once (`bit_search.py`). From START, a ladder then always steps to the first nearer neighbour.
- In a large graph, many pairs are searched together on arrays (`arrays/search.py`).
"""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence, Set
from operator import and_, xor
from typing import TYPE_CHECKING, NamedTuple, Optional

from wordladder.jobs.kernels.arrays import use_arrays
from wordladder.jobs.kernels.bfs import NeighboursOf, first_ladder, levels_from
from wordladder.jobs.kernels.bit_search import BitSearch
from wordladder.jobs.kernels.ladders import Pair

if TYPE_CHECKING:
    from wordladder.jobs.kernels.arrays.search import ArraySearch

Answers = Iterator[tuple[int, Optional[list[str]]]]

# One search takes about as long as exploring so many edge ends.
_EDGE_ENDS_PER_SEARCH = 100
# One level of the bit search takes about as long as so many searches.
_SEARCHES_PER_LEVEL = 25
# The planes of a component this large take about 100 MB.
_MOST_WORDS = 30_000
# The ends of one bit search. With more, the masks are too long to gain much.
ENDS_AT_ONCE = 3600
_FEW_PAIRS = 10
_MICROSECONDS_PER_WORD = 5


class _Component(NamedTuple):
    graph: dict[str, Sequence[str]]  # the words that are nearest to the first come first
    depth: int  # the most steps from one of its words
    pairs: list[int]


def array_search(
    words: int, pairs: int, lines: Callable[[], Sequence[str] | None], avoid: Set[str]
) -> ArraySearch | None:
    """The search on arrays, if it is the best method for so many words and pairs.

    `lines` gives each word with its neighbours, or None if they are too many to hold. A plain
    search visits about the square root of the words, and the arrays must first take in all of them.
    """
    if words <= _MOST_WORDS or pairs**2 < words or not use_arrays(_MICROSECONDS_PER_WORD * words):
        return None
    from wordladder.jobs.kernels.arrays.search import ArraySearch

    return ArraySearch(held, avoid) if (held := lines()) else None


def first_ladders(neighbours_of: NeighboursOf, pairs: Sequence[Pair]) -> Answers:
    """The place of each pair with its ladder or None, in any order. A pair's words differ."""
    component_of: dict[str, _Component] = {}
    components, searched = list[_Component](), list[int]()
    # Exploring must not cost more than it can save.
    edge_ends = _EDGE_ENDS_PER_SEARCH * (len(pairs) - _FEW_PAIRS)
    for at, (start, end) in enumerate(pairs):
        if end not in component_of and edge_ends > 0:
            component, edge_ends = _explored(neighbours_of, end, edge_ends)
            if component:
                components.append(component)
                component_of.update(dict.fromkeys(component.graph, component))
        if (component := component_of.get(end)) is not component_of.get(start):
            yield at, None
        else:
            (component.pairs if component else searched).append(at)
    for graph, depth, places in components:
        if len(places) > _SEARCHES_PER_LEVEL * depth:
            yield from _by_distances(graph, pairs, places)
        else:
            yield from ((at, first_ladder(graph.__getitem__, *pairs[at])) for at in places)
    for at in searched:
        yield at, first_ladder(neighbours_of, *pairs[at])


def _explored(
    neighbours_of: NeighboursOf, word: str, edge_ends: int
) -> tuple[_Component | None, int]:
    """The word's component, and how many edge ends are left. A large one uses them all up."""
    graph, depth = dict[str, Sequence[str]](), 0
    for level in levels_from(graph.__getitem__, word):
        depth += 1
        for each in level:
            graph[each] = near = neighbours_of(each)
            edge_ends -= len(near)
            if edge_ends <= 0 or len(graph) > _MOST_WORDS:
                return None, 0
    return _Component(graph, depth, []), edge_ends


def _by_distances(
    graph: dict[str, Sequence[str]], pairs: Sequence[Pair], places: list[int]
) -> Answers:
    search = BitSearch(graph, graph.__getitem__)
    number_of = search.number_of.__getitem__
    neighbours = [list(map(number_of, sorted(graph[word]))) for word in search.words]
    places_of = defaultdict(list)
    for at in places:
        places_of[pairs[at][1]].append(at)
    all_ends = [word for word in reversed(graph) if word in places_of]
    shares = len(all_ends) // ENDS_AT_ONCE + 1
    for ends in (all_ends[share::shares] for share in range(shares)):
        asked = [
            (at, number_of(pairs[at][0]), bit)
            for bit, end in enumerate(ends)
            for at in places_of[end]
        ]
        planes = _two_planes(search, ends, asked)
        for at, start, bit in asked:
            ladder = _walk(neighbours, planes, bit, start, number_of(ends[bit]))
            yield at, list(map(search.words.__getitem__, ladder))


def _two_planes(
    search: BitSearch, ends: list[str], asked: list[tuple[int, int, int]]
) -> list[list[bytes]]:
    """Two bits for each word and end. The first changes between 0 and 1 steps, between 2 and 3,
    and so on. The second changes in between. Distances beyond every start's are not told apart.

    The planes are bytes, since reading one bit of a long integer copies the integer.
    """
    waited_for = [0] * len(search.words)
    for _, start, bit in asked:
        waited_for[start] |= 1 << bit
    planes = [[0] * len(search.words)] * 2
    for steps, masks in enumerate(search.levels_from(ends)):
        planes[steps % 2] = list(map(xor, planes[steps % 2], masks))
        if not any(map(and_, masks, waited_for)):
            break
    size = len(ends) // 8 + 1
    return [[bits.to_bytes(size, "little") for bits in plane] for plane in planes]


def _walk(
    neighbours: list[list[int]], planes: list[list[bytes]], bit: int, word: int, end: int
) -> list[int]:
    """A neighbour is one step nearer, as near, or one farther. Only a nearer one differs from the
    word in the plane that changed last, and the two planes take turns.
    """
    byte, mask = bit >> 3, 1 << (bit & 7)
    last, before = planes
    if not (last[word][byte] ^ before[word][byte]) & mask:  # the distance is even
        last, before = before, last
    ladder = [word]
    while word != end:
        here = last[word][byte] & mask
        for word in neighbours[ladder[-1]]:
            if last[word][byte] & mask != here:
                break
        ladder.append(word)
        last, before = before, last
    return ladder
