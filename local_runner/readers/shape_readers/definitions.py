"""Reads a list in which each line has a word, a space and a definition."""

from __future__ import annotations

from wordladder.jobs.kernels.cleaning import content_of
from wordladder.jobs.kernels.word_runs import run_in
from wordladder.readers.entries import Sieve
from wordladder.readers.list_file import ListFile
from wordladder.readers.ratings import Listing, is_number
from wordladder.readers.shapes import Definitions


def read_definitions(file: ListFile, shape: Definitions, sieve: Sieve) -> Listing:
    lines = file.lines_from(shape.first_line)
    entries = ((_entry_on(text), at) for at, line in lines if (text := content_of(line)))
    return Listing([word for entry in entries for word in sieve.words_in(*entry)])


def _entry_on(content: str) -> str:
    """The entry that a line defines, or the whole line if the line is a run of words."""
    word = _headword(content)
    return content if word.endswith((",", ";", "|")) and run_in(content) else word


def _headword(content: str) -> str:
    """The first word of a line, or its first phrase if capitals show where the phrase ends."""
    first, *rest = content.split(None, 1)
    if rest and is_number(first):
        content = rest[0]
    tokens = content.split(None, 6)
    capitals = next((at for at, token in enumerate(tokens) if not _is_in_capitals(token)), 0)
    # `ICE CREAM a dessert` defines a phrase. In `CATS CAT, a pet` and `AAHED AAH v`, the second
    # word is the stem of the first, and belongs to the definition.
    if capitals > 1 and tokens[1][:2] != tokens[0][:2] and "  " not in content[: len(first) + 2]:
        return " ".join(tokens[:capitals])
    return tokens[0].removesuffix(":")


def _is_in_capitals(token: str) -> bool:
    return len(token) > 1 and token.isalpha() and token.isupper()
