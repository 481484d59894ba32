"""Work folders, which keep each finished job's output so that a command can resume.

Output is filed under the job's key, which covers its code's name, arguments and input. Work from
another list or other options has other keys, so it can share a folder and is never mixed in.

Formats 1 and 2 have the same layout. Format 1 was written without checks, so what it holds is
audited before it is used.
"""

from __future__ import annotations

import logging
import os
import time
from collections.abc import Callable, Iterator
from typing import TypeVar

from wordladder.engines.base import Engine
from wordladder.engines.files import is_uri, plain_uri
from wordladder.engines.job import Job, Records
from wordladder.errors import CheckFailed, InputError, WordLadderError
from wordladder.store.shelf import Shelf

log = logging.getLogger("wordladder")

FORMAT = 2
_SUBFOLDERS = {format: f"wordladder-work-v{format}" for format in (FORMAT, 1)}

T = TypeVar("T")


class Work:
    """Runs jobs, and keeps nothing."""

    def __init__(self, engine: Engine) -> None:
        self.engine = engine

    def run(self, job: Job, detail: str, read: Callable[[Records, bool], T]) -> T:
        """Gives what `read` makes of the job's output, which is kept only if `read` accepts it.

        The second argument of `read` says whether to audit the output, as it cannot be trusted.
        """
        for kept, format in self._find(job):
            try:
                result = read(kept, format == 1)
            except CheckFailed as failure:
                log.warning(
                    "%s in the work folder: %s, so it is run again", job.title, failure.cause
                )
            else:
                log.info("%s: resumed from the work folder", job.title)
                return result
        log.info("%s: %s", job.title, detail)
        started = time.perf_counter()
        records = self.engine.run(job, self._output(job))
        log.debug("%s took %.4f s", job.title, time.perf_counter() - started)
        try:
            result = read(records, False)
        except WordLadderError:
            self._reject(records)
            raise
        self._keep(records)
        return result

    def _find(self, job: Job) -> Iterator[tuple[Records, int]]:
        """What is kept for the job, with its format."""
        return iter(())

    def _output(self, job: Job) -> str | None:
        return None

    def _keep(self, records: Records) -> None:
        pass

    def _reject(self, records: Records) -> None:
        pass


class LocalWork(Work):
    def __init__(self, engine: Engine, folder: str) -> None:
        super().__init__(engine)
        self._shelves = {n: Shelf(os.path.join(folder, name)) for n, name in _SUBFOLDERS.items()}
        try:
            os.makedirs(self._shelves[FORMAT].folder, exist_ok=True)
        except OSError as error:
            raise InputError(f"{folder}: cannot be a work folder: {error.strerror}") from None

    def _find(self, job: Job) -> Iterator[tuple[Records, int]]:
        for format, shelf in self._shelves.items():
            if shelf.get(job.key, copy := self.engine.scratch.new_path("resumed")):
                yield Records(job.key, [copy]), format

    def _keep(self, records: Records) -> None:
        files, shelf = self.engine.fetch(records), self._shelves[FORMAT]
        try:
            shelf.put(records.key, files)
        except OSError as error:
            raise InputError(f"{shelf.folder}: {error.strerror}") from None


class RemoteWork(Work):
    """Each attempt has a folder of its own, since a job can outlive the driver that started it."""

    def __init__(self, engine: Engine, uri: str) -> None:
        super().__init__(engine)
        self._uri = plain_uri(uri)
        self._files = engine.files_at(uri)
        self._finished: list[str] | None = None

    def _find(self, job: Job) -> Iterator[tuple[Records, int]]:
        if self._finished is None:
            names = self._files.names(self._uri)
            self._finished = [os.path.dirname(n) for n in names if n.endswith("/_SUCCESS")]
        for format, subfolder in _SUBFOLDERS.items():
            for attempt in self._finished:
                if attempt.startswith(f"{subfolder}/{job.key}."):
                    yield Records(job.key, uris=[f"{self._uri}/{attempt}"]), format

    def _output(self, job: Job) -> str:
        self._latest = f"{self._uri}/{_SUBFOLDERS[FORMAT]}/{job.key}.{os.urandom(4).hex()}"
        return self._latest

    def _reject(self, records: Records) -> None:
        self._files.remove(self._latest)


def open_work(engine: Engine, location: str | None) -> Work:
    if location is None:
        return Work(engine)
    return RemoteWork(engine, location) if is_uri(location) else LocalWork(engine, location)
