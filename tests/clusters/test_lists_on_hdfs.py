"""Tasks on real Hadoop clean a folder of parts where it lies on HDFS."""

import gzip
from pathlib import Path

import pytest
from clusters.sandbox import hadoop
from running import wordladder

pytestmark = pytest.mark.hadoop


def test_a_large_folder_of_parts(compare, sandbox, bare_python):
    Path("parts").mkdir()
    # Repeats make the list large and keep its graph small.
    Path("parts/part-00000").write_bytes(
        b"\xef\xbb\xbfCat\rb2b\r\n" + (b"a" * 59 + b"\n") * 130_000
    )
    Path("parts/part-00001.gz").write_bytes(gzip.compress("cot\nice\tcream\ncôt".encode()))
    Path("parts/part-00002").touch()
    Path("parts/_SUCCESS").touch()
    hadoop("fs", "-put", "parts", "/parts")
    cluster = compare(["-r", "hadoop"], ["--python-bin", bare_python])
    result = cluster.run("words", "-d", "hdfs:///parts", "-v")
    expected = wordladder("words", "-d", "parts", "-r", "memory")
    assert result[:2] == (0, expected.out), result.err
    assert 'skipped 2 entries that are not all letters ("b2b", "ice\\tcream")' in result.err
    assert result.err.count("words job") == 1
    assert "the driver reads the list itself" not in result.err
    assert hadoop("fs", "-ls", "/parts").count("/parts/") == 4
