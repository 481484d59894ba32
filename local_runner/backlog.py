"""A queue for a stream that is read far ahead of its answers. Only one item is held in memory."""

from __future__ import annotations

from typing import IO, Generic, TypeVar

from wordladder.forks import no_fork

T = TypeVar("T")


class Backlog(Generic[T]):
    """A context manager. Items come out in the order in which they went in."""

    def __init__(self) -> None:
        self._first: list[T] = []
        self._file: IO[bytes] | None = None
        self._start = self._end = 0  # of the items that wait in the file

    def put(self, item: T) -> None:
        if not self._first and self._start == self._end:
            self._first.append(item)
            self._start = self._end = 0
            return
        with no_fork:
            import pickle
            import tempfile
        self._file = self._file or tempfile.TemporaryFile()  # noqa: SIM115
        self._file.seek(self._end)
        pickle.dump(item, self._file)
        self._end = self._file.tell()

    def take(self) -> T:
        if self._first:
            return self._first.pop()
        import pickle

        assert self._file
        self._file.seek(self._start)
        item: T = pickle.load(self._file)
        self._start = self._file.tell()
        return item

    def __enter__(self) -> Backlog[T]:
        return self

    def __exit__(self, *_: object) -> None:
        if self._file:
            self._file.close()
