"""Child processes that end with the work that started them, however that ends."""

from __future__ import annotations

import os
import signal
import subprocess
import threading
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager, suppress
from typing import IO, Any

from wordladder.signals import uninterrupted


class Children:
    def __init__(self) -> None:
        self._started: list[subprocess.Popen[bytes]] = []
        self._stopped = False
        self._lock = threading.Lock()

    def start(self, command: Sequence[str], **options: Any) -> subprocess.Popen[bytes]:
        """Starts a process in a group of its own, so that its children can be ended with it."""
        with self._lock, uninterrupted():
            if self._stopped:
                raise InterruptedError("the job has been stopped")
            options.setdefault("stdin", subprocess.DEVNULL)
            self._started.append(subprocess.Popen(command, start_new_session=True, **options))
            return self._started[-1]

    def stop(self) -> None:
        with self._lock:
            self._stopped = True
        running = [child for child in self._started if child.poll() is None]
        # SIGTERM first, so that a JVM can remove its temporary files.
        for ending in (signal.SIGTERM, signal.SIGKILL):
            for child in running:
                with suppress(ProcessLookupError, PermissionError):
                    os.killpg(child.pid, ending)
            for child in running:
                with suppress(subprocess.TimeoutExpired):
                    child.wait(timeout=10)

    def __enter__(self) -> Children:
        return self

    def __exit__(self, *_: object) -> None:
        with uninterrupted():
            self.stop()


@contextmanager
def running(
    command: Sequence[str], env: Mapping[str, str] | None = None
) -> Iterator[tuple[subprocess.Popen[bytes], IO[bytes]]]:
    """Starts one child. Gives it, and one stream with its output and its errors."""
    with Children() as children:
        child = children.start(command, env=env, stdout=subprocess.PIPE, stderr=subprocess.STDOUT)
        assert child.stdout
        with child.stdout:
            yield child, child.stdout
