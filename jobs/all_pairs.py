"""The distances between all words, summed up. Step 1 is in `support/blocks.py`.

Step 2 measures each block, and step 3 adds up the blocks. Three kinds of record come out:

    word cat   ->  degree  component  its size  most steps  total steps
    pairs 3    ->  ordered pairs of family 3 that are 1 step apart, 2 steps, ...
    hardest 3  ->  ebb  egg  ...      the ladder from a most eccentric word to its farthest

A word with no neighbours has no record. With `--sample N`, a component of over N words has only N
random sources, and one more block, which searches its fringe for the diameter. The record of each
of its words ends with the number of sources other than that word. It also gives:

    sampled 4493 bat  ->  (word, source) pairs of that component that are 1 step apart, 2, ...
    bound bat         ->  the most steps between two of its words that were not searched from
"""

from __future__ import annotations

import random
from collections.abc import Iterable, Iterator
from heapq import nsmallest
from itertools import accumulate, chain, islice, zip_longest
from operator import itemgetter, neg

from mrjob.step import MRStep

from wordladder.jobs.kernels.batches import SEPARATOR
from wordladder.jobs.kernels.bfs import first_through
from wordladder.jobs.kernels.diameter import search_fringe
from wordladder.jobs.kernels.distances import Distances, Sums
from wordladder.jobs.kernels.graph_records import Label
from wordladder.jobs.kernels.records import Record, Records
from wordladder.jobs.support.blocks import Block, BlocksJob

# A report shows five pairs. Twice as many are kept, since each can be found from both its ends.
HARDEST_KEPT = 10
# A component's fringe gets at most so many searches for each source of the sample.
FRINGE_SEARCHES_PER_SOURCE = 4
# Between steps 2 and 3, the records about words travel in batches.
_WORDS_PER_RECORD = 1000


class AllPairsJob(BlocksJob):
    def configure_args(self) -> None:
        super().configure_args()
        self.add_passthru_arg("--sample", type=int, help="the most sources in a component")
        self.add_passthru_arg("--seed", default="0", help="chooses the sources of a sample")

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

    def is_sampled(self, size: int) -> bool:
        return 0 < (self.options.sample or 0) < size

    def source_count(self, label: Label) -> int:
        return int(self.options.sample) if self.is_sampled(label.size) else label.size

    def sources_among(self, words: list[str]) -> list[str]:
        if not self.is_sampled(len(words)):
            return words
        # Of Python's random methods, only `random` gives the same numbers in every version.
        chance = random.Random(f"{self.options.seed} {words[0]}").random
        return sorted(nsmallest(self.options.sample, words, lambda _: chance()))

    def blocks_of(self, label: Label) -> list[str]:
        fringe = [f"fringe 0 {label.component}"] if self.is_sampled(label.size) else []
        return [*super().blocks_of(label), *fringe]

    def reducer_start_counts(self) -> None:
        self.blocks = self.sources = 0

    def reducer_measure_block(self, key: str, values: Iterable[str]) -> Iterator[Record]:
        block = self.block_of(key, values)
        name, size = block.components[0][0], len(block.components[0])
        family, is_sampled = self.options.moves.family(name), self.is_sampled(size)
        distances = Distances.of(block.neighbours_of, block.components, len(block.sources))
        if key.startswith("fringe "):
            searches = FRINGE_SEARCHES_PER_SOURCE * self.options.sample
            block.sources, sums, at_most = search_fringe(distances, searches, self.report)
            yield f"bound {name}", str(at_most)
        else:
            sums = distances.measure(block.sources, self.report)
            whose = f"sampled {size} {name}" if is_sampled else f"pairs {family}"
            yield whose, "\t".join(map(str, sums.histogram))
            lines = _word_lines(block, sums, is_sampled)
            while some := list(islice(lines, _WORDS_PER_RECORD)):
                # Every block of a component has the same words in this record, and the same key.
                yield "batch " + some[0].partition("\t")[0], SEPARATOR.join(some)
        # A sample can vouch for no ladder but the longest that it finds.
        ladders = _hardest_ladders(distances, block.sources, sums)
        for ladder in islice(ladders, 1 if is_sampled else None):
            yield f"hardest {family}", "\t".join(ladder)
        self.blocks += 1
        self.sources += len(block.sources)

    def reducer_report_counts(self) -> None:
        self.add_to_counters(blocks=self.blocks, sources=self.sources)

    def reducer_add_up(self, key: str, values: Iterable[str]) -> Iterator[Record]:
        if not key.startswith("batch "):
            return self._added_up(key, values)
        first, *others = (Records(value.split(SEPARATOR)) for value in values)
        if not others:
            return iter(first)
        return chain.from_iterable(
            self._added_up(same[0][0], map(itemgetter(1), same)) for same in zip(first, *others)
        )

    def _added_up(self, key: str, values: Iterable[str]) -> Iterator[Record]:
        rows = [value.split("\t") for value in values]
        if key.startswith("word "):
            most, *summed = (map(int, column) for column in list(zip(*rows))[3:])
            yield key, "\t".join(map(str, [*rows[0][:3], max(most), *map(sum, summed)]))
        elif key.startswith("hardest "):
            from_each_word: dict[str, list[str]] = {}
            for ladder in sorted(rows, key=hardest_first):
                from_each_word.setdefault(ladder[0], ladder)
            for ladder in list(from_each_word.values())[:HARDEST_KEPT]:
                yield key, "\t".join(ladder)
        else:
            columns = zip_longest(*rows, fillvalue="0")
            yield key, "\t".join(str(sum(map(int, column))) for column in columns)


def _word_lines(block: Block, sums: Sums, is_sampled: bool) -> Iterator[str]:
    sources, totals, mosts = set(block.sources), iter(sums.totals), iter(sums.most)
    for words in block.components:
        label = f"{words[0]}\t{len(words)}"
        for word, total, most in zip(words, totals, mosts):
            degree = block.lines[word].count("\t")
            others = f"\t{len(sources) - (word in sources)}" if is_sampled else ""
            yield f"word {word}\t{degree}\t{label}\t{most}\t{total}{others}"


def _hardest_ladders(distances: Distances, sources: list[str], sums: Sums) -> Iterator[list[str]]:
    """For each of the words that are farthest from a source: the first ladder to the first such.

    One word's search also shows ten words with ladders of some length. A shorter ladder cannot be
    among the ten hardest, so most blocks of a giant component need only one search.
    """
    least = 0
    for minus_steps, word in nsmallest(HARDEST_KEPT, zip(map(neg, sums.most), distances.words)):
        if (steps := -minus_steps) < least:
            return
        levels = distances.levels_from(word)
        end = min(levels[steps].intersection(sources))
        yield first_through(distances.neighbours_of, {end}, levels[:steps])
        so_far_or_farther = accumulate(map(len, reversed(levels)))
        least = max(least, sum(words >= HARDEST_KEPT for words in so_far_or_farther) - 1)


def hardest_first(ladder: list[str]) -> tuple[int, str, str]:
    return -len(ladder), ladder[0], ladder[-1]


if __name__ == "__main__":
    AllPairsJob.run()
