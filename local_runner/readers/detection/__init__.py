"""Guesses the shape of a word list from a sample. It reads no words.

A shape must fit most of the sample, so a few odd lines never change how a list is read. The reader
skips those lines and counts them. Every guess leaves a note on the shape. A file that could be
read in two ways is refused.
"""

from __future__ import annotations

import re

from wordladder.jobs.kernels.cleaning import content_of
from wordladder.readers.detection.plain_lists import detect_entry_per_line, detect_hunspell
from wordladder.readers.detection.sample import Sample, is_token, share, token_count
from wordladder.readers.list_file import ListFile
from wordladder.readers.shapes import JSON_DECLARATION, EntryPerLine, NoEntries, Shape
from wordladder.readers.source import LINES_A_PART


def detect(file: ListFile, column: str | None = None, keep_symbols: bool = False) -> Shape:
    """The shape of a list, given the options `--column` and `--keep-symbols`.

    The order of the guesses matters: the first one that fits is taken. Code that a plain list does
    not need is imported only when it is reached, to keep start-up short.
    """
    sample = Sample(file.passages)
    if not sample.head:
        return NoEntries()
    first = content_of(sample.head[0].text)
    if re.match(r"<(!doctype|html|\?xml)", first, re.IGNORECASE):
        raise file.source.error("is a web page or XML, not a list; get the plain text (raw) file")
    if _is_json(file, sample, first):
        if len(file.source.files) > 1 and not _is_json_lines(sample):
            raise file.source.error("is JSON in several files; give each file with its own -d")
        from wordladder.readers.detection.json_lists import detect_json

        return detect_json(file, column)
    return (
        detect_hunspell(file, sample)
        or _detect_several_per_line(file, sample, column, keep_symbols)
        or detect_entry_per_line(file.source, sample, column)
    )


def detect_if_plain(file: ListFile, column: str | None, keep_symbols: bool) -> EntryPerLine | None:
    """The shape, if the list has an entry on each line. It never parses the whole list as JSON."""
    sample = Sample(file.passages)
    if sample.head and _is_json(file, sample, content_of(sample.head[0].text)):
        return None
    shape = detect(file, column, keep_symbols)
    return shape if isinstance(shape, EntryPerLine) else None


def _is_json(file: ListFile, sample: Sample, first: str) -> bool:
    starts = [content_of(line.text) for line in sample.head[:3]]
    if re.match(JSON_DECLARATION, first) or any(re.match(r'[\[{]+\s*"', text) for text in starts):
        return True
    if first.startswith("//"):
        first = next((text for text in starts if not text.startswith("//")), first)
    if first in ("[", "{") and file.source.suffix != ".json":
        # In a sorted list that includes symbols, the first entry may be a bracket.
        return share(str.isalpha, sample.body) < 0.5
    is_closed = file.passages[-1].text.rstrip().endswith(("]", "}"))
    return first.startswith(("[", "{")) and (
        file.source.suffix == ".json"
        or bool(re.match(r""".\s*["'\[\]{}]""", first))
        or (is_closed and (len(sample.head) == 1 or not first.endswith(("]", "}"))))
    )


def _is_json_lines(sample: Sample) -> bool:
    """Whether each line is a record. Parts with one line each could be whole documents instead."""
    parts = {line.number // LINES_A_PART for line in sample.head}
    return len(parts) < len(sample.head) and all(line.text[0] == "{" for line in sample.head)


def _detect_several_per_line(
    file: ListFile, sample: Sample, column: str | None, keep_symbols: bool
) -> Shape | None:
    """The shape of a list with several things on a line, or None if each line is one entry."""
    body = sample.body
    if share(str.isalpha, body) > 0.8:
        return None

    from wordladder.readers.detection.one_line_lists import detect_one_line
    from wordladder.readers.detection.separators import detect_separated
    from wordladder.readers.detection.spaced_lists import detect_spaced

    if len(body) > 1 and is_token(body[-1]) and all(token_count(text) > 3 for text in body[:-1]):
        # The last line of a wrapped list may hold a single word. Do not judge by that line.
        body = body[:-1]
    return (
        detect_one_line(sample, body, column)
        or detect_separated(file, sample, body, column)
        or detect_spaced(file, sample, body, column, keep_symbols)
    )
