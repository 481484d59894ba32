"""Reads the lists that go with a word list: frequencies, answers, and words to avoid.

The options for reading describe the word list. They apply to a side list only if it is refused
without them. The spelling always applies.
"""

from __future__ import annotations

import re
import string
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace
from itertools import chain, islice, product

from wordladder.jobs.kernels.cleaning import SEPARATORS
from wordladder.jobs.kernels.spelling import PADDING
from wordladder.readers.commonness import NO_ACCIDENT, commonness_of, is_alphabetical
from wordladder.readers.entries import Reading, Skipped
from wordladder.readers.lists import OneList
from wordladder.readers.source import Doubt, Source
from wordladder.readers.unpacking import at_most, side_encoding
from wordladder.search.words import Commonness, Words
from wordladder.text import excerpt

_MOST_SPELLINGS = 16
_AROUND_A_WORD = string.punctuation + string.digits + PADDING + "•“”‘’«»…"


def read_side_list(
    source: Source, reading: Reading, role: str = "answers", with_skipped: bool = False
) -> tuple[list[str], dict[str, int]]:
    """The words in the file's order, and their places if it has counts or ranks.

    `with_skipped` adds, after the words, each entry that is no word.
    """
    source = _held(source)
    encoding = side_encoding(source, reading.encoding)

    def read(options: Reading) -> tuple[list[str], dict[str, int]]:
        skipped = list[Skipped]()
        on_skip = skipped.append if with_skipped else None
        one = OneList(source, replace(options, encoding=encoding, role=role, on_skip=on_skip))
        return [*chain.from_iterable(one), *(each.text for each in skipped)], one.rarity

    with suppress(Doubt):
        return read(Reading(spelling=reading.spelling))
    return read(replace(reading, drop_proper_names=False, affixes=None, notes_capitals=False))


def read_frequencies(source: Source, reading: Reading, words: Words) -> Commonness:
    """How common `words` are, from a file's counts or ranks. With neither, its order is used."""
    reading = replace(reading, spelling=words.spelling)
    listed, rarity = read_side_list(source, reading, "frequencies")
    if not rarity:
        if len(listed) >= NO_ACCIDENT and is_alphabetical(listed):
            raise source.error(
                "has no counts or ranks and is in alphabetical order, so it does not say which"
                " words are common; give a list with counts, or one with the commonest words first"
            )
        source.note("has no counts or ranks, so took its words to be in order, commonest first")
        rarity = {word: place for place, word in enumerate(dict.fromkeys(listed), 1)}
    familiar_up_to = commonness_of(rarity).familiar_up_to
    if not any("ß" in word for word in rarity):
        # Full case folding, which wordfreq uses, and Swiss spelling both write ss for ß.
        sharp = {x: rarity[word] for word in rarity if "ss" in word for x in _with_sharp_s(word)}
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


def read_avoided(source: Source, reading: Reading) -> frozenset[str]:
    """The words to keep out of ladders. There may be none.

    To miss a banned word is worse than to avoid one too many. So every column is read unless a
    header names that of the words, and the words within whatever was skipped are avoided too.
    """
    source, spelling, left_out = _held(source), reading.spelling, list[Skipped]()
    encoding = side_encoding(source, reading.encoding)
    plain = Reading(encoding, spelling=spelling, on_skip=left_out.append, role="avoided")
    try:
        words = set(chain.from_iterable(OneList(source, plain)))
    except Doubt:
        left_out.clear()
        every_word = replace(plain, list_format="words", member=reading.member)
        words = set(chain.from_iterable(OneList(source, every_word)))
    pieces = (
        spelling.fold(piece.strip(_AROUND_A_WORD))
        for each in left_out
        for piece in re.split(rf"[{SEPARATORS}/:=\s\[\]()\"]|->|→", each.text)
        if each.reason not in ("forbidden", "only_in_compound", "needs_affix")
    )
    if more := [x for x in dict.fromkeys(pieces) if spelling.accepts(x) and x not in words]:
        examples = ", ".join(map(excerpt, more[:3]))
        source.note(
            f"to be safe, also avoids {len(more):,} more of the words in it ({examples}); put #"
            " before any text that is not to be avoided"
        )
    return frozenset(words.union(more))


def _held(source: Source) -> Source:
    """The same file, which can then be read again even if it is a pipe."""
    if source.can_be_reread():
        return source
    blocks = list(at_most(source, source.blocks()))
    return replace(source, open_blocks=lambda: iter(blocks))


def _with_sharp_s(word: str) -> Iterator[str]:
    """Each way to write the word with ß for some ss. In `massstab`, the first ss is tried."""
    choices = [("ss", "ß") if piece == "ss" else (piece,) for piece in re.split("(ss)", word)]
    return map("".join, islice(product(*choices), 1, _MOST_SPELLINGS))
