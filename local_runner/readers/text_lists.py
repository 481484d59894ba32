"""Gives the entries of a list that is text: a word on each line, definitions, or a table.

The shape is the one that `--list-format` states. Otherwise it follows from the separator that cuts
a sample of the lines evenly. If there is none, each line is one entry.
"""

from __future__ import annotations

import re
from collections.abc import Iterable, Iterator, Sequence
from itertools import chain, islice
from statistics import median
from typing import NamedTuple

from wordladder.jobs.kernels.cleaning import (
    SEPARATORS,
    content_of,
    entries_on,
    is_ruled,
    unquoted,
)
from wordladder.readers.columns import (
    Sample,
    are_names,
    case_of,
    header_row,
    is_word,
    position_of,
    refuse_doubtful_header,
    share,
    thinned,
    tidied,
    word_column,
)
from wordladder.readers.commonness import is_alphabetical, is_number
from wordladder.readers.entries import EVERY_COLUMN, Entries, Reading, Sieve
from wordladder.readers.rows import (
    BLANK,
    TOP_ROWS,
    cells_of,
    columns_named,
    contents,
    cut_rows,
    is_separator_hint,
    meaning,
)
from wordladder.readers.source import LINES_PER_PART
from wordladder.readers.tables import table_entries
from wordladder.readers.unpacking import Line, Passage
from wordladder.text import excerpt

_SAMPLE_CHARACTERS = 100_000
_TITLE_LINES = 8
# What ends a word and begins its definition.
_MARKS = (" - ", " -- ", " – ", " — ", "—", ": ", "：", " = ", " (", " [", "  ")
_BULLET = r"(?:[-*•+>][ \t]+|(\d+)[.)][ \t]*(?![\d\s]))"
# In `ICE CREAM a dessert`, the capitals show where the entry ends.
_FIRST_WORD = re.compile(r"[A-Z]+ [A-Z]{2,}(?= [a-z])|\S*")


class _Shape(NamedTuple):
    kind: str  # "lines", "words", "definitions" or "table"
    separator: str = ""


def text_entries(passages: Iterator[Passage], sieve: Sieve, is_sheet: bool) -> Iterator[Entries]:
    """`is_sheet` says that the file is named as a table, so that even one column has a header."""
    reading, head, size = sieve.reading, list[Passage](), 0
    while size < _SAMPLE_CHARACTERS and (passage := next(passages, None)):
        head.append(passage)
        size += len(passage.text)
    lines = [line for passage in head for line in passage.lines()]
    above = {} if reading.is_stated else title_of(lines, sieve)
    lines = [line for line in lines if line[0] not in above]
    top = list(islice(contents(lines), 2 * TOP_ROWS))
    sample = sorted({*top[:1], *contents(thinned(lines))}) if len(top) > TOP_ROWS else top
    texts = [text for _, text in sample]
    has_bullets = not reading.pattern and reading.list_format in (None, "counts")
    if has_bullets := has_bullets and share(re.compile(_BULLET).match, texts) > 0.6:
        texts = [re.sub(f"^{_BULLET}", "", text) for text in texts]
    shape = _shape_of(texts, [text for _, text in top], reading)
    if shape.kind == "lines" and top and not (has_bullets or reading.pattern):
        above |= _header_of_one_column(top, sample, sieve, is_sheet)
    passages = _without(chain(head, passages), above, sieve)
    if has_bullets:
        # The numbers of a numbered list of words may be ranks, so they become its first column.
        kept, shape = (r"\1\t", _Shape("table", "\t")) if shape.kind == "lines" else ("", shape)
        bullet = re.compile(f"(?m)^[ \t]*(?=[^#\n]){_BULLET}?")
        passages = (Passage(line, bullet.sub(kept, text)) for line, text in passages)
    if shape.kind == "lines":
        yield from (_lines_of(passage, sieve) for passage in passages)
    elif shape.kind == "table":
        sieve.list_format = {"\t": "tsv", " ": "counts"}.get(shape.separator, "csv")
        rows = cut_rows(chain.from_iterable(map(_table_lines, passages)), shape.separator)
        yield from table_entries(filter(None, rows), sieve, reading.column, shape.separator)
    else:
        sieve.list_format = shape.kind
        yield from (_cut_lines([*contents(each.lines())], shape, sieve) for each in passages)


def title_of(lines: Sequence[Line], sieve: Sieve) -> dict[int, tuple[str, str]]:
    """The first paragraph, if it is short and unlike the rest: each line's text and reason."""
    found = list(islice(contents(lines), 2 * TOP_ROWS))
    texts, by_number = [text for _, text in found], dict(lines[: 20 * TOP_ROWS])
    after = [by_number.get(number + 1, "#") for number, _ in found[:-1]]
    gaps = [at for at, text in enumerate(after, 1) if not text.strip(BLANK)]
    is_underlined = bool(after) and is_ruled(after[0]) and "|" not in after[0] + texts[0]
    if len(texts) > 1 and len(_pieces(texts[-1])) > 2 and len(_pieces(" ".join(texts[:-1]))) == 1:
        gaps.append(len(texts) - 1)  # a heading above one line that has all the words
    end = 1 if is_underlined else min(gaps, default=0)
    looks = [_look_of(text) for text in texts[end:]]
    for text in texts[:end]:
        names = _pieces(text) if len(_pieces(text)) > 1 else text.split()
        is_header = are_names(names) or position_of(sieve.reading.column, names) is not None
        is_entry = is_word(text) and (end > 1 or len(gaps) > 1 or not text[0].isupper())
        is_named = meaning(text) == "word" and text[0].isupper()
        is_alike = looks.count(_look_of(text)) > len(looks) // 10 and not is_named
        if is_header or len(entries_on(text)) > 1 or (not is_underlined and (is_entry or is_alike)):
            return {}
    if not 0 < end <= _TITLE_LINES:
        return {}
    sieve.note(f"took {excerpt(texts[0])} for a title", found[0][0])
    return {number: (text, "title") for number, text in found[:end]}


def _pieces(text: str) -> list[str]:
    return [piece for piece in tidied(re.split(f"[{SEPARATORS}]", text, maxsplit=200)) if piece]


def _look_of(text: str) -> tuple[object, ...]:
    """Lines of one list have the same look, and its title has another."""
    cells = _pieces(text) or [""]
    if len(cells) > 1:
        return is_word(cells[0]), is_number(cells[0])
    first = text.split()[0]
    return case_of(first), text[0].isdigit(), text[-1].isdigit(), first != text


def _shape_of(texts: list[str], top: list[str], reading: Reading) -> _Shape:
    stated = "lines" if reading.pattern else reading.list_format
    if stated in ("lines", "words"):
        return _Shape(stated)
    if stated == "tsv":
        return _Shape("table", "\t")
    if stated == "definitions":
        marks = [mark for mark in ("\t", *_MARKS) if _is_in_most(mark, texts)]
        return _Shape(stated, min(marks, key=lambda mark: _first_place(mark, texts), default=""))
    for text in top[:TOP_ROWS]:
        for separator in filter(text.__contains__, SEPARATORS):
            names = tidied(cells_of(text, separator))
            is_named = position_of(reading.column, names) is not None or are_names(names)
            is_named |= text == top[0] and bool(columns_named(names, "word"))
            if (
                is_named
                and len(names) > 1
                and share(re.compile(f"[{separator}]").search, texts) > 0.2
            ):
                return _Shape("table", separator)
    texts = [text.strip(SEPARATORS + " ") for text in texts]
    marks = [mark for mark in (*SEPARATORS, ":", *_MARKS) if _is_in_most(mark, texts)]
    marks.sort(key=lambda mark: (mark != "\t", _first_place(mark, texts), -len(mark)))
    for mark in marks:
        if mark not in _MARKS and _separates(mark, texts):
            # Tabs that only line the columns up are as good as spaces.
            widths = {len(text.split()) for text in texts if " " not in text}
            is_lined_up = mark == "\t" and share(re.compile(r"\S+\t\t+\S+").fullmatch, texts) > 0
            return _Shape("table", " " if is_lined_up and widths == {2} else mark)
        if mark in _MARKS and reading.column in (None, "1") and _defines(mark, texts):
            return _Shape("definitions", mark)
    if (
        stated == "csv"
        or share(lambda text: unquoted(text) != text and text[0] != '"', texts) > 0.5
    ):
        return _Shape("table", ",")
    return _Shape("table", " ") if stated == "counts" else _spaced(texts, reading)


def _is_in_most(mark: str, texts: list[str]) -> bool:
    return share(lambda text: mark in text, texts) >= 0.5


def _first_place(mark: str, texts: list[str]) -> float:
    return median(text.find(mark) for text in texts if mark in text)


def _separates(mark: str, texts: list[str]) -> bool:
    """Whether a mark stands between cells, and not within a phrase or a number."""
    if mark == ":":
        return share(re.compile(r"[^\W\d]+:|\d+:[^\W\d]").match, texts) > 0.5
    within = re.compile(r"[^,;]*[^,;\s] [^,;]*[,;] |[^,]*\s\d+,\d|\d+,[\d,.]+ ")
    return mark not in ",;" or share(within.match, [x for x in texts if mark in x]) <= 0.5


def _defines(mark: str, texts: list[str]) -> bool:
    """Whether a word stands before the mark, and text after it."""
    cut = [text.partition(mark) for text in texts if mark in text]
    words, rests = [word.strip() for word, _, _ in cut], [rest.strip(" )]") for _, _, rest in cut]
    if mark == "  " and share(lambda rest: " " in rest and "  " not in rest, rests) < 0.5:
        return False  # these are columns that are lined up
    return share(is_word, words) > 0.5 > share(lambda rest: is_number(rest.split(" ")[0]), rests)


def _spaced(texts: list[str], reading: Reading) -> _Shape:
    """The shape of lines with nothing but spaces in them: a table, definitions or phrases."""
    rows = [row for text in texts if len(row := text.split(maxsplit=200)) > 1]
    if len(rows) * 2 <= len(texts) or reading.spelling.cutter.gap:
        return _Shape("lines")
    has_numbers = share(lambda row: is_number(row[0]) or is_number(row[-1]), rows) > 0.6
    if has_numbers or reading.column not in (None, "1") or len(texts) == 1:
        return _Shape("table", " ")
    firsts, later = [row[0] for row in rows], [word for row in rows for word in row[1:]]
    is_set_off = share(lambda row: row[0].isupper() and not "".join(row).isupper(), rows) > 0.6
    # The words of a dictionary are sorted and differ, while their definitions repeat words.
    is_dictionary = (
        share(lambda row: len(row) > 3, rows) > 0.6
        and is_alphabetical([word.lower() for word in firsts])
        and len(set(firsts)) > 0.8 * len(firsts)
        and len(set(later)) < 0.9 * len(later)
        and len(set(map(len, later))) > 1
    )
    if (is_set_off or is_dictionary) and share(is_word, firsts) > 0.5:
        return _Shape("definitions")
    is_phrases = reading.spelling.keep_symbols or len(rows) * 4 < 3 * len(texts)
    if reading.column is None and (is_phrases or share(is_word, firsts) < 0.5):
        return _Shape("lines")
    return _Shape("table", " ")


def _header_of_one_column(
    top: list[Line], sample: list[Line], sieve: Sieve, is_sheet: bool
) -> dict[int, tuple[str, str]]:
    """A first line such as `word` is a header only in a spreadsheet, or if `--column` names it."""
    column, reading = sieve.reading.column, sieve.reading
    rows = [(number, [text.strip(SEPARATORS + " ")]) for number, text in top]
    at = header_row(rows, column) if is_sheet or column else None
    whole = Sample([(number, [text.strip(SEPARATORS + " ")]) for number, text in sample])
    if at is not None and (is_sheet or position_of(column, tidied(rows[at][1])) is not None):
        sieve.note(f"took {excerpt(top[at][1])} for a header; --column 1 keeps it", top[at][0])
        return {number: (text, "header") for number, text in top[: at + 1]}
    if column not in (None, EVERY_COLUMN):
        word_column(whole, sieve, column)
    elif is_sheet and not (column or reading.is_stated or reading.role == "avoided"):
        refuse_doubtful_header(whole, 0, sieve)
    return {}


def _without(
    passages: Iterable[Passage], above: dict[int, tuple[str, str]], sieve: Sieve
) -> Iterator[Passage]:
    """Blanks the title and the header, and the lines of later parts that repeat them."""
    above = {number % LINES_PER_PART: each for number, each in above.items()}
    for passage in passages:
        if passage.first_line % LINES_PER_PART <= max(above, default=0):
            texts = []
            for number, text in passage.lines():
                content, reason = above.get(number % LINES_PER_PART, (None, ""))
                if is_above := content == content_of(text):
                    sieve.leave_out(text, number, reason)
                texts.append("\n" if is_above else text + "\n")
            passage = Passage(passage.first_line, "".join(texts))
        yield passage


def _lines_of(passage: Passage, sieve: Sieve) -> Entries:
    texts = passage.text.split("\n")[:-1]
    lines = range(passage.first_line, passage.first_line + len(texts))
    if not (sieve.pattern and "count" in sieve.pattern.groupindex):
        if texts and is_separator_hint(texts[0]):
            texts[0] = ""
        return Entries(lines, texts, are_lines=True)
    found = list(map(sieve.matched, texts, lines))
    return Entries(lines, [word for word, _ in found], False, [n for _, n in found], "counts")


def _table_lines(passage: Passage) -> Iterable[Line]:
    """Without comments and rules. A `#` with no space after it may begin a row, as in `#1,cat`."""
    if not re.search("#|--|===|```|sep=", passage.text):
        return passage.lines()
    return [
        (number, text if '"' in text else text.partition(" # ")[0])
        for number, text in passage.lines()
        if not (re.match(r"\s*#( |#|$)", text) or is_ruled(text) or is_separator_hint(text))
    ]


def _cut_lines(lines: list[Line], shape: _Shape, sieve: Sieve) -> Entries:
    """All the words of each line, or the one that it defines."""
    found: list[Line] = []
    for number, text in lines:
        if shape.kind == "words":
            found += [(number, unquoted(x)) for x in re.split(rf"[{SEPARATORS}\s]+|:\s", text) if x]
            continue
        if shape.separator and shape.separator in text:
            entry = text.partition(shape.separator)[0]
        else:
            entry = _FIRST_WORD.findall(text[:1024])[0]
        found.append((number, unquoted(entry)))
        rest = text[len(entry) :]
        # Of words to avoid, only a marked definition with a phrase in it is surely not more words.
        if sieve.reading.role == "avoided" and not (
            shape.separator and any(" " in x for x in _pieces(rest.strip(" -–—:=")))
        ):
            sieve.leave_out(rest, number, "definition")
    if shape.kind == "definitions" and not sieve.reading.is_stated:
        sieve.note("read the first word of each line, and took the rest for its definition")
        lists = [_pieces(text.partition(shape.separator or " ")[2]) for _, text in thinned(lines)]
        if share(lambda cells: len(cells) > 2 and all(map(is_word, cells)), lists) > 0.6:
            raise sieve.source.doubt(
                "has a list of words after each first word; give --list-format definitions for"
                " the first words, or --list-format words for all",
                lines[0][0],
            )
    return Entries([number for number, _ in found], [text for _, text in found])
