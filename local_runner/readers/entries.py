"""The account of one list: what was left out and why. `jobs/kernels/cleaning.py` finds words."""

from __future__ import annotations

from collections.abc import Callable
from typing import TYPE_CHECKING, NamedTuple

from wordladder.errors import InputError
from wordladder.jobs.kernels.cleaning import MARKED_WORD, WORD_LETTERS, Cleaner
from wordladder.jobs.kernels.spelling import PADDING
from wordladder.readers.source import Source
from wordladder.text import excerpt

if TYPE_CHECKING:
    from wordladder.readers.lists import Reading

_EXAMPLES = 3


class Skipped(NamedTuple):
    """A piece of a list that was left out. docs/input.md lists the reasons."""

    file: str
    line: int | None
    text: str
    reason: str


class Sieve(Cleaner):
    """Keeps or skips each entry of one list, and tells the user about the odd ones."""

    def __init__(self, source: Source, reading: Reading) -> None:
        super().__init__(
            reading.spelling, reading.drop_proper_names, reading.pattern, reading.whole_lines
        )
        self._source, self._on_skip = source, reading.on_skip
        self._lengths = reading.lengths if reading.on_skip else None
        self._examples: list[str] = []
        self._left_out: list[tuple[int, str, str]] = []
        # Whether anyone is told of what is left out. If not, a reader need not look for it.
        self.is_watched = reading.on_skip is not None
        # The first marked word that was skipped, or else the first skipped entry, with its line.
        self.telling_example: tuple[str, int | None] = ("", None)
        # Finds the line of some text. The items of a document come with no line numbers.
        self.line_of: Callable[[str], int] = lambda _: 0

    @property
    def has_all_examples(self) -> bool:
        return len(self._examples) == _EXAMPLES

    def leave_out(self, text: str, line: int | None, reason: str) -> None:
        if self.is_watched and (text := text.strip(PADDING)):
            self._left_out.append((line or self.line_of(text), text, reason))

    def report(self) -> None:
        """Hands on what has been left out since the last report, in the order of the lines."""
        left_out, self._left_out = self._left_out, []
        if self._on_skip:
            for line, text, reason in sorted(left_out, key=lambda each: each[0]):
                self._on_skip(Skipped(*self._source.place(line), text, reason))

    def keep(self, word: str, entry: str, line: int | None) -> str:
        # The word stays for now. Words of other lengths are removed once all the lists are read.
        if self._lengths is not None and len(word) not in self._lengths:
            self.leave_out(entry, line, "length")
        return word

    def needs_care(self, text: str) -> bool:
        return self._lengths is not None or super().needs_care(text)

    def count_run(self, entry: str, words: int, line: int | None) -> None:
        super().count_run(entry, words, line)
        if self.runs == 1:
            self._source.note(
                f"read the {words:,} words of {excerpt(entry)} one by one, as for any run", line
            )

    def refuse_long_word(self, word: str, line: int | None) -> None:
        raise self._source.error(
            f"{excerpt(word)} is longer than {WORD_LETTERS} letters, which is the limit for a word",
            line or self.line_of(word),
        )

    def skip(self, entry: str, line: int | None, reason: str) -> None:
        had_marked = self.marked
        super().skip(entry, line, reason)
        if self.skipped == 1 or (self.marked and not had_marked):
            self.telling_example = entry, line
        if len(self._examples) < _EXAMPLES and excerpt(entry) not in self._examples:
            self._examples.append(excerpt(entry))

    def note_skipped(self, advice: str = "") -> None:
        if self.skipped:
            self._source.note(f"skipped {self._what_was_skipped()}{advice}")

    def advice_on_marks(self) -> str:
        """For a list with an entry on each line: how to keep entries such as `cot%`."""
        if not self.marked or self.pattern:
            return ""
        return f", and --pattern '{MARKED_WORD}' takes marks off the end of a word"

    def no_words(self) -> InputError:
        """The error for a list in which no word was kept."""
        if self.dropped_names:
            return self._source.error(
                "has no words without capitals; leave out --drop-proper-names"
            )
        if self.skipped:
            return self._source.error(f"has no words, only {self._what_was_skipped()}")
        return self._source.error("is empty: it has no words")

    def _what_was_skipped(self) -> str:
        examples = ", ".join(self._examples)
        if self.pattern:
            lines = "1 line" if self.skipped == 1 else f"{self.skipped:,} lines"
            return f"{lines} in which --pattern finds no word ({examples})"
        count = "1 entry that is" if self.skipped == 1 else f"{self.skipped:,} entries that are"
        if self.spelling.keep_symbols:
            return f"{count} not printable text ({examples})"
        return f"{count} not all letters ({examples}); --keep-symbols keeps such entries"
