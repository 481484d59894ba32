"""`--any-start` and `--max-steps`, against networkx on a graph where edges only leave a start."""

import random
import re
from itertools import product

import networkx as nx
import pytest
from oracle import MIXES, chain, reference, shortest

from wordladder import Graph, InputError, NoLadder, Pipeline, UnknownWord

POOL = ["".join(word) for n in range(1, 5) for word in product("abя", repeat=n)]
WAYS = ["-r memory", "-r inline --plan rounds", "-r inline --plan components"]


def with_starts(words, starts, moves):
    graph = reference([*words, *starts], moves).to_directed()
    graph.remove_edges_from(list(graph.in_edges(set(starts) - set(words))))
    return graph


@pytest.mark.parametrize("moves", ["change", "insert", "anagram", "change,insert,anagram"])
def test_every_plan_gives_the_reference_ladders(cli, listing, thresholds, moves):
    chance = random.Random(moves)
    words = chance.sample(POOL, 55)
    counts = {word: chance.randint(1, 4) * 100 for word in words}
    path = listing(["word,count", *(f"{word},{n}" for word, n in counts.items())], "words.csv")
    assert cli("build", "-d", path, "--moves", moves, "-o", "graph").status == 0
    starts = chance.sample(POOL, 24)
    graph = with_starts(words, starts, moves)
    pairs = [(start, end) for start in starts for end in chance.sample(words, 3)]
    lines = "".join(f"{start} {end}\n" for start, end in pairs)
    stop = next(word for word in words if len(word) == 4)
    thresholds["pairs_per_batch"] = 60
    for avoid, via, most in ([], [], 99), (words[:4], [], 2), ([], [stop], 5):
        expected = [shortest(graph, start, end, avoid, via) for start, end in pairs]
        expected = [[each for each in ladders if len(each) <= most + 1] for ladders in expected]
        args = ["pairs", "--any-start", "--format=json", *[f"--max-steps={most}"] * (most < 99)]
        args += [*(f"--avoid={word}" for word in avoid), *(f"--via={word}" for word in via)]

        def answers(*more, args=args):
            runs = [["-d", path, "--moves", moves, *WAYS[0].split()]]
            runs += [["-g", "graph", *way.split()] for way in WAYS[1:]]
            first, *others = (cli(*args, *more, *run, stdin=lines).objects for run in runs)
            assert others == [first, first]
            return first

        def commonness(ladder):
            return sorted(counts[word] for word in ladder[1:])

        assert [each["ladder"] for each in answers()] == [min(x, default=None) for x in expected]
        for answer, ladders in zip(answers("--all", "--prefer-common"), expected, strict=True):
            assert (answer["ladders"] or [], answer["count"] or 0) == (ladders, len(ladders))
            assert answer["ladder"] == max(ladders, key=commonness, default=None)


@pytest.mark.parametrize("moves", MIXES)
def test_reach_from_outside(moves):
    words = random.Random(moves).sample(POOL, 55)
    graph, avoid = Graph.from_words(words, moves=moves), words[:3]
    starts = [word for word in [*POOL, "abяab", "abяabя"] if word not in words]
    expected = with_starts(words[3:], starts, moves)
    with Pipeline(graph, runner="inline") as pipeline:
        for at, start in enumerate(starts):
            steps = nx.shortest_path_length(expected, start)
            search = graph if at % 40 else pipeline
            assert search.reach(start, avoid=avoid, any_start=True) == steps


@pytest.mark.parametrize("way", WAYS)
def test_one_start_is_no_step_for_another(cli, listing, way):
    args = "pairs", "--any-start", "-d", listing("cat cog dog"), *way.split()
    assert cli(*args, stdin="cot dog\ncat dog\nxyz dog\ndog cot\ncot cot\nc?t dog\n").out == (
        "cot -> cog -> dog (2 steps)\n"
        "no ladder from cat to dog: cat has no neighbours\n"
        "no ladder from xyz to dog: xyz has no neighbours\n"
        "dog cot: 'cot' is not in the word list\n"
        "cot cot: 'cot' is not in the word list\n"
        "c?t dog: 'c?t' is not in the word list\n"
    )


@pytest.mark.parametrize(
    ("command", "out"),
    [
        ("solve cat dog", "cat -> cot -> cog -> dog (3 steps)\n"),
        ("neighbors cat", "bat\ncot\n"),
        ("reach cat --steps 2", "cog 2\n"),
        ("check cat cot cog dog", "legal: 3 steps, and shortest\n"),
    ],
)
def test_the_error_names_the_option(cli, listing, command, out):
    args = *command.split(), "-d", listing("cot cog dog bat")
    refused = cli(*args)
    assert refused.status and "--any-start" in refused.out + refused.err
    assert cli(*args, "--any-start") == (0, out, "")
    assert "adjacency job" in cli(*args, "--any-start", "--dry-run", "--no-cache").out


def test_the_keywords_of_a_graph():
    graph = Graph.from_words(["cot", "cog", "dot", "dog"])
    assert graph.count_ladders("cat", "dog", any_start=True, max_steps=3) == 2
    assert graph.count_ladders("cat", "dog", any_start=True, max_steps=2) == 0
    assert ">cat<" in re.sub("</?tspan.*?>", "", graph.draw("cat", "dog", any_start=True))
    assert graph.check("cat cot cat cot", any_start=True).position == 3
    assert graph.check(["cat"], any_start=True).reason == "unknown_word"
    with pytest.raises(NoLadder, match=r"within 1 step$"):
        graph.distance("cot", "dog", max_steps=1)
    with pytest.raises(UnknownWord):
        graph.neighbors("cat")
    with pytest.raises(InputError):
        graph.ladder("cot", "dog", max_steps=-1)


@pytest.mark.parametrize(("most", "rounds"), [(1, 1), (4, 2), (5, 3), (8, 4), (9, 5), (50, 5)])
def test_a_limit_stops_the_rounds(cli, listing, most, rounds):
    words = chain(9)
    args = "-d", listing(words), "-v", "--max-steps", most
    for result in (
        cli("solve", words[0], words[-1], *args),
        cli("pairs", *args, stdin=f"{words[0]} {words[-1]}"),
    ):
        assert len(re.findall(r"round \d+: frontier of", result.err)) == rounds
        assert (f"within {most} step" in result.out + result.err) == (most < 9)


def test_a_start_of_a_length_that_the_list_lacks(cli, listing):
    args = "--any-start", "-d", listing("cot cog cold"), "--length=3"
    refused = cli("neighbors", "colt", *args)
    assert refused.status == 2 and "left out" in refused.err
    assert "each round" in cli("solve", "colt", "cog", *args, "--moves=insert", "--dry-run").out
