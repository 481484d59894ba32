"""Makes the commands that write one folder take turns, on this machine or on a cluster."""

from __future__ import annotations

import fcntl
import logging
import os
import random
import threading
import time
from collections.abc import Iterator
from contextlib import AbstractContextManager, ExitStack, contextmanager, suppress
from zlib import crc32

from wordladder.errors import EngineError
from wordladder.locations import RemoteFiles
from wordladder.signals import uninterrupted

log = logging.getLogger("wordladder")

# Every name that begins like this is a writer's temporary file, and no part of the folder.
PARTIAL = ".wordladder-partial-"
CLAIM = f"{PARTIAL}turn-"
LOCK = ".lock"

_RETRY_SECONDS = 3.0
_ABANDONED_SECONDS = 120.0


def local_turn(folder: str) -> AbstractContextManager[bool]:
    """Locks a file beside the folder, because the folder itself is renamed when it is replaced.

    If the parent cannot be written, the file is in the folder.
    """
    parent, name = os.path.split(folder := os.path.realpath(folder))
    place = parent if os.access(parent, os.W_OK) else folder
    return locked(os.path.join(place, f"{CLAIM}{crc32(os.fsencode(name)):08x}{LOCK}"))


@contextmanager
def locked(path: str, wait: bool = True) -> Iterator[bool]:
    """Makes a file, locks it, and removes it at the end. Gives whether it got the lock.

    The block runs either way, since some network file systems have no locks.
    """
    with ExitStack() as cleanup:
        is_held = False
        with suppress(OSError):
            while not (is_held := _lock(path, wait, cleanup)):
                cleanup.close()
        yield is_held


def _lock(path: str, wait: bool, cleanup: ExitStack) -> bool:
    """Gives False if the last holder removed the file while this process waited for it."""
    descriptor = os.open(path, os.O_RDWR | os.O_CREAT | os.O_NOFOLLOW, 0o666)
    cleanup.callback(os.close, descriptor)
    try:
        fcntl.flock(descriptor, fcntl.LOCK_EX | (0 if wait else fcntl.LOCK_NB))
    except OSError as error:
        if not isinstance(error, BlockingIOError):
            os.remove(path)
        raise
    # Closing is not enough: a child that was forked meanwhile would keep the lock.
    cleanup.callback(fcntl.flock, descriptor, fcntl.LOCK_UN)
    with suppress(FileNotFoundError):
        if os.path.samestat(os.fstat(descriptor), os.stat(path)):
            cleanup.callback(os.remove, path)
            return True
    return False


class RemoteTurn:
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
