"""Detects the lists that have one entry on each line: plain lists and Hunspell dictionaries."""

from __future__ import annotations

import re

from wordladder.jobs.kernels.cleaning import content_of
from wordladder.jobs.kernels.word_runs import run_in
from wordladder.readers.detection import headings
from wordladder.readers.detection.headings import EVERY_COLUMN, named_column
from wordladder.readers.detection.sample import (
    Sample,
    heading_doubt,
    is_unlike_column,
    share,
    stands_out,
)
from wordladder.readers.list_file import ListFile
from wordladder.readers.passages import lines_of
from wordladder.readers.shapes import EntryPerLine, Hunspell, Note
from wordladder.readers.source import Source
from wordladder.text import excerpt

_STEMS_ONLY = Note(
    "read as a Hunspell dictionary, which holds stems only: plurals and other forms made by"
    " its affix rules are left out (Hunspell's unmunch writes them all)"
)


def detect_entry_per_line(source: Source, sample: Sample, column: str | None) -> EntryPerLine:
    """Finds the first entry, below any title and header.

    A first line such as `word` may be an entry. It counts as a header only if there is other
    evidence, such as `--column` or a file name that ends in `.csv`.
    """
    texts = [content_of(line.text) for line in sample.head]
    opening = texts[: sample.opening]
    is_prose = all(" " in text for text in opening) and share(str.isalpha, sample.body) > 0.5
    above = sample.opening if sample.is_underlined or is_prose else 0
    notes = [sample.title_note()] if above else []
    # In a spreadsheet, a title may stand above the header with no blank line between them.
    at = next((at for at in range(above, len(texts)) if not _is_phrase(texts[at])), above)
    if named_column([texts[above]], column) == 0:
        at = above
    number, first = sample.head[at].number, texts[at]
    if at + 1 == len(texts):
        return EntryPerLine(sample.head[above].number, notes=tuple(notes))
    if named_column([first], column) == 0:
        above = at + 1
    elif column not in (None, "1", EVERY_COLUMN):
        notes.append(Note(f"has only one column, so --column {column} does not apply"))
    elif source.is_spreadsheet and not column and headings.meaning(first) == "words":
        remark = f"took {excerpt(first)} for a header; --column 1 keeps it as a word"
        notes.append(Note(remark, number))
        above = at + 1
    elif (
        not column
        and first.isalpha()
        and (
            _might_be_heading(texts, at, sample.opening)
            or (source.is_spreadsheet and is_unlike_column(first, texts[at + 1 :]))
        )
    ):
        notes.append(heading_doubt(first, number))
    return EntryPerLine(sample.head[above].number, notes=tuple(notes))


def _is_phrase(text: str) -> bool:
    return " " in text and not run_in(text)


def _might_be_heading(texts: list[str], at: int, opening: int) -> bool:
    is_apart = opening == at + 1 and stands_out(texts[at], texts[at + 1 :])
    return is_apart or texts[at].lower() in ("word", "words", "wordlist")


def detect_hunspell(file: ListFile, sample: Sample) -> Hunspell | None:
    """Looks for two of three signs: a count on the first line, affix flags, and the name `.dic`."""
    has_count = content_of(sample.head[0].text).isdigit()
    flagged = share(lambda line: re.match(r"[^\s/,;]+/\S+(\s|$)", line.text), sample.lines)
    if sum([has_count, flagged > 0.1, file.source.suffix == ".dic"]) < 2:
        return None
    # The count may come below a licence, whose lines begin with a tab.
    lines = (line for line in lines_of(file.passages) if content_of(line.text))
    first = next((line for line in lines if line.text[0] != "\t"), None)
    first_line = first.number + 1 if first and content_of(first.text).isdigit() else 1
    return Hunspell(first_line, notes=(_STEMS_ONLY,))
