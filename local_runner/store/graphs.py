"""Stored graphs: a folder with `graph.json`, the words, and two tables for each word length."""

from __future__ import annotations

import json
import os
import re
from collections.abc import Callable, Iterable, Iterator, Mapping
from contextlib import contextmanager, nullcontext, suppress
from dataclasses import asdict, dataclass
from typing import Any

from wordladder.errors import InputError, WordLadderError
from wordladder.graph.lexicon import Commonness, Lexicon, Origin
from wordladder.graph.spec import GraphSpec
from wordladder.graph.word_list import WordList
from wordladder.jobs.kernels.moves import Moves
from wordladder.jobs.kernels.records import checksum, records_in
from wordladder.jobs.kernels.spelling import Spelling
from wordladder.locations import RemoteFiles, is_uri
from wordladder.store.turns import PARTIAL, local_turn

FORMAT = 1
KIND = "wordladder graph"
MANIFEST = "graph.json"
WORDS = "words.tsv"
FILES = re.compile(r"graph\.json|words\.tsv|(adjacency|components)-\d+\.tsv")


def table_name(table: str, length: int) -> str:
    return f"{table}-{length}.tsv"


@dataclass(frozen=True)
class StoredSpec(GraphSpec):
    """A graph whose tables are stored, so that no job has to build them."""

    stored: StoredGraph


class StoredGraph:
    """A stored graph whose manifest and words have been checked.

    `local_copy` gives a path on this machine for a file of the graph, or raises FileNotFoundError.
    """

    def __init__(self, location: str, local_copy: Callable[[str], str]) -> None:
        self.location = location
        self._local_copy = local_copy
        manifest = self._manifest = self._read_manifest()
        self.checksums: dict[str, int] = manifest["checksums"]
        self.moves = Moves(manifest["moves"])
        words, rarity = [], {}
        with self.reading():
            words_file = self.checked_file(WORDS)
        for word, rarity_of_word in records_in([words_file]):
            words.append(word)
            if rarity_of_word:
                rarity[word] = int(rarity_of_word)
        self.words = WordList(
            words,
            Origin(**manifest["origin"]),
            Spelling(**manifest["spelling"]),
            Commonness(rarity, manifest["familiar_up_to"]) if rarity else None,
        )

    @classmethod
    def in_folder(cls, folder: str) -> StoredGraph:
        with local_turn(folder, reading=True):
            if not os.path.exists(folder):
                raise InputError(f"{folder}: no such stored graph")
            graph = cls(folder, lambda name: os.path.join(folder, name))
            for name in graph.checksums.keys() - {WORDS}:
                graph.checked_file(name)
        return graph

    @classmethod
    def on_cluster(
        cls, uri: str, files: RemoteFiles, new_path: Callable[[str], str]
    ) -> StoredGraph:
        def local_copy(name: str) -> str:
            if name not in names:
                raise FileNotFoundError(2, os.strerror(2))
            files.download(f"{uri}/{name}", copy := new_path("fetched"))
            return copy

        names = list(files.listing(uri))
        if MANIFEST not in names and any(name.startswith(PARTIAL) for name in names):
            raise InputError(f"{uri}: a build is writing this graph, or was stopped midway")
        graph = cls(uri, local_copy)
        if missing := sorted(graph.checksums.keys() - set(names)):
            raise graph.damaged(f"{missing[0]} is missing")
        return graph

    @contextmanager
    def reading(self) -> Iterator[None]:
        """If the block fails because a build has replaced the graph, the error says so."""
        with nullcontext() if is_uri(self.location) else local_turn(self.location, reading=True):
            try:
                yield
            except (WordLadderError, OSError):
                self.confirm_unchanged()
                raise

    def confirm_unchanged(self) -> None:
        with suppress(InputError):
            if self._read_manifest() == self._manifest:
                return
        raise InputError(
            f"{self.location}: the stored graph was replaced while this command was using it; "
            "run the command again"
        ) from None

    def spec_with(self, words: Lexicon) -> StoredSpec:
        """`words` are this graph's words, or those of some of its lengths."""
        return StoredSpec(words, self.moves, self)

    def checked_file(self, name: str) -> str:
        try:
            with open(path := self._local_copy(name), "rb") as file:
                self.check([name], checksum(file))
        except OSError as error:
            raise self.damaged(f"{name}: {error.strerror}") from None
        return path

    def check(self, names: Iterable[str], total: int) -> None:
        if total != sum(self.checksums[name] for name in names):
            raise self.damaged(f"the checksum of {' or '.join(names)} is wrong")

    def damaged(self, cause: str) -> InputError:
        return InputError(
            f"{self.location}: the stored graph is damaged ({cause}); delete it and build it again"
        )

    def _read_manifest(self) -> dict[str, Any]:
        try:
            with open(self._local_copy(MANIFEST), "rb") as file:
                manifest = json.load(file)
        except (FileNotFoundError, NotADirectoryError):
            raise InputError(
                f"{self.location}: not a stored graph, as it has no {MANIFEST}; "
                "make one with `wordladder build`, or give a word list with -d"
            ) from None
        except OSError as error:
            raise InputError(f"{self.location}: {error.strerror}") from None
        except (ValueError, RecursionError):
            raise self.damaged(f"{MANIFEST} is not JSON") from None
        if not isinstance(manifest, dict) or not isinstance(manifest.get("format"), int):
            raise self.damaged(f"{MANIFEST} gives no format")
        if manifest["format"] > FORMAT:
            raise InputError(
                f"{self.location}: the stored graph has format {manifest['format']}, which is "
                f"newer than this version reads ({FORMAT}); upgrade wordladder"
            )
        if manifest.pop("checksum", None) != _checksum_of(manifest):
            raise self.damaged(f"the checksum of {MANIFEST} is wrong")
        return manifest


def write_graph(folder: str, words: Lexicon, moves: Moves, tables: Mapping[str, str]) -> None:
    """Lines are sorted, so that every engine stores the same bytes."""
    checksums = {}

    def write(name: str, lines: list[bytes]) -> None:
        checksums[name] = checksum(lines)
        with open(os.path.join(folder, name), "wb") as file:
            file.writelines(lines)

    rarity = words.commonness.rarity if words.commonness else {}
    write(WORDS, [f"{word}\t{rarity.get(word, '')}\n".encode() for word in words])
    for name, path in tables.items():
        with open(path, "rb") as table:
            write(name, sorted(table))
    manifest = {
        "format": FORMAT,
        "kind": KIND,
        "moves": str(moves),
        "origin": asdict(words.origin),
        "spelling": asdict(words.spelling),
        "familiar_up_to": words.commonness.familiar_up_to if words.commonness else None,
        "checksums": checksums,
    }
    with open(os.path.join(folder, MANIFEST), "w", encoding="ascii") as text:
        print(json.dumps({**manifest, "checksum": _checksum_of(manifest)}, indent=2), file=text)


def _checksum_of(manifest: Mapping[str, Any]) -> int:
    return checksum([json.dumps(manifest, sort_keys=True).encode()])
