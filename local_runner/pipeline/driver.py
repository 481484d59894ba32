"""Chains the frontier job, round after round, until every pair has met or run out.

Pair i of a batch owns two searches: bit 2i runs from its start, and bit 2i + 1 from its end. Each
round moves both one step, so a ladder of d steps takes d / 2 rounds, rounded up. The driver stops
on what it reads in the levels, and not on counters, which EMR does not return in time.
"""

from __future__ import annotations

import os
from collections import defaultdict
from collections.abc import Collection, Iterator, Sequence, Set
from typing import NamedTuple

from wordladder.engines.job import Job, Records
from wordladder.errors import CheckFailed
from wordladder.jobs.frontier import SIDE_FILES, FrontierJob, files_checksum
from wordladder.jobs.ladders import Ladders
from wordladder.jobs.records import records_in
from wordladder.pipeline.assembly import Meeting, assemble
from wordladder.pipeline.batches import batches, split_off_apart
from wordladder.pipeline.checks import Level, audit_level, checked_level
from wordladder.pipeline.tables import ADJACENCY, Tables
from wordladder.queries.answers import counted
from wordladder.queries.search import Apart, Pair

# Each part of a level is a file that every task of the next two rounds must be sent.
_MOST_PARTS = 8


class Avoided(NamedTuple):
    words: frozenset[str]
    records: Records


class Rounds:
    """The levels of one set of searches. The files hold them all; memory holds the last two."""

    def __init__(self, tables: Tables, seeds: Level, avoid: Avoided | None = None) -> None:
        self.tables, self.engine, self.avoid = tables, tables.engine, avoid
        lines = (f"{word}\t{mask:x}" for word, mask in seeds.items())
        self.levels = [self.engine.scratch.write("seeds", lines)]
        self.frontier: Level = seeds
        self.previous: Level = {}
        # In every round but its last, a search reaches a word that it has not visited.
        self._most_rounds = tables.size(tables.lengths_joined_to(map(len, seeds))).words

    def advance(self, searches: int) -> None:
        """Runs one round for the searches in the mask."""
        if len(self.levels) > self._most_rounds:
            raise CheckFailed(f"a search ran more rounds than {self._most_rounds:,} words can need")
        words = [word for word, mask in self.frontier.items() if mask & searches]
        lengths = sorted(set(map(len, words)))
        graph = self.tables.get(ADJACENCY, lengths)
        side_files = dict(zip(("frontier", "previous"), reversed(self.levels), strict=False))
        if self.avoid:
            side_files["avoid"] = self.avoid.records
        sums = [files_checksum(side_files[n].files) if n in side_files else 0 for n in SIDE_FILES]
        # Every mapper reads the whole frontier, so only a small part of that work can be shared.
        held = sum(os.path.getsize(path) for each in side_files.values() for path in each.files)
        job = Job(
            f"round {len(self.levels)}",
            FrontierJob,
            graph,
            size=self.tables.size(lengths).graph_bytes + held // 10,
            settings=["--searches", f"{searches:x}"],
            side_files=[(f"--{name}", records) for name, records in side_files.items()],
            most_reducers=_MOST_PARTS,
            checks=["--checksums", ",".join(map(str, sums))],
        )

        def read(output: Records, audit: bool) -> tuple[Records, Level]:
            before = self.frontier, self.previous, searches
            level = checked_level(records_in(self.engine.fetch(output)), *before)
            if audit:
                avoid = self.avoid.words if self.avoid else frozenset()
                audit_level(level, *before, avoid, self.tables.in_process.neighbours_of)
            return output, level

        detail = f"frontier of {counted(len(words), 'word')}, {searches.bit_count()} searching"
        output, level = self.tables.run(job, detail, read)
        self.levels.append(output)
        self.previous, self.frontier = self.frontier, level

    def __enter__(self) -> Rounds:
        return self

    def __exit__(self, *_: object) -> None:
        for level in self.levels:
            self.engine.scratch.discard(level)


class PipelineSearch:
    def __init__(self, tables: Tables) -> None:
        self.tables = tables
        self._avoided: Avoided | None = None

    def ladders(self, pairs: Sequence[Pair], avoid: Set[str]) -> dict[Pair, Ladders | Apart]:
        found: dict[Pair, Ladders | Apart] = {}
        open_pairs, apart = split_off_apart(self.tables, pairs)
        for batch in batches(self.tables, open_pairs):
            found.update(self._search(batch, self._side_file_of(avoid) if avoid else None))
        if apart is not None and not avoid:
            for (start, end), result in found.items():
                if isinstance(result, Apart):
                    raise CheckFailed(f"{start} and {end} are in one component, but did not meet")
        return found | (apart or {})

    def _side_file_of(self, avoid: Set[str]) -> Avoided:
        """The latest file is kept, so that all the batches of a stream share one upload."""
        scratch = self.tables.engine.scratch
        if self._avoided is None or self._avoided.words != avoid:
            if self._avoided:
                scratch.discard(self._avoided.records)
            self._avoided = Avoided(frozenset(avoid), scratch.write("avoid", sorted(avoid)))
        return self._avoided

    def _search(self, pairs: Sequence[Pair], avoid: Avoided | None) -> dict[Pair, Ladders | Apart]:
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
