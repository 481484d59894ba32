"""The engines: one class for each place where jobs run, with its paths, options and lifetime."""

from __future__ import annotations

from collections.abc import Sequence
from importlib import import_module
from typing import TYPE_CHECKING

from wordladder.errors import InputError

if TYPE_CHECKING:
    from wordladder.engines.base import Engine

# By name, so that a command imports only the engine that it uses.
_ENGINES = {
    None: "machine.FittingEngine",
    "inline": "machine.InlineEngine",
    "local": "machine.LocalEngine",
    "hadoop": "hadoop.HadoopEngine",
    "emr": "emr.EMREngine",
    "spark": "spark.SparkEngine",
}
RUNNERS = [name for name in _ENGINES if name]


def make_engine(runner: str | None, mrjob_args: Sequence[str], tasks: int | None) -> Engine:
    if runner not in _ENGINES:
        raise InputError(f"unknown runner {runner!r}; the runners are {', '.join(RUNNERS)}, memory")
    module, name = _ENGINES[runner].split(".")
    engine: Engine = getattr(import_module(f"{__name__}.{module}"), name)(mrjob_args, tasks)
    return engine
