import json
import os
import random
from itertools import groupby, product
from pathlib import Path

import pytest
from running import succeeded

from wordladder import Pipeline
from wordladder.thresholds import Thresholds

MANY = "cat dog\n" + "".join(f"b{a}{b} cat\n" for a, b in product("aeiou", "abdgnty"))


@pytest.mark.parametrize(
    "command",
    [
        "solve cat dog",
        "reach cat",
        "neighbors cat",
        "check cat cot cog",
        "pairs --plan=components",
        "pairs -o out --format=json",
        "distances --from=- --list-format=words -o out",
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


def test_the_engine_memory_has_no_jobs_to_list(cli):
    result = cli("solve", "cat", "dog", "-r", "memory", "--dry-run")
    assert (result.status, result.out) == (2, "")


@pytest.mark.parametrize("order", [list, sorted])
def test_a_large_list_is_estimated_from_a_sample(cli, listing, order):
    def planned(**thresholds):
        with Pipeline(path, dry_run=True, _thresholds=Thresholds(**thresholds)) as pipeline:
            pipeline.build("graph")
        return pipeline.planned_jobs

    path = listing(
        order(random.Random(1).sample(list(map("".join, product("acgt", repeat=8))), 30_000))
    )
    sampled = planned(small_list_bytes=1000, sampled_characters=1000)
    assert [job["name"] for job in sampled[:2]] == ["words job", "contents job"]
    assert sampled[2]["detail"].startswith("about ")
    for guess, job in zip(sampled[2:], planned(), strict=True):
        assert guess["bytes"] == pytest.approx(job["bytes"], rel=0.2)
    assert not os.path.exists("graph")
