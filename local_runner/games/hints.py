"""The next word for a player who is stuck."""

from __future__ import annotations

from wordladder.games.vocabulary import Vocabulary
from wordladder.search.solver import Rules, Solver


def next_word(solver: Solver, vocabulary: Vocabulary, word: str, end: str) -> str | None:
    """The next word of the most familiar shortest ladder that enters no banned word."""
    word, end = solver.fold(word), solver.fold(end)
    banned = (vocabulary.avoid | (vocabulary.offensive - {end})) - {word}
    ladders = solver.solve(word, end, Rules(banned))._checked_ladders()
    return ladders.commonest(vocabulary.rarity_of)[1] if ladders.steps else None
