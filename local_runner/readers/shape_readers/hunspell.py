"""Reads the stems of a Hunspell dictionary."""

from __future__ import annotations

import re

from wordladder.jobs.kernels.cleaning import content_of
from wordladder.readers.entries import Sieve
from wordladder.readers.list_file import ListFile
from wordladder.readers.passages import lines_of
from wordladder.readers.ratings import Listing
from wordladder.readers.shapes import Hunspell

# A stem ends at the slash before its affix flags, at a tab, or at a field's name such as `po:`.
_AFTER_STEM = re.compile(r"(?<!\\)/|\t| [a-z]{2}:")


def read_hunspell(file: ListFile, shape: Hunspell, sieve: Sieve) -> Listing:
    words = []
    for number, text in lines_of(file.passages):
        # Hunspell reads a line that begins with a tab as a comment. Some licences are written so.
        if number >= shape.first_line and (content := content_of(text)) and text[0] != "\t":
            stem = _AFTER_STEM.split(content, maxsplit=1)[0]
            words += sieve.words_in(stem.replace("\\/", "/"), number)
    return Listing(words)
