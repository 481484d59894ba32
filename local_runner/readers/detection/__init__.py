"""Guesses the shape of a word list from a sample. It reads no words.

A shape must fit most of the sample, and every guess leaves a note. A file that could be read in two
ways is refused. As the file is read, `../doubts.py` checks the guess against every line.
"""

from __future__ import annotations

import re

from wordladder.readers.detection.plain_lists import (
    detect_entry_per_line,
    detect_hunspell,
    detect_sequences,
)
from wordladder.readers.detection.sample import Sample, share
from wordladder.readers.list_file import LANGUAGES, ListFile
from wordladder.readers.shapes import Shape

# The start of an array in source code, such as `const WORDS: string[] = new Set([`.
_ASSIGNED = r"export default|[\w$. ]{1,60}(:[^=]{1,60})?="
_DECLARATION = rf"""({_ASSIGNED}) *([\w.<> ]{{0,30}}\()?[\[{{(]+ *($|["'/#])"""


def detect(file: ListFile, sample: Sample) -> Shape | None:
    """The first shape that fits, or None for JSON and source code."""
    if re.match(r"<(!doctype|html|\?xml)", sample.texts[0], re.IGNORECASE):
        raise file.source.ambiguity(
            "is a web page or XML, not a list; get the plain text (raw) file, or take the words"
            r" between its tags with --pattern '>(\w+)<'"
        )
    letters = share(str.isalpha, sample.body)
    if _is_document(file, sample, letters):
        return None
    shape: Shape | None = detect_sequences(file, sample)
    if shape and not file.reading.spelling.keep_case:
        file.note("read the sequences in lower case; --keep-case keeps them as they are written")
    shape = shape or detect_hunspell(file, sample)
    if not shape and letters <= 0.8:
        from wordladder.readers.detection.rows import detect_rows

        shape = detect_rows(file, sample)
    return shape or detect_entry_per_line(file, sample)


def _is_document(file: ListFile, sample: Sample, letters: float) -> bool:
    code = [text for text in sample.texts if not text.startswith("//")] or sample.texts
    if file.suffix in LANGUAGES and any("=" in text or "[" in text for text in code):
        return True
    starts = code if letters < 0.5 else code[:1]
    if any(not text.isalpha() and re.match(_DECLARATION, text) for text in starts):
        return True
    if not any(text[0] in "[{" for text in code[:3]):
        return False
    if any(re.match(r'[\[{]+\s*"', text) for text in code[:3]):
        return True
    if code[0] in ("[", "{") and file.suffix != ".json":
        return letters < 0.5  # a sorted list that includes symbols may begin with a bracket
    is_closed = file.passages[-1].text.rstrip().endswith(("]", "}"))
    return code[0][0] in "[{" and (
        file.suffix == ".json"
        or bool(re.match(r""".\s*["'\[\]{}]""", code[0]))
        or (is_closed and (len(sample.head) == 1 or not code[0].endswith(("]", "}"))))
    )
