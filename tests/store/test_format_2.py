"""Format 2 of graphs and work folders, and format 1 of exports and answers, must always open."""

import shutil

import pytest
from running import ROOT, rows_in, succeeded

from wordladder import Graph


@pytest.fixture(autouse=True)
def samples(tmp_path):
    """They are never made again."""
    shutil.copytree(ROOT / "tests/store/format-2", tmp_path, dirs_exist_ok=True)


@pytest.mark.parametrize("runner", ["inline", "memory"])
def test_a_stored_graph(cli, runner):
    result = cli("solve", "cat", "dog", "-g", "graph", "--prefer-common", "-r", runner)
    assert result.out == "cat -> cot -> dot -> dog (3 steps)\n"
    assert list(Graph.load("graph")) == ["cat", "cog", "cot", "dog", "dot", "emu", "café"]


@pytest.mark.parametrize(
    ("command", "jobs"),
    [
        ("solve cat dog -d words.tsv", 3),
        ("pairs -g graph --plan=components", 1),
        ("report -g graph -o report --table=parquet", 2),
    ],
)
def test_a_work_folder(cli, command, jobs):
    result = succeeded(cli(*command.split(), "--work-dir=work", "-v", stdin="cat dog\n"))
    assert result.err.count("resumed") == jobs


def test_an_export_and_answers_are_recognised_and_their_rows_stay_the_same(cli):
    def rows():
        return [sorted(rows_in(name)) for name in ("export/edges", "export/vertices", "answers")]

    before = rows()
    succeeded(cli("export", "-g", "graph", "-o", "export"))
    succeeded(cli("pairs", "-g", "graph", "-o", "answers", stdin="cat dog\n"))
    assert rows() == before
