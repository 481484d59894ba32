"""Reading a job's output folder."""

import zlib

import pytest

from wordladder.engines.base import plain_parts_in
from wordladder.errors import EngineError
from wordladder.jobs.kernels.records import records_in


def test_a_folder_is_read_as_its_parts(tmp_path):
    (tmp_path / "part-00001").write_text("cot\t2\n")
    (tmp_path / "part-00000").write_text("cat\t1\n")
    (tmp_path / ".part-00000.crc").write_bytes(b"crc\0\xff")
    (tmp_path / "_SUCCESS").write_text('{"committer": "magic"}')
    (tmp_path / "_temporary").mkdir()
    assert list(records_in([str(tmp_path)])) == [("cat", "1"), ("cot", "2")]


def test_output_that_a_cluster_insists_on_compressing_is_refused(tmp_path):
    (tmp_path / "part-00000.deflate").write_bytes(zlib.compress(b"cat\t1\n"))
    with pytest.raises(EngineError, match="compress to false"):
        plain_parts_in(str(tmp_path))
