"""What the driver and the words job tell each other: the job's input, and its counts."""

from __future__ import annotations

from operator import sub
from typing import NamedTuple

# The job counts each list under a label. A list that the driver copied is labelled by its number.
IN_PLACE = "in-place"  # all the lists that tasks read where they lie
CLEAN = "clean"  # words that the driver has cleaned already
# Fewer skipped entries than this say little about a list.
_MANY = 10


class Tally(NamedTuple):
    """What the words job found in a list."""

    words: int = 0  # with repeats
    skipped: int = 0
    marked: int = 0  # skipped entries that are a word and then marks, such as `cot%`
    runs: int = 0
    long_words: int = 0
    # Batches of lines that may not be plain UTF-8. Only the driver's decoder can judge them.
    doubts: int = 0

    @property
    def has_too_few_words(self) -> bool:
        """Whether the list may be misread. An ordinary list skips only a minority of entries."""
        if self.marked > self.words or (self.skipped and not self.words):
            return True
        is_many_marked = self.marked >= _MANY and self.marked * 4 > self.words
        return is_many_marked or (self.skipped >= _MANY and self.skipped > 2 * self.words)

    def plus(self, other: Tally) -> Tally:
        return Tally(*map(sum, zip(self, other)))

    def minus(self, other: Tally) -> Tally:
        return Tally(*map(sub, self, other))

    def to_text(self) -> str:
        return "\t".join(map(str, self))

    @classmethod
    def from_text(cls, text: str) -> Tally:
        return cls(*map(int, text.split("\t")))


def packed(mark: str, label: str, text: str) -> str:
    """Many lines as one input record. Decoded text has no zero, so zeros replace its line ends.

    `mark` is a random text that tells these records from the lines of a user's own file.
    """
    return f"{mark}{label}\t" + text.replace("\n", "\0")


def unpacked(mark: str, record: str) -> tuple[str, str]:
    """The label and the lines."""
    label, _, text = record[len(mark) :].partition("\t")
    return label, text.replace("\0", "\n")
