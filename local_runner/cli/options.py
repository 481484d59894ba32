"""The options that commands share, and what they turn into."""

from __future__ import annotations

import codecs
import logging
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import replace
from typing import Any

import click

from wordladder.cli.messages import messages
from wordladder.engines import RUNNERS
from wordladder.queries.solver import Rules, Solver
from wordladder.run import Run, RunOptions
from wordladder.spec import GraphRequest
from wordladder.words.lists import Reading, read_avoided
from wordladder.words.spelling import Spelling

log = logging.getLogger("wordladder")

Given = dict[str, Any]


class _Count(click.IntRange):
    """A number too large for Python to count to means "all", as the largest that it can does."""

    def convert(self, value: Any, param: click.Parameter | None, ctx: click.Context | None) -> int:
        return min(int(super().convert(value, param, ctx)), sys.maxsize)


POSITIVE = _Count(min=1)


def option(names: str, help: str, **settings: Any) -> click.Option:
    """`names` is as help shows them, such as `-d --dictionary FILE`. With no value it is a flag."""
    flags = [name for name in names.split() if name.startswith("-")]
    if len(flags) < len(names.split()):
        settings["metavar"] = names.split()[-1]
    elif not settings:
        settings["is_flag"] = True
    return click.Option(flags, help=help, **settings)


def folder_option(names: str, help: str, required: bool = False) -> click.Option:
    def named(_context: click.Context, _option: click.Parameter, name: str | None) -> str | None:
        if name == "":
            raise click.BadParameter("the name is empty")
        return name

    return option(names, help, required=required, callback=named)


def format_option(*more: str) -> click.Option:
    formats = click.Choice(["text", "json", "csv", *more])
    return option("--format", "How results are printed.", type=formats, default="text")


def _known_encoding(_context: click.Context, _option: click.Parameter, name: str | None) -> Any:
    try:
        if name:
            codecs.lookup(name)
    except LookupError:
        raise click.BadParameter(f"unknown encoding {name!r}") from None
    return name


SPELLING = [
    option("--encoding NAME", "The files' encoding; default: detected.", callback=_known_encoding),
    option("--strip-accents", "Take accents off letters."),
    option("--keep-symbols", "Keep entries with spaces, digits or symbols."),
]
WORDS = [
    option("-d --dictionary FILE", "A word list; repeatable. Default: bundled.", multiple=True),
    option("-g --graph GRAPH", "A stored graph instead of a word list."),
    option("--length N", "Keep only words of N letters.", type=POSITIVE),
    option("--max-length N", "Keep only words of up to N letters.", type=POSITIVE),
    option("--moves LIST", "A comma list of change (default), insert, anagram."),
    option("--frequencies FILE", "How common words are: counts, ranks, or commonest first."),
    option("--column COLUMN", "The words' column in a table, by name or number, or all."),
    option("--drop-proper-names", "Skip capitalised entries."),
    *SPELLING,
]
NOISE = [
    option("-v --verbose", "Log each job and round; twice, mrjob's log too.", count=True),
    option("-q --quiet", "Print only results and errors."),
]
ENGINE = [
    option(
        "-r --runner",
        "Where jobs run. Default: inline, or local for large ones.",
        type=click.Choice([*RUNNERS, "memory"]),
    ),
    option("--tasks N", "Mappers and reducers for each job. Default: by its size.", type=POSITIVE),
    folder_option("--work-dir DIR", "Keep finished jobs here; the same command resumes."),
    option("--no-cache", "Neither read nor write the cache."),
    option("--allow-huge", "Build a graph of over 200 million edges."),
    *NOISE,
]
AVOID = [
    option("--avoid WORD", "Never use this word; repeatable.", multiple=True),
    option("--avoid-file FILE", "Never use the words in this list; repeatable.", multiple=True),
]
RULES = [
    option("--count", "Count the shortest ladders."),
    option("--all", "List the shortest ladders, in order."),
    option("--limit N", "With --all: list at most N.", type=POSITIVE),
    option("--via WORD", "Pass through this word; repeatable, in order.", multiple=True),
    option("--prefer-common", "Give the ladder whose rarest word is commonest."),
    *AVOID,
]


def command(*params: click.Parameter) -> Callable[[Callable[[Given], int | None]], click.Command]:
    """Makes a command of a function that takes what was given, and returns any exit status."""

    def decorate(function: Callable[[Given], int | None]) -> click.Command:
        def invoke(**given: Any) -> int | None:
            verbosity = [logging.WARNING, logging.INFO, logging.DEBUG][min(given["verbose"], 2)]
            messages.threshold = logging.ERROR if given["quiet"] else verbosity
            return function(given)

        name = function.__name__
        return click.Command(name, callback=invoke, params=[*params], help=function.__doc__)

    return decorate


def spelling(given: Given) -> Spelling:
    return Spelling(strip_accents=given["strip_accents"], keep_symbols=given["keep_symbols"])


def graph_request(given: Given) -> GraphRequest:
    piped = [*given["dictionary"], *given.get("avoid_file", ()), given["frequencies"]]
    if [*piped, given.get("file")].count("-") > 1:
        raise click.UsageError("only one input can come from standard input; name the other's file")
    return GraphRequest(
        given["dictionary"],
        given["graph"],
        Reading(given["encoding"], given["column"], given["drop_proper_names"], spelling(given)),
        given["moves"],
        given["length"],
        given["max_length"],
        given["frequencies"],
    )


def run(given: Given) -> Run:
    mrjob_args = tuple(click.get_current_context().obj)
    if given["runner"] == "memory" and (given["work_dir"] or mrjob_args):
        log.warning("no job is run, so --work-dir and the arguments for mrjob have no effect")
    return Run(
        RunOptions(
            given["runner"],
            given["work_dir"],
            not given["no_cache"],
            given["tasks"],
            given["allow_huge"],
            mrjob_args,
        )
    )


@contextmanager
def solving(given: Given) -> Iterator[tuple[Run, Solver, Rules]]:
    request = graph_request(given)
    with run(given) as running:
        spec = running.open_graph(request)
        solver = Solver(spec, running.search(spec))
        typed = set(given.get("avoid", ()))
        avoid = typed.copy()
        for path in given.get("avoid_file", ()):
            reading = replace(request.reading, spelling=spec.words.spelling)
            avoid |= read_avoided(running.source(path), reading)
        rules = solver.rules(avoid, given.get("via", ()), given.get("prefer_common", False))
        for word in sorted(typed):
            if solver.fold(word) not in spec.words:
                log.warning("--avoid %s changes nothing: it is not in the word list", word)
        yield running, solver, rules
