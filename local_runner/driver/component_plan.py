"""The plan for many pairs: one job sends each component to a task, which searches it there.

A round costs seconds on a cluster, and masks for thousands of pairs are slow on one machine. This
plan costs two steps whatever the ladders' lengths, but a component must fit in a task's memory.
The pairs of many batches go to one job. They and their answers wait on the driver's disk.
"""

from __future__ import annotations

import json
from collections import Counter
from collections.abc import Iterable, Iterator, Mapping, Sequence

from wordladder.driver.by_length import split_records
from wordladder.driver.checks import check_count
from wordladder.driver.graph_tables import GraphTables
from wordladder.driver.levels import AvoidFile
from wordladder.engines.job_spec import Dataset, JobSpec
from wordladder.errors import CheckFailed, InputError
from wordladder.jobs.component_search import APART, PAIR, ComponentSearchJob
from wordladder.jobs.kernels.first_ladders import ENDS_AT_ONCE
from wordladder.jobs.kernels.ladders import Ladders, Pair
from wordladder.jobs.kernels.records import Record, records_in
from wordladder.search.search import Apart, Found
from wordladder.text import counted

# What a task's component may take, which leaves it room in Hadoop's default container.
_TASK_BYTES = 400_000_000
# A component gets another task only for so many more pairs, and for another bit search's ends.
_PAIRS_A_TASK = 1000
# A search takes about as long as shuffling so many bytes.
_BYTES_A_PAIR = 3000
_HELD_BYTES_A_PAIR = 250
_TITLE = "component search job"


def most_words_in_component(tables: GraphTables, lengths: Sequence[int]) -> int:
    """The largest component of words of these lengths that a task can hold."""
    return _TASK_BYTES // tables.size(lengths).held_bytes_a_word


def too_large_for_task(word: str, size: int, most: int) -> InputError:
    return InputError(
        f"the component of {word} has {size:,} words, and a task can hold about {most:,}; "
        "use --plan rounds, or leave out --plan"
    )


def search_job(
    tables: GraphTables, pairs_in: Mapping[tuple[str, int], int], inputs: Sequence[Dataset] = ()
) -> tuple[JobSpec, dict[str, int]]:
    """The job, and each component's tasks. `pairs_in` is by a component's first word and size."""
    tasks, work = {}, 0
    for (component, size), pairs in pairs_in.items():
        tasks[component] = min(-(-pairs // _PAIRS_A_TASK), -(-size // ENDS_AT_ONCE))
        work += _BYTES_A_PAIR * min(pairs, 2 * _PAIRS_A_TASK * tasks[component])
    graph = tables.size(tables.lengths_joined_to(len(component) for component in tasks))
    return JobSpec(
        _TITLE,
        ComponentSearchJob,
        inputs,
        size=2 * graph.graph_bytes + work,
        uneven_step=1,
        task_bytes=max(
            size * graph.held_bytes_a_word + _HELD_BYTES_A_PAIR * pairs // tasks[component]
            for (component, size), pairs in pairs_in.items()
        ),
        detail=f"{counted(sum(pairs_in.values()), 'pair')} in {counted(len(tasks), 'component')}",
    ), tasks


def search_components(
    tables: GraphTables,
    batches: Iterable[Mapping[Pair, str]],
    avoid: AvoidFile | None,
    only_first: bool,
) -> Iterator[Found]:
    """A batch has the label of each pair. All are read before the first is answered."""
    engine, sizes, labels = tables.engine, list[int](), Counter[str]()

    def pair_records() -> Iterator[str]:
        for number, batch in enumerate(batches):
            sizes.append(len(batch))
            labels.update(batch.values())
            for (start, end), label in batch.items():
                component = label.split("\t")[1]
                yield f"{PAIR}\t{component}\t{number}\t{start}\t{end}"

    with engine.scratch.subfolder() as scratch:
        asked = scratch.write("pairs", pair_records())
        if not labels:
            yield from ({} for _ in sizes)
            return
        pairs_in = {
            (label.split("\t")[1], int(label.split("\t")[2])): n for label, n in labels.items()
        }
        graph = tables.both(tables.lengths_joined_to(len(name) for name, _ in pairs_in))
        job, tasks = search_job(tables, pairs_in, [*graph, asked])
        job = job.with_settings(*["--first"] * only_first).with_side_files(
            tasks=scratch.write("tasks", (f"{name}\t{count}" for name, count in tasks.items())),
            avoid=avoid and avoid.dataset,
        )

        def read(output: Dataset, _is_trusted: bool) -> tuple[Dataset, Mapping[int, str]]:
            records = records_in(engine.fetch(output))
            paths, counts = split_records(records, int, range(len(sizes)), scratch)
            check_count(_TITLE, "answers", counts.total(), sum(sizes))
            return output, paths

        output, paths = tables.checkpoints.run_or_resume(job, read)
        engine.scratch.discard(output)
        for number, size in enumerate(sizes):
            found = _found_in(records_in([paths[number]]), only_first)
            if len(found) != size:
                raise CheckFailed(f"{_TITLE} did not give one answer for each pair")
            yield found


def _found_in(records: Iterable[Record], only_first: bool) -> Found:
    found: Found = {}
    for _, value in records:
        start, end, *rest = value.split("\t")
        if rest == [APART]:
            found[start, end] = Apart()
        else:
            found[start, end] = [start, *rest, end] if only_first else Ladders(json.loads(rest[0]))
    return found
