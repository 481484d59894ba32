"""Real pyspark, with two local workers."""

import json
import os
from importlib.util import find_spec

import pytest
from running import ROOT, script, wordladder

pytestmark = pytest.mark.spark


@pytest.fixture
def cluster(compare, spark_python, spark_settings, private_home):
    yield compare(["-r", "spark"], ["--spark-master", "local[2]", "--python-bin", spark_python])
    left = os.listdir(private_home / "tmp")
    assert [name for name in left if not name.startswith("wordladder-failure-")] == []


def test_pairs(cluster):
    cluster.batch_of_pairs()


def test_a_job_runs_as_an_ordinary_mrjob_script(compare, spark_python, spark_settings):
    home = {"SPARK_HOME": os.path.dirname(find_spec("pyspark").origin)}
    cluster = compare(["-r", "spark"], ["--python-bin", spark_python], home)
    job = ROOT / "jobs/adjacency.py", "foreign.txt"
    assert "cafe\tcafé\tsafe" in cluster.job_as_a_script(*job, mrjob=["-o", "out", "--cat-output"])


def test_options(cluster):
    cluster.query_with_every_option()


def test_report(cluster):
    cluster.report("my report, [1]")


def test_graphs_and_work_folders(cluster):
    cluster.foreign_graph("foreign.txt", "gräph #1")
    cluster.reach_with_empty_parts(["-g", "gräph #1"], "work, [1]")


def test_workers_in_processes_of_their_own_are_sent_the_frontier(cluster):
    cluster.mrjob_args += ["--spark-master", "local-cluster[2,1,1024]"]
    cluster.reach_resumed_from_this_machine()


@pytest.mark.parametrize(
    "setting", ["mapreduce.output.fileoutputformat.compress", "mapred.output.compress"]
)
def test_the_clusters_output_compression_is_turned_off(cluster, spark_settings, setting):
    spark_settings({f"spark.hadoop.{setting}": "true"})
    cluster.reach_resumed_from_this_machine()


def test_tasks_sets_mappers_and_reducers(cluster, spark_settings, tmp_path):
    (events := tmp_path / "events").mkdir()
    log = {"enabled": "true", "dir": events, "compress": "false", "rolling.enabled": "false"}
    spark_settings({f"spark.eventLog.{name}": value for name, value in log.items()})
    wordladder("build", "--length=3", "-o", "graph")
    cluster.same("solve", "cat", "cot", "-g", "graph", there=["--tasks=5"])
    [logged] = events.glob("local-*")
    stages = [
        event["Stage Info"]["Number of Tasks"]
        for event in map(json.loads, logged.read_text().splitlines())
        if event["Event"] == "SparkListenerStageCompleted"
    ]
    assert stages == [5, 5]


def test_a_failed_task_gives_its_cause_and_log(cluster, spark_python, tmp_path):
    broken = script(tmp_path / "python", f'exec "{spark_python}" -c "import no_such_module"')
    result = cluster.run("solve", "cat", "dog", mrjob=["--python-bin", broken])
    assert result.status == 3
    assert "adjacency job failed: ModuleNotFoundError" in result.err
    assert "The log is " in result.err
