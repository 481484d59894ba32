"""Finds the offensive words of a word list, by the bundled lists of many languages.

A word can be offensive in one language and harmless in another: `bite` in French and in English,
`nicht` in Dutch and in German. So a word list is taken to be in those languages whose offensive
words it largely has. If it is in none, every language counts, but an English list keeps its English
words. The English entries are known everywhere, so they count in every list, unless the list's
language names them as harmless.
"""

from __future__ import annotations

import re
from collections import defaultdict
from collections.abc import Iterable, Set
from functools import cache
from pathlib import Path

import wordladder.input
from wordladder.jobs.kernels.spelling import Spelling
from wordladder.search.words import Words

# A word list is likely to be in a language if it has this share of the language's entries.
_LEAST_SHARE = 0.4
# Short words are shared by chance, so it takes this many entries to rule the other languages out.
_LEAST_ENTRIES = 8


def offensive_words(words: Words) -> frozenset[str]:
    """The list's offensive words, in any letter case."""
    listed, languages = set(map(str.casefold, words)), dict(_languages(words.spelling))
    length, english = words.letters.length, _english_words()
    lengths = set(map(length, listed))
    banned, foreign = set(languages.pop("en").forms), set[str]()
    likely, recognised = [], []
    for language in languages.values():
        # Languages borrow English words, so those are no evidence.
        expected = {word for word in language.entries - english - banned if length(word) in lengths}
        if (found := len(expected & listed)) >= _LEAST_SHARE * len(expected):
            likely.append(language)
            if found >= _LEAST_ENTRIES:
                recognised.append(language)
    for language in likely if recognised else languages.values():
        foreign |= language.forms & listed
    if _is_english(listed, sum(length(word) in lengths for word in english)):
        banned |= foreign if recognised else foreign - english
    else:
        banned = (banned | foreign).difference(*(language.harmless for language in recognised))
    return frozenset(word for word in words if word.casefold() in banned)


def bundled_text(name: str) -> str:
    """A file of the folder `input`, without its comments."""
    text = Path(wordladder.input.__file__).with_name(name).read_text("utf-8")
    return re.sub(r"^#.*\n", "", text, flags=re.MULTILINE)


class _Language:
    """One language's lines of the bundled lists. The head of `offensive.txt` describes them."""

    def __init__(self, lines: list[list[str]], spelling: Spelling) -> None:
        def spelled(words: Iterable[str]) -> set[str]:
            return {spelling.fold(word).casefold() for word in words}

        entries = [word for line in lines if line[0][0] not in "+-" for word in line]
        inflections = [[each[1:] for each in line] for line in lines if line[0][0] == "-"]
        self.harmless = spelled(word for line in lines if line[0] == "+" for word in line[1:])
        self.entries = spelled(entries)
        self.forms = self.entries | spelled(
            entry.removesuffix(ending) + other
            for ending, *others in inflections
            for entry in entries
            if entry.endswith(ending)
            for other in others
        )


@cache
def _languages(spelling: Spelling) -> dict[str, _Language]:
    lines = defaultdict[str, list[list[str]]](list)
    text = bundled_text("offensive.txt") + bundled_text("naughty-words.txt")
    for code, section in re.findall(r"^\[(\w+)\]\n([^[]*)", text, re.MULTILINE):
        lines[code] += map(str.split, section.splitlines())
    return {code: _Language(lines[code], spelling) for code in lines}


@cache
def _english_words() -> frozenset[str]:
    return frozenset(bundled_text("scowl-60.tsv").split()[2::2])


def _is_english(listed: Set[str], expected: int) -> bool:
    """Whether a short list is mostly English, or a long list has most of the English expected."""
    shared = len(listed & _english_words())
    return 2 * shared > min(len(listed), expected)
