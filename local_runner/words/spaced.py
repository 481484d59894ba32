"""Lists with several things on a line and only spaces between: counts, definitions or words."""

from __future__ import annotations

import re
from collections.abc import Iterable, Iterator, Sequence
from itertools import groupby, pairwise

from wordladder.words import headings
from wordladder.words.cells import Row
from wordladder.words.columns import named_column
from wordladder.words.passages import Line, content_of
from wordladder.words.ratings import NO_ACCIDENT, is_number
from wordladder.words.sample import Sample, is_token, share, stands_out
from wordladder.words.word_runs import LINKING_WORD, run_in

_BULLETS = ("-", "*", "•", "+")
_DEFINITION_MARKS = tuple("([{<-–—=:/")


def token_rows(lines: Iterable[Line]) -> Iterator[Row]:
    """Rows with a cell for each run of characters between spaces."""
    return (Row(number, cells) for number, text in lines if (cells := content_of(text).split()))


def counted_cells(content: str) -> list[str]:
    """The numbers of a line and, kept whole, the text between them."""
    if not content.isascii():
        content = re.sub("(?<=[0-9])[\xa0\u202f](?=[0-9])", "", content)
    tokens = content.split()
    if len(tokens) > 1 and tokens[0] in _BULLETS and not is_number(tokens[1]):
        del tokens[0]
    if len(tokens) == 2 and (tokens[0].isdigit() or tokens[1].isdigit()):
        return tokens
    cells: list[str] = []
    for are_numbers, run in groupby(tokens, is_number):
        parts = list(run)
        cells += parts if are_numbers else [" ".join(parts)]
    return cells


def is_counted(content: str) -> bool:
    """Whether a line is one entry with a number or a bullet beside it."""
    texts = [cell for cell in counted_cells(content) if not is_number(cell)]
    return len(content.split()) > 1 and len(texts) == 1 and is_token(texts[0])


def counted_rows(lines: Iterable[Line], width: int, column: str | None) -> Iterator[Row]:
    has_begun = False
    for number, text in lines:
        content = content_of(text)
        cells = counted_cells(content)
        if not has_begun and len(cells) == 1 < width == len(names := content.split()):
            meanings = {headings.meaning(name) for name in names}
            if meanings & {"words", "counts", "ranks"} or named_column(names, column) is not None:
                cells = names
        has_begun = has_begun or is_counted(content)
        if cells:
            yield Row(number, cells)


def is_plainly_defined(content: str) -> bool:
    """Whether the look of a line sets its first word apart from what follows."""
    word, *rest = content.split(None, 1)
    if not rest:
        return False
    return (word.isupper() and not rest[0].isupper()) or rest[0].startswith(_DEFINITION_MARKS)


def are_definitions(texts: Sequence[str]) -> bool:
    """Whether lines are each a word and its definition, and not phrases or rows of words."""
    long = [text for text in texts if len(text.split()) > 1]
    if share(is_plainly_defined, long) > 0.6:
        # Some tournament lists define only the stems. A few names like `DNA test` are phrases.
        capitals = share(lambda text: text.split()[0].isupper(), texts)
        return len(long) > 0.7 * len(texts) or (capitals > 0.9 and len(long) > 0.2 * len(texts))

    def reads_as_definition(text: str) -> bool:
        rest = text.lower().split()[1:]
        has_link = any(re.fullmatch(LINKING_WORD, token) for token in rest)
        return len(rest) > 1 and (has_link or any(mark in text for mark in ".,;(["))

    return len(long) >= 0.9 * len(texts) and share(reads_as_definition, long) >= 0.5


def are_wrapped_words(texts: Sequence[str]) -> bool:
    """Whether lines are one list of words, wrapped: sorted throughout, or all of one length."""
    others = [text for text in texts if not run_in(text)]
    # The words of one run would outnumber those of many definitions.
    if len(texts) > len(others) > len(texts) / 2 and are_definitions(others):
        return False
    tokens = [token for text in texts for token in text.lower().split()]
    is_sorted = share(lambda pair: pair[0] <= pair[1], pairwise(tokens)) > 0.9
    is_even = len(set(map(len, tokens))) == 1
    return len(tokens) >= 3 * len(texts) and (is_even or (is_sorted and len(tokens) >= NO_ACCIDENT))


def headword(content: str) -> str:
    """The entry that a line defines. A phrase comes back whole where the line shows its end."""
    first, *rest = content.split(None, 1)
    if rest and is_number(first):
        content = rest[0]
    tokens = content.split(None, 6)
    capitals = next((at for at, token in enumerate(tokens) if not _is_in_capitals(token)), 0)
    # `ICE CREAM a dessert` is a phrase, but `CATS CAT, a pet` and `AAHED AAH v` refer to a stem.
    if capitals > 1 and tokens[1][:2] != tokens[0][:2] and "  " not in content[: len(first) + 2]:
        return " ".join(tokens[:capitals])
    return tokens[0].removesuffix(":")


def _is_in_capitals(token: str) -> bool:
    return len(token) > 1 and token.isalpha() and token.isupper()


def title_lines(sample: Sample) -> int:
    """How many lines above a list of definitions, or of several words a line, are a title."""
    texts = [content_of(line.text) for line in sample.head]
    above = sample.opening or 1
    title, rest = texts[0], texts[above:]
    if not rest:
        return 0
    meanings = [headings.meaning(name) for name in title.split()]
    is_header = meanings[0] == "words" and len(meanings) <= 4 and "text" in meanings
    firsts = [text.split()[0].lower() for text in rest]
    is_sorted = len(rest) >= NO_ACCIDENT and firsts == sorted(firsts)
    is_out_of_order = is_sorted and title.split()[0].lower() > firsts[0]
    is_set_apart = sample.is_underlined or title.endswith(":") or stands_out(title, rest)
    # As in `NASPA Word List`, where the first word alone would pass for an entry.
    is_title_case = all(not name[0].islower() for name in title.split()) and stands_out(
        title.partition(" ")[2], [text.partition(" ")[2] for text in rest]
    )
    return above if is_header or is_out_of_order or is_set_apart or is_title_case else 0
