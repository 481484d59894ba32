"""Puzzles, for makers of word games."""
