"""The one object through which the commands and the library do their work."""

from __future__ import annotations

import os
from collections.abc import Iterable, Iterator, Sequence
from contextlib import AbstractContextManager, ExitStack, nullcontext
from dataclasses import dataclass, replace
from functools import partial
from typing import TYPE_CHECKING, Any

from wordladder.engines import make_engine, runs_jobs
from wordladder.errors import InputError
from wordladder.forks import no_fork
from wordladder.graph.lexicon import Lexicon
from wordladder.graph.memory_search import MemorySearch
from wordladder.graph.search import Plan, Search
from wordladder.graph.spec import GraphSpec
from wordladder.library.request import GraphRequest, open_local_list, open_stored_graph
from wordladder.locations import RemoteFiles, is_uri, plain_uri
from wordladder.queries.solver import Solver
from wordladder.readers.lists import Reading, read_word_list
from wordladder.readers.source import Source

if TYPE_CHECKING:
    from wordladder.driver.tables import Tables
    from wordladder.engines.base import Engine
    from wordladder.exports.answer_lines import AnswerLines
    from wordladder.queries.answers import AnsweredRow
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
                engine.stats, engine.allows_huge = stats, settings.allow_huge
                self._engine = cleanup.enter_context(engine)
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

    def source(self, location: str) -> Source:
        """A file to read. One on a cluster is copied to this machine first."""
        if not is_uri(location):
            return Source.of(location)
        self._files_at(location).download(location, copy := self._new_path("fetched"))
        return Source(location, copy)

    def table_source(self, location: str) -> Source:
        """A file, folder or glob to read once. Parts on a cluster are copied one at a time."""
        if not is_uri(location):
            return open_local_list(location)
        source = self._list_source(location)
        engine = self._engine_for(f"reading {location}")

        def blocks(uri: str) -> Iterator[bytes]:
            # A download that is left open while jobs run could time out.
            with engine.scratch.subfolder() as scratch:
                engine.files_at(uri).download(uri, copy := scratch.new_path("part"))
                yield from Source(uri, copy).blocks()

        def copied(file: Source) -> Source:
            return file if file.path else replace(file, open_blocks=partial(blocks, file.name))

        return (
            replace(source, parts=tuple(map(copied, source.parts)))
            if source.parts
            else copied(source)
        )

    def open_graph(self, request: GraphRequest) -> GraphSpec:
        return request.open(self.source, self._stored_graph, self._read_lists)

    def avoided_words(self, files: Iterable[str], reading: Reading, spec: GraphSpec) -> set[str]:
        reading, avoided = replace(reading, spelling=spec.words.spelling), set[str]()
        for file in files:
            with no_fork:
                from wordladder.readers.side_lists import read_avoided
            avoided |= read_avoided(self.source(file), reading)
        return avoided

    def listed_words(self, file: str, reading: Reading, spec: GraphSpec) -> frozenset[str]:
        with no_fork:
            from wordladder.readers.side_lists import read_side_list
        reading = replace(reading, spelling=spec.words.spelling)
        return frozenset(read_side_list(self.source(file), reading).words)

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
        cache = Cache() if self._uses_cache(engine) else None
        return BuiltTables(spec, engine, self._work_folder, cache, settings.allow_huge)

    def _uses_cache(self, engine: Engine) -> bool:
        """The cache is on this machine, and what a cluster builds should stay on the cluster."""
        return self._settings.cache and not engine.remote

    def _engine_for(self, need: str) -> Engine:
        if self._engine is None:
            raise InputError(f"{need} needs a runner that runs jobs, which memory does not")
        return self._engine

    def _read_lists(self, locations: Sequence[str], reading: Reading) -> Lexicon:
        """Small lists are read in this process, which is faster. A job cleans large ones."""
        named = {location: self._list_source(location) for location in locations}
        sources = [named[location] for location in locations]
        if self._engine and self._uses_cache(self._engine):
            with no_fork:
                from wordladder.driver.cached_words import cached_words
            if (words := cached_words(sources, reading, self._engine.scratch)) is not None:
                return words
        if self._engine:
            with no_fork:
                from wordladder.readers.list_size import are_large
            if are_large(sources, reading):
                return self._words_by_job(sources, reading, self._engine)
        return read_word_list(sources, reading)

    def _words_by_job(self, sources: Sequence[Source], reading: Reading, engine: Engine) -> Lexicon:
        with no_fork:
            from wordladder.driver.job_words import words_by_job
        return words_by_job(sources, reading, engine)

    def _files_at(self, uri: str) -> RemoteFiles:
        return self._engine_for(f"reading {uri}").files_at(uri)

    def _new_path(self, name: str) -> str:
        return self._engine_for("a temporary file").scratch.new_path(name)

    def _list_source(self, location: str) -> Source:
        with no_fork:
            from wordladder.readers.list_sources import remote_list
        if is_uri(location):
            return remote_list(location, self._files_at(location), self._new_path)
        source = open_local_list(location)
        if source.is_regular_file() or not self._engine:
            return source
        with no_fork:
            from wordladder.readers.list_size import repeatable
        return repeatable(source, self._new_path("piped"))

    def _stored_graph(self, location: str) -> GraphSpec:
        if not is_uri(location):
            return open_stored_graph(location)
        with no_fork:
            from wordladder.store.graph_folder import RemoteGraphFolder
            from wordladder.store.graphs import open_graph
        uri = plain_uri(location)
        return open_graph(RemoteGraphFolder(uri, self._files_at(uri), self._new_path))


def _open_work_folder(location: str, engine: Engine) -> WorkFolder:
    with no_fork:
        from wordladder.store.work_folders import LocalWorkFolder, RemoteWorkFolder
    if is_uri(location):
        return RemoteWorkFolder(location, engine.files_at(location))
    return LocalWorkFolder(location)
