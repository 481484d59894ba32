"""Lists that the driver must not hold: seeded random DNA codes, given as a folder of parts."""

import os
import sys
from pathlib import Path

from measuring import agree, timed

from wordladder import Graph

# Runs a command, and then writes the peak memory of that one process, without its tasks'.
_DRIVER = """
import atexit, pathlib
from wordladder.__main__ import main
status = pathlib.Path("/proc/self/status")
atexit.register(lambda: pathlib.Path("peak").write_text(status.read_text().split("VmHWM:")[1]))
main()
"""
_PARTS = 8


def _row(work, *args, cores=None):
    pinned = ["taskset", "-c", cores] if cores else []
    timing = timed([*pinned, sys.executable, "-c", _DRIVER, *args, "-r", "local", "--no-cache"])
    driver = int(Path("peak").read_text().split()[0]) * 1024 / 1e6
    return timing, (
        work,
        f"{timing.seconds:.3g} s",
        f"{driver:.0f} MB",
        f"{timing.megabytes:.0f} MB",
    )


def _codes(count, length, on_one_core):
    import numpy as np
    from peers.scipy_codes import Codes

    yield f"{count:,} {length}-mers, `-r local`", "Time", "Driver", "Largest process"
    codes, folder = Codes(count, length), Path(f"codes-{length}")
    folder.mkdir()
    shuffled = np.random.default_rng(2).permutation(count)
    for number, places in enumerate(np.array_split(shuffled, _PARTS)):
        (folder / f"part-{number:05}").write_bytes(codes.lines(places))
    build = "build", "-d", folder, "-o", "graph"
    yield _row("`build`", *build)[1]
    if on_one_core:
        yield _row("`build` on one core", *build, cores=str(min(os.sched_getaffinity(0))))[1]

    codes.link()
    _check_every_word(codes)
    giant = np.flatnonzero(codes.component == np.bincount(codes.component).argmax())
    start, end = giant[0], giant[len(giant) // 2]
    steps = int(codes.steps_from(start)[end])
    solve = "solve", codes.word(start), codes.word(end), "-g", "graph", "--format=json"
    timing, row = _row(f"`solve -g`, {steps} steps", *solve)
    agree("the ladder", timing.steps, [steps])
    yield row


def _check_every_word(codes):
    """Each word's degree, and its component's first word and size."""
    import numpy as np

    graph, component = codes.graph, codes.component
    degrees = np.diff(graph.indptr) + np.bincount(graph.indices, minlength=len(component))
    _, firsts, sizes = np.unique(component, return_index=True, return_counts=True)
    names = codes.lines(firsts).decode().split()
    stored = Graph.load("graph")._spec.words.vertices(codes.length)
    for vertex, degree, number in zip(stored, degrees, component, strict=True):
        expected = (degree, names[number], str(sizes[number])) if degree else (0, "", "")
        found = len(vertex.neighbours.split()), vertex.component, vertex.component_size
        agree(vertex.word, found, expected)


def codes(_words, _repeats):
    return _codes(1_000_000, 12, on_one_core=True)


def many_codes(_words, _repeats):
    return _codes(25_000_000, 14, on_one_core=False)
