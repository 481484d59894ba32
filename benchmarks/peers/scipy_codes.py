"""An independent graph of DNA codes, each written as an integer with two bits for a letter."""

import numpy as np
from scipy.sparse import coo_array
from scipy.sparse.csgraph import connected_components, dijkstra

LETTERS = np.frombuffer(b"acgt", np.uint8)


class Codes:
    """So many seeded random codes of one length, in code-point order."""

    def __init__(self, count, length):
        self.length = length
        self.numbers = np.sort(np.random.default_rng(1).choice(4**length, count, replace=False))

    def lines(self, places):
        letters = np.full((len(places), self.length + 1), ord("\n"), np.uint8)
        for at in range(self.length):
            letters[:, at] = LETTERS[self.numbers[places] >> 2 * (self.length - 1 - at) & 3]
        return letters.tobytes()

    def word(self, place):
        return self.lines([place]).decode().strip()

    def link(self):
        """Finds the edges and the components."""
        place_of = np.full(4**self.length, -1, np.int32)
        place_of[self.numbers] = places = np.arange(len(self.numbers), dtype=np.int32)
        edges = []
        for shift in range(0, 2 * self.length, 2):
            for change in 1, 2, 3:
                other = place_of[self.numbers ^ change << shift]
                edges.append(np.stack([places[other > places], other[other > places]]))
        ends = np.concatenate(edges, axis=1)
        self.edges = ends.shape[1]
        ones = np.ones(self.edges, np.int8)
        self.graph = coo_array((ones, tuple(ends)), (len(places),) * 2).tocsr()
        self.component = connected_components(self.graph, directed=False)[1]

    def steps_from(self, place):
        return dijkstra(self.graph, directed=False, indices=place, unweighted=True)
