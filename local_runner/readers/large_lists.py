"""The driver's share of reading a large list, in bounded memory. The words job does the rest.

Before the job, the driver settles the list's shape. After it, the driver reads just far enough to
give the notes and errors that depend on the order of the lines.
"""

from __future__ import annotations

import codecs
import hashlib
import os
import re
from array import array
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from typing import overload

from wordladder.errors import CheckFailed, InputError
from wordladder.jobs.kernels.tallies import Tally
from wordladder.readers.compression import PARQUET, compression_of, expanded, with_head
from wordladder.readers.entries import Sieve
from wordladder.readers.list_file import ListFile
from wordladder.readers.list_formats import shape_unless_document
from wordladder.readers.list_sources import is_hidden
from wordladder.readers.list_text import ListText, lines_above, without_repeated_header
from wordladder.readers.lists import Reading, close_account
from wordladder.readers.passages import Passage, decoded
from wordladder.readers.shape_readers import leave_out_surroundings
from wordladder.readers.shape_readers.entry_per_line import entry_passages
from wordladder.readers.shapes import EntryPerLine, Sequences
from wordladder.readers.source import LINES_A_PART, Source, give_note

_SAMPLE_CHARACTERS = 500_000
_PIECE_BYTES = 4096
# Hadoop takes other characters as syntax, and expands files with these endings.
_PLAIN_URI = re.compile(r"\w+://[\w.:@-]*/[\w./=+-]*", re.ASCII)
_OTHER_CODECS = (".bz2", ".deflate", ".lz4", ".lzo", ".snappy", ".zst")


class PassageFile(Sequence[Passage]):
    """Passages that are kept in a file. Detection reads them as it would read a list of them."""

    def __init__(self, path: str, passages: Iterable[Passage]) -> None:
        self._path, self._first_lines, self._offsets = path, array("q"), array("q", [0])
        self.lines = 0
        with open(path, "wb") as file:
            for first_line, text in passages:
                self._first_lines.append(first_line)
                self._offsets.append(
                    self._offsets[-1] + file.write(text.encode(errors="surrogatepass"))
                )
                self.lines += text.count("\n")
        self.size = self._offsets[-1]

    def __len__(self) -> int:
        return len(self._first_lines)

    @overload
    def __getitem__(self, at: int) -> Passage: ...
    @overload
    def __getitem__(self, at: slice) -> list[Passage]: ...
    def __getitem__(self, at: int | slice) -> Passage | list[Passage]:
        if isinstance(at, slice):
            return [self[each] for each in range(len(self))[at]]
        at = range(len(self))[at]
        start, end = self._offsets[at : at + 2]
        with open(self._path, "rb") as file:
            data = os.pread(file.fileno(), end - start, start)
        return Passage(self._first_lines[at], data.decode(errors="surrogatepass"))


@dataclass
class LineList:
    """A list that can be read line by line. With no `copy`, tasks read it where it lies."""

    file: ListFile  # its passages are the copy, or else a sample
    shape: EntryPerLine | Sequences
    lines: int  # without a copy, this and `size` are estimates
    size: int  # the bytes of text
    copy: PassageFile | None = None
    encoding_notes: Sequence[str] = ()

    def entries(self, sieve: Sieve | None = None) -> Iterator[Passage]:
        """The passages with only the entries in them. `sieve` is told of the other lines."""
        source, reading = self.file.source, self.file.reading
        if self.copy is None:
            return ListText(ListFile(source, reading)).stream()
        sieve = sieve or Sieve(source, replace(reading, on_skip=None))
        passages = without_repeated_header(self.copy, self.shape.top.first_line, sieve.leave_out)
        return entry_passages(self.file, passages, self.shape, sieve)

    def give_first_notes(self) -> None:
        """The notes on the encoding and the shape, which come before any entry is read."""
        for message in self.encoding_notes:
            give_note(message)
        self.file.give_notes()

    def give_notes(self, tally: Tally, is_shared: bool = False) -> Tally:
        """Gives the notes, or raises the error, that reading the list in memory would.

        `tally` is what the job counted. If it covers later lists too, as `is_shared` says, this
        list's own share must be counted here. The result is that share.
        """
        self.give_first_notes()
        sieve = Sieve(self.file.source, self.file.reading)
        leave_out_surroundings(self.file, self.shape, sieve)

        def has_details() -> bool:
            if tally.long_words or not tally.words or sieve.is_watched:
                return False
            if is_shared:
                return not (tally.skipped or tally.runs)
            has_examples = sieve.has_all_examples or sieve.skipped == tally.skipped
            needs_marked = tally.marked and tally.has_too_few_words
            has_marked = bool(sieve.marked) or not needs_marked
            return has_examples and has_marked and bool(sieve.runs) == bool(tally.runs)

        passages, words = self.entries(sieve), 0
        while not has_details() and (passage := next(passages, None)):
            words += len(sieve.words_of(passage))
            sieve.report()
        sieve.report()
        own = sieve.tally(words) if is_shared else tally
        if not (has_details() or is_shared) and sieve.tally(words) != tally:
            raise CheckFailed(
                f"the words job and the driver disagree about {self.file.source.name}"
            )
        sieve.skipped, sieve.marked = own.skipped, own.marked
        if not (is_shared and has_details()):
            close_account(self.file, self.shape, sieve, own.words)
        return own


def copied_list(
    source: Source, reading: Reading, path: str, digest: hashlib._Hash
) -> LineList | None:
    """Decodes the whole list into the file `path`. Gives None if it has another shape."""
    notes: list[str] = []
    file = ListFile(source.noting(notes.append), reading)
    try:
        file.passages = copy = PassageFile(path, ListText(file, digest).stream())
        shape = shape_unless_document(file)
    except InputError:
        for message in notes:
            give_note(message)
        raise
    # Counts make a list's words a table, which only the driver reads.
    if not isinstance(shape, EntryPerLine | Sequences) or reading.has_count_group:
        os.remove(path)
        return None
    file.source = source
    return LineList(file, shape, copy.lines, copy.size, copy, notes)


def list_in_place(source: Source, reading: Reading) -> LineList | None:
    """The list, if a sample shows that tasks can read it where it lies on a cluster.

    The sample is the start of the first, the middle and the last part.
    """
    files = source.files
    is_hunspell = source.affixes or reading.affixes is not None
    if not all(map(_suits_hadoop, files)) or not _is_utf8(reading.encoding):
        return None
    if is_hunspell or reading.has_count_group:
        return None
    file, sample = ListFile(source, reading), list[Passage]()
    raw_bytes = 0
    try:
        for number in sorted({0, len(files) // 2, len(files) - 1}):
            if (start := _start_of(files[number])) is None:
                return None
            sample += [Passage(number * LINES_A_PART + at, text) for at, text in start[0]]
            raw_bytes += start[1]
        file.passages = sample
        shape = shape_unless_document(file)
        sieve = Sieve(source.silent, replace(reading, on_skip=None))
        if (
            not isinstance(shape, EntryPerLine)
            or lines_above(sample, shape.top.first_line)
            or not any(map(sieve.words_of, sample))
        ):
            return None
    except InputError:  # reading the whole list gives the right error
        return None
    scale = sum(file.size or 0 for file in files) / raw_bytes
    lines = sum(text.count("\n") for _, text in sample)
    size = sum(len(text.encode()) for _, text in sample)
    return LineList(file, EntryPerLine(), int(lines * scale), int(size * scale))


def _suits_hadoop(file: Source) -> bool:
    uri = file.uri or ""
    is_skipped = is_hidden(os.path.basename(uri))
    return bool(_PLAIN_URI.fullmatch(uri)) and not is_skipped and not uri.endswith(_OTHER_CODECS)


def _is_utf8(encoding: str | None) -> bool:
    try:
        return codecs.lookup(encoding or "utf-8").name in ("utf-8", "utf-8-sig")
    except (LookupError, ValueError):
        return False


def _start_of(file: Source) -> tuple[list[Passage], int] | None:
    """The first passages and the raw bytes that they took. None unless it is UTF-8 as named."""
    sizes = []

    def counted() -> Iterator[bytes]:
        for block in file.blocks():
            # Small pieces show more exactly how many compressed bytes the sample took.
            for start in range(0, len(block), _PIECE_BYTES):
                sizes.append(len(piece := block[start : start + _PIECE_BYTES]))
                yield piece

    head, blocks = with_head(counted())
    # Hadoop tells gzip by the name alone.
    named = "gzip" if file.name.endswith(".gz") else None
    if head.startswith(PARQUET) or compression_of(head) != named:
        return None
    passages, characters = [], 0
    head, blocks = with_head(expanded(file, blocks))
    if head.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE, codecs.BOM_UTF32_BE)):
        return None
    for passage in decoded(file, blocks, "utf-8"):
        passages.append(passage)
        if (characters := characters + len(passage.text)) > _SAMPLE_CHARACTERS:
            break
    return passages, sum(sizes)
