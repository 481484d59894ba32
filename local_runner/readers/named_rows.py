"""Gives the rows of a file of pairs, ladders or puzzles, with their cells by name."""

from __future__ import annotations

import json
import re
from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from functools import lru_cache
from itertools import chain, count, dropwhile, islice
from typing import Any

from wordladder.jobs.kernels.cleaning import content_of, is_ruled, unquoted
from wordladder.jobs.kernels.spelling import PADDING
from wordladder.readers.columns import case_of, is_word, tidied
from wordladder.readers.documents import Document
from wordladder.readers.replies import ReplyReader
from wordladder.readers.rows import (
    BLANK,
    TOP_ROWS,
    Cells,
    Row,
    cells_of,
    columns_named,
    contents,
    cut_rows,
    meaning,
    opened_parquet,
    plain,
    sheet_rows,
    takes_in_rows,
)
from wordladder.readers.source import Source
from wordladder.readers.unpacking import (
    PARQUET,
    Line,
    Part,
    Passage,
    check_whole,
    parts_of,
    passages_of,
    side_encoding,
)
from wordladder.text import excerpt

# A row's number, its own cells, its other cells if they are kept, and what is wrong with it. Its
# own cells are called start, end and ladder. A file with no header has one, which is called line.
NamedRow = tuple[int, dict[str, Any], Cells | None, str]

_SEPARATORS = "\t,;|"
# The usual form of a pair. A line that matches this skips the slower, general parsing.
_USUAL_PAIR = re.compile(r'("?)(\w+)\1 ?(?:[,;\t ]|->) ?\1(\w+)\1')
_SPACED_WORD = r"""("[^"]*"|“[^”“]*”|'[^']*'(?!\S)|\S+)"""
_PAIR_CHARACTERS = 10_000
_PARQUET_ROWS = 4096


def words_on(content: str) -> list[str]:
    """The words of a line without their quotes, whichever separator the line uses."""
    if usual := _USUAL_PAIR.fullmatch(content):
        return [usual[2], usual[3]]
    outside = re.sub('"[^"]*"', "", content)
    mark = next((each for each in ("->", "→", *_SEPARATORS) if each in outside), "")
    cells = cells_of(content, mark) if len(mark) == 1 else content.split("->")
    if len(cells := [cell for cell in cells if cell.strip(PADDING)]) == 1:
        # A spreadsheet with both words in one cell may put quotes around the two.
        whole = cells[0][1:-1] if re.fullmatch('"[^"]*"', cells[0]) else cells[0]
        cells = re.findall(_SPACED_WORD, whole)
    return [word for cell in cells if (word := unquoted(cell))]


def column_types(source: Source) -> dict[str, Any]:
    """The Arrow type of each column of one file, if it is Parquet."""
    # Only a regular file is looked into, because any other can be read just once.
    is_file = source.is_regular_file()
    if next(source.blocks(), b"").startswith(PARQUET) if is_file else source.suffix == ".parquet":
        for part in parts_of(source):
            with opened_parquet(part) as file:
                return {field.name: field.type for field in file.schema_arrow}
    return {}


class Table:
    """`needed` are the columns that it must have. Each of its files has its own header."""

    def __init__(
        self,
        source: Source,
        encoding: str | None,
        needed: tuple[str, ...],
        kept: list[str] | None,
        replies: ReplyReader | None = None,
    ) -> None:
        self._replies, self._column = replies, (replies and replies.column) or "ladder"
        self._source, self._needed, self._kept = source, needed, kept
        self._encoding = side_encoding(source, encoding)
        self._is_of_pairs, self._notes = "ladder" not in needed, set[str]()

    def rows(self) -> Iterator[NamedRow | None]:
        """None says that a pipe has paused, so that what has come so far can be answered."""
        check_whole(self._source)
        for part in parts_of(self._source):
            if part.kind == "parquet":
                yield from self._of_parquet(part)
            elif part.kind == "xlsx":
                yield from self._of_sheet(part)
            else:
                yield from self._of_text(part)

    def _own(self, names: Iterable[str]) -> dict[str, str]:
        return _own_names(tuple(names), self._needed, self._column)

    def _missing(self, found: str, line: int | None = None) -> Exception:
        of_ladders = f"a column called {self._column} (--ladder-column gives another name)"
        wanted = "columns called start and end" if self._is_of_pairs else of_ladders
        return self._source.error(f"expected a header with {wanted}, found {excerpt(found)}", line)

    def _note(self, remark: str, line: int) -> None:
        if remark not in self._notes:
            self._notes.add(remark)
            self._source.note(remark, line)

    def _take_names(self, names: Sequence[str], line: int) -> dict[str, str]:
        if not (own := self._own(names)):
            raise self._missing(", ".join(names), line)
        if self._kept == []:
            self._kept += [name for name in names if name not in own.values()]
        return own

    def _named(self, number: int, cells: dict[str, Any], problem: str = "") -> NamedRow:
        if not (names := self._own(cells)):
            problem = f"has no field called {self._column if self._replies else 'start or end'}"
            names = _own_names(tuple(cells), ("start", "end"), "")  # such a row still has its par
        own = {role: cells.pop(name) for role, name in names.items()}
        return number, own, None if self._kept is None else cells, problem

    def _of_parquet(self, part: Part) -> Iterator[NamedRow]:
        with opened_parquet(part) as file:
            own = self._take_names(names := file.schema_arrow.names, part.first_line - 1)
            read = list(own.values()) if self._kept is None else names
            batches = file.iter_batches(_PARQUET_ROWS, columns=read, use_threads=False)
            rows = (row for batch in batches for row in batch.to_pylist())
            yield from map(self._named, count(part.first_line), rows)

    def _of_sheet(self, part: Part) -> Iterator[NamedRow | None]:
        rows = sheet_rows(part, None)
        top = list(islice(rows, TOP_ROWS))
        lines = [(number, "\t".join(cells)) for number, cells in top]
        if header := self._header_among(lines):
            return self._under_header(chain(top[header[0] :], rows), "")
        return self._of_lines(chain(lines, ((number, "\t".join(x)) for number, x in rows)))

    def _of_text(self, part: Part) -> Iterator[NamedRow | None]:
        passages, head = passages_of(part, self._encoding), list[Passage]()
        top: list[Line] = []
        for passage in passages:
            head.append(passage)
            more = passage.lines()
            top += more if top else dropwhile(lambda line: not _is_content(line[1]), more)
            if len(top) > TOP_ROWS or (top and not passage.text):
                break
        if not top and self._source.is_regular_file():
            what = "two words" if self._is_of_pairs else "a ladder"
            raise self._source.error(f"is empty; write {what} on each line")
        lines = chain(
            top,
            [None] * bool(head and not head[-1].text),
            chain.from_iterable(each.lines() if each.text else [None] for each in passages),
        )
        top = top[: 4 * TOP_ROWS]
        if top and re.match(r'\s*(\[\s*($|\{|\[\s*("|$))|\{\s*("|$))', top[0][1]):
            objects = [_object_in(text) for _, text in top if text.startswith(("{", " {"))]
            if top[0][1].lstrip()[0] == "{" and any(self._own(each) for each in objects if each):
                return self._of_lines(lines)
            if (first := _object_in(top[0][1])) and not _arrays_of_rows(first):
                raise self._missing(", ".join(first), top[0][0])
            return self._of_document(part, Document(part.source, chain(head, passages)))
        if not (header := self._header_among(top)):
            return self._of_lines(lines)
        return self._under_header(cut_rows(islice(lines, header[0], None), header[1]), header[1])

    def _header_among(self, top: list[Line]) -> tuple[int, str] | None:
        """Which line is the header, and its separator. Without one, the lines must need none."""
        above: list[Line] = []
        for at, (number, text) in enumerate(top[:TOP_ROWS]):
            marks = [mark for mark in _SEPARATORS if mark in text] or [","]
            for mark in marks if _is_content(text) and len(text) < _PAIR_CHARACTERS else ():
                names = tidied(cells_of(text, mark))
                is_pair = self._is_of_pairs and any(_is_pair(each) for _, each in above)
                if self._own(names) and not (is_pair and len(names) == 2):
                    if above:
                        self._note(f"took {excerpt(above[0][1])} for a title", above[0][0])
                    if len(names) == 2 and self._is_of_pairs and plain(names[0])[:5] != "start":
                        advice = "to ask for that pair, put a space between the words"
                        self._note(f"took {excerpt(text)} for a header; {advice}", number)
                    return at, mark
            above += [(number, text)] * _is_content(text)
        texts = [content_of(text)[:_PAIR_CHARACTERS].strip(_SEPARATORS) for _, text in above]
        if texts and self._replies:
            if self._replies.column or not self._replies.is_reply(texts[0]):
                raise self._missing(texts[0], above[0][0])
        elif texts and re.search(f"[{_SEPARATORS}]", texts[0]):
            first, *rows = map(words_on, texts)
            is_named = any(meaning(name) in ("start", "end") for name in first)
            is_wide = all(len(row) > 2 for row in [first, *rows]) and (rows or is_named)
            has_no_pair = not any(len(row) == 2 and all(map(is_word, row)) for row in rows)
            if is_wide or (is_named and rows and has_no_pair):
                raise self._missing(texts[0], above[0][0])
        elif len(texts) > 1 and all(map(is_word, texts)):
            raise self._source.error("has one word on each line; write two", above[0][0])
        return None

    def _under_header(
        self, rows: Iterator[Row | None], separator: str
    ) -> Iterator[NamedRow | None]:
        line, header = next(rows) or (0, [])
        names: list[str] = []
        for name in "\0".join(each.strip(PADDING) for each in header).rstrip("\0").split("\0"):
            names.append(_unused(name, len(names), names))
        own, width = self._take_names(names, line), len(names)
        for row in rows:
            if not row:
                yield None
                continue
            number, cells = row
            text, problem = (separator or "\t").join(cells), ""
            if not text.strip(PADDING + separator) or is_ruled(text):
                continue
            if "\n" in text and separator and takes_in_rows(cells, separator, width):
                remark = "a quoted cell takes in a line that looks like a row; is a quote astray?"
                self._note(remark, number)
            if self._is_of_pairs and (len(cells) == 1 or (width == 2 and " # " in text)):
                yield from self._of_lines([(number, text)], is_reversed=own["end"] == names[0])
                continue
            named = dict(zip(names, cells + [""] * (width - len(cells)), strict=False))
            if len(cells) > width and "".join(cells[width:]).strip(PADDING):
                # A ladder with commas and no quotes makes extra cells.
                if names[-1] == own.get("ladder"):
                    named[names[-1]] = (separator or " ").join(cells[width - 1 :])
                elif self._is_of_pairs and width > 2:
                    named |= {_unused("", at, names): cells[at] for at in range(width, len(cells))}
                elif self._is_of_pairs:
                    yield number, {"line": text}, None, ""
                    continue
                else:
                    problem = "has more cells than the header; put quotes around such a cell"
            yield self._named(number, named, problem)

    def _of_lines(
        self, lines: Iterable[Line | None], is_reversed: bool = False
    ) -> Iterator[NamedRow | None]:
        """Each line is a JSON object, or else the pair or the ladder itself."""
        for line in lines:
            if not line:
                yield None
            elif self._is_of_pairs and (usual := _USUAL_PAIR.fullmatch(line[1])):
                yield (
                    line[0],
                    {"line": usual.group(3, 2) if is_reversed else usual.group(2, 3)},
                    None,
                    "",
                )
            elif not (content := content_of(line[1])).strip(BLANK) or is_ruled(content):
                continue
            elif content[0] != "{":
                text = content[:_PAIR_CHARACTERS] if self._is_of_pairs else content
                yield line[0], {"line": words_on(text)[::-1] if is_reversed else text}, None, ""
            elif (cells := _object_in(line[1])) is None:
                yield line[0], {}, None, f"is not a whole JSON object: {excerpt(content)}"
            else:
                yield self._named(line[0], cells)

    def _of_document(self, part: Part, document: Document) -> Iterator[NamedRow]:
        """The rows are the file's objects, or those of the one array that it has."""
        items = document.values()
        if len(items) == 1 and not (isinstance(items[0], dict) and self._own(items[0])):
            if len(arrays := _arrays_of_rows(items[0])) != 1:
                raise part.source.error(f"has {len(arrays)} arrays of rows; give a file with one")
            items = arrays[0]
        objects = [item for item in items if isinstance(item, dict)]
        if objects and not any(map(self._own, objects)):
            raise self._missing(", ".join(objects[0]), part.first_line)
        for item in items:
            first = next(iter(item), "") if isinstance(item, list | dict) else item
            number = part.first_line - 1 + document.line_of(str(first))
            if isinstance(item, dict):
                yield self._named(number, item)
            else:
                is_list = isinstance(item, list) and all(isinstance(word, str) for word in item)
                yield number, {"line": item if is_list else str(item)}, None, ""


@lru_cache(64)
def _own_names(names: tuple[str, ...], needed: tuple[str, ...], ladder: str) -> dict[str, str]:
    """The name of the column for each of start, end and ladder. Empty unless all `needed` are."""
    ladders = [name for name in names if "ladder" in needed and plain(name) == plain(ladder)]
    rest = [name for name in names if name not in ladders]
    own = {role: rest[at] for role in ("start", "end") for at in columns_named(rest, role)[:1]}
    own |= {"ladder": ladders[0]} if ladders else {}
    # By itself, a name such as `source` or `to` may well mean something else.
    if len(alone := [role for role in own if role != "ladder"]) == 1:
        is_clear = plain(own[alone[0]]).startswith(("start", "end", "goal", "target"))
        own = own if is_clear else {role: own[role] for role in own if role == "ladder"}
    return own if all(role in own for role in needed) else {}


def _is_content(text: str) -> bool:
    """A header may begin with a column called `#`."""
    return bool(re.match("#[,;|]", text) or [*contents([(0, text)])]) and text[:3] != "// "


def _is_pair(text: str) -> bool:
    words = words_on(content_of(text)[:_PAIR_CHARACTERS])
    return len(words) == 2 and all(map(is_word, words)) and case_of(words[0]) == case_of(words[1])


def _unused(name: str, at: int, names: list[str]) -> str:
    """A column with no name, or with a repeated one, gets its number."""
    numbered = (f"{name or 'column'}_{number}" for number in count(at + 1))
    return next(each for each in chain([name], numbered) if each and each not in names)


def _object_in(text: str) -> dict[str, Any] | None:
    with suppress(ValueError, RecursionError):
        if isinstance(value := json.loads(text), dict):
            return value
    return None


def _arrays_of_rows(value: Any) -> list[list[Any]]:
    if isinstance(value, dict):
        inner = [array for item in value.values() for array in _arrays_of_rows(item)]
        return [array for array in inner if array and isinstance(array[0], list | dict)]
    return [value] if isinstance(value, list) else []
