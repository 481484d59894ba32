"""The one object through which the commands and the library do their work."""

from __future__ import annotations

import os
from collections.abc import Iterable
from contextlib import AbstractContextManager, ExitStack, nullcontext
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any

from wordladder.engines import make_engine, required, runs_jobs
from wordladder.errors import InputError
from wordladder.forks import no_fork
from wordladder.library.inputs import Inputs
from wordladder.locations import is_uri
from wordladder.readers.source import Source
from wordladder.search.memory_search import MemorySearch
from wordladder.search.search import Plan, Search
from wordladder.search.solver import Solver
from wordladder.search.spec import GraphSpec

if TYPE_CHECKING:
    from wordladder.driver.graph_tables import GraphTables
    from wordladder.engines.base import Engine
    from wordladder.exports.answer_lines import AnswerLines
    from wordladder.report.figures import Findings
    from wordladder.search.answers import AnsweredRow
    from wordladder.store.work_folders import WorkFolder


@dataclass(frozen=True)
class RunSettings:
    engine: str | None = None
    work_dir: str | None = None
    cache: bool = True
    tasks: int | None = None
    allow_huge: bool = False
    mrjob_args: tuple[str, ...] = ()
    stats: str | None = None


class Run:
    """A context manager for one use of an engine, from checking that it is there to cleaning up.

    The pipeline is imported only when it is needed, so that the engine `memory` never loads mrjob.
    """

    def __init__(self, settings: RunSettings) -> None:
        self._settings = settings
        self._cleanup = ExitStack()
        self._owner = os.getpid()
        self.inputs = Inputs()
        self._engine: Engine | None = None
        self._work_folder: WorkFolder | None = None
        self._latest_tables: GraphTables | None = None

    def __enter__(self) -> Run:
        settings = self._settings
        with ExitStack() as cleanup:
            stats = None
            if settings.stats is not None:
                with no_fork:
                    from wordladder.engines.stats import StatsFile
                stats = cleanup.enter_context(StatsFile(settings.stats))
            if runs_jobs(settings.engine):
                engine = make_engine(settings.engine, settings.mrjob_args, settings.tasks)
                engine.stats, engine.allows_huge = stats, settings.allow_huge
                self._engine = cleanup.enter_context(engine)
                self.inputs = Inputs(engine, self._uses_cache(engine))
                if settings.work_dir is not None:
                    self._work_folder = _open_work_folder(settings.work_dir, engine)
            self._cleanup = cleanup.pop_all()
        return self

    def __exit__(self, *error: Any) -> Any:
        if os.getpid() == self._owner:  # a forked child must not end its parent's cluster
            self._cleanup.__exit__(*error)

    def working(self) -> AbstractContextManager[None]:
        """Goes around one piece of work, where a run is used for several."""
        return nullcontext()

    def check_process(self) -> None:
        """Refuses a forked child. It would give its temporary files the parent's names."""
        if self._engine and os.getpid() != self._owner:
            raise InputError(
                "this Pipeline was opened by another process; "
                "open one in each process, or share a Graph"
            )

    def search(self, spec: GraphSpec, plan: Plan = "auto") -> Search:
        if self._engine is None:
            return MemorySearch(spec)
        with no_fork:
            from wordladder.driver.plans import PipelineSearch
        return PipelineSearch(self.tables(spec), plan)

    def solver(self, spec: GraphSpec, plan: Plan = "auto") -> Solver:
        return Solver(spec, self.search(spec, plan))

    def build(self, spec: GraphSpec, output: str) -> None:
        with no_fork:
            from wordladder.driver.storing import store_graph
        store_graph(self.tables(spec), output)

    def report(
        self, spec: GraphSpec, output: str, table: str | None, block_size: int | None = None
    ) -> Findings:
        with no_fork:
            from wordladder.report.writing import write_report
        return write_report(self.tables(spec), output, table, block_size)

    def export(self, spec: GraphSpec, output: str, format: str) -> None:
        with no_fork:
            from wordladder.exports.graph_export import export_graph
        export_graph(self.tables(spec), output, format)

    def write_answers(
        self, batches: Iterable[list[AnsweredRow]], lines: AnswerLines, source: Source, output: str
    ) -> None:
        with no_fork:
            from wordladder.exports.answer_parts import write_answer_parts
        write_answer_parts(batches, lines, source, output, self._engine)

    def tables(self, spec: GraphSpec) -> GraphTables:
        """The graph as the jobs read it. All the work on one graph shares its tables."""
        if self._latest_tables is None or self._latest_tables.spec is not spec:
            self._latest_tables = self._new_tables(spec)
        return self._latest_tables

    def _new_tables(self, spec: GraphSpec) -> GraphTables:
        engine, settings = required(self._engine, "building a graph or a report"), self._settings
        with no_fork:
            if type(spec) is not GraphSpec:
                from wordladder.driver.stored_tables import stored_tables

                return stored_tables(spec, engine, self._work_folder)
            from wordladder.driver.built_tables import BuiltTables
            from wordladder.store.cache import Cache
        cache = Cache() if self._uses_cache(engine) else None
        return BuiltTables(spec, engine, self._work_folder, cache, settings.allow_huge)

    def _uses_cache(self, engine: Engine) -> bool:
        """The cache is on this machine, and what a cluster builds should stay on the cluster."""
        return self._settings.cache and not engine.remote


def _open_work_folder(location: str, engine: Engine) -> WorkFolder:
    with no_fork:
        from wordladder.store.work_folders import LocalWorkFolder, RemoteWorkFolder
    if is_uri(location):
        return RemoteWorkFolder(location, engine.files_at(location))
    return LocalWorkFolder(location)
