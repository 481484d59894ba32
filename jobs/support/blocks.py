"""Cuts all-pairs work into blocks: the first step of the jobs that search from many words.

A block is a component with some of its words as sources, so a giant component spreads over
many tasks. Small components are packed together instead, with all their words as sources.

    input     cat  ->  bat  cot               the graph
              cat  ->  (empty)  bat  4493     and its component labels
    reduce    block 0 bat  ->  cat  bat  bat  cot | ...     for each block, or
              pack 7 3     ->  ...                          for the 7th pack of family 3

A record holds many words, each with its component's name and its neighbours. Here `|` stands for
the separator U+001E between the words.
"""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator
from functools import lru_cache
from sys import intern
from zlib import crc32

from mrjob.step import MRStep

from wordladder.jobs.kernels.batches import SEPARATOR
from wordladder.jobs.kernels.distance_rows import DistanceRows
from wordladder.jobs.kernels.graph_records import Label, label_and_neighbours
from wordladder.jobs.kernels.records import Record
from wordladder.jobs.support.graph_job import GraphJob

BLOCK_SIZE = 8192
# A component is packed if this many like it fit in a block.
_PACKED_PER_BLOCK = 16
_LABELS_REMEMBERED = 4096
_MOST_CHARACTERS_WAITING = 200_000


def block_count(sources: int, block_size: int) -> int:
    return -(-sources // block_size)


class Block:
    """The graph that one block holds. Its words and its sources are in code-point order."""

    def __init__(self, values: Iterable[str]) -> None:
        self.graph: dict[str, list[str]] = {}
        self.components: dict[str, list[str]] = defaultdict(list)  # the words of each, by name
        for member in sorted(each for value in values for each in value.split(SEPARATOR)):
            word, component, *neighbours = map(intern, member.split("\t"))
            self.graph[word] = neighbours
            self.components[component].append(word)
        self.sources = list(self.graph)

    def distance_rows(self, on_progress: Callable[[float], None]) -> Iterator[DistanceRows]:
        """One for each component, in order."""
        sources = set(self.sources)
        for words in self.components.values():
            yield DistanceRows(words, sources, self.graph.__getitem__, on_progress)


class BlocksJob(GraphJob):
    """Every word is a source, unless a subclass overrides `source_count` and `sources_among`."""

    READS_LABELS = True

    def configure_args(self) -> None:
        super().configure_args()
        self.add_moves_arg()
        self.add_passthru_arg("--block-size", type=int, default=BLOCK_SIZE, help="sources a task")
        self.add_passthru_arg("--packs", type=int, default=1, help="packs for each family")
        self.add_passthru_arg("--pieces", type=int, default=1, help="jobs that share the blocks")
        self.add_passthru_arg("--piece", type=int, default=0, help="which of those this is, from 0")

    def source_count(self, label: Label) -> int:
        return label.size

    def sources_among(self, words: list[str]) -> list[str]:
        """The sources of the component that has these words. Both are in code-point order."""
        return words

    def blocks_of(self, label: Label) -> list[str]:
        """The names of a component's blocks, or of its pack."""
        (component, size), sources = label, self.source_count(label)
        if sources == size and size * _PACKED_PER_BLOCK <= self.options.block_size:
            pack = crc32(component.encode()) % self.options.packs
            return [f"pack {pack} {self.options.moves.family(component)}"]
        blocks = range(block_count(sources, self.options.block_size))
        return [f"block {block} {component}" for block in blocks]

    def key_of(self, block: str) -> str:
        return block

    def block_of(self, name: str, values: Iterable[str]) -> Block:
        self.report(0)
        block, (kind, number, _) = Block(values), name.split(" ", 2)
        if kind == "block":
            sources = self.sources_among(block.sources)
            blocks = block_count(len(sources), self.options.block_size)
            first, last = (len(sources) * (int(number) + end) // blocks for end in (0, 1))
            block.sources = sources[first:last]
        return block

    def step_assign_blocks(self) -> MRStep:
        return MRStep(
            mapper=self.mapper_drop_aloof,
            reducer_init=self.reducer_start_blocks,
            reducer=self.reducer_assign_blocks,
            reducer_final=self.reducer_send_blocks,
        )

    def reducer_start_blocks(self) -> None:
        self._keys_for = lru_cache(_LABELS_REMEMBERED)(self._keys_in_piece)
        self._waiting: dict[tuple[str, ...], list[str]] = defaultdict(list)
        self._characters = 0

    def reducer_assign_blocks(self, word: str, values: Iterable[str]) -> Iterable[Record]:
        label, neighbours = label_and_neighbours(values)
        self._waiting[self._keys_for(label)].append(f"{word}\t{label.component}\t{neighbours}")
        self._characters += len(neighbours)
        return self.reducer_send_blocks() if self._characters > _MOST_CHARACTERS_WAITING else ()

    def reducer_send_blocks(self) -> Iterator[Record]:
        for keys, members in self._waiting.items():
            value = SEPARATOR.join(members)
            yield from ((key, value) for key in keys)
        self._waiting.clear()
        self._characters = 0

    def _keys_in_piece(self, label: Label) -> tuple[str, ...]:
        return tuple(self.key_of(name) for name in self.blocks_of(label) if self._is_in_piece(name))

    def _is_in_piece(self, block: str) -> bool:
        """The blocks of a component are dealt to the pieces in turn."""
        _, number, name = block.split(" ", 2)
        piece: int = (crc32(name.encode()) + int(number)) % self.options.pieces
        return piece == int(self.options.piece)
