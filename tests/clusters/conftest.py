import os
import shutil
import subprocess
from pathlib import Path

import pytest
from running import contents, wordladder

FOREIGN = "кот кит кон сон сын café cafe safe 猫"


@pytest.fixture
def bare_python():
    """Python 3.9, as on EMR's nodes, with neither this package nor mrjob."""
    python = os.environ.get("WORDLADDER_BARE_PYTHON") or shutil.which("python3.9")
    assert python, "set WORDLADDER_BARE_PYTHON to a Python 3.9"
    assert subprocess.check_output([python, "--version"]).startswith(b"Python 3.9.")
    for package in ("mrjob", "wordladder"):
        assert subprocess.run([python, "-c", f"import {package}"], capture_output=True).returncode
    return python


class Comparison:
    """What every cluster engine must do. Each part holds its output to that of `inline`."""

    def __init__(self, engine_args, mrjob_args, env=None):
        self.engine_args, self.mrjob_args, self.env = engine_args, mrjob_args, env

    def args(self, *args, mrjob=()):
        return *args, *self.engine_args, "--no-cache", "--", *self.mrjob_args, *mrjob

    def run(self, *args, stdin="", mrjob=()):
        return wordladder(*self.args(*args, mrjob=mrjob), stdin=stdin, env=self.env)

    def same(self, *args, there=(), here=(), stdin=""):
        expected = wordladder(*args, *here, "-r", "inline", stdin=stdin)
        result = self.run(*args, *there, stdin=stdin)
        assert expected.status == 0, expected.err
        assert result[:2] == expected[:2], result.err
        return result

    def batch_of_pairs(self):
        pairs = "cat dog\nlead gold\nruby code\nclash clown\nebb cat\ncold cold\n"
        result = self.same("pairs", "--max-length=5", "--all", "--format=json", stdin=pairs)
        assert [answer["steps"] for answer in result.objects] == [3, 3, 4, 6, None, 0]

    def query_with_every_option(self):
        rules = "--avoid=coat", "--via=cot", "--prefer-common", "--count", "--max-length=4"
        result = self.same("solve", "cat", "goad", "--moves=change,insert,anagram", *rules)
        assert result.out.startswith("cat -> cot -> ")

    def report(self, output, download):
        """The bundled words of up to five letters are a real list of over 5,000."""
        args = "report", "--max-length=5", "--block-size=2000", "--format=json"
        result = self.same(*args, there=["-o", output, "--tasks=2"], here=["-o", "expected"])
        assert result.objects[-1]["words"] > 5000
        assert contents(download(output)) == contents("expected")

    def foreign_graph(self, words, graph, download):
        """Builds from `words`, a copy of `foreign.txt`, into `graph`."""
        self.same(
            "build", there=["-d", words, "-o", graph], here=["-d", "foreign.txt", "-o", "expected"]
        )
        assert contents(download(graph)) == contents("expected")

    def reach_with_empty_parts(self, graph, work):
        """Three reducers share a frontier of one word, and the last level has none."""
        there = ["-g", graph, "--tasks=3", "--work-dir", work, "-v"]
        first = self.same("reach", "café", there=there, here=["-d", "foreign.txt"])
        assert first.out == "café 0\ncafe 1\nsafe 2\n"
        again = self.run("reach", "café", *there)
        assert (again.out, again.err.count("resumed")) == (first.out, 3)


@pytest.fixture
def compare(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path("foreign.txt").write_text("\n".join(FOREIGN.split()), "utf-8")
    return Comparison
