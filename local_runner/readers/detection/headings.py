"""What the names in a table's header mean."""

from __future__ import annotations

import re
from collections.abc import Sequence

# The value of `--column` that takes every cell as a word.
EVERY_COLUMN = "all"

# Names for the column of words. If a table has several of them, the earliest here is chosen.
WORDS = (
    *("word", "words", "wordform", "headword", "wordlist", "spelling", "term", "token", "lemma"),
    *("entry", "wort", "mot", "palabra", "palavra", "parola", "woord", "ord", "słowo", "слово"),
)
_COUNTS = (
    r"counts?|cnt|n|freq\w*|occurr?ences?|zipf\w*|hits|total|popularity|prob|probability|fpmw|ppm"
    r"|anzahl|häufigkeit|fréquence|frecuencia|antal|częstość|частота"
)
_RANKS = r"rank\w*|rang|level|rarity"
# Names for columns of numbers that do not say how common a word is.
_UNRELATED = (
    r"id|index|no|nr|row|line|unnamed|len|length|letters|size|syllables|points|score|value|year"
    r"|date|page|degree|component|eccentricity|distance|steps|difficulty"
)
_OTHER_TEXT = r"definitions?|def|meanings?|gloss|description|translation|pos|category|notes?|clue"
# Labels such as parts of speech. A column of these is not the column of words.
TAGS = re.compile(
    r"[nvajr]|noun|verb|adj|adjective|adv|adverb|pron|pronoun|prep|preposition|conj|conjunction"
    r"|det|article|interj|interjection|true|false|yes|no|y"
)
MISSING = ("", "-", "?", "na", "n/a", "#n/a", "nan", "null", "none")


def plain(name: str) -> str:
    """A name in the form used to compare names: `Word_Form` and `word form` become the same."""
    return re.sub(r"[\W_]", "", name).lower()


def meaning(name: str) -> str:
    """What a column holds: "words", "counts", "ranks", "unrelated", "text", or "" if unknown."""
    if plain(name) in WORDS:
        return "words"
    parts = re.findall(r"[^\W\d_]+", re.sub("(?<=[a-z])(?=[A-Z])", " ", name).lower())
    # Text of more than four words is a sentence, such as a definition, and not a column's name.
    if len(parts) > 4:
        return ""
    if found := _first_meaning(parts):
        return found
    return "text" if re.fullmatch(_OTHER_TEXT, plain(name)) else ""


def named_column(names: Sequence[str], column: str | None) -> int | None:
    """The position in `names` of the name given with `--column`, or None if it is not there."""
    if column is None or column.isdecimal() or column == EVERY_COLUMN:
        return None
    wanted = plain(column) or column
    folded = [plain(name) or name for name in names]
    if column in names:
        return names.index(column)
    return folded.index(wanted) if wanted in folded else None


def _first_meaning(parts: list[str]) -> str:
    for found, names in (("ranks", _RANKS), ("unrelated", _UNRELATED), ("counts", _COUNTS)):
        if any(re.fullmatch(names, part) for part in parts):
            return found
    return ""
