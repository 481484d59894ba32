"""Cuts a list into rows of cells, in the way that its shape states."""

from __future__ import annotations

import re
from collections.abc import Callable, Iterable, Iterator
from itertools import groupby

from wordladder.jobs.kernels.cleaning import content_of
from wordladder.jobs.kernels.word_runs import SEPARATORS
from wordladder.readers.cells import Row, rows_of
from wordladder.readers.entries import Sieve
from wordladder.readers.list_file import ListFile
from wordladder.readers.passages import Line
from wordladder.readers.ratings import is_number
from wordladder.readers.shapes import Cut, EveryCell, Items, WordColumn

_BULLETS = ("-", "*", "•", "+")
_NUMBERING = re.compile(r"\(?\d+[.)、．](?=[^\W\d_])")


def rows_in(file: ListFile, shape: EveryCell | WordColumn, sieve: Sieve) -> Iterator[Row]:
    """The rows of a whole file, below its title and its header."""
    if isinstance(shape.rows, Items):
        from wordladder.readers.documents import record_rows

        return record_rows(file.document.items(shape.rows), shape.rows.fields)
    lines = file.lines_from(shape.top.first_line, sieve.leave_out)
    return cut_lines(shape.rows, lines, sieve.content)


def cut_lines(
    cut: Cut,
    lines: Iterable[Line],
    content: Callable[[str, int], str] = lambda text, _: content_of(text),
) -> Iterator[Row]:
    """The rows on some lines. `content` removes a line's comment. Blank lines give no row."""
    if cut.at == "separator":
        return rows_of(lines, cut.separator, content)
    if cut.at == "tab runs":
        rows = rows_of(lines, "\t", content)
        return (Row(row.line, list(filter(None, row.cells))) for row in rows)
    splits: dict[str, Callable[[str], list[str]]] = {
        "spaces": lambda text: text.split(None, cut.width - 1),
        "numbers": counted_cells,
        "anything": re.compile(rf"[^\s{SEPARATORS}]+").findall,
    }
    split = splits[cut.at]
    return (Row(at, cells) for at, text in lines if (cells := split(content(text, at))))


def counted_cells(content: str) -> list[str]:
    """One cell for each number on a line, and one for each stretch of text between the numbers."""
    if not content.isascii():
        content = re.sub("(?<=[0-9])[\xa0\u202f](?=[0-9])", "", content)
    if content[:1] in "(0123456789" and (number := _NUMBERING.match(content)):
        content = f"{number[0][:-1]}. {content[number.end() :]}"
    tokens = content.split()
    if len(tokens) > 1 and tokens[0] in _BULLETS and not is_number(tokens[1]):
        del tokens[0]
    if len(tokens) == 2 and (tokens[0].isdigit() or tokens[1].isdigit()):
        return tokens
    cells: list[str] = []
    for are_numbers, run in groupby(tokens, is_number):
        parts = list(run)
        cells += parts if are_numbers else [" ".join(parts)]
    return cells
