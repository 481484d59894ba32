"""How to recognise a folder that a command wrote. No other folder is ever replaced."""

from __future__ import annotations

import json
import re
from collections.abc import Callable, Iterable, Mapping
from contextlib import suppress
from dataclasses import dataclass
from typing import Any

from wordladder.errors import InputError


@dataclass(frozen=True)
class FolderKind:
    noun: str
    mark: str  # the JSON file that says that the folder is whole
    is_mark: Callable[[dict[str, Any]], bool]
    files: Mapping[int, str]  # for each format, a pattern for the paths that the folder may hold

    def foreign(self, names: Iterable[str], format: int | None = None) -> list[str]:
        """The paths that are no part of such a folder, in one format or in any."""
        pattern = self.files[format] if format else "|".join(self.files.values())
        return [name for name in names if not re.fullmatch(pattern, name)]

    def check(self, target: str, names: list[str], mark_path: Callable[[], str]) -> None:
        """Refuses a target that holds anything but an earlier folder of this kind.

        `names` are the paths of its files. If the target is itself a file, they are `[""]`.
        """
        if not names:
            return
        a_noun = f"{'an' if self.noun[0] in 'aeiou' else 'a'} {self.noun}"
        if names == [""]:
            raise InputError(f"{target}: is a file, and {a_noun} is a folder; choose another -o")
        format = self._format_in(mark_path()) if self.mark in names else None
        if foreign := self.foreign(names, format):
            cause = f"it holds {min(foreign)}, which is no part of {a_noun}"
        elif not format:
            cause = f"its {self.mark} is missing, damaged or not this version's"
        else:
            return
        raise InputError(f"{target}: is left alone, since {cause}; delete it, or choose another -o")

    def _format_in(self, path: str) -> int | None:
        with suppress(ValueError, RecursionError), open(path, "rb") as file:
            if isinstance(mark := json.load(file), dict) and self.is_mark(mark):
                return next((known for known in self.files if known == mark.get("format")), None)
        return None
