"""`export`: writes the edges and the vertices for other programs.

Tasks write both as CSV. Nodes need not have pyarrow, and GraphML is one file, so for those formats
the CSV streams through the driver.
"""

from __future__ import annotations

import os
from collections.abc import Iterator, Sequence

from wordladder.driver.csv_parts import names_pattern, place_csv_parts, run_csv_job
from wordladder.driver.graph_tables import ADJACENCY, GraphTables
from wordladder.driver.storing import part_bytes, parts_for
from wordladder.engines.job_spec import Dataset, JobSpec
from wordladder.exports.conversions import write_graphml, write_parquet
from wordladder.exports.folders import check_format, marked_folder
from wordladder.jobs.edges import EdgesJob
from wordladder.jobs.vertices import VerticesJob

FORMATS = "csv", "parquet", "graphml"
_FILES = "|".join(
    [
        *(names_pattern(name, r"csv\.gz|parquet") for name in ("edges", "vertices")),
        r"graph\.graphml",
    ]
)


def export_jobs(
    tables: GraphTables, graph: Sequence[Dataset] = (), labelled: Sequence[Dataset] = ()
) -> dict[str, JobSpec]:
    """The job for each folder. `labelled` is the graph together with its component labels."""
    size = tables.size(tables.spec.words.lengths)
    parts = parts_for(size.words, size.graph_bytes)

    def job(name: str, job_class: type, inputs: Sequence[Dataset]) -> JobSpec:
        return JobSpec(
            f"{name} job",
            job_class,
            inputs,
            size.graph_bytes,
            detail=f"{size.words:,} words",
            task_bytes=part_bytes(size.words, parts),
        ).in_parts(parts)

    return {
        "vertices": job("vertices", VerticesJob, labelled),
        "edges": job("edges", EdgesJob, graph),
    }


def export_graph(tables: GraphTables, target: str, format: str) -> None:
    check_format(format, *FORMATS)
    lengths, engine = tables.spec.words.lengths, tables.engine
    with marked_folder("export", _FILES, target, engine) as stage:
        jobs = export_jobs(tables, tables.get(ADJACENCY, lengths), tables.both(lengths))
        rows = {"vertices": len(tables.spec.words), "edges": tables.edges(lengths)}

        def parts(name: str) -> Iterator[str]:
            written, paths = run_csv_job(tables, jobs[name], rows[name])
            yield from paths
            engine.scratch.discard(written)

        if format == "graphml":
            path = os.path.join(stage.folder, "graph.graphml")
            write_graphml(path, parts("vertices"), parts("edges"))
            return
        for name, job in jobs.items():
            if format == "csv":
                place_csv_parts(tables, job, rows[name], stage, name)
            else:
                write_parquet(os.path.join(stage.folder, name), job.csv_header, parts(name))
