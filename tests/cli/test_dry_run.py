import json
import os
import random
from itertools import groupby, product
from pathlib import Path

import pytest
from running import succeeded

from wordladder import Pipeline

MANY = "cat dog\n" + "".join(f"b{a}{b} cat\n" for a, b in product("aeiou", "abdgnty"))


@pytest.mark.parametrize(
    "command",
    [
        "solve cat dog",
        "reach cat",
        "pairs --plan=components",
        "pairs -o out --format=json",
        "build -o out",
        "export -o out",
        "report -o out --table=csv",
    ],
)
def test_it_lists_the_jobs_that_then_run(cli, command):
    args = *command.split(), "--max-length=3"
    for _cached in False, True:
        before = sorted(os.listdir())
        lines = succeeded(cli(*args, "--dry-run", stdin=MANY)).out.splitlines()
        assert sorted(os.listdir()) == before
        listed = [json.loads(x)["name"] if x[0] == "{" else x.split("  ")[0] for x in lines]
        cli(*args, "--stats=stats.json", stdin=MANY)
        ran = (job["name"] for job in json.loads(Path("stats.json").read_text())["jobs"])
        names = groupby("each round" if name.startswith("round") else name for name in ran)
        assert [name for name in listed if name != "job"] == [name for name, _ in names]


@pytest.mark.parametrize("runner", ["hadoop", "emr", "spark"])
def test_it_needs_no_cluster(cli, monkeypatch, runner):
    monkeypatch.setenv("PATH", "")
    result = cli("solve", "cat", "dog", "-r", runner, "--tasks=40", "--dry-run", "--format=json")
    layouts = [(job["runner"], job["mappers"], job["reducers"]) for job in result.objects]
    assert layouts == [(runner, 40, 40), (runner, 40, 8)]


@pytest.mark.parametrize("order", [list, sorted])
def test_a_large_list_is_estimated_from_a_sample(cli, listing, monkeypatch, order):
    words = random.Random(1).sample(list(map("".join, product("acgt", repeat=8))), 30_000)
    args = "build", "-d", listing(order(words)), "-o", "graph", "--dry-run"
    with Pipeline(args[2], dry_run=True) as pipeline:
        pipeline.build("graph")
    monkeypatch.setattr("wordladder.readers.limits.SMALL_LIST_BYTES", 1000)
    monkeypatch.setattr("wordladder.driver.sampled_words._SAMPLE_CHARACTERS", 1000)
    with Pipeline(args[2], dry_run=True) as sampled:
        sampled.build("graph")
    assert [job["name"] for job in sampled.planned_jobs[:2]] == ["words job", "contents job"]
    for guess, job in zip(sampled.planned_jobs[2:], pipeline.planned_jobs, strict=True):
        assert guess["bytes"] == pytest.approx(job["bytes"], rel=0.2)
    assert not os.path.exists("graph")


def test_the_engine_memory_has_no_jobs_to_list(cli):
    result = cli("solve", "cat", "dog", "-r", "memory", "--dry-run")
    assert (result.status, result.out) == (2, "")
