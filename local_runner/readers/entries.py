"""The notes and errors about a list's entries. `jobs/kernels/cleaning.py` finds the words."""

from __future__ import annotations

from wordladder.errors import InputError
from wordladder.jobs.kernels.cleaning import WORD_LETTERS, Cleaner
from wordladder.jobs.kernels.spelling import Spelling
from wordladder.readers.source import Source
from wordladder.text import excerpt

_EXAMPLES = 3


class Sieve(Cleaner):
    """Keeps or skips each entry of one list, and tells the user about the odd ones."""

    def __init__(self, source: Source, spelling: Spelling, drop_proper_names: bool = False) -> None:
        super().__init__(spelling, drop_proper_names)
        self._source = source
        self._examples: list[str] = []

    @property
    def has_all_examples(self) -> bool:
        return len(self._examples) == _EXAMPLES

    def count_run(self, entry: str, words: int, line: int | None) -> None:
        super().count_run(entry, words, line)
        if self.runs == 1:
            self._source.note(
                f"read the {words:,} words of {excerpt(entry)} one by one, as for any run", line
            )

    def refuse_long_word(self, word: str, line: int | None) -> None:
        raise self._source.error(
            f"{excerpt(word)} is longer than {WORD_LETTERS} letters, which is the limit for a word",
            line,
        )

    def skip(self, entry: str) -> None:
        super().skip(entry)
        if len(self._examples) < _EXAMPLES and excerpt(entry) not in self._examples:
            self._examples.append(excerpt(entry))

    def note_skipped(self) -> None:
        if self.skipped:
            self._source.note(f"skipped {self._what_was_skipped()}")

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
        count = "1 entry that is" if self.skipped == 1 else f"{self.skipped:,} entries that are"
        examples = ", ".join(self._examples)
        if self.spelling.keep_symbols:
            return f"{count} not printable text ({examples})"
        return f"{count} not all letters ({examples}); --keep-symbols keeps such entries"
