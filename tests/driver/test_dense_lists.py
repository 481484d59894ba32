import math
import re
from decimal import Decimal
from itertools import product

import pytest
from running import finish, read_until, start

LETTERS = [chr(0x4E00 + at) for at in range(20_900)]


def diamonds(count):
    """A chain of squares, each of which doubles the number of shortest ladders."""
    words = [LETTERS[0] * 4]
    for at in range(count):
        corner, new, place = words[-1], LETTERS[1 + at], at % 2 * 2
        for span in ((place, place + 1), (place + 1, place + 2), (place, place + 2)):
            words.append(corner[: span[0]] + new * (span[1] - span[0]) + corner[span[1] :])
    return words


@pytest.mark.parametrize("runner", ["inline", "memory"])
def test_every_order_of_changes_is_counted(cli, listing, runner):
    words = listing(map("".join, product("acgt", repeat=6)))
    result = cli("solve", "aaaaaa", "cgtcgt", "-d", words, "--count", "--format=json", "-r", runner)
    assert (result.objects[0]["steps"], result.objects[0]["count"]) == (6, math.factorial(6))


@pytest.mark.parametrize("runner", ["inline", "memory"])
def test_a_trillion_ladders_are_counted_and_the_first_listed(cli, listing, runner):
    words = diamonds(40)
    args = words[0], words[-1], "-d", listing(words), "--all", "--limit", 3, "--format=json"
    (answer,) = cli("solve", *args, "-r", runner).objects
    assert answer["count"] == 2**40
    assert len(answer["ladders"]) == 3
    assert answer["ladders"][0] == answer["ladder"] < answer["ladders"][1] < answer["ladders"][2]


def test_a_trillion_ladders_stream_until_the_pipe_closes(listing):
    words = diamonds(40)
    process = start("solve", words[0], words[-1], "-d", listing(words), "--all")
    read_until(process.stdout, "(80 steps)")
    process.stdout.close()
    assert process.wait(timeout=60) == 0
    assert finish(process).err == ""


def test_an_absurd_graph_is_refused_before_it_is_built(cli, listing):
    args = "solve", LETTERS[0], LETTERS[-1], "-d", listing(LETTERS), "-v"
    refused = cli(*args)
    assert refused.status == 2
    assert "about 218," in refused.err
    assert "--allow-huge" in refused.err
    assert "adjacency job" not in refused.err
    assert cli(*args, "-r", "memory").out.endswith("(1 step)\n")


def test_a_dense_graph_is_announced_and_a_huge_one_can_be_allowed(cli, listing, thresholds):
    thresholds["dense_edges"] = 100
    thresholds["huge_edges"] = 200
    result = cli("solve", *LETTERS[:2], "-d", listing(LETTERS[:25]), "--allow-huge")
    assert result.status == 0
    assert "about 300 edges" in result.err


@pytest.mark.parametrize("how", ["--format=text", "--format=json", "--format=csv", "--all"])
def test_a_count_of_over_4300_digits(cli, listing, how):
    """Python refuses to print so long an integer. Each of the 361 legs has 2 ** 40 ladders."""
    words = diamonds(40)
    via = ["--via", words[-1], "--via", words[0]] * 180
    args = words[0], words[-1], "-d", listing(words), *via, "--count", "-r", "memory", how
    result = cli("solve", *args, *["--limit=1"] * (how == "--all"))
    (digits,) = re.findall(r"\d{4300,}", result.out)
    assert (result.status, Decimal(digits)) == (0, 2 ** (40 * 361))
