"""Decides which entries of a list are words, and counts the entries that it skips."""

from __future__ import annotations

from wordladder.errors import InputError
from wordladder.jobs.kernels.spelling import PADDING, Spelling
from wordladder.readers import limits
from wordladder.readers.passages import Passage, content_of
from wordladder.readers.source import Source
from wordladder.readers.word_runs import run_in
from wordladder.text import excerpt

_EXAMPLES = 3
# One letter may be written as up to four code points, before they are composed.
_LONGEST_ENTRY = 4 * limits.WORD_LETTERS
_PLAIN_BYTES = b"abcdefghijklmnopqrstuvwxyz\n"


class Sieve:
    """Keeps or skips each entry of one file."""

    def __init__(self, source: Source, spelling: Spelling, drop_proper_names: bool = False) -> None:
        self.skipped = 0
        self._source = source
        self.spelling = spelling
        self._drop_proper_names = drop_proper_names
        self._dropped_names = False
        self._has_noted_run = False
        self._examples: list[str] = []

    def word_of(self, entry: str, line: int | None = None) -> str:
        """The word that an entry spells, or "" if it is blank or left out."""
        # Composing a long series of combining marks takes quadratic time. So only the start of a
        # very long entry is examined.
        is_overlong = len(entry) > _LONGEST_ENTRY and len(entry.strip(PADDING)) > _LONGEST_ENTRY
        word = self.spelling.fold(entry.strip(PADDING)[:_LONGEST_ENTRY] if is_overlong else entry)
        if not self.spelling.accepts(word):
            if entry := entry.strip(PADDING):
                self.skip(entry)
            return ""
        if is_overlong or len(word) > limits.WORD_LETTERS:
            raise self._source.error(
                f"{excerpt(word)} is longer than {limits.WORD_LETTERS} letters, which is the limit"
                " for a word",
                line,
            )
        if self._drop_proper_names and entry != entry.lower():
            self._dropped_names = True
            return ""
        return word

    def words_in(self, entry: str, line: int | None = None) -> list[str]:
        """The words in an entry: none, one, or many if the entry is a run (see `word_runs.py`)."""
        if not (run := run_in(entry)):
            return [word] if (word := self.word_of(entry, line)) else []
        if not self._has_noted_run:
            self._has_noted_run = True
            self._source.note(
                f"read the {len(run):,} words of {excerpt(entry)} one by one, as for any run",
                line,
            )
        return [word for cell in run if (word := self.word_of(cell, line))]

    def words_of(self, passage: Passage) -> list[str]:
        """The words of a passage that has one entry on each line, in order.

        The result is the same as from `words_in` on the content of each line, but it comes faster.
        The whole passage is folded at once, which folds each line as it would be folded alone. A
        line that is then only letters is a word. Only the other lines go through `words_in`.
        """
        first_line, text = passage
        if self._needs_care(text):
            lines = enumerate(text.split("\n"), first_line)
            return [word for at, line in lines for word in self.words_in(content_of(line), at)]
        folded = self.spelling.fold_letters(text)
        if _is_only_letters(folded):
            return folded.split()
        words = folded.split("\n")
        entries = text.split("\n")
        kept: list[str] = []
        start = 0
        for at in [at for at, word in enumerate(words) if not word.isalpha()]:
            kept += words[start:at]
            kept += self.words_in(content_of(entries[at]), first_line + at)
            start = at + 1
        return kept + words[start:]

    def skip(self, entry: str) -> None:
        self.skipped += 1
        if len(self._examples) < _EXAMPLES and excerpt(entry) not in self._examples:
            self._examples.append(excerpt(entry))

    def note_skipped(self) -> None:
        if self.skipped:
            self._source.note(f"skipped {self._what_was_skipped()}")

    def no_words(self) -> InputError:
        """The error for a list in which no word was kept."""
        if self._dropped_names:
            return self._source.error(
                "has no words without capitals; leave out --drop-proper-names"
            )
        if self.skipped:
            return self._source.error(f"has no words, only {self._what_was_skipped()}")
        return self._source.error("is empty: it has no words")

    def _needs_care(self, text: str) -> bool:
        """Whether a line of only letters could still be too long, or be a proper name to drop."""
        if self._drop_proper_names and text != text.lower():
            return True
        # Composing can turn one code point into three, so outside ASCII a line is safe up to a
        # third of the limit. Divide the text into stretches of half the safe length. A longer line
        # covers a whole stretch, and so leaves that stretch with no line end.
        stretch = limits.WORD_LETTERS // (2 if text.isascii() else 6)
        find = text.find
        return any(find("\n", at, at + stretch) < 0 for at in range(0, len(text), stretch))

    def _what_was_skipped(self) -> str:
        count = "1 entry that is" if self.skipped == 1 else f"{self.skipped:,} entries that are"
        examples = ", ".join(self._examples)
        if self.spelling.keep_symbols:
            return f"{count} not printable text ({examples})"
        return f"{count} not all letters ({examples}); --keep-symbols keeps such entries"


def _is_only_letters(folded: str) -> bool:
    if folded.isascii():
        return not folded.encode("ascii").translate(None, _PLAIN_BYTES)
    return folded.replace("\n", "").isalpha()
