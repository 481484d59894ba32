"""The words job and the driver's reader give the same words, notes and errors."""

import gzip
import logging
import os
import random
import shutil
from dataclasses import replace
from pathlib import Path

import pyarrow
import pyarrow.parquet
import pytest
from running import succeeded

from wordladder import Pipeline
from wordladder.driver import storing
from wordladder.driver.job_words import words_by_job
from wordladder.engines.job_spec import Dataset
from wordladder.engines.machine import InlineEngine
from wordladder.errors import InputError
from wordladder.jobs.kernels.spelling import Spelling
from wordladder.readers import large_lists, limits
from wordladder.readers.entries import Reading
from wordladder.readers.list_sources import local_list, remote_list
from wordladder.readers.lists import read_word_list
from wordladder.store.stored_words import StoredWords

CLUSTER = "hdfs://"
ODD_LINES = [
    *("", "  ", "# a comment", "cat # a pet", " Padded\t", "Bill", "café", "cafe\u0301", "ΟΔΟΣ"),
    *("b2b", "cot%", "x-ray", "ice cream", "cat\tdog", "\tlead"),
    *("\ufeffmark", "a\x1eb", "a\u2028b", "it’s"),
    *(",".join(letter * 3 for letter in "abcdefghijklmnopqrstuv"), "\x1dchunk\tx"),
]
FAULTS = [b"a" * 300, b"caf\xe9", b"\xff\xfe\xfd", b"a\0b", "a\ufffdb".encode()]


class FolderFiles:
    """A stand-in for a cluster's file system: `hdfs:///a` is the local path `/a`."""

    def __init__(self):
        self.opened = []

    def listing(self, uri):
        top = Path(uri.removeprefix(CLUSTER))
        if top.is_file():
            return {"": top.stat().st_size}
        return {str(p.relative_to(top)): p.stat().st_size for p in top.rglob("*") if p.is_file()}

    def download(self, uri, path):
        top = uri.removeprefix(CLUSTER)
        (shutil.copytree if os.path.isdir(top) else shutil.copy)(top, path)

    def blocks(self, uri):
        self.opened.append(uri)
        yield Path(uri.removeprefix(CLUSTER)).read_bytes()

    def remove(self, uri):
        os.remove(uri.removeprefix(CLUSTER))


class StandInCluster(InlineEngine):
    """Runs jobs inline, with input and output at URIs. It expands gzip by name, as Hadoop does."""

    remote = True

    def files_at(self, uri):
        return self.files

    def _open(self):
        super()._open()
        self.files = FolderFiles()

    def _launch(self, job, output):
        far = [dataset for dataset in job.inputs if not dataset.files]
        for dataset in far:
            dataset.files = [path for uri in dataset.uris for path in self._expanded(uri)]
        written = super()._launch(job, output)
        for dataset in far:
            dataset.files = []
        return Dataset(written.key, uris=[CLUSTER + os.path.dirname(written.files[0])])

    def _expanded(self, uri):
        for name in self.files.listing(uri):
            if not name.startswith(("_", ".")):
                path = Path(uri.removeprefix(CLUSTER), name)
                data = path.read_bytes()
                copy = Path(self.scratch.new_path("expanded"))
                copy.write_bytes((gzip.decompress(data) if path.suffix == ".gz" else data) + b"\n")
                yield str(copy)


@pytest.fixture(autouse=True)
def low_thresholds(monkeypatch):
    monkeypatch.setattr(limits, "SMALL_LIST_BYTES", 0)
    monkeypatch.setattr(storing, "_WORDS_A_PART", 150)


def random_part(rng, header):
    odd_share = rng.choice([0, 0.01, 0.1])
    lines = [
        rng.choice(ODD_LINES) if rng.random() < odd_share else "".join(rng.choices("abcde", k=3))
        for _ in range(rng.choice([30, 120]))
    ]
    data = header + "".join(line + rng.choice(["\n", "\n", "\r\n", "\r"]) for line in lines)
    data = data.encode(rng.choice(["utf-8"] * 12 + ["utf-8-sig"] * 3 + ["utf-16"]))
    if rng.random() < 0.08:
        return data + rng.choice(FAULTS) + b"\nlast"
    return data.rstrip(b"\r\n") if rng.random() < 0.3 else data


def random_folder(rng, folder):
    folder.mkdir()
    (folder / "_SUCCESS").touch()
    (folder / "part-9").touch()
    header = rng.choice([""] * 6 + ["# a comment\n", "Animals\n-------\n"])
    for number in range(rng.randint(1, 4)):
        data, name = random_part(rng, header), f"part-{number}"
        if rng.random() < 0.3:
            data = gzip.compress(data[:50]) + gzip.compress(data[50:])
            data, name = data[:-5] if rng.random() < 0.1 else data, name + ".gz"
        (folder / name).write_bytes(data)
    return str(folder)


def outcome(caplog, read, sources, reading, *engine):
    caplog.clear()
    left_out = []
    reading = replace(reading, on_skip=reading.on_skip and left_out.append)
    try:
        words = read(sources, reading, *engine)
    except InputError as error:
        return str(error), caplog.messages
    assert isinstance(words, StoredWords) == (read is words_by_job)
    return list(words), words.origin.name, words.origin.skipped, caplog.messages, left_out


@pytest.mark.parametrize("engine_class", [InlineEngine, StandInCluster])
def test_random_lists(engine_class, tmp_path, caplog):
    caplog.set_level(logging.WARNING, "wordladder")
    errors = 0
    with engine_class([], 2) as engine:
        for seed in range(30):
            rng = random.Random(seed)
            folders = [random_folder(rng, tmp_path / f"{seed}-{n}") for n in range(seed % 2 + 1)]
            reading = Reading(
                drop_proper_names=rng.random() < 0.3,
                spelling=Spelling(*(rng.random() < 0.3 for _ in range(3))),
                list_format=rng.choice([None, None, "lines"]),
                pattern=rng.choice([None, None, None, r"^(\w+)'?\W?$"]),
                on_skip=rng.choice([None, print]),
            )
            sources = list(map(local_list, folders))
            if engine.remote:
                sources = [remote_list(CLUSTER + each, engine.files, None) for each in folders]
            expected = outcome(caplog, read_word_list, sources, reading)
            found = outcome(caplog, words_by_job, sources, reading, engine)
            errors += (is_error := len(expected) == 2)
            if is_error and len(folders) > 1:
                # The job's route stops at a damaged list before it has notes on the other list.
                expected, found = expected[0], found[0]
            assert found == expected, seed
    assert 1 < errors < 15


@pytest.mark.parametrize(
    ("late", "name", "is_read_in_place"),
    [
        (b"dog\rDot\r\ncog", "part-1", True),
        (gzip.compress(b"dog\n"), "part-1.gz", True),
        (gzip.compress(b"dog\n"), "part-1", False),
        (b"dog\n", "part-1.gz", False),
        (b"caf\xe9\n", "part-1", False),
        ("dog\n".encode("utf-16"), "part-1", False),
    ],
)
def test_a_part_outside_the_sample(late, name, is_read_in_place, tmp_path, caplog, monkeypatch):
    monkeypatch.setattr(large_lists, "_SAMPLE_CHARACTERS", 10)
    for number in (0, 2, 3):
        (tmp_path / f"part-{number}").write_text("cat\ncot\n")
    (tmp_path / name).write_bytes(late)
    caplog.set_level(logging.WARNING, "wordladder")
    with StandInCluster([], 1) as engine:
        sources = [remote_list(f"{CLUSTER}{tmp_path}/part-*", engine.files, None)]
        found = outcome(caplog, words_by_job, sources, Reading(), engine)
        assert (sources[0].parts[1].uri not in engine.files.opened) == is_read_in_place
        assert found == outcome(caplog, read_word_list, sources, Reading())
    assert (tmp_path / name).read_bytes() == late


@pytest.mark.parametrize("engine_class", [InlineEngine, StandInCluster])
@pytest.mark.parametrize(
    ("parts", "says"),
    [
        ([">a\nAC\nGT\n>b\nAC-T\n", ">c\nACGA\n"], "['acga', 'acgt']"),
        (["@a\nACGT\n+\nFFGG\n", "@b\nACGA\n+\n@FGG\n"], "['acga', 'acgt']"),
        (["@a\nACGT\n+\nFFGG\n", "@b\nACGA\n+\n"], "part-1: line 1: this FASTQ record"),
        (["cat\n" * 150 + "a b\n", "cot%\n" * 200], "part-1: line 1: only 150 of its 351"),
    ],
)
def test_sequences_and_refusals(engine_class, parts, says, tmp_path, caplog):
    caplog.set_level(logging.WARNING, "wordladder")
    for number, text in enumerate(parts):
        (tmp_path / f"part-{number}").write_text(text)
    with engine_class([], 1) as engine:
        sources = [local_list(str(tmp_path))]
        if engine.remote:
            sources = [remote_list(f"{CLUSTER}{tmp_path}", engine.files, None)]
        for reading in (Reading(), Reading(on_skip=print)):
            found = outcome(caplog, words_by_job, sources, reading, engine)
            assert found == outcome(caplog, read_word_list, sources, reading)
            assert says in str(found[0])


def test_one_job_serves_lists_of_every_kind(cli, listing):
    pyarrow.parquet.write_table(pyarrow.table({"word": ["Cog", "b2b"]}), "a.parquet")
    table = listing(["word,count", "dot,9", "cot,1", "cog,2"], "table.csv")
    lists = "-d", "-", "-d", "a.parquet", "-d", table, "-d", listing("dog x-ray emu")
    args = "solve", "cat", "dog", *lists, "--prefer-common"
    expected = succeeded(cli(*args, "-r", "memory", stdin="cat\ncot\n"))
    assert cli(*args, "-r", "inline", stdin="cat\ncot\n") == expected
    assert cli(*args, "-v", stdin="cat\ncot\n").err.count("words job") == 1


def test_a_list_with_no_words(cli, listing):
    args = "solve", "cat", "dog", "-d", listing("Cat Dog"), "--drop-proper-names"
    assert cli(*args, "-r", "inline") == cli(*args, "-r", "memory")
    assert "no words without capitals" in cli(*args).err


def test_the_job_has_no_limit_and_stores_the_same_graph(listing, tmp_path, monkeypatch):
    path = listing("cat cot Cot cog b2b emu lead")

    def manifest(name):
        with Pipeline(path, cache=False) as pipeline:
            pipeline.build(tmp_path / name)
        return (tmp_path / name / "graph.json").read_text()

    with monkeypatch.context() as patch:
        patch.setattr(limits, "FILE_BYTES", 10)
        by_job = manifest("by-job")
    monkeypatch.setattr(limits, "SMALL_LIST_BYTES", 1000)
    assert by_job == manifest("by-driver")
