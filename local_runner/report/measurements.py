"""Reads the all-pairs job's records into `words.csv` and the report's figures."""

from __future__ import annotations

import heapq
import itertools
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Mapping
from typing import TextIO

from wordladder.driver.by_length import split_by_length
from wordladder.engines.scratch import Scratch
from wordladder.graph.spec import GraphSpec
from wordladder.jobs.all_pairs import HARDEST_KEPT, hardest_first
from wordladder.jobs.kernels.csv_cells import csv_cell
from wordladder.jobs.kernels.records import Record, records_in
from wordladder.report.figures import Figures, Findings, WordFigures

_HEADER = "word,length,degree,component,component_size,eccentricity,mean_distance\n"
_WORDS_LISTED = 15
_ALOOF_LISTED = 60


class Measurements:
    """`components` has the size of each component that has an edge, by its first word."""

    def __init__(self, spec: GraphSpec, components: Mapping[str, int]) -> None:
        self.spec = spec
        self.families: dict[int, Figures] = defaultdict(Figures)
        for name, size in components.items():
            self.families[spec.moves.family(name)].component_sizes[size] += 1
        self.largest = min(components, key=lambda name: (-components[name], name), default=None)
        self.new_numbers = itertools.count(1)
        self.numbers: dict[str, int] = defaultdict(self.new_numbers.__next__)
        self.aloof: list[str] = []
        self.connected: list[WordFigures] = []
        self.central: list[WordFigures] = []

    def read(self, records: Iterable[Record], rows: TextIO, scratch: Scratch) -> Findings:
        """Writes the rows one word length at a time, so only one length is held in memory."""
        words = self.spec.words
        rows.write(_HEADER)
        for length, path in split_by_length(
            self._of_words(records), words.lengths, scratch
        ).items():
            rows.writelines(self._rows(length, dict(records_in([path]))))
        total = Figures()
        for family in self.families.values():
            total.degrees += family.degrees
            total.component_sizes += family.component_sizes
            total.histogram += family.histogram
            total.hardest += family.hardest
        for figures in [total, *self.families.values()]:
            figures.hardest = _hardest_pairs(figures.hardest)
        picks = min(_ALOOF_LISTED, len(self.aloof))
        return Findings(
            words.origin,
            self.spec.moves.names,
            total,
            dict(sorted(self.families.items())) if self.spec.moves.keep_length else {},
            heapq.nsmallest(_WORDS_LISTED, self.connected, key=lambda w: (-w.degree, w.word)),
            heapq.nsmallest(_WORDS_LISTED, self.central, key=lambda w: (w.mean_distance, w.word)),
            [self.aloof[len(self.aloof) * pick // picks] for pick in range(picks)],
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

    def _rows(self, length: int, measured: Mapping[str, str]) -> Iterator[str]:
        words = list(self.spec.words.of_length(length))
        degrees = {}
        for word in words:
            if word not in measured:
                self.aloof.append(word)
                yield f"{csv_cell(word)},{length},0,{next(self.new_numbers)},1,0,\n"
                continue
            degree, component, size, eccentricity, total = measured[word].split("\t")
            number, mean = self.numbers[component], int(total) / (int(size) - 1)
            yield f"{csv_cell(word)},{length},{degree},{number},{size},{eccentricity},{mean:.6f}\n"
            degrees[word] = int(degree)
            if component == self.largest:
                self.central.append(_word_figures(word, measured[word]))
        # One-letter words are all each other's neighbours, which says nothing about them.
        if length > 1 or self.spec.words.lengths == [1]:
            best = heapq.nlargest(_WORDS_LISTED, degrees, key=degrees.__getitem__)
            self.connected += [_word_figures(word, measured[word]) for word in best]
        family = self.families[self.spec.moves.family(words[0])]
        family.degrees.update(degrees.values())
        if aloof := len(words) - len(degrees):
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
