"""Keeps a reducer's values for a second reading, in bounded memory."""

from __future__ import annotations

import tempfile
from collections.abc import Iterator
from typing import IO

_HELD_VALUES = 500


class Spool:
    """Values that can be read back once. When there are many, they go to a temporary file."""

    def __init__(self) -> None:
        self._values: list[str] = []
        self._file: IO[bytes] | None = None

    def append(self, value: str) -> None:
        self._values.append(value)
        if len(self._values) >= _HELD_VALUES:
            self._file = self._file or tempfile.TemporaryFile()  # noqa: SIM115
            self._file.write("\n".join([*self._values, ""]).encode())
            self._values = []

    def __iter__(self) -> Iterator[str]:
        if self._file:
            with self._file as file:
                file.seek(0)
                yield from (line[:-1].decode() for line in file)
        yield from self._values
