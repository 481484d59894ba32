"""Spark, through mrjob's harness, which runs the same mappers and reducers on RDDs."""

from __future__ import annotations

import os
import shutil
from functools import partial
from tempfile import TemporaryDirectory

from wordladder.engines.base import plain_parts_in
from wordladder.engines.cluster import ClusterEngine
from wordladder.engines.hdfs import HadoopFiles
from wordladder.engines.job_spec import Dataset, JobSpec, added_counters
from wordladder.engines.patches.common import Options
from wordladder.engines.patches.spark import SparkRunner, fully_qualify_hdfs_path
from wordladder.engines.s3 import S3Files, is_s3, require_boto3
from wordladder.errors import EngineError
from wordladder.jobs.bundle import write_bundle
from wordladder.locations import RemoteFiles, is_uri


class SparkEngine(ClusterEngine):
    """With a URI for `--spark-tmp-dir` data lives there. With a path, all nodes must share it."""

    def _open(self) -> None:
        self._first, self.settled = self._settle(SparkRunner)
        if not shutil.which(submit := self._first.get_spark_submit_bin()[0]):
            raise EngineError(
                f"cannot find `{submit}`: in the checkout run pip install '.[spark]', "
                "or set SPARK_HOME, or add `-- --spark-submit-bin PATH`"
            )
        if not shutil.which("java") and not os.environ.get("JAVA_HOME"):
            raise EngineError("Spark needs Java: put `java` on PATH, or set JAVA_HOME")
        usual = "" if self._first.on_this_machine() else fully_qualify_hdfs_path("tmp/mrjob")
        temporary = self.settled["spark_tmp_dir"] or usual
        self.remote = is_uri(temporary)
        if self.remote:
            self.files_at(temporary)
            self._make_scratch()
            self._make_home(temporary)
        else:
            self._make_scratch(temporary)
            self.home = self.scratch.folder
        self._bundle = write_bundle(self.scratch.folder)

    def files_at(self, uri: str) -> RemoteFiles:
        if is_s3(uri):
            require_boto3()
            return S3Files(self._first.fs.s3.make_s3_client())
        return HadoopFiles(self._first.fs.hadoop.get_hadoop_bin())

    def _launch(self, job: JobSpec, output: str | None) -> Dataset:
        output = output or self._new_uri("output")
        if self.remote:
            self._upload(job.inputs)
        with (
            TemporaryDirectory(dir=self.scratch.folder) as shipped,
            self._make_runner(
                SparkRunner,
                job,
                mrjob_cls=job.job_class,
                py_files=[self._bundle],
                spark_tmp_dir=self.home,
                input_paths=[path for each in job.inputs for path in each.uris or each.files],
                extra_args=[*job.args, *self._side_args(job, partial(self._joined, shipped))],
                output_dir=output,
                jobconf=self._spark_conf(job),
            ) as runner,
        ):
            runner.run()
        counters = added_counters(runner.counters())
        if is_uri(output):
            return Dataset(job.key, uris=[output], counters=counters)
        return Dataset(job.key, plain_parts_in(output), counters=counters)

    def _joined(self, folder: str, dataset: Dataset) -> list[str]:
        """The dataset as one file in `folder`, since not every Spark master can ship a folder."""
        path = os.path.join(folder, self._new_name("dataset"))
        with open(path, "wb") as joined:
            for part in self.fetch(dataset):
                with open(part, "rb") as file:
                    shutil.copyfileobj(file, joined)
            return [path] if joined.tell() else []

    def _spark_conf(self, job: JobSpec) -> Options:
        """mrjob reads Hadoop's settings by their own names. Spark reads them only with a prefix."""
        jobconf = self._jobconf(job, least_tasks=2)
        # The cluster may turn compression on by the setting's older name, which would then win.
        for_hadoop = {**jobconf, "mapred.output.compress": "false"}
        jobconf["spark.app.name"] = self.settled["jobconf"].get(
            "spark.app.name", self._shown_name(job.title)
        )
        return jobconf | {f"spark.hadoop.{name}": value for name, value in for_hadoop.items()}
