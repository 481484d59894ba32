"""The folders that `pairs -o` and `export` write. `_SUCCESS` comes last, and names the kind."""

from __future__ import annotations

import json
import os
from collections.abc import Iterator
from contextlib import contextmanager
from importlib.util import find_spec
from typing import TYPE_CHECKING

from wordladder.driver.publishing import FolderKind, Stage, publishing
from wordladder.errors import InputError

if TYPE_CHECKING:
    from wordladder.engines.base import Engine

FORMAT = 1
_MARK = "_SUCCESS"


@contextmanager
def marked_folder(noun: str, files: str, target: str, engine: Engine | None) -> Iterator[Stage]:
    """`files` is a pattern for the names that such a folder may hold."""
    mark = {"format": FORMAT, "kind": f"wordladder {noun}"}
    kind = FolderKind(noun, _MARK, lambda found: found == mark, {FORMAT: f"{_MARK}|{files}"})
    with publishing(kind, target, engine) as stage:
        yield stage
        with open(os.path.join(stage.folder, _MARK), "w", encoding="ascii") as file:
            print(json.dumps(mark), file=file)


def check_format(format: str, *formats: str) -> None:
    if format not in formats:
        choices = f"{', '.join(formats[:-1])} or {formats[-1]}"
        raise InputError(f"unknown table format {format!r}; use {choices}")
    if format == "parquet" and not find_spec("pyarrow"):
        raise InputError("Parquet needs pyarrow: in the checkout, run pip install '.[parquet]'")
