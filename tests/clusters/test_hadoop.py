"""Real HDFS, YARN and Hadoop Streaming. Run with `hadoop_sandbox/run pytest -m hadoop`."""

import os
import re
import shutil
import subprocess
from pathlib import Path

import pytest
from running import finish, read_until, script, start

pytestmark = pytest.mark.hadoop


def hadoop(*args):
    return subprocess.run(["hadoop", *args], capture_output=True, text=True, check=True).stdout


def download(uri):
    hadoop("fs", "-get", uri, "downloaded")
    return "downloaded"


@pytest.fixture
def cluster(compare, bare_python):
    assert os.environ.get("WORDLADDER_HADOOP_SANDBOX"), "these tests run inside hadoop_sandbox/run"
    yield compare(["-r", "hadoop"], ["--python-bin", bare_python, "--hadoop-tmp-dir", "/scratch"])
    hadoop("fs", "-mkdir", "-p", "/scratch")
    assert hadoop("fs", "-ls", "/scratch") == ""


def test_pairs_start_two_jvms_a_round_and_never_fetch_the_graph(cluster, tmp_path):
    calls = tmp_path / "calls"
    noting = script(
        tmp_path / "noting", f'echo "$1 $2" >> "{calls}"; exec "{shutil.which("hadoop")}" "$@"'
    )
    cluster.mrjob_args += ["--hadoop-bin", noting]
    cluster.batch_of_pairs()
    made = re.findall(r"^(?:fs )?(\S+)", calls.read_text(), re.MULTILINE)
    assert made[-7:] == ["jar", "-get"] * 3 + ["-rm"]
    assert made.count("-get") == 3


def test_options(cluster):
    cluster.query_with_every_option()


def test_report(cluster):
    cluster.report("hdfs:///reports/five", download)


def test_lists_graphs_and_work_on_hdfs(cluster):
    hadoop("fs", "-put", "foreign.txt", "/foreign.txt")
    cluster.foreign_graph("hdfs:///foreign.txt", "hdfs:///graph", download)
    cluster.reach_with_empty_parts("hdfs:///graph", "hdfs:///work")
    assert hadoop("fs", "-cat", "/foreign.txt") == Path("foreign.txt").read_text("utf-8")
    assert "left alone" in cluster.run("report", "--length=2", "-o", "hdfs:///graph").err


def test_a_task_killed_in_mid_job_is_retried(cluster, bare_python, tmp_path):
    dies_once = script(
        tmp_path / "python",
        f"""if [ "$3" = --mapper ] && [ "$1" = frontier.py ] && mkdir "{tmp_path}/killed"; then
              exec 3<&0
              (head -n 100 <&3; sleep 3) | "{bare_python}" "$@" &
              sleep 1; kill -9 $!; kill -9 $$
            fi
            exec "{bare_python}" "$@" """,
    )
    cluster.mrjob_args += ["--python-bin", dies_once]
    assert cluster.same("solve", "cat", "cog", "--all", there=["--tasks=2"]).out
    assert (tmp_path / "killed").exists()


def test_a_failed_task_gives_its_cause_and_log(cluster, bare_python, tmp_path):
    broken = script(tmp_path / "python", f'exec "{bare_python}" -c "import no_such_module"')
    result = cluster.run("solve", "cat", "dog", "--tasks=2", mrjob=["--python-bin", broken])
    assert result.status == 3
    assert "adjacency job failed: ModuleNotFoundError" in result.err
    assert "yarn logs -applicationId application_" in result.err


def test_sigterm_kills_the_job_on_the_cluster(cluster, tmp_path):
    stuck = script(tmp_path / "python", "sleep 600")
    process = start(*cluster.args("solve", "cat", "dog", "-vv", mrjob=["--python-bin", stuck]))
    job = read_until(process.stderr, "Running job: ").split()[-1]
    read_until(process.stderr, "map 0%")
    process.terminate()
    assert finish(process).status == 143
    assert job not in hadoop("job", "-list")


def test_spark_with_its_data_on_hdfs(compare):
    mrjob = ["--spark-master", "local[2]", "--spark-tmp-dir", "hdfs:///spark"]
    spark = compare(["-r", "spark"], mrjob, {"SPARK_LOCAL_IP": "127.0.0.1"})
    hadoop("fs", "-put", "foreign.txt", "/spark-words.txt")
    there = ["-d", "hdfs:///spark-words.txt", "--work-dir", "hdfs:///spark-work"]
    assert spark.same("solve", "café", "safe", there=there, here=["-d", "foreign.txt"]).out
    assert hadoop("fs", "-ls", "/spark") == ""
