"""Components of a graph that is too large for one task. Here a task holds only a few words."""

import re
from pathlib import Path

import networkx as nx
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from oracle import MIXES, chain, reference, word_lists
from running import graph_contents, succeeded

from wordladder import Graph
from wordladder.jobs.kernels.groups import Groups
from wordladder.library.run import Run, RunSettings


@pytest.fixture
def small_tasks(monkeypatch):
    monkeypatch.setattr("wordladder.driver.component_passes.MOST_NODES", 12)
    monkeypatch.setattr("wordladder.jobs.contraction._MEMBER_CHARACTERS_A_RECORD", 10)
    monkeypatch.setattr("wordladder.jobs.kernels.spool._HELD_VALUES", 3)


@settings(max_examples=20)
@given(words=word_lists(), moves=st.sampled_from(MIXES), tasks=st.sampled_from([1, 3]))
def test_labels_agree_with_networkx(small_tasks, words, moves, tasks):
    spec = Graph.from_words(words, moves=moves)._spec
    with Run(RunSettings("inline", cache=False, tasks=tasks)) as run:
        labels = sorted(run.tables(spec).records("components", spec.words.lengths))
    components = [
        each for each in nx.connected_components(reference(words, moves)) if len(each) > 1
    ]
    assert labels == sorted((w, f"\t{min(each)}\t{len(each)}") for each in components for w in each)


def test_a_long_path_takes_few_passes_and_no_task_joins_many_words(
    cli, listing, small_tasks, monkeypatch
):
    def join_and_note(groups, words, join=Groups.join):
        join(groups, words)
        held.append(len(groups))

    held = []
    monkeypatch.setattr(Groups, "join", join_and_note)
    result = succeeded(cli("build", "-d", listing(chain(600)), "-o", "graph", "-v"))
    assert 2 <= len(re.findall("contraction job", result.err)) <= 10
    assert max(held) < 20
    assert Path("graph/parts/part-00000").read_text("utf-8").count("\t一丁\t601\t") == 601


def test_only_the_labels_are_kept_in_a_work_folder(cli, listing, small_tasks, monkeypatch):
    args = "build", "-d", listing(chain(60)), "--no-cache", "-v", "-o"
    assert "labelling job" in cli(*args, "passes", "--work-dir=work").err
    again = cli(*args, "resumed", "--work-dir=work").err
    assert ("components job: resumed" in again, "joining job" in again) == (True, False)
    monkeypatch.setattr("wordladder.driver.component_passes.MOST_NODES", 1000)
    assert "joining job" not in succeeded(cli(*args, "one pass")).err
    assert graph_contents("passes") == graph_contents("resumed") == graph_contents("one pass")
