"""What cannot fit is refused, and what needs more than the default container asks for it."""

import os

import pytest
from running import succeeded

from wordladder.engines.cluster import _container_settings
from wordladder.engines.job_spec import JobSpec
from wordladder.jobs.frontier import FrontierJob


@pytest.mark.parametrize("more", [[], ["--dry-run"]])
def test_all_pairs_of_a_giant_component_are_refused_before_they_start(cli, monkeypatch, more):
    succeeded(cli("build", "--length=3", "-o", "graph"))
    monkeypatch.setattr("wordladder.engines.base._MOST_TASK_BYTES", 100_000)
    monkeypatch.setattr("wordladder.report.planning._WANTED_TASK_BYTES", 50_000)
    result = cli("report", "-g", "graph", "-o", "out", "-v", *more)
    assert (result.status, os.path.exists("out")) == (2, False)
    assert result.err.startswith("wordladder: all-pairs job cannot fit (")
    for figure_or_way_out in "kB, and the limit is 100 kB", "component has 6", "--allow-huge":
        assert figure_or_way_out in result.err
    succeeded(cli("report", "-g", "graph", "-o", "out", "--allow-huge", *more))


def test_a_frontier_too_large_is_refused_before_it_is_read(cli, monkeypatch):
    succeeded(cli("build", "--length=3", "-o", "graph"))
    monkeypatch.setattr("wordladder.engines.base._MOST_TASK_BYTES", 10_000)
    monkeypatch.setattr("wordladder.driver.levels._SURELY_FITS_BYTES", 0)
    result = cli("reach", "cat", "-g", "graph", "-v")
    assert result.status == 2
    assert "round 3 cannot fit (frontier of " in result.err
    assert max(line.split()[1] for line in result.out.splitlines()) == "1"


@pytest.mark.parametrize(
    ("megabytes", "given", "container"),
    [(400, {}, None), (600, {}, 1536), (600, {"mapreduce.reduce.memory.mb": "3000"}, None)],
)
def test_a_large_task_asks_for_its_container(megabytes, given, container):
    job = JobSpec("round 1", FrontierJob, [], 0, task_bytes=megabytes * 10**6)
    settings = _container_settings(job, given)
    assert settings.get("mapreduce.reduce.memory.mb") == container
    assert settings.get("mapreduce.reduce.env._JAVA_OPTIONS") == (container and "-Xmx375m")
