"""Opens a stored graph of any format, and writes the manifest of the current one."""

from __future__ import annotations

import json
import os
from dataclasses import asdict

from wordladder.errors import InputError
from wordladder.jobs.kernels.moves import Moves
from wordladder.jobs.kernels.spelling import Spelling
from wordladder.search.spec import GraphSpec
from wordladder.search.words import Origin
from wordladder.store.contents import Contents, part_name
from wordladder.store.format_1 import open_format_1
from wordladder.store.graph_folder import FORMAT, KIND, MANIFEST, GraphFolder, manifest_checksum
from wordladder.store.parts import Parts
from wordladder.store.stored_words import StoredSpec, StoredWords
from wordladder.store.turns import local_turn


def open_graph(folder: GraphFolder) -> GraphSpec:
    try:
        return _open(folder)
    except (InputError, OSError):
        if folder.is_remote:
            raise
    # A build may have been replacing the graph just then. It cannot while this turn is held.
    with local_turn(folder.location):
        try:
            return _open(folder)
        except OSError as error:
            raise InputError(f"{error.filename or folder.location}: {error.strerror}") from None


def _open(folder: GraphFolder) -> GraphSpec:
    folder.open()
    with folder.reading():
        manifest = folder.manifest
        moves = Moves(manifest["moves"])
        origin, spelling = Origin(**manifest["origin"]), Spelling(**manifest["spelling"])
        if manifest["format"] == 1:
            return open_format_1(folder, moves, origin, spelling)
        contents, prefix = Contents.from_json(manifest), f"{manifest['folder']}/"
        for number, part in enumerate(contents.parts):
            name = prefix + part_name(number)
            if (size := folder.size_of(name)) != part.size:
                raise folder.damaged(f"{name} {'is missing' if size is None else 'has changed'}")
        uri = f"{folder.location}/{manifest['folder']}" if folder.is_remote else None
        parts = Parts(contents, folder, prefix, uri)
        return StoredSpec(StoredWords(parts, origin, spelling, manifest["familiar_up_to"]), moves)


def write_manifest(folder: str, spec: GraphSpec, parts_folder: str, contents: Contents) -> None:
    words = spec.words
    manifest = {
        "format": FORMAT,
        "kind": KIND,
        "moves": str(spec.moves),
        "origin": asdict(words.origin),
        "spelling": asdict(words.spelling),
        "familiar_up_to": words.commonness.familiar_up_to if words.commonness else None,
        "folder": parts_folder,
        **contents.to_json(),
    }
    with open(os.path.join(folder, MANIFEST), "w", encoding="ascii") as file:
        print(
            json.dumps({**manifest, "checksum": manifest_checksum(manifest)}, indent=2), file=file
        )
