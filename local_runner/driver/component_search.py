"""The plan for many pairs: one job sends each component to a task, which searches it there.

A round costs seconds on a cluster, and masks for thousands of pairs are slow on one machine. This
plan costs two steps whatever the ladders' lengths, but a component must fit in a task's memory.
The pairs of many batches go to one job. They and their answers wait on the driver's disk.
"""

from __future__ import annotations

import json
from collections import Counter
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import replace
from itertools import repeat

from wordladder.driver.checks import check_count
from wordladder.driver.graph_files import GraphFiles
from wordladder.driver.sizes import batch_count
from wordladder.engines.job_spec import Dataset, JobSpec
from wordladder.errors import CheckFailed
from wordladder.jobs.component_search import ALL, APART, FIRST, PAIR, ComponentSearchJob
from wordladder.jobs.kernels.batches import SEPARATOR
from wordladder.jobs.kernels.graph_records import Label
from wordladder.jobs.kernels.ladders import Ladders, Pair
from wordladder.jobs.kernels.records import Record, records_in
from wordladder.search.search import Apart, Found
from wordladder.text import counted

# A search takes about as long as shuffling so many bytes.
_BYTES_PER_PAIR = 3000
# One core's time to bring a word to its task, and to answer a pair in a small component.
_SECONDS_PER_WORD, _SECONDS_PER_PAIR = 10e-6, 20e-6
_HELD_BYTES_PER_PAIR = 250


def search_job(graph: GraphFiles, pairs_in: Counter[Label]) -> JobSpec:
    """`pairs_in` has the number of pairs in each component."""
    size = graph.size(
        graph.spec.lengths_joined_to(graph.spec.lengths_of(label.component for label in pairs_in))
    )
    work = held = 0
    for label, pairs in pairs_in.items():
        tasks = _tasks_for(graph, label, pairs)
        work += _BYTES_PER_PAIR * min(pairs, 2 * graph.driver.thresholds.pairs_per_task * tasks)
        held = max(
            held, label.size * size.held_bytes_per_word + _HELD_BYTES_PER_PAIR * pairs // tasks
        )
    return JobSpec(
        "component search job",
        ComponentSearchJob,
        [],
        size=2 * size.graph_bytes + work,
        uneven_step=1,
        task_bytes=held,
        core_seconds=sum(
            _SECONDS_PER_WORD * label.size + pairs * _SECONDS_PER_PAIR * (1 + label.size / 15_000)
            for label, pairs in pairs_in.items()
        ),
        detail=f"{counted(pairs_in.total(), 'pair')} in {counted(len(pairs_in), 'component')}",
    )


def search_components(
    graph: GraphFiles,
    batches: Iterable[Mapping[Pair, Label]],
    avoid: Dataset | None,
    wanted: str,
) -> Iterator[Found]:
    """A batch has the label of each pair. One job answers all the batches.

    `wanted` is a value of the job's `--answers`.
    """
    driver, sizes, pairs_in = graph.driver, list[int](), Counter[Label]()

    def pair_records() -> Iterator[str]:
        for number, batch in enumerate(batches):
            sizes.append(len(batch))
            pairs_in.update(batch.values())
            asked = (f"\t{label.component}\t{a}\t{b}" for (a, b), label in batch.items())
            yield f"{PAIR}\t{number}{''.join(asked)}"

    def split_by_batch(output: Dataset) -> tuple[Dataset, dict[int, str]]:
        files = driver.engine.fetch(output)
        answers = sum(value.count(SEPARATOR) + 1 for _, value in records_in(files))
        check_count(job.title, "answers", answers, sum(sizes))
        return output, scratch.split(records_in(files), int, range(len(sizes)))

    with driver.scratch.subfolder() as scratch:
        asked = scratch.write("pairs", pair_records())
        if not pairs_in:
            yield from ({} for _ in sizes)
            return
        tasks = (f"{each.component}\t{_tasks_for(graph, each, n)}" for each, n in pairs_in.items())
        lengths = graph.spec.lengths_joined_to(
            graph.spec.lengths_of(label.component for label in pairs_in)
        )
        batches_of_words = batch_count(graph.size(lengths).graph_bytes, driver.thresholds)
        job = replace(
            search_job(graph, pairs_in),
            inputs=[*graph.datasets(lengths, with_labels=True), asked],
            settings=["--batches", str(batches_of_words), "--answers", wanted, *graph.job_settings],
        ).with_side_files(tasks=scratch.write("tasks", tasks), avoid=avoid)
        output, paths = driver.run_or_resume(job, split_by_batch)
        driver.scratch.discard(output)
        for number, size in enumerate(sizes):
            found = _found_in(records_in([paths[number]]), wanted)
            if len(found) != size:
                raise CheckFailed(f"{job.title} did not give one answer for each pair")
            yield found


def _tasks_for(graph: GraphFiles, label: Label, pairs: int) -> int:
    thresholds = graph.driver.thresholds
    return min(-(-pairs // thresholds.pairs_per_task), -(-label.size // thresholds.words_per_task))


def _found_in(records: Iterable[Record], wanted: str) -> Found:
    found: Found = {}
    for _, value in records:
        for fields in map(str.split, value.split(SEPARATOR), repeat("\t")):
            pair = fields[0], fields[-1]
            if fields[1] == APART:
                found[pair] = Apart()
            elif wanted == FIRST:
                found[pair] = fields
            else:
                found[pair] = Ladders(json.loads(fields[1])) if wanted == ALL else fields[1]
    return found
