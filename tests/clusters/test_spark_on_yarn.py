"""Real Spark on real YARN and HDFS. Run with `hadoop_sandbox/run pytest -m spark`."""

import json
import os
import shutil
from importlib.util import find_spec
from pathlib import Path

import pytest
from clusters.sandbox import application_status, hadoop
from running import wordladder

pytestmark = pytest.mark.spark


@pytest.fixture
def yarn(compare, sandbox, spark_python, spark_settings):
    if not (jars := Path(os.environ["HADOOP_HOME"], "shared/spark-jars")).exists():
        shutil.copytree(Path(find_spec("pyspark").origin).with_name("jars"), jars)
    spark_settings(
        {
            "spark.yarn.jars": f"local:{jars}/*",  # or each job uploads them all
            "spark.driver.memory": "512m",
            "spark.executor.instances": 1,
            "spark.executor.cores": 2,
            "spark.executor.memory": "512m",
            "spark.executor.extraJavaOptions": "-XX:TieredStopAtLevel=1",
            "spark.yarn.am.extraJavaOptions": "-XX:TieredStopAtLevel=1",
            "spark.yarn.report.interval": "100ms",
        }
    )
    return compare(["-r", "spark"], ["--spark-master", "yarn", "--python-bin", spark_python])


def test_with_a_shared_folder(yarn, shared):
    yarn.mrjob_args += ["--spark-tmp-dir", shared / "data"]
    yarn.six_steps_on_levels_of_two_parts()
    assert os.listdir(shared / "data") == []


def test_with_its_data_on_hdfs(yarn):
    yarn.mrjob_args += ["--spark-tmp-dir", "hdfs:///spark"]
    wordladder("build", "-d", "foreign.txt", "-o", "graph")
    yarn.reach_with_empty_parts(["-g", "graph"], "hdfs:///spark-work")
    assert hadoop("fs", "-ls", "/spark") == ""


def test_in_cluster_mode_each_job_is_an_application(yarn):
    yarn.mrjob_args += ["--spark-tmp-dir", "hdfs:///own", "--spark-deploy-mode", "cluster"]
    wordladder("build", "--length=3", "-o", "graph")
    yarn.same("solve", "cat", "cot", "-g", "graph", there=["--stats=stats.json"])
    [job] = json.loads(Path("stats.json").read_text())["jobs"]
    assert job["counters"]["wordladder"]["words_expanded"] == 2
    status = application_status(job["id"])
    assert "Application-Name : wordladder round 1\n" in status
    assert hadoop("fs", "-ls", "/own") == ""
