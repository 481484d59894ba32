"""Cuts all-pairs work into blocks: the first step of the jobs that search from many words.

A block is a component with some of its words as sources, so a giant component spreads over
many tasks. Small components are packed together instead, with all their words as sources.

    input     cat  ->  bat  cot               the graph
              cat  ->  (empty)  bat  4493     and its component labels
    map       17   ->  cat  bat  cot | ...    in batches by word (`kernels/batches.py`)
    reduce    block 0 bat  ->  cat  bat  cot | ...     the graph, for each block of its component
              pack 7 3     ->  ...                     or once, for the 7th pack of family 3
"""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator
from zlib import crc32

from mrjob.step import MRStep

from wordladder.jobs.kernels.batches import SEPARATOR, in_batches, keys_of, lines_in
from wordladder.jobs.kernels.distance_rows import DistanceRows
from wordladder.jobs.kernels.graph_records import Label, lines_by_component, without_aloof
from wordladder.jobs.kernels.groups import joined
from wordladder.jobs.kernels.records import Record
from wordladder.jobs.support.base import takes_lines
from wordladder.jobs.support.graph_job import GraphJob

BLOCK_SIZE = 8192
# A component is packed if this many like it fit in a block.
_PACKED_PER_BLOCK = 16


def block_count(sources: int, block_size: int) -> int:
    return -(-sources // block_size)


class Block:
    """The graph that one block holds. Its components, their words and its sources are in order."""

    def __init__(self, values: Iterable[str], is_pack: bool) -> None:
        lines = sorted(lines_in(values))
        self.sources = keys_of(lines)
        self.lines = dict(zip(self.sources, lines))  # each word, and then its neighbours
        self.components = [self.sources]
        if is_pack:
            self.components = sorted(line.split("\t") for line in joined(lines))

    def neighbours_of(self, word: str) -> list[str]:
        return self.lines[word].split("\t")[1:]

    def distance_rows(self, on_progress: Callable[[float], None]) -> Iterator[DistanceRows]:
        """One for each component."""
        sources = set(self.sources)
        for words in self.components:
            yield DistanceRows(words, sources, self.neighbours_of, on_progress)


class BlocksJob(GraphJob):
    """Every word is a source, unless a subclass overrides `source_count` and `sources_among`."""

    READS_LABELS = SKIPS_ALOOF = True

    def configure_args(self) -> None:
        super().configure_args()
        self.add_moves_arg()
        self.add_batches_arg()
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
        kind, number, _ = name.split(" ", 2)
        block = Block(values, kind == "pack")
        if kind == "block":
            sources = self.sources_among(block.sources)
            blocks = block_count(len(sources), self.options.block_size)
            first, last = (len(sources) * (int(number) + end) // blocks for end in (0, 1))
            block.sources = sources[first:last]
        return block

    def step_assign_blocks(self) -> MRStep:
        return MRStep(mapper=self.mapper_batch_by_word, reducer=self.reducer_assign_blocks)

    @takes_lines
    def mapper_batch_by_word(self, lines: list[str]) -> Iterator[Record]:
        linked = without_aloof(lines)
        return in_batches(keys_of(linked), linked, self.options.batches)

    def reducer_assign_blocks(self, _batch: str, values: Iterable[str]) -> Iterator[Record]:
        lines_of = defaultdict(list)
        for label, lines in lines_by_component(lines_in(values)).items():
            text = SEPARATOR.join(lines)
            for block in self.blocks_of(label):
                lines_of[block].append(text)
        for block in filter(self._is_in_piece, lines_of):
            yield self.key_of(block), SEPARATOR.join(lines_of[block])

    def _is_in_piece(self, block: str) -> bool:
        """The blocks of a component are dealt to the pieces in turn."""
        _, number, name = block.split(" ", 2)
        piece: int = (crc32(name.encode()) + int(number)) % self.options.pieces
        return piece == int(self.options.piece)
