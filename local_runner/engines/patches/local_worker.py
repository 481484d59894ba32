"""A process that runs tasks of one job, one after another, for the local runner.

    python local_worker.py SCRIPT CLASS

Each line of standard input asks for a task, in JSON. The task's share done is printed now and then,
after `SHARE`, and `DONE` is printed when it has ended. If it fails, the process ends with its
traceback. The inline runner also uses `run_task`.

Saves: the start of Python and the import of mrjob, for every task but a core's first.
"""

from __future__ import annotations

import gc
import io
import json
import os
import runpy
import sys
import time
from collections.abc import Callable
from typing import Any, BinaryIO

SHARE, DONE = b"\x1dshare ", b"\x1dthe task is done\n"
_SECONDS_BETWEEN_SHARES = 0.1
_BUFFER_BYTES = 8192  # what lies in the buffer counts as done, so it is small


class _Input(io.FileIO):
    """A task's input. The task's share done is the share of it that has been worked through."""

    def __init__(self, path: str, on_share: Callable[[float], object]) -> None:
        super().__init__(path)
        self._size, self._on_share = os.path.getsize(path) or 1, on_share
        self._told_at = time.monotonic()
        # A task that does not report is taken to have finished with all that it has read.
        self._key_start, self._key_share = 0, 1.0

    def readinto(self, buffer: Any) -> int | None:
        self._tell_share()
        return super().readinto(buffer)

    def report(self, share: float) -> None:
        """Takes the place of the job's own `report`."""
        self._key_share = min(share, 1)
        if not share:
            self._key_start = self.tell()
        self._tell_share()

    def _tell_share(self) -> None:
        if time.monotonic() - self._told_at >= _SECONDS_BETWEEN_SHARES:
            self._told_at = time.monotonic()
            done = self._key_start + self._key_share * (self.tell() - self._key_start)
            self._on_share(done / self._size)


def run_task(
    task: Any, source: str, stdout: BinaryIO, stderr: BinaryIO, on_share: Callable[[float], object]
) -> None:
    with io.BufferedReader(file := _Input(source, on_share), _BUFFER_BYTES) as stdin:
        task.report = file.report
        task.sandbox(stdin, stdout, stderr).execute()


def serve(script: str, class_name: str) -> None:
    gc.set_threshold(1_000_000)  # tasks make many small containers, and few reference cycles
    job_class = runpy.run_path(script)[class_name]
    gc.freeze()  # so that collecting after each task does not go through all the modules
    for line in sys.stdin.buffer:
        args, (source, output, errors), folder, env = json.loads(line)
        os.chdir(folder)
        os.environ.update(env)
        with open(output, "wb") as stdout, open(errors, "wb") as log:
            run_task(job_class(args), source, stdout, log, _print_share)
        os.write(sys.stdout.fileno(), DONE)
        gc.collect()  # a job refers to itself, and would keep all that the task held


def _print_share(share: float) -> None:
    os.write(sys.stdout.fileno(), b"%s%f\n" % (SHARE, share))


if __name__ == "__main__":
    serve(*sys.argv[1:])
