"""Detects the lists that have at most one entry on a line: plain lists, Hunspell and sequences."""

from __future__ import annotations

import re

from wordladder.jobs.kernels.word_runs import run_in
from wordladder.readers.detection import headings
from wordladder.readers.detection.sample import Sample, share, stands_out
from wordladder.readers.detection.titles import doubt_heading, is_unlike_column, top_of
from wordladder.readers.list_file import ListFile
from wordladder.readers.shapes import EntryPerLine, Hunspell, Sequences
from wordladder.text import excerpt

_FLAGGED = r"[^\s/,;]+/\S"


def detect_entry_per_line(file: ListFile, sample: Sample) -> EntryPerLine:
    """A first line such as `word` is a header only with other evidence, such as a name `.csv`."""
    texts, column = sample.texts, file.reading.column
    is_prose = all(" " in text for text in texts[: sample.opening])
    has_title = sample.is_underlined or (is_prose and share(str.isalpha, sample.body) > 0.5)
    title = sample.opening if has_title and file.is_guessed else 0
    # In a spreadsheet, a title may stand above the header with no blank line between them.
    entries = (at for at in range(title, len(texts)) if " " not in texts[at] or run_in(texts[at]))
    at = title if headings.named_column([texts[title]], column) == 0 else next(entries, title)
    number, first, below = sample.head[at].number, texts[at], texts[at + 1 :]
    is_header = bool(below) and headings.named_column([first], column) == 0
    if below and not column and file.is_guessed:
        is_apart = sample.opening == at + 1 and stands_out(first, below)
        is_odd = is_apart or (file.is_spreadsheet and is_unlike_column(first, below))
        if is_header := file.is_spreadsheet and headings.meaning(first) == "words":
            file.note(f"took {excerpt(first)} for a header; --column 1 keeps it as a word", number)
        elif first.isalpha() and (is_odd or first.lower() in ("word", "words", "wordlist")):
            doubt_heading(file, first, number)
    elif not is_header and column not in (None, "1", headings.EVERY_COLUMN):
        file.note(f"has only one column, so --column {column} does not apply")
    return EntryPerLine(top_of(file, sample, at if is_header else title, is_header))


def detect_hunspell(file: ListFile, sample: Sample) -> Hunspell | None:
    """Looks for two signs among a count on the first line, flags, the name `.dic` and an `.aff`."""
    has_count, is_named = sample.texts[0].isdigit(), file.suffix == ".dic"
    has_flags = (
        share(lambda line: "/" in line.text and re.match(_FLAGGED, line.text), sample.lines) > 0.1
    )
    if has_count + has_flags + is_named + bool(file.affixes) >= 2:
        return Hunspell()
    if file.affixes:
        file.note("is not a Hunspell dictionary, so --affixes does not apply to it")
    return None


def detect_sequences(file: ListFile, sample: Sample) -> Sequences | None:
    texts = [text for text in sample.texts if text[0] != ";"] or sample.texts
    if texts[0][0] == "@":
        has_plus = texts[2:] and texts[1].isalpha() and texts[2] in ("+", "+" + texts[0][1:])
        return Sequences(is_fastq=True) if has_plus or file.suffix in (".fastq", ".fq") else None
    if texts[0][0] != ">" or not (others := [text for text in texts if text[0] != ">"]):
        return None
    # The lines of a sequence are joined, so a list of words under one `>` must not pass for FASTA.
    are_codes = share(lambda text: re.fullmatch("[ACGTUNacgtun-]+|[A-Z]{50,}", text), others) > 0.5
    is_named = file.suffix in (".fasta", ".fa", ".fna", ".faa", ".fas")
    alternates = all((text[0] == ">") != (at % 2 == 1) for at, text in enumerate(texts))
    return Sequences(is_fastq=False) if are_codes or is_named or alternates else None
