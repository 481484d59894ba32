"""Default settings never destroy a file, cut a result short or leak a list."""

import csv
import io
import json
import os
import resource
import subprocess
import sys
from pathlib import Path

import pytest
from running import contents, rows_in, succeeded, wordladder

from wordladder import Graph, InputError, Pipeline

WORDS = "cat cot cog dot dog emu"


def with_room(size):
    """A limit on the size of files stands in for a full disk: a write succeeds only in part."""
    return {
        "env": {**os.environ, "PYTHONUNBUFFERED": "1", "PYTHONDONTWRITEBYTECODE": "1"},
        "preexec_fn": lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (size, size)),
    }


@pytest.mark.parametrize("text", ["cat dog\n", '{"format": 1, "total": {}}'])
def test_stats_leaves_a_file_of_the_users_alone(cli, text):
    Path("mine.txt").write_text(text)
    result = cli("pairs", "--stats", "mine.txt", stdin="cat dog\n")
    assert (result.status, result.out, Path("mine.txt").read_text()) == (2, "", text)
    assert "mine.txt: is left alone" in result.err


def test_a_list_that_is_kept_in_a_graphs_folder_is_left_alone(cli, listing):
    succeeded(cli("build", "-d", listing(WORDS), "-o", "graph"))
    listing(WORDS, "graph/words.tsv")
    before = contents("graph")
    assert "it holds words.tsv" in cli("build", "-d", "graph/words.tsv", "-o", "graph").err
    assert contents("graph") == before


def test_output_that_is_cut_short_is_status_3(tmp_path):
    with open(tmp_path / "out", "w") as out:
        args = "solve", "cat", "dog", "--format=svg", "-r", "memory"
        result = wordladder(*args, stdout=out, **with_room(100))
    assert (result.status, "File too large" in result.err) == (3, True)


def test_a_task_whose_output_is_cut_short_fails(tmp_path):
    command = [sys.executable, "-m", "wordladder.jobs.adjacency", "--mapper"]
    with open(tmp_path / "out", "w") as out:
        done = subprocess.run(command, input=b"cat\n" * 10, stdout=out, **with_room(20))
    assert done.returncode


@pytest.mark.parametrize("command", ["pairs -r memory -o out", "pairs --work-dir=work --stats=s"])
def test_a_full_disk_under_an_option_is_status_3(tmp_path, command):
    result = wordladder(*command.split(), stdin="cat dog\n", cwd=tmp_path, **with_room(20))
    assert (result.status, "File too large" in result.err) == (3, True)
    assert not (tmp_path / "out").exists()


def test_only_the_owner_can_read_the_cache_and_the_work(cli, listing, private_home):
    (private_home / "cache/graphs-v2").mkdir(0o755, parents=True)
    succeeded(cli("solve", "cat", "dog", "-d", listing(WORDS), "--work-dir=work"))
    kept = [*(private_home / "cache").glob("*/*"), *Path("work").glob("*/*")]
    assert len(kept) == 4
    assert {path.parent.stat().st_mode & 0o077 for path in kept} == {0}
    assert {path.stat().st_mode & 0o077 for path in kept} == {0}


@pytest.mark.parametrize("args", ["--format=csv", "--format=parquet -o out", "-o out"])
def test_a_column_that_comes_after_the_header_is_an_error(cli, listing, args):
    rows = '{"start": "cat", "end": "cot"}\n' * 10_000 + '{"late": 1, "start": "cat", "end": "cot"}'
    asked = listing([rows], "asked.jsonl")
    result = cli("pairs", asked, "-r", "memory", "--keep-columns", *args.split())
    assert (result.status, os.path.exists("out")) == (2, False)
    assert '"late"' in result.err and "--format json" in result.err


@pytest.mark.parametrize("avoid", ["cog cot", "cog, cot", "COG;cot", ["dot", "cog\tcot"]])
def test_several_words_as_one_ban_are_refused(avoid):
    with pytest.raises(InputError, match="not one word"):
        Graph.from_words(WORDS.split()).ladder("cat", "dog", avoid=avoid)


def test_a_phrase_of_the_list_can_be_banned():
    graph = Graph.from_words(["a b", "a c", "d c", "d b", "a"], keep_symbols=True)
    assert graph.ladder("a b", "d c", avoid="a c") == ["a b", "d b", "d c"]


def test_an_answer_is_true_only_with_a_ladder():
    asked = [("cat", "dog"), ("cat", "cat"), ("cat", "emu"), ("cat", "yak")]
    with Pipeline(Graph.from_words(WORDS.split())) as pipeline:
        assert list(map(bool, pipeline.pairs(asked))) == [True, True, False, False]


@pytest.mark.parametrize("format", ["text", "csv", "json"])
@pytest.mark.parametrize("command", ["pairs -", "check --file -"])
def test_no_cell_can_command_the_terminal(cli, listing, command, format):
    odd = "\x1b[2J\x9b\u202e\r"
    row = {odd: odd, "start": f"{odd}a", "end": "cot", "ladder": ["cat", f"c{odd}t"]}
    args = *command.split(), "-d", listing(WORDS), "--keep-columns", "--format", format
    result = cli(*args, stdin=json.dumps(row))
    assert result.status == 1
    assert not set(result.out) & set("\x1b\x9b\u202e\r")
    if format == "json":
        assert result.objects[0][odd] == odd


@pytest.mark.parametrize("command", ["pairs -", "check --file -"])
def test_printed_cells_are_never_formulas(cli, listing, command):
    row = {"=a": "=1+1", "b": "-1.5e3", "c": "-1+1", "d": "@x", "start": "cat", "end": "cot"}
    args = *command.split(), "-d", listing(WORDS), "--keep-columns", "--format=csv"
    printed = cli(*args, stdin=json.dumps({**row, "ladder": "cat cot"})).out
    header, cells = csv.reader(io.StringIO(printed))
    assert (header[0], cells[:4]) == ("'=a", ["'=1+1", "-1.5e3", "'-1+1", "'@x"])


def test_parts_keep_cells_exactly(cli, listing):
    asked = "id,start,end\n=1+1,cat,cot\n"
    succeeded(cli("pairs", "-d", listing(WORDS), "--keep-columns", "-o", "out", stdin=asked))
    assert rows_in("out")[0][0] == "=1+1"


@pytest.mark.parametrize("place", [".", "out"])
def test_whatever_a_killed_writer_left_is_removed(cli, listing, place):
    os.makedirs(f"{place}/.wordladder-partial-1/new")
    os.makedirs(f"{place}/.wordladder-partial-2")
    for name in "2.lock", "3.lock", "turn-4":
        Path(f"{place}/.wordladder-partial-{name}").touch()
    succeeded(cli("build", "-d", listing(WORDS), "-o", "out"))
    assert not list(Path().rglob(".*"))
