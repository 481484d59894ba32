"""The text of one word list, which detection and the shape readers both work on."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Sequence
from typing import TYPE_CHECKING

from wordladder.jobs.kernels.spelling import PADDING
from wordladder.readers.passages import Line, Passage, lines_of
from wordladder.readers.source import Source

if TYPE_CHECKING:
    from wordladder.readers.affixes import Affixes
    from wordladder.readers.documents import Document
    from wordladder.readers.entries import Skipped
    from wordladder.readers.lists import Reading
    from wordladder.readers.shapes import Shape

LANGUAGES = {
    **dict.fromkeys([".js", ".mjs", ".cjs", ".jsx"], "javascript"),
    **dict.fromkeys([".ts", ".mts", ".tsx"], "typescript"),
    ".py": "python",
}
_RULES = "---", "===", "```"
_RULE_CHARACTERS = 2000


class ListFile:
    """A word list, and what is known about it. `ListText` finds that out as it reads the files."""

    def __init__(self, source: Source, reading: Reading, is_side_list: bool = False) -> None:
        self.source, self.reading, self.is_side_list = source, reading, is_side_list
        self.passages: Sequence[Passage] = ()
        self.suffix = source.suffix  # for an archive, that of the list in it
        self.own_shape: Shape | None = None  # if the files state their shape, as Parquet does
        self.affixes: Affixes | None = None
        self.unread: list[Skipped] = []  # whole files and columns that the passages lack
        self.notes: list[tuple[str, int | None]] = []
        self._document: Document | None = None

    @property
    def is_guessed(self) -> bool:
        """Whether neither the user nor the file has stated the list's shape."""
        return not (self.reading.list_format or self.reading.pattern or self.own_shape)

    @property
    def is_spreadsheet(self) -> bool:
        return self.suffix in (".csv", ".tsv") or self.reading.list_format in ("csv", "tsv")

    def lines_from(
        self, first: int, leave_out: Callable[[str, int, str], None] | None = None
    ) -> Iterator[Line]:
        """The lines from number `first` on, without ruled lines such as `-----`."""
        for passage in self.passages:
            if passage.first_line >= first and not any(x in passage.text for x in _RULES):
                yield from lines_of([passage])
                continue
            for number, text in lines_of([passage]):
                if number >= first and not is_ruled(text):
                    yield Line(number, text)
                elif number >= first and leave_out:
                    leave_out(text, number, "markup")

    @property
    def document(self) -> Document:
        """The file parsed as JSON or source code. Detection and reading share this one parse."""
        from wordladder.readers.documents import parsed

        if self._document is None:
            self._document = parsed(self)
        return self._document

    def note(self, remark: str, line: int | None = None) -> None:
        """Keeps a note about a guess. It is given only if the list is then read by that guess."""
        self.notes.append((remark, line))

    def give_notes(self) -> None:
        for remark, line in self.notes:
            self.source.note(remark, line)


def is_ruled(text: str) -> bool:
    """Whether a line only underlines a title, or is Markdown that frames a table or code."""
    return len(text) < _RULE_CHARACTERS and bool(
        text.startswith("```")
        or (("---" in text or "===" in text) and not text.strip(PADDING + "-=|+:"))
    )
