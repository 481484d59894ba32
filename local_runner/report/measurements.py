"""Reads the all-pairs job's records into `words.csv` and the report's figures.

A sampled component's mean distance is the average of its sources' own mean distances. Its error
therefore depends on how much the words' means vary. The job estimates the mean of every word, so
that variance is taken over all the words, and not only over the sources.
"""

from __future__ import annotations

import sqlite3
import sys
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator
from contextlib import closing
from itertools import accumulate, count, islice, pairwise
from math import comb
from operator import itemgetter
from typing import TextIO

from wordladder.errors import EngineError
from wordladder.jobs.all_pairs import HARDEST_KEPT, hardest_first
from wordladder.jobs.kernels.csv_cells import csv_cell
from wordladder.jobs.kernels.graph_records import Label
from wordladder.jobs.kernels.records import Record
from wordladder.report.figures import Figures, Findings, Sample
from wordladder.report.planning import Census
from wordladder.report.ranking import WordFigures
from wordladder.search.spec import GraphSpec

_HEADER = "word,length,degree,component,component_size,eccentricity,mean_distance"
_ALOOF_LISTED = 60
_NO_RECORD = "", ""
_MOST_HELD = 100_000  # words or components; more go to the database
_ROWS_AT_ONCE = 10_000
_TABLES = """
    create table measured (length integer, word text, figures text);
    create table numbers (component text primary key, number integer) without rowid;
"""


class _EvenPicks:
    """Takes words at even intervals from a known number of them."""

    def __init__(self, out_of: int) -> None:
        picks = min(_ALOOF_LISTED, out_of)
        self._picks = [out_of * pick // picks for pick in range(picks)]
        self.seen = 0
        self.words: list[str] = []

    def offer(self, words: list[str]) -> None:
        self.words += (
            words[at - self.seen] for at in self._picks if 0 <= at - self.seen < len(words)
        )
        self.seen += len(words)


class _Numbers(dict[str, int]):
    """Numbers the components from 1, as they are first met. Only the latest are held in memory."""

    def __init__(self, database: sqlite3.Connection) -> None:
        self._database, self._has_saved = database, False
        self.new = count(1).__next__

    def __missing__(self, component: str) -> int:
        if len(self) >= _MOST_HELD:
            self._database.executemany("insert or ignore into numbers values (?, ?)", self.items())
            self.clear()
            self._has_saved = True
        query = "select number from numbers where component = ?"
        saved = self._has_saved and self._database.execute(query, [component]).fetchone()
        self[component] = saved[0] if saved else self.new()
        return self[component]


class _Spread:
    """How much the mean distances of a component's words vary."""

    words, total, squares = 0, 0.0, 0.0

    def add(self, mean: float) -> None:
        self.words += 1
        self.total += mean
        self.squares += mean * mean

    def variance_of_steps(self, sources: int) -> float:
        """The variance of the component's total steps, as estimated from so many sources."""
        words = self.words
        of_a_mean = max(self.squares - self.total * self.total / words, 0) / (words - 1)
        return comb(words, 2) ** 2 * of_a_mean / sources * (1 - sources / words)


class Measurements:
    """What grows with the list is kept and sorted in a temporary database."""

    def __init__(self, spec: GraphSpec, census: Census, sample: Sample | None) -> None:
        self.spec, self.census, self.sample = spec, census, sample
        self._sources = sample.sources if sample else sys.maxsize
        self._spreads: dict[str, _Spread] = defaultdict(_Spread)  # by sampled component
        self.families: dict[int, Figures] = defaultdict(Figures)
        for family, sizes in census.sizes.items():
            self.families[family].component_sizes.update(sizes)
        self._aloof = _EvenPicks(len(spec.words) - census.words)

    def read(self, records: Iterable[Record], rows: TextIO) -> Findings:
        try:
            with closing(sqlite3.connect("")) as self._database:
                self._write_rows(records, rows)
        except sqlite3.OperationalError as error:
            raise EngineError(f"the temporary folder (TMPDIR): {error}") from None
        for component, spread in self._spreads.items():
            self._family_of(component).variance += spread.variance_of_steps(self._sources)
        total = Figures(aloof_sample=self._aloof.words)
        for _, family in sorted(self.families.items()):
            total.add(family)
        if largest := self.census.largest.component:
            total.most_central = self._family_of(largest).most_central
        for figures in [total, *self.families.values()]:
            # After the longest ladder that a sample found, there may be many that it did not.
            figures.hardest = _hardest_pairs(figures.hardest)[: 1 if figures.sources else None]
        lengths = dict(sorted(self.families.items())) if self.spec.moves.keep_length else {}
        return Findings(self.spec, total, lengths, self.sample)

    def _family_of(self, word: str) -> Figures:
        return self.families[self.spec.moves.family(word)]

    def _write_rows(self, records: Iterable[Record], rows: TextIO) -> None:
        self._database.executescript(_TABLES)
        self._measured = self._in_order(self._of_words(records))
        self._next_measured = next(self._measured, _NO_RECORD)
        self._numbers = _Numbers(self._database)
        rows.write(_HEADER + (",sampled_sources\n" if self.sample else "\n"))
        for length in self.spec.words.lengths:
            self._write_length(length, rows)

    def _in_order(self, measured: Iterable[tuple[int, str, str]]) -> Iterator[Record]:
        """Each word with its figures, by length and word."""
        if self.census.words <= _MOST_HELD:
            return map(itemgetter(1, 2), sorted(measured))
        self._database.executemany("insert into measured values (?, ?, ?)", measured)
        return self._database.execute("select word, figures from measured order by length, word")

    def _write_length(self, length: int, rows: TextIO) -> None:
        family_name = length if self.spec.moves.keep_length else 0
        family, words = self.families[family_name], iter(self.spec.words.of_length(length))
        # A length has picks of its own only if it is a family.
        picks = _EvenPicks(
            family_name and self.spec.words.count(length) - self.census.words_in(length)
        )
        while some := list(islice(words, _ROWS_AT_ONCE)):
            lines, aloof = self._rows(some, length, family_name)
            rows.write("".join(lines))
            picks.offer(aloof)
            self._aloof.offer(aloof)
        family.aloof_sample = picks.words
        if picks.seen:
            family.degrees[0] += picks.seen
            family.component_sizes[1] += picks.seen

    def _of_words(self, records: Iterable[Record]) -> Iterator[tuple[int, str, str]]:
        """Yields the records about words. The other records go into `self.families`."""
        length = self.spec.words.letters.length
        for key, value in records:
            kind, _, subject = key.partition(" ")
            if kind == "word":
                yield length(subject), subject, value
            elif kind == "hardest":
                self.families[int(subject)].hardest.append(value.split("\t"))
            elif kind == "pairs":
                self.families[int(subject)].histogram += _histogram(value)
            elif kind == "sampled":
                size, _, component = subject.partition(" ")
                family = self._family_of(component)
                family.histogram += _histogram(value, int(size), self._sources)
                family.sources = self._sources
            else:
                family = self._family_of(subject)
                family.unsearched_steps = max(family.unsearched_steps, int(value))

    def _rows(self, words: list[str], length: int, family_name: int) -> tuple[list[str], list[str]]:
        """The words' rows, and the aloof words. The records come in the same order as the words."""
        family, lines, aloof = self.families[family_name], [], []
        largest = self.census.largest_in.get(family_name, Label("", 0)).component
        connected, central, numbers = family.best_connected, family.most_central, self._numbers
        measured, figures = self._next_measured
        end, degrees = ",\n" if self.sample else "\n", []
        cells = words if "".join(words).isalpha() else map(csv_cell, words)
        for word, cell in zip(words, cells, strict=True):
            if word != measured:  # an aloof word has no record
                aloof.append(word)
                lines.append(f"{cell},{length},0,{numbers.new()},1,0,{end}")
                continue
            degree, component, size, most, total, *sources = figures.split("\t")
            mean, mark = int(total) / (int(sources[0]) if sources else int(size) - 1), end
            if sources:
                most, mark = "", f",{self._sources}\n"
                self._spreads[component].add(mean)
            number = numbers[component]
            lines.append(f"{cell},{length},{degree},{number},{size},{most},{mean:.6f}{mark}")
            degrees.append(neighbours := int(degree))
            if -neighbours <= connected.cutoff:
                connected.offer(
                    -neighbours, WordFigures(word, neighbours, int(most or 0), mean, length)
                )
            if mean <= central.cutoff and component == largest:
                central.offer(mean, WordFigures(word, neighbours, int(most or 0), mean, length))
            measured, figures = next(self._measured, _NO_RECORD)
        self._next_measured = measured, figures
        family.degrees.update(degrees)
        return lines, aloof


def _histogram(counts: str, words: int = 1, sources: int = 1) -> Counter[int]:
    """Turns counts of (word, source) pairs into unordered pairs, scaled up from the sources to the
    words. It rounds the running totals, so that the number of all pairs stays exact.
    """
    totals = accumulate(map(int, counts.split("\t")), initial=0)
    scaled = ((total * words + sources) // (2 * sources) for total in totals)
    return Counter({steps: now - before for steps, (before, now) in enumerate(pairwise(scaled), 1)})


def _hardest_pairs(ladders: list[list[str]]) -> list[list[str]]:
    """The longest, with each pair in one direction only."""
    pairs: dict[frozenset[str], list[str]] = {}
    for ladder in sorted(ladders, key=hardest_first):
        pairs.setdefault(frozenset((ladder[0], ladder[-1])), ladder)
    return list(pairs.values())[: HARDEST_KEPT // 2]
