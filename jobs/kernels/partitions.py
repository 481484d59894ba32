"""Keys that send a record to one chosen reducer, and so to one chosen part, on every engine.

The key for part 3 begins with `00003.`, so engines that sort keys keep the parts in order. The key
ends with characters that make Hadoop's hash of the key choose reducer 3 as well.
"""

from __future__ import annotations

from itertools import count, product

# Hadoop's hash is in base 31, so these must be at least 31 characters in a row.
_ENDINGS = [chr(code) for code in range(ord("A"), ord("z") + 1)]


def hadoop_hash(key: bytes) -> int:
    """What Hadoop's default partitioner divides by the number of reducers, for an ASCII key."""
    value = 1
    for byte in key:
        value = 31 * value + byte
    return value & 0x7FFFFFFF


def partition_prefix(part: int) -> str:
    return f"{part:05}."


def partition_key(part: int, parts: int) -> str:
    endings = (letters for n in count() for letters in product(_ENDINGS, repeat=n))
    keys = (partition_prefix(part) + "".join(ending) for ending in endings)
    return next(key for key in keys if hadoop_hash(key.encode()) % parts == part)


def part_of_key(key: str) -> int:
    return int(key.partition(".")[0])
