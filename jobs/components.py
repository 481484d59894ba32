"""Labels each word that has a neighbour with its connected component.

    input     cat  ->  bat  cot                the graph
    map       3    ->  bat  cat  cot  ...      by family: the groups within this mapper's share
    reduce    cat  ->  (empty)  bat  4493      the component's first word, and its size

Mappers emit groups of joined words, and no edges, so one pass is enough. The price is that one
reducer holds all the words of a family; `contraction.py` is for families too large for that.
"""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterable, Iterator
from itertools import repeat

from mrjob.step import MRStep

from wordladder.jobs.kernels.batches import as_records, in_shares, keys_of, lines_in
from wordladder.jobs.kernels.graph_records import Label, without_aloof
from wordladder.jobs.kernels.groups import CHARACTERS_JOINED, joined
from wordladder.jobs.kernels.records import Record
from wordladder.jobs.support.base import takes_lines
from wordladder.jobs.support.graph_job import GraphJob


class ComponentsJob(GraphJob):
    def configure_args(self) -> None:
        super().configure_args()
        self.add_moves_arg()

    def characters_at_once(self) -> int:
        return CHARACTERS_JOINED

    def steps(self) -> list[MRStep]:
        return [MRStep(mapper=self.mapper_join_neighbours, reducer=self.reducer_label_words)]

    @takes_lines
    def mapper_join_neighbours(self, lines: list[str]) -> Iterator[Record]:
        groups = list(joined(without_aloof(lines)))
        by_family = defaultdict(list)
        for first, group in zip(keys_of(groups), groups):
            by_family[self.options.moves.family(first)].append(group)
        return as_records(by_family)

    def reducer_label_words(self, _family: str, groups: Iterable[str]) -> Iterator[Record]:
        components: Iterable[str] = ()
        for some in in_shares(groups, 2 * CHARACTERS_JOINED):
            components = joined([*components, *lines_in(some)])
        for component in components:
            words = component.split("\t")
            yield from zip(words, repeat(Label(words[0], len(words)).text))


if __name__ == "__main__":
    ComponentsJob.run()
