"""Workarounds that hold for every runner."""

from __future__ import annotations

import posixpath
import sys
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from functools import cache
from typing import Any

from mrjob.job import MRJob
from mrjob.options import _RUNNER_OPTS

from wordladder.errors import InputError
from wordladder.jobs.support.base import TASK_ONLY

Options = dict[str, Any]

# The engines ship the code themselves, once a run, and know that their inputs exist. On Hadoop
# each of these would start a JVM for each job.
DEFAULTS: Options = {"bootstrap_mrjob": False, "check_input_paths": False}


def runner_options(mrjob_args: Sequence[str]) -> Options:
    """Parses mrjob's arguments once, where `make_runner` does so three times for each job."""
    if not mrjob_args:
        return {}
    try:
        given = vars(MRJob(list(mrjob_args)).options)
    except ValueError as error:
        raise InputError(f"in the arguments for mrjob: {error}") from None
    if given["args"] or given["runner"] or given["output_dir"] or given["step_output_dir"]:
        raise InputError("the arguments after -- cannot name a job's runner, input or output")
    return {name: given[name] for name in [*_RUNNER_OPTS, "conf_paths"] if name in given}


def settled_options(runner: Any) -> Options:
    """The defaults, mrjob.conf and the arguments, combined. `get_opts` is deprecated."""
    return dict(runner._opts)


def job_script(job_class: type[MRJob]) -> str:
    return str(sys.modules[job_class.__module__].__file__)


@cache
def job_options(job_class: type[MRJob]) -> Options:
    """What a runner must know of a job. No job's steps depend on its arguments.

    Gains: remembering this saves a tenth of a small round.
    """
    return {
        "mr_job_script": job_script(job_class),
        "steps": job_class([TASK_ONLY])._steps_desc(),
    }


def shipped_file(path: str) -> Options:
    """A job argument that names a file or folder to ship. As text it would be cut at any `#`."""
    return {"type": "file", "path": path, "name": posixpath.basename(path)}


class ShipsFiles:
    """How the cluster runners send files to tasks."""

    def _upload_local_files(self: Any) -> None:
        """Gains: two JVMs a job on HDFS, where mrjob makes folders even with nothing to put."""
        shipped = self._working_dir_mgr.name_to_path().items()
        to_copy = any(self._dest_in_wd_mirror(path, name) for name, path in shipped)
        if to_copy or (self._upload_mgr and self._upload_mgr.path_to_uri()):
            super()._upload_local_files()  # type: ignore[misc]

    def _file_arg_hash_paths(self, *args: Any, **options: Any) -> Iterator[str]:
        """Mends: Hadoop stages files by base name, so one would replace another, silently."""
        paths: dict[str, str] = {}
        for entry in super()._file_arg_hash_paths(*args, **options):  # type: ignore[misc]
            path = entry.partition("#")[0].rstrip("/")
            if (other := paths.setdefault(posixpath.basename(path), path)) != path:
                raise InputError(f"{other} and {path} cannot both be sent to tasks; rename one")
            yield entry


@contextmanager
def hiding_pyspark() -> Iterator[None]:
    """`mrjob.bin` imports pyspark, if it is installed, only to look for spark-submit."""
    hidden = "pyspark" not in sys.modules
    if hidden:
        sys.modules["pyspark"] = None  # type: ignore[assignment]
    try:
        yield
    finally:
        if hidden:
            del sys.modules["pyspark"]
