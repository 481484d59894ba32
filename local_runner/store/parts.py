"""Seeks to the chunks in a graph's parts, and verifies only what it reads.

`jobs/kernels/chunks.py` has the format. Threads and forked children can share these objects.
"""

from __future__ import annotations

import os
import weakref
from array import array
from bisect import bisect_right
from collections.abc import Iterable, Iterator, Sequence
from itertools import groupby, pairwise
from typing import NamedTuple, Protocol

from wordladder.errors import InputError
from wordladder.jobs.kernels.chunks import (
    CHUNK,
    INDEX,
    SEPARATOR,
    part_of_word,
    read_index,
    unsealed,
)
from wordladder.jobs.kernels.records import digest
from wordladder.store.contents import Contents, part_name

# An open file stays readable when the graph is replaced, but a process may open only so many.
_MOST_OPEN_PARTS = 200


class PartsFolder(Protocol):
    """The folder that the parts belong to."""

    def local_path(self, name: str) -> str:
        """A path on this machine for a file of the folder. Raises OSError if there is none."""

    def damaged(self, cause: str) -> Exception: ...

    def confirm_unchanged(self) -> None: ...


class Place(NamedTuple):
    """Where a chunk is."""

    part: int
    start: int
    end: int


class _Index(NamedTuple):
    """The chunks of one length in one part. `offsets` ends with the end of the last chunk."""

    first_words: list[str]
    offsets: Sequence[int]


class Parts:
    """`prefix` leads from the folder to the parts, as "parts/" does.

    `uri` is given if the parts are on a cluster. Each is then downloaded when it is first read.
    """

    def __init__(
        self, contents: Contents, folder: PartsFolder, prefix: str, uri: str | None = None
    ) -> None:
        self.contents, self.folder, self.uri = contents, folder, uri
        self._prefix = prefix
        self._paths: dict[int, str] = {}
        self._descriptors: dict[int, int] = {}
        self._indexes: dict[int, dict[int, _Index]] = {}
        if not uri:
            self._keep_open()

    def _keep_open(self) -> None:
        for part in range(min(len(self.contents.parts), _MOST_OPEN_PARTS)):
            self._descriptors[part] = descriptor = os.open(self._path(part), os.O_RDONLY)
            weakref.finalize(self, os.close, descriptor)

    def digest(self, lengths: Iterable[int]) -> str:
        return digest(*(self.contents.lengths[length].digest for length in lengths))

    def place_of(self, word: str) -> Place | None:
        """The chunk that has the word, if any chunk has it."""
        part = part_of_word(word, len(self.contents.parts))
        index = self._index(part).get(len(word))
        if not (index and (after := bisect_right(index.first_words, word))):
            return None
        return Place(part, index.offsets[after - 1], index.offsets[after])

    def places(self, part: int, length: int) -> Iterator[Place]:
        index = self._index(part).get(length)
        return (Place(part, *ends) for ends in pairwise(index.offsets if index else ()))

    def vertices(self, place: Place) -> list[str]:
        return self.chunk(place).split(SEPARATOR)[1:]

    def chunk(self, place: Place) -> str:
        """Its text, once that is verified."""
        try:
            return unsealed(_value(CHUNK, self._read(place)))
        except ValueError:
            raise self._fault(place.part, "a chunk has the wrong checksum") from None

    def chunks_of_length(self, length: int) -> Iterator[bytes]:
        """The lines as they are stored. Whoever reads them must verify them."""
        for part in range(len(self.contents.parts)):
            yield from map(self._read, self.places(part, length))

    def chunks_with(self, words: Iterable[str]) -> Iterator[bytes]:
        return map(self._read, sorted(set(filter(None, map(self.place_of, words)))))

    def _index(self, part: int) -> dict[int, _Index]:
        if part not in self._indexes:
            self._indexes[part] = self._read_index(part)
        return self._indexes[part]

    def _read_index(self, part: int) -> dict[int, _Index]:
        size, offset, crc = self.contents.parts[part]
        if not size:
            return {}
        try:
            value = _value(INDEX, self._read(Place(part, offset, size)))
            entries = read_index(value)[2]
        except ValueError:
            value = ""
        if not value.startswith(crc):
            raise self._fault(part, "its index has the wrong checksum")
        offsets = array("q", [*(entry.offset for entry in entries), offset])
        indexes, start = {}, 0
        for length, of_length in groupby(entries, lambda entry: entry.length):
            first_words = [entry.first_word for entry in of_length]
            end = start + len(first_words)
            indexes[length], start = _Index(first_words, offsets[start : end + 1]), end
        return indexes

    def _read(self, place: Place) -> bytes:
        part, start, end = place
        try:
            if part in self._descriptors:
                return os.pread(self._descriptors[part], end - start, start)
            with open(self._path(part), "rb") as file:
                data = os.pread(file.fileno(), end - start, start)
        except OSError as error:
            raise self._fault(part, str(error.strerror)) from None
        except InputError:  # from the download
            raise self._fault(part, "it is missing") from None
        if not self.uri:  # the path may now lead to a part of another graph
            self.folder.confirm_unchanged()
        return data

    def _path(self, part: int) -> str:
        if part not in self._paths:
            self._paths[part] = self.folder.local_path(self._prefix + part_name(part))
        return self._paths[part]

    def _fault(self, part: int, cause: str) -> Exception:
        self.folder.confirm_unchanged()
        return self.folder.damaged(f"{self._prefix}{part_name(part)}: {cause}")


def _value(key: str, line: bytes) -> str:
    found, _, value = line.decode().partition("\t")
    if found != key or not value.endswith("\n"):
        raise ValueError
    return value[:-1]
