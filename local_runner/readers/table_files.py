"""Streams files of pairs and of ladders in batches. A bad row is reported, and reading continues.

Each is a table with named columns (text, xlsx, JSON or Parquet), or plain lines with no header.
With `kept`, rows have their other cells, and the first header's other names are put in `kept`.
"""

from __future__ import annotations

import re
from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple, TypeVar

from wordladder.jobs.kernels.cleaning import WORD_LETTERS, unquoted
from wordladder.jobs.kernels.spelling import PADDING, Spelling
from wordladder.readers.named_rows import NamedRow, Table, words_on
from wordladder.readers.rows import Cells
from wordladder.readers.source import Source
from wordladder.text import excerpt

T = TypeVar("T")

_ARROW = r"[-–—=]{0,3}>|[→⟶⇒➔➜➡]\ufe0f?"
_LIST_MARK = r"[,;|\t\n]"
# What people and programs put around words: quotes, brackets, Markdown and a full stop.
_WRAPPING = "\"'“”‘’`*[]()." + PADDING


class PairLine(NamedTuple):
    """One row: its two words as typed, or None and what is wrong with it."""

    number: int
    words: tuple[str, str] | None
    problem: str
    others: Cells | None = None


class LadderRow(NamedTuple):
    """One row, with its words as they were typed. If it has no ladder, `problem` says why."""

    number: int
    ladder: Sequence[str] = ()
    start: str | None = None
    end: str | None = None
    problem: str = ""
    others: Cells | None = None


def read_pair_batches(
    source: Source, encoding: str | None, size: int, kept: list[str] | None = None
) -> Iterator[list[PairLine]]:
    """Batches of `size` rows. A pause in a pipe ends a batch early, and an empty batch follows."""
    rows = Table(source, encoding, ("start", "end"), kept).rows()
    return _in_batches((row and _pair(row) for row in rows), size)


def read_ladder_batches(
    source: Source, encoding: str | None, spelling: Spelling, size: int, kept: list[str] | None
) -> Iterator[list[LadderRow]]:
    """Batches as for pairs."""
    rows = Table(source, encoding, ("ladder",), kept).rows()
    return _in_batches((row and _ladder(row, spelling) for row in rows), size)


def ladder_in(cell: object, spelling: Spelling) -> list[str]:
    """The words of a list, or of a text with spaces, commas or arrows. Raises ValueError."""
    if isinstance(cell, list) and all(isinstance(word, str) for word in cell):
        return cell
    if not isinstance(cell, str):
        raise ValueError(f"the ladder is neither text nor a list of words: {excerpt(str(cell))}")
    if not spelling.keep_symbols:
        pieces = re.split(rf"{_ARROW}|{_LIST_MARK}|\s", cell)
        return [word for piece in pieces if (word := piece.strip(_WRAPPING))]
    # A word may hold spaces and symbols, so only the clearest kind of separator is taken as one.
    mark = next((each for each in (_ARROW, _LIST_MARK) if re.search(each, cell)), r"\s")
    return [word for piece in re.split(mark, cell) if (word := unquoted(piece))]


def _pair(row: NamedRow) -> PairLine:
    number, own, others, problem = row
    if "line" in own:
        words = words_on(own["line"]) if isinstance(own["line"], str) else own["line"]
    else:
        words = [word for x in own.values() if isinstance(x, str) and (word := unquoted(x))]
    if len(words) == 2 and len(words[0]) <= WORD_LETTERS >= len(words[1]):
        return PairLine(number, (words[0], words[1]), "", others)
    cause = f"expected two words, found {len(words)}"
    cause = f"a word is longer than {WORD_LETTERS} letters" if len(words) == 2 else cause
    shown = excerpt(", ".join(map(str, own.values())))
    return PairLine(number, None, problem or f"{cause}: {shown}", others)


def _ladder(row: NamedRow, spelling: Spelling) -> LadderRow:
    number, own, others, problem = row
    start, end = (own.get(name) for name in ("start", "end"))
    start, end = (None if x is None else str(x).strip(PADDING) or None for x in (start, end))
    try:
        cell = own.get("line", own.get("ladder"))
        if problem or not (words := ladder_in("" if cell is None else cell, spelling)):
            raise ValueError(problem or "the ladder has no words")
    except ValueError as cause:
        return LadderRow(number, (), start, end, str(cause), others)
    return LadderRow(number, words, start, end, "", others)


def _in_batches(rows: Iterable[T | None], size: int) -> Iterator[list[T]]:
    batch: list[T] = []
    has_paused = True
    for row in rows:
        if row is None:
            if not has_paused:
                yield from [batch, []] if batch else [[]]
            batch, has_paused = [], True
            continue
        batch.append(row)
        has_paused = False
        if len(batch) >= size:
            yield batch
            batch = []
    if batch:
        yield batch
