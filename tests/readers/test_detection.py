"""Detection gives a shape and reads nothing. A reader follows a shape and guesses nothing."""

import subprocess
import sys
from dataclasses import replace

import pytest

from wordladder.errors import InputError
from wordladder.jobs.kernels.spelling import Spelling
from wordladder.readers.detection import detect
from wordladder.readers.entries import Sieve
from wordladder.readers.list_file import ListFile
from wordladder.readers.passages import read_passages
from wordladder.readers.shape_readers import read_shape
from wordladder.readers.shapes import (
    Cut,
    Definitions,
    EntryPerLine,
    EveryCell,
    Hunspell,
    JsonItems,
    JsonWords,
    NoEntries,
    Note,
    NumberColumn,
    TextRows,
    WordColumn,
)

COMMAS = Cut("separator", ",")


@pytest.fixture
def opened(saved):
    def open_list(content):
        source = saved(content)
        return ListFile(source, read_passages(source, None))

    return open_list


@pytest.mark.parametrize(
    ("content", "shape"),
    [
        ("# Nothing yet\n", NoEntries()),
        ("cat\ncot\n", EntryPerLine(first_line=1)),
        ("My word list\n\ncat\ncot\n", EntryPerLine(first_line=3)),
        ("2\ncat/S\ncot/S\n", Hunspell(first_line=2)),
        ("CAT a small pet\nCOT a small bed\n", Definitions(first_line=1)),
        ("cat, cot, dog\n", EveryCell(TextRows(COMMAS))),
        ('{"words": ["cat", "cot"]}', JsonWords(JsonItems(("words",), "array"))),
        (
            "id,word,count\n1,cat,9\n2,cot,5\n",
            WordColumn(
                TextRows(COMMAS, rows_above=1),
                column=1,
                header=("id", "word", "count"),
                numbers=(NumberColumn(2, "counts"),),
                widest_row=6,
                remarks=("took line 1 for a header", 'read the words from column 2 ("word")'),
            ),
        ),
    ],
)
def test_the_shape_holds_what_was_decided(opened, content, shape):
    assert replace(detect(opened(content)), notes=()) == shape


def test_notes_are_given_when_the_list_is_read(opened, caplog):
    file = opened("My word list\n\ncat\ncot\n")
    shape = detect(file)
    assert shape.notes == (Note('took "My word list" for a title', 1),)
    assert not caplog.records
    read_shape(file, shape, Sieve(file.source, Spelling()))
    assert 'line 1: took "My word list" for a title' in caplog.text


def test_refused_json_says_which_key_was_read(opened, caplog):
    with pytest.raises(InputError, match="more than one column"):
        detect(opened('{"data": [["cat", "gato"], ["dog", "perro"]]}'))
    assert 'under the key "data"' in caplog.text


@pytest.mark.parametrize(
    ("shape", "words"),
    [
        (WordColumn(TextRows(COMMAS), column=1), ["gato", "perro"]),
        (EveryCell(TextRows(COMMAS, first_line=2)), ["dog", "perro"]),
    ],
)
def test_a_stated_shape_reads_a_file_that_detection_refuses(opened, shape, words):
    file = opened("cat,gato\ndog,perro\n")
    with pytest.raises(InputError):
        detect(file)
    assert read_shape(file, shape, Sieve(file.source, Spelling())).words == words


def modules_loaded_by(*arguments):
    script = (
        "import atexit, sys; atexit.register(lambda: print(*sys.modules));"
        "from wordladder.cli import main; main()"
    )
    command = [sys.executable, "-c", script, "solve", "cat", "cot", "-r", "memory", *arguments]
    return subprocess.run(command, capture_output=True, text=True, check=True).stdout


def test_start_up_imports_only_the_guesses_that_a_list_needs(saved):
    assert ".detection" not in modules_loaded_by()
    loaded = modules_loaded_by("-d", saved("cat\ncot\n").path)
    assert ".detection.plain_lists" in loaded
    assert ".detection.table_layout" not in loaded
    assert ".json_document" not in loaded
