"""Chooses pairs so that words repeat as seldom as can be managed, and pairs never do."""

from __future__ import annotations

import heapq
from collections import Counter, deque
from collections.abc import Callable, Iterator, Sequence
from itertools import islice

from wordladder.jobs.kernels.ladders import Pair

PartnersOf = Callable[[str], Sequence[str]]


def spread_pairs(words: Sequence[str], partners_of: PartnersOf, wanted: int) -> list[Pair]:
    """Up to `wanted` pairs. Partnership is mutual, and earlier words and partners come first."""
    pairs = _disjoint_pairs(words, partners_of, wanted)
    pairs += islice(_further_pairs(words, partners_of, tuple(pairs)), wanted - len(pairs))
    ends: Counter[str] = Counter()
    for at, (start, end) in enumerate(pairs):
        if ends[start] < ends[end]:
            pairs[at] = end, start
        ends[pairs[at][1]] += 1
    return pairs


def _disjoint_pairs(words: Sequence[str], partners_of: PartnersOf, wanted: int) -> list[Pair]:
    """Pairs that share no word: first come first served, then by re-pairing those in the way."""
    mate: dict[str, str] = {}
    left_over = []
    for word in words:
        if len(mate) >= 2 * wanted:
            break
        if word in mate:
            continue
        if free := next((each for each in partners_of(word) if each not in mate), None):
            mate[word], mate[free] = free, word
        elif partners_of(word):
            left_over.append(word)
    tried: set[str] = set()
    for word in left_over:
        if (
            len(mate) < 2 * wanted
            and word not in mate
            and _make_room(word, partners_of, mate, tried)
        ):
            tried.clear()
    pairs: dict[str, str] = {}
    for word, other in mate.items():
        if other not in pairs:
            pairs[word] = other
    return list(pairs.items())


def _make_room(word: str, partners_of: PartnersOf, mate: dict[str, str], tried: set[str]) -> bool:
    """Looks for a chain of swaps that ends on a free word: an augmenting path."""
    wanted_by: dict[str, str] = {}
    seekers = deque([word])
    while seekers:
        seeker = seekers.popleft()
        for partner in partners_of(seeker):
            if partner in tried or partner == word:
                continue
            wanted_by[partner] = seeker
            if partner in mate:
                tried.update((partner, mate[partner]))
                seekers.append(mate[partner])
                continue
            while partner:
                seeker = wanted_by[partner]
                let_go = mate.get(seeker, "")
                mate[seeker], mate[partner] = partner, seeker
                partner = let_go
            return True
    return False


def _further_pairs(
    words: Sequence[str], partners_of: PartnersOf, chosen: Sequence[Pair]
) -> Iterator[Pair]:
    """Every other pair: each time the least used word, with its least used partner."""
    taken = {frozenset(pair) for pair in chosen}
    uses = Counter(word for pair in chosen for word in pair)
    queue = sorted((uses[word], at, word) for at, word in enumerate(words))
    while queue:
        queued_uses, at, word = heapq.heappop(queue)
        if queued_uses == uses[word]:
            left = [each for each in partners_of(word) if frozenset((word, each)) not in taken]
            if not left:
                continue
            pair = word, min(left, key=uses.__getitem__)
            taken.add(frozenset(pair))
            uses.update(pair)
            yield pair
        heapq.heappush(queue, (uses[word], at, word))
