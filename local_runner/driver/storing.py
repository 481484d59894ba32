"""Stores a graph: reducers write its parts, a job verifies them, and the manifest comes last."""

from __future__ import annotations

import os
from collections.abc import Iterator, Sequence

from wordladder.driver.checkpoints import Checkpoints
from wordladder.driver.checks import check_contents
from wordladder.driver.graph_tables import ADJACENCY, COMPONENTS, GraphTables
from wordladder.driver.part_sizes import part_sizes
from wordladder.driver.publishing import FolderKind, publishing
from wordladder.engines.base import Engine
from wordladder.engines.job_spec import Dataset, JobSpec
from wordladder.engines.scratch import Scratch
from wordladder.errors import CheckFailed
from wordladder.jobs.contents import ContentsJob
from wordladder.jobs.kernels.records import records_in
from wordladder.jobs.store import StoreJob
from wordladder.search.words import Words
from wordladder.store import graph_folder
from wordladder.store.contents import Contents, part_name
from wordladder.store.graphs import write_manifest

# A reducer holds a whole part, which then takes about 120 MB.
_WORDS_A_PART = 250_000
_WORDS_FOR_TWO_PARTS = 100_000
_BYTES_A_PART = 32_000_000
_HELD_BYTES_A_WORD = 400

_GRAPH = FolderKind(
    "stored graph", graph_folder.MANIFEST, graph_folder.is_known_manifest, graph_folder.FILES
)


def parts_for(words: int, size: int) -> int:
    """Beyond a small list the number is even, so that two cores both have a part to the end."""
    parts = max(words // _WORDS_A_PART, size // _BYTES_A_PART) + 1
    return parts + parts % 2 if words > _WORDS_FOR_TWO_PARTS else parts


def part_bytes(words: int, parts: int) -> int:
    """The memory of a reducer that writes one of the parts."""
    return _HELD_BYTES_A_WORD * words // parts


def store_job(tables: GraphTables, inputs: Sequence[Dataset] = ()) -> JobSpec:
    size = tables.size(tables.spec.words.lengths)
    parts = parts_for(size.words, size.graph_bytes)
    return JobSpec(
        "store job",
        StoreJob,
        inputs,
        4 * size.graph_bytes,  # it shuffles twice the graph, and is twice as slow as most jobs
        detail=f"{size.words:,} words",
        task_bytes=part_bytes(size.words, parts) + 2 * size.graph_bytes // parts,
    ).in_parts(parts)


def contents_job(size: int, inputs: Sequence[Dataset] = ()) -> JobSpec:
    """`size` is the bytes of the parts. The job shuffles almost nothing, but it reads them all."""
    return JobSpec("contents job", ContentsJob, inputs, size, most_reducers=1)


def store_graph(tables: GraphTables, target: str) -> None:
    spec, engine = tables.spec, tables.engine
    with publishing(_GRAPH, target, engine) as stage, engine.scratch.subfolder() as scratch:
        inputs = _plain_tables(tables, scratch)
        if spec.words.commonness:
            inputs.append(scratch.write("rarities", _rarity_records(spec.words)))
        place = stage.place_for("parts")
        written = tables.checkpoints.run(store_job(tables, inputs), place)
        if not place:
            engine.fetch(written)
        contents = verified_contents(engine, tables.checkpoints, written)
        check_contents(contents, spec.words)
        if not place:  # parts that were written in their place keep its name
            names = {path: f"parts/{part_name(n)}" for n, path in enumerate(written.files)}
            stage.take_in(place, names)
            engine.scratch.discard(written)
        write_manifest(stage.folder, spec, os.path.basename(place or "parts"), contents)


def verified_contents(engine: Engine, checkpoints: Checkpoints, written: Dataset) -> Contents:
    """What the parts hold. They are read where they lie, and each must be in its own file."""
    sizes = list(part_sizes(engine, written).values())
    sums = checkpoints.run(contents_job(sum(sizes), [written]))
    contents = Contents.from_records(records_in(engine.fetch(sums)), len(sizes))
    engine.scratch.discard(sums)
    if [part.size for part in contents.parts] != sizes:
        raise CheckFailed("the parts of the graph are not as their reducers wrote them")
    return contents


def _plain_tables(tables: GraphTables, scratch: Scratch) -> list[Dataset]:
    """Both tables as records. Those of a stored graph are in chunks, and must be written out."""
    lengths = tables.spec.words.lengths
    if not any(dataset.reader_args for dataset in tables.both(lengths)):
        return tables.both(lengths)
    return [
        scratch.write(table, map("\t".join, tables.records(table, lengths)))
        for table in (ADJACENCY, COMPONENTS)
    ]


def _rarity_records(words: Words) -> Iterator[str]:
    rarity = words.commonness.rarity if words.commonness else {}
    return (f"{word}\t\t\t{rarity[word]}" for word in words if word in rarity)
