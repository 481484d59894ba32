"""Any file system that `hadoop fs` reaches. Each call starts one JVM."""

from __future__ import annotations

import os
import re
import shutil
from collections.abc import Sequence
from urllib.parse import urlsplit

from wordladder.engines.children import talking
from wordladder.errors import EngineError, InputError

_ABSENT = "No such file or directory"
_FILE_LINE = re.compile(r"^-\S{9}.*? (\d+) [\d-]{10} \d\d:\d\d (?:\w+://[^/]*|file:)?(.*)$", re.M)


class HadoopFiles:
    def __init__(self, hadoop: Sequence[str]) -> None:
        if not shutil.which(hadoop[0]):
            raise EngineError(
                f"cannot find `{hadoop[0]}`: put it on PATH, set HADOOP_HOME, "
                "or add `-- --hadoop-bin PATH`"
            )
        self._hadoop = hadoop

    def download(self, uri: str, path: str) -> None:
        if self._fs("-get", _literal(uri), path, may_be_absent=True) is None:
            raise InputError(f"{uri}: no such file")

    def upload(self, path: str, uri: str) -> None:
        if os.path.isdir(path):
            self._fs("-mkdir", "-p", uri)
            self._fs("-put", *(entry.path for entry in os.scandir(path)), uri)
        else:
            self._fs("-mkdir", "-p", uri.rpartition("/")[0] + "/")
            self._fs("-put", path, uri)

    def listing(self, uri: str) -> dict[str, int]:
        said = self._fs("-ls", "-R", _literal(uri), may_be_absent=True) or ""
        files = _FILE_LINE.findall(said)
        return {
            path.removeprefix(urlsplit(uri).path).lstrip("/"): int(size) for size, path in files
        }

    def remove(self, *uris: str) -> None:
        if uris:
            self._fs("-rm", "-r", "-f", "-skipTrash", *map(_literal, uris))

    def _fs(self, *args: str, may_be_absent: bool = False) -> str | None:
        with talking([*self._hadoop, "fs", *args]) as (client, output):
            said = output.read().decode(errors="replace")
            if not client.wait():
                return said
        if may_be_absent and _ABSENT in said:
            return None
        cause = re.search(rf"^-?{args[0][1:]}: (.*)", said, re.MULTILINE)
        raise EngineError(f"`hadoop fs {args[0]}` failed: {cause[1] if cause else said[-400:]}")


def _literal(uri: str) -> str:
    return re.sub(r"[*?\[\]{}\\]", r"\\\g<0>", uri)
