"""Builds the graph: from words to each word's neighbours.

A word meets its neighbours under two wide wildcard keys, one in each step:

    input            cat
    step 1 map       ?a?  ->  cat
    step 1 reduce    c?t  ->  cat  bat         with the neighbours that share ?a?
    step 2 reduce    cat  ->  bat  cot  cut    and those that share c?t

In fact a record's key is the number of a batch, which many wide keys share, so that few records
are shuffled (`kernels/batches.py`). The other moves have their keys in step 1
(`kernels/linking.py`). A word with no neighbours comes out with an empty value.
"""

from __future__ import annotations

from collections.abc import Iterable, Iterator

from mrjob.step import MRStep

from wordladder.jobs.kernels.batches import in_batches, in_shares, keys_of, lines_in
from wordladder.jobs.kernels.linking import EVEN, kinds_of, linked, wide_keys
from wordladder.jobs.kernels.records import Record
from wordladder.jobs.support.base import takes_lines
from wordladder.jobs.support.graph_job import GraphJob


class AdjacencyJob(GraphJob):
    def configure_args(self) -> None:
        super().configure_args()
        self.add_moves_arg()
        self.add_batches_arg()

    def steps(self) -> list[MRStep]:
        return [
            MRStep(mapper=self.mapper_emit_keys, reducer=self.reducer_link_words),
            MRStep(reducer=self.reducer_gather_neighbours),
        ]

    @takes_lines
    def mapper_emit_keys(self, lines: list[str]) -> Iterator[Record]:
        for kind in kinds_of(self.options.moves):
            if kind != EVEN:
                for keys, words in wide_keys(
                    kind, list(filter(None, keys_of(lines))), self.letters
                ):
                    for batch, some in in_batches(keys, words, self.options.batches):
                        yield f"{kind} {batch}", some

    def reducer_link_words(self, key: str, words: Iterable[str]) -> Iterator[Record]:
        found = linked(lines_in(words), key.split()[0], self.letters)
        for lines in in_shares(map("\t".join, found), self.characters_at_once()):
            [(keys, _)] = wide_keys(EVEN, keys_of(lines), self.letters)
            yield from in_batches(keys, lines, self.options.batches)

    def reducer_gather_neighbours(self, _batch: str, lines: Iterable[str]) -> Iterator[Record]:
        kind = EVEN if EVEN in kinds_of(self.options.moves) else None
        words = aloof = ends = 0
        for word, neighbours in linked(lines_in(lines), kind, self.letters):
            words += 1
            if neighbours:
                ends += neighbours.count("\t") + 1
            else:
                aloof += 1
            yield word, neighbours
        self.add_to_counters(words=words, aloof_words=aloof, neighbours=ends)


if __name__ == "__main__":
    AdjacencyJob.run()
