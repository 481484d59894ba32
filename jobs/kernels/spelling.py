"""The one spelling of a word, and what counts as a word. A letter is one code point after NFC."""

from __future__ import annotations

import re
from dataclasses import dataclass
from unicodedata import category, normalize

# Every kind of space, then what editors leave unseen around a word: zero-width spaces, direction
# marks, the byte-order mark of a second file joined on, and the end-of-file mark of DOS.
PADDING = (
    " \t\n\r\v\f\x1c\x1d\x1e\x1f\x85\xa0\u1680\u2000\u2001\u2002\u2003\u2004\u2005\u2006\u2007"
    "\u2008\u2009\u200a\u2028\u2029\u202f\u205f\u3000\u200b\u2060\u200e\u200f\ufeff\x1a"
)
# Part of ordinary spelling in Persian and in Indic scripts.
_JOINERS = "\u200c\u200d"
# Latin, Greek and Cyrillic accents, then Hebrew and Arabic points. The marks of other scripts are
# vowels, and a word without them is another word.
_ACCENTS = "[\u0300-\u036f\u0591-\u05bd\u05bf\u05c1\u05c2\u05c7\u064b-\u0652]+"
_STROKED = {"ø": "o", "ł": "l", "đ": "d", "ħ": "h", "Ø": "O", "Ł": "L", "Đ": "D", "Ħ": "H"}


@dataclass(frozen=True)
class Spelling:
    """How entries and query words are spelled, and which entries are words."""

    strip_accents: bool = False
    keep_symbols: bool = False
    keep_case: bool = False

    def fold(self, text: str) -> str:
        """The one spelling of a word: unpadded, composed and, unless case is kept, lower case."""
        return self.fold_letters(text).strip(PADDING)

    def fold_letters(self, text: str) -> str:
        """Folds, but keeps the padding. No rule depends on another line, so it takes many lines."""
        if text.isascii():
            return text if self.keep_case else text.lower()
        text = normalize("NFC", text)
        if not self.keep_case:
            text = _lower(text)
        if self.strip_accents:
            text = re.sub(_ACCENTS, "", normalize("NFD", text))
            for stroked, plain in _STROKED.items():
                text = text.replace(stroked, plain)
        # A word processor's apostrophe and space must match the ones typed in a query.
        return normalize("NFC", text).replace("’", "'").replace("\xa0", " ")

    def accepts(self, folded: str) -> bool:
        """Whether a folded entry is a word."""
        if folded.isalpha():
            return True
        if self.keep_symbols:
            visible = folded.replace(_JOINERS[0], "").replace(_JOINERS[1], "")
            return bool(visible.strip()) and visible.isprintable() and folded == folded.strip()
        return is_letters(folded)


def is_letters(text: str) -> bool:
    """Whether text is letters of any script, with their combining marks."""
    if text.isascii() or not text[0].isalpha():
        return text.isalpha()
    return all(category(letter)[0] in "LM" or letter in _JOINERS for letter in text)


def _lower(text: str) -> str:
    """Unicode's simple case folding: one letter for one, so `ß` stays and `İ` is `i`."""
    lowered = text.replace("İ", "i").lower()
    if lowered.casefold() != lowered:
        # Letters with two lower-case forms, such as the Greek sigma.
        for letter in set(lowered):
            if len(folded := letter.casefold()) == 1 and folded != letter:
                lowered = lowered.replace(letter, folded)
    return lowered
