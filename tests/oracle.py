"""An independent reference: networkx, on a graph made by comparing every two words."""

from collections import Counter
from itertools import combinations, product

import networkx as nx
from hypothesis import strategies as st

MIXES = [
    ",".join(mix) for n in (1, 2, 3) for mix in combinations(["change", "insert", "anagram"], n)
]


def one_move(a, b, moves):
    short, long = sorted((a, b), key=len)
    if len(a) == len(b):
        changed = sum(x != y for x, y in zip(a, b, strict=True)) == 1
        return ("change" in moves and changed) or ("anagram" in moves and Counter(a) == Counter(b))
    return "insert" in moves and any(long[:i] + long[i + 1 :] == short for i in range(len(long)))


def reference(words, moves="change"):
    graph = nx.Graph()
    graph.add_nodes_from(words)
    graph.add_edges_from(pair for pair in combinations(graph, 2) if one_move(*pair, moves))
    return graph


def shortest(graph, start, end, avoid=(), via=()):
    """Every shortest ladder, sorted."""
    graph = graph.subgraph(set(graph) - set(avoid))
    ladders = [[start]]
    for stop in [*via, end]:
        here = ladders[0][-1]
        if here not in graph or stop not in graph or not nx.has_path(graph, here, stop):
            return []
        legs = list(nx.all_shortest_paths(graph, here, stop))
        ladders = [ladder + leg[1:] for ladder in ladders for leg in legs]
    return sorted(ladders)


def chain(steps):
    """Words that form one path. Each step changes a letter to one that no earlier word has."""
    words = ["一丁"]
    for step in range(steps):
        letters = list(words[-1])
        letters[step % 2] = chr(0x4E02 + step)
        words.append("".join(letters))
    return words


@st.composite
def word_lists(draw):
    """Random shares of all short strings: sparse ones have long ladders, dense ones have many."""
    letters = draw(st.sampled_from(["abc", "abcd", "aéя"]))
    pool = ["".join(word) for n in range(1, 5) for word in product(letters, repeat=n)]
    return draw(st.randoms(use_true_random=True)).sample(pool, draw(st.integers(1, 90)))
