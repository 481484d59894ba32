"""For `--dry-run`: the jobs that a search would run, worked out with no job's output at hand."""

from __future__ import annotations

import logging
import math
from collections import Counter
from collections.abc import Collection, Iterable, Iterator, Sequence, Set
from dataclasses import replace

from wordladder.driver.component_plan import most_words_in_component, search_job, too_large_for_task
from wordladder.driver.graph_tables import ADJACENCY, COMPONENTS, GraphTables
from wordladder.driver.levels import round_job
from wordladder.driver.plans import groups_of, is_by_components, wants_labels
from wordladder.engines.job_spec import JobSpec
from wordladder.jobs.kernels.ladders import Pair
from wordladder.search.search import Found, Plan, Search

log = logging.getLogger("wordladder")


class Forecast(Exception):
    """Ends a dry run at the point where its first job would start."""

    def __init__(self, jobs: Iterable[JobSpec], components_are_known: bool = False) -> None:
        self.jobs, self.components_are_known = list(jobs), components_are_known


def likely_components(tables: GraphTables, lengths: Iterable[int]) -> list[tuple[str, int]]:
    """A made-up name and the size of each family's largest component.

    The size is that in a random graph with the same words and edges, where the share s of the words
    that it has solves s = 1 - exp(-s * mean degree). A real list's is usually smaller.
    """
    components = []
    for family in {tuple(tables.lengths_joined_to([length])) for length in lengths}:
        size, share = tables.size(family), 1.0
        for _ in range(100):
            share = 1 - math.exp(-share * 2 * size.edges / size.words)
        components.append(("?" * family[0], max(2, round(share * size.words))))
    return sorted(components)


class ForecastSearch(Search):
    def __init__(self, tables: GraphTables, plan: Plan) -> None:
        self._tables, self._plan = tables, plan

    def ladders_in_batches(
        self, batches: Iterable[Sequence[Pair]], avoid: Set[str], only_first: bool
    ) -> Iterator[Found]:
        tables, searches = self._tables, list[JobSpec]()
        by_rounds, every, labelled = Counter[int](), Counter[int](), set[int]()
        for group in groups_of(batches):
            first = next(group)
            pairs = Counter(len(start) for start, _ in first)
            if is_by_components(self._plan, len(first)):
                pairs.update(len(start) for batch in group for start, _ in batch)
                searches += self._search_jobs(pairs, by_rounds)
            else:
                by_rounds |= pairs
            labelled.update(pairs if wants_labels(self._plan, len(first)) else ())
            every |= pairs
        building = tables.jobs_to_build(ADJACENCY, sorted(every))
        building += tables.jobs_to_build(COMPONENTS, sorted(labelled))
        raise Forecast([*building, *searches, *self._rounds(by_rounds)])

    def levels(self, word: str, avoid: Set[str]) -> Iterator[Collection[str]]:
        building = self._tables.jobs_to_build(ADJACENCY, [len(word)])
        raise Forecast([*building, *self._rounds(Counter([len(word)]))])

    def _search_jobs(self, pairs: Counter[int], by_rounds: Counter[int]) -> list[JobSpec]:
        """Adds to `by_rounds` the pairs whose components would not fit a task."""
        tables, fitting = self._tables, Counter[tuple[str, int]]()
        for length, count in pairs.items():
            (component,) = likely_components(tables, [length])
            most = most_words_in_component(tables, tables.lengths_joined_to([length]))
            if component[1] <= most:
                fitting[component] += count
            elif self._plan == "components":
                refusal = too_large_for_task(f"a word of {length} letters", component[1], most)
                log.warning("by this estimate, %s", refusal)
            else:
                by_rounds[length] = max(by_rounds[length], count)
        return [search_job(tables, fitting)[0]] if fitting else []

    def _rounds(self, pairs: Counter[int]) -> list[JobSpec]:
        """One entry stands for all the rounds. Its level has a third of the words, as at a peak."""
        if not pairs:
            return []
        tables = self._tables
        graph = tables.size(tables.lengths_joined_to(pairs))
        words = sum(size for _, size in likely_components(tables, pairs)) // 3 + 1
        searches = 2 * min(pairs.total(), tables.engine.most_pairs)
        job = round_job("each round", graph.graph_bytes, words, searches)
        return [replace(job, detail="at most; a round moves both ends of a ladder one step")]
