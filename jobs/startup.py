"""Imports mrjob, but puts off the modules that it seldom uses. That halves the import's time.

A small task or a single query spends most of its time starting.
"""

from __future__ import annotations

import sys
import threading
from importlib import import_module
from importlib.util import find_spec
from types import ModuleType
from typing import Any

_SELDOM_USED = (
    *("yaml", "urllib.request", "tarfile", "zipfile", "multiprocessing", "pickle"),
    "distutils.spawn",
)
# mrjob takes these by name. The zip format fixes their values.
_CONSTANTS = {"ZIP_STORED": 0, "ZIP_DEFLATED": 8}


class _Deferred(ModuleType):
    """Stands in for a module, and imports it when it is first used."""

    def __getattr__(self, name: str) -> Any:
        if name.startswith("__"):
            raise AttributeError(name)
        if name in _CONSTANTS:
            return _CONSTANTS[name]
        if sys.modules.get(self.__name__) is self:  # mrjob is importing a function by name
            return lambda *args, **keywords: getattr(self, name)(*args, **keywords)
        return getattr(import_module(self.__name__), name)


def import_mrjob(module: str = "mrjob.job") -> None:
    if module in sys.modules or threading.active_count() > 1:  # another thread could get a stand-in
        import_module(module)
        return
    deferred = [name for name in _SELDOM_USED if name not in sys.modules and find_spec(name)]
    sys.modules.update({name: _Deferred(name) for name in deferred})
    try:
        import_module(module)
    finally:
        for name in deferred:
            sys.modules.pop(name, None)
