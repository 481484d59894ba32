"""`--dry-run`: a `Run` that works out which jobs it would run, and then stops."""

from __future__ import annotations

import logging
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import ExitStack, contextmanager
from typing import TYPE_CHECKING, Any, NamedTuple, NoReturn

from wordladder.driver.forecast import Forecast, ForecastSearch, likely_components
from wordladder.driver.graph_tables import ADJACENCY, COMPONENTS, GraphTables
from wordladder.driver.job_words import words_job
from wordladder.driver.sampled_words import SampledTables, SampledWords, sampled_words
from wordladder.driver.storing import contents_job, store_job
from wordladder.engines import make_engine, required, runs_jobs
from wordladder.errors import InputError
from wordladder.exports.graph_export import export_jobs
from wordladder.library.inputs import Inputs
from wordladder.library.run import Run, RunSettings
from wordladder.locations import RemoteFiles
from wordladder.readers.lists import Reading
from wordladder.readers.source import Source
from wordladder.report.census import Census
from wordladder.report.planning import report_jobs
from wordladder.search.search import Plan, Search
from wordladder.search.spec import GraphSpec
from wordladder.search.words import Words

if TYPE_CHECKING:
    from wordladder.engines.base import Engine
    from wordladder.engines.job_spec import JobSpec

log = logging.getLogger("wordladder")

_PYTHON_BYTES = 30_000_000


class PlannedJob(NamedTuple):
    """All its figures are estimates."""

    name: str
    runner: str
    mappers: int
    reducers: int
    bytes: int
    task_memory: int
    detail: str


class _DryInputs(Inputs):
    """A large list is only sampled. A cluster's engine is entered only if a URI must be read."""

    def __init__(self, engine: Engine, uses_cache: bool, cleanup: ExitStack) -> None:
        super().__init__(engine, uses_cache)
        self.jobs: list[JobSpec] = []  # that would have read the list
        self._cleanup, self._is_entered = cleanup, False

    def _words_by_job(self, sources: Sequence[Source], reading: Reading, engine: Engine) -> Words:
        words = sampled_words(sources, reading)
        job = words_job(len(words), words.text_bytes)
        self.jobs = [job, contents_job(job.size)]
        return words

    def _files_at(self, uri: str) -> RemoteFiles:
        if self._engine and not self._is_entered:
            self._cleanup.enter_context(self._engine)
            self._is_entered = True
        return super()._files_at(uri)


class DryRun(Run):
    """`show` is given the jobs."""

    inputs: _DryInputs

    def __init__(self, settings: RunSettings, show: Callable[[list[PlannedJob]], None]) -> None:
        super().__init__(settings)
        self._show = show

    def __enter__(self) -> DryRun:
        settings = self._settings
        if not runs_jobs(settings.engine):
            raise InputError("--dry-run lists jobs, and the engine memory runs none")
        self._engine = engine = make_engine(settings.engine, settings.mrjob_args, settings.tasks)
        engine.allows_huge = settings.allow_huge
        self._cleanup.enter_context(engine.standing_by())
        self.inputs = _DryInputs(engine, self._uses_cache(engine), self._cleanup)
        return self

    def __exit__(self, *error: Any) -> bool:
        super().__exit__(*error)
        return self._take(error[1])

    @contextmanager
    def working(self) -> Iterator[None]:
        try:
            yield
        except Forecast as forecast:
            self._take(forecast)

    def _take(self, error: BaseException | None) -> bool:
        """Shows the jobs, if the error is what ends a dry run."""
        if not isinstance(error, Forecast):
            return False
        engine, jobs = required(self._engine, "a dry run"), [*self.inputs.jobs, *error.jobs]
        self.inputs.jobs = []
        for job in jobs:
            try:
                engine.check_fits(job)
            except InputError as refusal:
                if error.components_are_known:
                    raise
                log.warning("by this estimate, %s", refusal)
        self._show(
            [
                PlannedJob(
                    job.title,
                    *engine.layout(job),
                    job.size,
                    job.task_bytes + _PYTHON_BYTES,
                    job.detail,
                )
                for job in jobs
            ]
        )
        return True

    def search(self, spec: GraphSpec, plan: Plan = "auto") -> Search:
        return ForecastSearch(self.tables(spec), plan)

    def build(self, spec: GraphSpec, output: str) -> NoReturn:
        tables = self.tables(spec)
        verifying = contents_job(tables.size(spec.words.lengths).graph_bytes)
        raise Forecast([*_building(tables), store_job(tables), verifying])

    def export(self, spec: GraphSpec, output: str, format: str) -> NoReturn:
        tables = self.tables(spec)
        raise Forecast([*_building(tables), *export_jobs(tables).values()])

    def report(
        self, spec: GraphSpec, output: str, table: str | None, block_size: int | None = None
    ) -> NoReturn:
        tables, lengths = self.tables(spec), spec.words.lengths
        building = _building(tables)
        is_known = not (building or spec.words.is_far)
        components = tables.components(lengths) if is_known else likely_components(tables, lengths)
        jobs = report_jobs(tables, Census(components, spec.moves), table, block_size)
        raise Forecast([*building, *jobs], is_known)

    def write_answers(self, batches: Iterable[object], *_: object) -> None:
        next(iter(batches))

    def _new_tables(self, spec: GraphSpec) -> GraphTables:
        if isinstance(spec.words, SampledWords):
            engine = required(self._engine, "a dry run")
            return SampledTables(spec, engine, None, None, self._settings.allow_huge)
        return super()._new_tables(spec)


def _building(tables: GraphTables) -> list[JobSpec]:
    lengths = tables.spec.words.lengths
    return tables.jobs_to_build(ADJACENCY, lengths) + tables.jobs_to_build(COMPONENTS, lengths)
