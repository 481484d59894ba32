"""What a report says: the figures that its summary, its page and its printed table share."""

from __future__ import annotations

from collections import Counter
from dataclasses import dataclass, field
from typing import Any

from wordladder.graph.lexicon import Origin

FORMAT = 1


@dataclass
class Figures:
    """The figures of a whole list, or of its words of one length."""

    degrees: Counter[int] = field(default_factory=Counter)  # neighbours -> words
    component_sizes: Counter[int] = field(default_factory=Counter)  # size -> components
    histogram: Counter[int] = field(default_factory=Counter)  # steps -> unordered pairs
    hardest: list[list[str]] = field(default_factory=list)  # ladders, longest first

    @property
    def words(self) -> int:
        return self.degrees.total()

    @property
    def edges(self) -> int:
        return self.histogram[1]

    @property
    def components(self) -> int:
        return self.component_sizes.total()

    @property
    def aloof(self) -> int:
        return self.degrees[0]

    @property
    def largest_component(self) -> int:
        return max(self.component_sizes, default=0)

    @property
    def connected_pairs(self) -> int:
        return self.histogram.total()

    @property
    def diameter(self) -> int:
        return max(self.histogram, default=0)

    @property
    def mean_distance(self) -> float | None:
        steps = sum(steps * pairs for steps, pairs in self.histogram.items())
        return steps / self.connected_pairs if steps else None

    def summary(self) -> dict[str, Any]:
        return {
            "words": self.words,
            "edges": self.edges,
            "components": self.components,
            "aloof": self.aloof,
            "largest_component": self.largest_component,
            "connected_pairs": self.connected_pairs,
            "diameter": self.diameter,
            "mean_distance": self.mean_distance,
            "histogram": {str(steps): pairs for steps, pairs in sorted(self.histogram.items())},
            "longest_ladder": self.hardest[0] if self.hardest else [],
        }


@dataclass(frozen=True)
class WordFigures:
    """One word's row."""

    word: str
    degree: int
    component_size: int
    eccentricity: int
    mean_distance: float


@dataclass
class Findings:
    """Everything on a report's page."""

    origin: Origin
    moves: tuple[str, ...]
    total: Figures
    lengths: dict[int, Figures]  # empty where moves join lengths
    best_connected: list[WordFigures]  # up to 15, most neighbours first
    most_central: list[WordFigures]  # up to 15 of the largest component, least mean distance first
    aloof_sample: list[str]  # up to 60, evenly spread over the aloof words

    def summary(self) -> dict[str, Any]:
        """The content of `summary.json`."""
        whole: dict[str, Any] = {"format": FORMAT, "total": self.total.summary()}
        if self.lengths:
            whole["lengths"] = {str(n): each.summary() for n, each in self.lengths.items()}
        return whole
