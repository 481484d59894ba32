"""Components of a graph that is too large for one task. Here a task holds only a few words."""

import re
from pathlib import Path

import networkx as nx
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from oracle import MIXES, chain, reference, word_lists
from running import graph_contents, rows_in, succeeded

from wordladder.jobs.kernels.groups import joined


@pytest.fixture
def small_tasks(thresholds):
    thresholds.update(words_joined_per_task=12, bytes_per_batch=200)


@settings(max_examples=20)
@given(words=word_lists(), moves=st.sampled_from(MIXES), tasks=st.sampled_from([1, 3]))
def test_labels_agree_with_networkx(cli, listing, small_tasks, words, moves, tasks):
    args = "-d", listing(words), "--moves", moves, "--tasks", tasks, "--no-cache"
    succeeded(cli("export", *args, "-o", "out"))
    components = nx.connected_components(reference(words, moves))
    assert {word: (name, int(size)) for word, _, _, name, size in rows_in("out/vertices")} == {
        word: (min(each), len(each)) for each in components for word in each
    }


def test_a_long_path_takes_few_passes_and_no_task_joins_many_words(
    cli, listing, small_tasks, monkeypatch
):
    def join_and_note(lines):
        held.append(len(set("\t".join(lines).split("\t"))))
        return joined(lines)

    held = []
    for job in "joining", "labelling":
        monkeypatch.setattr(f"wordladder.jobs.{job}.joined", join_and_note)
    result = succeeded(cli("build", "-d", listing(chain(600)), "-o", "graph", "-v"))
    assert 2 <= len(re.findall("contraction job", result.err)) <= 16
    assert max(held) < 40
    assert Path("graph/parts/part-00000").read_text("utf-8").count("\t一丁\t601\t") == 601


def test_only_the_labels_are_kept_in_a_work_folder(cli, listing, small_tasks, thresholds):
    args = "build", "-d", listing(chain(60)), "--no-cache", "-v", "-o"
    assert "labelling job" in cli(*args, "passes", "--work-dir=work").err
    again = cli(*args, "resumed", "--work-dir=work").err
    assert ("components job: resumed" in again, "joining job" in again) == (True, False)
    thresholds["words_joined_per_task"] = 1000
    assert "joining job" not in succeeded(cli(*args, "one pass")).err
    assert graph_contents("passes") == graph_contents("resumed") == graph_contents("one pass")
