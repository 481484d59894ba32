"""For `--dry-run`: stands in for a large list that no job has cleaned. It knows only estimates."""

from __future__ import annotations

import math
import os
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import pairwise

from wordladder.driver.built_tables import BuiltTables
from wordladder.driver.density import Estimate, estimate
from wordladder.jobs.kernels.cleaning import Cleaner
from wordladder.readers.list_file import ListFile
from wordladder.readers.list_text import ListText
from wordladder.readers.lists import Reading
from wordladder.readers.source import Source
from wordladder.search.words import Origin, WordList

_SAMPLE_CHARACTERS = 2_000_000
_MOST_FILES = 4
# A file counts as sorted if so many of its words come after the one before.
_SORTED_SHARE = 0.8


class SampledWords(WordList):
    """The words at the start of the list. Its counts are scaled up to the whole list."""

    scale = 1.0
    is_sorted = False
    text_bytes = 0

    def count(self, length: int) -> int:
        return math.ceil(super().count(length) * self.scale)

    def __contains__(self, word: str) -> bool:
        return len(word) in self.lengths


class SampledTables(BuiltTables):
    def _size_of_length(self, length: int) -> Estimate:
        """In a sorted list, a word of the sample is taken to have all its neighbours there too."""
        words = self.spec.words
        if not (isinstance(words, SampledWords) and words.is_sorted):
            return super()._size_of_length(length)
        sample = WordList(words.of_length(length), words.origin, words.spelling)
        figures = vars(estimate(replace(self.spec, words=sample), length)).values()
        return Estimate(*(math.ceil(figure * words.scale) for figure in figures))


def sampled_words(sources: Sequence[Source], reading: Reading) -> SampledWords:
    files = [file for source in sources for file in source.files]
    chosen = files[:: -(-len(files) // _MOST_FILES)]
    cleaner = Cleaner(reading.spelling, reading.drop_proper_names, reading.pattern)
    words, amounts = list[str](), Counter[str]()
    for file in chosen:
        enough = amounts["text"] + _SAMPLE_CHARACTERS // len(chosen)
        counting = _counting(file.silent, amounts)
        for _, text in ListText(ListFile(counting, reading)).stream():
            if reading.pattern:
                words += cleaner.words_of((1, text))
            else:
                words += map(cleaner.word_of, text.replace(",", "\n").split())
            amounts["text"] += len(text)
            if amounts["text"] >= enough:
                break
    words = list(filter(None, words))
    sampled = SampledWords(words, Origin(sources[0].name, ""), reading.spelling)
    sampled.scale = max(1, sum(map(_size_of, files)) / amounts["stored"])
    sampled.is_sorted = sum(a < b for a, b in pairwise(words)) > _SORTED_SHARE * len(words)
    sampled.text_bytes = int(amounts["text"] * sampled.scale)
    return sampled


def _counting(file: Source, amounts: Counter[str]) -> Source:
    def blocks() -> Iterator[bytes]:
        for block in file.blocks():
            amounts["stored"] += len(block)
            yield block

    return replace(file, path=None, open_blocks=blocks)


def _size_of(file: Source) -> int:
    if file.size is not None:
        return file.size
    return (
        os.path.getsize(file.path)
        if file.path and file.is_regular_file()
        else sum(map(len, file.blocks()))
    )
