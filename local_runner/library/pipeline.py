"""The MapReduce pipeline, on any runner."""

from __future__ import annotations

import os
import threading
from collections.abc import Iterable, Iterator, Sequence
from contextlib import ExitStack, contextmanager, nullcontext
from itertools import islice
from typing import Any, Literal

from wordladder.engines import runs_jobs
from wordladder.errors import InputError
from wordladder.forks import no_fork
from wordladder.jobs.kernels.spelling import Spelling
from wordladder.library.arguments import MoveNames, Path, optional_path, reading_of
from wordladder.library.graph import Graph
from wordladder.library.request import GraphRequest
from wordladder.library.run import Run, RunSettings
from wordladder.search.answers import Answer
from wordladder.search.search import PLANS, Plan
from wordladder.search.solver import BATCH_SIZE, Solver


class Pipeline:
    """Runs jobs on a runner. Use it in a `with` block, which is the lifetime of any cluster.

    `words` is a `Graph`, or the path or URI of a word list. `graph` is the path or URI of a stored
    graph. With neither, the bundled list is used. The other options are the command line's.
    With `dry_run`, a method only adds the jobs that it would run to `planned_jobs`.

    >>> with Pipeline(Graph.from_words(["cat", "cot", "cog"]), cache=False) as pipeline:
    ...     [answer.ladder for answer in pipeline.pairs([("cat", "cog")])]
    [['cat', 'cot', 'cog']]
    """

    def __init__(
        self,
        words: Graph | Path | None = None,
        *,
        graph: Path | None = None,
        moves: MoveNames | None = None,
        length: int | None = None,
        max_length: int | None = None,
        frequencies: Path | None = None,
        encoding: str | None = None,
        column: str | int | None = None,
        drop_proper_names: bool = False,
        strip_accents: bool = False,
        keep_symbols: bool = False,
        keep_case: bool = False,
        list_format: str | None = None,
        pattern: str | None = None,
        affixes: Path | None = None,
        member: str | None = None,
        runner: str | None = None,
        plan: Plan = "auto",
        work_dir: Path | None = None,
        cache: bool = True,
        tasks: int | None = None,
        allow_huge: bool = False,
        mrjob_args: Sequence[str] = (),
        stats: Path | None = None,
        dry_run: bool = False,
    ) -> None:
        if plan not in PLANS:
            raise InputError(f"unknown plan {plan!r}; the plans are {', '.join(PLANS)}")
        self._plan, self._is_dry = plan, dry_run
        self.planned_jobs: list[dict[str, Any]] = []
        spelling = Spelling(strip_accents, keep_symbols, keep_case)
        reading = reading_of(
            encoding, column, drop_proper_names, spelling, list_format, pattern, affixes, member
        )
        paths = () if words is None or isinstance(words, Graph) else (os.fspath(words),)
        request = GraphRequest(
            paths,
            optional_path(graph),
            reading,
            moves,
            length,
            max_length,
            optional_path(frequencies),
        )
        if isinstance(words, Graph) and request != GraphRequest():
            raise InputError(
                "a Graph has its own words and moves; "
                "leave out graph, moves and the options for reading a list"
            )
        self._words = words if isinstance(words, Graph) else request
        self._settings = RunSettings(
            runner,
            optional_path(work_dir),
            cache,
            tasks,
            allow_huge,
            tuple(mrjob_args),
            optional_path(stats),
        )
        self._cleanup = ExitStack()
        self._opened: tuple[Run, Solver] | None = None

    def __enter__(self) -> Pipeline:
        with ExitStack() as cleanup:
            run, words = cleanup.enter_context(self._new_run()), self._words
            spec = words._spec if isinstance(words, Graph) else run.inputs.graph(words)
            self._opened = run, run.solver(spec, self._plan)
            self._turn = threading.RLock()
            self._cleanup = cleanup.pop_all()
        return self

    def __exit__(self, *error: Any) -> None:
        self._opened = None
        self._cleanup.__exit__(*error)

    def pairs(
        self,
        pairs: Iterable[tuple[str, str]],
        *,
        avoid: Iterable[str] = (),
        via: Iterable[str] = (),
        prefer_common: bool = False,
    ) -> Iterator[Answer]:
        """An answer for each pair, in order, a bounded batch at a time."""
        with self._using() as (_, solver):
            rules, waiting = solver.rules(avoid, via, prefer_common), iter(pairs)
        while batch := list(islice(waiting, BATCH_SIZE)):
            answers = []
            with self._using() as (_, solver):
                answers = solver.answer(batch, rules)
            yield from answers

    def write_answers(
        self,
        table: Path,
        output: Path,
        *,
        format: Literal["csv", "json", "parquet"] = "csv",
        keep_columns: bool = False,
        count: bool = False,
        all: bool = False,
        limit: int | None = None,
        avoid: Iterable[str] = (),
        via: Iterable[str] = (),
        prefer_common: bool = False,
    ) -> int:
        """Answers a file or folder of pairs into the folder `output`, as `pairs -o` does.

        Gives the number of rows that were in error.
        """
        with no_fork:
            from wordladder.exports.answer_lines import AnswerLines, Listing
            from wordladder.library.pair_table import PairTable
        lines = AnswerLines(format, Listing(count, all, limit))
        with self._using() as (run, solver):
            rules = solver.rules(avoid, via, prefer_common, lines.listing.only_first)
            kept = lines.kept.from_header if keep_columns else None
            pairs = PairTable(run.inputs.table(os.fspath(table)), None, kept)
            run.write_answers(pairs.answered(solver, rules), lines, pairs.source, os.fspath(output))
            return pairs.errors
        return 0

    def reach(
        self, word: str, *, avoid: Iterable[str] = (), steps: int | None = None
    ) -> dict[str, int]:
        """Every reachable word with its steps, or only those at `steps`. Raises UnknownWord."""
        with self._using() as (_, solver):
            return solver.steps_from(word, solver.rules(avoid).avoid, steps)
        return {}

    def build(self, output: Path) -> None:
        """Stores the graph in the folder `output`, for `graph=` and `Graph.load`."""
        with self._using() as (run, solver):
            run.build(solver.spec, os.fspath(output))

    def report(
        self,
        output: Path,
        *,
        table: Literal["csv", "parquet"] | None = None,
        block_size: int | None = None,
    ) -> dict[str, Any]:
        """Writes the all-pairs report into the folder `output`, and gives its summary."""
        if block_size is not None and block_size < 1:
            raise InputError("block_size must be a number from 1")
        with self._using() as (run, solver):
            return run.report(solver.spec, os.fspath(output), table, block_size).summary()
        return {}

    def export(self, output: Path, *, format: Literal["csv", "parquet", "graphml"] = "csv") -> None:
        """Writes the edges, and the words with their components, into the folder `output`."""
        with self._using() as (run, solver):
            run.export(solver.spec, os.fspath(output), format)

    def _new_run(self) -> Run:
        if not self._is_dry:
            return Run(self._settings)
        with no_fork:
            from wordladder.library.dry_run import DryRun
        return DryRun(
            self._settings, lambda jobs: self.planned_jobs.extend(job._asdict() for job in jobs)
        )

    @contextmanager
    def _using(self) -> Iterator[tuple[Run, Solver]]:
        """Goes around each piece of work. Threads take turns, as they share the temporary files.

        A dry run leaves the block at its first job, with no error. What follows the block then
        gives the method's empty result.
        """
        if self._opened is None:
            raise InputError("a Pipeline works only inside its `with` block")
        run, _ = opened = self._opened
        run.check_process()
        with self._turn if runs_jobs(self._settings.engine) else nullcontext(), run.working():
            yield opened
