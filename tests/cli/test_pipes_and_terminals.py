import os
import pty
import re
import subprocess
import sys
from contextlib import suppress

import pytest
from running import finish, script, start, wordladder


def screen_of(*args, stream):
    """What a command writes to a terminal on `stream`."""
    ours, theirs = pty.openpty()
    process = start(*args, env={"TERM": "xterm", "NO_COLOR": ""}, **{stream: theirs})
    os.close(theirs)
    screen = b""
    with suppress(OSError):
        while chunk := os.read(ours, 4096):
            screen += chunk
    os.close(ours)
    assert finish(process).status == 0
    return screen.decode()


def test_a_pair_is_answered_while_the_pipe_waits():
    process = start("pairs")
    for pair, ending in (("cat dog", "(3 steps)\n"), ("ruby code", "(4 steps)\n")):
        print(pair, file=process.stdin, flush=True)
        assert process.stdout.readline().endswith(ending)
    assert finish(process) == (0, "", "")


def test_a_pair_typed_at_a_terminal_is_answered():
    ours, theirs = pty.openpty()
    process = start("pairs", stdin=theirs)
    os.write(ours, b"cat dog\n")
    assert process.stdout.readline() == "cat -> cot -> cog -> dog (3 steps)\n"
    os.write(ours, b"\x04")
    assert finish(process) == (0, "", "")
    os.close(ours)
    os.close(theirs)


def test_a_closed_pipe_ends_quietly(private_home):
    reading, writing = os.pipe()
    os.close(reading)
    result = wordladder("reach", "cat", stdout=writing)
    os.close(writing)
    assert (result.status, result.err) == (0, "")
    assert os.listdir(private_home / "tmp") == []


@pytest.mark.skipif(not os.path.exists("/dev/full"), reason="needs /dev/full")
def test_output_to_a_full_disk():
    with open("/dev/full", "w") as full:
        result = wordladder("solve", "cat", "dog", stdout=full)
    assert result.status == 3
    assert result.err.endswith("No space left on device\n")
    assert result.err.count("\n") == 1


@pytest.mark.parametrize("descriptor", [0, 2])
def test_a_closed_standard_stream_does_no_harm(descriptor):
    result = wordladder("solve", "cat", "cot", "-v", preexec_fn=lambda: os.close(descriptor))
    assert result[:2] == (0, "cat -> cot (1 step)\n")


def test_a_terminal_marks_changed_letters():
    assert "c\x1b[33m\x1b[1m\x1b[4mo\x1b[0mt" in screen_of("solve", "cat", "dog", stream="stdout")


def test_progress_shows_on_a_terminal_only(tmp_path):
    slow = script(tmp_path / "python", f'sleep 0.8; exec "{sys.executable}" "$@"')
    args = (
        "solve",
        "cat",
        "cot",
        "-r",
        "local",
        "--tasks=1",
        "--no-cache",
        "--",
        "--python-bin",
        slow,
    )
    assert re.search("━.* adjacency job: 0% done", screen_of(*args, stream="stderr"))
    assert wordladder(*args).err == ""


def test_memory_does_not_load_mrjob():
    code = "from wordladder.cli import execute, sys; execute('solve cat dog -r memory'.split());"
    said = subprocess.check_output([sys.executable, "-c", code + "print('mrjob' in sys.modules)"])
    assert said.endswith(b"(3 steps)\nFalse\n")
