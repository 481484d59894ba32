"""Which letters of a word a step changed, for everything that draws a ladder.

`changes.js` does the same in the browser.
"""

from __future__ import annotations

from collections.abc import Iterable
from itertools import groupby
from unicodedata import category

_JOINERS = "\u200c\u200d"


def marked(before: str | None, word: str) -> list[tuple[str, bool]]:
    """Cut `word` into runs, with True for the letters that the step from `before` changed.

    Those are a changed or inserted letter, or the letters that an anagram moved. A deletion
    leaves no letter to mark: see `deletions`.

    >>> marked("cat", "cot")
    [('c', False), ('o', True), ('t', False)]
    """
    return marked_by_any([] if before is None else [before], word)


def marked_by_any(befores: Iterable[str], word: str) -> list[tuple[str, bool]]:
    """Like `marked`, for a word with several ways in: True where any of them changed a letter."""
    places = {at for before in befores for at in _changed(before, word)}
    glyphs: list[tuple[str, bool]] = []
    for at, letter in enumerate(word):
        changed = at in places
        # A combining mark cannot be drawn apart from its base, so the two are marked as one.
        if glyphs and _needs_base(letter):
            base, base_changed = glyphs[-1]
            glyphs[-1] = (base + letter, base_changed or changed)
        else:
            glyphs.append((letter, changed))
    return [
        ("".join(text for text, _ in run), changed)
        for changed, run in groupby(glyphs, key=lambda glyph: glyph[1])
    ]


def deletions(befores: Iterable[str], word: str) -> list[str]:
    """A label for each letter that a step into `word` deleted. A dotted circle carries a lone mark.

    >>> deletions(["coat", "cast", "cot"], "cat")
    ['−o', '−s']
    """
    longer = (before for before in befores if len(before) > len(word))
    letters = {before[at] for before in longer for at in _changed(word, before)}
    return [f"−◌{letter}" if _needs_base(letter) else f"−{letter}" for letter in sorted(letters)]


def _needs_base(letter: str) -> bool:
    return category(letter).startswith("M") or letter in _JOINERS


def _changed(before: str, word: str) -> list[int]:
    """The places in `word` of the letters that are new or have moved."""
    if len(word) < len(before):
        return []
    places = [at for at, old in enumerate(before) if old != word[at]]
    # Where an insertion doubles a letter, the later of the two counts as the new one.
    return places if len(word) == len(before) else places[:1] or [len(before)]
