"""Reads word lists, pairs and judge files. Every command and engine shares these readers.

A word list goes through four stages, which `lists.py` joins together:

1. `passages.py` turns bytes into lines of text, with `source.py`, `compression.py` and
   `encoding.py`.
2. `detection/` looks at a sample of the lines and returns a shape from `shapes.py`.
3. `shape_readers/` has one reader for each shape, which finds the entries.
4. `entries.py` decides which entries are words, with `jobs/kernels/cleaning.py`.

`list_sources.py` finds the files of a folder or a glob, and `list_text.py` joins their text.
`list_size.py` and `large_lists.py` serve the lists that a job cleans.

To add a file format, add its shape to `shapes.py`, a guess to `detection.detect`, and a reader to
`shape_readers.read_shape`. `pair_files.py` and `judge_files.py` read the two other kinds of file.
"""
