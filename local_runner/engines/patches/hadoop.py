"""mrjob's Hadoop runner, which here starts one JVM for a step instead of ten."""

from __future__ import annotations

import shutil
from collections.abc import Callable
from typing import Any

from wordladder.engines import yarn
from wordladder.engines.children import talking
from wordladder.engines.patches.common import DEFAULTS, Options, ShipsFiles, hiding_pyspark

with hiding_pyspark():
    from mrjob.hadoop import HadoopJobRunner, fully_qualify_hdfs_path
    from mrjob.logs.step import _interpret_hadoop_jar_command_stderr

__all__ = ["HadoopRunner", "fully_qualify_hdfs_path"]


class HadoopRunner(ShipsFiles, HadoopJobRunner):  # type: ignore[misc]
    def __init__(self, like: HadoopRunner | None = None, **options: Any) -> None:
        super().__init__(**options)
        self._tag = yarn.new_tag()
        self.job_id = ""
        if like:  # or each job would ask for the version, and search for the jar, again
            self._fs, self._hadoop_streaming_jar = like.fs, like.get_hadoop_streaming_jar()

    @classmethod
    def _default_opts(cls) -> Options:
        """Gains: see `DEFAULTS`."""
        return {**super()._default_opts(), **DEFAULTS}

    def _cleanup_hadoop_tmp(self) -> None:
        """Gains: a JVM for each job. The engine removes its whole folder once, at the end."""

    def _jobconf_for_step(self, step_num: int) -> Options:
        """Mends: see `_run_hadoop`, which finds the job by this tag."""
        jobconf: Options = super()._jobconf_for_step(step_num)
        return {**jobconf, yarn.TAGS: yarn.with_tag(jobconf.get(yarn.TAGS), self._tag)}

    def _interpret_history_log(self, log_interpretation: Options) -> None:
        """Mends: mrjob cannot read Hadoop 3's binary history, nor that of most users."""

    def _interpret_task_logs(self, log_interpretation: Options, step_type: str, *_: Any) -> None:
        """Mends: only the history says which log is a failed task's, so all logs are searched."""
        super()._interpret_task_logs(log_interpretation, step_type)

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
            # The client prints the job's id, counters and errors at this level.
            with talking(args, {**env, "HADOOP_ROOT_LOGGER": "INFO,console"}) as (client, lines):
                said = _interpret_hadoop_jar_command_stderr(lines, on_record)
                return client.wait(), said
        except (KeyboardInterrupt, SystemExit):
            if not self.job_id.startswith("job_local"):  # such a job runs inside the client
                yarn.kill(self._tag, shutil.which(args[0]) or "")
            raise
