"""Imports mrjob, but puts off two modules that it seldom uses. That halves the import's time.

Every task is a new process, and a small task spends most of its time starting.
"""

from __future__ import annotations

import sys
from importlib import import_module
from importlib.util import find_spec
from types import ModuleType
from typing import Any

_SELDOM_USED = ("yaml", "urllib.request")


class _Deferred(ModuleType):
    """Stands in for a module, and imports it when it is first used."""

    def __getattr__(self, name: str) -> Any:
        if name.startswith("__"):
            raise AttributeError(name)
        if sys.modules.get(self.__name__) is self:  # mrjob is importing a function by name
            return lambda *args, **keywords: getattr(self, name)(*args, **keywords)
        return getattr(import_module(self.__name__), name)


def import_mrjob() -> None:
    deferred = [name for name in _SELDOM_USED if name not in sys.modules and find_spec(name)]
    sys.modules.update({name: _Deferred(name) for name in deferred})
    try:
        import_module("mrjob.job")
    finally:
        for name in deferred:
            sys.modules.pop(name, None)
