"""Reads every file that a user gives. All commands and engines share these readers.

A word list goes through four stages, which `lists.py` joins together:

1. `list_text.py` turns the files' bytes into lines of text. It unpacks and decodes them.
2. The list gets a shape from `shapes.py`. The user states it (`list_formats.py`), or `detection/`
   guesses it from a sample.
3. `shape_readers/` has one reader for each shape, which finds the entries.
4. `entries.py` decides which entries are words, with `jobs/kernels/cleaning.py`.

A reader hands whatever it does not keep to `Sieve.leave_out`, with a reason. If the shape was
guessed, `doubts.py` refuses the list when the guess drops what look like words.

`list_sources.py` finds the files of a folder or a glob. `list_size.py` and `large_lists.py` serve
the lists that a job cleans. `side_lists.py` reads frequencies and words to avoid.

The other kinds of file each have a module named `*_files.py`. Those for pairs and ladders are built
on `table_files.py`.
"""
