"""What a `Pipeline` holds within its `with` block: an engine, the words, and a search on them."""

from __future__ import annotations

import os
import threading
from collections.abc import Iterable, Sequence
from contextlib import ExitStack
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any

from wordladder.engines import MEMORY, make_engine
from wordladder.engines.stats import StatsFile
from wordladder.errors import InputError
from wordladder.jobs.kernels.ladders import Pair
from wordladder.library.inputs import GraphRequest, Inputs, Path
from wordladder.search.memory_search import MemorySearch
from wordladder.search.search import Plan
from wordladder.search.solver import Solver
from wordladder.search.spec import GraphSpec
from wordladder.thresholds import Thresholds

if TYPE_CHECKING:
    from wordladder.driver.driver import Driver
    from wordladder.driver.job_search import JobSearch
    from wordladder.engines.job_spec import JobSpec


@dataclass(frozen=True)
class Settings:
    """The keywords of `Pipeline` that say how its jobs run."""

    runner: str | None
    plan: Plan
    work_dir: Path | None
    cache: bool
    tasks: int | None
    allow_huge: bool
    mrjob_args: Sequence[str]
    stats: Path | None
    dry_run: bool
    thresholds: Thresholds


class Session:
    """Opens the engine and reads the words. The graph is built later, as far as is needed."""

    def __init__(
        self,
        settings: Settings,
        words: GraphSpec | GraphRequest,
        cleanup: ExitStack,
        planned: list[dict[str, Any]],
    ) -> None:
        self.is_dry, self.thresholds = settings.dry_run, settings.thresholds
        self.owner, self.lock = os.getpid(), threading.RLock()
        self._plan, self._planned = settings.plan, planned
        self.driver = _open_driver(settings, cleanup)
        self.inputs = Inputs(
            words if isinstance(words, GraphRequest) else GraphRequest(), self.driver
        )
        self.spec = words if isinstance(words, GraphSpec) else self.inputs.graph()
        self._jobs = self.job_search(self.spec)
        self.solver = Solver(self.spec, self._jobs or MemorySearch(self.spec, may_import=True))

    def job_search(self, spec: GraphSpec) -> JobSearch | None:
        """None for the engine `memory`."""
        if not self.driver:
            return None
        from wordladder.driver.job_search import JobSearch

        return JobSearch(spec, self.driver, self._plan)

    @property
    def jobs(self) -> JobSearch:
        if not self._jobs:
            raise InputError("this needs a runner that runs jobs, which memory does not")
        return self._jobs

    def list_jobs(self, jobs: Iterable[JobSpec]) -> None:
        """For a dry run. Any jobs that would have read the words come first, once."""
        driver = self.jobs.graph.driver
        self._planned += map(driver.describe, [*driver.planned, *jobs])
        driver.planned = []

    def list_searches(self, groups: Iterable[Iterable[Pair]]) -> None:
        """For a dry run. The pairs of a group would share one search."""
        fold = self.solver.fold
        self.list_jobs(self.jobs.plan(((fold(a), fold(b)) for a, b in pairs) for pairs in groups))


def _open_driver(settings: Settings, cleanup: ExitStack) -> Driver | None:
    """None for the engine `memory`, which then never pays for importing mrjob."""
    stats = None
    if settings.stats is not None and not settings.dry_run:
        stats = cleanup.enter_context(StatsFile(os.fspath(settings.stats)))
    if settings.runner == MEMORY:
        return None
    from wordladder.driver.driver import Driver

    engine = make_engine(settings.runner, settings.mrjob_args, settings.tasks)
    engine.stats, engine.allows_huge = stats, settings.allow_huge
    work_dir = None if settings.work_dir is None else os.fspath(settings.work_dir)
    return Driver(engine, cleanup, settings.thresholds, settings.cache, work_dir, settings.dry_run)
