"""Joins words into disjoint groups, for the jobs that find components."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from zlib import crc32

# The most words that a task joins at a time, which take about 120 MB.
MOST_NODES = 500_000
# The key of a record that links nodes. It is a control character, which no word can have.
LINK = "\x1d"


def leader_of(nodes: Iterable[str]) -> str:
    """Chooses by a hash. In alphabetical order, a long path could lose only one node in a pass."""
    return min(nodes, key=lambda node: crc32(node.encode()))


class Groups:
    """Disjoint groups of words. The smaller of two moves into the larger, so few words move."""

    def __init__(self) -> None:
        self._group_of: dict[str, list[str]] = {}

    def join(self, words: list[str]) -> None:
        group_of = self._group_of
        for word in words:
            if word not in group_of:
                group_of[word] = [word]
        joined = group_of[words[0]]
        for word in words:
            group = group_of[word]
            if group is not joined:
                if len(group) > len(joined):
                    group, joined = joined, group
                joined += group
                for member in group:
                    group_of[member] = joined

    def __iter__(self) -> Iterator[list[str]]:
        return (group for word, group in self._group_of.items() if group[0] == word)

    def __len__(self) -> int:
        """The number of words, in all the groups."""
        return len(self._group_of)

    def with_leaders(self) -> Iterator[tuple[str, str]]:
        """Each word, with the leader of its group."""
        for group in self:
            leader = leader_of(group)
            for word in group:
                yield word, leader
