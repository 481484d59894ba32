"""Keeps a fork from copying work that another thread has only half done.

A child gets a copy of every lock, but only the thread that forked. If another thread held a lock,
or was importing a module, a child that needs the same lock or module waits for ever.
"""

# `logging` takes a lock of its own before a fork. Importing it first makes that lock come second.
import logging  # noqa: F401
import os
import threading

# Hold this while making something on first use, or importing late. A fork waits for it.
no_fork = threading.RLock()

os.register_at_fork(
    before=no_fork.acquire,
    after_in_parent=no_fork.release,
    after_in_child=no_fork.release,
)
