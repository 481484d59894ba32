"""Numbers components from 1, in the order in which their words are listed, in bounded memory."""

from __future__ import annotations

from itertools import count
from typing import TYPE_CHECKING

from wordladder.forks import no_fork

if TYPE_CHECKING:
    import sqlite3

_MOST_HELD = 200_000


class Numbering(dict[str, int]):
    """`numbering[component]`. When there are many, the earlier ones move to a file at `path`."""

    def __init__(self, path: str) -> None:
        self.new_number = count(1).__next__
        self._path = path
        self._earlier: sqlite3.Connection | None = None

    def __missing__(self, component: str) -> int:
        if len(self) >= _MOST_HELD:
            self._move_to_file()
        query = "select number from numbers where component = ?"
        found = self._earlier and self._earlier.execute(query, [component]).fetchone()
        number = self[component] = found[0] if found else self.new_number()
        return number

    def close(self) -> None:
        if self._earlier:
            self._earlier.close()

    def _move_to_file(self) -> None:
        if not self._earlier:
            with no_fork:
                import sqlite3
            self._earlier = sqlite3.connect(self._path)
            self._earlier.execute(
                "create table numbers (component text primary key, number) without rowid"
            )
        self._earlier.executemany("insert or ignore into numbers values (?, ?)", self.items())
        self.clear()
