"""The zip that nodes are sent. The cluster tests run jobs from it."""

import os
import subprocess
import sys

import pytest
from running import ROOT

from wordladder.jobs.support.bundle import write_bundle

SCRIPTS = [path for path in sorted(ROOT.glob("jobs/*.py")) if "__main__" in path.read_text("utf-8")]


@pytest.fixture(scope="module")
def bundle(tmp_path_factory):
    return write_bundle(str(tmp_path_factory.mktemp("bundle")))


@pytest.mark.parametrize("job", SCRIPTS, ids=lambda path: path.stem)
def test_a_job_needs_nothing_but_the_bundle(job, bundle, tmp_path):
    (tmp_path / job.name).write_bytes(job.read_bytes())
    done = subprocess.run(
        [sys.executable, "-S", "-X", "importtime", job.name, "--help"],
        cwd=tmp_path,
        env={**os.environ, "PYTHONPATH": bundle},
        capture_output=True,
        text=True,
    )
    assert done.returncode == 0, done.stderr
    assert "wordladder.jobs.support.base" in done.stderr
    assert "wordladder.jobs.support.bundle" not in done.stderr
