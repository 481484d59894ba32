"""usage: igraph_distances.py WORDS STARTS ENDS

The steps from each start to each end by igraph, as CSV. It keeps only the lengths asked for.
"""

import math
import sys
from collections import defaultdict
from itertools import combinations
from pathlib import Path

import igraph

listed, starts, ends = (Path(name).read_text("utf-8").lower().split() for name in sys.argv[1:])
lengths = set(map(len, starts))
words = sorted({word for word in listed if len(word) in lengths and word.isalpha()})
buckets = defaultdict(list)
for number, word in enumerate(words):
    for at in range(len(word)):
        buckets[f"{word[:at]}*{word[at + 1 :]}"].append(number)
edges = [edge for bucket in buckets.values() for edge in combinations(bucket, 2)]
graph = igraph.Graph(len(words), edges, vertex_attrs={"name": words})

print("start,end,steps")
for start, row in zip(starts, graph.distances(starts, ends), strict=True):
    pairs = zip(ends, row, strict=True)
    sys.stdout.write("".join([f"{start},{end},{'' if n == math.inf else n}\n" for end, n in pairs]))
