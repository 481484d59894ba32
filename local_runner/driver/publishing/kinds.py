"""How to recognise a folder that a command wrote. No other folder is ever replaced."""

from __future__ import annotations

import json
import re
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass
from typing import Any

from wordladder.errors import InputError


@dataclass(frozen=True)
class FolderKind:
    noun: str
    mark: str  # the JSON file that says that the folder is whole
    is_mark: Callable[[dict[str, Any]], bool]
    files: re.Pattern[str]  # matches the path, within the folder, of each file that it may hold

    def check(self, target: str, names: list[str], mark_path: Callable[[], str]) -> None:
        """Refuses a target that holds anything but an earlier folder of this kind.

        `names` are the paths of its files. If the target is itself a file, they are `[""]`.
        """
        if not names:
            return
        a_noun = f"{'an' if self.noun[0] in 'aeiou' else 'a'} {self.noun}"
        if names == [""]:
            raise InputError(f"{target}: is a file, and {a_noun} is a folder; choose another -o")
        if foreign := [name for name in names if not self.files.fullmatch(name)]:
            cause = f"it holds {min(foreign)}, which is no part of {a_noun}"
        elif self.mark in names and self._is_mark_file(mark_path()):
            return
        else:
            cause = f"its {self.mark} is missing, damaged or not this version's"
        raise InputError(f"{target}: is left alone, since {cause}; delete it, or choose another -o")

    def _is_mark_file(self, path: str) -> bool:
        with suppress(ValueError, RecursionError), open(path, "rb") as file:
            return isinstance(content := json.load(file), dict) and self.is_mark(content)
        return False
