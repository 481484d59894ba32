"""What the cluster engines share: a temporary folder on the cluster, and the number of tasks."""

from __future__ import annotations

import logging
import os
import shutil
from collections.abc import Callable, Iterable
from typing import Any

from wordladder.engines.base import Engine
from wordladder.engines.bundle import BUNDLE_NAME, write_bundle
from wordladder.engines.job_spec import Dataset, JobSpec
from wordladder.engines.patches.common import Options, job_script, shipped_file
from wordladder.engines.scratch import Scratch
from wordladder.errors import WordLadderError
from wordladder.locations import plain_uri

log = logging.getLogger("wordladder")

# A task costs seconds to start, so it should have some seconds of work.
_BYTES_A_TASK = 32_000_000
_MOST_TASKS = 500


class ClusterEngine(Engine):
    remote = True
    settled: Options
    home: str  # this run's folder on the cluster

    def _make_scratch(self, parent: str | None = None) -> None:
        self.scratch = Scratch(parent or self.settled["local_tmp_dir"], self.cleanup)

    def _make_home(self, parent: str) -> None:
        self.home = f"{plain_uri(parent)}/wordladder-{os.urandom(8).hex()}"
        self.cleanup.callback(self._remove_home)

    def _remove_home(self) -> None:
        try:
            self.files_at(self.home).remove(self.home)
        except WordLadderError as error:
            log.warning("%s could not be removed: %s", self.home, error)

    def _new_uri(self, name: str) -> str:
        return f"{self.home}/{os.path.basename(self.scratch.new_path(name))}"

    def _upload(self, wanted: Iterable[Dataset]) -> None:
        """Uploads, in one call, whichever of the records are not on the cluster yet."""
        if not (new := [records for records in dict.fromkeys(wanted) if not records.uris]):
            return
        os.mkdir(folder := self.scratch.new_path("upload"))
        uri = self._new_uri("upload")
        for records in new:
            for path in records.files:
                shutil.copyfile(path, os.path.join(folder, os.path.basename(path)))
        self.files_at(uri).upload(folder, uri)
        shutil.rmtree(folder)
        for records in new:
            records.uris = [f"{uri}/{os.path.basename(path)}" for path in records.files]

    def _jobconf(self, job: JobSpec, least_tasks: int = 1) -> Options:
        """--tasks decides, then the user's own jobconf, then the size of the job."""
        tasks = self.tasks or min(max(job.size // _BYTES_A_TASK + 1, least_tasks), _MOST_TASKS)
        counts = {"mapreduce.job.maps": tasks, "mapreduce.job.reduces": tasks}
        if not self.tasks:
            counts = {name: int(self.settled["jobconf"].get(name, tasks)) for name in counts}
        reducers = counts["mapreduce.job.reduces"]
        return {
            **counts,
            "mapreduce.job.reduces": min(reducers, job.most_reducers or reducers),
            # The driver and the next round read parts as plain text.
            "mapreduce.output.fileoutputformat.compress": "false",
        }

    @staticmethod
    def _side_args(job: JobSpec, locations: Callable[[Dataset], list[str]]) -> list[Any]:
        """`locations` says where tasks get the files of some records from."""
        return [
            argument
            for flag, records in job.side_files
            for number, (path, location) in enumerate(
                zip(records.files, locations(records), strict=True)
            )
            if os.path.getsize(path)
            for argument in (flag, shipped_file(location, f"{flag.strip('-')}-{number}"))
        ]


class StreamingEngine(ClusterEngine):
    """Hadoop Streaming, on one's own cluster or on EMR.

    The code is uploaded once and then named by URI, so that no job uploads anything again.
    """

    def _open(self) -> None:
        self._code: dict[str, Dataset] = {}

    def _streaming_options(self, job: JobSpec, output: str) -> Options:
        script = job_script(job.job_class)
        if not self._code:
            self._code[BUNDLE_NAME] = Dataset(BUNDLE_NAME, [write_bundle(self.scratch.folder)])
        code = self._code[BUNDLE_NAME], self._code.setdefault(script, Dataset(script, [script]))
        self._upload([*code, *job.inputs, *(records for _, records in job.side_files)])
        jobconf = self._jobconf(job)
        if jobconf["mapreduce.job.reduces"] == 1:
            # A small job's tasks run inside its application master, which saves their JVMs.
            uber = "mapreduce.job.ubertask.enable"
            jobconf[uber] = self.settled["jobconf"].get(uber, "true")
        return {
            "mr_job_script": code[1].uris[0],
            "upload_files": [f"{code[0].uris[0]}#{BUNDLE_NAME}"],
            "cmdenv": {"PYTHONPATH": BUNDLE_NAME},
            "input_paths": [uri for records in job.inputs for uri in records.uris],
            "extra_args": [*job.args, *self._side_args(job, lambda records: records.uris)],
            "output_dir": output,
            "step_output_dir": self._new_uri("steps"),
            "jobconf": jobconf,
        }
