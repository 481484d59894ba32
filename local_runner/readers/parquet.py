"""Reads a Parquet file as lines of text, a line for each row. Its schema gives the list's shape."""

from __future__ import annotations

import tempfile
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from typing import Any

from wordladder.forks import no_fork
from wordladder.readers.cells import column_name
from wordladder.readers.detection import headings
from wordladder.readers.entries import Skipped
from wordladder.readers.list_file import ListFile
from wordladder.readers.passages import Passage
from wordladder.readers.shapes import Cut, EntryPerLine, NumberColumn, Shape, WordColumn
from wordladder.readers.source import BLOCK_BYTES, Source

_ROWS_A_PASSAGE = 4096


def parquet_passages(
    whole: ListFile, source: Source, blocks: Iterable[bytes]
) -> Iterator[tuple[Shape, Passage]]:
    """Each passage comes with the file's shape. `source` is one part of the list `whole`."""
    with opened_parquet(source, blocks) as file:
        yield from _passages(whole, source, file)


@contextmanager
def opened_parquet(source: Source, blocks: Iterable[bytes]) -> Iterator[Any]:
    try:
        with no_fork:
            import pyarrow
            from pyarrow.parquet import ParquetFile
    except ImportError:
        raise source.error(
            "is Parquet, which needs pyarrow: in the checkout, run pip install '.[parquet]'"
        ) from None
    # Parquet is read from its end, which a pipe or a download does not allow.
    with tempfile.TemporaryFile() as copy:
        copy.writelines(blocks)
        try:
            file = ParquetFile(copy, buffer_size=BLOCK_BYTES, pre_buffer=False)
            if len(set(names := file.schema_arrow.names)) < len(names):
                raise source.error("has two columns with one name; rename one of them")
            yield file
        except (pyarrow.ArrowException, OSError, UnicodeError) as error:
            cause = " ".join(str(error).split())
            raise source.error(f"the Parquet data is damaged or truncated: {cause}") from None


def _passages(whole: ListFile, source: Source, file: Any) -> Iterator[tuple[Shape, Passage]]:
    from pyarrow import types

    column = whole.reading.column
    names = file.schema_arrow.names
    kinds = [
        each.value_type if types.is_dictionary(each) else each for each in file.schema_arrow.types
    ]
    texts = [at for at, kind in enumerate(kinds) if "string" in str(kind) and not kind.num_fields]
    words = _word_columns(source, names, texts, column)
    numbers = tuple(
        NumberColumn(at, meaning)
        for at, kind in enumerate(kinds)
        if (types.is_integer(kind) or types.is_floating(kind))
        and (meaning := headings.meaning(names[at])) in ("counts", "ranks")
        and len(words) == 1
        and not whole.reading.pattern
    )
    is_guess = column is None and len(texts) > 1
    remarks = (f"words from {column_name(names, words[0])}",) if is_guess else ()
    shape: Shape = EntryPerLine()
    if numbers:
        shape = WordColumn(Cut("separator", ","), words[0], tuple(names), numbers, remarks=remarks)
    elif remarks and not whole.notes:
        whole.note(f"{remarks[0]}; --column chooses the column of words")
    wanted = [*words, *(each.column for each in numbers)]
    for at in sorted({*range(len(names))}.difference(wanted)):
        whole.unread.append(Skipped(source.name, None, column_name(names, at), "other_column"))
    line = 1
    for batch in file.iter_batches(
        _ROWS_A_PASSAGE, columns=[names[at] for at in wanted], use_threads=False
    ):
        cells = {at: list(map(_one_line, batch.column(names[at]).to_pylist())) for at in wanted}
        if numbers:
            quoted = {at: ['"' + x.replace('"', '""') + '"' for x in cells[at]] for at in wanted}
            columns = [quoted.get(at, [""] * len(batch)) for at in range(len(names))]
            texts_of_batch = [list(map(",".join, zip(*columns, strict=True)))]
        else:
            texts_of_batch = list(cells.values())
        for lines in texts_of_batch:
            yield shape, Passage(line, "\n".join([*lines, ""]))
        line += len(batch)


def _one_line(value: object) -> str:
    """A line end or a zero within a cell becomes another character that no word may have."""
    text = "" if value is None else str(value)
    if text.isalpha():
        return text
    return text.replace("\n", "\u2028").replace("\r", "\u2028").replace("\0", "\x01")


def _word_columns(
    source: Source, names: list[str], texts: list[int], column: str | None
) -> list[int]:
    """`texts` are the columns that hold strings."""
    if not texts:
        raise source.error("has no column of strings")
    choices = ", ".join(column_name(names, at) for at in texts)
    if column == headings.EVERY_COLUMN:
        return texts
    if column is not None:
        at = int(column) - 1 if column.isdecimal() else headings.named_column(names, column)
        if at is None or at not in texts:
            raise source.error(f"--column {column} names no column of strings; it has {choices}")
        return [at]
    named = [at for word in headings.WORDS for at in texts if headings.plain(names[at]) == word]
    if not named and len(texts) > 1:
        raise source.ambiguity(f"the words could be in any of {choices}; choose with --column")
    return (named or texts)[:1]
