"""What a report says: the figures that its summary, its page and its printed table share."""

from __future__ import annotations

from collections import Counter
from dataclasses import dataclass, field
from typing import Any

from wordladder.report.ranking import Ranking
from wordladder.search.spec import GraphSpec

FORMAT = 1


@dataclass
class Figures:
    """The figures of a whole list, or of its words of one length."""

    degrees: Counter[int] = field(default_factory=Counter)  # neighbours -> words
    component_sizes: Counter[int] = field(default_factory=Counter)  # size -> components
    histogram: Counter[int] = field(default_factory=Counter)  # steps -> unordered pairs
    hardest: list[list[str]] = field(default_factory=list)  # ladders, longest first
    best_connected: Ranking = field(default_factory=Ranking)  # most neighbours first
    most_central: Ranking = field(default_factory=Ranking)  # of the largest component
    aloof_sample: list[str] = field(default_factory=list)  # evenly spread over the aloof words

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


@dataclass
class Findings:
    """Everything on a report's page."""

    spec: GraphSpec
    total: Figures
    lengths: dict[int, Figures]  # empty where moves join lengths

    @property
    def filter(self) -> dict[str, Any]:
        """The options that left words of the list out."""
        names = "length", "max_length", "drop_proper_names"
        return {name: getattr(self.spec.words.origin, name) for name in names}

    def summary(self) -> dict[str, Any]:
        """The content of `summary.json`."""
        whole: dict[str, Any] = {
            "format": FORMAT,
            "moves": list(self.spec.moves.names),
            "spelling": self.spec.words.spelling.to_json(),
            "filter": self.filter,
            "total": self.total.summary(),
        }
        if self.lengths:
            whole["lengths"] = {str(n): each.summary() for n, each in self.lengths.items()}
        return whole
