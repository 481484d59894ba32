"""Replaces a folder on this machine. The result is written in a hidden folder, and then renamed."""

from __future__ import annotations

import errno
import os
import shutil
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager, suppress

from wordladder.driver.publishing.kinds import FolderKind
from wordladder.driver.publishing.stage import Stage
from wordladder.signals import temporary_folder, uninterrupted
from wordladder.store.turns import LOCK, PARTIAL, local_turn, locked


@contextmanager
def publishing_locally(kind: FolderKind, target: str) -> Iterator[Stage]:
    folder = os.path.realpath(target)

    def check() -> None:
        if os.path.lexists(folder):
            names = list(_names_in(folder)) if os.path.isdir(folder) else [""]
            kind.check(target, names, lambda: os.path.join(folder, kind.mark))
            if not os.access(folder, os.W_OK):
                raise PermissionError(errno.EACCES, os.strerror(errno.EACCES))

    parent = os.path.dirname(folder)
    os.makedirs(parent, exist_ok=True)
    _clear_abandoned(parent)
    with ExitStack() as cleanup:
        with local_turn(folder):
            check()
            hidden = cleanup.enter_context(_hidden_in(folder if _must_stay(folder) else parent))
        new, old = os.path.join(hidden, "new"), os.path.join(hidden, "old")
        os.mkdir(new)
        yield Stage(new)
        with local_turn(folder), uninterrupted():
            check()
            # If this command or another is writing within the folder, the folder cannot move.
            if os.path.isdir(folder) and _clear_abandoned(folder):
                os.mkdir(old)
                _move_contents(folder, old, lambda name: name != kind.mark)
                _move_contents(new, folder, lambda name: name == kind.mark)
            else:
                with suppress(FileNotFoundError):
                    shutil.copymode(folder, new)  # a private folder stays private
                    os.rename(folder, old)
                os.rename(new, folder)


def _names_in(folder: str, prefix: str = "") -> Iterator[str]:
    """The paths of the files, and of the folders that are empty."""
    for entry in os.scandir(folder):
        if entry.name.startswith(PARTIAL):
            continue
        name = prefix + entry.name
        if entry.is_dir(follow_symlinks=False):
            yield from list(_names_in(entry.path, f"{name}/")) or [name]
        else:
            yield name


def _must_stay(folder: str) -> bool:
    """Whether the folder cannot be renamed. Renaming the current one would strand the shell."""
    parent = os.path.dirname(folder)
    return os.path.isdir(folder) and (
        os.path.ismount(folder) or folder == os.getcwd() or not os.access(parent, os.W_OK)
    )


def _move_contents(source: str, target: str, goes_last: Callable[[str], bool]) -> None:
    for name in sorted(os.listdir(source), key=goes_last):
        if not name.startswith(PARTIAL):
            os.rename(os.path.join(source, name), os.path.join(target, name))


@contextmanager
def _hidden_in(parent: str) -> Iterator[str]:
    """A new hidden folder. A file beside it is locked for as long as the folder exists."""
    path = os.path.join(parent, PARTIAL + os.urandom(6).hex())
    with locked(path + LOCK), temporary_folder(path):
        yield path


def _clear_abandoned(parent: str) -> bool:
    """Removes what killed commands left. Gives True if a running command has files there."""
    in_use = False
    for name in os.listdir(parent):
        if name.startswith(PARTIAL):
            path = os.path.join(parent, name.removesuffix(LOCK))
            with locked(path + LOCK, wait=False) as is_abandoned:
                in_use |= not is_abandoned
                if is_abandoned:
                    shutil.rmtree(path, ignore_errors=True)
                    with suppress(OSError):
                        os.remove(path)
    return in_use
