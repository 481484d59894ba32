"""A large list, which the words job cleans, gives the words that a small one does."""

import gzip
import random
from pathlib import Path

import pyarrow
import pyarrow.parquet
import pytest
from running import succeeded

from wordladder.readers import limits

ODD_LINES = [
    *("", "  ", "# a comment", "cat # a pet", " Padded\t", "Bill", "café", "cafe\u0301", "ΟΔΟΣ"),
    *("b2b", "cot%", "cot,", "x-ray", "ice cream", "\tlead", "\ufeffmark", "a\x1eb", "it’s"),
    *(",".join(letter * 3 for letter in "abcdefghijklmnopqrstuv"), "\x1dchunk\tx"),
]


@pytest.fixture
def thresholds():
    return {"small_list_bytes": 0, "words_per_part": 150}


def save_parts(*parts):
    Path("in").mkdir()
    Path("in/_SUCCESS").touch()
    for number, part in enumerate(parts):
        Path(f"in/part-{number}").write_bytes(part)


@pytest.mark.parametrize(
    "options",
    [
        [],
        ["--drop-proper-names", "--strip-accents"],
        ["--keep-symbols", "--keep-case", "--list-format", "lines"],
        ["--pattern", r"^(\w+)\W?$"],
    ],
)
@pytest.mark.parametrize("location", ["in", "fake://in"])
def test_the_job_gives_the_words_of_a_small_list(cli, folder_cluster, location, options):
    rng, parts = random.Random(1), []
    for line_end in ("\n", "\r\n", "\r"):
        lines = ODD_LINES + ["".join(rng.choices("abcde", k=4)) for _ in range(200)]
        parts.append(line_end.join(rng.sample(lines, len(lines))).encode() + b"\n")
    save_parts(*parts)
    expected = succeeded(cli("words", "-d", "in", "-r", "memory", *options))
    found = succeeded(cli("words", "-d", location, "-r", "inline", *options))
    assert found.out == expected.out
    assert found.err.split()[2:4] == expected.err.split()[2:4]  # the count of skipped entries
    assert "words job" in folder_cluster.jobs


@pytest.mark.parametrize(
    ("late", "cause"),
    [
        (b"caf\xe9\n", "--encoding"),
        (b"a" * 300 + b"\n", "longer than 256 letters"),
        (b"cot%\n" * 20, "beside 20 entries"),
    ],
)
def test_tasks_find_a_fault_in_a_part_outside_the_sample(cli, folder_cluster, late, cause):
    save_parts(b"cat\ncot\n", late, b"cog\n", b"dog\n")
    result = cli("words", "-d", "fake://in", "-r", "inline")
    assert (result.status, result.out) == (2, "") and cause in result.err
    assert folder_cluster.jobs == ["words job"]


@pytest.mark.parametrize(
    "part",
    [
        b">a\nAC\nGT\n",
        b"Codes of mine\n\nacgt\n",
        "acgt\n".encode("utf-16"),
        gzip.compress(b"acgt"),
    ],
    ids=["fasta", "title", "utf-16", "gzip with no suffix"],
)
def test_the_driver_streams_what_tasks_cannot_read(cli, folder_cluster, part):
    save_parts(part, part)
    assert succeeded(cli("words", "-d", "fake://in", "-r", "inline")).out == "acgt\n"


def test_one_job_serves_lists_of_every_kind(cli, listing):
    pyarrow.parquet.write_table(pyarrow.table({"word": ["Cog", "b2b"]}), "a.parquet")
    table = listing(["word,count", "dot,9", "cot,1", "cog,2"], "table.csv")
    lists = "-d", "-", "-d", "a.parquet", "-d", table, "-d", listing("dog x-ray emu")
    args = "solve", "cat", "dog", *lists, "--prefer-common"
    expected = succeeded(cli(*args, "-r", "memory", stdin="cat\ncot\n"))
    assert cli(*args, "-r", "inline", stdin="cat\ncot\n") == expected
    assert cli(*args, "-r", "inline", "-v", stdin="cat\ncot\n").err.count("words job") == 1


def test_the_job_has_no_limit_and_stores_the_same_graph(cli, listing, thresholds, monkeypatch):
    path = listing("cat cot Cot cog b2b emu lead")
    with monkeypatch.context() as patch:
        patch.setattr(limits, "FILE_BYTES", 10)
        succeeded(cli("build", "-d", path, "-o", "by-job", "-r", "inline"))
    thresholds["small_list_bytes"] = 1000
    succeeded(cli("build", "-d", path, "-o", "by-driver", "-r", "inline"))
    assert Path("by-job/graph.json").read_text() == Path("by-driver/graph.json").read_text()
