"""The temporary folder of one run."""

from __future__ import annotations

import itertools
import os
import re
import shutil
import tempfile
from collections.abc import Iterable
from contextlib import ExitStack, suppress

from wordladder.engines.job import Records, digest
from wordladder.errors import InputError

_PLAIN = re.compile(r"[A-Za-z0-9_./-]+")


class Scratch:
    """Jobs read and write only here, under plain names.

    Engines take spaces, commas, brackets, `#` and `$` in paths as syntax, each in its own way. So
    if the folder's name has any such character, it is reached through a link with a plain one.
    """

    def __init__(self, parent: str | None, cleanup: ExitStack) -> None:
        self._numbers = itertools.count()
        self.folder = self._make(parent, cleanup)
        if not _PLAIN.fullmatch(self.folder):
            link = os.path.join(self._make("/tmp", cleanup), "scratch")
            os.symlink(self.folder, link)
            self.folder = link

    @staticmethod
    def _make(parent: str | None, cleanup: ExitStack) -> str:
        try:
            if parent:
                os.makedirs(parent, exist_ok=True)
            folder = os.path.abspath(tempfile.mkdtemp(prefix="wordladder-", dir=parent))
        except OSError as error:
            raise InputError(f"cannot make a temporary folder: {error}") from None
        cleanup.callback(shutil.rmtree, folder, ignore_errors=True)
        return folder

    def new_path(self, name: str) -> str:
        return os.path.join(self.folder, f"{name}-{next(self._numbers)}")

    def write(self, name: str, lines: Iterable[str]) -> Records:
        text = "\n".join([*lines, ""])
        path = self.new_path(name)
        with open(path, "wb") as file:
            file.write(text.encode())
        return Records(digest(text), [path])

    def discard(self, records: Records) -> None:
        """Frees the disk early, so that a long stream of batches needs no more than one."""
        for path in records.files:
            with suppress(FileNotFoundError):
                os.remove(path)
        for folder in set(map(os.path.dirname, records.files)) - {self.folder}:
            shutil.rmtree(folder, ignore_errors=True)
        records.files = []
