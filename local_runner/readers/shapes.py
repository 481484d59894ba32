"""The shapes that a word list can have. A shape says where in the file the words are.

`detection.detect` guesses a file's shape, and `shape_readers.read_shape` reads the words by it.
A shape is plain data: it holds decisions, and none of the words. Lines count from 1, and columns
from 0.
"""

from dataclasses import dataclass
from typing import Literal, NamedTuple

# What may stand before JSON in a script, as in `const WORDS = [`. Word games keep lists this way.
JSON_DECLARATION = r"(?:(?:export|const|let|var) ){0,2}\w{1,40} ?= ?(?=[\[{])"


class Note(NamedTuple):
    """A message that tells the user about a guess."""

    text: str
    line: int | None = None


class Cut(NamedTuple):
    """How lines are cut into cells.

    | `at` | A cell ends |
    |---|---|
    | "separator" | At each `separator` outside quotes |
    | "tab runs" | At each run of one or more tabs |
    | "spaces" | At each run of spaces |
    | "numbers" | Before and after each number. The `header_lines` are cut at spaces instead |
    """

    at: Literal["separator", "tab runs", "spaces", "numbers"]
    separator: str = ""
    header_lines: frozenset[int] = frozenset()


class TextRows(NamedTuple):
    """Rows that are cut from lines. The first `rows_above` rows are a title or a header."""

    cut: Cut
    first_line: int = 1
    rows_above: int = 0


class JsonItems(NamedTuple):
    """Where the list is in a JSON document. `path` has the keys that lead to it from the top.

    | `form` | Example | Its items |
    |---|---|---|
    | "array" | `["cat"]` | `"cat"` |
    | "groups" | `{"c": ["cat"]}` | `"cat"` |
    | "keys" | `{"cat": "a pet"}` | `"cat"` |
    | "values" | `{"1": "cat"}` | `"cat"` |
    | "keys and values" | `{"cat": 950}` | `["cat", 950]` |
    | "keyed records" | `{"cat": {"count": 950}}` | `{"count": 950, "key": "cat"}` |
    """

    path: tuple[str, ...]
    form: Literal["array", "groups", "keys", "values", "keys and values", "keyed records"]


class JsonRows(NamedTuple):
    """Rows that are the items of a JSON list. An object has one cell for each of the `fields`."""

    items: JsonItems
    fields: tuple[str, ...]


class NumberColumn(NamedTuple):
    """A column of numbers that may say how common each word is."""

    column: int
    # What the header calls the numbers: "counts", "ranks", or "" if it does not say.
    kind: str = ""
    # Whether the header leaves this column unnamed, as pandas does with its row numbers.
    is_index: bool = False


@dataclass(frozen=True, kw_only=True)
class _WithNotes:
    # The notes to give before the words are read.
    notes: tuple[Note, ...] = ()


@dataclass(frozen=True)
class _Lines(_WithNotes):
    # The lines above this one are a title or a header.
    first_line: int = 1


# A shape that adds no field is not decorated again, because each dataclass adds to start-up time.
class NoEntries(_WithNotes):
    """A file with nothing to read: it is empty, or has only comments or a header."""


class EntryPerLine(_Lines):
    """One entry on each line. From `first_line` on, each line can be read without the others."""


class Hunspell(_Lines):
    """A Hunspell dictionary: each line has a stem and its flags, as in `cat/SM`."""


class Definitions(_Lines):
    """Each line has a word, a space and a definition, as in `CAT a small pet`."""


@dataclass(frozen=True)
class EveryCell(_WithNotes):
    """Rows in which every cell is an entry, as in `cat, cot, dog`."""

    rows: TextRows | JsonRows
    # Whether to remove the quotes around an entry.
    is_quoted: bool = False


@dataclass(frozen=True)
class WordColumn(_WithNotes):
    """A table with the words in one column, and perhaps counts or ranks in others."""

    rows: TextRows | JsonRows
    column: int = 0
    header: tuple[str, ...] = ()
    numbers: tuple[NumberColumn, ...] = ()
    # Whether to remove the quotes around an entry.
    is_quoted: bool = False
    # A row with more cells than this is refused if it is a run of words. None allows any width.
    widest_row: int | None = None
    # The start of a note that is given after reading, when the counts or ranks are known too.
    remarks: tuple[str, ...] = ()


@dataclass(frozen=True)
class JsonWords(_WithNotes):
    """JSON in which every item is an entry, as in `["cat", "cot"]`."""

    items: JsonItems


Shape = NoEntries | EntryPerLine | Hunspell | Definitions | EveryCell | WordColumn | JsonWords
