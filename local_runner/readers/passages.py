"""Reads a file as passages. A passage is some whole lines of text, each ending in a line feed."""

from __future__ import annotations

import io
from collections.abc import Iterable, Iterator
from itertools import chain, tee
from typing import NamedTuple

from wordladder.readers import limits
from wordladder.readers.compression import compression_of, expanded, with_head
from wordladder.readers.encoding import Decoder
from wordladder.readers.source import Source


class Passage(NamedTuple):
    """Consecutive lines of a file. A passage with no text means that the input has paused."""

    first_line: int
    text: str


class Line(NamedTuple):
    number: int
    text: str


def stream_passages(
    source: Source, encoding: str | None, is_fallback: bool = False
) -> Iterator[Passage]:
    """Passages as they arrive, in constant memory."""
    head, blocks = with_head(source.blocks())
    if compression_of(head) and source.is_regular_file():
        # Expand the file once first, to refuse damaged or endless data before any answer is given.
        for _ in expanded(source, source.blocks()):
            pass
    yield from decoded(source, expanded(source, blocks), encoding, is_fallback)


def read_passages(source: Source, encoding: str | None, is_fallback: bool = False) -> list[Passage]:
    """All the passages of a file that is within the limits."""
    content = checked_expansion(source, bounded(source, source.blocks()))
    return within_line_limit(source, decoded(source, content, encoding, is_fallback))


def checked_expansion(source: Source, blocks: Iterable[bytes]) -> Iterator[bytes]:
    """The content of a file that is to be held in memory."""
    head, blocks = with_head(blocks)
    if compression_of(head):
        # Expand the file once first, keeping only the compressed bytes. Data that expands without
        # end is then refused before it fills the memory.
        trial, blocks = tee(blocks)
        for _ in bounded(source, expanded(source, trial)):
            pass
    return expanded(source, blocks)


def within_line_limit(source: Source, passages: Iterable[Passage]) -> list[Passage]:
    kept, lines = [], 0
    for passage in passages:
        if lines >= limits.FILE_LINES:
            raise source.error(f"has more than {limits.FILE_LINES:,} lines, which is the limit")
        if passage.text:
            kept.append(passage)
            lines += passage.text.count("\n")
    return kept


def lines_of(passages: Iterable[Passage]) -> Iterator[Line]:
    """Every line with its padding, including blank lines."""
    for first_line, text in passages:
        yield from map(Line._make, enumerate(text.split("\n")[:-1], first_line))


def bounded(source: Source, blocks: Iterable[bytes]) -> Iterator[bytes]:
    size = 0
    for block in blocks:
        size += len(block)
        if size > limits.FILE_BYTES:
            raise source.error(limits.too_many_bytes())
        yield block


def decoded(
    source: Source, blocks: Iterable[bytes], encoding: str | None, is_fallback: bool = False
) -> Iterator[Passage]:
    """The passages in a file's expanded content."""
    head, blocks = with_head(blocks)
    decoder = Decoder(source, head, encoding, is_fallback)
    line = 1
    unfinished: list[str] = []
    unfinished_size = 0
    after_return = False
    for block in chain(blocks, [None]):
        if block == b"":
            yield Passage(line, "")
            continue
        text = decoder.decode(block or b"", line, final=block is None)
        if line == 1 and not unfinished_size:
            text = text.removeprefix("\ufeff")
        if not text:
            continue
        # A carriage return ends its line at once, so the reader never waits on a pipe for a line
        # feed. If a line feed does come next, drop it.
        if after_return:
            text = text.removeprefix("\n")
        after_return = text.endswith("\r")
        text, line_ends = _with_line_feeds(text)
        if unfinished_size + (text.find("\n") if line_ends else len(text)) > limits.LINE_CHARACTERS:
            raise source.error(
                f"is longer than {limits.LINE_CHARACTERS:,} characters, which is the limit", line
            )
        end = text.rfind("\n") + 1
        if line_ends:
            yield Passage(line, "".join([*unfinished, text[:end]]))
            line += line_ends
            unfinished, unfinished_size = [], 0
        unfinished.append(text[end:])
        unfinished_size += len(text) - end
    if unfinished_size:
        yield Passage(line, "".join([*unfinished, "\n"]))


def _with_line_feeds(text: str) -> tuple[str, int]:
    if "\r" in text:
        text = io.IncrementalNewlineDecoder(None, translate=True).decode(text, final=True)
    return text, text.count("\n")
