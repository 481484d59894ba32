"""Reads word lists into memory."""

from __future__ import annotations

import hashlib
import re
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from itertools import chain
from typing import TYPE_CHECKING, Any

from wordladder.errors import InputError
from wordladder.forks import no_fork
from wordladder.jobs.kernels.spelling import Spelling
from wordladder.readers import limits
from wordladder.readers.ratings import ListedWords, commonness_of, places_of
from wordladder.readers.source import Source
from wordladder.search.words import Commonness, Origin, WordList
from wordladder.text import excerpt

if TYPE_CHECKING:
    from wordladder.readers.entries import Sieve, Skipped
    from wordladder.readers.list_file import ListFile
    from wordladder.readers.shapes import Shape

LIST_FORMATS = (
    *("lines", "words", "definitions", "counts", "csv", "tsv", "json", "jsonl"),
    *("javascript", "typescript", "python", "hunspell", "fasta", "fastq"),
)


@dataclass(frozen=True)
class Reading:
    """The options for reading a list. They have the names of the command line's."""

    encoding: str | None = None
    column: str | None = None  # a header's name, a number from 1, or "all"
    drop_proper_names: bool = False
    spelling: Spelling = field(default_factory=Spelling)
    list_format: str | None = None
    pattern: str | None = None
    affixes: str | None = None
    member: str | None = None
    # This is told of each piece that is left out, and of words whose length is not in `lengths`.
    on_skip: Callable[[Skipped], object] | None = None
    lengths: range | None = None

    def __post_init__(self) -> None:
        if self.list_format not in (None, *LIST_FORMATS):
            known = ", ".join(LIST_FORMATS)
            raise InputError(f"unknown list format {self.list_format!r}; the formats are {known}")
        if self.affixes is not None and (
            self.pattern or self.list_format not in (None, "hunspell")
        ):
            raise InputError("--affixes is for a Hunspell dictionary, so state no other shape")
        if self.pattern is None:
            return
        if self.list_format not in (None, "lines"):
            raise InputError(
                f"--pattern reads lines, so leave out --list-format {self.list_format}"
            )
        try:
            if not re.compile(self.pattern).pattern.encode():
                raise re.error("it is empty")
        except (re.error, OverflowError, RecursionError, UnicodeError) as error:
            raise InputError(
                f"--pattern {excerpt(self.pattern)} is not a regular expression: {error}"
            ) from None

    @property
    def whole_lines(self) -> bool:
        """Whether a line is one entry even if it looks like a run of words."""
        return self.list_format == "lines"

    @property
    def has_count_group(self) -> bool:
        return self.pattern is not None and "count" in re.compile(self.pattern).groupindex


def read_word_list(sources: Sequence[Source], reading: Reading) -> WordList:
    """The words of all the files. A word that several files rate gets its best rank among them."""
    if not sources:
        raise InputError("no word list was given")
    digest = hashlib.sha256()
    read = [read_one_list(source, reading, digest) for source in once_each(sources)]
    lists = [listed for listed, _ in read]
    return WordList(
        chain.from_iterable(listed.words for listed in lists),
        origin_of(sources, digest.hexdigest(), sum(skipped for _, skipped in read)),
        reading.spelling,
        joined_commonness(lists),
    )


def read_one_list(
    source: Source, reading: Reading, digest: hashlib._Hash | None = None
) -> tuple[ListedWords, int]:
    """One list's words, and the number of entries skipped. `digest` gets its raw bytes."""
    file = load_list(source, reading, digest)
    listed, shape, sieve = read_entries(file)
    close_account(file, shape, sieve, len(listed.words))
    return listed, sieve.skipped


def load_list(
    source: Source,
    reading: Reading,
    digest: hashlib._Hash | None = None,
    is_side_list: bool = False,
) -> ListFile:
    """A list with all its text in memory."""
    # Each stage imports only what it needs, so a command on the bundled list imports none of them.
    with no_fork:
        from wordladder.readers.list_file import ListFile
        from wordladder.readers.list_text import ListText

    file = ListFile(source, reading, is_side_list)
    file.passages = ListText(file, digest).read()
    return file


def read_entries(file: ListFile) -> tuple[ListedWords, Shape, Sieve]:
    """Settles the list's shape, and reads its words. The sieve has what was left out."""
    with no_fork:
        from wordladder.readers.entries import Sieve
        from wordladder.readers.list_formats import shape_of
        from wordladder.readers.shape_readers import read_shape

        shape, sieve = shape_of(file), Sieve(file.source, file.reading)
        listed = read_shape(file, shape, sieve)
    sieve.report()
    return listed, shape, sieve


def close_account(file: ListFile, shape: Shape, sieve: Sieve, words: int) -> None:
    """Refuses a list of which too little was kept, or else notes the entries that were skipped."""
    with no_fork:
        from wordladder.readers.shapes import EntryPerLine

        if file.is_guessed and sieve.tally(words).has_too_few_words and not sieve.dropped_names:
            from wordladder.readers.doubts import check_share

            check_share(file, shape, sieve, words)
    if not words:
        raise sieve.no_words()
    sieve.note_skipped(sieve.advice_on_marks() if isinstance(shape, EntryPerLine) else "")


def once_each(sources: Sequence[Source]) -> list[Source]:
    """The sources without repeats of standard input, which can be read only once."""
    return [
        source
        for at, source in enumerate(sources)
        if source.path or source.uri or source.parts or source not in sources[:at]
    ]


def origin_of(sources: Sequence[Source], sha256: str, skipped: int) -> Origin:
    return Origin(", ".join(source.base_name for source in sources), sha256, skipped)


def joined_commonness(lists: Iterable[ListedWords]) -> Commonness | None:
    rated = [listed.rarity for listed in lists if listed.rarity]
    if len(rated) > 1:
        rated = [places_of(chain.from_iterable(rarity.items() for rarity in rated))]
    return commonness_of(rated[0]) if rated else None


def word_list_of(words: Iterable[str] | Mapping[str, float], reading: Reading) -> WordList:
    """A word list from strings, one entry in each. Its checksum is that of its sorted words.

    The numbers of a mapping are counts. A word with any other value has no count.
    """
    with no_fork:
        from wordladder.readers.entries import Sieve

    source = Source("the given words", None)
    if isinstance(words, str | bytes):
        raise source.error("are one string; give a list of words")
    sieve = Sieve(source, reading)
    found, scores = set(), []
    counts = words if isinstance(words, Mapping) else None
    for number, entry in enumerate(words, 1):
        if not isinstance(entry, str):
            raise source.error(f"entry {number} is of type {type(entry).__name__}; give strings")
        if number > limits.FILE_LINES:
            raise source.error(f"are more than {limits.FILE_LINES:,}, which is the limit")
        found.add(word := sieve.word_of(entry))
        if counts and word and _is_count(count := counts[entry]):
            scores.append((word, -count))
    if not (kept := sorted(found - {""})):
        raise sieve.no_words()
    sieve.note_skipped()
    digest = hashlib.sha256("".join(f"{word}\n" for word in kept).encode())
    # As in a file, a number that never changes says nothing of how common the words are.
    is_rated = len({score for _, score in scores}) > 1
    commonness = commonness_of(places_of(scores)) if is_rated else None
    origin = Origin(source.name, digest.hexdigest(), sieve.skipped)
    return WordList(kept, origin, reading.spelling, commonness)


def _is_count(value: Any) -> bool:
    """Whether this is a number of any library's type. NaN, which is unequal to itself, is not."""
    is_number = hasattr(value, "__float__") and not hasattr(value, "__len__")
    return is_number and not isinstance(value, bool) and bool(value == value)
