"""Finds components in as many passes as the graph needs. `jobs/contraction.py` has the method."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import replace

from wordladder.driver.checkpoints import Checkpoints
from wordladder.engines.base import Engine
from wordladder.engines.job_spec import Dataset, JobSpec
from wordladder.errors import CheckFailed
from wordladder.jobs.contraction import ContractionJob
from wordladder.jobs.joining import JoiningJob
from wordladder.jobs.kernels.groups import MOST_NODES
from wordladder.jobs.labelling import LabellingJob

# A pass removes a good share of the nodes, so no graph needs nearly so many.
_MOST_PASSES = 100
_BYTES_A_NODE = 240


def fits_one_task(nodes: int) -> bool:
    return nodes <= MOST_NODES


def held_bytes(nodes: int) -> int:
    return _BYTES_A_NODE * min(nodes, MOST_NODES)


def forecast(one_pass: JobSpec) -> list[JobSpec]:
    """The jobs that take the place of the components job. Nobody knows yet how many passes run."""
    detail = "in each of a few passes, the first being the largest"
    passes = [
        replace(one_pass, title=f"{name} job", detail=detail) for name in ("joining", "contraction")
    ]
    return [*passes, replace(one_pass, title="labelling job")]


def contract(
    engine: Engine, checkpoints: Checkpoints, graph: Sequence[Dataset], size: int, word_bytes: int
) -> JobSpec:
    """Runs the passes, and gives the job that turns their result into labels.

    No pass is kept in the work folder. What a pass writes depends on how its input was split, so
    passes from two attempts could not be mixed.
    """
    most = ["--most-nodes", str(MOST_NODES)]
    members: list[Dataset] = []
    for number in range(1, _MOST_PASSES + 1):
        joining = JobSpec(f"joining job {number}", JoiningJob, members or graph, size, most)
        leaders = checkpoints.run(joining)
        leader_bytes = engine.size_of(leaders)
        links = leader_bytes // (2 * word_bytes)
        inputs, settings = [leaders, *members], most if members else [*most, "--first"]
        size, detail = leader_bytes + (size if members else 0), f"about {links:,} links"
        if fits_one_task(links):
            return JobSpec("labelling job", LabellingJob, inputs, size, settings, detail=detail)
        title = f"contraction job {number}"
        members = [
            checkpoints.run(JobSpec(title, ContractionJob, inputs, size, settings, detail=detail))
        ]
        size = engine.size_of(members[0])
        for dataset in inputs:
            engine.scratch.discard(dataset)
    raise CheckFailed(f"the components were not found in {_MOST_PASSES} passes")
