"""Our commands against a networkx script and an igraph script. Each suite yields table rows."""

import csv
import json
from pathlib import Path

from measuring import agree, in_turn, ours, pairs_file, peer, random_pairs, read_words, timed


def _row(work, mine, theirs):
    return work, mine, theirs, f"{mine.seconds / theirs.seconds:.2f}"


def ladders(words, repeats):
    yield "Work", "wordladder", "networkx", "Ratio"
    one, many = (
        pairs_file("one", [("clash", "clown")]),
        pairs_file("many", random_pairs(read_words(words), 10_000)),
    )
    cold, warm, memory = (
        ("pipeline, `--no-cache`", ["--no-cache"]),
        ("pipeline, graph cached", []),
        ("`-r memory`", ["-r", "memory"]),
    )
    for title, command, pairs, ways, turns in [
        (
            "One pair",
            ["solve", "clash", "clown"],
            one,
            [cold, warm, memory],
            5 * repeats,
        ),
        ("10,000 pairs", ["pairs", many], many, [warm, memory], repeats),
    ]:
        command = ours(*command, "-d", words, "--format=json")
        timed(command)  # fills the cache
        commands = [[*command, *args] for _, args in ways]
        theirs, *timings = in_turn([peer("networkx_ladders", words, pairs), *commands], turns)
        for (way, _), mine in zip(ways, timings, strict=True):
            agree(way, mine.steps, list(map(int, theirs.output.split())))
            yield _row(f"{title}, {way}", mine, theirs)


def report(words, repeats):
    yield "Report", "wordladder", "igraph", "Ratio"
    timed(ours("build", "-d", words, "-o", "graph", "--no-cache"))
    theirs, cold, stored = in_turn(
        [
            peer("igraph_report", words),
            ours("report", "-d", words, "-o", "cold", "--no-cache"),
            ours("report", "-g", "graph", "-o", "stored", "--no-cache"),
        ],
        repeats,
    )
    for folder in ("cold", "stored"):
        rows = csv.DictReader(Path(folder, "words.csv").read_text("utf-8").splitlines())
        found = {
            "histogram": json.loads(Path(folder, "summary.json").read_bytes())["total"][
                "histogram"
            ],
            "eccentricity": {
                row["word"]: int(row["eccentricity"]) for row in rows if row["degree"] != "0"
            },
        }
        agree("the report", found, json.loads(theirs.output))
    yield _row("From the word list, `--no-cache`", cold, theirs)
    yield _row("From a stored graph", stored, theirs)
    peak = max(cold.megabytes, stored.megabytes)
    yield (
        "Peak memory of any one process",
        f"{peak:.0f} MB",
        f"{theirs.megabytes:.0f} MB",
        f"{peak / theirs.megabytes:.2f}",
    )


def table(words, _repeats):
    import duckdb

    yield "Full table", "Rows", "Size", "Whole command"
    for format in ("csv", "parquet"):
        mine = timed(ours("report", "-d", words, "-o", "table", "--table", format, "--no-cache"))
        histogram = json.loads(Path("table/summary.json").read_bytes())["total"]["histogram"]
        counts = duckdb.sql(
            f"select steps::text, count(*) from read_{format}('table/pairs/*') group by 1"
        )
        agree("the table", dict(counts.fetchall()), histogram)
        size = sum(part.stat().st_size for part in Path("table/pairs").iterdir())
        yield f"`--table {format}`", f"{sum(histogram.values()):,}", f"{size / 1e6:,.0f} MB", mine
