"""Decides which entries of a list are words. The driver and the words job share this code."""

from __future__ import annotations

import re
from unicodedata import normalize

from wordladder.jobs.kernels.spelling import PADDING, Spelling
from wordladder.jobs.kernels.tallies import Tally
from wordladder.jobs.kernels.word_runs import run_in

# A word costs the square of its length: n letters give n wildcard keys of n letters each.
WORD_LETTERS = 256
# One letter may be written as up to four code points, before they are composed.
_LONGEST_ENTRY = 4 * WORD_LETTERS
_PLAIN_BYTES = b"abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ\n"
# A word and then marks or numbers, as in `cot%` and `stone*12,3,4`.
MARKED_WORD = r"^([^\W\d_]+)[\W\d]*$"


def content_of(line: str) -> str:
    """A line without its padding and its comment. A `#` inside an entry starts no comment."""
    line = line.strip(PADDING)
    if "#" not in line:
        return line
    if line.startswith("#"):
        return ""
    return line.partition(" # ")[0].partition("\t# ")[0].rstrip(PADDING)


class Cleaner:
    """Keeps or skips each entry. It only counts the odd ones; a subclass may describe them.

    `pattern` finds the entry on each line. With `whole_lines`, no entry is split as a run.
    """

    def __init__(
        self,
        spelling: Spelling,
        drop_proper_names: bool = False,
        pattern: str | None = None,
        whole_lines: bool = False,
    ) -> None:
        self.spelling = spelling
        self._drop_proper_names, self._whole_lines = drop_proper_names, whole_lines
        self.pattern = None if pattern is None else re.compile(pattern)
        self._word_group = _word_group(self.pattern) if self.pattern else 0
        self.dropped_names = False
        self.skipped = self.marked = self.runs = self.long_words = 0

    def word_of(self, entry: str, line: int | None = None) -> str:
        """The word that an entry spells, or "" if it is blank or left out."""
        is_plain = entry.isascii() and entry.isalpha() and entry.islower()
        if is_plain and len(entry) <= WORD_LETTERS:
            return self.keep(entry, entry, line)
        # Composing a long series of combining marks takes quadratic time. So only the start of a
        # very long entry is examined.
        is_overlong = len(entry) > _LONGEST_ENTRY and len(entry.strip(PADDING)) > _LONGEST_ENTRY
        word = self.spelling.fold(entry.strip(PADDING)[:_LONGEST_ENTRY] if is_overlong else entry)
        if not self.spelling.accepts(word):
            if entry := entry.strip(PADDING):
                self.skip(
                    entry, line, "not_printable" if self.spelling.keep_symbols else "not_letters"
                )
            return ""
        if is_overlong or len(word) > WORD_LETTERS:
            self.refuse_long_word(word, line)
            return ""
        if self._drop_proper_names and entry != entry.lower():
            self.dropped_names = True
            self.leave_out(entry, line, "proper_name")
            return ""
        return self.keep(word, entry, line)

    def words_in(self, entry: str, line: int | None = None) -> list[str]:
        """The words in an entry: none, one, or many if the entry is a run (see `word_runs.py`)."""
        if self._whole_lines or not (run := run_in(entry)):
            return [word] if (word := self.word_of(entry, line)) else []
        self.count_run(entry, len(run), line)
        return [word for cell in run if (word := self.word_of(cell, line))]

    def content(self, text: str, line: int) -> str:
        """What `content_of` gives. The line's comment is left out."""
        if "#" not in text:
            return text.strip(PADDING)
        content = content_of(text)
        self.leave_out(text.strip(PADDING)[len(content) :], line, "comment")
        return content

    def matched_word(self, pattern: re.Pattern[str], text: str, line: int) -> tuple[str, str]:
        """The word that the pattern finds on a line, and its count as text. Either may be ""."""
        bare = text.strip(PADDING)
        if not bare or (bare[0] == "#" and "#" not in pattern.pattern):
            self.leave_out(bare, line, "comment")
            return "", ""
        if len(text) <= _LONGEST_ENTRY:
            text = normalize("NFC", text)
        found = pattern.search(text) or pattern.search(text.strip(PADDING))
        if not found or not (entry := (found[self._word_group] or "").strip(PADDING)):
            self.skip(bare, line, "no_match")
            return "", ""
        count = found["count"] if "count" in pattern.groupindex else ""
        return self.word_of(entry, line), count or ""

    def words_on(self, text: str, line: int) -> list[str]:
        """The words on one line of a list that has an entry on each line."""
        if self.pattern:
            return [word] if (word := self.matched_word(self.pattern, text, line)[0]) else []
        return self.words_in(self.content(text, line), line)

    def words_of(self, passage: tuple[int, str]) -> list[str]:
        """The words of a passage that has one entry on each line, in order.

        A passage is the number of its first line, and text that ends in a line feed.

        The result is the same as from `words_on` for each line, but it comes faster.
        The whole passage is folded at once, which folds each line as it would be folded alone. A
        line that is then only letters is a word. Only the other lines are read one by one.
        """
        first_line, text = passage
        if self.pattern or self.needs_care(text):
            lines = enumerate(text.split("\n"), first_line)
            return [word for at, line in lines for word in self.words_on(line, at)]
        folded = self.spelling.fold_letters(text)
        if _is_only_letters(folded):
            return folded.split()
        words = folded.split("\n")
        entries = text.split("\n")
        kept: list[str] = []
        start = 0
        for at in [at for at, word in enumerate(words) if not word.isalpha()]:
            kept += words[start:at]
            kept += self.words_in(self.content(entries[at], first_line + at), first_line + at)
            start = at + 1
        return kept + words[start:]

    def keep(self, word: str, entry: str, line: int | None) -> str:
        return word

    def skip(self, entry: str, line: int | None, reason: str) -> None:
        """Leaves out and counts an entry that is not a word."""
        self.skipped += 1
        if reason == "not_letters" and not entry[-1].isalpha() and re.match(MARKED_WORD, entry):
            self.marked += 1
        self.leave_out(entry, line, reason)

    def leave_out(self, text: str, line: int | None, reason: str) -> None:
        """Every piece of a list that is not kept passes through here."""

    def tally(self, words: int) -> Tally:
        return Tally(words, self.skipped, self.marked, self.runs, self.long_words)

    def count_run(self, entry: str, words: int, line: int | None) -> None:
        self.runs += 1

    def refuse_long_word(self, word: str, line: int | None) -> None:
        self.long_words += 1

    def needs_care(self, text: str) -> bool:
        """Whether a line of only letters could still be too long, or be a proper name to drop."""
        if self._drop_proper_names and text != text.lower():
            return True
        # Composing can turn one code point into three, so outside ASCII a line is safe up to a
        # third of the limit. Divide the text into stretches of half the safe length. A longer line
        # covers a whole stretch, and so leaves that stretch with no line end.
        stretch = WORD_LETTERS // (2 if text.isascii() else 6)
        find = text.find
        return any(find("\n", at, at + stretch) < 0 for at in range(0, len(text), stretch))


def _word_group(pattern: re.Pattern[str]) -> int:
    """The group named `word`, or else the first that is not the count, or else the whole match."""
    others = [at for at in range(1, pattern.groups + 1) if at != pattern.groupindex.get("count")]
    return pattern.groupindex.get("word", others[0] if others else 0)


def _is_only_letters(folded: str) -> bool:
    if folded.isascii():
        return not folded.encode("ascii").translate(None, _PLAIN_BYTES)
    return folded.replace("\n", "").isalpha()
