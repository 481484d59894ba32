"""Reads the lists that go with a word list: frequencies, and words to avoid.

The options for reading describe the word list. They apply to a side list only if it cannot be read
without them. The spelling always applies.
"""

from __future__ import annotations

import re
import string
from collections.abc import Callable, Iterator
from dataclasses import replace
from itertools import islice, product
from typing import NamedTuple

from wordladder.errors import InputError
from wordladder.jobs.kernels.spelling import PADDING
from wordladder.jobs.kernels.word_runs import LINKING_WORD, SEPARATORS
from wordladder.readers.detection import headings
from wordladder.readers.entries import Sieve, Skipped
from wordladder.readers.list_file import ListFile
from wordladder.readers.lists import Reading, close_account, load_list, read_entries
from wordladder.readers.passages import bounded
from wordladder.readers.ratings import ListedWords, commonness_of, is_alphabetical
from wordladder.readers.shapes import Definitions, Items, Shape, WordColumn
from wordladder.readers.source import AmbiguityError, DroppedWords, Source
from wordladder.search.words import Commonness, Words
from wordladder.text import excerpt

_MOST_SPELLINGS = 16
_AROUND_A_WORD = string.punctuation + string.digits + PADDING + "•“”‘’«»"


class _Read(NamedTuple):
    file: ListFile
    listed: ListedWords
    shape: Shape
    sieve: Sieve


class _SideList:
    """A file that may be read in several ways, one after another, even if it is a pipe."""

    def __init__(self, source: Source, reading: Reading) -> None:
        blocks = list(bounded(source, source.blocks()))
        self.source = source
        self._notes: list[str] = []
        self._copy = replace(source, open_blocks=lambda: iter(blocks)).noting(self._notes.append)
        self._plain = Reading(reading.encoding, spelling=reading.spelling, member=reading.member)

    def read(
        self,
        column: str | None = None,
        list_format: str | None = None,
        pattern: str | None = None,
        on_skip: Callable[[Skipped], None] | None = None,
    ) -> _Read:
        """Reads the file by these options, and forgets the notes of any earlier reading."""
        self._notes.clear()
        reading = replace(
            self._plain, column=column, list_format=list_format, pattern=pattern, on_skip=on_skip
        )
        file = load_list(self._copy, reading, is_side_list=True)
        return _Read(file, *read_entries(file))

    def give_notes(self) -> None:
        for message in self._notes:
            self.source.take_note(message)


def read_side_list(source: Source, reading: Reading) -> ListedWords:
    """The words of a side list that must have some."""
    side = _SideList(source, reading)

    def accounted(read: _Read) -> ListedWords:
        file, listed, shape, sieve = read
        close_account(file, shape, sieve, len(listed.words))
        side.give_notes()
        return listed

    try:
        return accounted(side.read())
    except AmbiguityError:
        return accounted(side.read(reading.column, reading.list_format, reading.pattern))


def read_frequencies(source: Source, reading: Reading, words: Words) -> Commonness:
    """How common `words` are, from a file's counts or ranks. With neither, its order is used."""
    listed, rarity = read_side_list(source, replace(reading, spelling=words.spelling))
    if not rarity:
        if is_alphabetical(listed):
            raise source.error(
                "has no counts or ranks and is in alphabetical order, so it does not say which"
                " words are common; give a list with counts, or one with the commonest words first"
            )
        source.note("has no counts or ranks, so took its words to be in order, commonest first")
        rarity = {word: place for place, word in enumerate(dict.fromkeys(listed), 1)}
    familiar_up_to = commonness_of(rarity).familiar_up_to
    if not any("ß" in word for word in rarity):
        # Full case folding, which wordfreq uses, and Swiss spelling both write ss for ß.
        sharp = {
            each: rarity[word] for word in rarity if "ss" in word for each in _with_sharp_s(word)
        }
        rarity |= {word: sharp[word] for word in sharp.keys() - words.unknown(set(sharp))}
    matched = len(rarity) - len(words.unknown(set(rarity)))
    if not matched:
        raise source.error(
            f"matched none of the list's {len(words):,} words: it has words such as"
            f" {excerpt(listed[0])}, and the list has {excerpt(next(iter(words)))}; give"
            " frequencies in the list's language and spelling"
        )
    source.note(f"matched {matched:,} of the list's {len(words):,} words")
    return Commonness(rarity, familiar_up_to)


def _with_sharp_s(word: str) -> Iterator[str]:
    """Each way to write the word with ß for some ss. In `massstab`, the first ss is tried."""
    choices = [("ss", "ß") if piece == "ss" else (piece,) for piece in re.split("(ss)", word)]
    return map("".join, islice(product(*choices), 1, _MOST_SPELLINGS))


def read_avoided(source: Source, reading: Reading) -> frozenset[str]:
    """The words to keep out of ladders. There may be none.

    To miss a banned word is worse than to avoid one too many. So the words in whatever a guess
    left out, such as a title, are avoided too.
    """
    side = _SideList(source, reading)
    left_out: list[Skipped] = []

    def read_by(column: str | None = None, list_format: str | None = None) -> _Read:
        left_out.clear()
        return side.read(column, list_format, on_skip=left_out.append)

    try:
        read = read_by()
    except AmbiguityError as error:
        is_for_column = reading.column and not isinstance(error, DroppedWords)
        try:
            read = read_by(reading.column if is_for_column else headings.EVERY_COLUMN)
        except InputError:
            read = read_by(list_format="words")
    read.sieve.note_skipped()
    side.give_notes()
    spelling, words = reading.spelling, frozenset(read.listed.words)
    pieces = (spelling.fold(piece) for each in left_out for piece in _doubtful_pieces(read, each))
    if more := [
        word for word in dict.fromkeys(pieces) if spelling.accepts(word) and word not in words
    ]:
        examples = ", ".join(map(excerpt, more[:3]))
        source.note(
            f"to be safe, also avoids {len(more):,} more of the words in it ({examples}); put #"
            " before any text that is not to be avoided"
        )
    return words.union(more)


def _doubtful_pieces(read: _Read, skipped: Skipped) -> list[str]:
    """The pieces of some left-out text that could be words to avoid."""
    text, reason, shape = skipped.text, skipped.reason, read.shape
    if reason in ("comment", "markup", "code", "other_file", "quality", "not_text"):
        return []
    if isinstance(shape, WordColumn) and reason in ("header", "other_column"):
        is_chosen = reason == "other_column" and read.file.reading.column
        if is_chosen or _has_plain_header(shape):
            return []
    is_set_apart = not isinstance(shape, Definitions) or shape.is_marked
    is_prose = re.search(rf"(?i)(^| )({LINKING_WORD}) \w", text)
    if reason in ("definition", "other_column", "other_key") and is_set_apart and is_prose:
        return []
    # A phrase is one entry. To ban `hot dog` is not to ban `hot`.
    spaces = "" if reason in ("not_letters", "not_printable") else r"\s"
    pieces = re.split(f"[{SEPARATORS}/:=\n{spaces}]", text)
    return [word for piece in pieces if (word := piece.strip(_AROUND_A_WORD))]


def _has_plain_header(shape: WordColumn) -> bool:
    """Whether the header is beyond doubt: JSON's own, or with known names over numbers or text."""
    if isinstance(shape.rows, Items):
        return bool(shape.header)
    return any(kind for _, kind in shape.numbers) or headings.names_words(shape.header)
