"""Spark, through mrjob's harness, which runs the same mappers and reducers on RDDs."""

from __future__ import annotations

import os
import shutil

from wordladder.engines.base import parts_in
from wordladder.engines.bundle import write_bundle
from wordladder.engines.cluster import ClusterEngine
from wordladder.engines.hdfs import HadoopFiles
from wordladder.engines.job_spec import Dataset, JobSpec
from wordladder.engines.patches.spark import SparkRunner, fully_qualify_hdfs_path
from wordladder.engines.s3 import S3Files, is_s3, require_boto3
from wordladder.errors import EngineError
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
        with self._make_runner(
            SparkRunner,
            job,
            mrjob_cls=job.job_class,
            py_files=[self._bundle],
            spark_tmp_dir=self.home,
            input_paths=[each for records in job.inputs for each in records.uris or records.files],
            # Spark cannot rename a file that it ships, and two levels' parts have the same names.
            extra_args=[*job.args, *self._side_args(job, lambda records: records.files)],
            output_dir=output,
            jobconf=self._jobconf(job, least_tasks=2),
        ) as runner:
            runner.run()
        return (
            Dataset(job.key, uris=[output])
            if is_uri(output)
            else Dataset(job.key, parts_in(output))
        )
