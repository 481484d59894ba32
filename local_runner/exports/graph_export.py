"""`export`: writes the edges and the vertices for other programs.

Tasks write both as CSV. Nodes need not have pyarrow, and GraphML is one file, so for those formats
the CSV streams through the driver.
"""

from __future__ import annotations

import os
from collections.abc import Iterator
from dataclasses import replace

from wordladder.driver.graph_files import GraphFiles
from wordladder.driver.storing import job_in_parts
from wordladder.engines.job_spec import JobSpec
from wordladder.exports.conversions import write_graphml, write_parquet
from wordladder.exports.csv_parts import names_pattern, place_csv_parts, run_csv_job
from wordladder.exports.folders import check_format, marked_kind, write_mark
from wordladder.jobs.edges import EdgesJob
from wordladder.jobs.vertices import VerticesJob

_JOBS = {"vertices": VerticesJob, "edges": EdgesJob}  # by the folder that each fills
_FILES = [r"graph\.graphml", *(names_pattern(name, r"csv\.gz|parquet") for name in _JOBS)]
_EXPORT = marked_kind("export", "|".join(_FILES))


def export_graph(graph: GraphFiles, target: str, format: str) -> None:
    check_format(format, "csv", "parquet", "graphml")
    driver, words = graph.driver, graph.spec.words

    def job(name: str) -> JobSpec:
        inputs = graph.datasets(words.lengths, with_labels=name == "vertices")
        return replace(_job(graph, name), inputs=inputs)

    def parts(name: str) -> Iterator[str]:
        written, paths = run_csv_job(driver, job(name), rows[name])
        yield from paths
        driver.scratch.discard(written)

    with driver.publishing(_EXPORT, target) as stage:
        graph.build(words.lengths, with_labels=True)
        rows = {"vertices": len(words), "edges": graph.edge_count()}
        if format == "graphml":
            write_graphml(os.path.join(stage.folder, "graph.graphml"), *map(parts, _JOBS))
        elif format == "parquet":
            for name in _JOBS:
                write_parquet(os.path.join(stage.folder, name), job(name).csv_header, parts(name))
        else:
            for name in _JOBS:
                place_csv_parts(driver, job(name), rows[name], stage, name)
        write_mark(_EXPORT, stage)


def plan_export(graph: GraphFiles) -> list[JobSpec]:
    building = graph.plan(graph.spec.words.lengths, with_labels=True)
    return [*building, *(_job(graph, name) for name in _JOBS)]


def _job(graph: GraphFiles, name: str) -> JobSpec:
    return job_in_parts(graph, f"{name} job", _JOBS[name])
