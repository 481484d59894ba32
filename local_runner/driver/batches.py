"""Decides which pairs share their rounds."""

from __future__ import annotations

from collections.abc import Iterator, Sequence

from wordladder.driver.graph_tables import GraphTables
from wordladder.jobs.kernels.ladders import Pair

# A level has at most two bits for each word and pair, so this keeps its masks under 500 MB.
_MOST_WORDS_TIMES_PAIRS = 2_000_000_000


def batches(tables: GraphTables, pairs: Sequence[Pair]) -> Iterator[list[Pair]]:
    """Long words get the low bits. Their searches last longest, so late masks stay short."""
    if not pairs:
        return
    tables.prepare(lengths := sorted({len(word) for pair in pairs for word in pair}))
    words = sum(map(tables.spec.words.count, tables.lengths_joined_to(lengths)))
    most = max(1, min(tables.engine.most_pairs, _MOST_WORDS_TIMES_PAIRS // words))
    in_order = sorted(pairs, key=lambda pair: -len(pair[0]))
    for first in range(0, len(pairs), most):
        yield in_order[first : first + most]
