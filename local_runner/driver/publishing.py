"""Puts a finished folder, such as a report or a stored graph, in the place that `-o` names."""

from __future__ import annotations

import fcntl
import json
import os
import re
import shutil
from collections.abc import Callable, Iterator, Mapping
from contextlib import ExitStack, contextmanager, suppress
from dataclasses import dataclass
from functools import cache
from typing import TYPE_CHECKING, Any, NamedTuple

from wordladder.engines.scratch import temporary_folder
from wordladder.errors import InputError
from wordladder.locations import is_uri, plain_uri
from wordladder.signals import uninterrupted
from wordladder.store.turns import CLAIM, PARTIAL, RemoteTurn, local_turn

if TYPE_CHECKING:
    from wordladder.engines.base import Engine


@dataclass(frozen=True)
class FolderKind:
    """How to recognise a folder that a command wrote. No other folder is ever replaced."""

    noun: str
    mark: str  # the JSON file that says that the folder is whole
    is_mark: Callable[[dict[str, Any]], bool]
    files: re.Pattern[str]


class Stage(NamedTuple):
    """Where a result is put together before it replaces the target."""

    folder: str  # an empty folder on this machine
    # If the target is a URI, gives the URI of a new folder within it, for a job to write.
    place_for: Callable[[str], str | None] = lambda _: None
    # Takes such a folder, and the names in the target that some of its files are to be given.
    take_in: Callable[[str, Mapping[str, str]], None] = lambda *_: None


@contextmanager
def publishing(kind: FolderKind, target: str, engine: Engine | None) -> Iterator[Stage]:
    """What is put on the stage replaces `target`, but only if the block succeeds."""
    if is_uri(target):
        if not engine:
            raise InputError(
                f"writing {target} needs a runner that runs jobs, which memory does not"
            )
        with _publishing_remotely(kind, plain_uri(target), engine) as stage:
            yield stage
        return
    try:
        with _publishing_locally(kind, target) as folder:
            yield Stage(folder)
    except OSError as error:
        raise InputError(f"{target}: cannot write the {kind.noun}: {error.strerror}") from None


def _check(kind: FolderKind, target: str, names: list[str], mark: Callable[[], str]) -> None:
    """Refuses a target that holds anything but an earlier folder of this kind."""
    if not names:
        return
    if names == [""]:
        raise InputError(f"{target}: is a file, and a {kind.noun} is a folder; choose another -o")
    if foreign := sorted(name for name in names if not kind.files.fullmatch(name)):
        cause = f"it holds {foreign[0]}, which is no part of a {kind.noun}"
    else:
        cause = f"its {kind.mark} is missing, damaged or not this version's"
        if kind.mark in names:
            with suppress(ValueError, RecursionError), open(mark(), "rb") as file:
                if isinstance(content := json.load(file), dict) and kind.is_mark(content):
                    return
    raise InputError(f"{target}: is left alone, since {cause}; delete it, or choose another -o")


def _names_in(folder: str, prefix: str = "") -> Iterator[str]:
    for entry in os.scandir(folder):
        if entry.name.startswith(PARTIAL):
            continue
        if entry.is_dir(follow_symlinks=False):
            yield from list(_names_in(entry.path, f"{prefix}{entry.name}/")) or [entry.name]
        else:
            yield prefix + entry.name


@contextmanager
def _publishing_locally(kind: FolderKind, target: str) -> Iterator[str]:
    folder = os.path.realpath(target)

    def check() -> None:
        if os.path.lexists(folder):
            names = list(_names_in(folder)) if os.path.isdir(folder) else [""]
            _check(kind, target, names, lambda: os.path.join(folder, kind.mark))

    parent = os.path.dirname(folder)
    os.makedirs(parent, exist_ok=True)
    with ExitStack() as cleanup:
        with local_turn(folder):
            check()
            # A mount point cannot be renamed. Renaming the current folder would strand the shell.
            fixed = os.path.isdir(folder) and (
                os.path.ismount(folder) or folder == os.getcwd() or not os.access(parent, os.W_OK)
            )
            stage = cleanup.enter_context(_stage_in(folder if fixed else parent))
        new, old = os.path.join(stage, "new"), os.path.join(stage, "old")
        os.mkdir(new)
        yield new
        with local_turn(folder), uninterrupted():
            check()
            # A stage within the folder, ours or another command's, must stay where it is.
            if os.path.isdir(folder) and _stages_in_use(folder):
                os.mkdir(old)
                _move_contents(folder, old, lambda name: name != kind.mark)
                _move_contents(new, folder, lambda name: name == kind.mark)
            else:
                with suppress(FileNotFoundError):
                    shutil.copymode(folder, new)  # a private folder stays private
                    os.rename(folder, old)
                os.rename(new, folder)


def _move_contents(source: str, target: str, late: Callable[[str], bool]) -> None:
    for name in sorted(os.listdir(source), key=late):
        if not name.startswith(PARTIAL):
            os.rename(os.path.join(source, name), os.path.join(target, name))


def _stages_in_use(parent: str) -> bool:
    """Removes the stages that killed commands left, and says whether any other stage is there."""
    in_use = False
    for name in os.listdir(parent):
        if name.startswith(PARTIAL):
            try:
                with open(os.path.join(parent, name, "lock"), "rb+") as lock:
                    fcntl.flock(lock, fcntl.LOCK_EX | fcntl.LOCK_NB)
                    shutil.rmtree(os.path.join(parent, name))
            except OSError:
                in_use = True
    return in_use


@contextmanager
def _stage_in(parent: str) -> Iterator[str]:
    """A stage is the hidden folder in which a result is written. It is locked while in use."""
    _stages_in_use(parent)
    with ExitStack() as unlock, temporary_folder(parent, PARTIAL) as stage:
        held = unlock.enter_context(open(os.path.join(stage, "unlocked"), "wb"))
        with suppress(OSError):  # some network file systems have no locks
            fcntl.flock(held, fcntl.LOCK_EX)
            os.rename(held.name, os.path.join(stage, "lock"))
        yield stage


@contextmanager
def _publishing_remotely(kind: FolderKind, uri: str, engine: Engine) -> Iterator[Stage]:
    """S3 cannot rename a folder. So the old mark is removed first, and the new one put last."""
    files = engine.files_at(uri)
    mark, unfinished = f"{uri}/{kind.mark}", f"{PARTIAL}upload"

    def fetch_mark() -> str:
        files.download(mark, copy := scratch.new_path("mark"))
        return copy

    def check(names: list[str]) -> None:
        # `hadoop fs -put` writes each file under a temporary name first.
        names = [name.removesuffix("._COPYING_") for name in names if not name.startswith(CLAIM)]
        others = [name for name in names if name != unfinished]
        if others == names or not all(map(kind.files.fullmatch, others)):
            _check(kind, uri, others, fetch_mark)

    @cache
    def take_turn() -> list[str]:
        """Gives the names that were there before."""
        (empty,) = scratch.write("empty", []).files
        check(earlier := cleanup.enter_context(RemoteTurn(files, uri, empty)))
        if unfinished not in earlier:  # it lets a later run clear up after a killed one
            files.upload(empty, f"{uri}/{unfinished}")
            undo.callback(files.remove, f"{uri}/{unfinished}")
        return earlier

    def place_for(name: str) -> str:
        take_turn()
        undo.callback(files.remove, place := f"{uri}/{name}-{os.urandom(4).hex()}")
        return place

    with engine.scratch.subfolder() as scratch, ExitStack() as cleanup, ExitStack() as undo:
        names = list(files.listing(uri))
        try:
            check(names)
        except InputError:
            if list(files.listing(uri)) == names:  # or else another command is writing just now
                raise
        os.mkdir(stage := scratch.new_path("stage"))
        taken_in: dict[str, Mapping[str, str]] = {}
        yield Stage(stage, place_for, taken_in.__setitem__)
        os.rename(os.path.join(stage, kind.mark), new_mark := scratch.new_path("mark"))
        earlier = {name.partition("/")[0] for name in take_turn()} - {unfinished}
        undo.pop_all()
        files.remove(*(f"{uri}/{name}" for name in sorted(earlier, key=kind.mark.__ne__)))
        for place, new_names in taken_in.items():
            files.rename({part: f"{uri}/{name}" for part, name in new_names.items()})
            files.remove(place)
        if os.listdir(stage):
            files.upload(stage, uri)
        files.upload(new_mark, mark)
        files.remove(f"{uri}/{unfinished}")
