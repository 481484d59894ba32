"""`--stats`, and the counters that the jobs keep."""

import json
from pathlib import Path

import pytest
from running import wordladder

from wordladder import Graph, Pipeline

WORDS = "cat cot cog dog emu"


def jobs_in(path="stats.json"):
    stats = json.loads(Path(path).read_text())
    assert stats["format"] == 1
    return stats["jobs"]


def counters_in(path="stats.json"):
    return {job["name"]: job["counters"].get("wordladder") for job in jobs_in(path)}


@pytest.mark.parametrize("runner", ["inline", "local"])
def test_each_job_is_listed_with_its_counters(cli, listing, runner):
    args = "solve", "cat", "dog", "-d", listing(WORDS), "--tasks=2", "-r", runner
    assert cli(*args, "--stats=stats.json").status == 0
    assert counters_in() == {
        "adjacency job": {"words": 5, "aloof_words": 1, "neighbours": 6},
        "round 1": {"words_expanded": 2, "words_reached": 2},
        "round 2": {"words_expanded": 2, "words_reached": 2},
    }
    for job in jobs_in():
        assert (job["runner"], job["id"], job["status"]) == (runner, None, "ok")
        assert isinstance(job["seconds"], float)


def test_a_pipeline_keeps_the_file_valid_while_it_runs(tmp_path):
    stats = tmp_path / "stats.json"
    with Pipeline(Graph.from_words(WORDS.split()), stats=stats) as pipeline:
        assert jobs_in(stats) == []
        pipeline.report(tmp_path / "report")
        assert counters_in(stats)["all-pairs job"] == {"blocks": 1, "sources": 4}
    assert {job["runner"] for job in jobs_in(stats)} == {"inline"}


def test_a_failed_job_is_listed(cli, listing):
    args = "solve", "cat", "dog", "-d", listing(WORDS), "-r", "local", "--stats=stats.json"
    assert cli(*args, "--", "--python-bin=false").status == 3
    assert [(job["name"], job["status"]) for job in jobs_in()] == [("adjacency job", "failed")]


@pytest.mark.parametrize(
    ("args", "status"),
    [(["-r", "memory"], 0), (["-d", "absent"], 2), (["-r", "hadoop", "--", "--hadoop-bin=no"], 3)],
)
def test_a_command_that_runs_no_job_replaces_an_older_file(cli, args, status):
    Path("stats.json").write_text(json.dumps({"format": 1, "jobs": [{"name": "older"}] * 9}))
    assert cli("solve", "cat", "dog", "--stats=stats.json", *args).status == status
    assert jobs_in() == []


def test_a_pipe_gets_one_json_object(listing):
    result = wordladder("solve", "cat", "cot", "-d", listing(WORDS), "--stats=/dev/stderr")
    assert [job["name"] for job in json.loads(result.err)["jobs"]] == ["adjacency job", "round 1"]


@pytest.mark.parametrize("name", ["absent/stats.json", ".", "-", "hdfs:///stats.json"])
def test_a_file_that_cannot_be_written_is_refused_before_any_work(cli, name):
    result = cli("solve", "cat", "dog", "--stats", name)
    assert result[:2] == (2, "")
    assert name in result.err
