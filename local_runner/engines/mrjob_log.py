"""Keeps what mrjob logs. It tells why a job failed there, and not in its exception."""

from __future__ import annotations

import logging
import threading
from collections import deque
from collections.abc import Iterator
from contextlib import contextmanager

from wordladder.forks import no_fork

_MOST_LINES = 2000
_mrjob_log = logging.getLogger("mrjob")
_mrjob_log.addHandler(logging.NullHandler())  # or Python prints "No configs specified" itself


class _Keeper(logging.Handler):
    """While any thread runs a job, this takes all of mrjob's log."""

    def __init__(self) -> None:
        super().__init__()
        self._kept: list[tuple[int, deque[str]]] = []  # each job's thread and lines

    def start(self, lines: deque[str]) -> None:
        if not self._kept:
            self._level_before, self._propagate_before = _mrjob_log.level, _mrjob_log.propagate
            _mrjob_log.addHandler(self)
            _mrjob_log.setLevel(logging.INFO)
            _mrjob_log.propagate = False
        self._kept = [*self._kept, (threading.get_ident(), lines)]

    def stop(self, lines: deque[str]) -> None:
        self._kept = [each for each in self._kept if each[1] is not lines]
        if not self._kept:
            _mrjob_log.removeHandler(self)
            _mrjob_log.setLevel(self._level_before)
            _mrjob_log.propagate = self._propagate_before

    def emit(self, record: logging.LogRecord) -> None:
        """A line from a thread that a runner has started could be any job's, so all get it."""
        own = [each for each in self._kept if each[0] == threading.get_ident()]
        for _, lines in own or self._kept:
            lines.append(record.getMessage())
        logging.getLogger("wordladder").debug("mrjob: %s", record.getMessage())


_keeper = _Keeper()


@contextmanager
def kept_log() -> Iterator[deque[str]]:
    lines = deque[str](maxlen=_MOST_LINES)
    with no_fork:
        _keeper.start(lines)
    try:
        yield lines
    finally:
        with no_fork:
            _keeper.stop(lines)
