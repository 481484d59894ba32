"""Finds runs. A run is a list of many words that stands where one entry was expected.

Its words are read one by one. A phrase or a sentence is not a run.
"""

from __future__ import annotations

import re
from collections.abc import Sequence

from wordladder.jobs.kernels.quoting import cells_of, unquoted
from wordladder.jobs.kernels.spelling import is_letters

RUN_WORDS = 20
# What may stand between the words of a list. The last five are Chinese, Japanese and Arabic.
SEPARATORS = "\t,;|，、；،؛"
# Sentences and definitions use these words often. A list of words has each of them only once.
LINKING_WORD = "an?|the|of|to|or|and|in|on|for|with|that|which|who|is|as|by|one|from|used"
_SENTENCE_WORDS = 100


def run_in(entry: str) -> list[str]:
    """The entries of a run, or [] if this is not a run. A run uses one kind of separator."""
    if len(entry) < 2 * RUN_WORDS - 1:
        return []
    separator = max(SEPARATORS + "/:", key=entry.count)
    if entry.count(separator) >= RUN_WORDS - 1:
        cells = [unquoted(cell) for cell in cells_of(entry, separator) if cell]
        if is_run(cells):
            return cells
    cells = entry.split()
    return cells if is_run(cells) and not _is_prose(cells) else []


def is_run(cells: Sequence[str]) -> bool:
    words = sum(map(is_letters, cells))
    return words >= RUN_WORDS and words >= 0.8 * len(cells)


def _is_prose(tokens: list[str]) -> bool:
    folded = [token.lower() for token in tokens]
    if folded == sorted(folded):
        return False
    links = sum(bool(re.fullmatch(LINKING_WORD, token)) for token in folded)
    stops = sum(token[-1] in ".,;:!?" for token in tokens)
    if links * 10 >= len(tokens) or stops * 50 >= len(tokens):
        return True
    # In any language, a sentence begins with a capital and continues in lower case.
    is_sentence = tokens[0].istitle() and any(map(str.islower, tokens))
    return is_sentence and len(tokens) < _SENTENCE_WORDS
