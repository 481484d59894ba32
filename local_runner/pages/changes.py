"""Which letters of a word a step changed, for everything that draws a ladder.

`changes.js` does the same in the browser.
"""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from itertools import groupby
from unicodedata import normalize

from wordladder.jobs.kernels.letters import Letters, is_mark


def marked(letters: Letters, befores: Iterable[str], word: str) -> list[tuple[str, bool]]:
    """Cuts `word` into runs, with True for the letters that a step from any of `befores` changed.

    Those are a changed or inserted letter, or the letters that an anagram moved. A deletion
    leaves no letter to mark: see `deletions`.

    >>> marked(Letters(), ["cat"], "cot")
    [('c', False), ('o', True), ('t', False)]
    """
    places = {at for before in befores for at in _changed(letters.of(before), letters.of(word))}
    glyphs: list[tuple[str, bool]] = []
    for at, letter in enumerate(letters.cut(word)):
        if glyphs and letters.gap:
            glyphs.append((letters.gap, False))
        # A mark cannot be drawn apart from its base, nor a jamo from its syllable.
        needs_base = is_mark(letter[0]) or "\u1160" <= letter < "\u1200"
        base, is_changed = glyphs.pop() if glyphs and needs_base else ("", False)
        glyphs.append((normalize("NFC", base + letter), is_changed or at in places))
    return [
        ("".join(text for text, _ in run), changed)
        for changed, run in groupby(glyphs, key=lambda glyph: glyph[1])
    ]


def deletions(letters: Letters, befores: Iterable[str], word: str) -> list[str]:
    """A label for each letter that a step into `word` deleted. A dotted circle carries a lone mark.

    >>> deletions(Letters(), ["coat", "cast", "cot"], "cat")
    ['−o', '−s']
    """
    left = letters.of(word)
    longer = (before for before in map(letters.of, befores) if len(before) > len(left))
    deleted = {before[at] for before in longer for at in _changed(left, before)}
    return [f"−◌{letter}" if is_mark(letter[0]) else f"−{letter}" for letter in sorted(deleted)]


def _changed(before: Sequence[str], word: Sequence[str]) -> list[int]:
    """The places in `word` of the letters that are new or have moved."""
    if len(word) < len(before):
        return []
    places = [at for at, old in enumerate(before) if old != word[at]]
    # Where an insertion doubles a letter, the later of the two counts as the new one.
    return places if len(word) == len(before) else places[:1] or [len(before)]
