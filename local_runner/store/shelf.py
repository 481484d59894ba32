"""A shelf is a folder of record files, each named by its key and its checksum.

The cache and local work folders are shelves.

An entry appears by one rename, so it is whole or absent, and it is copied out before it is used.
Commands can therefore share a shelf, and even empty it, with no locks.
"""

from __future__ import annotations

import logging
import os
import re
from collections.abc import Iterable
from contextlib import suppress
from pathlib import Path

from wordladder.jobs.kernels.records import checksum

log = logging.getLogger("wordladder")

_OURS = re.compile(r"[0-9a-f]{32}\.(\d+\.tsv|[0-9a-f]+\.partial)")


def copy_records(sources: Iterable[str], target: str) -> int:
    """Joins the files into one, and gives the checksum of what was written."""
    total = 0
    with open(target, "wb") as copy:
        for source in sources:
            with open(source, "rb") as file:
                while lines := file.readlines(1 << 20):
                    total += checksum(lines)
                    copy.write(b"".join(lines))
    return total


class Shelf:
    def __init__(self, folder: str) -> None:
        self.folder = folder

    def paths(self) -> list[str]:
        """The files that a shelf wrote, finished or not, and nothing else in the folder."""
        try:
            names = os.listdir(self.folder)
        except OSError:
            return []
        return [os.path.join(self.folder, name) for name in names if _OURS.fullmatch(name)]

    def get(self, key: str, copy: str) -> bool:
        """Copies an entry out, if there is a sound one."""
        stem = os.path.join(self.folder, f"{key}.")
        for path in self.paths():
            if not (path.startswith(stem) and path.endswith(".tsv")):
                continue
            with suppress(OSError):
                if f"{stem}{copy_records([path], copy)}.tsv" == path:
                    with suppress(OSError):
                        os.utime(path)
                    return True
                log.warning("%s is damaged, so it is made again", path)
                os.remove(path)
        return False

    def make_private(self) -> None:
        """Makes the folder. Its entries hold a list's words, so only its owner may read it."""
        os.makedirs(self.folder, 0o700, exist_ok=True)
        os.chmod(self.folder, 0o700)

    def put(self, key: str, files: Iterable[str]) -> None:
        self.make_private()
        stem = os.path.join(self.folder, f"{key}.")
        partial = f"{stem}{os.urandom(8).hex()}.partial"
        try:
            Path(partial).touch(0o600)
            os.replace(partial, f"{stem}{copy_records(files, partial)}.tsv")
        finally:
            with suppress(FileNotFoundError):
                os.remove(partial)
