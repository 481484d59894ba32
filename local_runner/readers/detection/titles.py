"""Decides which lines at the top of a list are a title."""

from __future__ import annotations

import re
from collections.abc import Callable, Sequence

from wordladder.jobs.kernels.word_runs import SEPARATORS, run_in
from wordladder.readers.detection import headings
from wordladder.readers.detection.sample import TITLE_LINES, Sample, share, stands_out
from wordladder.readers.list_file import ListFile
from wordladder.readers.shapes import Top
from wordladder.text import excerpt


def title_lines(file: ListFile, sample: Sample, fits: Callable[[str], object]) -> int:
    """How many lines are a title. `fits` tells whether a line is laid out as the list's own are."""
    if not file.is_guessed:
        return 0
    if sample.is_underlined:
        return sample.opening
    most = sample.opening or min(TITLE_LINES, len(sample.texts) - 1)
    for at, text in enumerate(sample.texts[:most]):
        rest = sample.texts[max(at + 1, sample.opening) :]
        is_phrase = " " in re.split(f"[{SEPARATORS}]", text)[0]
        is_named = headings.title_words(text) > 0 or text.endswith(":")
        is_unlike = stands_out(text, rest) or is_title_case(text, rest)
        if fits(text):
            signs = is_unlike + (is_named and (is_unlike or text.istitle())) + (sample.opening > 0)
            is_title = is_phrase and signs >= 2
        else:
            is_title = is_named or is_unlike or (sample.opening > 0 and (is_phrase or at > 0))
        if run_in(text) or not is_title:
            return at
    return most


def top_of(
    file: ListFile, sample: Sample, title: int, has_header: bool = False, spaces: str = ""
) -> Top:
    """Where the entries begin, below so many lines of title. Refuses a title that is like them.

    `spaces` are the characters that separate words in this list, besides the usual separators.
    """
    for (number, _), text in zip(sample.head[:title], sample.texts, strict=False):
        cells = [cell.strip() for cell in re.findall(f"[^{SEPARATORS}{spaces}]+", text)]
        is_lone = title == 1 and (sample.is_underlined or (has_header and len(cells) == 1))
        is_unlike = stands_out(text, sample.texts[title + has_header :])
        is_named = headings.title_words(text) * 2 >= len(cells) or text == file.reading.column
        is_prose = spaces and not (text.islower() or text.isupper() or text.istitle())
        if share(str.isalpha, cells) > 0.7 and not (is_lone or is_unlike or is_named or is_prose):
            raise file.source.doubt(
                f"{excerpt(text)} could be a title or words; --list-format words takes every word"
                " in the file, and a # before a line leaves it out",
                number,
            )
    if title:
        file.note(f"took {excerpt(sample.texts[0])} for a title", sample.head[0].number)
    number = sample.head[title].number
    return Top(number + 1, number) if has_header else Top(number)


def is_title_case(text: str, others: Sequence[str]) -> bool:
    """In a title such as `NASPA Word List`, the first word looks like an entry. The rest do not."""
    rests = [other.partition(" ")[2] for other in others]
    is_capitalised = not any(token[0].islower() for token in text.split())
    return is_capitalised and stands_out(text.partition(" ")[2], rests)


def is_unlike_column(first: str, below: Sequence[str]) -> bool:
    """Whether the top cell of a column differs from the rest in letter case or in order."""
    folded = [cell.lower() for cell in below]
    is_misplaced = len(below) > 1 and folded == sorted(folded) and first.lower() > folded[0]
    return is_misplaced or stands_out(first, below)


def doubt_heading(file: ListFile, first: str, line: int) -> None:
    file.note(f"kept {excerpt(first)} as a word; if it is a heading, say --column {first}", line)
