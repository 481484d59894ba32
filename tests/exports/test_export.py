import gzip
import json
import os
import re
from pathlib import Path

import duckdb
import networkx as nx
import pandas
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from oracle import MIXES, reference, word_lists
from running import contents, rows_in, succeeded

from wordladder import Graph, InputError, Pipeline

ODD = ["nan", "nun", "null", 'n"n', "n,n", "n<n", "n&n", "-an", "007", "001", "n n"]


def expected_tables(graph):
    vertices = [
        (word, len(word), graph.degree[word], min(component), len(component))
        for component in nx.connected_components(graph)
        for word in component
    ]
    return sorted(tuple(sorted(edge)) for edge in graph.edges), sorted(vertices)


def tables_in(folder, format):
    if format == "graphml":
        graph = nx.read_graphml(f"{folder}/graph.graphml")
        vertices = [(word, *figures.values()) for word, figures in graph.nodes.items()]
        return sorted(tuple(sorted(edge)) for edge in graph.edges), sorted(vertices)
    if format == "parquet":
        frames = (pandas.read_parquet(f"{folder}/{name}") for name in ("edges", "vertices"))
        return tuple(sorted(map(tuple, frame.values)) for frame in frames)
    return (
        sorted(map(tuple, rows_in(f"{folder}/edges"))),
        sorted((w, int(n), int(d), c, int(s)) for w, n, d, c, s in rows_in(f"{folder}/vertices")),
    )


@settings(max_examples=12)
@given(words=word_lists(), moves=st.sampled_from(MIXES), tasks=st.sampled_from([1, 3]))
def test_the_tables_agree_with_networkx(cli, listing, thresholds, words, moves, tasks):
    thresholds["words_per_part"] = 25
    succeeded(cli("export", "-d", listing(words), "--moves", moves, "--tasks", tasks, "-o", "out"))
    assert tables_in("out", "csv") == expected_tables(reference(words, moves))


@pytest.mark.parametrize("format", ["csv", "parquet", "graphml"])
@pytest.mark.parametrize("words", [ODD, ["emu"]], ids=["odd words", "no edge"])
def test_every_format_keeps_each_word_exactly(cli, listing, format, words):
    listed = listing([json.dumps(words)], "words.json")
    succeeded(cli("build", "-d", listed, "--keep-symbols", "-o", "graph"))
    succeeded(cli("export", "-g", "graph", "-o", "out", "--format", format, "--tasks=2"))
    assert tables_in("out", format) == expected_tables(reference(words))
    assert json.loads(Path("out/_SUCCESS").read_text())["format"] == 1


@pytest.mark.parametrize("format", ["csv", "parquet"])
def test_duckdb_joins_the_tables(cli, listing, format):
    succeeded(cli("export", "-d", listing("cat cot cog emu"), "-o", "out", "--format", format))
    edges, vertices = (f"read_{format}('out/{name}/*')" for name in ("edges", "vertices"))
    joined = duckdb.sql(f"select * from {edges} join {vertices} on dst = id order by src")
    assert joined.columns == ["src", "dst", "id", "length", "degree", "component", "component_size"]
    assert joined.fetchall() == [(src, "cot", "cot", 3, 2, "cat", 3) for src in ("cat", "cog")]


def test_only_an_earlier_export_is_replaced(cli, listing):
    words = listing("cat cot")
    succeeded(cli("export", "-d", words, "-o", "out"))
    succeeded(cli("export", "-d", words, "-o", "out", "--format=graphml"))
    assert sorted(os.listdir("out")) == ["_SUCCESS", "graph.graphml"]
    Path("out/_SUCCESS").write_text("")  # as Hadoop and Spark leave it
    before = contents("out")
    assert "is left alone" in cli("export", "-d", words, "-o", "out").err
    assert contents("out") == before
    os.makedirs("out/edges/mine")
    refused = cli("export", "-d", words, "-o", "out")
    assert "it holds edges/mine, which is no part of an export" in refused.err


@pytest.mark.parametrize("words", ["cat cot cog emu", "emu"])
def test_on_a_cluster_no_part_comes_to_the_driver(cli, listing, folder_cluster, words):
    succeeded(cli("build", "-d", listing(words), "-o", "fake://graph"))
    for _ in range(2):
        succeeded(cli("export", "-g", "fake://graph", "-o", "fake://out", "--tasks=2"))
        assert tables_in("out", "csv") == expected_tables(reference(words.split()))
    assert sorted(os.listdir("out")) == ["_SUCCESS", "edges", "vertices"]
    assert not [uri for uri in folder_cluster.downloaded if re.search("parts|edges|vertices", uri)]


def test_a_cluster_that_gives_no_counters_has_its_rows_counted(cli, listing, folder_cluster):
    succeeded(cli("build", "-d", listing("cat cot cog"), "-o", "fake://graph"))
    folder_cluster.gives_counters = False
    succeeded(cli("export", "-g", "fake://graph", "-o", "fake://out"))
    assert rows_in("out/edges") == [["cat", "cot"], ["cog", "cot"]]

    def lose_a_row():
        [part] = folder_cluster.root.glob("spoilt/vertices-*/part-*")
        part.write_bytes(gzip.compress(gzip.decompress(part.read_bytes()).rsplit(b"cot,", 1)[0]))

    folder_cluster.before["row count job"] = lose_a_row
    result = cli("export", "-g", "fake://graph", "-o", "fake://spoilt")
    assert (result.status, contents("spoilt")) == (3, {})
    assert "vertices job gave 2 rows, and not 3" in result.err


def test_the_library_exports(tmp_path):
    with Pipeline(Graph.from_words(["cat", "cot"])) as pipeline:
        pipeline.export(tmp_path / "out")
        with pytest.raises(InputError, match="use csv, parquet or graphml"):
            pipeline.export(tmp_path / "out", format="xml")
    assert rows_in(tmp_path / "out/edges") == [["cat", "cot"]]
