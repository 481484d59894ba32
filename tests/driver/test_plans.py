"""Which plan answers which pairs. `test_against_networkx.py` holds both to the same answers."""

import re
from itertools import product

import pytest
from running import succeeded

WORDS = ["".join(word) for word in product("abcde", repeat=2)] + ["cat", "cot", "emu"]
MANY = "".join(f"{a} {b}\n" for a in WORDS[:25] for b in WORDS[:10]) + "cat cot\ncat emu\n"


@pytest.fixture
def pairs(cli, listing):
    return lambda *more, stdin=MANY: cli("pairs", "-d", listing(WORDS), "-v", *more, stdin=stdin)


def searches(result):
    return re.findall(r"wordladder: (round \d+|component search job: .*)", succeeded(result).err)


def test_many_pairs_take_one_job_and_a_few_take_rounds(pairs):
    assert searches(pairs()) == ["component search job: 241 pairs in 2 components"]
    assert searches(pairs(stdin="cat cot\n")) == ["round 1"]


def test_a_plan_can_be_chosen(pairs):
    assert searches(pairs("--plan=rounds")) == ["round 1"]
    assert pairs("--plan=rounds", "--all").out == pairs("--all").out
    one = pairs("--plan=components", stdin="cat cot\n")
    assert searches(one) == ["component search job: 1 pair in 1 component"]


def test_a_component_is_shared_among_tasks(pairs, thresholds):
    expected = pairs("-r", "memory", "--count").out
    thresholds["pairs_per_task"] = 50
    thresholds["words_per_task"] = 5
    assert pairs("--tasks=3", "--count").out == expected


def test_later_batches_share_a_job_and_keep_their_order(pairs, thresholds):
    lines = (MANY + "cat\ncat yak\n") * 5
    expected = pairs("-r", "memory", stdin=lines)
    thresholds["pairs_per_batch"] = 254
    thresholds["batches_per_job"] = 3
    result = pairs(stdin=lines)
    assert result[:2] == expected[:2]
    assert re.findall(r"search job: (\d+)", result.err) == ["241", "723", "241"]


def test_a_component_too_large_for_a_task_goes_to_rounds_or_is_refused(pairs, thresholds):
    expected = pairs().out
    thresholds["search_task_bytes"] = 4800
    mixed = pairs()
    assert searches(mixed) == ["component search job: 1 pair in 1 component", "round 1"]
    assert mixed.out == expected
    refused = pairs("--plan=components")
    assert (refused.status, refused.out) == (2, "")
    assert "has 25 words, and a task can hold about 10; use --plan rounds" in refused.err
