"""Which letters of a word a step changed, for everything that draws a ladder."""

from __future__ import annotations

from itertools import groupby
from unicodedata import category

_JOINERS = "\u200c\u200d"


def marked(before: str | None, word: str) -> list[tuple[str, bool]]:
    """Cut `word` into runs, with True for the letters that the step from `before` changed.

    Those are a changed or inserted letter, or the letters that an anagram moved. A deletion
    leaves no letter to mark.

    >>> marked("cat", "cot")
    [('c', False), ('o', True), ('t', False)]
    """
    glyphs: list[tuple[str, bool]] = []
    for letter, changed in zip(word, _changed(before, word), strict=True):
        # A combining mark cannot be drawn apart from its base, so the two are marked as one.
        if glyphs and (category(letter).startswith("M") or letter in _JOINERS):
            base, base_changed = glyphs[-1]
            glyphs[-1] = (base + letter, base_changed or changed)
        else:
            glyphs.append((letter, changed))
    return [
        ("".join(text for text, _ in run), changed)
        for changed, run in groupby(glyphs, key=lambda glyph: glyph[1])
    ]


def _changed(before: str | None, word: str) -> list[bool]:
    if before is None or len(word) < len(before):
        return [False] * len(word)
    differs = [old != new for old, new in zip(before, word, strict=False)]
    if len(word) == len(before):
        return differs
    # Where an insertion doubles a letter, the later of the two counts as the new one.
    inserted = differs.index(True) if any(differs) else len(before)
    return [at == inserted for at in range(len(word))]
