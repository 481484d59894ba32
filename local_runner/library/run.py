"""The one object through which the commands and the library do their work."""

from __future__ import annotations

import os
from collections.abc import Iterable, Sequence
from contextlib import ExitStack
from dataclasses import dataclass, replace
from typing import TYPE_CHECKING, Any

from wordladder.engines import make_engine, runs_jobs
from wordladder.errors import InputError
from wordladder.forks import no_fork
from wordladder.graph.lexicon import Lexicon
from wordladder.graph.memory_search import MemorySearch
from wordladder.graph.search import Plan, Search
from wordladder.graph.spec import GraphSpec
from wordladder.library.request import GraphRequest, open_local_list, open_stored_graph
from wordladder.locations import is_uri, plain_uri
from wordladder.queries.solver import Solver
from wordladder.readers.lists import Reading, read_avoided, read_word_list
from wordladder.readers.source import Source

if TYPE_CHECKING:
    from wordladder.driver.tables import Tables
    from wordladder.engines.base import Engine
    from wordladder.report.figures import Findings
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
        self._engine: Engine | None = None
        self._work_folder: WorkFolder | None = None
        self._latest_tables: Tables | None = None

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
                engine.stats = stats
                self._engine = cleanup.enter_context(engine)
                if settings.work_dir is not None:
                    self._work_folder = _open_work_folder(settings.work_dir, engine)
            self._cleanup = cleanup.pop_all()
        return self

    def __exit__(self, *error: Any) -> None:
        if os.getpid() == self._owner:  # a forked child must not end its parent's cluster
            self._cleanup.__exit__(*error)

    def check_process(self) -> None:
        """Refuses a forked child. It would give its temporary files the parent's names."""
        if self._engine and os.getpid() != self._owner:
            raise InputError(
                "this Pipeline was opened by another process; "
                "open one in each process, or share a Graph"
            )

    def source(self, location: str) -> Source:
        """A file to read. One on a cluster is copied to this machine first."""
        if not is_uri(location):
            return Source.of(location)
        engine = self._engine_for(f"reading {location}")
        engine.files_at(location).download(location, copy := engine.scratch.new_path("fetched"))
        return Source(location, copy)

    def open_graph(self, request: GraphRequest) -> GraphSpec:
        return request.open(self.source, self._stored_graph, self._read_lists)

    def avoided_words(self, files: Iterable[str], reading: Reading, spec: GraphSpec) -> set[str]:
        reading = replace(reading, spelling=spec.words.spelling)
        return {word for file in files for word in read_avoided(self.source(file), reading)}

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

    def tables(self, spec: GraphSpec) -> Tables:
        """The graph as the jobs read it. All the work on one graph shares its tables."""
        if self._latest_tables is None or self._latest_tables.spec is not spec:
            self._latest_tables = self._new_tables(spec)
        return self._latest_tables

    def _new_tables(self, spec: GraphSpec) -> Tables:
        engine, settings = self._engine_for("building a graph or a report"), self._settings
        with no_fork:
            if type(spec) is not GraphSpec:
                from wordladder.driver.stored_tables import stored_tables

                return stored_tables(spec, engine, self._work_folder)
            from wordladder.driver.built_tables import BuiltTables
            from wordladder.store.cache import Cache
        # The cache is on this machine, and what a cluster builds should stay on the cluster.
        cache = Cache() if settings.cache and not engine.remote else None
        return BuiltTables(spec, engine, self._work_folder, cache, settings.allow_huge)

    def _engine_for(self, need: str) -> Engine:
        if self._engine is None:
            raise InputError(f"{need} needs a runner that runs jobs, which memory does not")
        return self._engine

    def _read_lists(self, locations: Sequence[str], reading: Reading) -> Lexicon:
        """Small lists are read in this process, which is faster. A job cleans large ones."""
        named = {location: self._list_source(location) for location in locations}
        sources = [named[location] for location in locations]
        if self._engine:
            with no_fork:
                from wordladder.readers.list_size import are_large
            if are_large(sources, reading):
                with no_fork:
                    from wordladder.driver.job_words import words_by_job
                return words_by_job(sources, reading, self._engine)
        return read_word_list(sources, reading)

    def _list_source(self, location: str) -> Source:
        with no_fork:
            from wordladder.readers.list_size import repeatable
            from wordladder.readers.list_sources import remote_list
        if is_uri(location):
            engine = self._engine_for(f"reading {location}")
            return remote_list(location, engine.files_at(location), engine.scratch.new_path)
        source = open_local_list(location)
        return (
            repeatable(source, self._engine.scratch.new_path("piped")) if self._engine else source
        )

    def _stored_graph(self, location: str) -> GraphSpec:
        if not is_uri(location):
            return open_stored_graph(location)
        with no_fork:
            from wordladder.store.graph_folder import RemoteGraphFolder
            from wordladder.store.graphs import open_graph
        uri = plain_uri(location)
        engine = self._engine_for(f"reading {uri}")
        return open_graph(RemoteGraphFolder(uri, engine.files_at(uri), engine.scratch.new_path))


def _open_work_folder(location: str, engine: Engine) -> WorkFolder:
    with no_fork:
        from wordladder.store.work_folders import LocalWorkFolder, RemoteWorkFolder
    if is_uri(location):
        return RemoteWorkFolder(location, engine.files_at(location))
    return LocalWorkFolder(location)
