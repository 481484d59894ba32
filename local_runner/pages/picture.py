"""All shortest ladders between two words as one picture, in Graphviz's DOT or as SVG.

Both take the ladders as layers: layer k maps each word k steps from the start to its next words,
and the last layer is `{end: []}`. A ladder that must pass through given words can visit a word
twice, so a node is a word in a layer, not a word.
"""

from __future__ import annotations

from bisect import bisect_right
from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from html import escape
from math import fsum
from unicodedata import category, east_asian_width

from wordladder.errors import InputError
from wordladder.jobs.kernels.ladders import Ladders
from wordladder.pages.changes import marked
from wordladder.text import printable

Layers = Sequence[Mapping[str, Sequence[str]]]
Node = tuple[int, str]  # layer, word
Links = dict[Node, list[Node]]

_PAPER, _INK, _EDGE, _TILE, _CHANGED = "#fcfbf8", "#1f2328", "#8a8f97", "#f1efe8", "#a23b0c"
_FONTS = "ui-monospace, Menlo, Consolas, 'DejaVu Sans Mono', monospace"
_FONT_SIZE = 15
_CELL = 0.61 * _FONT_SIZE  # the width of a letter in the widest of those fonts
_BOX_HEIGHT, _PADDING, _GAP, _MARGIN = 28, 10, 14, 20
_LEAST_DROP, _MOST_DROP = 30, 240  # from one row of boxes to the next
_SWEEPS = 4


def draw(ladders: Ladders, format: str) -> str:
    if format not in ("dot", "svg"):
        raise InputError(f"unknown picture format {format!r}; use dot or svg")
    # Sorted, so that the picture does not depend on which engine found the ladders.
    layers = [{word: sorted(layer[word]) for word in sorted(layer)} for layer in ladders.layers]
    return to_dot(layers) if format == "dot" else to_svg(layers)


def to_dot(layers: Layers) -> str:
    """The ladders as a directed graph for Graphviz."""
    ids = _dot_ids(layers)
    lines = [
        "digraph ladders {",
        f'  graph [bgcolor="{_PAPER}", ranksep=0.35, pad=0.2];',
        f'  node [shape=box, style="rounded,filled", height=0.35, fontname="monospace",'
        f' color="{_EDGE}", fillcolor="{_TILE}", fontcolor="{_INK}"];',
        f'  edge [color="{_EDGE}", arrowsize=0.6];',
    ]
    for (depth, word), name in ids.items():
        # Graphviz reads HTML entities even in a plain label.
        label = _quoted(printable(word).replace("&", "&amp;"))
        outline = f', color="{_INK}", penwidth=1.5' if depth in (0, len(layers) - 1) else ""
        lines.append(f"  {name} [label={label}{outline}];")
    lines += [f"  {ids[node]} -> {ids[after]};" for node, after in _steps(layers)]
    return "\n".join([*lines, "}", ""])


def to_svg(layers: Layers) -> str:
    """The ladders as a picture to be read from the top down, with changed letters marked."""
    rows = _rows(layers)
    above: Links = {node: [] for row in rows for node in row}
    below: Links = {node: [] for node in above}
    for node, after in _steps(layers):
        below[node].append(after)
        above[after].append(node)

    box = max(_cells(printable(word)) for _, word in above) * _CELL + 2 * _PADDING
    columns = _columns(rows, above, below)
    x = {node: _MARGIN + box / 2 + column * (box + _GAP) for node, column in columns.items()}
    tops = _tops(rows, below, x)
    width, height = round(max(x.values()) + box / 2 + _MARGIN), tops[-1] + _BOX_HEIGHT + _MARGIN

    title = printable(f"Shortest ladders from {rows[0][0][1]} to {rows[-1][0][1]}")
    lines = [
        f'<svg xmlns="http://www.w3.org/2000/svg" width="{width}" height="{height}"'
        f' viewBox="0 0 {width} {height}" role="img">',
        f"<title>{escape(title)}</title>",
        f'<rect width="{width}" height="{height}" rx="8" fill="{_PAPER}"/>',
        f'<g fill="none" stroke="{_EDGE}" stroke-width="1.2">',
        *(
            _edge(x[node], tops[node[0]] + _BOX_HEIGHT, x[after], tops[after[0]])
            for node, after in _steps(layers)
        ),
        "</g>",
        f'<g font-family="{_FONTS}" font-size="{_FONT_SIZE}" text-anchor="middle" fill="{_INK}">',
    ]
    for node, before in above.items():
        depth, word = node
        outline = _EDGE if before and below[node] else _INK
        lines.append(
            f'<rect x="{x[node] - box / 2:.1f}" y="{tops[depth]}" width="{box:.1f}"'
            f' height="{_BOX_HEIGHT}" rx="5" fill="{_TILE}" stroke="{outline}"'
            f' stroke-width="{1.6 if outline == _INK else 0.6}"/>'
            f'<text x="{x[node]:.1f}" y="{tops[depth] + (_BOX_HEIGHT + _FONT_SIZE) / 2 - 3}"'
            f' xml:space="preserve" unicode-bidi="plaintext">{_lettering(word, before)}</text>'
        )
    return "\n".join([*lines, "</g>", "</svg>", ""])


def _rows(layers: Layers) -> list[list[Node]]:
    return [[(depth, word) for word in sorted(layer)] for depth, layer in enumerate(layers)]


def _steps(layers: Layers) -> Iterator[tuple[Node, Node]]:
    for depth, layer in enumerate(layers):
        for word in sorted(layer):
            for after in sorted(layer[word]):
                yield (depth, word), (depth + 1, after)


def _dot_ids(layers: Layers) -> dict[Node, str]:
    """A word is its own id. One that recurs gets its layer too, in a form that no word has."""
    names = {node: printable(node[1]) for row in _rows(layers) for node in row}
    uses = Counter(names.values())
    taken = set(uses)
    for node, name in names.items():
        if uses[name] > 1:
            while name in taken:
                name += f"@{node[0]}"
            taken.add(name)
            names[node] = name
    return {node: _quoted(name) for node, name in names.items()}


def _quoted(text: str) -> str:
    return '"' + text.replace("\\", "\\\\").replace('"', '\\"') + '"'


def _columns(rows: list[list[Node]], above: Links, below: Links) -> dict[Node, float]:
    """Each node's place across the picture, from 0, and at least 1 from the others of its row.

    This is the barycentre method: sweep down and up, and move each node towards the mean place
    of its neighbours in the row just placed. The sweep with the fewest crossings is kept.
    """
    columns = {node: at - (len(row) - 1) / 2 for row in rows for at, node in enumerate(row)}
    sweeps = []
    for order, links in [(rows[1:], above), (rows[-2::-1], below)] * _SWEEPS:
        for row in order:
            wishes = {node: _mean_column(links[node] or [node], columns) for node in row}
            ordered = sorted(row, key=lambda node: (wishes[node], columns[node]))
            columns.update(zip(ordered, _spread([wishes[node] for node in ordered]), strict=True))
        sweeps.append(dict(columns))
    best = min(reversed(sweeps), key=lambda sweep: _crossings(rows, below, sweep))
    leftmost = min(best.values())
    return {node: column - leftmost for node, column in best.items()}


def _mean_column(nodes: list[Node], columns: dict[Node, float]) -> float:
    return fsum(columns[node] for node in nodes) / len(nodes)


def _spread(wishes: list[float]) -> list[float]:
    """The places nearest to the sorted `wishes` that are at least 1 apart.

    Nodes that would overlap join in a block, which is centred on the mean of their wishes.
    """
    blocks: list[tuple[float, int]] = []  # centre, nodes
    for centre in wishes:
        size = 1
        while blocks and centre - blocks[-1][0] < (size + blocks[-1][1]) / 2:
            left_centre, left_size = blocks.pop()
            centre = (centre * size + left_centre * left_size) / (size + left_size)
            size += left_size
        blocks.append((centre, size))
    return [centre + at - (size - 1) / 2 for centre, size in blocks for at in range(size)]


def _crossings(rows: list[list[Node]], below: Links, columns: dict[Node, float]) -> int:
    """Taken from left to right, an edge crosses each earlier one that ends further right."""
    crossings = 0
    for row in rows:
        ends: list[float] = []
        for _, end in sorted((columns[node], columns[to]) for node in row for to in below[node]):
            at = bisect_right(ends, end)
            crossings += len(ends) - at
            ends.insert(at, end)
    return crossings


def _tops(rows: list[list[Node]], below: Links, x: dict[Node, float]) -> list[int]:
    """Where each row begins. Edges that run far sideways get more height, to stay apart."""
    tops = [_MARGIN]
    for row in rows[:-1]:
        reach = max(abs(x[node] - x[after]) for node in row for after in below[node])
        tops.append(tops[-1] + _BOX_HEIGHT + min(_LEAST_DROP + round(reach / 8), _MOST_DROP))
    return tops


def _edge(from_x: float, from_y: int, to_x: float, to_y: int) -> str:
    return f'<path d="M{from_x:.1f} {from_y}L{to_x:.1f} {to_y}"/>'


def _lettering(word: str, before: list[Node]) -> str:
    """The word, with its changed letters marked if they are the same by every way in."""
    markings = {tuple(marked(previous, word)) for _, previous in before}
    runs = markings.pop() if len(markings) == 1 else ((word, False),)
    mark = f'<tspan fill="{_CHANGED}" font-weight="bold" text-decoration="underline">{{}}</tspan>'
    return "".join(
        (mark if changed else "{}").format(escape(printable(text))) for text, changed in runs
    )


def _cells(text: str) -> int:
    """The width of `text` in letters of a monospace font."""
    spacing = (letter for letter in text if category(letter) not in ("Mn", "Me", "Cf"))
    return sum(2 if east_asian_width(letter) in "WF" else 1 for letter in spacing)
