"""Reads word lists, and the lists that go with them: frequencies and words to avoid."""

from __future__ import annotations

import hashlib
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from itertools import chain
from typing import TYPE_CHECKING

from wordladder.errors import InputError
from wordladder.forks import no_fork
from wordladder.graph.lexicon import Commonness, Origin
from wordladder.graph.word_list import WordList
from wordladder.jobs.kernels.spelling import Spelling
from wordladder.readers import limits
from wordladder.readers.entries import Sieve
from wordladder.readers.passages import read_passages
from wordladder.readers.ratings import Listing, commonness_of, is_alphabetical, places_of
from wordladder.readers.source import AmbiguityError, Source

if TYPE_CHECKING:
    from wordladder.readers.list_file import ListFile
    from wordladder.readers.shapes import Shape


@dataclass(frozen=True)
class Reading:
    """The options for reading a list. `column` is a header's name, a number from 1, or "all"."""

    encoding: str | None = None
    column: str | None = None
    drop_proper_names: bool = False
    spelling: Spelling = field(default_factory=Spelling)


def read_word_list(sources: Sequence[Source], reading: Reading) -> WordList:
    """The words of all the files. A word that several files rate gets its best rank among them."""
    if not sources:
        raise InputError("no word list was given")
    digest = hashlib.sha256()
    read = [read_listing(source, reading, digest) for source in once_each(sources)]
    listings = [listing for listing, _ in read]
    return WordList(
        chain.from_iterable(listing.words for listing in listings),
        origin_of(sources, digest.hexdigest(), sum(skipped for _, skipped in read)),
        reading.spelling,
        joined_commonness(listings),
    )


def read_listing(
    source: Source, reading: Reading, digest: hashlib._Hash | None = None
) -> tuple[Listing, int]:
    """One list's words, and the number of entries skipped. `digest` gets its raw bytes."""
    with no_fork:
        from wordladder.readers.list_file import ListFile
        from wordladder.readers.list_text import ListText

    text = ListText(source, reading.encoding, reading.column, digest)
    listing, sieve = _read(ListFile(source, text.read()), reading, text.shape)
    _insist_on_words(listing.words, sieve)
    return listing, sieve.skipped


def once_each(sources: Sequence[Source]) -> list[Source]:
    """The sources without repeats of standard input, which can be read only once."""
    return [
        source
        for at, source in enumerate(sources)
        if source.path or source.uri or source.parts or source not in sources[:at]
    ]


def origin_of(sources: Sequence[Source], sha256: str, skipped: int) -> Origin:
    return Origin(", ".join(source.base_name for source in sources), sha256, skipped)


def joined_commonness(listings: Iterable[Listing]) -> Commonness | None:
    rated = [listing.rarity for listing in listings if listing.rarity]
    if len(rated) > 1:
        rated = [places_of(chain.from_iterable(rarity.items() for rarity in rated))]
    return commonness_of(rated[0]) if rated else None


def word_list_of(words: Iterable[str], reading: Reading) -> WordList:
    """A word list from strings, one entry in each. Its checksum is that of its sorted words."""
    source = Source("the given words", None)
    if isinstance(words, str | bytes):
        raise source.error("are one string; give a list of words")
    sieve = Sieve(source, reading.spelling, reading.drop_proper_names)
    found = set()
    for count, entry in enumerate(words, 1):
        if not isinstance(entry, str):
            raise source.error(f"entry {count} is of type {type(entry).__name__}; give strings")
        if count > limits.FILE_LINES:
            raise source.error(f"are more than {limits.FILE_LINES:,}, which is the limit")
        found.add(sieve.word_of(entry))
    kept = sorted(found - {""})
    _insist_on_words(kept, sieve)
    digest = hashlib.sha256("".join(f"{word}\n" for word in kept).encode())
    return WordList(kept, Origin(source.name, digest.hexdigest(), sieve.skipped), reading.spelling)


def read_frequencies(source: Source, reading: Reading) -> Commonness:
    """How common words are, from a file's counts or ranks. With neither, its order is used."""
    (words, rarity), sieve = _read_secondary(source, reading)
    _insist_on_words(words, sieve)
    if rarity:
        return commonness_of(rarity)
    if is_alphabetical(words):
        raise source.error(
            "has no counts or ranks and is in alphabetical order, so it does not say which words"
            " are common; give a list with counts, or one with the commonest words first"
        )
    source.note("has no counts or ranks, so took its words to be in order, commonest first")
    return commonness_of({word: place for place, word in enumerate(dict.fromkeys(words), 1)})


def read_avoided(source: Source, reading: Reading) -> frozenset[str]:
    """The words to keep out of ladders. There may be none. Words with capitals are included."""
    listing, sieve = _read_secondary(source, reading)
    sieve.note_skipped()
    return frozenset(listing.words)


def _read(file: ListFile, reading: Reading, shape: Shape | None = None) -> tuple[Listing, Sieve]:
    """Reads one list. If its shape is not given, it is detected first."""
    # Each stage imports only what it needs, so a command on the bundled list imports none of them.
    with no_fork:
        from wordladder.readers.detection import detect
        from wordladder.readers.shape_readers import read_shape

        shape = shape or detect(file, reading.column, reading.spelling.keep_symbols)
        sieve = Sieve(file.source, reading.spelling, reading.drop_proper_names)
        return read_shape(file, shape, sieve), sieve


def _read_secondary(source: Source, reading: Reading) -> tuple[Listing, Sieve]:
    """Reads a file of frequencies or of words to avoid.

    The options describe the word list and not this file. So the encoding and the column are used
    only if this file cannot be read without them.
    """
    with no_fork:
        from wordladder.readers.list_file import ListFile

    passages = read_passages(source, reading.encoding, is_fallback=True)

    def read_by(column: str | None) -> tuple[Listing, Sieve]:
        return _read(ListFile(source, passages), Reading(column=column, spelling=reading.spelling))

    try:
        return read_by(None)
    except AmbiguityError:
        if reading.column is None:
            raise
    return read_by(reading.column)


def _insist_on_words(words: list[str], sieve: Sieve) -> None:
    if not words:
        raise sieve.no_words()
    sieve.note_skipped()
