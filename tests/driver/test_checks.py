"""The checks on what jobs write, and what becomes of output that fails one."""

from types import SimpleNamespace

import pytest

from wordladder import Graph
from wordladder.driver.checkpoints import Checkpoints
from wordladder.driver.checks import audit_level, check_adjacency, check_count, checked_level
from wordladder.engines.job_spec import Dataset, JobSpec
from wordladder.errors import CheckFailed, InputError
from wordladder.jobs.adjacency import AdjacencyJob
from wordladder.store.work_folders import RemoteWorkFolder

JOB = JobSpec("test job", AdjacencyJob, [], 0)
WORK = "hdfs:///work"


class Cluster:
    """Stands in for an engine and its file system. Every job succeeds, and writes no records."""

    def __init__(self):
        self.outputs, self.jobs_run = [], 0

    def submit(self, job, output):
        self.jobs_run += 1
        self.outputs.append(output)
        return Dataset(job.key, uris=[output])

    def files_at(self, _uri):
        return SimpleNamespace(remove=self.outputs.remove)

    def listing(self, uri):
        return [f"{output.removeprefix(uri + '/')}/_SUCCESS" for output in self.outputs]

    def run(self, read, confirm_input=lambda _: None):
        """Runs the job as a new command would."""
        folder = RemoteWorkFolder(WORK, self)
        return Checkpoints(self, folder, confirm_input).run_or_resume(JOB, read)


def test_a_table_may_have_its_words_in_any_order():
    words = Graph.from_words(["emu", "dog", "cat"])._spec.words
    check_adjacency([("dog", ""), ("cat", ""), ("emu", "")], words, 3)
    with pytest.raises(CheckFailed):
        check_adjacency([("dog", ""), ("cat", ""), ("elk", "")], words, 3)


@pytest.mark.parametrize("found", [9, 11])
def test_a_count_must_be_exact(found):
    with pytest.raises(CheckFailed, match=f"{found} pairs, and not 10"):
        check_count("the job", "pairs", found, 10)


@pytest.mark.parametrize(("frontier", "previous"), [({"cat": 1}, {}), ({}, {"cat": 1})])
def test_a_search_may_not_come_back_to_either_earlier_level(frontier, previous):
    assert checked_level([("cat", "2")], frontier, previous, 0b11) == {"cat": 2}
    with pytest.raises(CheckFailed, match="came back to cat"):
        checked_level([("cat", "3")], frontier, previous, 0b11)


def test_a_search_that_was_not_asked_for_is_found_in_any_record():
    with pytest.raises(CheckFailed, match="not asked for"):
        checked_level([("cat", "4"), ("dog", "1")], {}, {}, 0b11)


def test_an_audit_expects_every_search_that_arrives_at_a_word():
    graph = {"cat": ["cot"], "cog": ["cot"]}
    before = {"cat": 1, "cog": 2}, {}, 0b11, set(), graph.get
    audit_level({"cot": 3}, *before)
    with pytest.raises(CheckFailed, match="does not follow"):
        audit_level({"cot": 2}, *before)


def test_output_on_a_cluster_is_resumed():
    cluster = Cluster()
    results = [cluster.run(lambda output, is_trusted: (output.uris, is_trusted)) for _ in range(2)]
    assert results == [(cluster.outputs, True)] * 2
    assert cluster.jobs_run == 1


def test_output_on_a_cluster_is_removed_if_it_fails_a_check():
    def reject(*_):
        raise CheckFailed("a level is wrong")

    cluster = Cluster()
    with pytest.raises(CheckFailed):
        cluster.run(reject)
    assert (cluster.jobs_run, cluster.outputs) == (1, [])


def test_output_on_a_cluster_is_removed_if_the_input_was_replaced_meanwhile():
    def confirm_input(_failure):
        raise InputError("the graph was replaced")

    cluster = Cluster()
    with pytest.raises(InputError):
        cluster.run(lambda *_: None, confirm_input)
    assert (cluster.jobs_run, cluster.outputs) == (1, [])
