"""The shapes that a word list can have. A shape says where in the file the words are.

A shape is plain data: it holds decisions, and none of the words. Lines count from 1, and columns
from 0.
"""

from typing import Literal, NamedTuple


class Top(NamedTuple):
    """The entries begin on `first_line`. Above it may be a title, and then a header."""

    first_line: int = 1
    header_line: int | None = None


class Cut(NamedTuple):
    """How lines are cut into cells.

    | `at` | A cell ends |
    |---|---|
    | "separator" | At each `separator` outside quotes |
    | "tab runs" | At each run of one or more tabs |
    | "spaces" | At each run of spaces. With a `width`, the last cell has the rest of the line |
    | "numbers" | Before and after each number |
    | "anything" | At each space, and at each separator of any kind |
    """

    at: Literal["separator", "tab runs", "spaces", "numbers", "anything"]
    separator: str = ""
    width: int = 0


class Items(NamedTuple):
    """Where the list is in a document. `path` has the keys that lead to it from the top.

    | `form` | Example | Its items |
    |---|---|---|
    | "array" | `["cat"]` | `"cat"` |
    | "groups" | `{"c": ["cat"]}` | `"cat"` |
    | "keys" | `{"cat": "a pet"}` | `"cat"` |
    | "values" | `{"1": "cat"}` | `"cat"` |
    | "keys and values" | `{"cat": 950}` | `["cat", 950]` |
    | "keyed records" | `{"cat": {"count": 950}}` | `{"count": 950, "key": "cat"}` |

    If the items are objects, each is a row with one cell for each of the `fields`.
    """

    path: tuple[str, ...]
    form: Literal["array", "groups", "keys", "values", "keys and values", "keyed records"]
    fields: tuple[str, ...] = ()


class NumberColumn(NamedTuple):
    """A column of numbers, which may say how common each word is."""

    column: int
    # What the header calls the numbers: "counts", "ranks", "unrelated", or "" if it does not say.
    kind: str = ""


class EntryPerLine(NamedTuple):
    """One entry on each line, or one match of `--pattern`. Each line can be read by itself."""

    top: Top = Top()


class Sequences(NamedTuple):
    """FASTA or FASTQ: records with a name and a sequence, which is the entry."""

    is_fastq: bool
    top: Top = Top()


class Hunspell(NamedTuple):
    """A Hunspell dictionary: each line has a stem and its flags, as in `cat/SM`."""

    top: Top = Top()


class Definitions(NamedTuple):
    """Each line has a word, a space and a definition, as in `CAT a small pet`."""

    top: Top = Top()
    # Whether capitals, or a mark such as a dash, set each word apart from its definition.
    is_marked: bool = False
    # Whether a number may stand before the word.
    is_numbered: bool = True


class EveryCell(NamedTuple):
    """Every cell or item is an entry, as in `cat, cot, dog` and `["cat", "cot"]`."""

    rows: Cut | Items
    # Whether to remove the quotes around an entry.
    is_quoted: bool = False
    top: Top = Top()


class WordColumn(NamedTuple):
    """A table with the words in one column, and perhaps counts or ranks in others."""

    rows: Cut | Items
    column: int = 0
    header: tuple[str, ...] = ()
    numbers: tuple[NumberColumn, ...] = ()
    # Whether to remove the quotes around an entry.
    is_quoted: bool = False
    # How many cells a row should have.
    width: int = 0
    # The start of a note that is given after reading, when the counts or ranks are known too.
    remarks: tuple[str, ...] = ()
    top: Top = Top()


Shape = EntryPerLine | Sequences | Hunspell | Definitions | EveryCell | WordColumn
