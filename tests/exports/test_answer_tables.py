"""`pairs` on tables: `--keep-columns`, `-o`, and the forms that a table can have."""

import gzip
import os
from datetime import date
from pathlib import Path

import duckdb
import pyarrow
import pyarrow.parquet
import pytest
from running import contents, rows_in, succeeded

from wordladder import Graph, Pipeline

WORDS = "cat cot cog dot dog emu"
TABLE = 'id,start,end,status\n-007,cat,dog," a,\n""b"""\n8,cat,,old\n9,cat,emu,\n'


@pytest.fixture
def pairs(cli, listing):
    return lambda *args, **stdin: cli("pairs", "-d", listing(WORDS), *args, **stdin)


def test_kept_columns_come_first_and_bad_rows_have_them_too(pairs):
    assert pairs("--keep-columns", "--format=csv", stdin=TABLE)[:2] == (
        1,
        "id,input_status,start,end,status,steps,ladder,message\n"
        '-007," a,\n""b""",cat,dog,ok,3,cat -> cot -> cog -> dog,\n'
        '8,old,,,bad_line,,,"standard input: line 4: expected two words, found 1: ""cat, """\n'
        "9,,cat,emu,no_ladder,,,no ladder from cat to emu: emu has no neighbours\n",
    )
    first = pairs("--keep-columns", "--format=json", "--all", stdin=TABLE).objects[0]
    assert list(first.items())[:3] == [
        ("id", "-007"),
        ("input_status", ' a,\n"b"'),
        ("start", "cat"),
    ]
    assert pairs("--keep-columns", stdin=TABLE).out.startswith('-007\t a,\\n"b"\tcat -> cot')
    assert pairs("--format=csv", stdin=TABLE).out.startswith("start,end,status,")


def test_an_id_may_look_like_a_comment(pairs):
    table = "#,start,end\n#17,cat,cot\n# 18,cat,cog\n"
    found = pairs("--keep-columns", "--format=json", stdin=table).objects
    assert [(each["#"], each["steps"]) for each in found] == [("#17", 1), ("# 18", 2)]


def test_a_stray_quote_that_takes_in_rows_gets_a_note(pairs):
    result = pairs(stdin='id,start,end,note\n1,cat,dog,"big\n2,cat,cot,12"\n')
    assert "line 2: a quoted cell takes in a line that looks like a row" in result.err
    assert pairs(stdin='start,end\n"cat,dog\ncat,cot"\n').status == 1


def test_odd_parquet_values(pairs):
    late = pyarrow.array([10**8], pyarrow.date32())
    table = pyarrow.table(
        {"id": [b"\1\xff"], "x": [float("nan")], "start": ["cat"], "end": ["cot"]}
    )
    pyarrow.parquet.write_table(table, "in.parquet")
    found = pairs("in.parquet", "--keep-columns", "--format=json").out
    assert found.startswith('{"id": "01ff", "x": null, "start"')
    pyarrow.parquet.write_table(table[:0], "in.parquet")
    assert pairs("in.parquet", "--keep-columns", "--format=csv").out.startswith("id,x,start,")
    pyarrow.parquet.write_table(table.append_column("day", late), "in.parquet")
    succeeded(pairs("in.parquet"))
    assert "date value out of range" in pairs("in.parquet", "--keep-columns").err


def test_no_two_columns_get_one_name(pairs):
    table = ",steps,input_steps,start,end,id,id\n0,1,2,cat,cot,3,4\n"
    header = pairs("--keep-columns", "--format=csv", stdin=table).out.split(",start,")[0]
    assert header == "column_1,input_input_steps,input_steps,id,id_7"


def test_its_own_json_lines_can_be_asked_again(pairs):
    first = pairs("--format=json", stdin="cat dog\ncat emu\ncat\n")
    again = pairs("--format=json", "--keep-columns", "--avoid=cog", stdin=first.out).objects
    assert [each["status"] for each in again] == ["ok", "no_ladder", "bad_line"]
    assert (again[0]["input_ladder"][2], again[0]["ladder"][2]) == ("cog", "dot")


@pytest.mark.parametrize("runner", ["inline", "memory"])
@pytest.mark.parametrize(("format", "ending"), [("csv", "csv.gz"), ("json", "jsonl.gz")])
def test_parts_in_name_order_hold_what_would_be_printed(pairs, thresholds, runner, format, ending):
    thresholds["answers_per_part"] = 2
    args = "--keep-columns", "--all", "--format", format, "-r", runner
    printed = pairs(*args, stdin=TABLE).out
    assert pairs(*args, "-o", "out", stdin=TABLE)[:2] == (1, "")
    names = sorted(os.listdir("out"))
    assert names == ["_SUCCESS", f"part-00000.{ending}", f"part-00001.{ending}"]
    first, second = (gzip.decompress(Path("out", name).read_bytes()).decode() for name in names[1:])
    header = printed[: printed.index("\n") + 1] if format == "csv" else ""
    assert second.startswith(header)
    assert first + second.removeprefix(header) == printed


def test_a_folder_of_any_parts_is_one_table(pairs):
    os.mkdir("in")
    Path("in/_SUCCESS").touch()
    Path("in/part-0.csv.gz").write_bytes(gzip.compress(b"id,start,end\n1,cat,cot\n"))
    Path("in/part-1.csv.gz").write_bytes(gzip.compress(b""))
    Path("in/part-2.csv").write_text("end,id,start\ndog,2,cat\n,3,cat\n")
    Path("in/part-3.jsonl").write_text('{"start": "dot", "end": "dog", "id": 4}\n')
    assert pairs("in", "--keep-columns", "-o", "out").status == 1
    rows = rows_in("out")
    assert [row[:3] for row in rows] == [
        ["1", "cat", "cot"],
        ["2", "cat", "dog"],
        ["3", "", ""],
        ["4", "dot", "dog"],
    ]
    assert rows[2][-1].startswith("in/part-2.csv: line 3: ")


def test_parquet_in_and_out_keeps_the_types(pairs):
    day = date(2026, 1, 2)
    table = {"id": [7, None], "start": ["cat", None], "end": ["dog", "dog"], "day": [day, day]}
    pyarrow.parquet.write_table(pyarrow.table(table), "in.parquet")
    assert pairs("in.parquet", "--keep-columns", "--count", "--format=parquet", "-oout").status == 1
    rows = duckdb.sql("select * exclude (message) from 'out/*.parquet'").fetchall()
    assert rows == [
        (7, day, "cat", "dog", "ok", 3, ["cat", "cot", "cog", "dog"], 2),
        (None, day, None, None, "bad_line", None, None, None),
    ]
    pyarrow.parquet.write_table(pyarrow.table({"word": ["cat"]}), "in.parquet")
    assert (
        "in.parquet: expected a header with columns called start and end" in pairs("in.parquet").err
    )


def test_a_column_keeps_its_type_only_if_all_files_agree_on_it(pairs):
    def kept():
        succeeded(pairs("in", "--keep-columns", "--format=parquet", "-o", "out"))
        return duckdb.sql("select same, mixed, late from 'out/*.parquet'").fetchall()

    os.mkdir("in")
    for number, (mixed, late) in enumerate([(1, None), (1.5, 7)]):
        row = {"start": "cat", "end": "cot", "same": number, "mixed": mixed, "late": late}
        pyarrow.parquet.write_table(pyarrow.Table.from_pylist([row]), f"in/{number}.parquet")
    assert kept() == [(0, "1", None), (1, "1.5", 7)]
    Path("in/2.jsonl").write_text('{"start": "cat", "end": "cot", "same": 2.5}\n')
    assert [row[0] for row in kept()] == ["0", "1", "2.5"]


def test_odd_json_values_and_names(pairs):
    row = '{"\\ud800": [1e999, {"x": NaN}], "start": "cat", "end": "cot"}\n'
    succeeded(pairs("--keep-columns", "--format=parquet", "-o", "out", stdin=row))
    assert pyarrow.parquet.read_table("out").column_names[0] == "\\ud800"
    found = pairs("--keep-columns", "--format=json", stdin=row.replace("\\ud800", "id")).out
    assert found.startswith('{"id": [null, {"x": null}], "start"')


@pytest.mark.parametrize("format", ["csv", "parquet"])
def test_no_pairs_still_give_the_columns(pairs, format):
    succeeded(pairs("-o", "out", "--format", format, "--keep-columns", stdin="start,end,id\n"))
    assert duckdb.sql(f"select * from read_{format}('out/part-*')").columns[:2] == ["id", "start"]


def test_a_failure_leaves_the_earlier_answers(pairs):
    succeeded(pairs("-o", "out", stdin="cat dog\n"))
    before = contents("out")
    Path("cut.gz").write_bytes(gzip.compress(b"cat dog\n" * 99)[:-4])
    assert pairs("cut.gz", "-o", "out").status == 2
    assert "goes with -o" in pairs("--format=parquet").err
    assert "does not go with -o" in pairs("--format=text", "-o", "out").err
    assert contents("out") == before


def test_from_a_cluster_to_a_cluster(pairs, folder_cluster, thresholds):
    thresholds["small_list_bytes"] = 30
    os.mkdir("in")
    for number in range(2):
        Path(f"in/part-{number}").write_text(f"id,start,end\n{number},cat,dog\n")
    succeeded(pairs("fake://in", "--keep-columns", "-o", "fake://out"))
    assert [row[:2] for row in rows_in("out")] == [["0", "cat"], ["1", "cat"]]


def test_the_library_writes_the_same(pairs):
    Path("table.csv").write_text(TABLE)
    pairs("table.csv", "--keep-columns", "--count", "-o", "expected")
    with Pipeline(Graph.from_words(WORDS.split())) as pipeline:
        assert pipeline.write_answers("table.csv", "out", keep_columns=True, count=True) == 1
    assert contents("out") == contents("expected")
