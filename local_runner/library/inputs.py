"""Opens what a command names: word lists, stored graphs and other files, here or on a cluster."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from functools import partial
from typing import TYPE_CHECKING

from wordladder.engines import required
from wordladder.forks import no_fork
from wordladder.library.request import GraphRequest, open_local_list, open_stored_graph
from wordladder.locations import RemoteFiles, is_uri, plain_uri
from wordladder.readers.lists import Reading, read_word_list
from wordladder.readers.source import Source
from wordladder.search.spec import GraphSpec
from wordladder.search.words import Words

if TYPE_CHECKING:
    from wordladder.engines.base import Engine


class Inputs:
    """With no engine, only this machine's files can be opened, and every list is read in memory."""

    def __init__(self, engine: Engine | None = None, uses_cache: bool = False) -> None:
        self._engine, self._uses_cache = engine, uses_cache

    def graph(self, request: GraphRequest) -> GraphSpec:
        return request.open(self.file, self._stored_graph, self._read_lists)

    def file(self, location: str) -> Source:
        """One file. One on a cluster is copied to this machine first."""
        if not is_uri(location):
            return Source.of(location)
        self._files_at(location).download(location, copy := self._new_path("fetched"))
        return Source(location, copy)

    def table(self, location: str) -> Source:
        """A file, folder or glob to read once. Parts on a cluster are copied one at a time."""
        if not is_uri(location):
            return open_local_list(location)
        source = self._list(location)
        engine = required(self._engine, f"reading {location}")

        def blocks(uri: str) -> Iterator[bytes]:
            # A download that is left open while jobs run could time out.
            with engine.scratch.subfolder() as scratch:
                engine.files_at(uri).download(uri, copy := scratch.new_path("part"))
                yield from Source(uri, copy).blocks()

        def copied(file: Source) -> Source:
            return file if file.path else replace(file, open_blocks=partial(blocks, file.name))

        if source.parts:
            return replace(source, parts=tuple(map(copied, source.parts)))
        return copied(source)

    def avoided_words(self, files: Iterable[str], reading: Reading, spec: GraphSpec) -> set[str]:
        reading, avoided = replace(reading, spelling=spec.words.spelling), set[str]()
        for file in files:
            with no_fork:
                from wordladder.readers.side_lists import read_avoided
            avoided |= read_avoided(self._side_list(file), reading)
        return avoided

    def listed_words(self, file: str, reading: Reading, spec: GraphSpec) -> frozenset[str]:
        with no_fork:
            from wordladder.readers.side_lists import read_side_list
        reading = replace(reading, spelling=spec.words.spelling)
        return frozenset(read_side_list(self._side_list(file), reading).words)

    def _side_list(self, location: str) -> Source:
        """One file. On this machine, a Hunspell dictionary comes with the `.aff` beside it."""
        source = self.file(location)
        if not source.is_regular_file() or is_uri(location):
            return source
        return open_local_list(location)

    def _read_lists(self, locations: Sequence[str], reading: Reading) -> Words:
        """Small lists are read in this process, which is faster. A job cleans large ones."""
        named = {location: self._list(location) for location in locations}
        sources = [named[location] for location in locations]
        if self._engine and self._uses_cache:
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

    def _words_by_job(self, sources: Sequence[Source], reading: Reading, engine: Engine) -> Words:
        with no_fork:
            from wordladder.driver.job_words import words_by_job
        return words_by_job(sources, reading, engine)

    def _list(self, location: str) -> Source:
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

    def _files_at(self, uri: str) -> RemoteFiles:
        return required(self._engine, f"reading {uri}").files_at(uri)

    def _new_path(self, name: str) -> str:
        return required(self._engine, "a temporary file").scratch.new_path(name)
