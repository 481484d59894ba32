"""A stage is where a result is put together before it replaces the target."""

from __future__ import annotations

import os
import shutil
from collections.abc import Mapping


class Stage:
    """`folder` is on this machine, and starts empty. What it holds becomes the result."""

    def __init__(self, folder: str) -> None:
        self.folder = folder

    def place_for(self, name: str) -> str | None:
        """The URI of a new folder for a job's output, if tasks can write within the target."""
        return None

    def take_in(self, place: str | None, new_names: Mapping[str, str]) -> None:
        """Moves a job's parts into the result. `place` is what `place_for` gave for that job.

        `new_names` leads from each part's path or URI to its path within the result.
        """
        for part, name in new_names.items():
            os.makedirs(os.path.dirname(path := os.path.join(self.folder, name)), exist_ok=True)
            shutil.move(part, path)
