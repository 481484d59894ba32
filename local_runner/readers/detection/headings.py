"""What the names in a header, a title or a document mean."""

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
    r"id|index|no|nr|row|line|unnamed|len|length|size|points|score|value|year|date|page|degree"
    r"|component|eccentricity|distance|steps|difficulty"
    r"|(letter|char|character|syllable|vowel|consonant|phoneme|morpheme|sense|neighbou?r|anagram)s?"
)
_OTHER_TEXT = (
    r"(definition|def|meaning|gloss|description|translation|note|clue|hint|example|synonym|antonym"
    r"|reason|comment|tag)s?|pos|category|type|plural|singular|stem|root|ipa|pronunciation|lang"
    r"|language|english|french|german|spanish|italian|portuguese|dutch|russian|en|fr|de|es|pt|nl|ru"
)
# Labels such as parts of speech. A column of these is not the column of words.
_TAGS = (
    r"[nvajry]|noun|verb|adj|adjective|adv|adverb|pron|pronoun|prep|preposition|conj|conjunction"
    r"|det|article|interj|interjection|true|false|yes|no"
)
_IN_TITLES = r"\b(words?|wordlist|lists?|dictionary|glossary|vocabulary|lexicon|definitions?|my)\b"
_OF_LISTS = (*WORDS, "list", "data", "items", "entries", "dictionary", "results")
_ABOUT_LISTS = r"(tag|keyword|author|contributor|source|language|licen[cs]e|column|field)s?|__all__"
MISSING = ("", "-", "?", "na", "n/a", "#n/a", "nan", "null", "none", "unknown", "inf")


def plain(name: str) -> str:
    """A name in the form used to compare names: `Word_Form` and `word form` become the same."""
    return re.sub(r"[\W_]", "", name).lower()


def meaning(name: str) -> str:
    """What a column holds: "words", "counts", "ranks", "unrelated", "text", or "" if unknown."""
    if plain(name) in WORDS:
        return "words"
    parts = re.findall(r"[^\W\d_]+", re.sub("(?<=[a-z])(?=[A-Z])", " ", name).lower())
    # Text of more than four words is a sentence, such as a definition, and not a column's name.
    for found, names in (("ranks", _RANKS), ("unrelated", _UNRELATED), ("counts", _COUNTS)):
        if len(parts) <= 4 and any(re.fullmatch(names, part) for part in parts):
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


def names_words(names: Sequence[str]) -> bool:
    """Whether a row has a name for the words, and a known name for some other kind of column."""
    meanings = set(map(meaning, names[:200]))
    return "words" in meanings and len(meanings - {""}) > 1


def are_only_names(cells: Sequence[str]) -> bool:
    return names_words(cells) and all(map(meaning, cells))


def is_tag(cell: str) -> bool:
    return bool(re.fullmatch(_TAGS, cell.lower()))


def title_words(text: str) -> int:
    """How many of its words are ones that titles of lists have."""
    return len(re.findall(_IN_TITLES, text.lower()))


def is_name_of_list(text: str) -> bool:
    return title_words(text) * 2 > len(text.split()) or are_only_names(text.split())


def names_list(key: str) -> bool:
    """Whether a key in a document is a usual name for the list itself."""
    return plain(key) in _OF_LISTS


def describes_list(key: str) -> bool:
    return bool(re.fullmatch(_ABOUT_LISTS, key.lower()))
