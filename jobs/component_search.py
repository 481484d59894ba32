"""Answers many pairs in one job. Each task gets whole components, and searches them in memory.

    input     cat   ->  bat  cot                  the graph,
              cat   ->  (empty)  bat  4493        its component labels,
              pair  ->  7  bat  cat  dog  ...     and a batch of pairs, each with its component
    --tasks   bat   ->  2                         how many tasks share each component's pairs
    step 1    1 bat ->  cat  bat  cot             a word goes to each task of its component,
              1 bat ->  (empty)  7  cat  dog      and a pair to one, which its end decides
    step 2    7     ->  cat  [{"cat": ["cot"]}, ...]  dog     the layers of all the ladders,
              7     ->  cat  cot  cog  dog                    or the first ladder,
              7     ->  cat  cat -> cot ... (3 steps)  dog    or its line, checked and formatted

Each record of the two steps holds many such lines (`kernels/batches.py`).
A pair with no ladder gets the mark `APART`. A component with no pairs is sent to no task.
"""

from __future__ import annotations

import json
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from itertools import repeat
from sys import intern
from zlib import crc32

from mrjob.step import MRStep

from wordladder.jobs.kernels.answer_text import FORMATS, ladder_line
from wordladder.jobs.kernels.batches import SEPARATOR, as_records, in_batches, keys_of, lines_in
from wordladder.jobs.kernels.bfs import NeighboursOf, shortest_ladders
from wordladder.jobs.kernels.first_ladders import Answers, array_search, first_ladders
from wordladder.jobs.kernels.graph_records import lines_by_component
from wordladder.jobs.kernels.ladders import Pair
from wordladder.jobs.kernels.records import Record, records_in
from wordladder.jobs.support.base import takes_lines
from wordladder.jobs.support.graph_job import GraphJob

# These are control characters, which no word can have.
PAIR, APART = "\x1dpair", "\x1d"
ALL, FIRST = "all", "first"
_to_json = json.JSONEncoder(ensure_ascii=False, separators=(",", ":"), default=sorted).encode
_PAIRS_BETWEEN_REPORTS = 100
_ANSWERS_HELD = 50_000


class ComponentSearchJob(GraphJob):
    READS_LABELS = True
    OTHER_INPUT = PAIR
    SIDE_FILES = ("tasks", "avoid")

    def configure_args(self) -> None:
        super().configure_args()
        self.add_batches_arg()
        self.add_moves_arg()
        self.add_passthru_arg("--answers", choices=[ALL, FIRST, *FORMATS], default=ALL)

    def steps(self) -> list[MRStep]:
        return [
            MRStep(
                mapper_init=self.load_tasks,
                mapper=self.mapper_choose_tasks,
                reducer_init=self.load_tasks,
                reducer=self.reducer_send_to_tasks,
            ),
            MRStep(reducer_init=self.reducer_load_avoided, reducer=self.reducer_search),
        ]

    def load_tasks(self) -> None:
        self.confirm_side_files()
        self.tasks = {component: int(count) for component, count in records_in(self.options.tasks)}

    @takes_lines
    def mapper_choose_tasks(self, lines: list[str]) -> Iterator[Record]:
        graph, asked = [], defaultdict(list)
        for line in lines:
            if line.startswith(PAIR):
                _, batch, *fields = line.split("\t")
                for component, start, end in zip(fields[::3], fields[1::3], fields[2::3]):
                    task = crc32(end.encode()) % self.tasks[component]
                    asked[f"{PAIR}{task} {component}"].append(f"\t{batch}\t{start}\t{end}")
            elif line[-1] != "\t":
                graph.append(line)
        yield from as_records(asked)
        yield from in_batches(keys_of(graph), graph, self.options.batches)

    def reducer_send_to_tasks(self, key: str, values: Iterable[str]) -> Iterator[Record]:
        if key.startswith(PAIR):
            yield from zip(repeat(key[len(PAIR) :]), values)
            return
        for (component, _), lines in lines_by_component(lines_in(values)).items():
            for task in range(self.tasks.get(component, 0)):
                yield f"{task} {component}", SEPARATOR.join(lines)

    def reducer_load_avoided(self) -> None:
        self.confirm_side_files()
        self.avoid = {word for word, _ in records_in(self.options.avoid)}

    def reducer_search(self, _task: str, values: Iterable[str]) -> Iterator[Record]:
        self.report(0)
        graph, batches, pairs = list[str](), list[str](), list[Pair]()
        for value in values:
            if value[0] == "\t":
                fields = list(map(intern, value.replace(SEPARATOR, "").split("\t")))
                batches += fields[1::3]
                pairs += zip(fields[2::3], fields[3::3])
            else:
                graph += value.split(SEPARATOR)
        answers = defaultdict(list)
        for done, (at, found) in enumerate(self._answers(graph, pairs), 1):
            answers[batches[at]].append(found or f"\t{APART}\t".join(pairs[at]))
            if not done % _PAIRS_BETWEEN_REPORTS:
                self.report(done / len(pairs))
            if not done % (1 if self.options.answers == ALL else _ANSWERS_HELD):
                yield from as_records(answers)
                answers.clear()
        yield from as_records(answers)

    def _answers(self, lines: list[str], pairs: list[Pair]) -> Iterable[tuple[int, str | None]]:
        """The place of each pair with the line of its answer, or None if it has no ladder."""
        wanted = self.options.answers
        found: Iterable[tuple[int, list[str] | None]]
        if wanted != ALL and (
            arrays := array_search(len(lines), len(pairs), lambda: lines, self.avoid)
        ):
            found = enumerate(arrays.first_ladders(pairs))
        else:
            near = _as_dict(lines, self.avoid).__getitem__
            found = (_all_ladders if wanted == ALL else first_ladders)(near, pairs)
        lines.clear()
        text_of = self._checked_line if wanted in FORMATS else "\t".join
        return ((at, text_of(fields) if fields else None) for at, fields in found)

    def _checked_line(self, ladder: list[str]) -> str:
        """The driver finds it by its ends, so a ladder with the wrong ones is missed there."""
        moves = self.options.moves
        is_legal = moves.are_all_changes(ladder) or all(map(moves.join, ladder, ladder[1:]))
        if not (is_legal and self.avoid.isdisjoint(ladder)):
            raise ValueError(f"a ladder is wrong: {' -> '.join(ladder)}")
        return f"{ladder[0]}\t{ladder_line(self.options.answers, ladder)}\t{ladder[-1]}"


def _as_dict(lines: Iterable[str], avoid: set[str]) -> dict[str, list[str]]:
    graph = {}
    for line in lines:
        word, *rest = map(intern, line.split("\t"))
        graph[word] = [near for near in rest if near not in avoid] if avoid else rest
    return graph


def _all_ladders(near: NeighboursOf, pairs: Sequence[Pair]) -> Answers:
    for at, (start, end) in enumerate(pairs):
        ladders = shortest_ladders(near, start, end)
        yield at, [start, _to_json(ladders.layers), end] if ladders else None


if __name__ == "__main__":
    ComponentSearchJob.run()
