"""Turns the files and options that name a graph into a `GraphSpec`."""

from __future__ import annotations

import sys
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field, replace

from wordladder.errors import InputError
from wordladder.forks import no_fork
from wordladder.jobs.kernels.moves import Moves
from wordladder.readers.bundled import bundled_word_list
from wordladder.readers.lists import Reading, read_word_list
from wordladder.readers.source import Source
from wordladder.search.spec import GraphSpec
from wordladder.search.words import Words


def parse_moves(moves: str | Sequence[str] | None) -> Moves:
    try:
        return (
            Moves()
            if moves is None
            else Moves(moves if isinstance(moves, str) else ",".join(moves))
        )
    except ValueError as error:
        raise InputError(str(error)) from None


def open_stored_graph(folder: str) -> GraphSpec:
    with no_fork:
        from wordladder.store.graph_folder import GraphFolder
        from wordladder.store.graphs import open_graph

    return open_graph(GraphFolder(folder))


def open_local_list(location: str) -> Source:
    with no_fork:
        from wordladder.readers.list_sources import local_list

    return local_list(location)


def read_local_lists(locations: Sequence[str], reading: Reading) -> Words:
    return read_word_list(list(map(open_local_list, locations)), reading)


@dataclass(frozen=True)
class GraphRequest:
    """A graph as the user names it. With no list and no stored graph, it is the bundled one."""

    dictionaries: Sequence[str] = ()
    stored: str | None = None
    reading: Reading = field(default_factory=Reading)
    moves: str | Sequence[str] | None = None
    length: int | None = None
    max_length: int | None = None
    frequencies: str | None = None

    def open(
        self,
        source: Callable[[str], Source] = Source.of,
        stored_graph: Callable[[str], GraphSpec] = open_stored_graph,
        read_lists: Callable[[Sequence[str], Reading], Words] = read_local_lists,
    ) -> GraphSpec:
        """The arguments say how to reach a location, which on a cluster may be a URI."""
        moves, stored = parse_moves(self.moves), None
        if self.reading.affixes is not None and not self.dictionaries:
            raise InputError(
                "--affixes goes with a Hunspell dictionary; name its .dic file with -d"
            )
        whole: Words
        if self.stored is not None:
            stored = stored_graph(self.stored)
            self._check_against(stored, moves)
            whole, moves = stored.words, stored.moves
        elif self.dictionaries:
            whole = read_lists(self.dictionaries, self._reading_of_lists(source))
        else:
            whole = bundled_word_list(self.reading.spelling)
        words = whole.keeping(self.length, self.max_length)
        if not words.lengths:
            raise InputError(f"{whole.origin.name}: no word has a length that was asked for")
        words.origin = whole.origin.filtered(
            self.length, self.max_length, self.reading.drop_proper_names
        )
        if self.frequencies is not None:
            with no_fork:
                from wordladder.readers.side_lists import read_frequencies
            words.commonness = read_frequencies(source(self.frequencies), self.reading, words)
        # If moves change a word's length, stored edges can lead to words that were just left out.
        if stored and (moves.keep_length or words.lengths == whole.lengths):
            return replace(stored, words=words)
        return GraphSpec(words, moves)

    def _reading_of_lists(self, source: Callable[[str], Source]) -> Reading:
        most = min(self.length or sys.maxsize, self.max_length or sys.maxsize, sys.maxsize - 1)
        lengths = range(self.length or 1, most + 1) if self.length or self.max_length else None
        affixes = self.reading.affixes and (source(self.reading.affixes).path or "-")
        return replace(self.reading, lengths=lengths, affixes=affixes)

    def _check_against(self, stored: GraphSpec, moves: Moves) -> None:
        if self.dictionaries:
            raise InputError("give a word list or a stored graph, not both")
        if self.moves is not None and moves.names != stored.moves.names:
            raise InputError(
                f"{self.stored}: was built for the moves {stored.moves}, not {moves}; "
                "leave out --moves, or build it again"
            )
        built = vars(stored.words.spelling)
        unmet = [name for name, on in vars(self.reading.spelling).items() if on and not built[name]]
        if unmet or self.reading.drop_proper_names:
            name = unmet[0] if unmet else "drop_proper_names"
            raise InputError(
                f"{self.stored}: its words were settled when it was built; "
                f"leave out --{name.replace('_', '-')}, or give it to `build`"
            )
