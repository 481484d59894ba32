"""Checks a guessed shape against the whole file, and refuses one that would drop words."""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence

from wordladder.jobs.kernels.word_runs import LINKING_WORD, RUN_WORDS, SEPARATORS, run_in
from wordladder.readers.cells import Row
from wordladder.readers.detection import headings
from wordladder.readers.entries import Sieve
from wordladder.readers.list_file import ListFile
from wordladder.readers.passages import lines_of
from wordladder.readers.pattern_advice import column_pattern, pattern_advice
from wordladder.readers.shapes import Cut, Definitions, EntryPerLine, EveryCell, Shape, WordColumn
from wordladder.text import excerpt

_FEW_WORDS = 20


def check_share(file: ListFile, shape: Shape, sieve: Sieve, words: int) -> None:
    """Refuses a list of which only a small part was kept."""
    match shape:
        case EntryPerLine():
            option = "--list-format lines"
        case WordColumn(rows=Cut(), column=column) if not file.reading.column:
            option = f"--column {column + 1}"
        case Definitions() | EveryCell(rows=Cut()) if not file.reading.column:
            option = "--column 1" if isinstance(shape, Definitions) else "--column all"
        case _:
            return
    entry, line = sieve.telling_example
    kept = f"only {words:,} of its {words + sieve.skipped:,} entries are words"
    clauses = (
        f"{kept}, and {excerpt(entry)} is not"
        if words
        else f"has no words, only entries such as {excerpt(entry)}",
        pattern_advice(file),
        "" if sieve.spelling.keep_symbols else "--keep-symbols keeps such entries whole",
        f"{option} skips them" if words else "",
    )
    raise file.source.doubt("; ".join(filter(None, clauses)), line)


def check_variety(file: ListFile, words: Sequence[str]) -> None:
    """Refuses a column that only repeats a label, such as the `word` of `word=cold`."""
    if not file.is_guessed or (file.reading.column or "").isdecimal():
        return
    if not 0 < len(counts := Counter(words)) <= _FEW_WORDS:
        return
    label, count = counts.most_common(1)[0]
    is_repeated = count * 2 > len(words) > 1 or len(words) >= 10 * len(counts)
    if is_repeated and (advice := pattern_advice(file, more_than=len(counts))):
        line = next((at for at, text in lines_of(file.passages) if label in text.lower()), None)
        cause = f"{count:,} of {len(words):,} entries would be read as {excerpt(label)}"
        raise file.source.doubt(f"{cause}; {advice}", line)


def check_definition(file: ListFile, shape: Definitions, content: str, line: int) -> None:
    """Refuses a line of words among definitions. Its words are alike, and none links the others."""
    if not (content.islower() or content.isupper()):
        return
    tokens = re.split(f"[ {SEPARATORS}]+", content)
    # In `CATS CAT`, the second word is the stem of the first.
    fewest = 2 if shape.is_marked and content.islower() else 3
    if len(tokens) < fewest or not all(map(str.isalpha, tokens)) or run_in(content):
        return
    is_alike = len(set(map(len, tokens))) == 1 or content.count(",") + 1 == len(tokens)
    if (is_alike or shape.is_marked) and not re.search(rf"(?i) ({LINKING_WORD})\b", content):
        raise file.source.doubt(
            f"{excerpt(content)} could be a definition or more words; --column 1 takes the first"
            " word of each line, and --list-format words takes every word",
            line,
        )


def checked_rows(file: ListFile, shape: WordColumn, rows: Iterable[Row]) -> Iterator[Row]:
    """Passes the rows on, but refuses one that has words outside the column of words."""
    cut = shape.rows if isinstance(shape.rows, Cut) else None
    # The fields of JSON have names, so a word in another field is there on purpose.
    is_chosen = bool(file.reading.column or (shape.header and not cut))
    numbers = [column for column, _ in shape.numbers]
    for row in rows:
        # Most rows of a list with counts have only a word, its number and perhaps a tag.
        is_usual = len(cells := row.cells) == shape.width and len(numbers) == 1
        if is_usual and cells[numbers[0]].isdigit() and "".join(cells).isalnum():
            yield row
            continue
        if not is_chosen and (stray := _stray_words(row, shape)):
            raise file.source.doubt(
                f"has {stray}; take every cell with --column all, or only the one column with"
                f" --column {shape.column + 1}",
                row.line,
            )
        if cut and "\n" in "".join(row.cells):
            _check_quotes(file, shape, cut.separator or "\t", row)
        yield row


def _stray_words(row: Row, shape: WordColumn) -> str:
    """Describes a run, or a word that stands where a number should or past the end of the row."""
    if len(entry := row.cell(shape.column)) > RUN_WORDS and run_in(entry):
        return "many words where the other rows have one"
    cells = [row.cell(column) for column, _ in shape.numbers]
    if len(row.cells) > shape.width:
        # A definition runs on past the end of the row if it has unquoted commas.
        is_text = shape.header and headings.meaning(shape.header[-1]) == "text"
        is_prose = any(" " in cell for cell in row.cells[shape.width - 1 :])
        if len(row.cells) >= shape.width + RUN_WORDS or not (is_text or is_prose):
            cells += row.cells[shape.width :]
    for cell in filter(str.isalpha, cells):
        if cell.lower() not in (*headings.MISSING, "total", "sum") and not headings.is_tag(cell):
            return f"the word {excerpt(cell)} where the other rows have none"
    return ""


def _check_quotes(file: ListFile, shape: WordColumn, separator: str, row: Row) -> None:
    """Refuses a quoted cell whose later lines look like rows. A stray quote may have opened it."""

    def is_like_row(line: str) -> bool:
        cells = line.split(separator)
        is_prose = separator + " " in line
        return len(cells) >= shape.width and cells[shape.column].isalpha() and not is_prose

    lines = [line for cell in row.cells for line in cell.split("\n")[1:] if line.strip()]
    if sum(map(is_like_row, lines)) * 2 > len(lines):
        stated = {",": "csv", "\t": "tsv"}.get(separator)
        raise file.source.doubt(
            f"a quote opens a cell that takes in what look like rows, such as {excerpt(lines[0])};"
            f" {column_pattern(shape, separator)} reads a word from every line"
            + (f", and --list-format {stated} follows the quotes" if stated else ""),
            row.line,
        )
