"""Reads a list in which each line has a word, a space and a definition."""

from __future__ import annotations

from wordladder.jobs.kernels.word_runs import run_in
from wordladder.readers.doubts import check_definition, check_variety
from wordladder.readers.entries import Sieve
from wordladder.readers.list_file import ListFile
from wordladder.readers.ratings import ListedWords, is_number
from wordladder.readers.shapes import Definitions


def read_definitions(file: ListFile, shape: Definitions, sieve: Sieve) -> ListedWords:
    words = []
    is_checked = file.is_guessed and not file.reading.column
    for number, text in file.lines_from(shape.top.first_line, sieve.leave_out):
        if content := sieve.content(text, number):
            entry = _entry_on(content, shape.is_numbered)
            if is_checked and entry != content:
                check_definition(file, shape, content, number)
            words += sieve.words_in(entry, number)
            if sieve.is_watched:
                start = content.find((tokens := entry.split() or [""])[0])
                rest = content[start:].split(None, len(tokens))[len(tokens) :]
                sieve.leave_out(content[:start], number, "other_column")
                sieve.leave_out("".join(rest), number, "definition")
    check_variety(file, words)
    return ListedWords(words)


def _entry_on(content: str, is_numbered: bool) -> str:
    """The entry that a line defines, or the whole line if the line is a run of words."""
    word = _headword(content, is_numbered)
    return content if word.endswith((",", ";", "|")) and run_in(content) else word


def _headword(content: str, is_numbered: bool) -> str:
    """The first word of a line, or its first phrase if capitals show where the phrase ends."""
    first, *rest = content.split(None, 1)
    if is_numbered and rest and is_number(first):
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
