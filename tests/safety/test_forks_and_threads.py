"""A forked child, or a second thread, gets right answers or a clear error."""

import os
import random
import signal
import subprocess
import sys
import threading
import time
from concurrent.futures import ThreadPoolExecutor
from itertools import product

import pytest
from oracle import reference, shortest
from running import contents, in_child

from wordladder import Graph, InputError, Pipeline
from wordladder.search import neighbours

pytestmark = [
    pytest.mark.processes,
    pytest.mark.filterwarnings("ignore:.*fork.*:DeprecationWarning"),
]
WORDS = ["cat", "cot", "cog", "dog", "dot", "cold", "cord", "card"]


def count(pipeline, start, end):
    return next(pipeline.pairs([(start, end)])).count


def test_a_child_is_refused_its_parents_pipeline_and_can_open_its_own(private_home):
    def use_both():
        with pytest.raises(InputError, match="another process"):
            count(pipeline, "cold", "card")
        with Pipeline(graph, cache=False) as own:
            return count(own, "cat", "dog")

    graph = Graph.from_words(WORDS)
    with Pipeline(graph) as pipeline:
        assert in_child(use_both)() == 2
        assert contents(private_home / "cache") == {}
        assert count(pipeline, "cold", "card") == 1


def test_a_child_that_leaves_the_with_block_removes_nothing():
    with Pipeline(Graph.from_words(WORDS), cache=False) as pipeline:
        assert count(pipeline, "cat", "dog") == 2
        in_child(lambda: pipeline.__exit__(None, None, None))()
        assert count(pipeline, "cat", "dog") == 2


def test_a_child_keeps_none_of_the_pipelines_signal_handlers():
    with Pipeline(Graph.from_words(WORDS)):
        assert signal.getsignal(signal.SIGTERM) != signal.SIG_DFL
        assert in_child(lambda: signal.getsignal(signal.SIGTERM))() == signal.SIG_DFL
    assert signal.getsignal(signal.SIGTERM) == signal.SIG_DFL


def test_a_fork_during_another_threads_first_query(monkeypatch):
    graph, indexing, keys = Graph.from_words(WORDS), threading.Event(), neighbours.linked_groups

    def slow_keys(*arguments):
        if not indexing.is_set():
            indexing.set()
            time.sleep(0.3)
        return keys(*arguments)

    monkeypatch.setattr(neighbours, "linked_groups", slow_keys)
    with ThreadPoolExecutor(1) as pool:
        first = pool.submit(graph.distance, "cat", "dog")
        assert indexing.wait(30)
        assert in_child(lambda: graph.distance("cat", "dog"))() == first.result() == 3


def test_a_query_imports_nothing_since_a_fork_during_an_import_hangs_the_child():
    code = """if True:
        import sys, wordladder
        graph = wordladder.Graph.bundled(length=3)
        before = set(sys.modules)
        graph.draw("cat", "dog"), graph.check(["cat", "cxt"]), graph.puzzles(common=True)
        print(sorted(set(sys.modules) - before))"""
    assert subprocess.check_output([sys.executable, "-c", code]) == b"[]\n"


def test_forks_threads_and_writers_together(tmp_path):
    """Two lists take turns in one stored graph, while children and threads ask of both."""
    chance = random.Random(10)
    pool = ["".join(word) for n in (2, 3) for word in product("abcd", repeat=n)]
    lists = [["aaa", "ddd", *chance.sample(pool, 45)] for _ in range(2)]
    references = [reference(words) for words in lists]
    stored = tmp_path / "graph"

    def ladders(pipeline, pair):
        return list(next(pipeline.pairs([pair])).all_ladders())

    def write(which, _pair):
        with Pipeline(graphs[which]) as pipeline:
            pipeline.build(stored)

    def read_stored(_which, _pair):
        with Pipeline(graph=stored) as pipeline:
            try:
                found = ladders(pipeline, ("aaa", "ddd"))
            except InputError as error:
                assert "was replaced" in str(error)
            else:
                assert found in [shortest(each, "aaa", "ddd") for each in references]

    def ask_graph(which, pair):
        assert list(graphs[which].all_ladders(*pair)) == shortest(references[which], *pair)

    def ask_own_pipeline(which, pair):
        with Pipeline(graphs[which]) as pipeline:
            assert ladders(pipeline, pair) == shortest(references[which], *pair)

    def ask_shared_pipeline(which, pair):
        if os.getpid() == parent:
            assert ladders(shared[which], pair) == shortest(references[which], *pair)
        else:
            with pytest.raises(InputError, match="another process"):
                ladders(shared[which], pair)

    actions = [write, write, read_stored, ask_graph, ask_own_pipeline, ask_shared_pipeline]
    graphs, parent = [Graph.from_words(words) for words in lists], os.getpid()
    write(0, None)
    with Pipeline(graphs[0]) as one, Pipeline(graphs[1]) as two, ThreadPoolExecutor(2) as threads:
        shared = one, two
        for _ in range(200):
            graphs = [Graph.from_words(words) for words in lists]  # so each query is a first one
            results = []
            for place in chance.choices(["thread", "child"], k=3):
                which, action = chance.randrange(2), chance.choice(actions)
                pair = chance.choices([word for word in lists[which] if len(word) == 3], k=2)
                if place == "thread":
                    results.append(threads.submit(action, which, pair).result)
                else:
                    results.append(in_child(action, which, pair))
            for result in results:
                result()
            assert set(Graph.load(stored)) in map(set, lists)
    assert os.listdir(tmp_path) == ["graph"]
