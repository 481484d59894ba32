"""Decides which entries of a list are words. The driver and the words job share this code."""

from __future__ import annotations

from wordladder.jobs.kernels.spelling import PADDING, Spelling
from wordladder.jobs.kernels.word_runs import run_in

# A word costs the square of its length: n letters give n wildcard keys of n letters each.
WORD_LETTERS = 256
# One letter may be written as up to four code points, before they are composed.
_LONGEST_ENTRY = 4 * WORD_LETTERS
_PLAIN_BYTES = b"abcdefghijklmnopqrstuvwxyz\n"


def content_of(line: str) -> str:
    """A line without its padding and its comment. A `#` inside an entry starts no comment."""
    line = line.strip(PADDING)
    if "#" not in line:
        return line
    if line.startswith("#"):
        return ""
    return line.partition(" # ")[0].partition("\t# ")[0].rstrip(PADDING)


class Cleaner:
    """Keeps or skips each entry. It only counts the odd ones; a subclass may describe them."""

    def __init__(self, spelling: Spelling, drop_proper_names: bool = False) -> None:
        self.spelling = spelling
        self._drop_proper_names = drop_proper_names
        self.dropped_names = False
        self.skipped = self.runs = self.long_words = 0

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
        if is_overlong or len(word) > WORD_LETTERS:
            self.refuse_long_word(word, line)
            return ""
        if self._drop_proper_names and entry != entry.lower():
            self.dropped_names = True
            return ""
        return word

    def words_in(self, entry: str, line: int | None = None) -> list[str]:
        """The words in an entry: none, one, or many if the entry is a run (see `word_runs.py`)."""
        if not (run := run_in(entry)):
            return [word] if (word := self.word_of(entry, line)) else []
        self.count_run(entry, len(run), line)
        return [word for cell in run if (word := self.word_of(cell, line))]

    def words_of(self, passage: tuple[int, str]) -> list[str]:
        """The words of a passage that has one entry on each line, in order.

        A passage is the number of its first line, and text that ends in a line feed.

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

    def count_run(self, entry: str, words: int, line: int | None) -> None:
        self.runs += 1

    def refuse_long_word(self, word: str, line: int | None) -> None:
        self.long_words += 1

    def _needs_care(self, text: str) -> bool:
        """Whether a line of only letters could still be too long, or be a proper name to drop."""
        if self._drop_proper_names and text != text.lower():
            return True
        # Composing can turn one code point into three, so outside ASCII a line is safe up to a
        # third of the limit. Divide the text into stretches of half the safe length. A longer line
        # covers a whole stretch, and so leaves that stretch with no line end.
        stretch = WORD_LETTERS // (2 if text.isascii() else 6)
        find = text.find
        return any(find("\n", at, at + stretch) < 0 for at in range(0, len(text), stretch))


def _is_only_letters(folded: str) -> bool:
    if folded.isascii():
        return not folded.encode("ascii").translate(None, _PLAIN_BYTES)
    return folded.replace("\n", "").isalpha()
