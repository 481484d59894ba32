"""Lists with one entry on each line: plain ones, and Hunspell dictionaries."""

from __future__ import annotations

import re

from wordladder.words import headings
from wordladder.words.columns import EVERY_COLUMN, named_column
from wordladder.words.echo import excerpt
from wordladder.words.entries import Sieve
from wordladder.words.passages import Passage, content_of, lines_of
from wordladder.words.ratings import Listing
from wordladder.words.sample import Sample, heading_doubt, is_unlike_column, share, stands_out
from wordladder.words.source import Source
from wordladder.words.word_runs import run_in

# Affix flags follow a slash, and other fields a tab or a name such as `po:`.
_AFTER_STEM = r"(?<!\\)/|\t| [a-z]{2}:"


def read_plain(
    source: Source, passages: list[Passage], sample: Sample, sieve: Sieve, column: str | None
) -> Listing:
    """Empties `passages` as it goes, so that a large list is not held twice."""
    first_line = sample.head[_lines_above(source, sample, column)].number
    words = []
    passages.reverse()
    while passages:
        number, text = passages.pop()
        if number < first_line:
            *above, text = text.split("\n", first_line - number)
            number += len(above)
        words += sieve.words_of(Passage(number, text))
    return Listing(words)


def _lines_above(source: Source, sample: Sample, column: str | None) -> int:
    """How many lines are a title or a header. A word is one only on more evidence than its own."""
    texts = [content_of(line.text) for line in sample.head]
    opening = texts[: sample.opening]
    is_prose = all(" " in text for text in opening) and share(str.isalpha, sample.body) > 0.5
    above = sample.opening if sample.is_underlined or is_prose else 0
    if above:
        source.note(f"took {excerpt(texts[0])} for a title", sample.head[0].number)
    is_spreadsheet = source.suffix in (".csv", ".tsv")
    # In a spreadsheet a title may stand right above the header.
    at = next((at for at in range(above, len(texts)) if not _is_phrase(texts[at])), above)
    if named_column([texts[above]], column) == 0:
        at = above
    number, first = sample.head[at].number, texts[at]
    if at + 1 == len(texts):
        return above
    if named_column([first], column) == 0:
        return at + 1
    if column not in (None, "1", EVERY_COLUMN):
        source.note(f"has only one column, so --column {column} does not apply")
    elif is_spreadsheet and not column and headings.meaning(first) == "words":
        source.note(f"took {excerpt(first)} for a header; --column 1 keeps it as a word", number)
        return at + 1
    elif (
        not column
        and first.isalpha()
        and (
            _might_be_heading(texts, at, sample.opening)
            or (is_spreadsheet and is_unlike_column(first, texts[at + 1 :]))
        )
    ):
        source.note(heading_doubt(first), number)
    return above


def _is_phrase(text: str) -> bool:
    return " " in text and not run_in(text)


def _might_be_heading(texts: list[str], at: int, opening: int) -> bool:
    is_apart = opening == at + 1 and stands_out(texts[at], texts[at + 1 :])
    return is_apart or texts[at].lower() in ("word", "words", "wordlist")


def is_hunspell(source: Source, sample: Sample) -> bool:
    """Whether a list begins with the number of its entries, and they have affix flags."""
    has_count = content_of(sample.head[0].text).isdigit()
    flagged = share(lambda line: re.match(r"[^\s/,;]+/\S+(\s|$)", line.text), sample.lines)
    return (has_count and flagged > 0.1) or (
        source.suffix == ".dic" and (has_count or flagged > 0.1)
    )


def read_hunspell(source: Source, passages: list[Passage], sieve: Sieve) -> Listing:
    source.note(
        "read as a Hunspell dictionary, which holds stems only: plurals and other forms made by"
        " its affix rules are left out (Hunspell's unmunch writes them all)"
    )
    after_stem = re.compile(_AFTER_STEM)
    # Some dictionaries indent their licence, which Hunspell reads as a comment.
    lines = [line for line in lines_of(passages) if content_of(line.text) and line.text[0] != "\t"]
    words = []
    for number, text in lines[1:] if lines and content_of(lines[0].text).isdigit() else lines:
        stem = after_stem.split(content_of(text), maxsplit=1)[0]
        words += sieve.words_in(stem.replace("\\/", "/"), number)
    return Listing(words)
