"""The EMR clusters that a run starts for itself: how they begin and end, and what they leave."""

from __future__ import annotations

import logging
from collections.abc import Callable
from typing import TYPE_CHECKING

from wordladder.engines.aws import aws_errors
from wordladder.engines.patches.common import Options
from wordladder.engines.s3 import S3Files
from wordladder.errors import EngineError
from wordladder.signals import allow_interruption, uninterrupted

if TYPE_CHECKING:
    from wordladder.engines.patches.emr import EMRRunner

log = logging.getLogger("wordladder")

_SECONDS_TO_STOP = 600  # AWS says that a cluster takes up to five minutes


class OwnClusters:
    """At most one is running. A run has a second only if the first ended itself."""

    def __init__(self, make_starter: Callable[[], EMRRunner], settled: Options) -> None:
        self._make_starter, self._settled = make_starter, settled
        self._starter: EMRRunner | None = None  # the runner that started the running cluster
        self._ended: list[EMRRunner] = []

    def running(self) -> str:
        """A cluster's id. It is started only now, so that a run with no job costs nothing."""
        if not (self._starter and self._starter.get_cluster_id()):
            self._starter = starter = self._make_starter()
            log.warning(
                "starting an EMR cluster, which costs money: %s in %s, %s. It ends with this "
                "command, or after %g idle minutes",
                self._settled["release_label"],
                self._settled["region"],
                starter.machines(),
                self._settled["max_mins_idle"],
            )
            # An interruption in mid-request would lose the id of a cluster that has been started.
            with uninterrupted(), aws_errors("starting the cluster"):
                starter.make_persistent_cluster()
            log.warning("started cluster %s", starter.get_cluster_id())
        return str(self._starter.get_cluster_id())

    def note_ended(self) -> None:
        """Takes note that the running cluster has ended, so that `running` starts another."""
        if self._starter:
            self._ended.append(self._starter)
            self._starter = None

    def end(self, error: type[BaseException] | None, *_: object) -> None:
        """An exit callback. Its own failure does not hide the error that is ending the run."""
        if not (self._starter and (cluster := self._starter.get_cluster_id())):
            return
        try:
            with aws_errors(f"cluster {cluster} may still be running; end it yourself"):
                self._starter.make_emr_client().terminate_job_flows(JobFlowIds=[cluster])
        except EngineError as failure:
            if error is None:
                raise
            log.error("%s", failure)
            return
        log.warning("ended cluster %s", cluster)
        self.note_ended()

    def remove_late_files(self, files: S3Files, home: str) -> None:
        """Waits until the clusters have stopped, and removes their logs and the folder `home`.

        A cluster that is stopping uploads its logs once more, and its tasks may still write. Logs
        are kept, and there is no wait, if the user chose a folder for them.
        """
        logs = self._settled["cloud_log_dir"]
        if not self._ended or logs != self._settled["cloud_tmp_dir"] + "logs/":
            return
        folders = [logs + starter.get_cluster_id() for starter in self._ended]
        try:
            allow_interruption()
            log.warning("waiting for the cluster to stop, to remove its logs; Ctrl-C skips this")
            with aws_errors("waiting for the cluster"):
                stopped = all(each.wait_until_stopped(_SECONDS_TO_STOP) for each in self._ended)
            if stopped:
                files.remove(home, *folders)
                return
        except EngineError as failure:
            log.warning("%s", failure)
        except KeyboardInterrupt:
            pass  # the command's own outcome stands
        log.warning("logs are left in %s", ", ".join(folders))
