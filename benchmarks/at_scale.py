"""Dense and deep lists. No command here names a runner."""

import math
import re
import statistics
import subprocess
from itertools import product
from string import ascii_lowercase

from measuring import agree, ours, timed, write_lines


def dense(_words, _repeats):
    yield "List", "Steps", "Ladders", "Pipeline, `--no-cache`", "`-r memory`"
    for name, letters, length in [
        ("All 456,976 four-letter strings", ascii_lowercase, 4),
        ("All 262,144 DNA 9-mers", "acgt", 9),
        ("5,000 one-character words", [chr(0x4E00 + at) for at in range(5000)], 1),
    ]:
        words = write_lines("dense", map("".join, product(letters, repeat=length)))
        ends = letters[0] * length, letters[-1] * length
        command = ours("solve", *ends, "-d", words, "--count", "--no-cache", "--format=json")
        timings = timed(command), timed([*command, "-r", "memory"])
        for timing in timings:  # each letter changes once, in any order
            agree(
                name, (timing.steps, timing.answers[0]["count"]), ([length], math.factorial(length))
            )
        yield name, length, f"{math.factorial(length):,}", *timings


def chain(_words, _repeats):
    yield "A chain of 1,000 steps", "Rounds", "First 50 rounds", "Last 50 rounds"
    words = [chr(0x4E00 + (at + 1) // 2) + chr(0x4E00 + at // 2) for at in range(1001)]
    command = ours("solve", words[0], words[-1], "-d", write_lines("chain", words), "--no-cache")
    mine = timed(command)
    agree("the chain", mine.output, " -> ".join(words) + " (1000 steps)\n")
    log = subprocess.run([*command, "-vv"], capture_output=True, text=True, check=True).stderr
    rounds = [1000 * float(took) for took in re.findall(r"round \d+ took (\S+) s", log)]
    yield (
        mine,
        len(rounds),
        *(f"{statistics.mean(part):.1f} ms each" for part in (rounds[:50], rounds[-50:])),
    )
