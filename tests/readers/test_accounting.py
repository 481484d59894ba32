"""Every line and cell of a list is kept, or is left out for a reason that can be shown."""

import json
import random
import re
from itertools import product

import pytest
from list_samples import SHAPES
from running import ROOT, succeeded

from wordladder import Graph
from wordladder.errors import InputError
from wordladder.readers import limits

# No shape has these words, so each can be traced from its place in a file to the result.
TRACERS = ["zq" + "".join(letters) for letters in product("aeiou", "bdglmnprst")]
INSERTS = ["\n{}\n", "\n{},{}\n", " {}", ",{}", "\t{}", " # {}", '"{}",', "\n# {}\n", "; {} {}"]
DOCUMENTED = (ROOT / "docs/input.md").read_text("utf-8")


def traced(rng, text):
    """The text with tracers in place of some of its words, and put in at random places."""
    unused = rng.sample(TRACERS, len(TRACERS))
    text = re.sub(r"\b[a-z]{3,}\b", lambda m: unused.pop() if rng.random() < 0.3 else m[0], text)
    for _ in range(rng.randint(0, 2)):
        at = rng.choice([found.start() for found in re.finditer(r"\n|,|$", text)])
        text = text[:at] + rng.choice(INSERTS).format(unused.pop(), unused.pop()) + text[at:]
    return text


@pytest.mark.parametrize("shape", SHAPES)
def test_every_piece_is_kept_or_shown_on_its_line(read, shape):
    rng, accounted = random.Random(shape), 0
    for _ in range(25):
        text, rows = traced(rng, SHAPES[shape]), []
        try:
            words = read(text, on_skip=rows.append, column=rng.choice([None] * 6 + ["1", "all"]))
        except InputError:
            continue
        accounted += 1
        assert all(f"`{row.reason}`" in DOCUMENTED for row in rows)
        for number, line in enumerate(text.split("\n"), 1):
            # Hunspell's flags, and the name of a field or of the list itself, are no entries.
            for tracer in re.findall(r'zq..(?!": )', re.sub(r"/S\S*", "", line)):
                spans = [
                    range(r.line, r.line + r.text.count("\n") + 1) for r in rows if tracer in r.text
                ]
                is_kept = any(tracer in word for word in words)
                is_name = re.search(rf"{tracer}\b.*=", line)
                assert is_kept or spans or is_name, (text, tracer)
                assert not spans or any(number in range(s.start, s.stop + 3) for s in spans), text
    assert accounted


@pytest.mark.parametrize(
    ("content", "expected"),
    [
        (
            "My pets\n-------\nhen # a bird\n\nhot dog\n",
            [
                (1, "My pets", "title"),
                (2, "-------", "markup"),
                (3, "# a bird", "comment"),
                (5, "hot dog", "not_letters"),
            ],
        ),
        (
            "id,word,count\n1,hen,9\n2,,4\n3,owl,n/a\n",
            [
                (1, "id,word,count", "header"),
                (2, "1", "other_column"),
                (3, "2  4", "no_word"),
                (4, "3", "other_column"),
                (4, "n/a", "other_column"),
            ],
        ),
        ("hen 9\npen 2\nowl 4\nTotal 15\n", [(4, "total 15", "total")]),
        (
            "HEN a bird\nOWL\n" + "PEN a tool\n",
            [(1, "a bird", "definition"), (3, "a tool", "definition")],
        ),
        (
            '{"v": 2,\n"words": ["hen",\nnull, "b2b"]}',
            [
                (1, "v", "other_key"),
                (1, "2", "other_key"),
                (3, "null", "not_text"),
                (3, "b2b", "not_letters"),
            ],
        ),
        ('{"hen": 1,\n"hen": 2, "owl": 7}', [(1, "1", "repeated_key")]),
        ("@a\nAC\n+\nFG\n", [(1, "@a", "header"), (3, "+", "quality"), (4, "FG", "quality")]),
    ],
)
def test_what_is_shown(left_out, content, expected):
    assert left_out(content) == expected


def test_the_library_is_told_of_what_is_left_out(listing):
    path, rows = listing("Bill hen hens b2b"), []
    graph = Graph.from_file(path, length=3, drop_proper_names=True, on_skip=rows.append)
    assert list(graph) == ["hen"]
    assert rows == [
        (str(path), 1, "Bill", "proper_name"),
        (str(path), 3, "hens", "length"),
        (str(path), 4, "b2b", "not_letters"),
    ]


@pytest.mark.parametrize("small_list_bytes", [limits.SMALL_LIST_BYTES, 0], ids=["small", "large"])
def test_the_command(cli, listing, monkeypatch, small_list_bytes):
    monkeypatch.setattr(limits, "SMALL_LIST_BYTES", small_list_bytes)
    listing("owl Zoo é hens hen owl =\x1b")
    args = "words", "-d", "words.txt"
    assert cli(*args).out == "hen\nhens\nowl\nzoo\né\n"
    assert cli(*args, "--keep-case", "--length=3", "--format=csv").out == "word\nZoo\nhen\nowl\n"
    assert cli(*args, "--skipped").out == "words.txt:7: not_letters: =\\x1b\n"
    assert (
        cli(*args, "--skipped", "--format=csv").out
        == "file,line,text,reason\nwords.txt,7,'=\\x1b,not_letters\n"
    )
    assert cli(*args, "--skipped", "--format=json").objects == [
        {"file": "words.txt", "line": 7, "text": "=\x1b", "reason": "not_letters"}
    ]


def test_case_is_kept_in_queries_side_files_the_cache_and_a_stored_graph(cli, listing, tmp_path):
    path, banned = listing("AAA AAT aAT ATA ATT"), listing("AAT ata", "banned.txt")
    assert cli("solve", "AAA", "ATT", "-d", path).out == "aaa -> aat -> att (2 steps)\n"
    succeeded(cli("build", "-d", path, "--keep-case", "-o", "graph"))
    assert json.loads((tmp_path / "graph/graph.json").read_text())["spelling"]["keep_case"]
    assert cli("words", "-g", "graph").out == "AAA\nAAT\nATA\nATT\naAT\n"
    assert cli("words", "-g", "graph", "--skipped").status == 2
    for words in (["-d", path, "--keep-case"], ["-g", "graph"]):
        assert cli("solve", "AAA", "ATT", *words, "--avoid-file", banned).out.startswith(
            "AAA -> ATA"
        )
        assert cli("solve", "aaa", "ATT", *words).status == 2
