"""Streams the rows of a Parquet table."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager
from typing import Any

from wordladder.forks import no_fork
from wordladder.readers.source import Source

_ROWS_AT_ONCE = 4096


def is_parquet(source: Source) -> bool:
    """Only a regular file is looked into, because any other can be read just once."""
    if source.is_regular_file():
        return next(source.blocks(), b"").startswith(b"PAR1")
    return source.suffix == ".parquet"


def _opened(source: Source) -> AbstractContextManager[Any]:
    with no_fork:
        from wordladder.readers.parquet import opened_parquet
    return opened_parquet(source, source.blocks())


def parquet_rows(
    source: Source, wanted: Callable[[list[str]], list[str]] = list
) -> Iterator[dict[str, object]]:
    """`wanted` is given the names of the columns, and chooses those to read."""
    with _opened(source) as file:
        if len(set(names := file.schema_arrow.names)) < len(names):
            raise source.error("has two columns with one name; rename one of them")
        for batch in file.iter_batches(_ROWS_AT_ONCE, columns=wanted(names), use_threads=False):
            try:
                rows = batch.to_pylist()
            except (ValueError, OverflowError) as error:
                raise source.error(f"has a value that Python cannot hold: {error}") from None
            yield from rows


def column_types(source: Source) -> dict[str, Any]:
    """The Arrow type of each column of the first file, if that is Parquet."""
    if not is_parquet(first := source.files[0]):
        return {}
    with _opened(first) as file:
        return {field.name: field.type for field in file.schema_arrow}
