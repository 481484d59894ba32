"""The options that commands share. `LIST`, `PLAN` and `ENGINE` are keywords of `Pipeline`."""

import codecs
from typing import Any

import click

from wordladder.cli.declaring import NATURAL, POSITIVE, option, under
from wordladder.engines import ENGINE_NAMES
from wordladder.readers.entries import LIST_FORMATS
from wordladder.search.search import PLANS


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


LISTING = under(
    "All the shortest ladders",
    option("--count", "Count the shortest ladders."),
    option("--all", "List the shortest ladders, in order."),
    option("--limit N", "With --all: list at most N.", type=POSITIVE),
)
AVOID = under(
    "The way",
    option("--avoid WORD", "Never use this word; repeatable.", multiple=True),
    option("--avoid-file FILE", "Never use the words in this list; repeatable.", multiple=True),
)
START = under("The way", *AVOID, option("--any-start", "The first word need not be in the list."))
ROUTE = under(
    "The way",
    *START,
    option("--max-steps N", "Search no farther: a longer ladder is no ladder.", type=NATURAL),
    option("--via WORD", "Pass through this word; repeatable, in order.", multiple=True),
    option("--prefer-common", "Give the ladder whose rarest word is commonest."),
)
_WORDS = under(
    "Words and moves",
    option(
        "-d --dictionary FILE",
        "A word list: file, folder or glob; repeatable. Default: bundled.",
        multiple=True,
    ),
    option("-g --graph GRAPH", "A stored graph instead of a word list."),
    option("--length N", "Keep only words of N letters.", type=POSITIVE),
    option("--max-length N", "Keep only words of up to N letters.", type=POSITIVE),
    option("--moves LIST", "A comma list of change (default), insert, anagram."),
    option("--frequencies FILE", "How common words are: counts, ranks, or commonest first."),
)
_READING = under(
    "Reading a list",
    option("--column COLUMN", "The words' column in a table, by name or number, or all."),
    option("--count-column COLUMN", "The column that says how common words are, or none."),
    option(
        "--list-format NAME",
        f"The list's shape; default: by its name and lines. One of {', '.join(LIST_FORMATS)}.",
        type=click.Choice(LIST_FORMATS),
    ),
    option(
        "--pattern REGEX", "Each line's word is the first group; a group named count is its count."
    ),
    option("--affixes FILE.aff", "Add the forms that a Hunspell dictionary's rules make."),
    option("--member NAME", "The list's file in a zip, or its xlsx sheet."),
    option("--drop-proper-names", "Skip capitalised entries."),
)
SPELLING = under(
    "Spelling",
    option("--encoding NAME", "The files' encoding; default: UTF-8.", callback=_encoding),
    option("--letters KIND", "What a letter is: codepoints, jamo, spaced, or a list as ll,ch."),
    option("--strip-accents", "Take accents off letters."),
    option("--keep-symbols", "Keep entries with spaces, digits or symbols."),
    option("--keep-case", "Tell capitals from small letters."),
)
LIST = *_WORDS, *_READING, *SPELLING
PLAN, *ENGINE = under(
    "Running the jobs",
    option(
        "--plan",
        "How jobs search. Default: rounds, or components for many pairs.",
        type=click.Choice(PLANS),
        default="auto",
    ),
    option(
        "-r --runner",
        "Where jobs run. Default: inline, or local for large ones.",
        type=click.Choice(ENGINE_NAMES),
    ),
    option("--tasks N", "Mappers and reducers for each job. Default: by its size.", type=POSITIVE),
    option(
        "--work-dir DIR", "Keep finished jobs here; the same command resumes.", callback=folder_name
    ),
    option("--no-cache", "Neither read nor write the cache."),
    option("--allow-huge", "Allow a very dense graph, and tasks of over 4 GB."),
    option("--stats FILE", "Write each job's time and counters as JSON."),
    option("--dry-run", "Print the jobs and their estimated sizes; run none."),
)


PARTS = (
    option(
        "--format",
        "Default: text, or csv with -o.",
        type=click.Choice(["text", "json", "csv", "parquet"]),
    ),
    option("-o --output DIR", "Write the rows as a folder of parts.", callback=folder_name),
)


def format_of_rows(format: str | None, output: str | None) -> Any:
    """For a command that has the options `PARTS`."""
    format = format or ("csv" if output else "text")
    if format == ("text" if output else "parquet"):
        raise click.UsageError(f"--format {format} {'does not go' if output else 'goes'} with -o")
    return format
