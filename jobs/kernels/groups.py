"""Joins linked words into disjoint groups, for the jobs that find components."""

from __future__ import annotations

from collections.abc import Iterable, Sequence

from wordladder.jobs.kernels.arrays import use_arrays

# A task joins about so much text at a time, which takes up to 300 MB.
CHARACTERS_JOINED = 8_000_000
_MICROSECONDS_PER_LINE = 3


def joined(lines: Sequence[str]) -> Iterable[str]:
    """The words on a line are linked. Gives a line for each group, with its words in order."""
    if use_arrays(len(lines) * _MICROSECONDS_PER_LINE):
        from wordladder.jobs.kernels.arrays.graph import ArrayGraph

        return ArrayGraph(lines).components()
    # The smaller of two groups moves into the larger, so few words move.
    group_of: dict[str, list[str]] = {}
    for line in lines:
        whole: list[str] = []
        for word in line.split("\t"):
            group = group_of.get(word) or group_of.setdefault(word, [word])
            if group is not whole:
                if len(group) > len(whole):
                    group, whole = whole, group
                whole += group
                for member in group:
                    group_of[member] = whole
    return ("\t".join(sorted(group)) for word, group in group_of.items() if group[0] == word)
