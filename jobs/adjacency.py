"""Builds the graph: from words to each word's neighbours.

    input            cat
    step 1 map       c?t  ->  cat               once for each wildcard key
    step 1 reduce    cat  ->  cat  cot  cut     the group that shares this key, to each of its words
    step 2 reduce    cat  ->  bat  cot  cut     the other words of all its groups

A word with no neighbours comes out with an empty value.
"""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from itertools import repeat

from mrjob.step import MRStep

from wordladder.jobs.kernels.moves import WILDCARD
from wordladder.jobs.kernels.records import Record
from wordladder.jobs.support.graph_job import GraphJob


class AdjacencyJob(GraphJob):
    def configure_args(self) -> None:
        super().configure_args()
        self.add_moves_arg()

    def steps(self) -> list[MRStep]:
        return [
            MRStep(mapper=self.mapper_emit_keys, reducer=self.reducer_link_words),
            MRStep(
                reducer_init=self.reducer_start_counts,
                reducer=self.reducer_gather_neighbours,
                reducer_final=self.reducer_report_counts,
            ),
        ]

    def mapper_emit_keys(self, word: str, _: str) -> Iterable[Record]:
        return zip(self.options.moves.keys(word), repeat(word)) if word else ()

    def reducer_link_words(self, key: str, sharing: Iterable[str]) -> Iterable[Record]:
        words = list(sharing)
        if len(words) > 1:
            return zip(words, repeat("\t".join(words)))
        # A word with no neighbours must still reach step 2. Every word has a key that starts with
        # the wildcard, so a word that is alone under a key is emitted only from such a key.
        return [(words[0], "")] if key[0] == WILDCARD else ()

    def reducer_start_counts(self) -> None:
        self.words = self.aloof = self.neighbours = 0

    def reducer_gather_neighbours(self, word: str, groups: Iterable[str]) -> Iterator[Record]:
        neighbours = self.options.moves.neighbours_among(word, "\t".join(groups).split("\t"))
        self.words += 1
        if neighbours:
            self.neighbours += len(neighbours)
        else:
            self.aloof += 1
        yield word, "\t".join(sorted(neighbours))

    def reducer_report_counts(self) -> None:
        self.add_to_counters(words=self.words, aloof_words=self.aloof, neighbours=self.neighbours)


if __name__ == "__main__":
    AdjacencyJob.run()
