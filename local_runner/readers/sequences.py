"""Gives the sequences of FASTA and FASTQ files as entries, in constant memory.

    FASTA   >name        FASTQ   @name
            ACGT                 ACGT
                                 +
                                 FFGG    one mark of quality for each letter

A sequence, and its quality, may be wrapped over several lines.
"""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from itertools import islice

from wordladder.jobs.kernels.cleaning import WORD_LETTERS
from wordladder.jobs.kernels.spelling import PADDING
from wordladder.readers.entries import Entries, Sieve
from wordladder.readers.unpacking import Line, Passage
from wordladder.text import excerpt

_BATCH_SEQUENCES = 8192


def sequence_entries(passages: Iterable[Passage], sieve: Sieve, format: str) -> Iterator[Entries]:
    lines = ((n, bare) for each in passages for n, x in each.lines() if (bare := x.strip(PADDING)))
    found = _fastq(lines, sieve) if format == "fastq" else _fasta(lines, sieve)
    while batch := list(islice(found, _BATCH_SEQUENCES)):
        yield Entries([line for line, _ in batch], [text.replace(" ", "") for _, text in batch])


def _fasta(lines: Iterator[Line], sieve: Sieve) -> Iterator[Line]:
    start, sequence, is_named = 0, "", False
    for number, text in lines:
        if text[0] == ">":
            yield start, sequence
            sequence, is_named = "", True
        elif text[0] not in ";#":
            if not is_named:
                raise sieve.source.doubt(_expected_name(">", text), number)
            start = start if sequence else number
            if len(sequence := sequence + text) > 2 * WORD_LETTERS:
                sieve.refuse_long_word(sequence, start)
    yield start, sequence


def _fastq(lines: Iterator[Line], sieve: Sieve) -> Iterator[Line]:
    for name_line, name in lines:
        if name[0] == "#":
            continue
        if name[0] != "@":
            raise sieve.source.doubt(_expected_name("@", name), name_line)
        start, sequence, marks = 0, "", -1
        for number, text in lines:
            if marks >= 0 or text[0] == "+":
                marks += len(text) if marks >= 0 else 1
            elif len(sequence := sequence + text) > WORD_LETTERS:
                sieve.refuse_long_word(sequence, start or number)
            start = start or number
            if marks >= len(sequence):
                break
        if marks != len(sequence):
            raise sieve.source.error(
                "this FASTQ record needs a line with +, and then one mark of quality for each of"
                " its letters; the file is damaged or cut short",
                name_line,
            )
        yield start, sequence


def _expected_name(mark: str, found: str) -> str:
    return (
        f"expected a name that begins with {mark}, found {excerpt(found)}; if the file holds no"
        " sequences, give --list-format lines"
    )
