import os
import re
import subprocess
import sys
from pathlib import Path

import pytest
from running import ROOT, contents, script, succeeded, wordladder

from wordladder.engines import make_engine
from wordladder.engines.job_spec import JobSpec
from wordladder.jobs.kernels.records import records_in
from wordladder.jobs.line_count import LineCountJob
from wordladder.jobs.support.bundle import write_bundle


def test_local_and_inline_give_the_same_bytes(cli, listing):
    words = "-d", listing("кот кит кон сон сан café cafe safe сын"), "--no-cache"
    asked = "кит сын\ncafé safe\ncafe сыны\n"
    for runner, tasks in (("inline", 1), ("local", 2)):
        engine, graph = ("-r", runner), f"{runner}/graph"
        succeeded(cli("build", *words, "-o", graph, *engine, "--tasks", tasks))
        table = "--table=csv", "--block-size=2"
        succeeded(cli("report", "-g", graph, "-o", f"{runner}/report", *engine, *table))
        answers = cli("pairs", *words, *engine, "--all", stdin=asked).out
        Path(runner, "answers").write_text(answers, "utf-8")
    assert "кит -> кот -> кон -> сон -> сын" in contents("local")["answers"].decode()
    assert "report/summary.json" in contents("local")
    assert contents("local") == contents("inline")


@pytest.mark.parametrize(("size", "runner"), [(12_000_000, "inline"), (12_000_001, "local")])
def test_a_large_job_moves_to_the_local_runner(caplog, size, runner):
    caplog.set_level("DEBUG", "wordladder")
    with make_engine(None, [], None) as engine:
        job = JobSpec("test job", LineCountJob, [engine.scratch.write("words", "abc")], size)
        assert list(records_in(engine.submit(job).files)) == [("lines", "3")]
        assert engine.layout(job).runner == runner
    assert ("runs on the local runner" in caplog.text) == (runner == "local")


@pytest.mark.parametrize("runner", ["inline", "local"])
def test_odd_names_for_every_folder(tmp_path, runner):
    odd = tmp_path / "it's [my] $HOME, #1 é*"
    (odd / "tmp").mkdir(parents=True)
    (odd / "a, [b].txt").write_text("cat\ncot\ncog\n")
    env = {"TMPDIR": str(odd / "tmp"), "WORDLADDER_CACHE_DIR": str(odd / "cache")}
    engine = "-r", runner, "--work-dir", odd / "work"
    succeeded(wordladder("build", "-d", odd / "a, [b].txt", "-o", odd / "graph", *engine, env=env))
    for source in (["-d", odd / "a, [b].txt"], ["-g", odd / "graph"]):
        result = wordladder("solve", "cat", "cog", *source, *engine, env=env)
        assert result == (0, "cat -> cot -> cog (2 steps)\n", "")
    assert os.listdir(odd / "tmp") == []


def test_a_failed_task_gives_its_cause_and_log(cli, tmp_path):
    broken = script(tmp_path / "python", f'exec "{sys.executable}" -c "import no_such_module"')
    result = cli("solve", "cat", "dog", "-r", "local", "--", "--python-bin", broken)
    assert (result.status, result.out) == (3, "")
    assert "adjacency job failed: ModuleNotFoundError" in result.err
    assert "Traceback" not in result.err
    assert "Traceback" in Path(re.search(r"The log is (.*)", result.err)[1]).read_text()


def test_mrjob_conf_is_read_and_arguments_override_it(cli, private_home):
    (private_home / "mrjob.conf").write_text("runners:\n  local:\n    python_bin: no-such-python\n")
    args = "solve", "cat", "cot", "-r", "local", "--tasks=1"
    assert "no-such-python" in cli(*args).err
    assert cli(*args, "--", "--no-conf").status == 0
    assert cli(*args, "--", "--python-bin", sys.executable).status == 0


@pytest.mark.parametrize(
    ("args", "advice"),
    [
        ("-r hadoop -- --hadoop-bin no-such-hadoop", "HADOOP_HOME"),
        ("-r spark -- --spark-submit-bin no-such-submit", "SPARK_HOME"),
    ],
)
def test_a_missing_program_is_found_before_the_list_is_read(cli, args, advice):
    result = cli("solve", "cat", "dog", "-d", "missing.txt", *args.split())
    assert result.status == 3
    assert advice in result.err


def test_a_missing_extra_says_how_to_install_it(cli, monkeypatch):
    monkeypatch.setitem(sys.modules, "boto3", None)
    monkeypatch.setitem(sys.modules, "pyarrow", None)
    assert "pip install '.[emr]'" in cli("solve", "cat", "dog", "-r", "emr").err
    assert "adjacency job  emr" in cli("solve", "cat", "dog", "-r", "emr", "--dry-run").out
    assert "pip install '.[parquet]'" in cli("report", "-o", "out", "--table", "parquet").err


def test_the_bundle_is_all_that_a_task_needs(tmp_path):
    task = [sys.executable, "-S", ROOT / "jobs/adjacency.py", "--step-num=1", "--reducer"]
    options = {"input": b"0\tcat\tbat\n0\tcot\n", "capture_output": True, "cwd": tmp_path}
    assert b"ModuleNotFoundError" in subprocess.run(task, env={}, **options).stderr
    done = subprocess.run(task, env={"PYTHONPATH": write_bundle(str(tmp_path))}, **options)
    assert sorted(done.stdout.splitlines()) == [b"cat\tbat\tcot", b"cot\tcat"]
