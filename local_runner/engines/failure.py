"""Turns a failed job into a message: the cause, and where the log is."""

from __future__ import annotations

import re
import tempfile
import traceback
from collections.abc import Iterable

from wordladder.errors import EngineError
from wordladder.text import printable

# In order of preference: a Python task's exception, a missing program, and Java's exception.
_CAUSES = [
    re.compile(
        r"^\s*((?!ChildProcess|StepFailed|CalledProcess)[A-Z]\w*(?:Error|Exception)\b.*)", re.M
    ),
    re.compile(r"^(?!.* INFO )(.*(?:Cannot run program|not found|No space left).*)", re.M),
    re.compile(r"\b((?:java|org)\.[\w.]+(?:Error|Exception): .*)"),
]


def job_failure(title: str, error: Exception, log: Iterable[str], where: str = "") -> EngineError:
    """`where` says where the engine keeps its own logs, if it keeps any."""
    said = "\n".join([*log, str(error)])
    causes = [found for pattern in _CAUSES for found in pattern.findall(said)]
    cause = causes[0] if causes else " ".join(str(error).split()) or type(error).__name__
    message = f"{title} failed: {printable(cause.strip()[:400])}"
    try:
        with tempfile.NamedTemporaryFile(
            "w", prefix="wordladder-failure-", suffix=".log", errors="replace", delete=False
        ) as file:
            file.write("\n".join([*log, "".join(traceback.format_exception(error))]))
        message += f"\nThe log is {file.name}"
    except OSError:
        message += f"\nThere is no room for a log in {tempfile.gettempdir()}; set TMPDIR"
    return EngineError(f"{message}\n{where}".strip())
