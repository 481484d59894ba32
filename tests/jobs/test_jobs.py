"""Each job as an ordinary mrjob script, on mrjob's own runners, with literal records."""

import subprocess
import sys
from io import BytesIO
from itertools import pairwise, product

import pytest
from oracle import MIXES, chain, one_move

from wordladder.jobs.adjacency import AdjacencyJob
from wordladder.jobs.all_pairs import AllPairsJob
from wordladder.jobs.component_search import ComponentSearchJob
from wordladder.jobs.components import ComponentsJob
from wordladder.jobs.contents import ContentsJob
from wordladder.jobs.contraction import LINK, ContractionJob
from wordladder.jobs.csv_table import CsvTableJob
from wordladder.jobs.edges import EdgesJob
from wordladder.jobs.frontier import FrontierJob
from wordladder.jobs.joining import JoiningJob
from wordladder.jobs.kernels.moves import Moves
from wordladder.jobs.labelling import LabellingJob
from wordladder.jobs.store import StoreJob
from wordladder.jobs.table import TableJob
from wordladder.jobs.vertices import VerticesJob

GRAPH = ["cat\tcot", "cog\tcot\tdog", "cot\tcat\tcog", "dog\tcog", "emu\t"]
LABELS = [f"{word}\t\tcat\t4" for word in ("cat", "cog", "cot", "dog")]


def run(job_class, lines, *args):
    job = job_class(["--no-conf", "--num-cores", "2", *map(str, args)])
    job.sandbox(stdin=BytesIO("".join(f"{line}\n" for line in lines).encode()))
    with job.make_runner() as runner:
        runner.run()
        return sorted(b"".join(runner.cat_output()).decode().split("\n")[:-1])


@pytest.mark.parametrize(
    "job",
    [
        AdjacencyJob,
        FrontierJob,
        ComponentsJob,
        AllPairsJob,
        TableJob,
        CsvTableJob,
        EdgesJob,
        VerticesJob,
        StoreJob,
        ContentsJob,
        JoiningJob,
        ContractionJob,
        LabellingJob,
    ],
)
def test_empty_input(job):
    assert run(job, []) == []


def test_adjacency():
    assert run(AdjacencyJob, ["cat", "cot\r", "", "cog", "dog", "emu", "cat"]) == GRAPH


def test_a_star_is_a_letter_and_no_wildcard():
    assert run(AdjacencyJob, ["c*t", "*at", "ca*"]) == ["*at\t", "c*t\t", "ca*\t"]


def test_sharing_a_deletion_is_not_an_insertion():
    found = run(AdjacencyJob, ["cat", "cot", "coat"], "--moves", "insert")
    assert found == ["cat\tcoat", "coat\tcat\tcot", "cot\tcoat"]


@pytest.mark.parametrize("mix", MIXES)
def test_moves_join_exactly_the_words_one_move_apart(mix):
    words = ["".join(word) for n in (1, 2, 3) for word in product("ab*", repeat=n)]
    for a, b in product(words, repeat=2):
        assert Moves(mix).join(a, b) == (a != b and one_move(a, b, mix))


@pytest.mark.parametrize("mix", ["change", "insert"])
def test_the_quick_test_passes_exactly_the_ladders_of_changes_with_no_repeat(mix):
    for ladder in product(["a", "aa", "ab", "ba", "bb", "aab"], repeat=4):
        changes = all(one_move(a, b, "change") for a, b in pairwise(ladder))
        expected = mix == "change" and changes and len(set(ladder)) == 4
        assert Moves(mix).are_all_changes(ladder) == expected


def test_frontier(listing):
    first = listing(["cat\t1", "dog\t2"], "level-0")
    assert run(FrontierJob, GRAPH, "--frontier", first) == ["cog\t2", "cot\t1"]
    second = ["--frontier", listing(["cog\t2", "cot\t1"], "level-1"), "--previous", first]
    assert run(FrontierJob, GRAPH, *second) == ["cog\t1", "cot\t2"]
    assert run(FrontierJob, GRAPH, *second, "--searches", "2") == ["cot\t2"]
    assert run(FrontierJob, GRAPH, *second, "--avoid", listing("cog")) == ["cot\t2"]


def test_frontier_merges_masks(listing):
    assert run(FrontierJob, GRAPH, "--frontier", listing(["cat\t10", "cog\t1"])) == [
        "cot\t11",
        "dog\t1",
    ]


def test_components():
    assert run(ComponentsJob, GRAPH) == LABELS


@pytest.mark.parametrize("block_size", [1, 3, 64])
def test_all_pairs(block_size):
    assert run(AllPairsJob, GRAPH + LABELS, "--block-size", block_size) == [
        "hardest 3\tcat\tcot\tcog\tdog",
        "hardest 3\tcog\tcot\tcat",
        "hardest 3\tcot\tcog\tdog",
        "hardest 3\tdog\tcog\tcot\tcat",
        "pairs 3\t6\t4\t2",
        "word cat\t1\tcat\t4\t3\t6",
        "word cog\t2\tcat\t4\t2\t4",
        "word cot\t2\tcat\t4\t2\t4",
        "word dog\t1\tcat\t4\t3\t6",
    ]


@pytest.mark.parametrize("block_size", [2, 7])
def test_blocks_that_skip_short_ladders_lose_none_of_the_hardest(block_size):
    graph = run(AdjacencyJob, words := chain(24))
    found = run(AllPairsJob, graph + run(ComponentsJob, graph), "--block-size", block_size)
    hardest = [line.split("\t")[1:] for line in found if line.startswith("hardest")]
    expected = [path[at:] for path in (words, words[::-1]) for at in range(5)]
    assert sorted(hardest) == sorted(expected)


def test_table():
    assert run(TableJob, GRAPH + LABELS, "--block-size", 2) == [
        "block 0 cat\tcat\t2\tcog",
        "block 1 cat\tcat\t1\tcot",
        "block 1 cat\tcat\t3\tdog",
        "block 1 cat\tcog\t1\tcot\tdog",
        "block 1 cat\tcot\t2\tdog",
    ]
    assert run(TableJob, GRAPH + LABELS, "--compact") == [
        "pack 0 3\t\tcat\tcog\tcot\tdog",
        'pack 0 3\tcat\t"!#',
        "pack 0 3\tcog\t!!",
        'pack 0 3\tcot\t"',
    ]


def test_the_jobs_that_write_csv():
    def rows(job, lines):
        return [line for line in run(job, lines) if line != job.HEADER]

    assert rows(EdgesJob, GRAPH) == ["cat,cot", "cog,cot", "cog,dog"]
    assert rows(VerticesJob, GRAPH + LABELS)[-2:] == ["dog,3,1,cat,4", "emu,3,0,emu,1"]
    assert rows(CsvTableJob, GRAPH + LABELS)[:3] == ["cat,cog,2", "cat,cot,1", "cat,dog,3"]


def test_component_search(listing):
    lines, tasks = [*GRAPH, *LABELS, "\x1dpair\t7\tcat\tcat\tcog"], listing(["cat\t2"], "tasks")
    assert run(ComponentSearchJob, lines, "--tasks", tasks) == [
        '7\tcat\t[{"cat":["cot"]},{"cot":["cog"]},{"cog":[]}]\tcog'
    ]
    first = lines, "--tasks", tasks, "--answers=first"
    assert run(ComponentSearchJob, *first, "--answers=csv") == [
        "7\tcat\tcat,cog,ok,2,cat -> cot -> cog,\tcog"
    ]
    assert run(ComponentSearchJob, *first) == ["7\tcat\tcot\tcog"]
    assert run(ComponentSearchJob, *first, "--avoid", listing("cot")) == ["7\tcat\t\x1d\tcog"]


def test_joining():
    found = run(JoiningJob, ["cat\tcot", "emu\t"], "--first", "--batches", 1)
    assert found == ["0\tcat\tcot\x1ecot\tcot"]


def test_contraction():
    lines = ["0\tcat\tcot\x1ecat\tdog", "0\t\tcat\tcat\tbat\x1e\temu\temu"]
    found = run(ContractionJob, lines, "--batches", 1)
    assert found == [f"{LINK}\tcot\tdog", "0\t\tcot\tcat\tbat\x1e\temu\temu"]


def test_labelling():
    lines = ["0\tcat\tcot\x1ecot\tcot", "0\tcot\tcog\x1edog\tcog\x1ecog\tcog"]
    assert run(LabellingJob, lines, "--first", "--batches", 1) == LABELS


def test_stored_parts_are_input_to_the_other_jobs(listing):
    part = run(StoreJob, [*GRAPH, *LABELS, "cat\t\t\t10"])
    assert part[0].split("\x1e")[1:3] == ["cat\t10\tcat\t4\tcot", "cog\t\tcat\t4\tcot\tdog"]
    assert run(FrontierJob, part, "--frontier", listing(["cat\t1"])) == ["cot\t1"]
    assert run(AllPairsJob, part) == run(AllPairsJob, GRAPH + LABELS)
    assert run(ComponentsJob, part, "--stored-lengths", 4) == []
    assert run(ContentsJob, part)[2].startswith("length 3\t5\t6\t")


@pytest.mark.parametrize("runner", ["inline", "local"])
def test_a_job_runs_from_the_shell(runner, listing):
    words = listing("cat cot cog dog emu")
    command = [sys.executable, "-m", "wordladder.jobs.adjacency", "-r", runner, "--num-cores=1"]
    done = subprocess.run([*command, words], capture_output=True, text=True, check=True)
    assert sorted(done.stdout.splitlines()) == GRAPH


def test_a_job_does_not_import_the_driver():
    code = "import sys, wordladder.jobs.all_pairs; print(*sys.modules)"
    loaded = subprocess.check_output([sys.executable, "-c", code], text=True).split()
    ours = {name.split(".")[1] for name in loaded if name.startswith("wordladder.")}
    assert ours == {"jobs", "errors"}
    assert not {"click", "rich", "jinja2"} & set(loaded)
