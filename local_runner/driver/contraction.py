"""Finds the components of a family that is too large for one task. See `jobs/contraction.py`."""

from __future__ import annotations

from dataclasses import replace

from wordladder.driver.driver import Driver
from wordladder.driver.sizes import batch_count
from wordladder.engines.job_spec import Dataset, JobSpec
from wordladder.errors import CheckFailed
from wordladder.jobs.contraction import ContractionJob
from wordladder.jobs.joining import JoiningJob
from wordladder.jobs.kernels.groups import CHARACTERS_JOINED
from wordladder.jobs.labelling import LabellingJob

# A pass removes a good share of the nodes, so no graph needs nearly so many.
_MOST_PASSES = 100


def plan_contraction(components_job: JobSpec) -> list[JobSpec]:
    """The jobs that take the place of the components job. The number of passes is not known yet."""
    in_passes = replace(
        components_job, detail="in each of a few passes, the first being the largest"
    )
    passes = [replace(in_passes, title=f"{name} job") for name in ("joining", "contraction")]
    return [*passes, replace(components_job, title="labelling job")]


def contract(driver: Driver, components_job: JobSpec, word_bytes: int) -> JobSpec:
    """Runs the passes, and gives the job that turns their result into labels.

    No pass is kept in the work folder. What a pass writes depends on how its input was split, so
    passes from two attempts could not be mixed.
    """
    most_links = driver.thresholds.words_joined_per_task
    graph, size = components_job.inputs, components_job.size
    batches = ["--batches", str(batch_count(2 * size, driver.thresholds))]
    joined = ["--characters", str(min(CHARACTERS_JOINED, most_links * word_bytes))]
    members: list[Dataset] = []
    for number in range(1, _MOST_PASSES + 1):
        settings, title = batches if members else [*batches, "--first"], f"joining job {number}"
        leaders = driver.run(JobSpec(title, JoiningJob, members or graph, size, settings + joined))
        leader_bytes = driver.engine.size_of(leaders)
        links = leader_bytes // (2 * word_bytes)
        inputs = [leaders, *members]
        size, detail = leader_bytes + (size if members else 0), f"about {links:,} links"
        if links <= most_links:
            return JobSpec("labelling job", LabellingJob, inputs, size, settings, detail=detail)
        title = f"contraction job {number}"
        members = [
            driver.run(JobSpec(title, ContractionJob, inputs, size, settings, detail=detail))
        ]
        size = driver.engine.size_of(members[0])
        for dataset in inputs:
            driver.scratch.discard(dataset)
    raise CheckFailed(f"the components were not found in {_MOST_PASSES} passes")
