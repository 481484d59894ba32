"""The folders that `pairs -o` and `export` write. `_SUCCESS` comes last, and names the kind."""

from __future__ import annotations

import json
from importlib.util import find_spec
from pathlib import Path

from wordladder.errors import InputError
from wordladder.store.publishing import FolderKind, Stage

_FORMAT = 1
_MARK = "_SUCCESS"


def marked_kind(noun: str, files: str) -> FolderKind:
    """`files` is a pattern for the other names that such a folder may hold."""
    return FolderKind(
        noun, _MARK, lambda found: found == _mark(noun), {_FORMAT: f"{_MARK}|{files}"}
    )


def write_mark(kind: FolderKind, stage: Stage) -> None:
    Path(stage.folder, _MARK).write_text(json.dumps(_mark(kind.noun)) + "\n", "ascii")


def _mark(noun: str) -> dict[str, object]:
    return {"format": _FORMAT, "kind": f"wordladder {noun}"}


def check_format(format: str, *formats: str) -> None:
    if format not in formats:
        choices = f"{', '.join(formats[:-1])} or {formats[-1]}"
        raise InputError(f"unknown table format {format!r}; use {choices}")
    if format == "parquet" and not find_spec("pyarrow"):
        raise InputError("Parquet needs pyarrow: in the checkout, run pip install '.[parquet]'")
