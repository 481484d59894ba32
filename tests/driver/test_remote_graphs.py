"""A stored graph at a URI is checked where it lies. A local folder stands in for the cluster."""

import json
import os
import shutil
from pathlib import Path
from types import SimpleNamespace
from zlib import crc32

import pytest
from running import succeeded

from wordladder.engines.machine import InlineEngine

CLUSTER = "hdfs:///"
SOLVE = "solve", "cat", "cog", "-g", f"{CLUSTER}graph", "-r", "inline"


@pytest.fixture(autouse=True)
def before_job(cli, listing, monkeypatch):
    """Builds the graph. Gives a dict from a job's title to a function that runs just before it."""
    succeeded(cli("build", "-d", listing("cat cot cog emu"), "-o", "graph"))
    actions = {}
    files = SimpleNamespace(
        listing=lambda uri: os.listdir(uri.removeprefix(CLUSTER)),
        download=lambda uri, path: shutil.copy(uri.removeprefix(CLUSTER), path),
    )

    def launch_on_uris(engine, job, output, launch=InlineEngine._launch):
        actions.get(job.title, lambda: None)()
        remote = [dataset for dataset in job.inputs if not dataset.files]
        for dataset in remote:
            dataset.files = [os.path.abspath(uri.removeprefix(CLUSTER)) for uri in dataset.uris]
        try:
            return launch(engine, job, output)
        finally:
            for dataset in remote:
                dataset.files = []

    monkeypatch.setattr(InlineEngine, "files_at", lambda *_: files)
    monkeypatch.setattr(InlineEngine, "_launch", launch_on_uris)
    return actions


def store_table(name, lines):
    """Replaces a table, and gives it a valid checksum."""
    Path("graph", name).write_bytes(b"".join(lines))
    manifest = json.loads(Path("graph/graph.json").read_bytes())
    del manifest["checksum"]
    manifest["checksums"][name] = sum(map(crc32, lines))
    manifest["checksum"] = crc32(json.dumps(manifest, sort_keys=True).encode())
    Path("graph/graph.json").write_text(json.dumps(manifest))


def assert_refused(result, cause):
    assert (result.status, result.out) == (2, "")
    assert cause in result.err


def test_a_sound_graph_is_used(cli):
    assert cli(*SOLVE).out == "cat -> cot -> cog (2 steps)\n"


@pytest.mark.parametrize("name", ["adjacency-3.tsv", "components-3.tsv"])
def test_a_changed_table_is_refused(cli, name):
    table = Path("graph", name)
    table.write_bytes(table.read_bytes().replace(b"cog", b"cug"))
    assert_refused(cli(*SOLVE), f"the checksum of {name} is wrong")


@pytest.mark.parametrize("records", [3, 5])
def test_a_table_with_a_valid_checksum_must_have_one_record_for_each_word(cli, records):
    lines = Path("graph/adjacency-3.tsv").read_bytes().splitlines(keepends=True)
    store_table("adjacency-3.tsv", (lines * 2)[:records])
    assert_refused(cli(*SOLVE), "the stored graph is damaged")


@pytest.mark.parametrize("round_fails", [False, True])
def test_a_graph_that_is_replaced_during_a_round_gives_no_answer(cli, before_job, round_fails):
    def replace_graph():
        store_table("adjacency-3.tsv", [b"cat\t\n", b"cog\t\n", b"cot\t\n", b"emu\t\n"])
        if round_fails:
            raise OSError("a task lost its input")

    before_job["round 1"] = replace_graph
    assert_refused(cli(*SOLVE), "was replaced while this command was using it")
