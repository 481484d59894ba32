"""The records that jobs read and write.

A record is one line of UTF-8: a key, a tab, and a value that may hold more tabs. Words hold no
control characters, so nothing needs escaping, and text is four times as fast as JSON.
"""

from __future__ import annotations

import hashlib
import os
from collections.abc import Iterable, Iterator
from operator import itemgetter
from typing import BinaryIO
from zlib import crc32

Record = tuple[str, str]

_CHUNK_BYTES = 1 << 16


class TextProtocol:
    """The mrjob protocol for records."""

    def read(self, line: bytes) -> Record:
        key, _, value = line.decode().partition("\t")
        return key, value

    def write(self, key: str, value: str) -> bytes:
        return f"{key}\t{value}".encode()


def read_records(stream: Iterable[bytes]) -> Iterator[Record]:
    """What `TextProtocol.read` gives for each line."""
    for line in stream:
        key, _, value = line.decode().rstrip("\r\n").partition("\t")
        yield key, value


def write_records(stream: BinaryIO, records: Iterable[Record]) -> None:
    """Writes what `TextProtocol.write` gives for each record, a chunk at a time."""
    lines: list[str] = []
    size = 0
    for key, value in records:
        lines.append(f"{key}\t{value}\n")
        size += len(value) + 1
        if size > _CHUNK_BYTES:
            stream.write("".join(lines).encode())
            lines, size = [], 0
    stream.write("".join(lines).encode())


def parts_in(folder: str) -> list[str]:
    """The files of records in a job's output folder, which also holds marks and checksums."""
    names = sorted(name for name in os.listdir(folder) if name.startswith("part-"))
    return [os.path.join(folder, name) for name in names]


def _files_in(paths: Iterable[str]) -> Iterator[str]:
    for path in paths:
        yield from parts_in(path) if os.path.isdir(path) else [path]


def records_in(paths: Iterable[str]) -> Iterator[Record]:
    """Each path is a file of records, or a folder of parts. Blank lines are left out."""
    for path in _files_in(paths):
        with open(path, "rb", _CHUNK_BYTES) as stream:
            yield from filter(itemgetter(0), read_records(stream))


def checksum(lines: Iterable[bytes]) -> int:
    """The sum of the lines' CRCs. It ignores order, so that tasks can each take a share."""
    return sum(map(crc32, lines))


def files_checksum(paths: Iterable[str]) -> int:
    """The CRC of the files joined together. It is much faster than `checksum`."""
    crc = 0
    for path in _files_in(paths):
        with open(path, "rb") as file:
            while block := file.read(_CHUNK_BYTES):
                crc = crc32(block, crc)
    return crc


def digest(*parts: object) -> str:
    """A name for some content, as the cache and work folders use."""
    return hashlib.sha256("\0".join(map(str, parts)).encode()).hexdigest()[:32]
