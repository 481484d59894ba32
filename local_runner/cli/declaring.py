"""Declares commands whose help lists the options under headings."""

import sys
from collections import defaultdict
from collections.abc import Callable, Sequence
from typing import Any

import click

from wordladder.cli.messages import messages


class _Count(click.IntRange):
    """A number that is too large for Python to count up to becomes the largest one that is not."""

    def convert(self, value: Any, param: click.Parameter | None, ctx: click.Context | None) -> int:
        return min(int(super().convert(value, param, ctx)), sys.maxsize)


POSITIVE = _Count(min=1)
NATURAL = _Count(min=0)


class Option(click.Option):
    heading = "Options"


class _Command(click.Command):
    def format_options(self, ctx: click.Context, formatter: click.HelpFormatter) -> None:
        by_heading = defaultdict(list)
        for param in self.get_params(ctx):
            if isinstance(param, click.Option) and (record := param.get_help_record(ctx)):
                by_heading[getattr(param, "heading", _MESSAGES)].append(record)
        for heading, records in by_heading.items():
            with formatter.section(heading):
                formatter.write_dl(records)


def option(names: str, help: str, **settings: Any) -> Option:
    """`names` is written as in the help, such as `-d --dictionary FILE` or, for a flag, `--all`."""
    flags = [name for name in names.split() if name.startswith("-")]
    if len(flags) < len(names.split()):
        settings["metavar"] = names.split()[-1]
    elif not settings:
        settings["is_flag"] = True
    return Option(flags, help=help, **settings)


def under(heading: str, *options: Option) -> Sequence[Option]:
    for each in options:
        each.heading = heading
    return options


_MESSAGES = "Messages"
_NOISE = under(
    _MESSAGES,
    option("-v --verbose", "Log each job and round; twice, mrjob's log too.", count=True),
    option("-q --quiet", "Print only results and errors."),
)


def command(*params: click.Parameter) -> Callable[[Callable[..., int | None]], click.Command]:
    """The function gets each parameter as a keyword, and may return an exit status."""

    def decorate(function: Callable[..., int | None]) -> click.Command:
        def invoke(verbose: int, quiet: bool, **given: Any) -> int | None:
            messages.set_verbosity(verbose, quiet)
            return function(**given)

        name, help = function.__name__, function.__doc__
        return _Command(name, callback=invoke, params=[*params, *_NOISE], help=help)

    return decorate
