"""Chains the frontier job, round after round, until every pair has met or run out.

Pair i of a batch owns two searches: bit 2i runs from its start, and bit 2i + 1 from its end. Each
round moves both one step, so a ladder of d steps takes d / 2 rounds, rounded up. The driver stops
on what it reads in the levels, and not on counters, which EMR does not return in time.
"""

from __future__ import annotations

import os
from collections import defaultdict
from collections.abc import Collection, Iterator, Sequence, Set
from functools import cache

from wordladder.engines.job import Job, Records
from wordladder.jobs.frontier import FrontierJob
from wordladder.jobs.ladders import Ladders
from wordladder.jobs.records import records_in
from wordladder.pipeline.assembly import Meeting, assemble
from wordladder.pipeline.batches import batches, split_off_apart
from wordladder.pipeline.tables import ADJACENCY, Tables
from wordladder.queries.answers import counted
from wordladder.queries.search import Apart, Pair

Level = dict[str, int]

# Each part of a level is a file that every task of the next two rounds must be sent.
_MOST_PARTS = 8


class Rounds:
    """The levels of one set of searches. The files hold them all; memory holds the last two."""

    def __init__(self, tables: Tables, seeds: Level, avoid: Records | None = None) -> None:
        self.tables, self.engine, self.avoid = tables, tables.engine, avoid
        lines = (f"{word}\t{mask:x}" for word, mask in seeds.items())
        self.levels = [self.engine.scratch.write("seeds", lines)]
        self.frontier: Level = seeds
        self.previous: Level = {}

    def advance(self, searches: int) -> None:
        """Runs one round for the searches in the mask."""
        words = [word for word, mask in self.frontier.items() if mask & searches]
        lengths = sorted(set(map(len, words)))
        graph = self.tables.get(ADJACENCY, lengths)
        side_files = [
            *zip(("--frontier", "--previous"), reversed(self.levels), strict=False),
            *([("--avoid", self.avoid)] if self.avoid else []),
        ]
        # Every mapper reads the whole frontier, so only a small part of that work can be shared.
        held = sum(os.path.getsize(path) for _, records in side_files for path in records.files)
        job = Job(
            f"round {len(self.levels)}",
            FrontierJob,
            graph,
            size=self.tables.size(lengths).graph_bytes + held // 10,
            args=["--searches", f"{searches:x}"],
            side_files=side_files,
            most_reducers=_MOST_PARTS,
        )
        detail = f"frontier of {counted(len(words), 'word')}, {searches.bit_count()} searching"
        self.levels.append(self.tables.work.run(job, detail))
        self.previous = self.frontier
        records = records_in(self.engine.fetch(self.levels[-1]))
        self.frontier = {word: int(mask, 16) for word, mask in records}

    def __enter__(self) -> Rounds:
        return self

    def __exit__(self, *_: object) -> None:
        for level in self.levels:
            self.engine.scratch.discard(level)


class PipelineSearch:
    def __init__(self, tables: Tables) -> None:
        self.tables = tables
        # Written, and uploaded, once for all the batches of a stream.
        self._avoid_file = cache(lambda words: tables.engine.scratch.write("avoid", sorted(words)))

    def ladders(self, pairs: Sequence[Pair], avoid: Set[str]) -> dict[Pair, Ladders | Apart]:
        avoided = self._avoid_file(frozenset(avoid)) if avoid else None
        found: dict[Pair, Ladders | Apart] = {}
        open_pairs, apart = split_off_apart(self.tables, pairs)
        for batch in batches(self.tables, open_pairs):
            found.update(self._search(batch, avoided))
        return found | apart

    def _search(self, pairs: Sequence[Pair], avoid: Records | None) -> dict[Pair, Ladders | Apart]:
        seeds: Level = defaultdict(int)
        for at, (start, end) in enumerate(pairs):
            seeds[start] |= 1 << 2 * at
            seeds[end] |= 2 << 2 * at
        open_pairs = (4 ** len(pairs) - 1) // 3  # 0b...010101: the bit of each pair's start
        meetings: dict[int, Meeting] = {}
        found: dict[Pair, Ladders | Apart] = dict.fromkeys(pairs, Apart())

        with Rounds(self.tables, seeds, avoid) as rounds:
            while open_pairs:
                rounds.advance(open_pairs | open_pairs << 1)
                met, moving = _find_meetings(rounds, open_pairs, meetings)
                ran_out = open_pairs & ~met & ~(moving & moving >> 1)
                if len(rounds.levels) == 2:
                    for at in _pairs_in(ran_out):
                        start, end = pairs[at]
                        found[start, end] = Apart(end if moving >> 2 * at & 1 else start)
                open_pairs ^= met | ran_out
            files = [level.files for level in rounds.levels]
            return found | assemble(pairs, meetings, files, self.tables.spec.moves)

    def levels(self, word: str) -> Iterator[Collection[str]]:
        with Rounds(self.tables, {word: 1}) as rounds:
            while rounds.frontier:
                yield rounds.frontier
                rounds.advance(1)


def _find_meetings(
    rounds: Rounds, open_pairs: int, meetings: dict[int, Meeting]
) -> tuple[int, int]:
    """Adds to `meetings`. Gives the pairs that have just met, and the searches that still move."""
    depth = len(rounds.levels) - 1
    met = moving = 0
    # If the end's search was at a word one round earlier, the two sides crossed on an edge. That
    # ladder is a step shorter than one on which they arrive together, so it is looked for first.
    for from_end, end_depth in ((rounds.previous, depth - 1), (rounds.frontier, depth)):
        unmet = open_pairs ^ met
        for word, mask in rounds.frontier.items():
            if word in from_end and (here := mask & from_end[word] >> 1 & unmet):
                met |= here
                for at in _pairs_in(here):
                    meetings.setdefault(at, Meeting(set(), depth, end_depth)).words.add(word)
    for mask in rounds.frontier.values():
        moving |= mask
    return met, moving


def _pairs_in(mask: int) -> Iterator[int]:
    while mask:
        bit = mask.bit_length() - 1
        yield bit // 2
        mask ^= 1 << bit
