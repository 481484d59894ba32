"""Someone who extends our jobs gets what mrjob's own job class and runner would give."""

from io import BytesIO
from pathlib import Path

import pytest
from extended_job import OnPlainJob, OnTextJob, ReadsRunnerOption, ReadsWholeFiles

from wordladder.engines import make_engine
from wordladder.engines.job_spec import JobSpec

WORDS = ["cat", "cot", "", "dog", "emu"]
OUTPUT = ['""\t1', '"c"\t2', '"e"\t1', '"final"\t4', '"init"\t0']
COUNTERS = {"letters": {"words": 5, "letters": 4}}


def on_stock_runner(job_class, *args):
    job = job_class(["--no-conf", *args])
    job.sandbox(stdin=BytesIO("".join(f"{word}\n" for word in WORDS).encode()))
    with job.make_runner() as runner:
        runner.run()
        return sorted(b"".join(runner.cat_output()).decode().splitlines()), runner.counters()[0]


@pytest.mark.parametrize("job_class", [OnPlainJob, OnTextJob])
def test_on_mrjobs_own_runner(job_class):
    assert on_stock_runner(job_class) == (OUTPUT, COUNTERS)


@pytest.mark.parametrize("name", ["inline", "local"])
def test_on_our_engines(name):
    with make_engine(name, [], tasks=2) as engine:
        output = engine.submit(JobSpec("test", OnTextJob, [engine.scratch.write("in", WORDS)], 0))
        lines = "".join(Path(part).read_text() for part in output.files).splitlines()
    assert (sorted(lines), output.counters) == (OUTPUT, COUNTERS)


def test_a_task_can_read_a_runners_option():
    assert on_stock_runner(ReadsRunnerOption, "-r", "inline")[0][1] == "cat\tinline"


def test_a_mapper_can_read_whole_files():
    assert on_stock_runner(ReadsWholeFiles)[0] == ["lines\t5"]
