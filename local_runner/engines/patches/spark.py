"""mrjob's Spark runner."""

from __future__ import annotations

import logging
import os
import sys
from collections.abc import Callable, Iterator
from importlib.util import find_spec
from typing import IO

from wordladder.engines.children import talking
from wordladder.engines.patches.common import DEFAULTS, Options, ShipsFiles, hiding_pyspark

with hiding_pyspark():
    from mrjob.hadoop import fully_qualify_hdfs_path
    from mrjob.parse import is_uri
    from mrjob.spark.runner import SparkMRJobRunner

__all__ = ["SparkRunner", "fully_qualify_hdfs_path"]


def _pyspark_home() -> str | None:
    spec = find_spec("pyspark")
    return os.path.dirname(spec.origin) if spec and spec.origin else None


class SparkRunner(ShipsFiles, SparkMRJobRunner):  # type: ignore[misc]
    @classmethod
    def _default_opts(cls) -> Options:
        """Gains: see `DEFAULTS`."""
        return {**super()._default_opts(), **DEFAULTS}

    def on_this_machine(self) -> bool:
        return bool(self._spark_master().startswith("local"))

    def _default_python_bin(self, local: bool = False) -> list[str]:
        """Mends: the first `python3` on PATH may be one that this Spark does not support."""
        return [sys.executable] if self.on_this_machine() else ["python3"]

    def _spark_submit_bin_dirs(self) -> Iterator[str | None]:
        """Mends: pip's spark-submit looks for Spark in the tasks' Python, which may lack it."""
        for folder in super()._spark_submit_bin_dirs():
            if folder is None and (home := _pyspark_home()):
                yield os.path.join(home, "bin")
            yield folder

    def _spark_harness_path(self) -> str:
        """Mends: mrjob's own harness ignores the number of mappers."""
        return os.path.join(os.path.dirname(__file__), "spark_harness.py")

    def _dest_in_wd_mirror(self, path: str, name: str) -> str | None:
        """Gains: an upload for each file. spark-submit ships a local file by itself."""
        return None if os.path.basename(path) == name else super()._dest_in_wd_mirror(path, name)

    def _run(self) -> None:
        """Mends: the harness fails after the job, on its counters, if this folder is missing."""
        if not is_uri(self._spark_tmp_dir):
            os.makedirs(self._spark_tmp_dir, exist_ok=True)
        super()._run()

    def _run_spark_submit(
        self, args: list[str], env: dict[str, str], record_callback: Callable[[Options], None]
    ) -> tuple[int, Options]:
        """Mends: mrjob leaves Spark running when interrupted, and misreads Spark 4's log."""
        if (home := _pyspark_home()) and args[0].startswith(home):
            env = {**env, "SPARK_HOME": home}
        with talking(args, env) as (submit, lines):
            _log_lines(lines)
            return submit.wait(), {}


def _log_lines(lines: IO[bytes]) -> None:
    for line in lines:
        logging.getLogger("mrjob").info("%s", line.decode(errors="replace").rstrip())
