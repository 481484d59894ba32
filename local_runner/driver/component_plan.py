"""The plan for many pairs: one job sends each component to a task, which searches it there.

A round costs seconds on a cluster, and masks for thousands of pairs are slow on one machine. This
plan costs two steps whatever the ladders' lengths, but a component must fit in a task's memory.
"""

from __future__ import annotations

import json
from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence

from wordladder.driver.checks import check_count
from wordladder.driver.levels import AvoidFile
from wordladder.driver.tables import Tables
from wordladder.engines.job_spec import Dataset, JobSpec
from wordladder.graph.search import Apart, Found, Pair
from wordladder.jobs.component_search import ComponentSearchJob
from wordladder.jobs.kernels.ladders import Ladders
from wordladder.jobs.kernels.records import records_in
from wordladder.text import counted

# What a task's component may take, and what a word and an edge take of it.
_TASK_BYTES = 400_000_000
_BYTES_A_WORD, _BYTES_AN_EDGE = 400, 20
# With more pairs than this, a component is worth copying to another task.
_PAIRS_A_TASK = 1000
# A search takes about as long as shuffling so many bytes.
_BYTES_A_PAIR = 3000


def most_words_in_component(tables: Tables, lengths: Sequence[int]) -> int:
    """The largest component of words of these lengths that a task can hold."""
    size = tables.size(lengths)
    return _TASK_BYTES // (_BYTES_A_WORD + _BYTES_AN_EDGE * size.edges // size.words)


def search_components(
    tables: Tables, components: Mapping[Pair, str], avoid: AvoidFile | None
) -> Found:
    """`components` has the component of each pair, by its first word."""
    engine, lengths = tables.engine, tables.lengths_joined_to(len(a) for a, _ in components)
    asked = engine.scratch.write("pairs", _pair_records(components))
    job = JobSpec(
        "component search job",
        ComponentSearchJob,
        inputs=tables.both(lengths),
        size=2 * tables.size(lengths).graph_bytes + _BYTES_A_PAIR * len(components),
        uneven_step=1,
        detail=f"{counted(len(components), 'pair')} in "
        f"{counted(len(set(components.values())), 'component')}",
    ).with_side_files(pairs=asked, avoid=avoid and avoid.dataset)

    def read(output: Dataset, _is_trusted: bool) -> tuple[Dataset, Found]:
        found: Found = {}
        for start, value in records_in(engine.fetch(output)):
            end, layers = value.split("\t")
            found[start, end] = Apart() if layers == "null" else Ladders(json.loads(layers))
        check_count(job.title, "answers", len(found.keys() & components.keys()), len(components))
        return output, found

    output, found = tables.checkpoints.run_or_resume(job, read)
    for dataset in asked, output:
        engine.scratch.discard(dataset)
    return found


def _pair_records(components: Mapping[Pair, str]) -> Iterator[str]:
    """A task has one component, and an equal share of its pairs."""
    pairs_in = defaultdict(list)
    for pair, component in components.items():
        pairs_in[component].append(pair)
    for component, pairs in pairs_in.items():
        tasks = -(-len(pairs) // _PAIRS_A_TASK)
        for number, (start, end) in enumerate(pairs):
            yield f"{number % tasks} {component}\t{component}\t{start}\t{end}"
