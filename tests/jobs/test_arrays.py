"""Each array kernel against its plain twin, and both against an independent search."""

import random
from io import BytesIO

import networkx as nx
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from oracle import MIXES, reference

from wordladder.jobs.adjacency import AdjacencyJob
from wordladder.jobs.kernels import arrays
from wordladder.jobs.kernels.arrays import graph as array_graph
from wordladder.jobs.kernels.groups import joined

ALPHABETS = ["ab", "acgt", "aé中\U0001d41a\U0010fffd", "".join(map(chr, range(0x4E00, 0x5000)))]


@st.composite
def hard_lists(draw):
    """Words that grow from each other by slips, so that even long ones have neighbours."""
    letters, chance = draw(st.sampled_from(ALPHABETS)), random.Random(draw(st.integers(0, 999)))
    prefix, length = "b" * draw(st.sampled_from([0, 0, 40])), draw(st.sampled_from([1, 3, 9, 50]))
    words = ["".join(chance.choices(letters, k=length)) for _ in range(8)]
    for _ in range(draw(st.integers(0, 60))):
        word, new = chance.choice(words), chance.choice(letters)
        at = chance.randrange(len(word))
        changed = word[:at] + new + word[at + 1 :]
        words.append(chance.choice([changed, changed, word[:at] + new + word[at:], word[::-1]]))
    return sorted({prefix + word for word in words})


@pytest.fixture(params=["arrays", "plain"])
def either_twin(request, monkeypatch):
    monkeypatch.setattr(arrays, "IMPORT_COST", 0 if request.param == "arrays" else float("inf"))
    monkeypatch.setattr(arrays, "LEAST_WORK", 0.1)


def adjacency(words, *args):
    job, records = AdjacencyJob(list(args)), [(word, "") for word in words]
    job.sandbox(stderr=BytesIO())
    records = job.reduce_pairs(sorted(job.map_pairs(records, 0)), 0)
    return sorted(job.reduce_pairs(sorted(records), 1))


@settings(max_examples=80)
@given(words=hard_lists(), moves=st.sampled_from(MIXES), batches=st.sampled_from(["1", "5"]))
def test_linking_and_joining(either_twin, words, moves, batches):
    expected = reference(words, moves)
    found = adjacency(words * 2, "--moves", moves, "--batches", batches)
    assert found == [(word, "\t".join(sorted(expected[word]))) for word in words]
    lines = [f"{word}\t{near}" for word, near in found if near]
    components = (sorted(each) for each in nx.connected_components(expected) if len(each) > 1)
    assert sorted(joined(lines)) == sorted(map("\t".join, components))


def test_a_dense_batch_is_left_to_the_plain_twin(either_twin, monkeypatch):
    monkeypatch.setattr(array_graph, "_MOST_EDGE_ENDS", 10)
    assert adjacency("abcd") == [(word, "\t".join("abcd".replace(word, ""))) for word in "abcd"]
