"""`report --sample`, and the note on how long a report will take."""

import csv
import json
import random
from itertools import product
from pathlib import Path

import networkx as nx
import pytest
from oracle import chain, reference
from running import contents, succeeded

from wordladder import Graph, Pipeline

EXACT = ["words", "edges", "components", "aloof", "largest_component", "connected_pairs"]
CODES = random.Random(1).sample(list(map("".join, product("acgt", repeat=5))), 190)
REGULAR = list(map("".join, product("acg", repeat=4)))


def report(cli, *args):
    result = succeeded(cli("report", "-o", "out", *args))
    rows = csv.DictReader(Path("out/words.csv").read_text("utf-8").splitlines())
    return result.out, json.loads(Path("out/summary.json").read_bytes()), list(rows)


@pytest.mark.parametrize("moves", ["change", "change,insert"])
def test_what_is_not_marked_is_exact(cli, listing, moves):
    words = [*CODES, "cat", "cot", "cog", "emu"]
    args = "-d", listing(words), "--moves", moves
    _, exact, exact_rows = report(cli, *args)
    printed, summary, rows = report(cli, *args, "--sample=40")
    total, truth = summary["total"], exact["total"]
    assert [total[name] for name in EXACT] == [truth[name] for name in EXACT]
    assert sum(total["histogram"].values()) == truth["connected_pairs"]
    low, high = total["sampled"].pop("mean_distance_95")
    assert low < truth["mean_distance"] < high < 1.1 * low
    assert total["sampled"] == {"sources": 40, "diameter_at_most": truth["diameter"]}
    [hardest] = total["hardest_pairs"]
    steps = nx.shortest_path_length(reference(words, moves), hardest["start"], hardest["end"])
    assert steps == hardest["steps"] == total["diameter"] == truth["diameter"]
    assert summary.get("lengths", {}).get("3") == exact.get("lengths", {}).get("3")
    assert printed.endswith(f"about {total['mean_distance']:.2f} (95%: {low:.2f} to {high:.2f})\n")

    for row, true in zip(rows, exact_rows, strict=True):
        assert row.pop("sampled_sources") == ("40" if int(row["component_size"]) > 40 else "")
        if int(row["component_size"]) > 40:
            mean = float(true.pop("mean_distance"))
            assert float(row.pop("mean_distance")) == pytest.approx(mean, rel=0.25)
            true["eccentricity"] = ""
        assert row == true
    page = Path("out/index.html").read_text("utf-8")
    whole = page[: page.index("<template")]
    for marked in f"≈{total['mean_distance']:.2f}", "Estimated pairs", "Most central, estimated":
        assert marked in whole
    assert "no figure is an estimate" not in page
    assert "pairs that take" not in whole


def test_a_source_leaves_itself_out_of_its_mean(cli, listing):
    _, summary, rows = report(cli, "-d", listing("bat cat fat hat"), "--sample=2")
    assert {row["mean_distance"] for row in rows} == {"1.000000"}
    assert summary["total"]["sampled"]["mean_distance_95"] == [1, 1]


def test_bounds_that_do_not_meet_are_both_given(cli, listing):
    args = "-d", listing(REGULAR), "--sample=2"
    printed, summary, _ = report(cli, *args)
    assert (summary["total"]["diameter"], summary["total"]["sampled"]["diameter_at_most"]) == (4, 8)
    assert " 4 to 8 " in printed
    assert "may take up to 8 steps" in Path("out/index.html").read_text("utf-8")
    row = cli("report", "-o", "out", *args, "--format=json").objects[-1]
    assert (row["sampled_sources"], row["diameter_at_most"]) == (2, 8)


@pytest.mark.parametrize("sample", [2, 5, 30])
@pytest.mark.parametrize("seed", range(3))
def test_the_bounds_hold_the_diameter(cli, listing, seed, sample):
    words = random.Random(seed).sample(list(map("".join, product("acgt", repeat=5))), 170)
    graph = reference(words)
    diameter = max(nx.diameter(graph.subgraph(each)) for each in nx.connected_components(graph))
    total = report(cli, "-d", listing(words), "--sample", sample)[1]["total"]
    assert total["diameter"] <= diameter <= total["sampled"]["diameter_at_most"]


def test_only_the_seed_decides_the_figures(cli, listing):
    def made(*args):
        report(cli, "-d", listing([*CODES, *chain(40)]), "--sample=20", *args)
        return contents("out")

    assert made() == made("--seed=0", "--block-size=7", "--tasks=3", "-r", "local")
    assert made()["words.csv"] != made("--seed=-é 1")["words.csv"]


def test_a_sample_that_takes_every_word_is_the_exact_report(cli, listing):
    succeeded(cli("report", "-d", listing(REGULAR), "-o", "sampled", "--sample=81"))
    succeeded(cli("report", "-d", listing(REGULAR), "-o", "exact"))
    assert contents("sampled") == contents("exact")


def test_about_95_of_100_intervals_hold_the_mean(tmp_path):
    with Pipeline(Graph.from_words(CODES[:150])) as pipeline:
        mean = pipeline.report(tmp_path / "out")["total"]["mean_distance"]
        totals = (pipeline.report(tmp_path / "out", sample=30, seed=n)["total"] for n in range(60))
        intervals = [total["sampled"]["mean_distance_95"] for total in totals]
    assert sum(low <= mean <= high for low, high in intervals) >= 54
    assert sum(abs(mean - (low + high) / 2) < (high - low) / 4 for low, high in intervals) <= 50


@pytest.mark.parametrize("args", ["--sample=9 --table=csv", "--sample=1", "--seed=1"])
def test_refusals(cli, args):
    result = cli("report", "-o", "out", *args.split())
    assert (result.status, "--sample" in result.err, Path("out").exists()) == (2, True, False)


def test_long_work_says_how_long_first(cli, thresholds):
    assert "will take" not in cli("report", "--length=3", "-o", "out").err
    thresholds["long_seconds"] = 0
    err = cli("report", "--length=3", "-o", "out", "-v").err
    assert err.index("the report will take about 1 s on 1 core. --sample") < err.index("all-pairs")
    assert err.count("will take") == 1
    err = cli("build", "--length=3", "-o", "graph", "--no-cache").err
    assert (err.count("the build will take about"), err.count("will take")) == (1, 1)
