"""Reads JSON in which every item is an entry."""

from __future__ import annotations

import json

from wordladder.readers.entries import Sieve
from wordladder.readers.json_document import cell_of
from wordladder.readers.list_file import ListFile
from wordladder.readers.ratings import Listing
from wordladder.readers.shapes import JsonWords


def read_json_words(file: ListFile, shape: JsonWords, sieve: Sieve) -> Listing:
    words = []
    for item in file.json.items(shape.items):
        if isinstance(item, str):
            words += sieve.words_in(item)
        else:
            # Skip any other value outright. As text, null and true would pass for words.
            sieve.skip(cell_of(item) or json.dumps(item, default=bytes.decode))
    return Listing(words)
