"""Labels each word that has a neighbour with its connected component.

    input     cat  ->  bat  cot                the graph
    map       3    ->  bat  cat  cot  ...      by family: words joined within this mapper's share
    reduce    cat  ->  (empty)  bat  4493      the component's first word, and its size

Mappers emit groups of joined words, and no edges, so one pass is enough. The price is that one
reducer holds all the words of a family. A label begins with an empty field, so that a job which
reads both tables can tell a label from a list of neighbours.
"""

from __future__ import annotations

from collections.abc import Iterable, Iterator

from wordladder.jobs.base import MRStep, TextJob
from wordladder.jobs.kernels.records import Record


class Groups:
    """Disjoint groups of words. The smaller of two moves into the larger, so few words move."""

    def __init__(self) -> None:
        self._group_of: dict[str, list[str]] = {}

    def join(self, words: list[str]) -> None:
        group_of = self._group_of
        for word in words:
            if word not in group_of:
                group_of[word] = [word]
        joined = group_of[words[0]]
        for word in words:
            group = group_of[word]
            if group is not joined:
                if len(group) > len(joined):
                    group, joined = joined, group
                joined += group
                for member in group:
                    group_of[member] = joined

    def __iter__(self) -> Iterator[list[str]]:
        return (group for word, group in self._group_of.items() if group[0] == word)


class ComponentsJob(TextJob):
    def configure_args(self) -> None:
        super().configure_args()
        self.add_moves_arg()

    def steps(self) -> list[MRStep]:
        return [
            MRStep(
                mapper_init=self.mapper_start_groups,
                mapper=self.mapper_join_neighbours,
                mapper_final=self.mapper_emit_groups,
                reducer=self.reducer_label_words,
            )
        ]

    def mapper_start_groups(self) -> None:
        self.groups = Groups()

    def mapper_join_neighbours(self, word: str, neighbours: str) -> None:
        if neighbours:
            self.groups.join([word, *neighbours.split("\t")])

    def mapper_emit_groups(self) -> Iterator[Record]:
        for group in self.groups:
            yield str(self.options.moves.family(group[0])), "\t".join(group)

    def reducer_label_words(self, _family: str, groups: Iterable[str]) -> Iterator[Record]:
        components = Groups()
        for group in groups:
            components.join(group.split("\t"))
        for component in components:
            label = f"\t{min(component)}\t{len(component)}"
            for word in component:
                yield word, label


if __name__ == "__main__":
    ComponentsJob.run()
