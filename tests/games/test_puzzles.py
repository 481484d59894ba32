from collections import Counter
from zlib import crc32

import networkx as nx
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from oracle import MIXES, chain, reference, shortest, word_lists
from running import ROOT

from wordladder import Graph
from wordladder.games.partners import Partners


@settings(max_examples=60)
@given(words=word_lists(), moves=st.sampled_from(MIXES), unique=st.booleans(), data=st.data())
def test_asking_for_too_many_gives_every_puzzle_once(words, moves, unique, data):
    graph, low = reference(words[:40], moves), data.draw(st.integers(1, 4))
    steps = range(low, low + data.draw(st.integers(1, 3)))
    avoid = data.draw(st.lists(st.sampled_from(words), max_size=2))
    expected = {}
    for start, distances in nx.all_pairs_shortest_path_length(graph):
        for end in (end for end, distance in distances.items() if distance in steps):
            ladders = shortest(graph, start, end)
            allowed = [ladder for ladder in ladders if not set(ladder) & set(avoid)]
            if allowed and (len(ladders) == 1 or not unique):
                expected[start, end] = allowed[0], len(ladders)
    made = Graph.from_words(words[:40], moves=moves).puzzles(
        10**6, steps=steps, unique=unique, avoid=avoid, allow_offensive=True
    )
    assert len({frozenset((p.start, p.end)) for p in made}) == len(made) == len(expected) // 2
    assert [(p.ladder, p.count) for p in made] == [expected[p.start, p.end] for p in made]


@pytest.mark.parametrize("seed", range(8))
def test_no_word_repeats_while_the_list_allows(seed):
    words = chain(19)
    made = Graph.from_words(words).puzzles(10, steps=1, seed=seed)
    assert sorted(word for puzzle in made for word in puzzle.ladder) == sorted(words)


def test_a_year_of_puzzles(cli):
    result = cli(
        "puzzle", "--length=5", "--steps=6", "-n365", "--unique", "--no-common", "--format=json"
    )
    assert Counter((p["steps"], p["count"], len(p["start"])) for p in result.objects) == {
        (6, 1, 5): 365
    }
    assert len({p[end] for p in result.objects for end in ("start", "end")}) == 730


def test_a_seed_gives_the_same_puzzles_everywhere(cli):
    args = (
        "puzzle",
        "--length=4",
        "--steps=3-5",
        "-n3",
        "--no-common",
        "--allow-offensive",
        "--format=json",
    )
    ends = [(p["start"], p["end"]) for p in cli(*args, "--seed=7").objects]
    assert ends == [("hack", "riff"), ("gash", "wank"), ("toke", "dang")]
    assert cli(*args, "--seed=8").out != cli(*args, "--seed=7").out


def test_puzzles_use_familiar_words_but_keep_the_true_par(cli):
    familiar = set((ROOT / "input/familiar.txt").read_text().split())
    whole = Graph.bundled(length=4)
    puzzles = cli("puzzle", "--length=4", "--steps=5", "-n30", "--format=json").objects
    assert len(puzzles) == 30
    for puzzle in puzzles:
        assert familiar.issuperset(puzzle["ladder"])
        assert whole.check(puzzle["ladder"]).shortest == 5


def test_with_insertions_par_holds_through_other_lengths(cli, listing):
    words = "-d", listing("cat at ate are car"), "--moves=change,insert", "--length=3"
    (puzzle,) = cli("puzzle", *words, "--steps=2", "--end=ate", "--format=json").objects
    assert puzzle["ladder"] == ["cat", "at", "ate"]


def test_a_fixed_end_and_too_few_puzzles(cli, listing):
    result = cli("puzzle", "-d", listing("cat cot cog dog dot"), "--end=DOG", "--steps=2-3", "-n9")
    assert sorted(line[:3] for line in result.out.splitlines()) == ["cat", "cot"]
    assert all(" dog (" in line for line in result.out.splitlines())
    assert (result.status, "only 2 puzzles" in result.err) == (0, True)


def test_an_impossible_par_ends(cli):
    assert "only 0 puzzles" in cli("puzzle", "--steps=500", "--length=5").err


@pytest.mark.parametrize("args", ["--steps=0", "--steps=6-4", "--steps=x", "--end=qqq", "-n0"])
def test_bad_puzzle_options(cli, args):
    assert cli("puzzle", args)[:2] == (2, "")


def test_a_few_searches_show_that_no_puzzle_is_long_enough():
    graph, asked = reference(chain(200)), Counter()

    def neighbours_of(word):
        asked[word] += 1
        return graph[word]

    partners = Partners(neighbours_of, range(230, 231), bool)
    assert not any(partners.of(word) for word in sorted(graph, key=lambda w: crc32(w.encode())))
    assert max(asked.values()) <= 20  # a search from every word would ask 400 times


def test_bounds_lose_no_puzzle_when_many_searches_end_early():
    words = chain(900)
    made = Graph.from_words(words).puzzles(99, steps=600, avoid=[words[297]], allow_offensive=True)
    assert {frozenset((p.start, p.end)) for p in made} == {
        frozenset((words[at], words[at + 600])) for at in (298, 299, 300)
    }


def test_answers_limit_the_words_shown_but_not_the_par(cli, listing):
    words = listing("cat cot cog dog bat bag bog big dig")
    answers = listing("cat bat bag bog dog big dig", "answers.txt")
    args = "puzzle", "-d", words, "--answers", answers, "--start=cat", "-n9", "--format=json"
    assert [p["ladder"] for p in cli(*args, "--steps=4").objects] == [
        ["cat", "bat", "bag", "big", "dig"]
    ]
    assert cli(*args, "--steps=3-4", "--end=dog").out == ""  # its par needs cot


@pytest.mark.parametrize("side", ["start", "end"])
def test_a_fixed_word_need_not_be_familiar(side):
    (puzzle,) = Graph.bundled(length=4).puzzles(steps=3, common=True, **{side: "wadi"})
    assert (getattr(puzzle, side), puzzle.steps) == ("wadi", 3)
