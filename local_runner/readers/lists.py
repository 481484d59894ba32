"""Reads word lists, and the lists that go with them: frequencies and words to avoid."""

from __future__ import annotations

import hashlib
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from itertools import chain

from wordladder.errors import InputError
from wordladder.forks import no_fork
from wordladder.graph.lexicon import Commonness, Origin
from wordladder.graph.word_list import WordList
from wordladder.jobs.kernels.spelling import Spelling
from wordladder.readers import limits
from wordladder.readers.entries import Sieve
from wordladder.readers.passages import Passage, read_passages
from wordladder.readers.ratings import Listing, commonness_of, is_alphabetical, places_of
from wordladder.readers.source import AmbiguityError, Source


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
    listings = []
    skipped = 0
    # Standard input can be read only once.
    for at, source in enumerate(sources):
        if source.path is not None or source not in sources[:at]:
            listing, sieve = _read(source, read_passages(source, reading.encoding, digest), reading)
            _insist_on_words(listing.words, sieve)
            listings.append(listing)
            skipped += sieve.skipped
    rated = [listing.rarity for listing in listings if listing.rarity]
    if len(rated) > 1:
        rated = [places_of(chain.from_iterable(rarity.items() for rarity in rated))]
    return WordList(
        chain.from_iterable(listing.words for listing in listings),
        Origin(", ".join(source.base_name for source in sources), digest.hexdigest(), skipped),
        reading.spelling,
        commonness_of(rated[0]) if rated else None,
    )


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


def _read(source: Source, passages: list[Passage], reading: Reading) -> tuple[Listing, Sieve]:
    """Detects the shape of one list, and then reads it."""
    # Each stage imports only what it needs, so a command on the bundled list imports none of them.
    with no_fork:
        from wordladder.readers.detection import detect
        from wordladder.readers.list_file import ListFile
        from wordladder.readers.shape_readers import read_shape

        file = ListFile(source, passages)
        shape = detect(file, reading.column, reading.spelling.keep_symbols)
        sieve = Sieve(source, reading.spelling, reading.drop_proper_names)
        return read_shape(file, shape, sieve), sieve


def _read_secondary(source: Source, reading: Reading) -> tuple[Listing, Sieve]:
    """Reads a file of frequencies or of words to avoid.

    The options describe the word list and not this file. So the encoding and the column are used
    only if this file cannot be read without them.
    """
    passages = read_passages(source, reading.encoding, is_fallback=True)

    def read_by(column: str | None) -> tuple[Listing, Sieve]:
        return _read(source, list(passages), Reading(column=column, spelling=reading.spelling))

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
