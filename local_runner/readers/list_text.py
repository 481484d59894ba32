"""The text of one word list, from all its parts. Each part is expanded and decoded by itself."""

from __future__ import annotations

import hashlib
from collections.abc import Callable, Iterable, Iterator, Sequence
from itertools import takewhile

from wordladder.errors import InputError
from wordladder.forks import no_fork
from wordladder.jobs.kernels.cleaning import content_of
from wordladder.readers import limits
from wordladder.readers.compression import PARQUET, ZIP, compression_of, expanded, with_head
from wordladder.readers.list_file import ListFile
from wordladder.readers.passages import (
    Passage,
    bounded,
    checked_expansion,
    decoded,
    lines_of,
    within_line_limit,
)
from wordladder.readers.shapes import Shape
from wordladder.readers.source import LINES_A_PART, Source


class ListText:
    """Gives the text of `file`, and records in `file` what it learns on the way.

    `digest` gets the raw bytes of the parts, in order.
    """

    def __init__(self, file: ListFile, digest: hashlib._Hash | None = None) -> None:
        self._file, self._source = file, file.source
        self._digest = digest
        self._has_text = False

    def read(self) -> list[Passage]:
        """All the passages, if the list is within the limits for a list in memory."""
        return within_line_limit(self._source, self._stream(is_bounded=True))

    def stream(self) -> Iterator[Passage]:
        """The passages in constant memory, with no limit. The files may be opened again."""
        return self._stream(is_bounded=False)

    def _stream(self, is_bounded: bool) -> Iterator[Passage]:
        characters = 0
        for number, part in enumerate(self._source.files):
            for shape, (line, text) in self._of_part(part, is_bounded):
                if not text:
                    continue
                if self._has_text and shape != self._file.own_shape:
                    raise part.error(
                        "differs from the parts before it in its format or its columns"
                    )
                self._has_text, self._file.own_shape = True, shape
                characters += len(text)
                if is_bounded and characters > limits.FILE_BYTES:
                    raise self._source.error(limits.too_many_bytes())
                yield Passage(number * LINES_A_PART + line, text)

    def _of_part(self, part: Source, is_bounded: bool) -> Iterator[tuple[Shape | None, Passage]]:
        blocks = self._digested(part.blocks())
        head, blocks = with_head(bounded(part, blocks) if is_bounded else blocks)
        if head.startswith(PARQUET):
            with no_fork:
                from wordladder.readers.parquet import parquet_passages
            yield from parquet_passages(self._file, part, blocks)
            return
        if head.startswith(ZIP):
            with no_fork:
                from wordladder.readers.archives import list_in_archive
            with list_in_archive(self._file, part, blocks) as inner:
                self._file.suffix = inner.suffix
                content = expanded(inner, inner.blocks())
                yield from ((None, each) for each in self._decoded(part, content, inner.affixes))
            return
        content = checked_expansion(part, blocks) if is_bounded else expanded(part, blocks)
        try:
            yield from ((None, each) for each in self._decoded(part, content, part.affixes))
        except InputError:
            # Damaged data can expand to nonsense. If so, the damage is the cause to report.
            if compression_of(head) and not is_bounded:
                for _ in expanded(part, part.blocks()):
                    pass
            raise

    def _decoded(
        self, part: Source, content: Iterable[bytes], beside: Source | None
    ) -> Iterator[Passage]:
        """`beside` is the part's own `.aff` file, which names the encoding of a dictionary."""
        file, reading = self._file, self._file.reading
        rules = beside if reading.affixes is None else Source.of(reading.affixes)
        if rules:
            with no_fork:
                from wordladder.readers.affixes import Affixes
            file.affixes = Affixes(rules)
        if file.affixes and not reading.encoding:
            return decoded(part, content, file.affixes.encoding, is_fallback=True)
        return decoded(part, content, reading.encoding, self._file.is_side_list)

    def _digested(self, blocks: Iterable[bytes]) -> Iterator[bytes]:
        for block in blocks:
            if self._digest:
                self._digest.update(block)
            yield block


def lines_above(passages: Iterable[Passage], first_line: int) -> dict[int, str]:
    """The title and the header, by line number within their part."""
    above = takewhile(lambda line: line.number < first_line, lines_of(passages))
    return {at % LINES_A_PART: content for at, text in above if (content := content_of(text))}


def without_repeated_header(
    passages: Sequence[Passage], first_line: int, leave_out: Callable[[str, int, str], None]
) -> Iterator[Passage]:
    """Blanks each line that repeats the title or the header at the same place in a later part."""
    header = lines_above(passages, first_line)
    last = max(header, default=0)
    for number, text in passages:
        if number % LINES_A_PART <= last:
            lines = text.split("\n")
            for at, line in enumerate(lines[:last], number):
                if at >= first_line and header.get(at % LINES_A_PART) == content_of(line):
                    leave_out(line, at, "header")
                    lines[at - number] = ""
            text = "\n".join(lines)
        yield Passage(number, text)
