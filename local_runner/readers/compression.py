"""Expands gzip, bzip2 and xz a block at a time. The first bytes show the format, not the name.

An empty block means that a pipe or a terminal has paused. Every stage of reading passes it on.
"""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from itertools import chain
from typing import Any

from wordladder.readers import limits
from wordladder.readers.source import BLOCK_BYTES, Source

_HEAD_BYTES = 16
# The fifth byte begins a header. It tells Parquet from a list whose first entry is PAR1.
PARQUET = b"PAR1\x15"
ZIP = b"PK\x03\x04"
# The first bytes of formats that people give by mistake, each with advice on what to do.
_NOT_TEXT = {
    ZIP: "a zip archive or an Office file; unpack it, or save it as CSV or text",
    b"\xd0\xcf\x11\xe0": "an Office file; save it as CSV or text",
    PARQUET: "Parquet, which is not read here; unpack it and name the file, or save it as CSV",
    b"%PDF-": "a PDF file; save it as text",
    b"{\\rtf": "rich text (RTF); save it as plain text",
    b"\x28\xb5\x2f\xfd": "compressed with zstd; unpack it, or use gzip, bzip2 or xz",
    b"7z\xbc\xaf": "a 7z archive; unpack it, or use gzip, bzip2 or xz",
}


def with_head(blocks: Iterable[bytes]) -> tuple[bytes, Iterator[bytes]]:
    """The first bytes, which show the format, and then all the blocks from the start.

    It stops waiting for bytes at the first line end, so a slow pipe gets its first answer.
    """
    rest = iter(blocks)
    head = b""
    for block in rest:
        head += block
        if len(head) >= _HEAD_BYTES or b"\n" in head or b"\r" in head:
            break
    return head, chain([head] if head else [], rest)


def compression_of(head: bytes) -> str | None:
    if head.startswith(b"\x1f\x8b"):
        return "gzip"
    if head.startswith(b"BZh") and head[3:4].isdigit():
        return "bzip2"
    if head.startswith(b"\xfd7zXZ"):
        return "xz"
    return None


def expanded(source: Source, blocks: Iterable[bytes]) -> Iterator[bytes]:
    """The content of a file, expanded if the file is compressed."""
    head, blocks = with_head(blocks)
    if kind := compression_of(head):
        head, blocks = with_head(_members(source, kind, blocks))
    if compression_of(head):
        raise source.error("is compressed twice; unpack it once")
    for magic, what in _NOT_TEXT.items():
        if head.startswith(magic):
            raise source.error(f"is not plain text but {what}")
    yield from blocks


def check_expansion(source: Source, packed_bytes: int, expanded_bytes: int) -> None:
    if expanded_bytes > max(limits.EXPANSION_FREE_BYTES, packed_bytes * limits.EXPANSION_RATIO):
        raise source.error(
            f"expands to more than {limits.EXPANSION_RATIO} times its size, which is the"
            " limit; unpack it first if it is what you meant"
        )


def _members(source: Source, kind: str, blocks: Iterable[bytes]) -> Iterator[bytes]:
    # A file may hold several compressed streams, called members. Python's own file classes do not
    # suit: they wait for a full buffer, and for bzip2 and xz they ignore a damaged later member.
    member = None
    taken = given = 0
    for block in blocks:
        if not block:
            yield b""
        taken += len(block)
        more = False
        while block or more:
            if member is None:
                # Tape archives and xz may put zero bytes between members.
                if not (block := block.lstrip(b"\0")):
                    break
                member, damage = _new_member(source, kind)
            try:
                content = member.decompress(block, BLOCK_BYTES)
            except damage:
                raise source.error(f"the {kind} data is damaged; get the file again") from None
            given += len(content)
            check_expansion(source, taken, given)
            if content:
                yield content
            if member.eof:
                block, more, member = member.unused_data, False, None
            else:
                block, more = getattr(member, "unconsumed_tail", b""), bool(content)
    if member is not None:
        raise source.error(f"the {kind} data is truncated; get the file again")


def _new_member(source: Source, kind: str) -> tuple[Any, type[Exception]]:
    """A decompressor, and the exception that it raises for damaged data."""
    try:
        if kind == "gzip":
            import zlib

            return zlib.decompressobj(zlib.MAX_WBITS | 16), zlib.error
        if kind == "bzip2":
            import bz2

            return bz2.BZ2Decompressor(), OSError
        import lzma

        return lzma.LZMADecompressor(lzma.FORMAT_XZ, limits.XZ_MEMORY_BYTES), lzma.LZMAError
    except ImportError:
        raise source.error(f"this Python was built without {kind}; unpack the file") from None
