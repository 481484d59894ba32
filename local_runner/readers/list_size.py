"""Tells whether word lists are large. That reads them, so what comes from a pipe is saved."""

from __future__ import annotations

import os
from collections.abc import Iterator, Sequence
from dataclasses import replace

from wordladder.errors import InputError
from wordladder.readers import limits
from wordladder.readers.compression import PARQUET, ZIP, compression_of
from wordladder.readers.list_file import ListFile
from wordladder.readers.list_text import ListText
from wordladder.readers.lists import Reading
from wordladder.readers.source import BLOCK_BYTES, Source


def are_large(sources: Sequence[Source], reading: Reading) -> bool:
    """Whether the lists have more text in all than the driver should hold. It gives no notes."""
    if sum(file.size or 0 for each in sources for file in each.files) > limits.SMALL_LIST_BYTES:
        return True
    sizes = [_size_if_plain(file) for each in sources for file in each.files]
    if None not in sizes and sum(filter(None, sizes)) <= limits.SMALL_LIST_BYTES:
        return False
    size = 0
    try:
        for source in sources:
            for _, text in ListText(ListFile(source.silent, reading)).stream():
                if (size := size + len(text)) > limits.SMALL_LIST_BYTES:
                    return True
    except InputError:  # the reader for small lists reports it, after any notes
        return False
    return False


def _size_if_plain(file: Source) -> int | None:
    """The bytes of a local file that is not packed. Its text has no more characters than that."""
    if not (file.path and file.is_regular_file()):
        return None
    try:
        with open(file.path, "rb") as opened:
            head, size = opened.read(len(PARQUET)), os.path.getsize(file.path)
    except OSError:
        return None
    return None if compression_of(head) or head.startswith((PARQUET, ZIP)) else size


def repeatable(source: Source, path: str) -> Source:
    """The same list. If it is a pipe, what is read from it is kept in `path` for later readings."""
    if source.parts or source.uri or source.is_regular_file():
        return source
    live = source.blocks()
    failures: list[InputError] = []

    def blocks() -> Iterator[bytes]:
        with open(path, "a+b") as copy:
            copy.seek(0)
            while block := copy.read(BLOCK_BYTES):
                yield block
            try:
                for block in live:
                    copy.write(block)
                    copy.flush()
                    yield block
            except InputError as error:
                failures.append(error)
        if failures:
            raise failures[0]

    return replace(source, open_blocks=blocks)
