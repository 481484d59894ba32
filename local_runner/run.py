"""One use of an engine, from the check that it is there to its clean-up."""

from __future__ import annotations

import os
from contextlib import ExitStack
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any

from wordladder.engines import make_engine
from wordladder.engines.files import is_uri, plain_uri
from wordladder.errors import InputError
from wordladder.forks import no_fork
from wordladder.queries.search import MemorySearch, Search
from wordladder.spec import GraphRequest, GraphSpec, open_stored_graph
from wordladder.words.source import Source

if TYPE_CHECKING:
    from wordladder.pipeline.tables import Tables
    from wordladder.store.graphs import StoredGraph
    from wordladder.store.work import Work


@dataclass(frozen=True)
class RunOptions:
    runner: str | None = None
    work_dir: str | None = None
    cache: bool = True
    tasks: int | None = None
    allow_huge: bool = False
    mrjob_args: tuple[str, ...] = ()


class Run:
    """A context manager. The pipeline is imported late, so that `memory` never loads mrjob."""

    def __init__(self, options: RunOptions) -> None:
        self._options = options
        self._cleanup = ExitStack()
        self._work: Work | None = None
        self._owner = os.getpid()
        self._tables: Tables | None = None

    def __enter__(self) -> Run:
        options = self._options
        if options.runner != "memory":
            with no_fork:
                from wordladder.store.work import open_work

                engine = make_engine(options.runner, options.mrjob_args, options.tasks)
            with ExitStack() as cleanup:
                self._work = open_work(cleanup.enter_context(engine), options.work_dir)
                self._cleanup = cleanup.pop_all()
        return self

    def __exit__(self, *error: Any) -> None:
        if os.getpid() == self._owner:  # a forked child must not end its parent's cluster
            self._cleanup.__exit__(*error)

    @property
    def runs_jobs(self) -> bool:
        return self._work is not None

    def check_process(self) -> None:
        """Two processes would give their temporary files the same names."""
        if self._work and os.getpid() != self._owner:
            raise InputError(
                "this Pipeline was opened by another process; "
                "open one in each process, or share a Graph"
            )

    def open_graph(self, request: GraphRequest) -> GraphSpec:
        return request.open(self.source, self._stored_graph)

    def source(self, location: str) -> Source:
        return Source(location, self._fetch(location)) if is_uri(location) else Source.of(location)

    def search(self, spec: GraphSpec) -> Search:
        if self._work is None:
            return MemorySearch(spec)
        with no_fork:
            from wordladder.pipeline.driver import PipelineSearch

        return PipelineSearch(self.tables(spec))

    def tables(self, spec: GraphSpec) -> Tables:
        with no_fork:
            from wordladder.pipeline.tables import Tables
            from wordladder.store.cache import Cache

        work = self._jobs("building a graph or a report")
        if self._tables is None or self._tables.spec is not spec:
            # What a cluster builds stays there; fetching it for the cache would undo the point.
            cache = Cache() if self._options.cache and not work.engine.remote else None
            self._tables = Tables(spec, work, cache, self._options.allow_huge)
        return self._tables

    def _jobs(self, need: str) -> Work:
        if self._work is None:
            raise InputError(f"{need} needs a runner that runs jobs, which memory does not")
        return self._work

    def _fetch(self, uri: str) -> str:
        engine = self._jobs(f"reading {uri}").engine
        engine.files_at(uri).download(uri, copy := engine.scratch.new_path("fetched"))
        return copy

    def _stored_graph(self, location: str) -> StoredGraph:
        if not is_uri(location):
            return open_stored_graph(location)
        with no_fork:
            from wordladder.store.graphs import StoredGraph

        uri = plain_uri(location)
        engine = self._jobs(f"reading {uri}").engine
        return StoredGraph.on_cluster(uri, engine.files_at(uri), engine.scratch)
