"""The text of one word list, which detection and the shape readers both work on."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Sequence
from typing import TYPE_CHECKING

from wordladder.jobs.kernels.spelling import PADDING
from wordladder.readers.passages import Line, Passage, lines_of
from wordladder.readers.shapes import Note
from wordladder.readers.source import Source

if TYPE_CHECKING:
    from wordladder.readers.json_document import JsonDocument

_RULE_CHARACTERS = 2000


class ListFile:
    """A word list that has been expanded and decoded."""

    def __init__(self, source: Source, passages: Sequence[Passage]) -> None:
        self.source = source
        self.passages = passages
        self._json: JsonDocument | None = None

    def lines_from(self, first: int) -> Iterator[Line]:
        """The lines from number `first` on, without ruled lines such as `-----`."""
        lines = lines_of(self.passages)
        return (line for line in lines if line.number >= first and not is_ruled(line.text))

    @property
    def json(self) -> JsonDocument:
        """The file parsed as JSON. It is kept, so that detection and reading share one parse."""
        from wordladder.readers.json_document import JsonDocument

        if self._json is None:
            self._json = JsonDocument(self.source, list(self.passages))
        return self._json

    def give_notes(self, notes: Iterable[Note]) -> None:
        for text, line in notes:
            self.source.note(text, line)


def is_ruled(text: str) -> bool:
    """Whether a line only underlines a title, or is Markdown that frames a table or code."""
    return len(text) < _RULE_CHARACTERS and bool(
        text.startswith("```")
        or (("---" in text or "===" in text) and not text.strip(PADDING + "-=|+:"))
    )
