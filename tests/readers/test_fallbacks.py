"""The word list's options are only fallbacks for the files that go with it."""

import io
import sys

import pytest

from wordladder.errors import InputError
from wordladder.readers.lists import Reading, read_avoided, read_frequencies
from wordladder.readers.pair_files import read_pair_batches
from wordladder.readers.source import Source


@pytest.mark.parametrize(
    "named", ["cp1251", "koi8-r", "gbk", "iso2022_jp", "utf-16", "utf-16-be", "utf-32-le"]
)
@pytest.mark.parametrize("is_utf8", [True, False])
@pytest.mark.parametrize("end", ["", "\n"])
def test_utf8_comes_before_the_named_encoding(saved, named, is_utf8, end):
    source = saved(f"кит рот{end}".encode("utf-8" if is_utf8 else named))
    assert read_avoided(source, Reading(named)) == {"кит", "рот"}
    [[line]] = read_pair_batches(source, named, 10)
    assert line.words == ("кит", "рот")


@pytest.mark.parametrize("encoding", ["utf-8", "cp1251"])
def test_the_encoding_may_show_late(saved, encoding):
    source = saved(("cat\n" * 40_000 + "я").encode(encoding))
    assert read_avoided(source, Reading("cp1251")) == {"cat", "я"}


def test_damaged_utf8_is_not_read_by_the_code_page(saved):
    with pytest.raises(InputError, match="not valid UTF-8"):
        read_avoided(saved("кит\nрот\n".encode() + b"\xff\n"), Reading("cp1251"))


def test_the_column_settles_an_ambiguous_file(saved):
    source = saved("en,es,count\ncot,cuna,5\n")
    assert read_avoided(source, Reading(column="1")) == {"cot"}
    assert read_frequencies(source, Reading(column="es")).rarity == {"cuna": 1}
    with pytest.raises(InputError, match="--column"):
        read_avoided(source, Reading())


@pytest.mark.parametrize("column", ["2", "lemma", "cot", "all"])
@pytest.mark.parametrize("content", [b"cot\ncog\n", b"cot,5\ncog,3\n", b"cot, cog\n"])
def test_a_clear_file_ignores_the_column(monkeypatch, caplog, column, content):
    monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO(content)))
    assert read_avoided(Source.of("-"), Reading(column=column)) == {"cot", "cog"}
    assert "does not apply" not in caplog.text


def test_frequencies_keep_capitals(saved):
    reading = Reading(drop_proper_names=True)
    assert read_frequencies(saved("The 9\ncat 5\n"), reading).rarity == {"the": 1, "cat": 2}
