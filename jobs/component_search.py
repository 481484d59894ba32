"""Answers many pairs in one job. Each task gets whole components, and searches them in memory.

    input     cat   ->  bat  cot                  the graph,
              cat   ->  (empty)  bat  4493        its component labels,
              pair  ->  bat  7  cat  dog          and pairs, each with its component and batch
    --tasks   bat   ->  2                         how many tasks share each component's pairs
    step 1    1 bat ->  cat  bat  cot             a word goes to each task of its component,
              1 bat ->  (empty)  7  cat  dog      and a pair to one, which its end decides
    step 2    7     ->  cat  dog  cot  cog        with --first: the words between the two
              7     ->  cat  dog  [{"cat": ["cot"]}, ...]     or else the layers of all the ladders

A pair with no ladder gets the mark `APART`. A component with no pairs is sent to no task.
"""

from __future__ import annotations

import json
from collections.abc import Iterable, Iterator, Sequence
from sys import intern
from zlib import crc32

from mrjob.step import MRStep

from wordladder.jobs.kernels.bfs import NeighboursOf, shortest_ladders
from wordladder.jobs.kernels.first_ladders import first_ladders
from wordladder.jobs.kernels.graph_records import label_and_neighbours
from wordladder.jobs.kernels.ladders import Pair
from wordladder.jobs.kernels.records import Record, records_in
from wordladder.jobs.support.graph_job import GraphJob

# These are control characters, which no word can have.
PAIR, APART = "\x1dpair", "\x1d"
_to_json = json.JSONEncoder(ensure_ascii=False, separators=(",", ":"), default=sorted).encode
_PAIRS_BETWEEN_REPORTS = 100


class ComponentSearchJob(GraphJob):
    READS_LABELS = True
    OTHER_INPUT = PAIR
    SIDE_FILES = ("tasks", "avoid")

    def configure_args(self) -> None:
        super().configure_args()
        self.add_passthru_arg("--first", action="store_true", help="only each first ladder")

    def steps(self) -> list[MRStep]:
        return [
            MRStep(
                mapper_init=self.load_tasks,
                mapper=self.mapper_choose_task,
                reducer_init=self.load_tasks,
                reducer=self.reducer_send_to_tasks,
            ),
            MRStep(reducer_init=self.reducer_load_avoided, reducer=self.reducer_search),
        ]

    def load_tasks(self) -> None:
        self.confirm_side_files()
        self.tasks = {component: int(count) for component, count in records_in(self.options.tasks)}

    def mapper_choose_task(self, word: str, value: str) -> Iterable[Record]:
        if word != PAIR:
            return self.mapper_drop_aloof(word, value)
        component, _, asked = value.partition("\t")
        task = crc32(asked.rpartition("\t")[2].encode()) % self.tasks[component]
        return [(f"{PAIR}{task} {component}", f"\t{asked}")]

    def reducer_send_to_tasks(self, word: str, values: Iterable[str]) -> Iterable[Record]:
        if word.startswith(PAIR):
            return ((word[len(PAIR) :], asked) for asked in values)
        label, neighbours = label_and_neighbours(values)
        tasks = range(self.tasks.get(label.component, 0))
        return [(f"{task} {label.component}", f"{word}\t{neighbours}") for task in tasks]

    def reducer_load_avoided(self) -> None:
        self.confirm_side_files()
        self.avoid = {word for word, _ in records_in(self.options.avoid)}

    def reducer_search(self, _task: str, values: Iterable[str]) -> Iterator[Record]:
        self.report(0)
        graph, batches, pairs, avoid = {}, [], [], self.avoid
        for value in values:
            word, *rest = map(intern, value.split("\t"))
            if word:
                graph[word] = [near for near in rest if near not in avoid] if avoid else rest
            else:
                batches.append(rest[0])
                pairs.append((rest[1], rest[2]))
        search = _first_ladders if self.options.first else _all_ladders
        for done, (at, found) in enumerate(search(graph.__getitem__, pairs), 1):
            if not done % _PAIRS_BETWEEN_REPORTS:
                self.report(done / len(pairs))
            yield batches[at], "\t".join([*pairs[at], *found])


def _first_ladders(near: NeighboursOf, pairs: Sequence[Pair]) -> Iterator[tuple[int, list[str]]]:
    return ((at, ladder[1:-1] if ladder else [APART]) for at, ladder in first_ladders(near, pairs))


def _all_ladders(near: NeighboursOf, pairs: Sequence[Pair]) -> Iterator[tuple[int, list[str]]]:
    for at, pair in enumerate(pairs):
        ladders = shortest_ladders(near, *pair)
        yield at, [_to_json(ladders.layers) if ladders else APART]


if __name__ == "__main__":
    ComponentSearchJob.run()
