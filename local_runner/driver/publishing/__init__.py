"""Puts a finished folder, such as a report or a stored graph, in the place that `-o` names."""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import contextmanager
from typing import TYPE_CHECKING

from wordladder.driver.publishing.kinds import FolderKind
from wordladder.driver.publishing.local import publishing_locally
from wordladder.driver.publishing.remote import publishing_remotely
from wordladder.driver.publishing.stage import Stage
from wordladder.engines import required
from wordladder.errors import write_error
from wordladder.locations import is_uri, plain_uri

if TYPE_CHECKING:
    from wordladder.engines.base import Engine

__all__ = ["FolderKind", "Stage", "publishing"]


@contextmanager
def publishing(kind: FolderKind, target: str, engine: Engine | None) -> Iterator[Stage]:
    """What is put on the stage replaces `target`, but only if the block succeeds."""
    if not is_uri(target):
        try:
            with publishing_locally(kind, target) as stage:
                yield stage
        except OSError as error:
            raise write_error(f"{target}: cannot write the {kind.noun}", error) from None
    else:
        engine = required(engine, f"writing {target}")
        with publishing_remotely(kind, plain_uri(target), engine) as stage:
            yield stage
