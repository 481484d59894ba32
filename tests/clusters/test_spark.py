"""Real pyspark, with two local workers."""

import os
import subprocess
import sys

import pytest
from running import script, wordladder

pytestmark = pytest.mark.spark


@pytest.fixture
def python(tmp_path_factory):
    """An interpreter with no packages. Spark itself needs a newer one than 3.9."""
    folder = tmp_path_factory.mktemp("bare")
    subprocess.run([sys.executable, "-m", "venv", "--without-pip", folder], check=True)
    return folder / "bin/python"


@pytest.fixture
def cluster(compare, python, private_home):
    quiet = ["-D", "spark.ui.enabled=false", "-D", "spark.driver.host=127.0.0.1"]
    mrjob = ["--spark-master", "local[2]", "--python-bin", python, *quiet]
    yield compare(["-r", "spark"], mrjob, {"SPARK_LOCAL_IP": "127.0.0.1"})
    left = os.listdir(private_home / "tmp")
    assert [name for name in left if not name.startswith("wordladder-failure-")] == []


def test_pairs(cluster):
    cluster.batch_of_pairs()


def test_options(cluster):
    cluster.query_with_every_option()


def test_report(cluster):
    cluster.report("my report, [1]", lambda folder: folder)


def test_graphs_and_work_folders(cluster):
    cluster.foreign_graph("foreign.txt", "gräph #1", lambda folder: folder)
    cluster.reach_with_empty_parts("gräph #1", "work, [1]")


def test_workers_in_processes_of_their_own_are_sent_the_frontier(cluster):
    cluster.mrjob_args += ["--spark-master", "local-cluster[2,1,1024]"]
    wordladder("build", "--length=3", "-o", "graph")
    assert cluster.same("solve", "cat", "dog", "-g", "graph", "--all", "--avoid=cog").out


def test_a_failed_task_gives_its_cause_and_log(cluster, python, tmp_path):
    broken = script(tmp_path / "python", f'exec "{python}" -c "import no_such_module"')
    result = cluster.run("solve", "cat", "dog", mrjob=["--python-bin", broken])
    assert result.status == 3
    assert "adjacency job failed: ModuleNotFoundError" in result.err
    assert "The log is " in result.err
