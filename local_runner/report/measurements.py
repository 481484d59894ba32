"""Reads the all-pairs job's records into `words.csv` and the report's figures."""

from __future__ import annotations

import heapq
from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Iterator
from contextlib import closing
from typing import Any, TextIO

from wordladder.driver.by_length import sorted_by_length
from wordladder.engines.scratch import Scratch
from wordladder.graph.spec import GraphSpec
from wordladder.jobs.all_pairs import HARDEST_KEPT, hardest_first
from wordladder.jobs.kernels.csv_cells import csv_cell
from wordladder.jobs.kernels.records import Record
from wordladder.report.census import Census
from wordladder.report.figures import Figures, Findings, WordFigures
from wordladder.report.numbering import Numbering

_HEADER = "word,length,degree,component,component_size,eccentricity,mean_distance\n"
_WORDS_LISTED = 15
_ALOOF_LISTED = 60
_NO_RECORD = "", ""


class _Leaders:
    """The first words in some order, out of any number that are offered."""

    def __init__(self, order: Callable[[WordFigures], Any]) -> None:
        self._order = order
        self._words: list[WordFigures] = []

    def offer(self, word: WordFigures) -> None:
        self._words.append(word)
        if len(self._words) > 1000:
            self._words = self.first()

    def first(self) -> list[WordFigures]:
        return heapq.nsmallest(_WORDS_LISTED, self._words, key=self._order)


class Measurements:
    """Holds nothing that grows with the list."""

    def __init__(self, spec: GraphSpec, census: Census) -> None:
        self.spec, self.census = spec, census
        self.families: dict[int, Figures] = defaultdict(Figures)
        for family, sizes in census.sizes.items():
            self.families[family].component_sizes.update(sizes)
        self.connected = _Leaders(lambda each: (-each.degree, each.word))
        self.central = _Leaders(lambda each: (each.mean_distance, each.word))
        self.aloof_sample: list[str] = []
        self._aloof_seen = 0
        aloof = len(spec.words) - census.words
        picks = min(_ALOOF_LISTED, aloof)
        self._aloof_picks = {aloof * pick // picks for pick in range(picks)}

    def read(self, records: Iterable[Record], rows: TextIO, scratch: Scratch) -> Findings:
        words = self.spec.words
        self._measured = sorted_by_length(self._of_words(records), scratch)
        self._next_measured = next(self._measured, _NO_RECORD)
        rows.write(_HEADER)
        with closing(Numbering(scratch.new_path("numbers"))) as numbers:
            for length in words.lengths:
                rows.writelines(self._rows(length, numbers))
        total = Figures()
        for family in self.families.values():
            total.degrees += family.degrees
            total.component_sizes += family.component_sizes
            total.histogram += family.histogram
            total.hardest += family.hardest
        for figures in [total, *self.families.values()]:
            figures.hardest = _hardest_pairs(figures.hardest)
        return Findings(
            words.origin,
            self.spec.moves.names,
            total,
            dict(sorted(self.families.items())) if self.spec.moves.keep_length else {},
            self.connected.first(),
            self.central.first(),
            self.aloof_sample,
        )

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
        family = self.families[length if self.spec.moves.keep_length else 0]
        # One-letter words are all each other's neighbours, which says nothing about them.
        is_ranked = length > 1 or self.spec.words.lengths == [1]
        aloof_before, least_degree = self._aloof_seen, 0
        measured, figures = self._next_measured
        for word in self.spec.words.of_length(length):
            if word != measured:
                if self._aloof_seen in self._aloof_picks:
                    self.aloof_sample.append(word)
                self._aloof_seen += 1
                yield f"{csv_cell(word)},{length},0,{numbers.new_number()},1,0,\n"
                continue
            degree, component, size, eccentricity, total = figures.split("\t")
            number, mean = numbers[component], int(total) / (int(size) - 1)
            yield f"{csv_cell(word)},{length},{degree},{number},{size},{eccentricity},{mean:.6f}\n"
            family.degrees[neighbours := int(degree)] += 1
            if component == self.census.largest:
                self.central.offer(_word_figures(word, figures))
            if is_ranked and neighbours > least_degree:
                self.connected.offer(_word_figures(word, figures))
                if len(best := self.connected.first()) == _WORDS_LISTED:
                    least_degree = best[-1].degree - (best[-1].word > word)
            measured, figures = next(self._measured, _NO_RECORD)
        self._next_measured = measured, figures
        if aloof := self._aloof_seen - aloof_before:
            family.degrees[0] += aloof
            family.component_sizes[1] += aloof


def _word_figures(word: str, measured: str) -> WordFigures:
    degree, _, size, eccentricity, total = measured.split("\t")
    return WordFigures(
        word, int(degree), int(size), int(eccentricity), int(total) / (int(size) - 1)
    )


def _hardest_pairs(ladders: list[list[str]]) -> list[list[str]]:
    """The longest, with each pair in one direction only."""
    pairs: dict[frozenset[str], list[str]] = {}
    for ladder in sorted(ladders, key=hardest_first):
        pairs.setdefault(frozenset((ladder[0], ladder[-1])), ladder)
    return list(pairs.values())[: HARDEST_KEPT // 2]
