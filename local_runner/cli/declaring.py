"""Makes click commands of typed functions.

A command is a function whose parameters are its arguments and options. A group of options that
several commands share is a dataclass, and a command takes the group as one parameter.
"""

import logging
import sys
from collections.abc import Callable, Iterator
from dataclasses import field, fields, is_dataclass
from typing import Any

import click

from wordladder.cli.messages import messages


class _Count(click.IntRange):
    """A number that is too large for Python to count up to becomes the largest one that is not."""

    def convert(self, value: Any, param: click.Parameter | None, ctx: click.Context | None) -> int:
        return min(int(super().convert(value, param, ctx)), sys.maxsize)


POSITIVE = _Count(min=1)
NATURAL = _Count(min=0)


def option(names: str, help: str, **settings: Any) -> click.Option:
    """`names` is written as in the help, such as `-d --dictionary FILE` or, for a flag, `--all`."""
    flags = [name for name in names.split() if name.startswith("-")]
    if len(flags) < len(names.split()):
        settings["metavar"] = names.split()[-1]
    elif not settings:
        settings["is_flag"] = True
    return click.Option(flags, help=help, **settings)


def group_option(names: str, help: str, **settings: Any) -> Any:
    """An option as a field of a group. The field has the option's name."""
    return field(metadata={"option": option(names, help, **settings)})


_NOISE = [
    option("-v --verbose", "Log each job and round; twice, mrjob's log too.", count=True),
    option("-q --quiet", "Print only results and errors."),
]


def command(*params: click.Parameter) -> Callable[[Callable[..., int | None]], click.Command]:
    """`params` are the command's own. Its groups, `-v` and `-q` are added after them.

    The function may return an exit status.
    """

    def decorate(function: Callable[..., int | None]) -> click.Command:
        wanted = {name: kind for name, kind in function.__annotations__.items() if name != "return"}

        def invoke(verbose: int, quiet: bool, **given: Any) -> int | None:
            verbosity = [logging.WARNING, logging.INFO, logging.DEBUG][min(verbose, 2)]
            messages.threshold = logging.ERROR if quiet else verbosity
            return function(**{name: _value(name, kind, given) for name, kind in wanted.items()})

        shared = [each for kind in wanted.values() for each in _options_in(kind)]
        return click.Command(
            function.__name__,
            callback=invoke,
            params=[*params, *shared, *_NOISE],
            help=function.__doc__,
        )

    return decorate


def _options_in(kind: Any) -> Iterator[click.Option]:
    """A field of a group is an option, or another group."""
    for each in fields(kind) if is_dataclass(kind) else ():
        yield from [each.metadata["option"]] if each.metadata else _options_in(each.type)


def _value(name: str, kind: Any, given: dict[str, Any]) -> Any:
    if isinstance(kind, type) and is_dataclass(kind):
        return kind(**{each.name: _value(each.name, each.type, given) for each in fields(kind)})
    return given[name]
