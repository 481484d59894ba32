"""The exact distances between all words, summed up. Step 1 is in `blocks.py`.

Step 2 measures each block, and step 3 adds up the blocks. Three kinds of record come out:

    word cat   ->  degree  component  component size  eccentricity  sum of distances
    pairs 3    ->  ordered pairs of family 3 that are 1 step apart, 2 steps, ...
    hardest 3  ->  ebb  egg  ...      the ladder from a most eccentric word to its farthest

A word with no neighbours has no record.
"""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from heapq import nsmallest
from itertools import accumulate, zip_longest

from mrjob.step import MRStep

from wordladder.jobs.kernels.bfs import first_through, levels_from
from wordladder.jobs.kernels.distances import Distances, Reach
from wordladder.jobs.kernels.records import Record
from wordladder.jobs.support.blocks import Block, BlocksJob

# A report shows five pairs. Twice as many are kept, since each can be found from both its ends.
HARDEST_KEPT = 10


class AllPairsJob(BlocksJob):
    def steps(self) -> list[MRStep]:
        return [
            self.step_assign_blocks(),
            MRStep(
                reducer_init=self.reducer_start_counts,
                reducer=self.reducer_measure_block,
                reducer_final=self.reducer_report_counts,
            ),
            MRStep(reducer=self.reducer_add_up),
        ]

    def reducer_start_counts(self) -> None:
        self.blocks = self.sources = 0

    def reducer_measure_block(self, key: str, members: Iterable[str]) -> Iterator[Record]:
        block = self.block_of(key, members)
        self.blocks += 1
        self.sources += len(block.sources)
        family = self.options.moves.family(block.sources[0])
        found = Distances(block.graph, block.sources, self.report)
        yield f"pairs {family}", "\t".join(map(str, found.histogram))
        for word, total, most in found.reaches:
            component, size = block.labels[word]
            yield f"word {word}", f"{len(block.graph[word])}\t{component}\t{size}\t{most}\t{total}"
        for ladder in _hardest_ladders(block, found.reaches):
            yield f"hardest {family}", "\t".join(ladder)

    def reducer_report_counts(self) -> None:
        self.add_to_counters(blocks=self.blocks, sources=self.sources)

    def reducer_add_up(self, key: str, values: Iterable[str]) -> Iterator[Record]:
        first, *others = values
        if not others:
            yield key, first
            return
        rows = [value.split("\t") for value in (first, *others)]
        if key.startswith("word "):
            most = max(int(row[3]) for row in rows)
            total = sum(int(row[4]) for row in rows)
            yield key, "\t".join([*rows[0][:3], str(most), str(total)])
        elif key.startswith("pairs "):
            columns = zip_longest(*rows, fillvalue="0")
            yield key, "\t".join(str(sum(map(int, column))) for column in columns)
        else:
            from_each_word: dict[str, list[str]] = {}
            for ladder in sorted(rows, key=hardest_first):
                from_each_word.setdefault(ladder[0], ladder)
            for ladder in list(from_each_word.values())[:HARDEST_KEPT]:
                yield key, "\t".join(ladder)


def _hardest_ladders(block: Block, reaches: list[Reach]) -> Iterator[list[str]]:
    """For each of the words that are farthest from a source: the first ladder to the first such.

    One word's search also shows ten words with ladders of some length. A shorter ladder cannot be
    among the ten hardest, so most blocks of a giant component need only one search.
    """
    neighbours_of, least = block.graph.__getitem__, 0
    for word, _, steps in nsmallest(HARDEST_KEPT, reaches, lambda it: (-it.most_steps, it.word)):
        if steps < least:
            return
        levels = list(levels_from(neighbours_of, word))
        end = min(levels[steps].intersection(block.sources))
        yield first_through(neighbours_of, {end}, levels[:steps])
        so_far_or_farther = accumulate(map(len, reversed(levels)))
        least = max(least, sum(words >= HARDEST_KEPT for words in so_far_or_farther) - 1)


def hardest_first(ladder: list[str]) -> tuple[int, str, str]:
    return -len(ladder), ladder[0], ladder[-1]


if __name__ == "__main__":
    AllPairsJob.run()
