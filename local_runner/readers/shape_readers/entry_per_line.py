"""Reads a list that has one entry on each line, or that can be turned into one as it streams."""

from __future__ import annotations

from collections.abc import Iterable, Iterator

from wordladder.readers.entries import Sieve
from wordladder.readers.list_file import ListFile
from wordladder.readers.passages import Passage, lines_of
from wordladder.readers.ratings import ListedWords, numbers_of, places_of
from wordladder.readers.shapes import EntryPerLine, Sequences

# If the list is refused, its first lines show which pattern would read it.
_PASSAGES_FOR_ADVICE = 100


def read_entry_per_line(
    file: ListFile, shape: EntryPerLine | Sequences, sieve: Sieve
) -> ListedWords:
    """Removes most passages from the file as it reads, so that a large list is not held twice."""
    waiting, file.passages = list(reversed(file.passages)), file.passages[:_PASSAGES_FOR_ADVICE]
    passages = entry_passages(file, (waiting.pop() for _ in range(len(waiting))), shape, sieve)
    if sieve.pattern and file.reading.has_count_group:
        found = (sieve.matched_word(sieve.pattern, text, at) for at, text in lines_of(passages))
        return _counted(file, [(word, count) for word, count in found if word])
    words = []
    for passage in passages:
        words += sieve.words_of(passage)
    return ListedWords(words)


def entry_passages(
    file: ListFile, passages: Iterable[Passage], shape: EntryPerLine | Sequences, sieve: Sieve
) -> Iterator[Passage]:
    """The passages with only the entries left in them, each on the line where it begins."""
    if isinstance(shape, Sequences):
        from wordladder.readers.shape_readers.sequences import sequence_passages

        yield from sequence_passages(file.source, passages, shape, sieve)
        return
    first_line = shape.top.first_line
    for number, text in passages:
        if number < first_line:
            *above, text = text.split("\n", first_line - number)
            number += len(above)
        yield Passage(number, text)


def _counted(file: ListFile, found: list[tuple[str, str]]) -> ListedWords:
    words, counts = [word for word, _ in found], numbers_of([count for _, count in found])
    if unrated := counts.count(None):
        file.source.note(f"{unrated:,} of {len(words):,} words have no count, and so are rarest")
    pairs = zip(words, counts, strict=True)
    return ListedWords(
        words, places_of((word, -count) for word, count in pairs if count is not None)
    )
