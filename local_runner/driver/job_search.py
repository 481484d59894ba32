"""The search that runs jobs: it builds the graph, and then finds the ladders by one of two plans.

A few pairs take rounds (`rounds.py`). Many pairs take one job that searches whole components
(`component_search.py`). Both give the same ladders.
"""

from __future__ import annotations

from collections import Counter
from collections.abc import Collection, Iterable, Iterator, Sequence, Set
from contextlib import contextmanager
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
from wordladder.search.search import Apart, Found, Plan, Rules, Search
from wordladder.search.spec import GraphSpec


class JobSearch(Search):
    def __init__(self, spec: GraphSpec, driver: Driver, plan: Plan) -> None:
        self.graph, self._plan, self._thresholds = GraphFiles(spec, driver), plan, driver.thresholds
        self.batches_at_once = 1 if plan == "rounds" else self._thresholds.batches_per_job
        self._length = spec.words.letters.length

    def ladders_in_batches(
        self, batches: Iterable[Sequence[Pair]], rules: Rules
    ) -> Iterator[Found]:
        starts = map(itemgetter(0), chain.from_iterable(batches))
        pairs_by_length = Counter(map(self._length, starts))
        self.graph.build(list(pairs_by_length), self._wants_labels(pairs_by_length.total()))
        with self._file_of(rules.avoid) as avoid:
            if self._wants_components(pairs_by_length.total()):
                yield from self._by_components(batches, rules, avoid)
            else:
                yield from (self._by_rounds(pairs, rules, avoid) for pairs in batches)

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
            by_components, pairs_in = (
                self._wants_components(pairs_by_length.total()),
                Counter[Label](),
            )
            for length, pairs in pairs_by_length.items():
                label = graph.likely_component(length)
                if by_components and (self._plan == "components" or self._fits_a_task(label)):
                    pairs_in[label] += pairs
                else:
                    by_rounds[length] = max(by_rounds[length], pairs)
            jobs += [search_job(graph, pairs_in)] if pairs_in else []
        with_labels = any(self._wants_labels(each.total()) for each in counts)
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

    def _wants_labels(self, pairs: int) -> bool:
        return self._plan == "components" or pairs >= self._thresholds.many_pairs

    def _wants_components(self, pairs: int) -> bool:
        return self._wants_labels(pairs) and self._plan != "rounds"

    def _by_rounds(self, pairs: Sequence[Pair], rules: Rules, avoid: Dataset | None) -> Found:
        if not self.graph.has_labels([self._length(start) for start, _ in pairs]):
            return self._rounds(pairs, rules, avoid)
        together, apart = self._by_labels(pairs)
        return _checked(self._rounds(list(together), rules, avoid), rules) | apart

    def _by_components(
        self, batches: Iterable[Sequence[Pair]], rules: Rules, avoid: Dataset | None
    ) -> Iterator[Found]:
        """The pairs of a component that is too large for a task are left to rounds."""
        others = Spool[tuple[list[Pair], Found]]()

        def for_job(pairs: Sequence[Pair]) -> dict[Pair, Label]:
            together, apart = self._by_labels(pairs)
            large = {label for label in set(together.values()) if not self._fits_a_task(label)}
            if large and self._plan == "components":
                raise self._too_large(min(large))
            too_large = [pair for pair in together if together[pair] in large] if large else []
            for pair in too_large:
                del together[pair]
            others.append((too_large, apart))
            return together

        wanted = (rules.line_format or FIRST) if rules.only_first else ALL
        searched = search_components(self.graph, map(for_job, batches), avoid, wanted)
        for found, (too_large, apart) in zip(searched, others, strict=True):
            found |= self._rounds(too_large, rules, avoid)
            yield _checked(found, rules) | apart

    def _by_labels(self, pairs: Sequence[Pair]) -> tuple[dict[Pair, Label], Found]:
        """The label of each pair that is in one component, and the result for each other pair."""
        labels = self.graph.labels_of(set(chain.from_iterable(pairs)))
        together, apart, both_linked = dict[Pair, Label](), Found(), Apart()
        for pair in pairs:
            label, other = labels.get(pair[0]), labels.get(pair[1])
            if label and label == other:
                together[pair] = label
            else:
                apart[pair] = both_linked if label and other else Apart(pair[bool(label)])
        return together, apart

    def _rounds(self, pairs: Sequence[Pair], rules: Rules, avoid: Dataset | None) -> Found:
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
                self.graph, in_order[first : first + most], avoid, rules.max_steps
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


def _checked(found: Found, rules: Rules) -> Found:
    """Takes the results for pairs that are in one component."""
    if not rules.avoid and rules.max_steps is None:
        check_all_met(found)
    return found
