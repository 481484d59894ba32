"""Detects the lists that have several things on a line: words, columns or definitions."""

from __future__ import annotations

import re
from collections.abc import Sequence
from itertools import pairwise

from wordladder.jobs.kernels.quoting import cells_of, unquoted
from wordladder.jobs.kernels.word_runs import LINKING_WORD, RUN_WORDS, SEPARATORS, run_in
from wordladder.readers.cells import Row, rows_of
from wordladder.readers.cutting import counted_cells, cut_lines
from wordladder.readers.detection import headings, tables
from wordladder.readers.detection.headings import EVERY_COLUMN, named_column
from wordladder.readers.detection.sample import Sample, are_quoted, is_token, share, stands_out
from wordladder.readers.detection.titles import doubt_heading, is_title_case, title_lines, top_of
from wordladder.readers.list_file import ListFile
from wordladder.readers.ratings import NO_ACCIDENT, is_number
from wordladder.readers.shapes import Cut, Definitions, EveryCell, Shape
from wordladder.text import excerpt

_MARKS = (*SEPARATORS[1:], ":", " - ", " – ", " — ", "=")
_OPENS_DEFINITION = r"\S+\s+(an?|the|to) "


def detect_rows(file: ListFile, sample: Sample) -> Shape | None:
    """The shape, or None if each line is one entry, as in a list of phrases."""
    body = sample.body
    if len(body) > 1 and is_token(body[-1]) and all(_token_count(text) > 3 for text in body[:-1]):
        body = body[:-1]  # the last line of a wrapped list may hold a single word
    if len(body) > 1 and is_token(body[0]) and all(_token_count(text) > 2 for text in body[1:]):
        body = body[1:]  # and the first may be a title
    if shape := _detect_one_line(file, sample):
        return shape
    if cut := _cut_of_table(sample, body, file.reading.column):
        return tables.detect_table(file, sample, cut)
    return _detect_spaced(file, sample, body)


def _detect_one_line(file: ListFile, sample: Sample) -> EveryCell | None:
    (*above, last), column = sample.texts, file.reading.column
    separator = max(SEPARATORS, key=last.count)
    cut = Cut("separator", separator) if separator in last else Cut("spaces")
    cells = next((row.cells for row in cut_lines(cut, sample.head[-1:])), [])
    words, is_named = sum(map(is_token, cells)), named_column(above, column) is not None
    is_header = headings.are_only_names(cells)
    is_list = words >= max(3 if above else 2, 0.6 * len(cells)) and not is_header
    is_row = words < 4 and any(map(is_number, cells))
    may_be_defined = cut.at == "spaces" and words < RUN_WORDS and last[1:2] != " "
    is_defined = may_be_defined and _is_plainly_defined(last)
    if not is_list or is_row or is_defined or not (is_named or column in (None, EVERY_COLUMN)):
        return None

    def fits(text: str) -> bool:
        if separator in text:
            row = cells_of(text, separator)
            return len(row) >= words or (len(row) > 1 and all(map(is_token, row)))
        is_like = not (stands_out(text, cells) or sample.opening) and words < 3 * _token_count(text)
        return _is_plainly_defined(text) or (is_like and cut.at == "spaces")

    is_headed = is_named and separator not in "".join(above)
    title = len(above) if is_headed else title_lines(file, sample, fits)
    if rest := above[title:]:
        # One more line may stand above: the first word, or a remark that is skipped as a phrase.
        is_word = rest[0].isalpha()
        is_like_last = cut.at == "spaces" or separator in rest[0] or run_in(rest[0])
        if rest[1:] or is_like_last or (title and is_word):
            return None
        if is_word:
            doubt_heading(file, rest[0], sample.head[0].number)
    top = top_of(file, sample, title, spaces=" " * (cut.at == "spaces"))
    file.note("read the words on this line one by one", sample.head[-1].number)
    return EveryCell(cut, are_quoted(cells), top)


def _cut_of_table(sample: Sample, body: list[str], column: str | None) -> Cut | None:
    """How to cut the lines, if a tab, a number or a mark divides them into columns."""
    # An entry never has a tab in it, so a few are enough. A list may define only some of its words.
    if share(lambda text: "\t" in text, body) >= (0.2 if len(body) >= 10 else 0.3):
        # Some files line their columns up with several tabs in a row. Those mark no empty cells.
        cuts = Cut("separator", "\t"), Cut("tab runs")
        widths = [{len(row.cells) for row in cut_lines(cut, sample.lines)} - {1} for cut in cuts]
        return cuts[len(widths[1]) == 1 < len(widths[0])]
    # Look for counts before commas, because a count such as 1,234 has a comma in it.
    others = [text for text in body if not _is_counted(text)]
    if len(others) * 2 <= len(body) and sum(map(is_token, others)) < 0.35 * len(body):
        return Cut("numbers")
    marks = [mark for mark in _MARKS if any(mark in text for text in sample.texts + body)]
    for mark in marks:
        for _, cells in rows_of(sample.head[:10], mark):
            is_header = headings.names_words(cells) or named_column(cells, column) is not None
            if is_header and len(cells) > 1 and not re.search("[,;|]", "".join(cells)):
                return Cut("separator", mark)
    if found := next((mark for mark in marks if _separates(mark, body, column)), None):
        return Cut("separator", found)
    # A quoted word on each line is a CSV file with one column.
    is_quoted = share(lambda text: is_token(text) and unquoted(text) != text, body) > 0.5
    return Cut("separator", ",") if is_quoted else None


def _is_counted(content: str) -> bool:
    """Whether a line is one entry with a number or a bullet beside it."""
    texts = [cell for cell in counted_cells(content) if not is_number(cell)]
    return len(texts) == 1 and texts[0] != content and is_token(texts[0])


def _separates(mark: str, body: list[str], column: str | None) -> bool:
    """Whether a mark separates columns, rather than only appearing in numbers or definitions."""
    rows = [Row(0, cells) for text in body if mark in text and (cells := cells_of(text, mark))]
    if len(rows) * 2 <= len(body):
        return False
    numbers = tables.number_columns(rows)
    texts = ((cell for at, cell in enumerate(row.cells) if at not in numbers) for row in rows)
    firsts = [next(filter(None, cells), "") for cells in texts]
    if share(is_token, firsts) >= 0.5:
        return True
    if share(lambda cell: any(other in cell for other in _MARKS if other != mark), firsts) > 0.5:
        return False
    # The first column holds phrases, so the lines may be prose. A table has an even width.
    width = tables.usual_width(rows)
    if column and column.isdecimal() and len(column) < 4 and int(column) > width:
        return False
    is_even = share(lambda row: len(row.cells) == width, rows) > 0.9
    has_column = bool(tables.letter_columns(rows) or numbers or column)
    return is_even and has_column and share(_is_plainly_defined, body) < 0.5


def _detect_spaced(file: ListFile, sample: Sample, body: list[str]) -> Shape | None:
    column, rows = file.reading.column, [Row(0, text.split()) for text in body]
    is_long = share(lambda row: len(row.cells) > 1, rows) >= 0.9
    is_even = is_long and len({len(row.cells) for row in rows[1:]}) == 1
    are_definitions = _are_definitions(body)
    is_chosen = is_long and column not in (None, "1", EVERY_COLUMN)
    if is_chosen or (is_even and tables.number_columns(rows) and not are_definitions):
        return tables.detect_table(file, sample, Cut("spaces"))
    if column == EVERY_COLUMN or (is_long and not column and _are_wrapped_words(body)):
        width = tables.usual_width(rows[1:] or rows)

        def is_wrapped(text: str) -> bool:
            is_set_apart = sample.opening or stands_out(text, body[1:])
            return not (
                headings.is_name_of_list(text) or (is_set_apart and _token_count(text) < width)
            )

        top = top_of(file, sample, title_lines(file, sample, is_wrapped), spaces=" ")
        file.note("read every word on each line; --column 1 takes only the first")
        return EveryCell(Cut("spaces"), are_quoted(cell for row in rows for cell in row.cells), top)
    if are_definitions or (is_long and column == "1"):
        is_marked = share(_is_plainly_defined, [text for text in body if " " in text]) > 0.6
        has_bare_words = any(" " not in text for text in body[1:])

        def is_defined(text: str) -> bool:
            if " " not in text or is_title_case(text, body[1:]):
                return " " not in text and has_bare_words and not stands_out(text, body[1:])
            if is_marked:
                return _is_plainly_defined(text)
            is_set_apart = stands_out(text, body[1:]) or text not in body or text.endswith(":")
            is_odd = is_set_apart or headings.is_name_of_list(text)
            return bool(re.match(_OPENS_DEFINITION, text)) or not is_odd

        top = top_of(
            file, sample, title_lines(file, sample, is_defined), spaces=" " * (not is_marked)
        )
        remark = "read the first word of each line, and took the rest for its definition"
        file.note(f"{remark}; --column all takes every word")
        return Definitions(top, is_marked, share(lambda row: is_number(row.cells[0]), rows) > 0.5)
    if is_long and not file.reading.spelling.keep_symbols:
        tokens = [share(is_token, (row.cell(at) for row in rows)) > 0.5 for at in range(20)]
        at = tokens.index(max(tokens)) + 1
        raise file.source.ambiguity(
            f"has several words on each line, such as {excerpt(body[0])}; take one of each with"
            f" --column {at}, all of them with --column all, or whole phrases with --keep-symbols",
            sample.lines[-len(sample.body)].number,
        )
    return None


def _token_count(text: str) -> int:
    return len(re.findall(rf"[^\s{SEPARATORS}]+", text))


def _is_plainly_defined(content: str) -> bool:
    """Whether capitals, or a mark such as a dash, set a line's first word apart from the rest."""
    word, rest, *_ = *content.split(None, 1), ""
    return bool(rest) and ((word.isupper() and not rest.isupper()) or rest[0] in "([{<-–—=:/")


def _are_definitions(texts: Sequence[str]) -> bool:
    """Whether each line is a word and its definition, rather than a phrase or a row of words."""
    long = [text for text in texts if len(text.split()) > 1]
    if share(_is_plainly_defined, long) > 0.6:
        # Some tournament lists are in capitals and define only the stems, so fewer definitions
        # are enough there. In any other list, a few lines like `DNA test` are phrases.
        capitals = share(lambda text: text.split()[0].isupper(), texts)
        return len(long) > 0.7 * len(texts) or (capitals > 0.8 and len(long) > 0.2 * len(texts))
    links = [re.findall(rf"(?<=\s)(?:{LINKING_WORD})(?!\S)", text.lower()) for text in long]
    # Prose uses words such as `of` again and again. A list of common words has each only once.
    are_repeated = sum(map(len, links)) >= 1.25 * len({link for each in links for link in each})

    def is_prose(at: int) -> bool:
        is_linked = links[at] and (are_repeated or re.match(_OPENS_DEFINITION, long[at].lower()))
        return len(long[at].split()) > 2 and bool(is_linked or re.search(r"[.,;(\[]", long[at]))

    return len(long) >= 0.9 * len(texts) and share(is_prose, range(len(long))) >= 0.5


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
