"""Large, dense and deep lists, and long streams of pairs. No command here names a runner."""

import csv
import json
import math
import re
import statistics
import subprocess
import sys
from itertools import product
from pathlib import Path
from string import ascii_lowercase

from measuring import agree, ours, pairs_file, peer, random_pairs, read_words, timed, write_lines

POLISH = Path("/usr/share/dict/polish")


def polish(_words, _repeats):
    if not POLISH.exists():
        sys.exit(f"{POLISH} is missing: install Debian's wpolish")
    yield (
        "Share",
        "Words",
        "Edges",
        "`build`",
        "µs a word or edge",
        "`report -g`",
        "Work",
    )
    words = read_words(POLISH)
    for share in (0.1, 0.3, 1):
        # The first words, and not a sample, which would have hardly any edges.
        part = POLISH if share == 1 else write_lines("part", words[: int(len(words) * share)])
        built = timed(ours("build", "-d", part, "-o", "graph", "--no-cache"))
        reported = timed(ours("report", "-g", "graph", "-o", "report", "--no-cache"))
        total = json.loads(Path("report/summary.json").read_bytes())["total"]
        with open("report/words.csv", encoding="utf-8") as rows:
            work = sum(
                int(row["degree"]) * int(row["eccentricity"]) * int(row["component_size"])
                for row in csv.DictReader(rows)
            )
        each = built.seconds / (total["words"] + total["edges"])
        counts = f"{total['words']:,}", f"{total['edges']:,}"
        yield (
            share,
            *counts,
            built,
            f"{each * 1e6:.1f}",
            reported,
            f"{work:.1e}",
        )

    pairs = pairs_file("pairs", random_pairs(words, 1000, range(3, 13)))
    mine = timed(ours("pairs", pairs, "-g", "graph", "--no-cache", "--format=json"))
    theirs = timed(peer("networkx_ladders", POLISH, pairs))
    agree("Polish pairs", mine.steps, list(map(int, theirs.output.split())))
    joined = sum(steps > 0 for steps in mine.steps)
    yield (
        f"1,000 pairs of 3 to 12 letters, {joined} with ladders, from the stored graph: "
        f"{mine}. networkx, from the list: {theirs}.",
    )


def stream(words, _repeats):
    yield "Pairs", "Whole command"
    pairs = random_pairs(read_words(words), 1_000_000)
    for count in (100_000, 1_000_000):
        command = "pairs", pairs_file("pairs", pairs[:count]), "-d", words, "--format=json"
        mine = timed(ours(*command))
        agree("the stream", mine.output, timed(ours(*command, "-r", "memory")).output)
        yield f"{count:,}", mine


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
