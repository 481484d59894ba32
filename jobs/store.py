"""Writes the parts of a stored graph. Each reducer writes one; `kernels/chunks.py` has the format.

input     cat  ->  bat  cot                      the graph,
          cat  ->  (empty)  bat  4493            its component labels,
          cat  ->  (empty)  (empty)  10          and any rarities
map       00003.AAAF  ->  cat  bat  cot          to the reducer of the word's part
reduce    chunk  ->  ...                         the part's chunks, and then its index
"""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterable, Iterator

from mrjob.step import MRStep

from wordladder.jobs.kernels.chunks import part_records
from wordladder.jobs.kernels.partitions import WordParts, part_of_key
from wordladder.jobs.kernels.records import Record
from wordladder.jobs.support.base import TextJob


class StoreJob(TextJob):
    def configure_args(self) -> None:
        super().configure_args()
        self.add_passthru_arg("--parts", type=int, default=1, help="also the number of reducers")

    def steps(self) -> list[MRStep]:
        return [
            MRStep(
                mapper_init=self.mapper_make_keys,
                mapper=self.mapper_choose_part,
                reducer=self.reducer_write_part,
            )
        ]

    def mapper_make_keys(self) -> None:
        self.parts = WordParts(self.options.parts)

    def mapper_choose_part(self, word: str, value: str) -> Iterable[Record]:
        return [self.parts.record(word, value)]

    def reducer_write_part(self, key: str, records: Iterable[str]) -> Iterator[Record]:
        graph, labels, rarities = _by_table(records)
        vertices = defaultdict(list)
        for word in sorted(graph):
            rarity, label = rarities.get(word, "")[2:], labels.pop(word, "\t\t")
            if bool(graph[word]) == (label == "\t\t"):
                raise ValueError(f"the graph and its components disagree about {word}")
            vertices[len(word)].append(f"{word}\t{rarity}{label}\t{graph.pop(word)}")
        return part_records(part_of_key(key), vertices)


def _by_table(records: Iterable[str]) -> list[dict[str, str]]:
    """The number of empty fields at the start of a value tells which table it is from."""
    graph: dict[str, str] = {}
    labels: dict[str, str] = {}
    rarities: dict[str, str] = {}
    for record in records:
        word, _, value = record.partition("\t")
        table = graph if value[:1] != "\t" else labels if value[1] != "\t" else rarities
        if word in table:
            raise ValueError(f"a table has two records for {word}")
        table[word] = value
    return [graph, labels, rarities]


if __name__ == "__main__":
    StoreJob.run()
