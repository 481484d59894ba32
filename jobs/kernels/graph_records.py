"""The records that describe a word of the graph. Jobs and the driver read them only through here.

The graph is three tables with words as keys. A job may get them mixed, so their values differ:

    adjacency     cat  ->  bat  cot                   the neighbours; empty if there are none
    components    cat  ->  (empty)  bat  4493         a `Label`, for a word that has a neighbour
    rarities      cat  ->  (empty)  (empty)  10       for a word whose commonness is known

A stored graph has all three on one line, as a `Vertex`.
"""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterable
from functools import lru_cache
from itertools import repeat
from typing import NamedTuple

_NO_LABEL = "\t\t"


class Label(NamedTuple):
    """A component: its first word in code-point order, and how many words it has."""

    component: str
    size: int

    @property
    def text(self) -> str:
        return f"\t{self.component}\t{self.size}"

    @staticmethod
    @lru_cache(4096)
    def of(text: str) -> Label:
        _, component, size = text.split("\t")
        return Label(component, int(size))


def rarity_text(rarity: int) -> str:
    return f"\t\t{rarity}"


def without_aloof(lines: Iterable[str]) -> list[str]:
    """Leaves out the lines that have nothing after the word."""
    return [line for line in lines if "\t" in line[:-1]]


def lines_by_component(lines: Iterable[str]) -> dict[Label, list[str]]:
    """Takes the lines of both tables for words that have a neighbour. Gives the adjacency lines."""
    # In order, a word's label comes just before its neighbours.
    in_order, by_label = sorted(lines), defaultdict(list)
    for label, line in zip(in_order[::2], in_order[1::2]):
        word, _, text = label.partition("\t")
        if not line.startswith(f"{word}\t"):
            raise ValueError(f"the graph and its components disagree about {word}")
        by_label[text].append(line)
    return {Label.of(text): lines for text, lines in by_label.items()}


class Vertex(NamedTuple):
    """All that the graph says of one word, as text. A field is empty if there is no such thing."""

    word: str
    rarity: str = ""
    component: str = ""
    component_size: str = ""
    neighbours: str = ""  # with tabs between them

    @staticmethod
    def of(line: str) -> Vertex:
        return Vertex._make(line.split("\t", 4))

    @property
    def line(self) -> str:
        return "\t".join(self)

    @property
    def label_text(self) -> str:
        return f"\t{self.component}\t{self.component_size}"

    @property
    def degree(self) -> int:
        return self.neighbours.count("\t") + bool(self.neighbours)


def table_lines(vertices: Iterable[str], with_labels: bool = False) -> list[str]:
    """From the lines of vertices: those of the adjacency table, and perhaps of the components."""
    fields = list(map(str.split, vertices, repeat("\t"), repeat(4)))
    lines = [f"{word}\t{neighbours}" for word, _, _, _, neighbours in fields]
    if with_labels:
        lines += [f"{word}\t\t{name}\t{size}" for word, _, name, size, _ in fields if name]
    return lines


def vertex_lines(lines: list[str]) -> list[str]:
    """Joins lines of the three tables into the line of a `Vertex` for each word, sorted."""
    rarities = dict(line.split("\t\t\t") for line in lines if "\t\t\t" in line)
    vertices, before, labelled, label = [], "", "", _NO_LABEL
    # In order, a word's label comes just before its neighbours.
    for word, _, value in map(str.partition, sorted(lines), repeat("\t")):
        if value[:1] != "\t":
            if word == before or labelled != (value and word):
                raise ValueError(f"the graph and its components disagree about {labelled or word}")
            vertices.append(f"{word}\t{rarities.get(word, '')}{label}\t{value}")
            before, labelled, label = word, "", _NO_LABEL
        elif value[1] != "\t":
            labelled, label = labelled + word, value
    return vertices
