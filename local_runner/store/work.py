"""Work folders, which keep each finished job's output so that a command can resume.

Output is filed under the job's key, which covers its code's name, arguments and input. Work from
another list or other options has other keys, so it can share a folder and is never mixed in.
"""

from __future__ import annotations

import logging
import os
import time
from functools import cached_property

from wordladder.engines.base import Engine
from wordladder.engines.files import is_uri, plain_uri
from wordladder.engines.job import Job, Records
from wordladder.errors import InputError
from wordladder.store.shelf import Shelf

log = logging.getLogger("wordladder")

FORMAT = 1
_SUBFOLDER = f"wordladder-work-v{FORMAT}"


class Work:
    """Runs jobs, and keeps nothing."""

    def __init__(self, engine: Engine) -> None:
        self.engine = engine

    def run(self, job: Job, detail: str) -> Records:
        if kept := self._find(job):
            log.info("%s: resumed from the work folder", job.title)
            return kept
        log.info("%s: %s", job.title, detail)
        started = time.perf_counter()
        records = self._run(job)
        log.debug("%s took %.4f s", job.title, time.perf_counter() - started)
        return records

    def _find(self, job: Job) -> Records | None:
        return None

    def _run(self, job: Job) -> Records:
        return self.engine.run(job)


class LocalWork(Work):
    def __init__(self, engine: Engine, folder: str) -> None:
        super().__init__(engine)
        self._shelf = Shelf(os.path.join(folder, _SUBFOLDER))
        try:
            os.makedirs(self._shelf.folder, exist_ok=True)
        except OSError as error:
            raise InputError(f"{folder}: cannot be a work folder: {error.strerror}") from None

    def _find(self, job: Job) -> Records | None:
        copy = self.engine.scratch.new_path("resumed")
        return Records(job.key, [copy]) if self._shelf.get(job.key, copy) else None

    def _run(self, job: Job) -> Records:
        records = self.engine.run(job)
        files = self.engine.fetch(records)
        try:
            self._shelf.put(job.key, files)
        except OSError as error:
            raise InputError(f"{self._shelf.folder}: {error.strerror}") from None
        return records


class RemoteWork(Work):
    """Each attempt has a folder of its own, since a job can outlive the driver that started it."""

    def __init__(self, engine: Engine, uri: str) -> None:
        super().__init__(engine)
        self._uri = f"{plain_uri(uri)}/{_SUBFOLDER}"
        self._files = engine.files_at(uri)

    @cached_property
    def _finished(self) -> dict[str, str]:
        marks = [name for name in self._files.names(self._uri) if name.endswith("/_SUCCESS")]
        return {mark.split(".")[0]: f"{self._uri}/{mark.split('/')[0]}" for mark in marks}

    def _find(self, job: Job) -> Records | None:
        return Records(job.key, uris=[uri]) if (uri := self._finished.get(job.key)) else None

    def _run(self, job: Job) -> Records:
        return self.engine.run(job, f"{self._uri}/{job.key}.{os.urandom(4).hex()}")


def open_work(engine: Engine, location: str | None) -> Work:
    if location is None:
        return Work(engine)
    return RemoteWork(engine, location) if is_uri(location) else LocalWork(engine, location)
