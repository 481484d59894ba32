"""Work folders, which keep each finished job's output so that a command can resume.

Output is filed under the job's key, which covers the job's class name, arguments and input. Work
from another list or other options has other keys, so it can share a folder and is never mixed in.

Formats 1 and 2 have the same layout. Format 1 was written without checks, so it is not trusted.
"""

from __future__ import annotations

import os
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from wordladder.errors import write_error
from wordladder.locations import RemoteFiles, plain_uri
from wordladder.store.shelf import Shelf

_SUBFOLDER, _FORMAT_1_SUBFOLDER = "wordladder-work-v2", "wordladder-work-v1"


class Checkpoint(NamedTuple):
    location: str
    is_trusted: bool


class LocalWorkFolder:
    def __init__(self, folder: str) -> None:
        self._shelf = Shelf(os.path.join(folder, _SUBFOLDER))
        self._format_1 = Shelf(os.path.join(folder, _FORMAT_1_SUBFOLDER))
        try:
            self._shelf.make_private()
        except OSError as error:
            raise write_error(f"{folder}: cannot be a work folder", error) from None

    def find(self, key: str, copy: str) -> Iterator[Checkpoint]:
        """Copies each output that is filed under the key, in turn, to the path `copy`."""
        for shelf in self._shelf, self._format_1:
            if shelf.get(key, copy):
                yield Checkpoint(copy, shelf is self._shelf)

    def keep(self, key: str, files: Sequence[str]) -> None:
        try:
            self._shelf.put(key, files)
        except OSError as error:
            raise write_error(self._shelf.folder, error) from None


class RemoteWorkFolder:
    """Jobs write straight into it. An output counts as finished once it has `_SUCCESS`."""

    def __init__(self, uri: str, files: RemoteFiles) -> None:
        self._uri, self._files = plain_uri(uri), files
        self._finished: list[str] | None = None

    def find(self, key: str) -> Iterator[Checkpoint]:
        if self._finished is None:
            names = list(self._files.listing(self._uri))
            self._finished = [os.path.dirname(n) for n in names if n.endswith("/_SUCCESS")]
        for subfolder in _SUBFOLDER, _FORMAT_1_SUBFOLDER:
            for attempt in self._finished:
                if attempt.startswith(f"{subfolder}/{key}."):
                    yield Checkpoint(f"{self._uri}/{attempt}", subfolder == _SUBFOLDER)

    def new_attempt(self, key: str) -> str:
        """Each attempt gets a new folder, because a job can outlive the driver that started it."""
        return f"{self._uri}/{_SUBFOLDER}/{key}.{os.urandom(4).hex()}"


WorkFolder = LocalWorkFolder | RemoteWorkFolder
