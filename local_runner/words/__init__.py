"""Reads word lists, pairs and judge files. Every command and engine shares these readers."""
