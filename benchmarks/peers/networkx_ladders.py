"""usage: networkx_ladders.py WORDS PAIRS

What a Python user would write. Prints the steps for each pair, or -1.
"""

import sys
from collections import defaultdict
from itertools import combinations

import networkx as nx

with open(sys.argv[2], encoding="utf-8") as file:
    pairs = [line.split() for line in file]
lengths = {len(start) for start, _ in pairs}
with open(sys.argv[1], encoding="utf-8") as file:
    words = {
        word for word in file.read().lower().split() if len(word) in lengths and word.isalpha()
    }

buckets = defaultdict(list)
for word in words:
    for at in range(len(word)):
        buckets[f"{word[:at]}*{word[at + 1 :]}"].append(word)
graph = nx.Graph()
graph.add_nodes_from(words)
for bucket in buckets.values():
    if len(bucket) > 1:
        graph.add_edges_from(combinations(bucket, 2))

answers = []
for start, end in pairs:
    try:
        answers.append(len(nx.shortest_path(graph, start, end)) - 1)
    except nx.NetworkXNoPath:
        answers.append(-1)
print(*answers, sep="\n")
