"""Writes a `--pattern` for a list that was refused. It is offered only if it works on the list."""

from __future__ import annotations

import re
import shlex
from collections import Counter
from itertools import pairwise

from wordladder.jobs.kernels.cleaning import MARKED_WORD
from wordladder.readers.detection.sample import Sample
from wordladder.readers.list_file import ListFile
from wordladder.readers.shapes import WordColumn
from wordladder.text import excerpt

_ONLY_WORD = r"^[\W\d_]*([^\W\d_]+)[\W\d_]*$"


def pattern_advice(file: ListFile, more_than: int = 0) -> str:
    """Offers a pattern that fits most of the first lines and finds enough words there, or is ""."""
    texts = Sample(file.passages).texts
    for pattern in (MARKED_WORD, _after_usual_start(texts), _ONLY_WORD):
        found = [each for text in texts if (each := re.search(pattern, text)) and each[1].isalpha()]
        if len(found) * 2 > len(texts) and len({each[1] for each in found}) > more_than:
            example = next((each for each in found if each[1] != each.string), found[0])
            line, word = excerpt(example.string), excerpt(example[1])
            return f"--pattern {shlex.quote(pattern)} reads {line} as {word}"
    return ""


def column_pattern(shape: WordColumn, separator: str) -> str:
    """The option that takes a table's column of words from every line, whatever its quotes."""
    mark = r"\t" if separator == "\t" else re.escape(separator)
    not_header = f'(?!"?{re.escape(shape.header[0])}"?{mark})' if shape.header else ""
    earlier_cells = f"[^{mark}]*{mark}" * shape.column
    return "--pattern " + shlex.quote(f'^{not_header}{earlier_cells}"?([^"{mark}]+)')


def _after_usual_start(texts: list[str]) -> str:
    """A pattern for the word that follows what most lines begin with, such as `word=`."""
    starts = Counter(_shared_start(*pair) for pair in pairwise(texts))
    start = max(filter(None, starts), key=starts.__getitem__, default="")
    rests = [text[len(start) :] for text in texts if text.startswith(start)]
    ends = Counter(re.sub(r"^[\w'-]*\w", "", rest)[:1] for rest in rests)
    end = max(ends, key=ends.__getitem__, default="")
    # A start such as `hot ` may only be the first word of some phrases.
    if not start or (re.fullmatch(r"[^\W\d]+ ", start) and len(rests) < len(texts) - 1):
        return MARKED_WORD
    return f"^{re.escape(start)}" + (f"([^{re.escape(end)}]+)" if end else "(.+)")


def _shared_start(first: str, second: str) -> str:
    """What two lines begin with, up to the word in which they differ."""
    same = next((at for at, (a, b) in enumerate(zip(first, second, strict=False)) if a != b), 0)
    return re.sub(r"\w+$", "", first[: min(same, 60)])
