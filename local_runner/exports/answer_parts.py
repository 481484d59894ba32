"""`pairs -o`: writes answers as a folder of parts, which in name order keep the input's order."""

from __future__ import annotations

import os
from collections.abc import Iterable, Iterator, Mapping
from itertools import chain, islice
from typing import Any

from wordladder.errors import InputError
from wordladder.exports.answer_lines import AnsweredRow, AnswerLines, Listing
from wordladder.exports.folders import ENDINGS, PART_NAMES, marked_kind, write_mark
from wordladder.exports.lines import as_text
from wordladder.jobs.kernels.chunks import part_name
from wordladder.jobs.kernels.csv_cells import gzip_writer
from wordladder.readers.named_rows import column_types
from wordladder.readers.source import Source
from wordladder.search.answers import Answer
from wordladder.store.publishing import Stage

ANSWERS_FOLDER = marked_kind("folder of answers", PART_NAMES)
_ROWS_AT_ONCE = 10_000


def write_answer_parts(
    batches: Iterable[list[AnsweredRow]],
    lines: AnswerLines,
    source: Source,
    stage: Stage,
    per_part: int,
) -> None:
    """There is always one part, so that a table with no rows still has its columns."""
    rest = chain.from_iterable(batches)
    first = list(islice(rest, 1))  # the kept columns are known once this is read
    types = _shared_types(source) if lines.format == "parquet" and lines.kept.names else {}
    for number, rows in enumerate(_parts(chain(first, rest), per_part)):
        path = os.path.join(stage.folder, f"{part_name(number)}.{ENDINGS[lines.format]}")
        if lines.format == "parquet":
            _write_parquet(path, rows, lines, types)
        else:
            _write_text(path, chain([lines.kept.header()], lines.lines(rows)))
    write_mark(ANSWERS_FOLDER, stage)


def _shared_types(source: Source) -> dict[str, Any]:
    """The type of each column that has just one in all the files, if they are all Parquet.

    Arrow would silently cut another file's 1.5 to fit a column of integers.
    """
    found: dict[str, set[Any]] = {}
    for file in source.files:
        if not (types := column_types(file)):
            return {}
        for name, arrow_type in types.items():
            if str(arrow_type) != "null":  # the type of a column with no values
                found.setdefault(name, set()).add(arrow_type)
    return {name: each.pop() for name, each in found.items() if len(each) == 1}


def _parts(rows: Iterator[AnsweredRow], size: int) -> Iterator[Iterator[AnsweredRow]]:
    """Each part must be read to its end before the next is asked for."""
    yield islice(rows, size)
    for row in rows:
        yield chain([row], islice(rows, size - 1))


def _write_text(path: str, pieces: Iterator[str]) -> None:
    with open(path, "wb") as file, gzip_writer(file) as part:
        while some := list(islice(pieces, _ROWS_AT_ONCE)):
            part.write("".join(some).encode(errors="backslashreplace"))


def _write_parquet(
    path: str, rows: Iterable[AnsweredRow], lines: AnswerLines, types: Mapping[str, Any]
) -> None:
    """A kept column is text, unless `types` has its name."""
    import pyarrow
    from pyarrow.parquet import ParquetWriter

    text, kept = pyarrow.string(), lines.kept
    own = {"steps": pyarrow.int32(), "ladder": pyarrow.list_(text), "count": pyarrow.int64()}
    schema = pyarrow.schema(
        {_valid(new): types.get(name, text) for name, new in kept.names.items()}
        | {name: own.get(name, text) for name in lines.listing.columns}
    )

    def values() -> Iterator[list[object]]:
        for answer, others in rows:
            assert isinstance(answer, Answer)
            cells = [
                cell if name in types or cell is None else _valid(as_text(cell))
                for name, cell in zip(kept.names, kept.values(others), strict=True)
            ]
            yield from ([*cells, *each] for each in _own_values(answer, lines.listing))

    with ParquetWriter(path, schema, compression="zstd") as part:
        waiting = values()
        while some := list(islice(waiting, _ROWS_AT_ONCE)):
            try:
                columns = list(map(list, zip(*some, strict=True)))
                part.write_table(pyarrow.table(columns, schema=schema))
            except (OverflowError, pyarrow.ArrowInvalid, pyarrow.ArrowTypeError) as error:
                raise InputError(
                    f"a count or a kept cell does not fit its Parquet column ({error}); "
                    "use --format csv"
                ) from None


def _own_values(answer: Answer, listing: Listing) -> Iterator[list[object]]:
    before = answer.start or None, answer.end or None, answer.status, answer.steps
    after = *listing.count_of(answer), answer.message
    for ladder in listing.ladders_of(answer) if answer.ladder else [[]]:
        yield [*before, ladder or None, *after]


def _valid(text: str) -> str:
    """JSON can hold half a surrogate pair, and UTF-8 cannot."""
    return text if text.isascii() else text.encode(errors="backslashreplace").decode()
