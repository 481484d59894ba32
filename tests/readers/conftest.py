"""Fixtures that save a small file and read it."""

import pytest

from wordladder.errors import InputError
from wordladder.jobs.kernels.spelling import Spelling
from wordladder.readers.entries import Reading
from wordladder.readers.lists import read_word_list
from wordladder.readers.opening import open_source
from wordladder.readers.source import Source


@pytest.fixture
def saved(tmp_path):
    """Saves text as UTF-8, or bytes as they are, and gives the source."""

    def save(content, name="list.txt"):
        path = tmp_path / name
        path.write_bytes(content.encode() if isinstance(content, str) else content)
        return Source.of(path)

    return save


@pytest.fixture
def read(saved):
    def read_list(content, name="list.txt", **options):
        spelling = Spelling(
            **{flag: options.pop(flag) for flag in vars(Spelling()) if flag in options}
        )
        source = open_source(saved(content, name).path)
        return read_word_list([source], Reading(spelling=spelling, **options))

    return read_list


@pytest.fixture
def left_out(read):
    """The line, text and reason of each piece that is left out of a list."""

    def pieces(content, name="list.txt", **options):
        found = []
        read(content, name, on_skip=found.append, **options)
        return [each[1:] for each in found]

    return pieces


@pytest.fixture
def refusal(read):
    """The message with which a list is refused. It always names the file."""

    def message(content, name="list.txt", **options):
        with pytest.raises(InputError) as caught:
            read(content, name, **options)
        assert name in str(caught.value)
        return str(caught.value)

    return message
