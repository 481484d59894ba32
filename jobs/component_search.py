"""Answers many pairs in one job. Each task gets whole components, and searches them in memory.

    input     cat  ->  bat  cot                    the graph
              cat  ->  (empty)  bat  4493          and its component labels
    --pairs   7  ->  bat  cat  dog                 task 7 is to answer cat to dog, in component bat
    step 1    7  ->  cat  bat  cot                 a word goes to each task that needs its component
    step 2    cat  ->  dog  [{"cat": ["cot"]}, ...]     the layers of all the shortest ladders

A pair with no ladder gets `null` for its layers. A component with many pairs can be sent to several
tasks, and one with no pairs is sent to none.
"""

from __future__ import annotations

import json
from collections import defaultdict
from collections.abc import Iterable, Iterator

from wordladder.jobs.base import MRStep
from wordladder.jobs.graph_job import GraphJob
from wordladder.jobs.kernels.bfs import shortest_ladders
from wordladder.jobs.kernels.records import Record, records_in

_to_json = json.JSONEncoder(ensure_ascii=False, separators=(",", ":"), default=sorted).encode
_PAIRS_BETWEEN_REPORTS = 100


class ComponentSearchJob(GraphJob):
    READS_LABELS = True
    SIDE_FILES = ("pairs", "avoid")

    def steps(self) -> list[MRStep]:
        return [
            MRStep(
                mapper=self.mapper_drop_aloof,
                reducer_init=self.reducer_load_pairs,
                reducer=self.reducer_send_to_tasks,
            ),
            MRStep(reducer_init=self.reducer_load_pairs, reducer=self.reducer_search),
        ]

    def reducer_load_pairs(self) -> None:
        self.confirm_side_files()
        self.avoid = {word for word, _ in records_in(self.options.avoid)}
        self.tasks_of: dict[str, set[str]] = defaultdict(set)
        self.pairs_of: dict[str, list[list[str]]] = defaultdict(list)
        for task, asked in records_in(self.options.pairs):
            component, *pair = asked.split("\t")
            self.tasks_of[component].add(task)
            self.pairs_of[task].append(pair)

    def reducer_send_to_tasks(self, word: str, values: Iterable[str]) -> Iterable[Record]:
        label, neighbours = sorted(values)
        tasks = self.tasks_of.get(label.split("\t")[1], ())
        return [(task, f"{word}\t{neighbours}") for task in tasks]

    def reducer_search(self, task: str, members: Iterable[str]) -> Iterator[Record]:
        graph, avoid = {}, self.avoid
        spelled: dict[str, str] = {}  # one string for a word, however many edges name it
        for member in members:
            word, *near = member.split("\t")
            graph[word] = [spelled.setdefault(each, each) for each in near if each not in avoid]
        for number, (start, end) in enumerate(self.pairs_of[task]):
            if number % _PAIRS_BETWEEN_REPORTS == 0:
                self.set_status(f"pair {number}")  # YARN kills a task that stays silent
            ladders = shortest_ladders(graph.__getitem__, start, end)
            yield start, f"{end}\t{_to_json(ladders and ladders.layers)}"


if __name__ == "__main__":
    ComponentSearchJob.run()
