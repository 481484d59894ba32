"""Cuts all-pairs work into blocks: the first step of the jobs that search from every word.

A block is a component with some of its words as sources, so a giant component spreads over
many tasks. Small components are packed together instead, with all their words as sources.

    input     cat  ->  bat  cot               the graph
              cat  ->  (empty)  bat  4493     and its component labels
    reduce    block 0 bat  ->  cat  bat  4493  bat  cot      once for each block, or
              pack 7 3     ->  ...                           once, for the 7th pack of family 3
"""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator
from functools import lru_cache
from itertools import repeat
from sys import intern
from zlib import crc32

from mrjob.step import MRStep

from wordladder.jobs.kernels.distance_rows import DistanceRows
from wordladder.jobs.kernels.graph_records import Label, label_and_neighbours
from wordladder.jobs.kernels.records import Record
from wordladder.jobs.support.graph_job import GraphJob

BLOCK_SIZE = 8192
# A component is packed if this many like it fit in a block.
_PACKED_PER_BLOCK = 16
_LABELS_REMEMBERED = 4096


def block_count(component_size: int, block_size: int) -> int:
    return -(-component_size // block_size)


class Block:
    """The graph that one block holds, and its sources in code-point order."""

    def __init__(self, key: str, members: Iterable[str], block_size: int) -> None:
        self.graph: dict[str, list[str]] = {}
        self.labels: dict[str, tuple[str, str]] = {}
        for member in members:
            word, component, size, *neighbours = map(intern, member.split("\t"))
            self.graph[word] = neighbours
            self.labels[word] = component, size
        self.sources = sorted(self.graph)
        kind, number, _ = key.split(" ", 2)
        if kind == "block":
            words, block = len(self.sources), int(number)
            blocks = block_count(words, block_size)
            self.sources = self.sources[words * block // blocks : words * (block + 1) // blocks]

    def distance_rows(self, on_progress: Callable[[float], None]) -> Iterator[DistanceRows]:
        """One for each component, in order."""
        components: dict[str, list[str]] = {}
        for word, (component, _) in self.labels.items():
            components.setdefault(component, []).append(word)
        sources = set(self.sources)
        for name in sorted(components):
            yield DistanceRows(components[name], sources, self.graph.__getitem__, on_progress)


class BlocksJob(GraphJob):
    READS_LABELS = True

    def configure_args(self) -> None:
        super().configure_args()
        self.add_moves_arg()
        self.add_passthru_arg("--block-size", type=int, default=BLOCK_SIZE, help="sources a task")
        self.add_passthru_arg("--packs", type=int, default=1, help="packs for each family")

    def block_of(self, key: str, members: Iterable[str]) -> Block:
        self.report(0)
        return Block(key, members, self.options.block_size)

    def step_assign_blocks(self) -> MRStep:
        return MRStep(
            mapper=self.mapper_drop_aloof,
            reducer_init=self.reducer_remember_keys,
            reducer=self.reducer_assign_blocks,
        )

    def reducer_remember_keys(self) -> None:
        self.keys_for = lru_cache(_LABELS_REMEMBERED)(self._keys_for)

    def reducer_assign_blocks(self, word: str, values: Iterable[str]) -> Iterable[Record]:
        label, neighbours = label_and_neighbours(values)
        return zip(self.keys_for(label), repeat(f"{word}{label.text}\t{neighbours}"))

    def _keys_for(self, label: Label) -> list[str]:
        """The keys of a component's blocks, or of its pack."""
        component, size = label
        if size * _PACKED_PER_BLOCK <= self.options.block_size:
            pack = crc32(component.encode()) % self.options.packs
            return [self.key_of(f"pack {pack} {self.options.moves.family(component)}")]
        blocks = range(block_count(size, self.options.block_size))
        return [self.key_of(f"block {block} {component}") for block in blocks]

    def key_of(self, block: str) -> str:
        return block
