"""The cache of built graphs. Keys come from content, so a changed list finds no stale entry."""

from __future__ import annotations

import logging
import os
from collections.abc import Sequence
from contextlib import suppress

from wordladder.errors import InputError
from wordladder.forks import no_fork
from wordladder.store.shelf import Shelf

log = logging.getLogger("wordladder")

# Entries of format 1 were not checked before they were kept. They are never read, only removed.
FORMAT = 2
_DEFAULT_MEGABYTES = 2000


class Cache:
    def __init__(self) -> None:
        self.folder = os.environ.get("WORDLADDER_CACHE_DIR") or _usual_folder()
        megabytes = os.environ.get("WORDLADDER_CACHE_MB") or str(_DEFAULT_MEGABYTES)
        try:
            self.limit = int(float(megabytes) * 1e6)
        except (ValueError, OverflowError):
            raise InputError(f"WORDLADDER_CACHE_MB must be a number, not {megabytes!r}") from None
        self._shelves = [Shelf(os.path.join(self.folder, f"graphs-v{n}")) for n in (FORMAT, 1)]
        self._shelf = self._shelves[0]
        self._writable = True

    def get(self, key: str, copy: str) -> bool:
        return self._shelf.get(key, copy)

    def put(self, key: str, files: Sequence[str]) -> None:
        """Keeps an entry if it can. A cache that cannot be written costs only time."""
        if not self._writable or sum(map(os.path.getsize, files)) > self.limit:
            return
        try:
            self._shelf.put(key, files)
        except FileNotFoundError:
            return  # another command has just cleared the cache
        except OSError as error:
            self._writable = False
            log.warning("%s: %s, so the graph is not cached", self.folder, error.strerror)
        self._trim()

    def sizes(self) -> dict[str, int]:
        """The entries' sizes in bytes, the most recently used first."""
        found = []
        for path in (path for shelf in self._shelves for path in shelf.paths()):
            with suppress(FileNotFoundError):
                found.append((path, os.stat(path)))
        found.sort(key=lambda entry: -entry[1].st_mtime_ns)
        return {path: status.st_size for path, status in found}

    def clear(self) -> None:
        for shelf in self._shelves:
            for path in shelf.paths():
                with suppress(FileNotFoundError):
                    os.remove(path)
            with suppress(OSError):  # it stays if the user has put something there
                os.rmdir(shelf.folder)

    def _trim(self) -> None:
        kept = 0
        for path, size in self.sizes().items():
            kept += size
            if kept > self.limit:
                with suppress(OSError):
                    os.remove(path)


def _usual_folder() -> str:
    with no_fork:
        from platformdirs import user_cache_dir

    return user_cache_dir("wordladder")
