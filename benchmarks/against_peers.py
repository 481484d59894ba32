"""Our commands against networkx, igraph, DuckDB and SymScan. Each suite yields table rows."""

import csv
import json
import random
import sys
from pathlib import Path

from dna_codes import code_list
from measuring import (
    agree,
    built,
    in_turn,
    ours,
    pairs_file,
    peer,
    random_pairs,
    ratio_row,
    read_words,
    timed,
    without_numpy,
    write_lines,
)


def _against_networkx(title, command, words, pairs, ways, turns):
    commands = [ours(*command, *args, "--format=json") for args in ways.values()]
    theirs, *timings = in_turn([peer("networkx_ladders", words, pairs), *commands], turns)
    for way, mine in zip(ways, timings, strict=True):
        agree(way, mine.steps, list(map(int, theirs.output.split())))
        yield ratio_row(f"{title}, {way}", mine, theirs)


def ladders(words, repeats):
    yield "Work", "wordladder", "networkx", "Ratio"
    one = pairs_file("one", [("clash", "clown")])
    many = pairs_file("many", random_pairs(read_words(words), 10_000))
    timed(ours("pairs", many, "-d", words))  # fills the cache
    ways = {"pipeline, graph cached": ["-d", words], "`-r memory`": ["-d", words, "-r", "memory"]}
    more_ways = {
        "pipeline, `--no-cache`": ["-d", words, "--no-cache"],
        "pipeline, stored graph": ["-g", built(ours, words, "english")],
    }
    solve = "solve", "clash", "clown"
    yield from _against_networkx("One pair", solve, words, one, more_ways | ways, 5 * repeats)
    yield from _against_networkx("10,000 pairs", ["pairs", many], words, many, ways, repeats)


def flood(words, _repeats):
    yield "Work", "wordladder", "networkx", "Ratio"
    pairs = pairs_file("flood", random_pairs(read_words(words), 1_000_000))
    ways = {"pipeline, `--no-cache`": ["-d", words, "--no-cache"]}
    yield from _against_networkx("A million pairs", ["pairs", pairs], words, pairs, ways, 1)


def giant(_words, repeats):
    yield "Among 300,000 11-mers", "wordladder", "networkx", "Ratio"
    words = code_list(300_000, 11)[1]
    stored, memory = ["-g", built(ours, words, "codes-11-graph")], ["-r", "memory"]
    for count, ways in [
        (10_000, {"pipeline, stored graph": stored, "`-r memory`, list": ["-d", words, *memory]}),
        (2000, {"`-r memory`, stored graph": [*stored, *memory]}),
    ]:
        pairs = pairs_file("codes-asked", random_pairs(read_words(words), count, [11]))
        command = "pairs", pairs, "--no-cache"
        yield from _against_networkx(f"{count:,} pairs", command, words, pairs, ways, repeats)


def edges(_words, repeats):
    yield "The edges of a million 12-mers", "The adjacency job", "Peer", "Ratio"
    codes, words = code_list(1_000_000, 12)
    job = [sys.executable, "-m", "wordladder.jobs.adjacency", "-r", "local", "--no-conf", words]
    peers = {"DuckDB": peer("duckdb_edges", words), "SymScan": peer("symscan_edges", words)}
    build = ours("build", "-d", words, "-o", "edges", "--no-cache", "--stats=stats.json")
    inside, alone, *timings = in_turn([build, job, *peers.values()], repeats)
    agree("the edges", len(alone.output.split()), 1_000_000 + 2 * codes.edges)
    jobs = json.loads(Path("stats.json").read_bytes())["jobs"]
    [stats] = (each for each in jobs if each["name"] == "adjacency job")
    agree("the edges", stats["counters"]["wordladder"]["neighbours"], 2 * codes.edges)
    inside = inside._replace(seconds=stats["seconds"])
    for name, theirs in zip(peers, timings, strict=True):
        agree(name, int(theirs.output), codes.edges)
        yield ratio_row(f"Alone, on mrjob's own local runner; {name}", alone, theirs)
        yield ratio_row(f"Within the last `build`, by `--stats`; {name}", inside, theirs)


def figures_in(folder):
    """What the igraph script prints, from a report."""
    rows = csv.DictReader(Path(folder, "words.csv").read_text("utf-8").splitlines())
    return {
        "histogram": json.loads(Path(folder, "summary.json").read_bytes())["total"]["histogram"],
        "eccentricity": {
            row["word"]: int(row["eccentricity"]) for row in rows if row["degree"] != "0"
        },
    }


def report(words, repeats):
    yield "Report", "wordladder", "igraph", "Ratio"
    stored = "-g", built(ours, words, "english")
    ways = {
        "From the word list, `--no-cache`": ours("report", "-d", words),
        "From a stored graph": ours("report", *stored),
        "From a stored graph, without NumPy": without_numpy(ours("report", *stored)),
    }
    commands = [
        [*each, "--no-cache", "-o", f"report-{at}"] for at, each in enumerate(ways.values())
    ]
    theirs, *timings = in_turn([peer("igraph_report", words), *commands], repeats)
    for at, (way, mine) in enumerate(zip(ways, timings, strict=True)):
        agree(way, figures_in(f"report-{at}"), json.loads(theirs.output))
        yield ratio_row(way, mine, theirs)


def distances(words, repeats):
    yield "1,000 by 1,000 five-letter words", "wordladder", "igraph", "Ratio"
    chosen = random.Random(1).sample([word for word in read_words(words) if len(word) == 5], 2000)
    starts, ends = write_lines("starts", chosen[:1000]), write_lines("ends", chosen[1000:])
    command = "distances", "--from", starts, "--to", ends, "--format=csv"
    timed(ours(*command, "-d", words))  # fills the cache
    ways = {
        "From the word list, `--no-cache`": ours(*command, "-d", words, "--no-cache"),
        "Graph cached": ours(*command, "-d", words),
        "From a stored graph": ours(*command, "-g", built(ours, words, "english")),
    }
    commands = [peer("igraph_distances", words, starts, ends), *ways.values()]
    theirs, *timings = in_turn(commands, repeats)
    for way, mine in zip(ways, timings, strict=True):
        agree(way, mine.output, theirs.output)
        yield ratio_row(way, mine, theirs)
