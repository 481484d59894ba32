"""What a release stored must open in every later one. The samples are never made again."""

import json

import pytest
from running import contents, succeeded

from wordladder import Graph

pytestmark = pytest.mark.usefixtures("format_1")


def test_a_stored_graph_is_migrated_by_building_from_it(cli):
    succeeded(cli("build", "-g", "graph", "-o", "graph"))
    succeeded(cli("build", "-d", "words.tsv", "-o", "direct"))
    assert contents("graph") == contents("direct")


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
    after = contents("report")
    assert (after.keys(), after["words.csv"]) == (before.keys(), before["words.csv"])
    assert json.loads(after["summary.json"]).items() >= json.loads(before["summary.json"]).items()
