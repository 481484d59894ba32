"""What a release stored must open in every later one. The samples are never made again."""

import shutil
from pathlib import Path

import pytest
from running import contents

from wordladder import Graph


@pytest.fixture(autouse=True)
def samples(tmp_path):
    shutil.copytree(Path(__file__).with_name("format-1"), tmp_path, dirs_exist_ok=True)


def test_a_stored_graph(cli):
    result = cli("solve", "cat", "dog", "-g", "graph", "--prefer-common")
    assert result.out == "cat -> cot -> dot -> dog (3 steps)\n"
    assert list(Graph.load("graph")) == ["cat", "cog", "cot", "dog", "dot", "emu", "café"]


def test_a_work_folder(cli):
    result = cli("solve", "cat", "dog", "-d", "words.tsv", "--work-dir=work", "--no-cache", "-v")
    assert result.out == "cat -> cot -> cog -> dog (3 steps)\n"
    assert result.err.count("resumed") == 3


def test_a_report_is_recognised_and_its_data_stays_the_same(cli):
    before = contents("report")
    assert cli("report", "-g", "graph", "-o", "report").status == 0
    assert {**contents("report"), "index.html": b""} == {**before, "index.html": b""}
