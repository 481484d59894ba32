"""Real HDFS, YARN and Hadoop Streaming. Run with `hadoop_sandbox/run pytest -m hadoop`."""

import re
import shutil
from pathlib import Path

import pytest
from clusters.sandbox import application_status, hadoop, unfinished_jobs
from running import ROOT, finish, read_until, script, start, wordladder

pytestmark = pytest.mark.hadoop


@pytest.fixture
def cluster(compare, sandbox, bare_python):
    yield compare(["-r", "hadoop"], ["--python-bin", bare_python, "--hadoop-tmp-dir", "/scratch"])
    hadoop("fs", "-mkdir", "-p", "/scratch")
    assert hadoop("fs", "-ls", "/scratch") == ""


@pytest.fixture
def elsewhere(compare, sandbox, bare_python, tmp_path):
    """Data is on the local disk, so Hadoop copies each shipped file to HDFS under its base name."""
    temporary = tmp_path / "elsewhere"
    mrjob = ["--python-bin", bare_python, "--hadoop-tmp-dir", temporary.as_uri()]
    yield compare(["-r", "hadoop"], mrjob)
    assert list(temporary.iterdir()) == []


def test_pairs_start_two_jvms_a_round_and_never_fetch_the_graph(elsewhere, tmp_path):
    calls = tmp_path / "calls"
    noting = script(
        tmp_path / "noting", f'echo "$1 $2" >> "{calls}"; exec "{shutil.which("hadoop")}" "$@"'
    )
    elsewhere.mrjob_args += ["--hadoop-bin", noting, "--label", "Tom's run"]
    last = elsewhere.batch_of_pairs()[-1]
    status = application_status(last["id"])
    assert "Application-Name : wordladder round 3 (Tom's run)\n" in status
    made = re.findall(r"^(?:fs )?(\S+)", calls.read_text(), re.MULTILINE)
    assert made[-7:] == ["jar", "-get"] * 3 + ["-rm"]
    assert made.count("-get") == 3


def test_a_job_runs_as_an_ordinary_mrjob_script(compare, sandbox, bare_python):
    uber = "-D", "mapreduce.job.ubertask.enable=true"
    cluster = compare(["-r", "hadoop"], ["--python-bin", bare_python, *uber])
    cluster.round_as_a_script(ROOT / "jobs/frontier.py")


def test_options(cluster):
    cluster.query_with_every_option()


def test_report(cluster):
    cluster.report("hdfs:///reports/five")


def test_lists_and_graphs_on_hdfs_and_work_elsewhere(elsewhere, tmp_path):
    hadoop("fs", "-put", "foreign.txt", "/foreign.txt")
    elsewhere.foreign_graph("hdfs:///foreign.txt", "hdfs:///graph")
    elsewhere.reach_with_empty_parts(["-g", "hdfs:///graph"], (tmp_path / "work").as_uri())
    assert hadoop("fs", "-cat", "/foreign.txt") == Path("foreign.txt").read_text("utf-8")
    assert "left alone" in elsewhere.run("report", "--length=2", "-o", "hdfs:///graph").err


def test_levels_from_a_local_work_folder_and_a_very_long_setting(elsewhere):
    """The setting is as long as the list of two thousand inputs, and no task could be given it."""
    elsewhere.mrjob_args += ["-D", "half=" + "x" * 80_000, "-D", "whole=${half}${half}"]
    elsewhere.reach_resumed_from_this_machine()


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
    wordladder("build", "--length=3", "-o", "graph")
    assert cluster.same("solve", "cat", "cog", "-g", "graph", "--all", there=["--tasks=2"]).out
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
    assert job not in unfinished_jobs()
