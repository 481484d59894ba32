"""Standard error: errors, notes, the log of -v, and on a terminal a line that shows progress."""

from __future__ import annotations

import logging
import sys
import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from typing import TYPE_CHECKING

from wordladder.text import DONE, printable

if TYPE_CHECKING:
    from rich.live import Live

# Quick work shows no progress, and does not pay for importing Rich.
_PATIENCE_SECONDS = 0.6


class Progress:
    """A spinner with the latest line of the log, and the time taken."""

    def __init__(self) -> None:
        self._doing = ""
        self._started = time.monotonic()
        self._timer: threading.Timer | None = None
        self._live: Live | None = None

    def show(self, doing: str) -> None:
        self._doing = doing
        if self._timer is None:
            self._timer = threading.Timer(_PATIENCE_SECONDS, self._appear)
            self._timer.daemon = True
            self._timer.start()

    def hide(self) -> None:
        if self._timer:
            self._timer.cancel()
            self._timer.join()
        if self._live:
            self._live.stop()
        self._timer = self._live = None

    def _appear(self) -> None:
        from rich.console import Console
        from rich.live import Live
        from rich.spinner import Spinner
        from rich.text import Text

        spinner = Spinner("dots")

        def line() -> Spinner:
            spinner.update(text=Text(f"{self._doing} ({time.monotonic() - self._started:.0f} s)"))
            return spinner

        self._live = Live(
            get_renderable=line,
            console=Console(stderr=True),
            transient=True,
            redirect_stdout=False,
            redirect_stderr=False,
        )
        self._live.start(refresh=True)


class Messages(logging.Handler):
    def __init__(self) -> None:
        super().__init__()
        self.threshold = logging.WARNING
        self.progress = Progress()

    def set_verbosity(self, verbose: int, quiet: bool) -> None:
        self.threshold = (
            logging.ERROR if quiet else [DONE, logging.INFO, logging.DEBUG][min(verbose, 2)]
        )

    @contextmanager
    def shown(self) -> Iterator[None]:
        log = logging.getLogger("wordladder")
        self.threshold, level = logging.WARNING, log.level
        log.addHandler(self)
        log.setLevel(logging.DEBUG)
        try:
            yield
        finally:
            self.progress.hide()
            log.removeHandler(self)
            log.setLevel(level)

    def emit(self, record: logging.LogRecord) -> None:
        text = "\n".join(map(printable, record.getMessage().split("\n")))
        if record.levelno >= self.threshold:
            self.progress.hide()
            with suppress(OSError):
                print(f"wordladder: {text}", file=sys.stderr, flush=True)
        if (
            record.levelno == logging.INFO
            and self.threshold < logging.ERROR
            and sys.stderr.isatty()
        ):
            self.progress.show(text)


messages = Messages()
