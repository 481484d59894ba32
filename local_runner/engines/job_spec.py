"""What the driver asks of an engine, and what it gets back."""

from __future__ import annotations

import hashlib
from collections.abc import Sequence
from dataclasses import dataclass, field


def digest(*parts: object) -> str:
    return hashlib.sha256("\0".join(map(str, parts)).encode()).hexdigest()[:32]


@dataclass(eq=False)
class Dataset:
    """Files of records: in the scratch folder, on a cluster's file system, or both.

    `key` stands for the content. Datasets with the same key hold the same lines, in any order.
    """

    key: str
    files: list[str] = field(default_factory=list)
    uris: list[str] = field(default_factory=list)


@dataclass(frozen=True)
class JobSpec:
    """A request for one run of an MRJob: which class, on which input, with which arguments."""

    title: str
    job_class: type
    inputs: Sequence[Dataset]
    size: int  # the work, as about so many bytes to shuffle: it decides how widely the job spreads
    settings: Sequence[str] = ()  # the arguments that decide what the job writes
    side_files: Sequence[tuple[str, Dataset]] = ()  # (flag, dataset) that every task holds
    most_reducers: int | None = None
    uneven_step: int | None = None  # a step in which a few keys take most of the reducers' time
    detail: str = ""  # what the log says after the title
    checks: Sequence[str] = ()  # the arguments with which tasks check their input

    @property
    def args(self) -> list[str]:
        return [*self.settings, *self.checks]

    @property
    def key(self) -> str:
        """Jobs are pure, so the job and what it reads stand for what it writes."""
        inputs = [records.key for records in self.inputs]
        side_files = [(flag, records.key) for flag, records in self.side_files]
        return digest(self.job_class.__name__, list(self.settings), inputs, side_files)
