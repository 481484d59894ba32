"""The kinds of argument that the public classes share."""

from __future__ import annotations

import os
from collections.abc import Sequence
from typing import TypeAlias

Path: TypeAlias = str | os.PathLike[str]
MoveNames: TypeAlias = str | Sequence[str]


def optional_path(path: Path | None) -> str | None:
    return None if path is None else os.fspath(path)
