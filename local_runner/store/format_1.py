"""Reads the stored graphs of release 1.0.0: `words.tsv`, and two tables for each word length."""

from __future__ import annotations

import os
from dataclasses import dataclass

from wordladder.jobs.kernels.moves import Moves
from wordladder.jobs.kernels.records import records_in
from wordladder.jobs.kernels.spelling import Spelling
from wordladder.search.spec import GraphSpec
from wordladder.search.words import Commonness, Origin, WordList
from wordladder.store.graph_folder import GraphFolder
from wordladder.store.shelf import copy_records

_WORDS = "words.tsv"


class Format1Graph:
    def __init__(self, folder: GraphFolder) -> None:
        self.folder = folder
        self.checksums: dict[str, int] = folder.manifest["checksums"]

    def copy(self, name: str, target: str) -> str:
        """Copies a file of the graph while verifying it, and gives the path that it read."""
        with self.folder.reading():
            try:
                path = self.folder.local_path(name)
                total = copy_records([path], target)
            except FileNotFoundError as error:
                raise self.folder.damaged(f"{name}: {error.strerror}") from None
            if total != self.checksums[name]:
                raise self.folder.damaged(f"the checksum of {name} is wrong")
        return path


@dataclass(frozen=True)
class Format1Spec(GraphSpec):
    graph: Format1Graph


def open_format_1(
    folder: GraphFolder, moves: Moves, origin: Origin, spelling: Spelling
) -> Format1Spec:
    graph = Format1Graph(folder)
    for name in sorted(graph.checksums.keys() - {_WORDS}):
        if not folder.is_remote:
            graph.copy(name, os.devnull)
        elif folder.size_of(name) is None:
            raise folder.damaged(f"{name} is missing")
    words, rarity = [], {}
    for word, rarity_of_word in records_in([graph.copy(_WORDS, os.devnull)]):
        words.append(word)
        if rarity_of_word:
            rarity[word] = int(rarity_of_word)
    commonness = Commonness(rarity, folder.manifest["familiar_up_to"]) if rarity else None
    return Format1Spec(WordList(words, origin, spelling, commonness), moves, graph)
