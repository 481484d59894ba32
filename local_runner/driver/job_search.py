"""The search that runs jobs: it builds the graph, and then finds the ladders by one of two plans.

A few pairs take rounds (`rounds.py`). Many pairs take one job that searches whole components
(`component_search.py`). Both give the same ladders.
"""

from __future__ import annotations

from collections import Counter
from collections.abc import Collection, Iterable, Iterator, Sequence, Set
from contextlib import contextmanager
from copy import copy
from dataclasses import replace
from itertools import chain
from operator import itemgetter

from wordladder.driver.checks import check_all_met
from wordladder.driver.component_search import search_components, search_job
from wordladder.driver.driver import Driver
from wordladder.driver.graph_files import GraphFiles
from wordladder.driver.levels import round_job
from wordladder.driver.rounds import find_ladders, find_levels
from wordladder.engines.job_spec import Dataset, JobSpec
from wordladder.errors import InputError
from wordladder.jobs.component_search import ALL, FIRST
from wordladder.jobs.kernels.graph_records import Label
from wordladder.jobs.kernels.ladders import Pair
from wordladder.jobs.kernels.spool import Spool
from wordladder.search.search import Apart, Found, Plan, Search
from wordladder.search.spec import GraphSpec


class JobSearch(Search):
    def __init__(self, spec: GraphSpec, driver: Driver, plan: Plan) -> None:
        self.graph, self._plan, self._thresholds = GraphFiles(spec, driver), plan, driver.thresholds
        self.batches_at_once = 1 if plan == "rounds" else self._thresholds.batches_per_job
        self._max_steps: int | None = None
        self._line_format: str | None = None
        self._length = spec.words.letters.length

    def within(self, max_steps: int | None, line_format: str | None = None) -> JobSearch:
        limited = copy(self)
        limited._max_steps, limited._line_format = max_steps, line_format
        return limited

    def ladders_in_batches(
        self, batches: Iterable[Sequence[Pair]], avoid: Set[str], only_first: bool
    ) -> Iterator[Found]:
        pairs_by_length = Counter(
            map(self._length, map(itemgetter(0), chain.from_iterable(batches)))
        )
        with_labels, by_components = self._choose(pairs_by_length.total())
        self.graph.build(list(pairs_by_length), with_labels)
        with self._file_of(avoid) as avoided:
            if by_components:
                yield from self._by_components(batches, avoided, only_first)
            else:
                yield from (self._by_rounds(pairs, avoided) for pairs in batches)

    def levels(self, seeds: Set[str], avoid: Set[str]) -> Iterator[Collection[str]]:
        self.graph.build(self.graph.spec.lengths_of(seeds), with_labels=False)
        with self._file_of(avoid) as avoided:
            yield from find_levels(self.graph, seeds, avoided)

    def plan(self, groups: Iterable[Iterable[Pair]]) -> list[JobSpec]:
        """The jobs for some calls of `ladders_in_batches`. A group is the pairs of one call."""
        graph, jobs, by_rounds = self.graph, list[JobSpec](), Counter[int]()
        family, lengths = graph.spec.moves.family, set(graph.spec.words.lengths)
        counts = [
            Counter(
                self._length(b)  # with --any-start, no word need be as long as a start
                for a, b in pairs
                if a != b and family(a) == family(b) and self._length(b) in lengths
            )
            for pairs in groups
        ]
        for pairs_by_length in counts:
            by_components, pairs_in = self._choose(pairs_by_length.total())[1], Counter[Label]()
            for length, pairs in pairs_by_length.items():
                label = graph.likely_component(length)
                if by_components and (self._plan == "components" or self._fits_a_task(label)):
                    pairs_in[label] += pairs
                else:
                    by_rounds[length] = max(by_rounds[length], pairs)
            jobs += [search_job(graph, pairs_in)] if pairs_in else []
        with_labels = any(self._choose(each.total())[0] for each in counts)
        building = graph.plan(list(set().union(*counts)), with_labels)
        return [*building, *jobs, *self._plan_rounds(by_rounds)]

    def plan_levels(self, word: str) -> list[JobSpec]:
        building = self.graph.plan([self._length(word)], with_labels=False)
        return [*building, *self._plan_rounds(Counter([self._length(word)]))]

    def _plan_rounds(self, pairs_by_length: Counter[int]) -> list[JobSpec]:
        """One entry stands for all the rounds. Its level has a third of the words, as at a peak."""
        graph = self.graph
        if not (lengths := graph.spec.lengths_joined_to(pairs_by_length)):
            return []
        words = sum(label.size for label in set(map(graph.likely_component, lengths))) // 3 + 1
        searches = 2 * min(pairs_by_length.total(), graph.driver.engine.most_pairs)
        job = round_job("each round", graph.size(lengths).graph_bytes, words, searches)
        return [replace(job, detail="at most; a round moves both ends of a ladder one step")]

    def _choose(self, pairs: int) -> tuple[bool, bool]:
        """Whether so many pairs are worth the components job, and then the component search."""
        with_labels = self._plan == "components" or pairs >= self._thresholds.many_pairs
        return with_labels, with_labels and self._plan != "rounds"

    def _by_rounds(self, pairs: Sequence[Pair], avoid: Dataset | None) -> Found:
        if not self.graph.has_labels([self._length(start) for start, _ in pairs]):
            return self._rounds(pairs, avoid)
        together, aloof = self._by_labels(pairs)
        return self._joined(self._rounds(list(together), avoid), aloof, avoid)

    def _by_components(
        self, batches: Iterable[Sequence[Pair]], avoid: Dataset | None, only_first: bool
    ) -> Iterator[Found]:
        """The pairs of a component that is too large for a task are left to rounds."""
        others = Spool[tuple[list[Pair], dict[Pair, str | None]]]()

        def for_job(pairs: Sequence[Pair]) -> dict[Pair, Label]:
            together, aloof = self._by_labels(pairs)
            large = {label for label in set(together.values()) if not self._fits_a_task(label)}
            if large and self._plan == "components":
                raise self._too_large(min(large))
            too_large = [pair for pair in together if together[pair] in large] if large else []
            for pair in too_large:
                del together[pair]
            others.append((too_large, aloof))
            return together

        wanted = (self._line_format or FIRST) if only_first else ALL
        searched = search_components(self.graph, map(for_job, batches), avoid, wanted)
        for found, (too_large, aloof) in zip(searched, others, strict=True):
            found |= self._rounds(too_large, avoid)
            yield self._joined(found, aloof, avoid)

    def _by_labels(self, pairs: Sequence[Pair]) -> tuple[dict[Pair, Label], dict[Pair, str | None]]:
        """The label of each pair that is in one component, and the pairs that need no search.

        Each of those comes with the first of its words that has no neighbours, if one has none.
        """
        labels = self.graph.labels_of(set(chain.from_iterable(pairs)))
        together, aloof = dict[Pair, Label](), dict[Pair, str | None]()
        for pair in pairs:
            label, other = labels.get(pair[0]), labels.get(pair[1])
            if label and label == other:
                together[pair] = label
            else:
                aloof[pair] = None if label and other else pair[bool(label)]
        return together, aloof

    def _rounds(self, pairs: Sequence[Pair], avoid: Dataset | None) -> Found:
        """So many pairs share their rounds that a level's masks stay within their bound."""
        spec, found = self.graph.spec, Found()
        words = sum(
            map(spec.words.count, spec.lengths_joined_to(self._length(start) for start, _ in pairs))
        )
        most = self._thresholds.words_times_pairs // max(words, 1)
        most = max(1, min(most, self.graph.driver.engine.most_pairs))
        # Long words get the low bits. Their searches last longest, so late masks stay short.
        in_order = sorted(pairs, key=lambda pair: -self._length(pair[0]))
        for first in range(0, len(pairs), most):
            found |= find_ladders(
                self.graph, in_order[first : first + most], avoid, self._max_steps
            )
        return found

    def _most_words_in_task(self, label: Label) -> int:
        family = self.graph.family_size(self._length(label.component))
        return self._thresholds.search_task_bytes // family.held_bytes_per_word

    def _fits_a_task(self, label: Label) -> bool:
        return label.size <= self._most_words_in_task(label)

    def _too_large(self, label: Label) -> InputError:
        return InputError(
            f"the component of {label.component} has {label.size:,} words, and a task can hold "
            f"about {self._most_words_in_task(label):,}; use --plan rounds, or leave out --plan"
        )

    @contextmanager
    def _file_of(self, avoid: Set[str]) -> Iterator[Dataset | None]:
        with self.graph.driver.scratch.subfolder() as scratch:
            yield scratch.write("avoid", sorted(avoid)) if avoid else None

    def _joined(self, found: Found, aloof: dict[Pair, str | None], avoid: Dataset | None) -> Found:
        if not avoid and self._max_steps is None:
            check_all_met(found)
        apart = {word: Apart(word) for word in set(aloof.values())}
        found.update(zip(aloof, map(apart.__getitem__, aloof.values()), strict=True))
        return found
