"""Amazon EMR. One cluster serves all the jobs of a run, and does not outlive it."""

from __future__ import annotations

import logging
import shlex
from collections.abc import Iterator
from contextlib import contextmanager
from typing import TYPE_CHECKING, Any

from mrjob.step import StepFailedException

from wordladder.engines import yarn
from wordladder.engines.aws import aws_errors, aws_exceptions, keep_trying_s3, require_boto3
from wordladder.engines.cluster import StreamingEngine
from wordladder.engines.emr_clusters import OwnClusters
from wordladder.engines.job_spec import Counters, Dataset, JobSpec, added_counters
from wordladder.engines.s3 import S3Files, is_s3
from wordladder.errors import EngineError, InputError
from wordladder.forks import no_fork
from wordladder.locations import RemoteFiles

if TYPE_CHECKING:
    from wordladder.engines.patches.emr import EMRRunner

log = logging.getLogger("wordladder")

# Only EMR's message shows whether the idle timer or a person ended a cluster.
_IDLE_MESSAGE = "auto-termination"
_MOST_RESTARTS_A_JOB = 2


class ClusterEnded(EngineError):
    """A job could not run, or not to its end, because its cluster had ended."""


class EMREngine(StreamingEngine):
    name = "emr"
    # A step's arguments, which hold the mask of searches twice, can have 10,240 characters in all.
    most_pairs = 2000

    def _open(self) -> None:
        require_boto3()
        with no_fork:
            from wordladder.engines.patches.emr import EMRRunner

        super()._open()
        self._runner_class = EMRRunner
        self._logs = ""
        self._keep_logs = False
        self.options["pool_clusters"] = False  # a pooled cluster would be left running
        with aws_errors("reaching AWS"):
            runner, self.settled = self._settle(EMRRunner, passing=aws_exceptions())
            runner.check_credentials()
            runner.fs.s3.mkdir(self.settled["cloud_tmp_dir"])
            keep_trying_s3(runner)  # only now, so that a wrong address is reported at once
            self._files = S3Files(runner.fs.s3.make_s3_client())
        self._borrowed: str | None = self.settled["cluster_id"]  # the user's own cluster
        self._make_scratch()
        self._make_home(self.settled["cloud_tmp_dir"])
        self._own = OwnClusters(self._make_starter, self.settled)
        self.cleanup.push(self._own.end)

    def __exit__(self, *error: Any) -> None:
        super().__exit__(*error)
        # This takes minutes, so it comes after the clean-up that Ctrl-C cannot interrupt.
        if not self._keep_logs:
            self._own.remove_late_files(self._files, self.home)

    def submit(self, job: JobSpec, output: str | None = None) -> Dataset:
        try:
            return super().submit(job, output)
        except EngineError:
            self._keep_logs = True
            raise

    def files_at(self, uri: str) -> RemoteFiles:
        if not is_s3(uri):
            raise InputError(f"{uri}: with -r emr the driver can reach only s3:// URIs")
        return self._files

    def _launch(self, job: JobSpec, output: str | None) -> Dataset:
        output = output or self._new_uri("output")
        # The idle timer runs while the driver works or waits for input. All data is on S3, so a
        # new cluster can carry on.
        restarts = 0 if self._borrowed else _MOST_RESTARTS_A_JOB
        while True:
            try:
                return Dataset(job.key, uris=[output], counters=self._run_steps(job, output))
            except ClusterEnded as ended:
                if not restarts or _IDLE_MESSAGE not in str(ended):
                    raise
            restarts -= 1
            log.warning("the cluster has ended itself, because it was idle")
            self._own.note_ended()
            self._files.remove(output)

    def _run_steps(self, job: JobSpec, output: str) -> Counters:
        with self._runner_on_cluster(job, **self._streaming_options(job, output)) as runner:
            runner.run()
            return added_counters(runner.counters())

    def _ask_for_memory_settings(self, job: JobSpec) -> str:
        uri = self._new_uri("settings")
        query = f"{yarn.memory_query(['hadoop'])} | hadoop fs -put - {shlex.quote(uri)}"
        with self._runner_on_cluster(job) as runner:
            runner.run_command("read the memory settings", ["bash", "-c", query])
        return b"".join(self._files.blocks(uri)).decode(errors="replace")

    @contextmanager
    def _runner_on_cluster(self, job: JobSpec, **options: Any) -> Iterator[EMRRunner]:
        """If the block fails, this finds the cause and leaves no job running."""
        cluster = self._borrowed or self._own.running()
        self._logs = ""
        with self._make_runner(
            self._runner_class,
            job,
            cluster_id=cluster,
            cloud_tmp_dir=self.home,
            cleanup_on_failure="NONE",
            **options,
        ) as runner:
            keep_trying_s3(runner)
            try:
                yield runner
                self._job_id = runner.latest_step_id()
            except BaseException as error:
                self._job_id = runner.latest_step_id()  # before `abandon` adds a step
                if isinstance(error, (StepFailedException, *aws_exceptions())):
                    self._raise_known_cause(job, runner)
                if self._borrowed:
                    runner.abandon()
                raise

    def _raise_known_cause(self, job: JobSpec, runner: EMRRunner) -> None:
        """Raises an error if a step failed or the cluster ended. Either way, no job is running."""
        cluster = runner.get_cluster_id()
        try:
            details, reason = runner.failure_details(), runner.why_cluster_ended()
        except aws_exceptions():
            return
        if details:
            self._logs = details.get("LogFile") or f"in the console, for cluster {cluster}"
            said = (details.get(part) for part in ("Message", "Reason"))
            raise ChildProcessError("\n".join(filter(None, said)))
        if reason:
            raise ClusterEnded(f"{job.title} failed: cluster {cluster} has ended: {reason}")

    def _where_logs_are(self) -> str:
        return self._logs and f"The step's log, within five minutes: {self._logs}"

    def _make_starter(self) -> EMRRunner:
        starter = self._runner_class(
            **{
                **self.options,
                "cloud_tmp_dir": self.home,
                "cloud_log_dir": self.settled["cloud_log_dir"],
                "local_tmp_dir": self.scratch.folder,
                "label": self.settled["label"] or "wordladder",
            }
        )
        keep_trying_s3(starter)
        return starter
