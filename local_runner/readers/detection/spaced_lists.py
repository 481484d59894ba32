"""Detects lists with only spaces between the things on a line: columns, words or definitions."""

from __future__ import annotations

import re
from collections.abc import Sequence
from itertools import pairwise

from wordladder.jobs.kernels.cleaning import content_of
from wordladder.jobs.kernels.word_runs import LINKING_WORD, run_in
from wordladder.readers.cells import Row
from wordladder.readers.detection import headings
from wordladder.readers.detection.columns import number_columns
from wordladder.readers.detection.headings import EVERY_COLUMN
from wordladder.readers.detection.sample import Sample, are_quoted, share, stands_out
from wordladder.readers.detection.table_layout import detect_table
from wordladder.readers.list_file import ListFile
from wordladder.readers.ratings import NO_ACCIDENT
from wordladder.readers.shapes import Cut, Definitions, EveryCell, Note, Shape, TextRows
from wordladder.text import excerpt

_DEFINITION_MARKS = tuple("([{<-–—=:/")


def detect_spaced(
    file: ListFile, sample: Sample, body: list[str], column: str | None, keep_symbols: bool
) -> Shape | None:
    """The shape, or None if the spaces are inside the entries, as in a list of phrases."""
    cut = Cut("spaces")
    rows = [Row(0, text.split()) for text in body]
    is_long = share(lambda row: len(row.cells) > 1, rows) >= 0.9
    is_even = is_long and len({len(row.cells) for row in rows[1:]}) == 1
    if column not in (None, "1", EVERY_COLUMN) and is_long:
        return detect_table(file, sample, cut, column)
    if is_even and number_columns(rows) and not _are_definitions(body):
        return detect_table(file, sample, cut, column)
    is_wrapped = is_long and not column and _are_wrapped_words(body)
    if is_wrapped or column == EVERY_COLUMN:
        first_line, notes = _under_title(sample)
        note = Note("read every word on each line; --column 1 takes only the first")
        is_quoted = are_quoted(cell for row in rows for cell in row.cells)
        return EveryCell(TextRows(cut, first_line), is_quoted, notes=(*notes, note))
    if _are_definitions(body) or (is_long and column == "1"):
        first_line, notes = _under_title(sample)
        note = Note(
            "read the first word of each line, and took the rest for its definition;"
            " --column all takes every word"
        )
        return Definitions(first_line, notes=(*notes, note))
    if is_long and not keep_symbols:
        raise file.source.ambiguity(
            f"has several words on each line, such as {excerpt(body[0])}; take the first of"
            " each with --column 1, all of them with --column all, or whole phrases with"
            " --keep-symbols",
            sample.lines[-len(sample.body)].number,
        )
    return None


def is_plainly_defined(content: str) -> bool:
    """Whether capitals, or a mark such as a dash, set a line's first word apart from the rest."""
    word, *rest = content.split(None, 1)
    if not rest:
        return False
    return (word.isupper() and not rest[0].isupper()) or rest[0].startswith(_DEFINITION_MARKS)


def _are_definitions(texts: Sequence[str]) -> bool:
    """Whether each line is a word and its definition, rather than a phrase or a row of words."""
    long = [text for text in texts if len(text.split()) > 1]
    if share(is_plainly_defined, long) > 0.6:
        # Some tournament lists are in capitals and define only the stems, so fewer definitions
        # are enough there. In any other list, a few lines like `DNA test` are phrases.
        capitals = share(lambda text: text.split()[0].isupper(), texts)
        return len(long) > 0.7 * len(texts) or (capitals > 0.9 and len(long) > 0.2 * len(texts))

    def reads_as_definition(text: str) -> bool:
        rest = text.lower().split()[1:]
        has_link = any(re.fullmatch(LINKING_WORD, token) for token in rest)
        return len(rest) > 1 and (has_link or any(mark in text for mark in ".,;(["))

    return len(long) >= 0.9 * len(texts) and share(reads_as_definition, long) >= 0.5


def _are_wrapped_words(texts: Sequence[str]) -> bool:
    """Whether one list of words is wrapped over the lines: all sorted, or all of one length."""
    others = [text for text in texts if not run_in(text)]
    # Check for definitions without the runs, since one run can have more words than all the rest.
    if len(texts) > len(others) > len(texts) / 2 and _are_definitions(others):
        return False
    tokens = [token for text in texts for token in text.lower().split()]
    is_sorted = share(lambda pair: pair[0] <= pair[1], pairwise(tokens)) > 0.9
    is_even = len(set(map(len, tokens))) == 1
    return len(tokens) >= 3 * len(texts) and (is_even or (is_sorted and len(tokens) >= NO_ACCIDENT))


def _under_title(sample: Sample) -> tuple[int, list[Note]]:
    """The number of the first line below the title, and a note if there is a title."""
    title = _title_lines(sample)
    if any(run_in(content_of(line.text)) for line in sample.head[:title]):
        title = 0
    return sample.head[title].number, [sample.title_note()] if title else []


def _title_lines(sample: Sample) -> int:
    """How many lines at the top are a title, in a list of definitions or of wrapped words."""
    texts = [content_of(line.text) for line in sample.head]
    above = sample.opening or 1
    title, rest = texts[0], texts[above:]
    if not rest:
        return 0
    meanings = [headings.meaning(name) for name in title.split()]
    is_header = meanings[0] == "words" and len(meanings) <= 4 and "text" in meanings
    firsts = [text.split()[0].lower() for text in rest]
    is_sorted = len(rest) >= NO_ACCIDENT and firsts == sorted(firsts)
    is_out_of_order = is_sorted and title.split()[0].lower() > firsts[0]
    is_set_apart = sample.is_underlined or title.endswith(":") or stands_out(title, rest)
    # In a title such as `NASPA Word List`, the first word looks like an entry. The others do not.
    is_title_case = all(not name[0].islower() for name in title.split()) and stands_out(
        title.partition(" ")[2], [text.partition(" ")[2] for text in rest]
    )
    return above if is_header or is_out_of_order or is_set_apart or is_title_case else 0
