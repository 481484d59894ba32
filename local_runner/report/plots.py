"""The report's plots: counts put in bins, and drawn as SVG that the page's style sheet colours."""

from __future__ import annotations

from collections import Counter
from dataclasses import dataclass
from itertools import count
from math import ceil, log10
from xml.etree.ElementTree import Element, tostring

import pygal
from markupsafe import Markup
from pygal.style import Style

# A phone shows a plot at about this size, so that its text is not scaled down there.
_WIDTH, _HEIGHT, _FONT_SIZE = 360, 230, 12
_MOST_BARS = 80
_MOST_TICKS = 6
# Where a count of 1 stands on a logarithmic axis, in decades, so that it still has a bar.
_HEIGHT_OF_ONE = 0.4

Ticks = dict[float, str]  # position on the axis -> label


@dataclass(frozen=True)
class Bin:
    """How many things have a value from `low` to `high`, both included."""

    low: int
    high: int
    count: int

    @property
    def label(self) -> str:
        return f"{self.low:,}" if self.low == self.high else f"{self.low:,}–{self.high:,}"


@dataclass(frozen=True)
class Plot:
    """A histogram. Bin n stands between n and n + 1 on the horizontal axis."""

    measured: str
    counted: str
    bins: list[Bin]
    ticks: Ticks
    doubling: bool = False

    @property
    def is_steep(self) -> bool:
        """Whether a linear axis would hide the shortest bar."""
        counts = [bin.count for bin in self.bins if bin.count]
        return max(counts) > 100 * min(counts)

    def svg(self, logarithmic: bool) -> Markup:
        # pygal's own logarithmic axis starts at the least count, which then has no bar.
        height = _log_height if logarithmic else float
        tallest = max(bin.count for bin in self.bins)
        levels = _log_levels(tallest) if logarithmic else _linear_levels(tallest)
        x_title = f"{self.measured}, up to" if self.doubling else self.measured
        y_title = f"{self.counted} (log scale)" if logarithmic else self.counted
        # Ticks with no label widen the axis, so that a few bars do not fill the plot.
        ticks = {0: "", **self.ticks, max(len(self.bins), _MOST_TICKS): ""}
        chart = pygal.Histogram(
            width=_WIDTH,
            height=_HEIGHT,
            margin=4,
            margin_top=8,
            margin_right=14,
            spacing=8,
            style=Style(label_font_size=_FONT_SIZE, title_font_size=_FONT_SIZE),
            css=[],
            show_legend=False,
            truncate_label=-1,
            x_title=x_title,
            y_title=y_title,
            x_labels=[{"value": at, "label": label} for at, label in ticks.items()],
            y_labels=[{"value": height(level), "label": _short(level)} for level in levels],
        )
        chart.add(
            self.counted,
            [
                {
                    "value": (height(bin.count), at, at + 1),
                    "tooltip": f"{self.measured}: {bin.label}. {self.counted}: {bin.count:,}.",
                }
                for at, bin in enumerate(self.bins)
                if bin.count
            ],
        )
        return _inline(chart.render_tree(), f"Histogram. Across: {x_title}. Up: {y_title}.")


def distance_plot(histogram: Counter[int]) -> Plot:
    return _even_plot("Steps", "Pairs", histogram, first=1)


def component_plot(sizes: Counter[int]) -> Plot:
    return _doubling_plot("Words in the component", "Components", sizes, first=1)


def degree_plot(degrees: Counter[int]) -> Plot:
    # With thousands of letters, as in Chinese, degrees have as long a tail as component sizes.
    plot = _even_plot if max(degrees) < _MOST_BARS else _doubling_plot
    return plot("Neighbours", "Words", degrees, first=0)


def _even_plot(measured: str, counted: str, counts: Counter[int], first: int) -> Plot:
    last = max(counts)
    width = _round_up((last - first + 1) / _MOST_BARS)
    spans = [(low, min(low + width - 1, last)) for low in range(first, last + 1, width)]
    every = _round_up(last / _MOST_TICKS)
    values = [first, *range(every, last + 1, every)]
    ticks = {(value - first + 0.5) / width: f"{value:,}" for value in values}
    return Plot(measured, counted, _bins(counts, spans), ticks)


def _doubling_plot(measured: str, counted: str, counts: Counter[int], first: int) -> Plot:
    spans = [(first, first)]
    while (high := spans[-1][1]) < max(counts):
        spans.append((high + 1, max(2 * high, 1)))
    every = ceil(len(spans) / _MOST_TICKS)
    ticks = {at + 0.5: f"{spans[at][1]:,}" for at in range(0, len(spans), every)}
    return Plot(measured, counted, _bins(counts, spans), ticks, doubling=True)


def _bins(counts: Counter[int], spans: list[tuple[int, int]]) -> list[Bin]:
    return [
        Bin(low, high, sum(n for value, n in counts.items() if low <= value <= high))
        for low, high in spans
    ]


def _round_up(least: float) -> int:
    """The first of 1, 2, 5, 10, 20, 50, ... that is at least `least`."""
    round_numbers = (digit * 10**power for power in count() for digit in (1, 2, 5))
    return int(next(number for number in round_numbers if number >= least))


def _linear_levels(tallest: int) -> list[int]:
    every = _round_up(tallest / _MOST_TICKS)
    return list(range(0, tallest + every, every))


def _log_levels(tallest: int) -> list[int]:
    return [10**power for power in range(len(str(tallest)))]


def _log_height(count: int) -> float:
    return log10(count) + _HEIGHT_OF_ONE


def _short(number: int) -> str:
    for unit, suffix in ((10**9, "B"), (10**6, "M"), (10**3, "k")):
        if number >= unit:
            return f"{number / unit:g}{suffix}"
    return str(number)


def _inline(chart: Element, description: str) -> Markup:
    """The chart as part of a page: without pygal's script, styles, date and random id."""
    svg = Element(
        "svg", {"viewBox": f"0 0 {_WIDTH} {_HEIGHT}", "role": "img", "aria-label": description}
    )
    svg.extend(_visible_children(chart))
    return Markup(tostring(svg, encoding="unicode"))


def _visible_children(node: Element) -> list[Element]:
    # These are copies, because pygal builds its tree with lxml where that is installed.
    children = []
    for child in node:
        is_tooltip = child.tag == "title" and node.get("class") == "histbar"
        is_drawn = child.tag in ("g", "path", "rect", "text")
        if is_tooltip or (is_drawn and child.get("class") not in ("background", "tooltip")):
            copy = Element(child.tag, {name: _rounded(value) for name, value in child.items()})
            copy.text = child.text
            copy.extend(_visible_children(child))
            children.append(copy)
    return children


def _rounded(attribute: str) -> str:
    """The last digits of a logarithm differ between machines, and the page's bytes must not."""
    try:
        return f"{float(attribute):.2f}"
    except ValueError:
        return attribute
