"""Real pyspark, with two local workers."""

import json
import os
import signal
import subprocess
import sys
from importlib.util import find_spec
from pathlib import Path

import pytest
from partitioned_job import PARTS, PartitionedJob
from running import ROOT, is_running, script, wait_until, wordladder

from wordladder.engines import make_engine
from wordladder.engines.job_spec import JobSpec
from wordladder.errors import EngineError
from wordladder.jobs.frontier import FrontierJob

pytestmark = pytest.mark.spark

STUCK_JOB = """
import pathlib, time
from wordladder.jobs.support.base import TextJob

class StuckJob(TextJob):
    def mapper(self, path, _):
        pathlib.Path(path).touch()
        time.sleep(600)
"""
STUCK_DRIVER = """
import os
from stuck_job import StuckJob
from wordladder.engines import make_engine
from wordladder.engines.job_spec import JobSpec

with make_engine("spark", [], None) as engine:
    marker = engine.scratch.write("marker", [os.path.abspath("started")])
    engine.submit(JobSpec("stuck job", StuckJob, [marker], 0))
"""


@pytest.fixture
def cluster(compare, spark_python, spark_settings, private_home):
    yield compare(["-r", "spark"], ["--spark-master", "local[2]", "--python-bin", spark_python])
    left = os.listdir(private_home / "tmp")
    assert [name for name in left if not name.startswith("wordladder-failure-")] == []


@pytest.fixture
def events(spark_settings, tmp_path):
    """Gives the events of one kind from Spark's own log. There must be only one application."""
    (folder := tmp_path / "events").mkdir()
    log = {"enabled": "true", "dir": folder, "compress": "false", "rolling.enabled": "false"}
    spark_settings({f"spark.eventLog.{name}": value for name, value in log.items()})

    def of_kind(kind):
        [logged] = folder.glob("local-*")
        every = map(json.loads, logged.read_text().splitlines())
        return [event for event in every if event["Event"] == f"SparkListener{kind}"]

    return of_kind


def test_one_application_runs_all_the_jobs_of_a_batch(cluster, events):
    cluster.mrjob_args += ["--label", "nightly"]
    jobs = cluster.batch_of_pairs()
    [application] = events("ApplicationStart")
    assert application["App Name"] == "wordladder (nightly)"
    assert {job["id"] for job in jobs} == {application["App ID"]}
    names = [event["Properties"]["spark.job.description"] for event in events("JobStart")]
    assert names == [f"wordladder {job['name']} (nightly)" for job in jobs]
    assert len(events("ApplicationEnd")) == 1


def test_a_job_runs_as_an_ordinary_mrjob_script(compare, spark_python, spark_settings):
    home = {"SPARK_HOME": os.path.dirname(find_spec("pyspark").origin)}
    cluster = compare(["-r", "spark"], ["--python-bin", spark_python], home)
    job = ROOT / "jobs/adjacency.py", "foreign.txt"
    assert "cafe\tcafé\tsafe" in cluster.job_as_a_script(*job, mrjob=["-o", "out", "--cat-output"])


def test_options(cluster):
    cluster.query_with_every_option()


def test_report(cluster):
    cluster.report("my report, [1]")


def test_a_sample_and_distances(cluster):
    cluster.sample_and_distances()


def test_the_table_has_the_same_order(cluster):
    cluster.table_of_many_blocks()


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


def test_tasks_sets_mappers_and_reducers(cluster, events):
    wordladder("build", "--length=3", "-o", "graph")
    cluster.same("solve", "cat", "cot", "-g", "graph", there=["--tasks=5"])
    assert [event["Stage Info"]["Number of Tasks"] for event in events("StageCompleted")] == [5, 5]


def test_a_job_chooses_each_records_part_even_after_another_job_failed(cluster):
    with make_engine("spark", list(map(str, cluster.mrjob_args)), tasks=2) as engine:
        words = engine.scratch.write("words", ["emu", "a", "gold", "cat"])
        checked = JobSpec("round 1", FrontierJob, [words], 0, checks=["--checksums", "1,1,1"])
        with pytest.raises(EngineError, match="round 1 failed: ValueError: the files of --front"):
            engine.submit(checked)
        output = engine.submit(JobSpec("test job", PartitionedJob, [words], 0, parts=PARTS))
        parts = [Path(part).read_text().split() for part in output.files]
    assert parts == [[], ["a"], [], ["cat", "emu"], ["gold"]]


@pytest.mark.parametrize("ending", [signal.SIGINT, signal.SIGKILL])
def test_nothing_outlives_a_driver_that_ends_in_mid_job(compare, spark_settings, tmp_path, ending):
    (tmp_path / "stuck_job.py").write_text(STUCK_JOB)
    driver = subprocess.Popen(
        [sys.executable, "-c", STUCK_DRIVER],
        stderr=subprocess.DEVNULL,
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
    )
    with driver:
        try:
            wait_until(lambda: Path("started").exists() or driver.poll() is not None)
            started = descendants(driver.pid)
        finally:
            driver.send_signal(ending)
    assert driver.returncode == -ending
    assert len(started) >= 3  # the JVM, the harness and a task
    wait_until(lambda: not any(map(is_running, started)))


def descendants(pid):
    listed = subprocess.run(["ps", "-o", "pid=", "--ppid", str(pid)], capture_output=True).stdout
    return [each for child in map(int, listed.split()) for each in [child, *descendants(child)]]


def test_a_failed_task_gives_its_cause_and_log(cluster, spark_python, tmp_path):
    broken = script(tmp_path / "python", f'exec "{spark_python}" -c "import no_such_module"')
    result = cluster.run("solve", "cat", "dog", mrjob=["--python-bin", broken])
    assert result.status == 3
    assert "adjacency job failed: ModuleNotFoundError" in result.err
    assert "The log is " in result.err
