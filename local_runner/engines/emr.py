"""Amazon EMR. One cluster serves all the jobs of a run, and does not outlive it."""

from __future__ import annotations

import logging
from contextlib import suppress
from typing import Any

from mrjob.step import StepFailedException

from wordladder.engines.cluster import StreamingEngine
from wordladder.engines.job_spec import Dataset, JobSpec
from wordladder.engines.s3 import S3Files, aws_errors, is_s3, require_boto3
from wordladder.errors import EngineError, InputError
from wordladder.locations import RemoteFiles
from wordladder.signals import uninterrupted

log = logging.getLogger("wordladder")


class EMREngine(StreamingEngine):
    # A step's arguments, which hold the mask of searches twice, can have 10,240 characters in all.
    most_pairs = 2000

    def _open(self) -> None:
        require_boto3()
        from wordladder.engines.patches.emr import EMRRunner

        super()._open()
        self._runner_class = EMRRunner
        self._logs = ""
        self.options["pool_clusters"] = False  # a pooled cluster would be left running
        with aws_errors("reaching AWS"):
            self._first, self.settled = self._settle(EMRRunner, passing=_aws_exceptions())
            self._first.check_credentials()
            self._first.fs.s3.mkdir(self.settled["cloud_tmp_dir"])
            self._files = S3Files(self._first.fs.s3.make_s3_client())
        self._cluster: str | None = self.settled["cluster_id"]
        self._make_scratch()
        self._make_home(self.settled["cloud_tmp_dir"])

    def files_at(self, uri: str) -> RemoteFiles:
        if not is_s3(uri):
            raise InputError(f"{uri}: with -r emr the driver can reach only s3:// URIs")
        return self._files

    def _launch(self, job: JobSpec, output: str | None) -> Dataset:
        output = output or self._new_uri("output")
        options = self._streaming_options(job, output)
        cluster = self._cluster or self._start_cluster()
        with self._make_runner(
            self._runner_class,
            job,
            cluster_id=cluster,
            cloud_tmp_dir=self.home,
            cleanup_on_failure="NONE",
            **options,
        ) as runner:
            try:
                runner.run()
            except StepFailedException as failure:
                details = runner.failure_details()
                self._logs = details.get("LogFile") or f"in the console, for cluster {cluster}"
                said = (details.get(part) for part in ("Message", "Reason"))
                raise ChildProcessError("\n".join(filter(None, said))) from failure
            except (KeyboardInterrupt, SystemExit):
                if self.settled["cluster_id"]:
                    runner.cancel_step()
                raise
        return Dataset(job.key, uris=[output])

    def _where_logs_are(self) -> str:
        return self._logs and f"The step's log, within five minutes: {self._logs}"

    def _start_cluster(self) -> str:
        """Only now, so that a run that needs no job costs nothing."""
        settled = self.settled
        own_logs = settled["cloud_log_dir"] == settled["cloud_tmp_dir"] + "logs/"
        starter = self._runner_class(
            **{
                **self.options,
                "cloud_tmp_dir": self.home,
                "cloud_log_dir": settled["cloud_log_dir"],
                "local_tmp_dir": self.scratch.folder,
                "label": settled["label"] or "wordladder",
            }
        )
        log.warning(
            "starting an EMR cluster, which costs money: %s in %s, %s. It ends with this command, "
            "or after %g idle minutes",
            settled["release_label"],
            settled["region"],
            starter.machines(),
            settled["max_mins_idle"],
        )

        def end_cluster(error: type[BaseException] | None, *_: object) -> None:
            if not (cluster := starter.get_cluster_id()):
                return
            try:
                with aws_errors(f"cluster {cluster} may still be running; end it yourself"):
                    starter.make_emr_client().terminate_job_flows(JobFlowIds=[cluster])
            except EngineError as failure:
                if error is None:
                    raise
                log.error("%s", failure)
                return
            log.warning("ended cluster %s", cluster)
            if own_logs and error is None:
                with suppress(EngineError):
                    self._files.remove(settled["cloud_log_dir"] + cluster)

        self.cleanup.push(end_cluster)
        # An interruption in mid-request would lose the id of a cluster that has been started.
        with uninterrupted(), aws_errors("starting the cluster"):
            self._cluster = cluster = str(starter.make_persistent_cluster())
        log.warning("started cluster %s", cluster)
        return cluster


def _aws_exceptions() -> tuple[Any, ...]:
    from botocore.exceptions import BotoCoreError, ClientError

    return BotoCoreError, ClientError
