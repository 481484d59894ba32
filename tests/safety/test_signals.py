"""Signals at awkward moments. Each is sent from within the command, so the moment is exact."""

import os
import subprocess
import sys

import pytest

pytestmark = pytest.mark.processes

PRELUDE = """
import os, runpy, shutil, signal, sys, time, weakref
signal.signal(signal.SIGINT, signal.default_int_handler)  # a background job starts with it ignored

def before(module, name, *signals, when=lambda *args: True):
    function = getattr(module, name)
    def signalling(*args, **keywords):
        if when(*args):
            for each in signals:
                signal.raise_signal(each)
        return function(*args, **keywords)
    setattr(module, name, signalling)

class OnImport:
    def __init__(self, module, action):
        self.module, self.action = module, action
        sys.meta_path.insert(0, self)
    def find_spec(self, name, *_):
        if name == self.module:
            self.action()

def ctrl_c(*_):
    signal.raise_signal(signal.SIGINT)

def ctrl_c_in_a_callback():
    target = set()
    reference = weakref.ref(target, ctrl_c)
    del target
    time.sleep(10)

class Naming:
    __set_name__ = ctrl_c

def writing(path, *_):
    return str(path).endswith("/new")
"""
MOMENTS = {
    "start-up": ("OnImport('click', ctrl_c)", 130),
    "a callback, which swallows it": ("OnImport('mrjob', ctrl_c_in_a_callback)", 130),
    "a class body, which wraps it": (
        "OnImport('mrjob', lambda: type('Class', (), {'a': Naming()}))",
        130,
    ),
    "clean-up after Ctrl-C": (
        "before(os, 'mkdir', signal.SIGINT, when=writing);"
        "before(shutil, 'rmtree', signal.SIGINT, signal.SIGTERM)",
        130,
    ),
    "clean-up after SIGTERM": (
        "before(os, 'mkdir', signal.SIGTERM, when=writing);before(shutil, 'rmtree', signal.SIGINT)",
        143,
    ),
    "the message about the first": (
        "import logging; before(os, 'mkdir', signal.SIGINT, when=writing);"
        "before(logging.Logger, 'error', signal.SIGINT)",
        130,
    ),
    "clean-up after success": (
        "before(shutil, 'rmtree', signal.SIGINT, when=lambda path: 'partial' in path)",
        130,
    ),
}


@pytest.mark.parametrize("moment", MOMENTS)
def test_no_traceback_and_no_partial_folder(tmp_path, private_home, moment):
    injection, status = MOMENTS[moment]
    code = f"{PRELUDE}\n{injection}\nrunpy.run_module('wordladder', run_name='__main__')"
    command = [sys.executable, "-c", code, "build", "--length=2", "-o", tmp_path / "graph"]
    done = subprocess.run(command, capture_output=True, text=True)
    assert (done.returncode, done.stderr) == (status, "wordladder: interrupted\n" * (status == 130))
    assert os.listdir(private_home / "tmp") == []
    assert os.listdir(tmp_path) == ["graph"] * ("success" in moment)
