"""Tells which shape a list has, and reads it accordingly.

A shape must hold for most of the sample, so a few odd lines never change how a list is read: they
are skipped and counted. Every guess leaves a note, and what cannot be told apart is refused.
"""

from __future__ import annotations

import re
from collections.abc import Iterator
from functools import partial

from wordladder.words import headings, spaced
from wordladder.words.cells import Row, rows_of
from wordladder.words.columns import (
    EVERY_COLUMN,
    named_column,
    names_words,
    number_columns,
)
from wordladder.words.echo import excerpt
from wordladder.words.entries import Sieve
from wordladder.words.passages import Line, Passage, content_of, lines_of
from wordladder.words.plain_lists import is_hunspell, read_hunspell, read_plain
from wordladder.words.ratings import Listing, is_number
from wordladder.words.sample import (
    DECLARATION,
    Sample,
    heading_doubt,
    is_ruled,
    is_token,
    share,
    stands_out,
)
from wordladder.words.separators import Cut, find_cut
from wordladder.words.source import Source
from wordladder.words.tables import Table, read_cells, read_table
from wordladder.words.word_runs import run_in

_DEFINITION_WORDS = 20


class ListFile:
    """One file's text, on its way to being words."""

    def __init__(
        self, source: Source, passages: list[Passage], sieve: Sieve, column: str | None
    ) -> None:
        self._source = source
        self._passages = passages
        self._sieve = sieve
        self._column = column
        self._sample = Sample(passages)

    def read(self) -> Listing:
        source, passages, sample = self._source, self._passages, self._sample
        if not sample.head:
            return Listing([])
        first = content_of(sample.head[0].text)
        if re.match(r"<(!doctype|html|\?xml)", first, re.IGNORECASE):
            raise source.error("is a web page or XML, not a list; get the plain text (raw) file")
        if self._is_json(first):
            from wordladder.words.json_lists import read_json

            return read_json(source, passages, self._sieve, self._column)
        if is_hunspell(source, sample):
            return read_hunspell(source, passages, self._sieve)
        body = sample.body
        listing = None if share(str.isalpha, body) > 0.8 else self._read_several_a_line(body)
        return listing or read_plain(source, passages, sample, self._sieve, self._column)

    def _is_json(self, first: str) -> bool:
        starts = [content_of(line.text) for line in self._sample.head[:3]]
        if re.match(DECLARATION, first) or any(re.match(r'[\[{]+\s*"', text) for text in starts):
            return True
        if first.startswith("//"):
            first = next((text for text in starts if not text.startswith("//")), first)
        if first in ("[", "{") and self._source.suffix != ".json":
            # A sorted list with symbols may begin with a bracket as an entry.
            return share(str.isalpha, self._sample.body) < 0.5
        is_closed = self._passages[-1].text.rstrip().endswith(("]", "}"))
        return first.startswith(("[", "{")) and (
            self._source.suffix == ".json"
            or bool(re.match(r""".\s*["'\[\]{}]""", first))
            or (is_closed and (len(self._sample.head) == 1 or not first.endswith(("]", "}"))))
        )

    def _read_several_a_line(self, body: list[str]) -> Listing | None:
        """The words, unless the list has one entry on each line after all."""
        if len(body) > 1 and is_token(body[-1]) and all(_tokens(text) > 3 for text in body[:-1]):
            # The last line of a wrapped list may hold a single word.
            body = body[:-1]
        if listing := self._read_one_line(body):
            return listing
        if cut := find_cut(self._sample, body, self._column):
            return self._read_table(cut)
        return self._read_spaced(body)

    def _read_one_line(self, body: list[str]) -> Listing | None:
        """The words, if they are all on the last line, under a title or none."""
        *above, last = (content_of(line.text) for line in self._sample.head)
        separator = max("\t,;|", key=last.count)
        cut: Cut = partial(rows_of, separator=separator) if separator in last else spaced.token_rows
        rows = list(cut(self._sample.head[-1:]))
        cells = rows[0].cells if rows else []
        words = sum(map(is_token, cells))
        is_named = named_column(above, self._column) is not None
        if words < (3 if above else 2) or not (is_named or self._column in (None, EVERY_COLUMN)):
            return None
        if words < 0.6 * len(cells) or (words < 4 and any(map(is_number, cells))):
            return None
        could_be_definition = (
            separator not in last and len(cells[0]) > 1 and words < _DEFINITION_WORDS
        )
        if could_be_definition and spaced.is_plainly_defined(last):
            return None
        if names_words(rows[0]) and all(map(headings.meaning, cells)):
            return None
        first_line = rows[0].line
        if above:
            is_heading = is_named or stands_out(above[0], cells) or above[0].endswith(":")
            is_heading = is_heading or headings.meaning(above[0]) == "words"
            # Nothing tells whether a lone word like the rest is a title or the first of them.
            is_doubtful = len(body) == 2 == len(above) + 1 and above[0].isalpha() and not is_heading
            is_apart = (
                len(body) == 1
                or (len(above) == 1 and (is_heading or _tokens(above[0]) > 1))
                or (is_doubtful and separator in last)
                or (is_heading and separator in last and _is_name_over_prose(above))
            )
            is_unlike = stands_out(above[0], cells) or words >= 3 * max(map(_tokens, above))
            is_row = len(next(cut(self._sample.head), rows[0]).cells) >= words
            if not (is_apart and (is_unlike or is_named)) or (is_row and separator in last):
                return None
            if any(map(run_in, above)):
                return None
            if is_doubtful:
                first_line = self._sample.head[0].number
                self._source.note(heading_doubt(above[0]), first_line)
            else:
                self._note_title()
        self._source.note("read the words on this line one by one", rows[0].line)
        return read_cells(rows, cut(self._lines_from(first_line)), self._sieve)

    def _read_spaced(self, body: list[str]) -> Listing | None:
        rows = [Row(0, text.split()) for text in body]
        is_long = share(lambda row: len(row.cells) > 1, rows) >= 0.9
        is_even = is_long and len({len(row.cells) for row in rows[1:]}) == 1
        if self._column not in (None, "1", EVERY_COLUMN) and is_long:
            return self._read_table(spaced.token_rows)
        if is_even and number_columns(rows) and not spaced.are_definitions(body):
            return self._read_table(spaced.token_rows)
        is_wrapped = is_long and not self._column and spaced.are_wrapped_words(body)
        if is_wrapped or self._column == EVERY_COLUMN:
            lines = self._lines_under_title()
            self._source.note("read every word on each line; --column 1 takes only the first")
            return read_cells(rows, spaced.token_rows(lines), self._sieve)
        if spaced.are_definitions(body) or (is_long and self._column == "1"):
            lines = self._lines_under_title()
            self._source.note(
                "read the first word of each line, and took the rest for its definition;"
                " --column all takes every word"
            )
            entries = ((_entry_on(text), at) for at, line in lines if (text := content_of(line)))
            return Listing([word for entry in entries for word in self._sieve.words_in(*entry)])
        if is_long and not self._sieve.spelling.keep_symbols:
            raise self._source.ambiguity(
                f"has several words on each line, such as {excerpt(body[0])}; take the first of"
                " each with --column 1, all of them with --column all, or whole phrases with"
                " --keep-symbols",
                self._sample.lines[-len(self._sample.body)].number,
            )
        return None

    def _read_table(self, cut: Cut) -> Listing:
        # A quoted cell may span lines, so the head is cut from the file's own run of lines.
        last = self._sample.head[-1].number
        head = []
        for row in cut(self._lines_from(1)):
            if row.line > last:
                break
            head.append(row)
        spread = [
            row for line in self._sample.lines[len(self._sample.head) :] for row in cut([line])
        ]
        gap = self._sample.head[self._sample.opening].number
        opening = sum(row.line < gap for row in head)
        table = Table(head + spread, cut(self._lines_from(1)), opening)
        return read_table(self._source, table, self._sieve, self._column)

    def _lines_from(self, first: int) -> Iterator[Line]:
        lines = lines_of(self._passages)
        return (line for line in lines if line.number >= first and not is_ruled(line.text))

    def _lines_under_title(self) -> Iterator[Line]:
        title = spaced.title_lines(self._sample)
        if any(run_in(content_of(line.text)) for line in self._sample.head[:title]):
            title = 0
        if title:
            self._note_title()
        return self._lines_from(self._sample.head[title].number)

    def _note_title(self) -> None:
        number, text = self._sample.head[0]
        self._source.note(f"took {excerpt(content_of(text))} for a title", number)


def _entry_on(content: str) -> str:
    """The headword of a definition, or the whole line if that is only the start of a run."""
    word = spaced.headword(content)
    return content if word.endswith((",", ";", "|")) and run_in(content) else word


def _is_name_over_prose(texts: list[str]) -> bool:
    """Whether lines are a title of one word and remarks on it, and not rows or definitions."""
    name, *remarks = texts
    return _tokens(name) == 1 and all(
        " " in re.split("[\t,;|]", text)[0] and not spaced.is_plainly_defined(text)
        for text in remarks
    )


def _tokens(text: str) -> int:
    return len(re.findall(r"[^\s,;|]+", text))
