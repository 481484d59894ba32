"""mrjob's Hadoop runner, which here starts one JVM for a step instead of ten."""

from __future__ import annotations

import logging
import subprocess
from collections.abc import Callable
from typing import Any

from wordladder.engines.children import talking
from wordladder.engines.patches.common import DEFAULTS, Options, ShipsFiles, hiding_pyspark

with hiding_pyspark():
    from mrjob.hadoop import HadoopJobRunner, fully_qualify_hdfs_path
    from mrjob.logs.step import _interpret_hadoop_jar_command_stderr

__all__ = ["HadoopRunner", "fully_qualify_hdfs_path"]


class HadoopRunner(ShipsFiles, HadoopJobRunner):  # type: ignore[misc]
    def __init__(self, like: HadoopRunner | None = None, **options: Any) -> None:
        super().__init__(**options)
        self.job_id = ""
        if like:  # or each job would ask for the version, and search for the jar, again
            self._fs, self._hadoop_streaming_jar = like.fs, like.get_hadoop_streaming_jar()

    @classmethod
    def _default_opts(cls) -> Options:
        """Gains: see `DEFAULTS`."""
        return {**super()._default_opts(), **DEFAULTS}

    def _cleanup_hadoop_tmp(self) -> None:
        """Gains: a JVM for each job. The engine removes its whole folder once, at the end."""

    def _run_hadoop(
        self, args: list[str], env: dict[str, str], record_callback: Callable[[Options], None]
    ) -> tuple[int, Options]:
        """Mends: when mrjob is interrupted, it leaves the client and the job running."""

        def on_record(record: Options) -> None:
            record_callback(record)
            if record["message"].startswith(("Running job: ", "Submitting tokens for job: ")):
                self.job_id = record["message"].split()[-1]

        self.job_id = ""
        try:
            with talking(args, env) as (client, lines):
                said = _interpret_hadoop_jar_command_stderr(lines, on_record)
                return client.wait(), said
        except (KeyboardInterrupt, SystemExit):
            if self.job_id:
                logging.getLogger("wordladder").warning("killing %s", self.job_id)
                kill = [*self.get_hadoop_bin(), "job", "-kill", self.job_id]
                subprocess.run(kill, stdin=subprocess.DEVNULL, capture_output=True, check=False)
            raise
