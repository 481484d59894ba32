"""Decides which pairs share their rounds."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from itertools import groupby

from wordladder.driver.tables import Tables
from wordladder.graph.search import Pair

# A level has at most two bits for each word and pair, so this keeps a level under 500 MB.
_MOST_WORDS_TIMES_PAIRS = 2_000_000_000


def batches(tables: Tables, pairs: Sequence[Pair]) -> Iterator[list[Pair]]:
    """Long words get the low bits. Their searches last longest, so late masks stay short."""
    if not pairs:
        return
    tables.prepare(sorted({len(word) for pair in pairs for word in pair}))
    engine, family = tables.engine, tables.spec.moves.family
    batch: list[Pair] = []
    batch_words = 0
    in_order = sorted(pairs, key=lambda pair: -len(pair[0]))
    for _, of_family in groupby(in_order, lambda pair: family(pair[0])):
        group = list(of_family)
        words = sum(map(tables.spec.words.count, tables.lengths_joined_to([len(group[0][0])])))
        room = min(
            engine.most_mixed_pairs,
            engine.most_pairs,
            _MOST_WORDS_TIMES_PAIRS // (batch_words + words),
        )
        if batch and len(batch) + len(group) > room:
            yield batch
            batch, batch_words = [], 0
        most = max(1, min(engine.most_pairs, _MOST_WORDS_TIMES_PAIRS // words))
        while len(group) > most:
            yield group[:most]
            del group[:most]
        batch += group
        batch_words += words
    yield batch
