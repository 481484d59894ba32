"""Replaces a folder on a cluster.

S3 cannot rename a folder. So the old mark is removed first, the files are replaced one by one, and
the new mark comes last.
"""

from __future__ import annotations

import logging
import os
import random
import threading
import time
from collections.abc import Iterable, Iterator, Mapping
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path

from wordladder.errors import EngineError, InputError
from wordladder.locations import RemoteFiles
from wordladder.signals import uninterrupted
from wordladder.store.publishing import CLAIM, PARTIAL, FolderKind, Stage

log = logging.getLogger("wordladder")

_RETRY_SECONDS = 3.0
_ABANDONED_SECONDS = 120.0
# This file is in the target while a command writes there. If the command is killed, the file tells
# the next one that it may replace the folder, although the mark is missing.
_UNFINISHED = f"{PARTIAL}upload"


@contextmanager
def publishing_remotely(
    kind: FolderKind, uri: str, files: RemoteFiles, scratch: str, jobs_write_there: bool
) -> Iterator[Stage]:
    """`scratch` is an empty folder on this machine."""
    with ExitStack() as cleanup:
        stage = _RemoteStage(kind, uri, files, scratch, jobs_write_there, cleanup)
        stage.check_before_work()
        yield stage
        stage.replace_target()


class _RemoteStage(Stage):
    def __init__(
        self,
        kind: FolderKind,
        uri: str,
        files: RemoteFiles,
        scratch: str,
        jobs_write_there: bool,
        cleanup: ExitStack,
    ) -> None:
        super().__init__(os.path.join(scratch, "stage"))
        os.mkdir(self.folder)
        self._kind, self._uri, self._files = kind, uri, files
        self._jobs_write_there = jobs_write_there
        self._mark, self._empty = os.path.join(scratch, "mark"), os.path.join(scratch, "empty")
        Path(self._empty).touch()
        self._turn = cleanup.enter_context(ExitStack())
        # After a failure, this removes what was added to the target, before the turn ends.
        self._undo = cleanup.enter_context(ExitStack())
        self._earlier: list[str] | None = None
        self._taken_in: dict[str, Mapping[str, str]] = {}

    def place_for(self, name: str) -> str | None:
        if not self._jobs_write_there:
            return None
        self._take_turn()
        place = f"{self._uri}/{name}-{os.urandom(4).hex()}"
        self._undo.callback(self._files.remove, place)
        return place

    def take_in(self, place: str | None, new_names: Mapping[str, str]) -> None:
        if place:
            self._taken_in[place] = new_names  # earlier files have these names until the end
        else:
            super().take_in(place, new_names)

    def check_before_work(self) -> None:
        """This command has no turn yet. If another is changing the folder, it is checked later."""
        names = list(self._files.listing(self._uri))
        try:
            self._check(names)
        except InputError:
            if list(self._files.listing(self._uri)) == names:
                raise

    def replace_target(self) -> None:
        files, uri, mark = self._files, self._uri, self._kind.mark
        earlier = {name.partition("/")[0] for name in self._take_turn()} - {_UNFINISHED}
        os.rename(os.path.join(self.folder, mark), self._mark)
        self._undo.pop_all()
        mark_first = sorted(earlier, key=lambda name: name != mark)
        files.remove(*(f"{uri}/{name}" for name in mark_first))
        for place, new_names in self._taken_in.items():
            files.rename({part: f"{uri}/{name}" for part, name in new_names.items()})
            files.remove(place)
        if os.listdir(self.folder):
            files.upload(self.folder, uri)
        files.upload(self._mark, f"{uri}/{mark}")
        files.remove(f"{uri}/{_UNFINISHED}")

    def _take_turn(self) -> list[str]:
        """Only the first call waits. Gives the names that the target held when the turn began."""
        if self._earlier is None:
            turn = _RemoteTurn(self._files, self._uri, self._empty)
            self._earlier = self._turn.enter_context(turn)
            self._check(self._earlier)
            if _UNFINISHED not in self._earlier:
                self._files.upload(self._empty, unfinished := f"{self._uri}/{_UNFINISHED}")
                self._undo.callback(self._files.remove, unfinished)
        return self._earlier

    def _check(self, listed: Iterable[str]) -> None:
        # `hadoop fs -put` writes each file under a temporary name first.
        names = [name.removesuffix("._COPYING_") for name in listed if not name.startswith(CLAIM)]
        others = [name for name in names if name != _UNFINISHED]
        is_half_written = _UNFINISHED in names and not self._kind.foreign(others)
        if not is_half_written:
            self._kind.check(self._uri, others, self._fetch_mark)

    def _fetch_mark(self) -> str:
        Path(self._mark).unlink(missing_ok=True)
        self._files.download(f"{self._uri}/{self._kind.mark}", self._mark)
        return self._mark


class _RemoteTurn:
    """A turn at a folder on a cluster, whose file system has no locks.

    A writer puts a claim file in the folder, and has the turn if it then sees no other claim. It
    gives its claim a new name from time to time, so a claim that stays the same was abandoned.
    """

    def __init__(self, files: RemoteFiles, uri: str, empty_file: str) -> None:
        self._files, self._uri, self._empty_file = files, uri, empty_file
        self._prefix = f"{CLAIM}{os.urandom(6).hex()}-"
        self._renewals = 0
        self._ended = threading.Event()
        self._renewer = threading.Thread(target=self._keep_renewing, daemon=True)

    def __enter__(self) -> list[str]:
        """Waits for the turn, and gives the names of the folder's files other than claims."""
        with ExitStack() as on_failure:
            on_failure.callback(self._withdraw)
            names = self._wait()
            self._renewer.start()
            on_failure.pop_all()
        return [name for name in names if not name.startswith(CLAIM)]

    def __exit__(self, *_: object) -> None:
        with uninterrupted():
            self._ended.set()
            self._renewer.join()
            self._withdraw()

    def _claim(self, renewals: int) -> str:
        return f"{self._uri}/{self._prefix}{renewals}"

    def _withdraw(self) -> None:
        self._files.remove(self._claim(self._renewals))

    def _wait(self) -> list[str]:
        first_seen: dict[str, float] = {}
        while True:
            self._renewals += 1
            self._files.upload(self._empty_file, self._claim(self._renewals))
            names = list(self._files.listing(self._uri))
            rivals = [n for n in names if n.startswith(CLAIM) and not n.startswith(self._prefix)]
            if not rivals:
                return names
            self._withdraw()
            if not first_seen:
                log.warning("%s: waiting for another command that writes there", self._uri)
            now = time.monotonic()
            abandoned = [
                n for n in rivals if now - first_seen.setdefault(n, now) > _ABANDONED_SECONDS
            ]
            self._files.remove(*(f"{self._uri}/{name}" for name in abandoned))
            # A random wait, so that two writers do not keep meeting.
            time.sleep(random.SystemRandom().uniform(0, 2 * _RETRY_SECONDS))

    def _keep_renewing(self) -> None:
        while not self._ended.wait(_ABANDONED_SECONDS / 6):
            with suppress(EngineError):  # the next renewal may succeed
                self._files.upload(self._empty_file, self._claim(self._renewals + 1))
                self._renewals += 1
                self._files.remove(self._claim(self._renewals - 1))
