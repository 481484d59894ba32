"""The arguments that `Graph` and `Pipeline` share, and how they are passed on."""

from __future__ import annotations

import os
from collections.abc import Sequence
from typing import TypeAlias

from wordladder.jobs.kernels.spelling import Spelling
from wordladder.readers.lists import Reading

Path: TypeAlias = str | os.PathLike[str]
MoveNames: TypeAlias = str | Sequence[str]


def optional_path(path: Path | None) -> str | None:
    return None if path is None else os.fspath(path)


def reading_of(
    encoding: str | None,
    column: str | int | None,
    drop_proper_names: bool,
    spelling: Spelling,
    list_format: str | None,
    pattern: str | None,
    affixes: Path | None,
    member: str | None,
) -> Reading:
    column, affixes = None if column is None else str(column), optional_path(affixes)
    return Reading(
        encoding, column, drop_proper_names, spelling, list_format, pattern, affixes, member
    )
