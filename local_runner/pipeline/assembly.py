"""Assembles ladders by walking back through the levels from where two searches met.

Records carry no paths. A word of the level before is on a shortest ladder if the same search
reached it and it is next to a word that is on one. The levels stream past, once each, for all the
pairs together, and only the words on ladders are kept.
"""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Mapping, Sequence
from typing import NamedTuple

from wordladder.jobs.ladders import Ladders, Layer
from wordladder.jobs.moves import Moves
from wordladder.jobs.records import records_in
from wordladder.neighbours import KeyIndex
from wordladder.queries.search import Pair


class Meeting(NamedTuple):
    """The words that a pair's two searches share, and the level at which each reached them."""

    words: set[str]
    start_depth: int
    end_depth: int


def assemble(
    pairs: Sequence[Pair],
    meetings: Mapping[int, Meeting],
    levels: Sequence[Sequence[str]],
    moves: Moves,
) -> dict[Pair, Ladders]:
    """`meetings` is by a pair's place in `pairs`, and `levels` has each level's files."""
    setting_out: dict[int, dict[int, set[str]]] = defaultdict(dict)
    for at, meeting in meetings.items():
        setting_out[meeting.start_depth][2 * at] = meeting.words
        setting_out[meeting.end_depth][2 * at + 1] = meeting.words

    walks: dict[int, list[Layer]] = defaultdict(list)
    standing: dict[int, set[str]] = {}  # each search that is under way, and the words it is at
    for depth in range(max(setting_out, default=0), 0, -1):
        standing.update(setting_out[depth])
        behind = _words_behind(set().union(*standing.values()), levels[depth - 1], moves)
        for search, words in standing.items():
            bit = 1 << search
            layer = {word: [near for near, mask in behind[word] if mask & bit] for word in words}
            walks[search].append(layer)
            standing[search] = set().union(*layer.values())
    return {
        pairs[at]: Ladders.from_middle(pairs[at][1], walks[2 * at], walks[2 * at + 1])
        for at in meetings
    }


def _words_behind(
    words: set[str], level: Sequence[str], moves: Moves
) -> Mapping[str, list[tuple[str, int]]]:
    """For each of `words`, its neighbours in the level, with the searches that reached them."""
    index = KeyIndex(words, moves)
    behind = defaultdict(list)
    for word, mask in records_in(level):
        if ahead := index.near(word):
            reached = word, int(mask, 16)
            for each in ahead:
                behind[each].append(reached)
    return behind
