"""The groups of options that commands share, and what each turns into."""

import codecs
import logging
from dataclasses import dataclass, field

import click

from wordladder.cli.declaring import POSITIVE, group_option, option
from wordladder.cli.output import Answers
from wordladder.engines import ENGINE_NAMES, runs_jobs
from wordladder.exports.answer_lines import Listing
from wordladder.jobs.kernels.spelling import Spelling
from wordladder.library.request import GraphRequest
from wordladder.library.run import Run, RunSettings
from wordladder.readers.lists import LIST_FORMATS, Reading
from wordladder.search.solver import Rules, Solver

log = logging.getLogger("wordladder")


def format_option(*more: str) -> click.Option:
    formats = click.Choice(["text", "json", "csv", *more])
    return option("--format", "How results are printed.", type=formats, default="text")


def folder_name(_context: click.Context, _option: click.Parameter, name: str | None) -> str | None:
    if name == "":
        raise click.BadParameter("the name is empty")
    return name


def _encoding(_context: click.Context, _option: click.Parameter, name: str | None) -> str | None:
    try:
        if name:
            codecs.lookup(name)
    except LookupError:
        raise click.BadParameter(f"unknown encoding {name!r}") from None
    return name


@dataclass(eq=False, repr=False)
class TextOptions:
    encoding: str | None = group_option(
        "--encoding NAME", "The files' encoding; default: detected.", callback=_encoding
    )
    strip_accents: bool = group_option("--strip-accents", "Take accents off letters.")
    keep_symbols: bool = group_option(
        "--keep-symbols", "Keep entries with spaces, digits or symbols."
    )
    keep_case: bool = group_option("--keep-case", "Tell capitals from small letters.")

    def spelling(self) -> Spelling:
        return Spelling(self.strip_accents, self.keep_symbols, self.keep_case)


@dataclass(eq=False, repr=False)
class WordOptions:
    dictionary: tuple[str, ...] = group_option(
        "-d --dictionary FILE",
        "A word list: file, folder or glob; repeatable. Default: bundled.",
        multiple=True,
    )
    graph: str | None = group_option("-g --graph GRAPH", "A stored graph instead of a word list.")
    length: int | None = group_option("--length N", "Keep only words of N letters.", type=POSITIVE)
    max_length: int | None = group_option(
        "--max-length N", "Keep only words of up to N letters.", type=POSITIVE
    )
    moves: str | None = group_option(
        "--moves LIST", "A comma list of change (default), insert, anagram."
    )
    frequencies: str | None = group_option(
        "--frequencies FILE", "How common words are: counts, ranks, or commonest first."
    )
    column: str | None = group_option(
        "--column COLUMN", "The words' column in a table, by name or number, or all."
    )
    list_format: str | None = group_option(
        "--list-format NAME",
        f"The list's shape; default: guessed. One of {', '.join(LIST_FORMATS)}.",
        type=click.Choice(LIST_FORMATS),
    )
    pattern: str | None = group_option(
        "--pattern REGEX", "Each line's word is the first group; a group named count is its count."
    )
    affixes: str | None = group_option(
        "--affixes FILE.aff", "Add the forms that a Hunspell dictionary's rules make."
    )
    member: str | None = group_option(
        "--member NAME", "The list's file in a zip, or its xlsx sheet."
    )
    drop_proper_names: bool = group_option("--drop-proper-names", "Skip capitalised entries.")
    text: TextOptions = field(kw_only=True)

    def reading(self) -> Reading:
        shape = self.list_format, self.pattern, self.affixes, self.member
        return Reading(
            self.text.encoding, self.column, self.drop_proper_names, self.text.spelling(), *shape
        )

    def request(self, *other_inputs: str) -> GraphRequest:
        """`other_inputs` are the other files that the command reads."""
        if [*self.dictionary, self.frequencies, self.affixes, *other_inputs].count("-") > 1:
            raise click.UsageError(
                "only one input can come from standard input; name the other's file"
            )
        return GraphRequest(
            self.dictionary,
            self.graph,
            self.reading(),
            self.moves,
            self.length,
            self.max_length,
            self.frequencies,
        )


@dataclass(eq=False, repr=False)
class EngineOptions:
    runner: str | None = group_option(
        "-r --runner",
        "Where jobs run. Default: inline, or local for large ones.",
        type=click.Choice(ENGINE_NAMES),
    )
    tasks: int | None = group_option(
        "--tasks N", "Mappers and reducers for each job. Default: by its size.", type=POSITIVE
    )
    work_dir: str | None = group_option(
        "--work-dir DIR", "Keep finished jobs here; the same command resumes.", callback=folder_name
    )
    no_cache: bool = group_option("--no-cache", "Neither read nor write the cache.")
    allow_huge: bool = group_option(
        "--allow-huge", "Allow a very dense graph, and tasks of over 4 GB."
    )
    stats: str | None = group_option("--stats FILE", "Write each job's time and counters as JSON.")
    dry_run: bool = group_option("--dry-run", "Print the jobs and their estimated sizes; run none.")

    def check_outside(self, output: str | None) -> None:
        if self.work_dir and output:
            from pathlib import Path

            if Path(self.work_dir).resolve().is_relative_to(Path(output).resolve()):
                raise click.UsageError("--work-dir cannot be inside -o, which is replaced whole")

    def run(self) -> Run:
        """Print results inside its `with` block, because ending a cluster can take minutes."""
        mrjob_args = tuple(click.get_current_context().obj)
        if not runs_jobs(self.runner) and (self.work_dir or mrjob_args):
            log.warning("no job is run, so --work-dir and the arguments for mrjob have no effect")
        settings = RunSettings(
            self.runner,
            self.work_dir,
            not self.no_cache,
            self.tasks,
            self.allow_huge,
            mrjob_args,
            self.stats,
        )
        if not self.dry_run:
            return Run(settings)
        from wordladder.cli.dry_run import print_jobs_and_exit
        from wordladder.library.dry_run import DryRun

        return DryRun(settings, print_jobs_and_exit)


@dataclass(eq=False, repr=False)
class ListingOptions:
    count: bool = group_option("--count", "Count the shortest ladders.")
    all: bool = group_option("--all", "List the shortest ladders, in order.")
    limit: int | None = group_option("--limit N", "With --all: list at most N.", type=POSITIVE)

    def answers(self, format: str) -> Answers:
        if self.limit is not None and not self.all:
            raise click.UsageError("--limit goes with --all")
        return Answers(format, Listing(self.count, self.all, self.limit))


@dataclass(eq=False, repr=False)
class AvoidOptions:
    avoid: tuple[str, ...] = group_option(
        "--avoid WORD", "Never use this word; repeatable.", multiple=True
    )
    avoid_file: tuple[str, ...] = group_option(
        "--avoid-file FILE", "Never use the words in this list; repeatable.", multiple=True
    )

    def rules(
        self,
        run: Run,
        solver: Solver,
        reading: Reading,
        via: tuple[str, ...] = (),
        prefer_common: bool = False,
        only_first: bool = False,
    ) -> Rules:
        listed = run.inputs.avoided_words(self.avoid_file, reading, solver.spec)
        rules = solver.rules(
            {*self.avoid, *listed - solver.words.unknown(listed)}, via, prefer_common, only_first
        )
        for word in sorted(set(self.avoid)):
            if solver.fold(word) not in solver.words:
                log.warning("--avoid %s changes nothing: it is not in the word list", word)
        return rules


@dataclass(eq=False, repr=False)
class RuleOptions:
    via: tuple[str, ...] = group_option(
        "--via WORD", "Pass through this word; repeatable, in order.", multiple=True
    )
    prefer_common: bool = group_option(
        "--prefer-common", "Give the ladder whose rarest word is commonest."
    )
    avoiding: AvoidOptions = field(kw_only=True)

    def rules(self, run: Run, solver: Solver, reading: Reading, only_first: bool) -> Rules:
        return self.avoiding.rules(run, solver, reading, self.via, self.prefer_common, only_first)
