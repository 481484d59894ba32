"""Graphs with several parts and many chunks. Here both are tiny."""

import os
import pickle
import shutil
from pathlib import Path

import networkx as nx
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from oracle import MIXES, chain, reference, shortest, word_lists
from running import contents, succeeded

from wordladder import Graph, InputError, Pipeline, UnknownWord
from wordladder.engines.base import Engine
from wordladder.thresholds import Thresholds


@pytest.fixture(autouse=True)
def tiny(monkeypatch, thresholds):
    thresholds["words_per_part"] = 20
    monkeypatch.setattr("wordladder.jobs.kernels.chunks._CHUNK_CHARACTERS", 60)


def build(words, output, moves="change"):
    tiny = Thresholds(words_per_part=20)
    with Pipeline(Graph.from_words(words, moves=moves), _thresholds=tiny) as pipeline:
        pipeline.build(output)


@settings(max_examples=25)
@given(words=word_lists(), moves=st.sampled_from(MIXES), data=st.data())
def test_a_stored_graph_is_the_graph(tmp_path, words, moves, data):
    build(words, tmp_path / "graph", moves)
    graph, expected = Graph.load(tmp_path / "graph"), reference(words, moves)
    assert list(graph) == sorted(words, key=lambda word: (len(word), word))
    assert nx.utils.graphs_equal(graph.to_networkx(), expected)
    assert not any(f"{word}z"[1:] in graph for word in words)
    pairs = data.draw(st.lists(st.tuples(*[st.sampled_from(words)] * 2), max_size=3))
    with Pipeline(graph=tmp_path / "graph") as pipeline:
        found = [list(answer.all_ladders()) for answer in pipeline.pairs(pairs)]
    assert found == [shortest(expected, *pair) for pair in pairs]


@pytest.mark.parametrize("runner", ["inline", "memory"])
def test_a_query_reads_only_what_it_needs(cli, monkeypatch, runner):
    def noting_pread(descriptor, size, offset, pread=os.pread):
        read.append(size)
        return pread(descriptor, size, offset)

    words, read = chain(1000), []
    build(words, "graph")
    monkeypatch.setattr(os, "pread", noting_pread)
    assert "(4 steps)" in cli("solve", words[500], words[504], "-g", "graph", "-r", runner).out
    assert 0 < sum(read) < sum(map(len, contents("graph/parts").values())) / 10


def test_the_local_engine_writes_the_same_parts(cli, listing, monkeypatch, thresholds):
    monkeypatch.setattr("wordladder.jobs.kernels.chunks._CHUNK_CHARACTERS", 8000)
    thresholds["words_per_part"] = 1  # so that one is empty
    words = listing("cat cot ёж")
    for runner in ("inline", "local"):
        succeeded(cli("build", "-d", words, "-r", runner, "-o", runner))
    assert b"" in contents("local").values()
    assert contents("local") == contents("inline")
    assert list(Graph.load("local")) == ["ёж", "cat", "cot"]


def test_a_loaded_graph_outlives_its_folder_and_can_be_pickled(cli):
    succeeded(cli("build", "--length=3", "-o", "graph"))
    graph = Graph.load("graph")
    shutil.rmtree("graph")
    for each in graph, pickle.loads(pickle.dumps(graph)):
        assert each.ladder("cat", "dog", prefer_common=True) == ["cat", "cot", "dot", "dog"]
    with pytest.raises(UnknownWord):
        graph.neighbors("c\udc80t")


def test_parts_beyond_those_kept_open_say_that_the_graph_was_replaced(tmp_path, monkeypatch):
    monkeypatch.setattr("wordladder.store.parts._MOST_OPEN_PARTS", 0)
    build(["cat", "cot", "gold", "golf"], tmp_path / "graph")
    graph = Graph.load(tmp_path / "graph")
    assert graph.neighbors("cat") == ["cot"]
    build(["cat", "cot", "gold", "bold"], tmp_path / "graph")
    with pytest.raises(InputError, match="was replaced"):
        graph.neighbors("gold")


def test_a_part_from_another_graph_is_refused(cli):
    build(["cat", "cot"], "graph")
    build(["cat", "cut"], "other")
    data = Path("other/parts/part-00000").read_bytes()
    assert len(data) == os.path.getsize("graph/parts/part-00000")
    Path("graph/parts/part-00000").write_bytes(data)
    assert "its index has the wrong checksum" in cli("neighbors", "cat", "-g", "graph").err


def test_the_contents_job_is_sized_by_the_parts_that_it_reads(tmp_path, monkeypatch):
    def noting_submit(engine, job, *args, submit=Engine.submit):
        sizes[job.title] = job.size
        return submit(engine, job, *args)

    sizes = {}
    monkeypatch.setattr(Engine, "submit", noting_submit)
    build(chain(30), tmp_path / "graph")
    assert sizes["contents job"] == sum(map(len, contents(tmp_path / "graph/parts").values()))


def test_a_graph_is_built_from_a_stored_one(cli):
    succeeded(cli("build", "--max-length=2", "-o", "short"))
    succeeded(cli("build", "-g", "short", "--length=2", "-o", "copy"))
    succeeded(cli("build", "--length=2", "-o", "direct"))
    assert contents("copy") == contents("direct")
