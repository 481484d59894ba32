"""What the cluster engines make of their settings, and of the output of `hadoop fs`."""

import pytest
from running import script

from wordladder.engines.hdfs import HadoopFiles

DRY_RUN = "report", "--length=2", "-o", "out", "-r", "hadoop", "--dry-run", "--format=json", "--"


@pytest.mark.parametrize(("given", "reducers"), [(3, 3), (0, 1), (-1, 1)])
def test_a_job_always_has_a_reducer(cli, given, reducers):
    adjacency = cli(*DRY_RUN, "-D", f"mapreduce.job.reduces={given}").objects[0]
    assert (adjacency["mappers"], adjacency["reducers"]) == (1, reducers)


def test_a_number_of_tasks_that_is_no_number(cli):
    result = cli(*DRY_RUN, "-D", "mapreduce.job.maps=many")
    assert result == (2, "", "wordladder: mapreduce.job.maps must be a whole number, not 'many'\n")


@pytest.mark.parametrize(
    ("uri", "printed", "name"),
    [
        ("hdfs:///work", "hdfs:///work/a/part-0", "a/part-0"),
        ("hdfs:///", "hdfs:///words.txt", "words.txt"),
        ("hdfs://host:8020/my words", "hdfs://host:8020/my words", ""),
        ("file:///tmp/work/", "file:/tmp/work/part-0", "part-0"),
        ("hdfs:///me//./work", "hdfs:///me/work/part-0", "part-0"),
        ("hdfs:///list #1.txt", "hdfs:///list #1.txt", ""),
    ],
)
def test_files_are_listed_by_their_path_from_the_uri(tmp_path, uri, printed, name):
    """A script stands in for `hadoop`, and prints a folder's line and a file's."""
    lines = (
        f"drwxr-xr-x   - me staff     0 2026-01-02 03:04 {printed}-folder\n"
        f"-rw-r--r--   2 me staff    17 2026-01-02 03:04 {printed}"
    )
    hadoop = script(tmp_path / "hadoop", f"echo '{lines}'")
    assert HadoopFiles([str(hadoop)]).listing(uri) == {name: 17}
