"""Reads word lists."""

from __future__ import annotations

import hashlib
from collections.abc import Iterable, Sequence
from dataclasses import dataclass

from wordladder.words.entries import Sieve
from wordladder.words.source import Source
from wordladder.words.spelling import Spelling
from wordladder.words.text import read_passages
from wordladder.words.word_list import Commonness, Origin, WordList


@dataclass(frozen=True)
class Reading:
    """The user's options for reading a list."""

    encoding: str | None = None
    column: str | None = None
    drop_proper_names: bool = False
    spelling: Spelling = Spelling()


def read_word_list(sources: Sequence[Source], reading: Reading) -> WordList:
    digest = hashlib.sha256()
    words: list[str] = []
    skipped = 0
    for source in sources:
        sieve = Sieve(source, reading.spelling, reading.drop_proper_names)
        passages = read_passages(source, reading.encoding, digest)
        found = [word for passage in passages for word in sieve.words_of(passage)]
        if not found:
            raise sieve.no_words()
        sieve.note_skipped()
        words += found
        skipped += sieve.skipped
    name = ", ".join(source.base_name for source in sources)
    return WordList(words, Origin(name, digest.hexdigest(), skipped), reading.spelling)


def word_list_of(words: Iterable[str], reading: Reading) -> WordList:
    sieve = Sieve(Source("the given words", None), reading.spelling, reading.drop_proper_names)
    kept = sorted(set(map(sieve.word_of, words)) - {""})
    if not kept:
        raise sieve.no_words()
    digest = hashlib.sha256("\n".join(kept).encode()).hexdigest()
    return WordList(kept, Origin("the given words", digest, sieve.skipped), reading.spelling)


def read_frequencies(source: Source, reading: Reading) -> Commonness:
    sieve = Sieve(source, reading.spelling)
    words = [w for p in read_passages(source, reading.encoding) for w in sieve.words_of(p)]
    return Commonness({word: rank for rank, word in enumerate(words)}, len(words) // 3)


def read_avoided(source: Source, reading: Reading) -> frozenset[str]:
    sieve = Sieve(source, reading.spelling)
    return frozenset(w for p in read_passages(source, reading.encoding) for w in sieve.words_of(p))
