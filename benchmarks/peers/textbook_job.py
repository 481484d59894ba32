"""The usual MapReduce breadth-first search: one source, and the whole graph in every round.

    word  ->  colour | path | neighbours

A grey word sends its path to its neighbours and turns black, and a white word that is sent one
turns grey. It has the same text records and engines as our jobs, so only the method differs.
"""

from wordladder.jobs.support.base import TextJob

WHITE, GREY, BLACK = "012"


class TextbookJob(TextJob):
    def mapper(self, word, node):
        colour, path, neighbours = node.split("|")
        if colour == GREY:
            for neighbour in neighbours.split():
                yield neighbour, f"{GREY}|{path} {neighbour}|"
            colour = BLACK
        yield word, f"{colour}|{path}|{neighbours}"

    def reducer(self, word, nodes):
        nodes = [node.split("|") for node in nodes]
        colour, path, _ = max(nodes)
        yield word, f"{colour}|{path}|{max(neighbours for _, _, neighbours in nodes)}"


if __name__ == "__main__":
    TextbookJob.run()
