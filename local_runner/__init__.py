"""Shortest word ladders and all-pairs distances."""
