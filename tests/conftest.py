import io
import os
import shutil
import sys

import pytest
from browsers import browser, chromium, running_browsers  # noqa: F401 (they are fixtures)
from folder_cluster import FolderCluster
from hypothesis import HealthCheck, settings
from running import ROOT, Result

from wordladder.cli import execute
from wordladder.thresholds import Thresholds

settings.register_profile(
    "seeded",
    derandomize=True,
    database=None,
    deadline=None,
    suppress_health_check=list(HealthCheck),
)
settings.load_profile("seeded")


@pytest.fixture(autouse=True)
def private_home(tmp_path_factory, monkeypatch):
    """Keeps the developer's cache, mrjob.conf and AWS account out of every test."""
    home = tmp_path_factory.mktemp("home")
    (home / "tmp").mkdir()
    (home / "mrjob.conf").write_text("runners: {}\n")
    for name in [name for name in os.environ if name.startswith(("AWS_", "WORDLADDER_CACHE"))]:
        monkeypatch.delenv(name)
    for name, value in {
        "WORDLADDER_CACHE_DIR": home / "cache",
        "MRJOB_CONF": home / "mrjob.conf",
        "TMPDIR": home / "tmp",
        "AWS_EC2_METADATA_DISABLED": "true",
        "AWS_ENDPOINT_URL": "http://127.0.0.1:9",
        "AWS_CONFIG_FILE": home / "no-aws-config",
        "AWS_SHARED_CREDENTIALS_FILE": home / "no-aws-credentials",
    }.items():
        monkeypatch.setenv(name, str(value))
    monkeypatch.setattr("tempfile.tempdir", None)
    return home


@pytest.fixture
def thresholds():
    """Changes to the `Thresholds` of `cli`. With small ones, a tiny list counts as large."""
    return {}


@pytest.fixture
def cli(capsys, monkeypatch, tmp_path, thresholds):
    """Runs a command in this process, in an empty folder."""
    monkeypatch.chdir(tmp_path)

    def run(*args, stdin=""):
        monkeypatch.setattr(
            sys, "stdin", io.TextIOWrapper(io.BufferedReader(io.BytesIO(stdin.encode())))
        )
        status = execute([str(arg) for arg in args], Thresholds(**thresholds))
        return Result(status, *capsys.readouterr())

    return run


@pytest.fixture
def listing(tmp_path):
    """Writes a word list, and gives its path."""

    def write(words, name="words.txt"):
        path = tmp_path / name
        path.write_text("\n".join(words.split() if isinstance(words, str) else words), "utf-8")
        return path

    return write


@pytest.fixture
def folder_cluster(tmp_path, monkeypatch):
    return FolderCluster(tmp_path, monkeypatch)


@pytest.fixture
def format_1(tmp_path):
    """Copies the samples that release 1.0.0 stored into the test's folder."""
    shutil.copytree(ROOT / "tests/store/format-1", tmp_path, dirs_exist_ok=True)
