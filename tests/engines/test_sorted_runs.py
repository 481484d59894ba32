from itertools import pairwise
from pathlib import Path

from hypothesis import given
from hypothesis import strategies as st

from wordladder.engines.patches.simulated import cut, even_bounds

LINES = st.builds("{}\t{}\n".format, st.text("ab\x1aé", max_size=3), st.text("xy\t", max_size=4))


@given(runs=st.lists(st.lists(LINES), min_size=1, max_size=4), count=st.integers(1, 6))
def test_ranges_have_every_line_once_and_never_split_a_key(tmp_path, runs, count):
    runs = [sorted(line.encode() for line in run) for run in runs]
    paths = [str(tmp_path / str(number)) for number in range(len(runs))]
    for path, run in zip(paths, runs, strict=True):
        Path(path).write_bytes(b"".join(run))
    ranges = [
        sorted(line for p, a, b in each for line in Path(p).read_bytes()[a:b].splitlines(True))
        for each in cut(paths, even_bounds(paths, count))
    ]
    assert len(ranges) <= count
    assert [line for each in ranges for line in each] == sorted(x for run in runs for x in run)
    for before, after in pairwise(filter(None, ranges)):
        assert before[-1].split(b"\t")[0] != after[0].split(b"\t")[0]
