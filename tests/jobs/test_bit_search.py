"""The kernels that search from many words at once, against networkx."""

import random
from collections import Counter

import networkx as nx
import pytest

from wordladder.jobs.kernels import first_ladders
from wordladder.jobs.kernels.arrays.distances import ArrayDistances
from wordladder.jobs.kernels.bfs import first_ladder
from wordladder.jobs.kernels.diameter import search_fringe
from wordladder.jobs.kernels.distance_rows import DistanceRows, compact, steps_in
from wordladder.jobs.kernels.distances import Distances

GRAPHS = {
    "one edge": nx.path_graph(2),
    "deeper than a byte": nx.lollipop_graph(5, 270),
    "a tree": nx.balanced_tree(3, 4),
    "small world": nx.connected_watts_strogatz_graph(150, 4, 0.1, seed=1),
}


def named(graph):
    names = random.Random(1).sample(range(1000), len(graph))
    graph = nx.relabel_nodes(graph, dict(zip(graph, map("{:03}".format, names), strict=True)))
    return graph, {word: list(graph[word]) for word in graph}


@pytest.mark.parametrize("graph", GRAPHS.values(), ids=GRAPHS)
def test_the_rows_of_a_table(graph):
    graph, neighbours = named(graph)
    table = DistanceRows(graph, set(sorted(graph)[::-2]), neighbours.__getitem__, print)
    rows = dict(table)
    assert list(rows) == sorted(graph)[:-1]
    for start in list(rows)[::7]:
        steps = nx.shortest_path_length(graph, start)
        expected = [steps[end] for end in table.ends if end > start]
        assert list(rows[start]) == list(steps_in(compact(rows[start]))) == expected


def test_any_distance_is_one_character_that_a_record_can_hold():
    for row in bytearray([1, 95, 96, 255]), [1, 0xD7DF, 0xD7E0, 100_000]:
        assert steps_in(compact(row).encode().decode()) == list(row)


@pytest.mark.parametrize("twin", [Distances, ArrayDistances])
@pytest.mark.parametrize("name", [*GRAPHS, "all together"])
def test_sums(name, twin, monkeypatch):
    monkeypatch.setattr("wordladder.jobs.kernels.arrays.distances._SOURCES_AT_ONCE", 70)
    monkeypatch.setattr("wordladder.jobs.kernels.arrays.distances._ROWS_AT_ONCE", 50)
    graph, neighbours = named(GRAPHS.get(name) or nx.disjoint_union_all(GRAPHS.values()))
    components = sorted(map(sorted, nx.connected_components(graph)))
    sources = [word for words in components for word in words[len(words) // 3 :]]
    from_sources = [nx.shortest_path_length(graph, source) for source in sources]
    distances = twin(neighbours.__getitem__, components)
    sums = distances.measure(sources, lambda _: None)
    steps_to = [[steps.get(word, 0) for steps in from_sources] for word in distances.words]
    assert (sums.totals, sums.most) == (list(map(sum, steps_to)), list(map(max, steps_to)))
    counted = Counter(each for steps in from_sources for each in steps.values())
    assert sums.histogram == [counted[steps] for steps in range(1, len(counted))]
    assert distances.levels_from(sources[0]) == list(map(set, nx.bfs_layers(graph, sources[0])))


@pytest.mark.parametrize("searches", [1, 20, 1000])
@pytest.mark.parametrize("graph", [*GRAPHS.values(), nx.cycle_graph(201)], ids=[*GRAPHS, "ring"])
def test_the_bounds_of_a_diameter(graph, searches, monkeypatch):
    monkeypatch.setattr("wordladder.jobs.kernels.diameter._FIRST_SEARCHES", 1)
    graph, neighbours = named(graph)
    twins = (twin(neighbours.__getitem__, [sorted(graph)]) for twin in (Distances, ArrayDistances))
    plain, on_arrays = (search_fringe(each, searches, lambda _: None) for each in twins)
    assert plain == on_arrays
    sources, sums, at_most = plain
    assert max(sums.most) <= nx.diameter(graph) <= max(at_most, *sums.most)
    assert len(sources) <= searches + 1
    assert searches < 1000 or at_most <= max(sums.most)


@pytest.mark.parametrize("way", ["by distances", "one by one", "too large to explore"])
def test_first_ladders(way, monkeypatch):
    graph = nx.disjoint_union_all(
        [GRAPHS["small world"], nx.grid_2d_graph(3, 4), nx.empty_graph(2)]
    )
    graph, neighbours = named(graph)
    chance = random.Random(2)
    pairs = [tuple(chance.sample(sorted(graph), 2)) for _ in range(300)]
    pairs += [tuple(chance.sample(list(graph)[150:], 2)) for _ in range(40)]
    if way == "by distances":
        monkeypatch.setattr(first_ladders, "ENDS_AT_ONCE", 50)
        monkeypatch.setattr(first_ladders, "_SEARCHES_PER_LEVEL", 0)
        monkeypatch.setattr(first_ladders, "first_ladder", None)
    elif way == "one by one":
        monkeypatch.setattr(first_ladders, "_SEARCHES_PER_LEVEL", 1000)
    else:
        monkeypatch.setattr(first_ladders, "_MOST_WORDS", 100)
    found = sorted(first_ladders.first_ladders(neighbours.__getitem__, pairs))
    assert found == [
        (at, min(nx.all_shortest_paths(graph, *pair)) if nx.has_path(graph, *pair) else None)
        for at, pair in enumerate(pairs)
    ]


def test_the_first_ladder_from_a_word_to_itself():
    assert first_ladder(lambda _: ["cot"], "cat", "cat") == ["cat"]
