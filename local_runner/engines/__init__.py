"""The engines. An engine is what `--runner` names: the place where a command's work is done.

Every engine but `memory` runs jobs. It is a class that knows its paths, options and lifetime, and
it hands each job to one of mrjob's runners. To add one, extend `base.Engine` and list it here.
"""

from __future__ import annotations

from collections.abc import Sequence
from importlib import import_module
from importlib.util import find_spec
from typing import TYPE_CHECKING

from wordladder.errors import InputError

if TYPE_CHECKING:
    from wordladder.engines.base import Engine

MEMORY = "memory"
# The classes are given by name, so that a command imports only the engine that it uses.
_CLASSES = {
    None: "machine.AutoEngine",
    "inline": "machine.InlineEngine",
    "local": "machine.LocalEngine",
    "hadoop": "hadoop.HadoopEngine",
    "emr": "emr.EMREngine",
    "spark": "spark.SparkEngine",
}
ENGINE_NAMES = [*filter(None, _CLASSES), MEMORY]


def make_engine(name: str | None, mrjob_args: Sequence[str], tasks: int | None) -> Engine:
    """An engine that runs jobs. Without a name, it picks inline or local for each job."""
    if name not in _CLASSES:
        raise InputError(f"unknown runner {name!r}; the runners are {', '.join(ENGINE_NAMES)}")
    lacks_boto3 = name == "emr" and not find_spec("boto3")
    module, class_name = ("cluster.EMRWithoutBoto3" if lacks_boto3 else _CLASSES[name]).split(".")
    engine_class = getattr(import_module(f"{__name__}.{module}"), class_name)
    engine: Engine = engine_class(mrjob_args, tasks)
    return engine
