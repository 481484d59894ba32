"""Gives the rows of a table: from text, an xlsx workbook or Parquet. Also what its names mean."""

from __future__ import annotations

import csv
import re
import warnings
from collections import deque
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from decimal import Decimal
from typing import Any

from wordladder.errors import InputError
from wordladder.jobs.kernels.cleaning import SEPARATORS, content_of, is_ruled
from wordladder.jobs.kernels.spelling import PADDING
from wordladder.readers import limits
from wordladder.readers.source import BLOCK_BYTES
from wordladder.readers.unpacking import Line, Part, check_expansion, chosen_member

Row = tuple[int, list[str]]  # the number of its first line, and its cells
Cells = Mapping[str, object]  # by the name of the column

# A header is looked for among this many rows.
TOP_ROWS = 25
# What an empty row of a spreadsheet is made of, once it is saved as text.
BLANK = PADDING + SEPARATORS + '"'
_QUOTED_LINES = 10_000
_SHEET_ROWS = 1 << 20  # Excel's own limit

csv.field_size_limit(max(csv.field_size_limit(), limits.ROW_CHARACTERS))

# The names of columns, as `plain` spells them. Where a table has several, the earliest is chosen.
NAMES = {
    "word": (
        "word words wordform headword wordlist spelling term token lemma entry wort wörter mot mots"
        " palabra palabras palavra parola woord ord słowo слово"
    ),
    "ladder": "ladder",
    "start": "start startword from fromword source sourceword origin begin first firstword word1",
    "end": (
        "end endword to toword target targetword goal goalword destination finish second"
        " secondword word2"
    ),
    "text": (
        "definition definitions def meaning meanings gloss description translation note notes clue"
        " hint example examples synonyms antonyms reason comment comments tag tags pos class"
        " partofspeech category type plural stem root ipa pronunciation lang language"
    ),
    "language": "english french german spanish italian portuguese dutch russian en fr de es pt ru",
}
NAMED = {name: meaning for meaning, names in NAMES.items() for name in names.split()}
# These head a column as often as they begin a list.
MAYBE_NAMES = (
    "(name|item|text|value|answer|solution|string|code|barcode|seq|sequence|label|key|keyword)s?"
    "|guess(es)?|vocab|vocabulary|stimulus|stimuli|x"
)
# The name of a column of numbers is known by any word in it. The first line that matches decides.
_NUMBER_NAMES = {
    "other number": (
        r"id|index|no|nr|row|line|unnamed|len|length|size|year|date|age|grade|page|degree|component"
        r"|(letter|char|character|syllable|vowel|consonant|phoneme|sense|neighbou?r|anagram)s?"
    ),
    "ranks": r"rank\w*|rang|level|rarity",
    "counts": (
        r"counts?|cnt|freq\w*|occurr?ences?|zipf\w*|hits|popularity|prob|probability|fpmw|ppm"
        r"|anzahl|häufigkeit|fréquence|frecuencia|antal|częstość|частота"
    ),
}


def plain(name: str) -> str:
    """A name in the form used to compare names: `Word_Form` and `word form` become the same."""
    return re.sub(r"[\W_]", "", name).lower() or name.strip()


def meaning(name: str) -> str:
    """What a column of this name holds: a key of `NAMES` or of `_NUMBER_NAMES`, or ""."""
    if len(name) > 60:
        return ""
    if plain(name) in NAMED:
        return NAMED[plain(name)]
    words = re.findall(r"[^\W\d_]+", re.sub("(?<=[a-z])(?=[A-Z])", " ", name).lower())
    for found, names in _NUMBER_NAMES.items():
        if len(words) <= 4 and any(re.fullmatch(names, word) for word in words):
            return found
    return ""


def columns_named(header: Sequence[str], meant: str) -> list[int]:
    """The columns that have one of the `NAMES` of a meaning, the best first."""
    names = list(map(plain, header))
    return [names.index(name) for name in NAMES[meant].split() if name in names]


def is_separator_hint(line: str) -> bool:
    """Excel reads a first line such as `sep=;`, and so some programs write one."""
    return line.startswith("sep=") and len(line.rstrip()) <= 5


def contents(lines: Iterable[Line]) -> Iterator[Line]:
    """The lines that are not blank, comments or rules, without their padding."""
    for number, text in lines:
        content = content_of(text)
        if content.strip(BLANK) and not (is_ruled(content) or is_separator_hint(text)):
            yield number, content


def text_of(value: object) -> str:
    """The text of a cell of JSON, Parquet or xlsx. Some programs store text as plain binary."""
    if isinstance(value, bytes):
        return value.decode(errors="backslashreplace")
    if isinstance(value, bool):  # a spreadsheet turns the word `true` into a truth value
        return str(value).upper()
    # An exponent keeps the point in 1.234 from being read as a mark of thousands.
    is_fraction = isinstance(value, float | Decimal) and not float(value).is_integer()
    return "" if value is None else f"{value:.15e}" if is_fraction else str(value)


def cells_of(text: str, separator: str) -> list[str]:
    """The cells of one line."""
    return next(filter(None, cut_rows([(1, text)], separator)), (1, []))[1]


def cut_rows(lines: Iterable[Line | None], separator: str) -> Iterator[Row | None]:
    """Cuts at `separator`, or at spaces if that is " ". None, for a pause, is passed on.

    A quoted cell may span lines. If a line's quotes are not valid CSV, they are taken as text.
    """
    rest, again = iter(lines), deque[Line]()

    def texts_from(first: Line) -> Iterator[str]:
        yield first[1] + "\n"
        while len(taken) < _QUOTED_LINES and (
            line := again.popleft() if again else next(filter(None, rest), None)
        ):
            taken.append(line)
            yield line[1] + "\n"

    while (line := again.popleft() if again else next(rest, ())) != ():
        if not line:
            yield None
            continue
        number, text = line
        if separator == "|" and text.startswith("|") and text.rstrip().endswith("|"):
            text = text.rstrip()[1:-1]  # Markdown
        cells = text.split(None if separator == " " else separator)
        # A frequency list may have a lone quote as an entry, and a comment may have an open one.
        if '"' in text and separator != " " and cells[0] != '"' and not text.startswith("# "):
            taken: list[Line] = []
            texts = texts_from((number, text))
            try:
                cells = next(
                    csv.reader(texts, delimiter=separator, skipinitialspace=True, strict=True)
                )
            except csv.Error:
                again.extendleft(reversed(taken))
        yield number, cells


def takes_in_rows(cells: list[str], separator: str, width: int) -> bool:
    """Whether a quoted cell has a line that looks like a row, as after a stray quote."""
    inner = (line.split(separator) for cell in cells for line in cell.split("\n")[1:])
    return any(len(row) == width > 1 and row[0] and not row[1].startswith(" ") for row in inner)


def sheet_rows(part: Part, member: str | None) -> Iterator[Row]:
    """The rows of the one sheet that has any content, or of the sheet called `member`."""
    source, characters = part.source, 0
    try:
        import openpyxl
        from openpyxl.utils.escape import unescape
    except ImportError:
        raise source.error(
            "is an xlsx workbook, which needs openpyxl: in the checkout, run pip install '.[xlsx]'"
        ) from None

    def rows_of(sheet: Any) -> Iterator[list[str]]:
        # Some programs record a wrong size for a sheet, and the rows beyond it would be lost.
        sheet.reset_dimensions()
        for count, row in enumerate(sheet.iter_rows(values_only=True)):
            if count == _SHEET_ROWS:
                raise source.error(f"has more than {_SHEET_ROWS:,} rows, which is the limit")
            yield [unescape(text_of(cell)) for cell in row]

    assert part.file
    size = part.file.seek(0, 2)
    try:
        with warnings.catch_warnings():
            warnings.filterwarnings("ignore", module="openpyxl")  # they are about styles
            book = openpyxl.load_workbook(
                part.file, read_only=True, data_only=True, keep_links=False
            )
        names = [sheet.title for sheet in book.worksheets if any(map(any, rows_of(sheet)))]
        rows = rows_of(book[chosen_member(source, names, member, "sheet")])
        for number, cells in enumerate(rows, part.first_line):
            # Many cells may share one long string, so the text can far outgrow the XML.
            check_expansion(source, size, characters := characters + len("\t".join(cells)))
            yield number, cells
    except (InputError, MemoryError):
        raise
    except Exception:  # openpyxl lets every kind of error out of a damaged file
        raise source.error("the xlsx data is damaged; save it again, or as CSV") from None


@contextmanager
def opened_parquet(part: Part) -> Iterator[Any]:
    """Gives pyarrow's `ParquetFile`."""
    try:
        import pyarrow
        from pyarrow.parquet import ParquetFile
    except ImportError:
        raise part.source.error(
            "is Parquet, which needs pyarrow: in the checkout, run pip install '.[parquet]'"
        ) from None
    try:
        file = ParquetFile(part.file, buffer_size=BLOCK_BYTES, pre_buffer=False)
        if len(set(names := file.schema_arrow.names)) < len(names):
            raise part.source.error("has two columns with one name; rename one of them")
        yield file
    except (pyarrow.ArrowException, OSError, ValueError, OverflowError) as error:
        cause = " ".join(str(error).split())
        raise part.source.error(f"the Parquet data is damaged or truncated: {cause}") from None
