"""Builds the whole graph and stores it."""

from __future__ import annotations

from wordladder.driver.publishing import FolderKind, publishing
from wordladder.driver.tables import ADJACENCY, COMPONENTS, Tables
from wordladder.store import graphs

_GRAPH = FolderKind(
    "stored graph",
    graphs.MANIFEST,
    lambda manifest: (manifest.get("kind"), manifest.get("format")) == (graphs.KIND, graphs.FORMAT),
    graphs.FILES,
)


def store_graph(tables: Tables, target: str) -> None:
    words = tables.spec.words
    with (
        publishing(_GRAPH, target, tables.engine) as folder,
        tables.engine.scratch.subfolder() as scratch,
    ):
        files: dict[str, str] = {}
        for table in (ADJACENCY, COMPONENTS):
            parts = tables.files(table, words.lengths)
            split = tables.checked_by_length(table, parts, words.lengths, scratch)
            files |= {graphs.table_name(table, length): path for length, path in split.items()}
        graphs.write_graph(folder, words, tables.spec.moves, files)
