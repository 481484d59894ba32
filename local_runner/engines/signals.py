"""Lets clean-up run when the process is told to end."""

from __future__ import annotations

import signal
import threading
from collections.abc import Callable, Iterable, Iterator
from contextlib import ExitStack, contextmanager

_ENDINGS = (signal.SIGTERM, signal.SIGHUP)


@contextmanager
def _handled(signals: Iterable[int], handler: Callable[[int, object], None]) -> Iterator[None]:
    with ExitStack() as restore:
        if threading.current_thread() is threading.main_thread():
            for number in signals:
                restore.callback(signal.signal, number, signal.signal(number, handler))
        yield


@contextmanager
def unwinding_on_sigterm() -> Iterator[None]:
    """Makes SIGTERM and SIGHUP raise SystemExit, unless the program handles them itself."""

    def leave(number: int, _frame: object) -> None:
        raise SystemExit(128 + number)

    with _handled([each for each in _ENDINGS if signal.getsignal(each) is signal.SIG_DFL], leave):
        yield


@contextmanager
def uninterrupted() -> Iterator[None]:
    """Holds back Ctrl-C and SIGTERM until a step that must not be left half done is over."""
    held: list[int] = []
    try:
        with _handled([signal.SIGINT, *_ENDINGS], lambda number, _: held.append(number)):
            yield
    finally:
        if held:
            signal.raise_signal(held[0])
