"""Lists the parts that a job wrote, without downloading any."""

from __future__ import annotations

import os

from wordladder.engines.base import Engine
from wordladder.engines.job_spec import Dataset


def part_sizes(engine: Engine, written: Dataset) -> dict[str, int]:
    """The bytes of each part, in order: by path if they are on this machine, and else by URI."""
    if written.files:
        return {path: os.path.getsize(path) for path in written.files}
    (uri,) = written.uris
    sizes = engine.files_at(uri).listing(uri)
    return {f"{uri}/{name}": sizes[name] for name in sorted(sizes) if name.startswith("part-")}
