"""Runs each job, or takes its output from the work folder if an earlier command finished it."""

from __future__ import annotations

import logging
import time
from collections.abc import Callable, Iterator
from typing import TypeVar

from wordladder.engines.base import Engine
from wordladder.engines.job_spec import Dataset, JobSpec
from wordladder.errors import CheckFailed, EngineError, InputError
from wordladder.store.work_folders import LocalWorkFolder, RemoteWorkFolder, WorkFolder

log = logging.getLogger("wordladder")

T = TypeVar("T")


class Checkpoints:
    """`confirm_input` is called after each job, with its error or "". It may refuse the input."""

    def __init__(
        self,
        engine: Engine,
        folder: WorkFolder | None,
        confirm_input: Callable[[str], None] = lambda _: None,
    ) -> None:
        self._engine, self._folder, self._confirm_input = engine, folder, confirm_input

    def run_or_resume(
        self,
        job: JobSpec,
        read: Callable[[Dataset, bool], T],
        instead: Callable[[], JobSpec] | None = None,
    ) -> T:
        """Gives what `read` makes of the job's output. Output is kept only if `read` accepts it.

        `read` is given the output and whether it is trusted, which work of format 1 is not.
        If nothing usable was kept and there is `instead`, the job that it gives is run in place
        of `job`. The two must have the same output.
        """
        for kept, is_trusted in self._kept(job):
            try:
                result = read(kept, is_trusted)
            except CheckFailed as error:
                log.warning("%s in the work folder: %s, so it is run again", job.title, error.cause)
            else:
                log.info("%s: resumed from the work folder", job.title)
                return result

        folder = self._folder
        attempt = folder.new_attempt(job.key) if isinstance(folder, RemoteWorkFolder) else None
        try:
            output = self.run(instead() if instead else job, attempt)
            output.key = job.key
            result = read(output, True)
        except (CheckFailed, InputError):
            if attempt:
                self._engine.files_at(attempt).remove(attempt)
            raise
        if isinstance(folder, LocalWorkFolder):
            folder.keep(job.key, self._engine.fetch(output))
        return result

    def run(self, job: JobSpec, output: str | None = None) -> Dataset:
        """Runs a job whose output is not to be kept in the work folder."""
        log.info("%s", f"{job.title}: {job.detail}" if job.detail else job.title)
        started = time.perf_counter()
        try:
            written = self._engine.submit(job, output)
        except EngineError as error:
            self._confirm_input(str(error))
            raise
        log.debug("%s took %.4f s", job.title, time.perf_counter() - started)
        self._confirm_input("")
        return written

    def _kept(self, job: JobSpec) -> Iterator[tuple[Dataset, bool]]:
        if isinstance(self._folder, LocalWorkFolder):
            copy = self._engine.scratch.new_path("resumed")
            for path, is_trusted in self._folder.find(job.key, copy):
                yield Dataset(job.key, files=[path]), is_trusted
        elif self._folder:
            for uri, is_trusted in self._folder.find(job.key):
                yield Dataset(job.key, uris=[uri]), is_trusted
