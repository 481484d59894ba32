"""Reads the all-pairs job's records into `words.csv` and the report's figures."""

from __future__ import annotations

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator
from contextlib import closing
from typing import TextIO

from wordladder.driver.by_length import sorted_by_length
from wordladder.engines.scratch import Scratch
from wordladder.jobs.all_pairs import HARDEST_KEPT, hardest_first
from wordladder.jobs.kernels.csv_cells import csv_cell
from wordladder.jobs.kernels.records import Record
from wordladder.report.census import Census
from wordladder.report.figures import Figures, Findings
from wordladder.report.numbering import Numbering
from wordladder.report.ranking import WordFigures
from wordladder.search.spec import GraphSpec

_HEADER = "word,length,degree,component,component_size,eccentricity,mean_distance\n"
_ALOOF_LISTED = 60
_NO_RECORD = "", ""


class _Sample:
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


class Measurements:
    """Holds nothing that grows with the list."""

    def __init__(self, spec: GraphSpec, census: Census) -> None:
        self.spec, self.census = spec, census
        self.families: dict[int, Figures] = defaultdict(Figures)
        for family, sizes in census.sizes.items():
            self.families[family].component_sizes.update(sizes)
        self._aloof = _Sample(len(spec.words) - census.words)

    def read(self, records: Iterable[Record], rows: TextIO, scratch: Scratch) -> Findings:
        words = self.spec.words
        self._measured = sorted_by_length(self._of_words(records), scratch)
        self._next_measured = next(self._measured, _NO_RECORD)
        rows.write(_HEADER)
        with closing(Numbering(scratch.new_path("numbers"))) as numbers:
            for length in words.lengths:
                rows.writelines(self._rows(length, numbers))
        total = Figures(aloof_sample=self._aloof.words)
        for family in self.families.values():
            total.degrees += family.degrees
            total.component_sizes += family.component_sizes
            total.histogram += family.histogram
            total.hardest += family.hardest
            total.best_connected.merge(family.best_connected)
        if largest := self.census.largest:
            total.most_central = self.families[self.spec.moves.family(largest)].most_central
        for figures in [total, *self.families.values()]:
            figures.hardest = _hardest_pairs(figures.hardest)
        lengths = dict(sorted(self.families.items())) if self.spec.moves.keep_length else {}
        return Findings(self.spec, total, lengths)

    def _of_words(self, records: Iterable[Record]) -> Iterator[Record]:
        """Yields the records about words. The other records go into `self.families`."""
        for key, value in records:
            kind, _, subject = key.partition(" ")
            if kind == "word":
                yield subject, value
            elif kind == "hardest":
                self.families[int(subject)].hardest.append(value.split("\t"))
            else:
                ordered = enumerate(map(int, value.split("\t")), start=1)
                histogram = Counter({steps: pairs // 2 for steps, pairs in ordered})
                self.families[int(subject)].histogram = histogram

    def _rows(self, length: int, numbers: Numbering) -> Iterator[str]:
        """The words and their records come in the same order. An aloof word has no record."""
        words, family_name = self.spec.words, length if self.spec.moves.keep_length else 0
        family, largest = self.families[family_name], self.census.largest_in(family_name)
        connected, central = family.best_connected, family.most_central
        # A length has a sample of its own only if it is a family.
        aloof = _Sample(family_name and words.count(length) - self.census.words_in(length))
        measured, figures = self._next_measured
        for word in words.of_length(length):
            if word != measured:
                aloof.offer(word)
                self._aloof.offer(word)
                yield f"{csv_cell(word)},{length},0,{numbers.new_number()},1,0,\n"
                continue
            degree, component, size, eccentricity, total = figures.split("\t")
            number, mean = numbers[component], int(total) / (int(size) - 1)
            yield f"{csv_cell(word)},{length},{degree},{number},{size},{eccentricity},{mean:.6f}\n"
            family.degrees[neighbours := int(degree)] += 1
            if -neighbours <= connected.cutoff:
                connected.offer(-neighbours, WordFigures(word, neighbours, int(eccentricity), mean))
            if component == largest and mean <= central.cutoff:
                central.offer(mean, WordFigures(word, neighbours, int(eccentricity), mean))
            measured, figures = next(self._measured, _NO_RECORD)
        self._next_measured = measured, figures
        family.aloof_sample = aloof.words
        if aloof.seen:
            family.degrees[0] += aloof.seen
            family.component_sizes[1] += aloof.seen


def _hardest_pairs(ladders: list[list[str]]) -> list[list[str]]:
    """The longest, with each pair in one direction only."""
    pairs: dict[frozenset[str], list[str]] = {}
    for ladder in sorted(ladders, key=hardest_first):
        pairs.setdefault(frozenset((ladder[0], ladder[-1])), ladder)
    return list(pairs.values())[: HARDEST_KEPT // 2]
