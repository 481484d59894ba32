"""Detects a list that has all its words on one line, with or without a title above that line."""

from __future__ import annotations

import re

from wordladder.jobs.kernels.cleaning import content_of
from wordladder.jobs.kernels.word_runs import run_in
from wordladder.readers.cutting import cut_lines
from wordladder.readers.detection import headings
from wordladder.readers.detection.columns import names_words
from wordladder.readers.detection.headings import EVERY_COLUMN, named_column
from wordladder.readers.detection.sample import (
    Sample,
    are_quoted,
    heading_doubt,
    is_token,
    stands_out,
    token_count,
)
from wordladder.readers.detection.spaced_lists import is_plainly_defined
from wordladder.readers.ratings import is_number
from wordladder.readers.shapes import Cut, EveryCell, Note, TextRows

# A line with this many words is a list, even if it begins as a definition does.
_DEFINITION_WORDS = 20


def detect_one_line(sample: Sample, body: list[str], column: str | None) -> EveryCell | None:
    *above, last = (content_of(line.text) for line in sample.head)
    separator = max("\t,;|", key=last.count)
    cut = Cut("separator", separator) if separator in last else Cut("spaces")
    rows = list(cut_lines(cut, sample.head[-1:]))
    cells = rows[0].cells if rows else []
    words = sum(map(is_token, cells))
    is_named = named_column(above, column) is not None
    if words < (3 if above else 2) or not (is_named or column in (None, EVERY_COLUMN)):
        return None
    if words < 0.6 * len(cells) or (words < 4 and any(map(is_number, cells))):
        return None
    could_be_definition = separator not in last and len(cells[0]) > 1 and words < _DEFINITION_WORDS
    if could_be_definition and is_plainly_defined(last):
        return None
    if names_words(rows[0]) and all(map(headings.meaning, cells)):
        return None
    first_line = rows[0].line
    notes = []
    if above:
        is_heading = is_named or stands_out(above[0], cells) or above[0].endswith(":")
        is_heading = is_heading or headings.meaning(above[0]) == "words"
        # One word above the line, written like the other words, may be a title or the first word.
        is_doubtful = len(body) == 2 == len(above) + 1 and above[0].isalpha() and not is_heading
        is_apart = (
            len(body) == 1
            or (len(above) == 1 and (is_heading or token_count(above[0]) > 1))
            or (is_doubtful and separator in last)
            or (is_heading and separator in last and _is_name_over_prose(above))
        )
        is_unlike = stands_out(above[0], cells) or words >= 3 * max(map(token_count, above))
        is_row = len(next(cut_lines(cut, sample.head), rows[0]).cells) >= words
        if not (is_apart and (is_unlike or is_named)) or (is_row and separator in last):
            return None
        if any(map(run_in, above)):
            return None
        if is_doubtful:
            first_line = sample.head[0].number
        notes.append(heading_doubt(above[0], first_line) if is_doubtful else sample.title_note())
    notes.append(Note("read the words on this line one by one", rows[0].line))
    return EveryCell(TextRows(cut, first_line), are_quoted(cells), notes=tuple(notes))


def _is_name_over_prose(texts: list[str]) -> bool:
    """Whether the lines are a one-word title and then remarks, rather than rows or definitions."""
    name, *remarks = texts
    return token_count(name) == 1 and all(
        " " in re.split("[\t,;|]", text)[0] and not is_plainly_defined(text) for text in remarks
    )
