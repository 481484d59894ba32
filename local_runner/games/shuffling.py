"""Random orders that are the same on every Python, which `random` does not promise."""

from __future__ import annotations

import hashlib
import math
from collections.abc import Iterable, Iterator, Sequence


def shuffled(words: Iterable[str], *seeds: object) -> list[str]:
    """Sorts by a hash, so a word more or less leaves the order of the others as it is."""
    seed = _as_bytes(seeds)
    return sorted(words, key=lambda word: hashlib.sha256(seed + word.encode()).digest())


def strided(words: Sequence[str], *seeds: object) -> Iterator[str]:
    """Every word once, from a random place and in a random stride.

    Unlike a sort, it costs nothing for the words that are not taken.
    """
    if size := len(words):
        number = int.from_bytes(hashlib.sha256(_as_bytes(seeds)).digest(), "big")
        place, stride = number % size, number // size % size
        while math.gcd(stride, size) != 1:
            stride += 1
        yield from (words[(place + turn * stride) % size] for turn in range(size))


def _as_bytes(seeds: Iterable[object]) -> bytes:
    return "".join(f"{seed}\0" for seed in seeds).encode(errors="backslashreplace")
