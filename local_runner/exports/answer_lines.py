"""Answers as CSV or as JSON lines. A pair may have billions of ladders, so none is held."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from itertools import chain, islice, starmap
from json.encoder import encode_basestring as quoted
from typing import TYPE_CHECKING

from wordladder.exports.kept_columns import KeptColumns
from wordladder.exports.lines import csv_row
from wordladder.search.answers import Answer, AnsweredRow
from wordladder.text import digits

if TYPE_CHECKING:
    from wordladder.readers.rows import Cells

    # Gives the pieces of text for an answer, and for the other cells of its row.
    Formatter = Callable[[Answer, Cells | None], Iterator[str]]


@dataclass(frozen=True)
class Listing:
    """What is given of a pair's ladders, besides the first."""

    count: bool = False
    all: bool = False
    limit: int | None = None

    @property
    def only_first(self) -> bool:
        return not (self.count or self.all)

    @property
    def columns(self) -> list[str]:
        count = [] if self.only_first else ["count"]
        return ["start", "end", "status", "steps", "ladder", *count, "message"]

    def ladders_of(self, answer: Answer) -> Iterable[list[str]]:
        if self.all:
            return islice(answer.all_ladders(), self.limit)
        return [answer.ladder] if answer.ladder else []

    def count_of(self, answer: Answer) -> list[int | None]:
        """The cell of the column `count`, if there is that column."""
        return [] if self.only_first else [None if answer._is_error else answer.count]


class AnswerLines:
    def __init__(self, format: str, listing: Listing, is_printed: bool = False) -> None:
        self.format, self.listing = format, listing
        ladders = ["ladders"] if listing.all and format == "json" else []
        self.kept = KeptColumns(format, [*listing.columns, *ladders], is_printed)

    def header(self, first_rows: Iterable[AnsweredRow]) -> str:
        self.kept.settle(others for _, others in first_rows)
        return self.kept.before_header(csv_row(self.listing.columns)) * (self.format == "csv")

    def text(self, rows: Iterable[AnsweredRow]) -> Iterator[str]:
        """The lines, in pieces. `header` must have been called."""
        return chain.from_iterable(starmap(self._formatter(), rows))

    def _formatter(self) -> Formatter:
        return self._json if self.format == "json" else self._csv

    def _json(self, answer: Answer, others: Cells | None) -> Iterator[str]:
        # Joining text is twice as fast as `json`, for which a count may also be too long.
        start = quoted(answer.start) if answer.start else "null"
        end = quoted(answer.end) if answer.end else "null"
        steps, ladder = "null", "null"
        if answer.ladder:
            steps, ladder = str(len(answer.ladder) - 1), _json_words(answer.ladder)
        text = f'{{"start": {start}, "end": {end}, "status": "{answer.status}", '
        text += f'"steps": {steps}, "ladder": {ladder}'
        if others:
            text = self.kept.before(text, others)
        for count in self.listing.count_of(answer):
            text += f', "count": {"null" if count is None else digits(count)}'
        if answer.message:
            text += f', "message": {quoted(answer.message)}'
        if not self.listing.all:
            yield text + "}\n"
        elif answer._is_error:
            yield text + ', "ladders": null}\n'
        else:
            yield text + ', "ladders": ['
            for at, each in enumerate(self.listing.ladders_of(answer)):
                yield (", " if at else "") + _json_words(each)
            yield "]}\n"

    def _csv(self, answer: Answer, others: Cells | None) -> Iterator[str]:
        before = answer.start, answer.end, answer.status, answer.steps
        after = *self.listing.count_of(answer), answer.message
        for ladder in self.listing.ladders_of(answer) if answer.ladder else [[]]:
            line = csv_row([*before, " -> ".join(ladder), *after])
            yield self.kept.before(line, others) if others or self.kept.names else line


def _json_words(words: list[str]) -> str:
    return f"[{', '.join(map(quoted, words))}]"
