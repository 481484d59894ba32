"""Caches a list's words by length, so that a query splits only the length that it needs.

That saves a fifth of one query on a dictionary. A list is cached only if each of its lines is a
word just as it stands. Every release reads such a file alike, and has no note to give about it.
"""

from __future__ import annotations

import hashlib
import os
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace

from wordladder.engines.scratch import Scratch
from wordladder.jobs.kernels.records import digest, records_in
from wordladder.readers import limits
from wordladder.readers.lists import Reading, read_word_list
from wordladder.readers.source import Source
from wordladder.search.words import Origin, WordList
from wordladder.store.cache import Cache

# A shorter list is read about as fast as its entry would be.
_LEAST_BYTES = 300_000


def cached_words(sources: Sequence[Source], reading: Reading, scratch: Scratch) -> WordList | None:
    """None if the list is not one that could be cached."""
    source = sources[0]
    if (
        len(sources) > 1
        or replace(reading, lengths=None) != Reading()
        or not source.is_regular_file()
    ):
        return None
    if source.suffix not in ("", ".txt"):  # the same bytes could then have a header
        return None
    if not _LEAST_BYTES <= os.path.getsize(source.path or "") <= limits.SMALL_LIST_BYTES:
        return None
    data = b"".join(source.blocks())
    if not "".join(data[:100].decode(errors="ignore").splitlines()).isalpha():
        return None  # so it is not packed either, and its text is no longer than its bytes
    cache, sha256 = Cache(), hashlib.sha256(data).hexdigest()
    if cache.get(key := digest("words", sha256), copy := scratch.new_path("words")):
        by_length = _Unsplit({int(length): words for length, words in records_in([copy])})
        return WordList(by_length, Origin(source.base_name, sha256), reading.spelling)
    words = read_word_list(sources, reading)
    if words.origin.skipped or words.commonness or words.origin.sha256 != sha256:
        return words
    lines = data.decode(errors="replace").replace("\r\n", "\n").removesuffix("\n").split("\n")
    if set(lines) == set(words):
        records = ("\t".join([str(n), *words.of_length(n)]) for n in words.lengths)
        cache.put(key, scratch.write("words", records).files)
    return words


class _Unsplit(Mapping[int, list[str]]):
    def __init__(self, texts: dict[int, str]) -> None:
        self._texts = texts

    def __getitem__(self, length: int) -> list[str]:
        return self._texts[length].split("\t")

    def __iter__(self) -> Iterator[int]:
        return iter(self._texts)

    def __len__(self) -> int:
        return len(self._texts)
