"""usage: igraph_report.py WORDS

The all-pairs figures by igraph. Prints the histogram and each word's eccentricity as JSON.
"""

import json
import sys
from collections import Counter, defaultdict
from itertools import combinations

import igraph

with open(sys.argv[1], encoding="utf-8") as file:
    words = sorted({word for word in file.read().lower().split() if word.isalpha()})
buckets = defaultdict(list)
for number, word in enumerate(words):
    for at in range(len(word)):
        buckets[f"{word[:at]}*{word[at + 1 :]}"].append(number)
edges = [edge for bucket in buckets.values() for edge in combinations(bucket, 2)]
del buckets
graph = igraph.Graph(len(words), edges, vertex_attrs={"name": words})

histogram, eccentricity = Counter(), {}
for members in graph.connected_components():
    if len(members) > 1:
        component = graph.induced_subgraph(members, implementation="create_from_scratch")
        for steps, _, pairs in component.path_length_hist().bins():
            histogram[int(steps)] += pairs
        eccentricity.update(zip(component.vs["name"], component.eccentricity(), strict=True))
print(json.dumps({"histogram": histogram, "eccentricity": eccentricity}))
