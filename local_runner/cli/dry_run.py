"""Prints what `--dry-run` has worked out."""

from typing import NoReturn

import click

from wordladder.cli.output import Rows, write_aligned
from wordladder.library.dry_run import PlannedJob
from wordladder.text import in_units


def print_jobs_and_exit(jobs: list[PlannedJob]) -> NoReturn:
    given = click.get_current_context().params
    # With -o, `pairs` and `export` use --format for their files and not for what they print.
    is_for_files = given.get("output") and "table" not in given
    if given.get("format") == "json" or (given.get("format") == "csv" and not is_for_files):
        Rows(given["format"], PlannedJob._fields, "").write(jobs)
    else:
        write_aligned(
            ["job", "runner", "mappers", "reducers", "bytes", "task memory", ""],
            [
                [name, runner, str(mappers), str(reducers), in_units(size), in_units(held), detail]
                for name, runner, mappers, reducers, size, held, detail in jobs
            ],
            left=(0, 1, 6),
        )
    raise click.exceptions.Exit(0)
