"""Reads the sequences of FASTA and FASTQ files, in constant memory.

    FASTA   >name        FASTQ   @name
            ACGT                 ACGT
                                 +
                                 FFGG    one mark of quality for each letter

A sequence, and its quality, may be wrapped over several lines.
"""

from __future__ import annotations

from collections.abc import Iterable, Iterator

from wordladder.jobs.kernels.cleaning import WORD_LETTERS
from wordladder.jobs.kernels.spelling import PADDING
from wordladder.readers.entries import Sieve
from wordladder.readers.passages import Line, Passage, lines_of
from wordladder.readers.shapes import Sequences
from wordladder.readers.source import Source
from wordladder.text import excerpt

_LINES_A_PASSAGE = 8192


def sequence_passages(
    source: Source, passages: Iterable[Passage], shape: Sequences, sieve: Sieve
) -> Iterator[Passage]:
    """Each sequence whole, on the line where it begins. The other lines are blank."""
    lines = ((at, bare) for at, text in lines_of(passages) if (bare := text.strip(PADDING)))
    first, texts = 0, list[str]()
    for number, sequence in (_fastq if shape.is_fastq else _fasta)(source, lines, sieve):
        if not texts or number - first > _LINES_A_PASSAGE:
            if texts:
                yield Passage(first, "\n".join(texts) + "\n")
            first, texts = number, []
        texts += [""] * (number - first - len(texts))
        texts.append(sequence)
    if texts:
        yield Passage(first, "\n".join(texts) + "\n")


def _fasta(source: Source, lines: Iterator[tuple[int, str]], sieve: Sieve) -> Iterator[Line]:
    start, sequence, is_named = 0, "", False
    for number, text in lines:
        if text[0] in ";#":
            sieve.leave_out(text, number, "comment")
        elif text[0] == ">":
            if sequence:
                yield Line(start, sequence)
            sequence, is_named = "", True
            sieve.leave_out(text, number, "header")
        elif not is_named:
            raise source.error(_expected("FASTA", "a name that begins with >", text), number)
        else:
            start = start if sequence else number
            sequence = _joined(source, sequence, text, start)
    if sequence:
        yield Line(start, sequence)


def _fastq(source: Source, lines: Iterator[tuple[int, str]], sieve: Sieve) -> Iterator[Line]:
    for name_line, name in lines:
        if name[0] not in "@#":
            raise source.error(_expected("FASTQ", "a name that begins with @", name), name_line)
        sieve.leave_out(name, name_line, "header" if name[0] == "@" else "comment")
        if name[0] == "#":
            continue
        start, sequence, marks = 0, "", -1
        for number, text in lines:
            if marks >= 0:
                marks += len(text)
                sieve.leave_out(text, number, "quality")
            elif text[0] == "+":
                marks = 0
                sieve.leave_out(text, number, "quality")
            else:
                start = start or number
                sequence = _joined(source, sequence, text, start)
            if marks >= len(sequence):
                break
        if marks != len(sequence):
            raise source.error(
                "this FASTQ record needs a line with +, and then one mark of quality for each of"
                " its letters; the file is damaged or cut short",
                name_line,
            )
        if sequence:
            yield Line(start, sequence)


def _joined(source: Source, sequence: str, text: str, line: int) -> str:
    if len(sequence := sequence + text.replace(" ", "")) > WORD_LETTERS:
        raise source.error(
            f"the sequence {excerpt(sequence)} is longer than {WORD_LETTERS} letters, which is the"
            " limit for a word",
            line,
        )
    return sequence


def _expected(format: str, what: str, found: str) -> str:
    return (
        f"expected {what}, found {excerpt(found)}; if the file is not {format}, state its shape,"
        " as with --list-format lines"
    )
