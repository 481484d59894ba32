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
from functools import lru_cache
from itertools import accumulate, count, pairwise
from math import comb
from typing import TextIO

from wordladder.errors import EngineError
from wordladder.jobs.all_pairs import HARDEST_KEPT, hardest_first
from wordladder.jobs.kernels.csv_cells import csv_cell
from wordladder.jobs.kernels.records import Record
from wordladder.report.figures import Figures, Findings, Sample
from wordladder.report.planning import Census
from wordladder.report.ranking import WordFigures
from wordladder.search.spec import GraphSpec

_HEADER = "word,length,degree,component,component_size,eccentricity,mean_distance"
_ALOOF_LISTED = 60
_NO_RECORD = "", ""
_NUMBERS_HELD = 100_000
_TABLES = """
    create table measured (word text, figures text);
    create table numbers (component text primary key, number integer) without rowid;
"""


class _EvenPicks:
    """Takes words at even intervals from a known number of them."""

    def __init__(self, out_of: int) -> None:
        picks = min(_ALOOF_LISTED, out_of)
        self._picks = {out_of * pick // picks for pick in range(picks)}
        self.seen = 0
        self.words: list[str] = []

    def offer(self, word: str) -> None:
        if self.seen in self._picks:
            self.words.append(word)
        self.seen += 1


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
        self._database.create_function("letters", 1, self.spec.words.letters.length)
        self._database.executemany("insert into measured values (?, ?)", self._of_words(records))
        self._measured = self._database.execute(
            "select * from measured order by letters(word), word"
        )
        self._next_measured = next(self._measured, _NO_RECORD)
        self._new_number = count(1).__next__
        self._number_of = lru_cache(_NUMBERS_HELD)(self._look_up_number)
        rows.write(_HEADER + (",sampled_sources\n" if self.sample else "\n"))
        for length in self.spec.words.lengths:
            rows.writelines(self._rows(length))

    def _look_up_number(self, component: str) -> int:
        """Components are numbered from 1, in the order in which their words are listed."""
        query = "select number from numbers where component = ?"
        if found := self._database.execute(query, [component]).fetchone():
            return int(found[0])
        number = self._new_number()
        self._database.execute("insert into numbers values (?, ?)", [component, number])
        return number

    def _of_words(self, records: Iterable[Record]) -> Iterator[Record]:
        """Yields the records about words. The other records go into `self.families`."""
        for key, value in records:
            kind, _, subject = key.partition(" ")
            if kind == "word":
                yield subject, value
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

    def _rows(self, length: int) -> Iterator[str]:
        """The words and their records come in the same order. An aloof word has no record."""
        words, family_name = self.spec.words, length if self.spec.moves.keep_length else 0
        family, largest = self.families[family_name], self.census.largest_in.get(family_name)
        connected, central = family.best_connected, family.most_central
        # A length has a sample of its own only if it is a family.
        aloof = _EvenPicks(family_name and words.count(length) - self.census.words_in(length))
        measured, figures = self._next_measured
        exact_end = ",\n" if self.sample else "\n"
        for word in words.of_length(length):
            if word != measured:
                aloof.offer(word)
                self._aloof.offer(word)
                yield f"{csv_cell(word)},{length},0,{self._new_number()},1,0,{exact_end}"
                continue
            degree, component, size, most, total, others = figures.split("\t")
            number, mean = self._number_of(component), int(total) / int(others)
            eccentricity: int | None = int(most)
            end = exact_end
            if int(size) > self._sources:
                eccentricity, most, end = None, "", f",{self._sources}\n"
                self._spreads[component].add(mean)
            yield f"{csv_cell(word)},{length},{degree},{number},{size},{most},{mean:.6f}{end}"
            family.degrees[neighbours := int(degree)] += 1
            if -neighbours <= connected.cutoff:
                connected.offer(
                    -neighbours, WordFigures(word, neighbours, eccentricity, mean, length)
                )
            if largest and component == largest.component and mean <= central.cutoff:
                central.offer(mean, WordFigures(word, neighbours, eccentricity, mean, length))
            measured, figures = next(self._measured, _NO_RECORD)
        self._next_measured = measured, figures
        family.aloof_sample = aloof.words
        if aloof.seen:
            family.degrees[0] += aloof.seen
            family.component_sizes[1] += aloof.seen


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
