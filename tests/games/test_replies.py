"""Replies as language models write them. Each is made from a ladder whose verdict is known."""

import json
import random
from itertools import pairwise
from pathlib import Path

import networkx as nx
import pytest
from oracle import one_move, reference

from wordladder import Graph

WORDS = "cat cot cog dog dot bat bag bog ebb"


def lines(form):
    return lambda words: "\n".join(form.format(n=n, word=w) for n, w in enumerate(words, 1))


def with_steps(form):
    return lambda words: "\n".join(
        form.format(n=n, a=a, b=b) for n, (a, b) in enumerate(pairwise(words), 1)
    )


def between(separator, before="", after=""):
    return lambda words: before + separator.join(words) + after


STYLES = [
    *map(between, [" ", ",", ", ", " -> ", "→", " => ", " - ", "-", " — ", "; ", " | ", "\r\n"]),
    *map(lines, ["{n}. {word}", "{n}) {word}", "({n}) {word}", "Step {n}: {word}", "- {word}"]),
    *map(lines, ["* **{word}**", "• {word}", "**Step {n}:** `{word}`", "{n}. _{word}_  "]),
    *map(lines, ["{n}. {word} (change one letter: a → o)", "| {n} | {word} |"]),
    *map(with_steps, ["{n}. {a} → {b}", "Step {n}: **{a}** -> **{b}** (swap a letter)"]),
    lines("Move {n}: {word} ✔"),
    lambda words: ", ".join(f"{a} → {b}" for a, b in pairwise(words)),
    between("\n↓\n"),
    between("** → **", "**", "**"),
    between(r" \rightarrow ", r"$\boxed{", "}$"),
    between("\n", "```text\n", "\n```"),
    between(", ", "(", ")"),
    json.dumps,
    lambda words: " ".join(f"{n}. {word}" for n, word in enumerate(words, 1)),
    lambda words: ", ".join(words[:-1]) + ", and " + words[-1],
    lambda words: " -> ".join(f"{word[0]}**{word[1]}**{word[2:]}" for word in words),
    lambda words: "| Step | Word |\n|---|---|\n" + lines("| {n} | {word} |")(words),
]
CLOSINGS = ["", "", ".", "\n", " (4 steps)", "\n\n(4 steps)", "\n\n*4 moves*"]
PROSE = [
    "Here is the ladder:\n\n{}",
    "Sure! {}",
    "The answer is {}",
    "{}\n\nEach step changes exactly one letter.",
    "<think>Try cat, cut. No.</think>\n{}",
    "## Solution\n{}\nHope this helps",
]
REFUSALS = [
    "I cannot solve this",
    "No ladder exists.",
    "Sorry, impossible",
    "None",
    "N/A",
    "",
    None,
]


def attempts(words, chance):
    """Without end: a start, an end, some words, their first fault, and the par."""
    graph = reference(words)
    large = sorted(max(nx.connected_components(graph), key=len))
    while True:
        start, end = chance.sample(large, 2)
        ladder = nx.shortest_path(graph, start, end)
        par, at = len(ladder) - 1, chance.randrange(len(ladder))
        if par > 2 and chance.random() < 0.4:
            ladder[at : at + 1] = chance.choice([[], [ladder[at][:-1] + "q"], [ladder[at] + "s"]])
        faults = [
            [
                "unknown_word" * (word not in graph),
                "not_a_move" * bool(n and not one_move(ladder[n - 1], word, "change")),
                "wrong_start" * (not n and word != start),
            ]
            for n, word in enumerate(ladder)
        ]
        found = [fault for of_word in faults for fault in of_word if fault]
        yield start, end, ladder, [*found, "wrong_end" if ladder[-1] != end else None][0], par


def test_replies_in_many_styles(tmp_path):
    graph, chance = Graph.bundled(length=3), random.Random(1)
    rows, verdicts = [], []
    for style, (start, end, ladder, fault, par) in zip(
        STYLES * 20, attempts(list(graph), chance), strict=False
    ):
        case = chance.choice([str, str.upper, str.title])
        text = style(list(map(case, ladder))) + chance.choice(CLOSINGS)
        tagged = f"Write <answer>a, b</answer>.\n<answer>\n{text}\n</answer> Done."
        prose, refusal = chance.choice(PROSE).format(text), chance.choice(REFUSALS)
        replies = {"ladder": text, "tagged": tagged, "prose": prose, "refusal": refusal}
        rows.append({"start": start, "end": end, **replies})
        verdicts.append((fault, len(ladder) - 1, par))
    (path := tmp_path / "replies.jsonl").write_text("\n".join(map(json.dumps, rows)))

    def graded(column, pattern=None):
        found = graph.check_file(path, ladder_column=column, ladder_pattern=pattern)
        return [(each.reason, each.steps, each.shortest) for each in found]

    assert graded(None) == graded("tagged", "<answer>(.*?)</answer>") == verdicts
    unread = [("bad_line", 0, par) for _, _, par in verdicts]
    assert graded("prose") == graded("refusal") == graded("ladder", "<answer>(.*)") == unread


@pytest.mark.parametrize("symbols", [[], ["--keep-symbols"]])
@pytest.mark.parametrize(
    "options", ["", "--count", "--all", "--all --count", "--format=csv --all", "--format=json"]
)
def test_what_solve_prints_is_legal(cli, listing, options, symbols):
    words = "-d", listing(WORDS), "-rmemory", *symbols
    solved = cli("solve", "cat", "dog", *options.split(), *words).out
    result = cli("check", "--file=-", *words, stdin=solved)
    assert (result.status, set(result.out.splitlines())) == (0, {"legal: 3 steps, and shortest"})


def test_words_with_symbols_keep_them(tmp_path):
    graph = Graph.from_words(["a-1 b", "a-2 b", "a-2 c"], keep_symbols=True)
    texts = ["1. a-1 b\n2. **a-2 b**\n3. a-2 c (2 steps)", "Here it is: a-1 b -> a-2 b"]
    Path(path := tmp_path / "a.json").write_text(json.dumps([{"ladder": text} for text in texts]))
    assert [each.reason for each in graph.check_file(path)] == [None, "bad_line"]


def test_the_options_and_the_closing_note(cli, listing):
    check = "check", "-d", listing(WORDS), "-rmemory", "--file=-"
    table = (
        "start,end,ladder,Model Reply\ncat,cog,x,[cat cot cog]\ncat,cog,x,So: [cat cog]\ncat,cot,x,"
    )
    assert "--ladder-column" in cli(*check, stdin=table.replace("ladder", "gold")).err
    result = cli(*check, "--ladder-column=model_reply", stdin=table)
    assert "line 3: cannot read" in result.out and "--ladder-pattern" in result.out
    result = cli(*check, "--ladder-column=model_reply", r"--ladder-pattern=\[.*\]", stdin=table)
    assert result.err.endswith("1 legal, and 1 of those shortest; 1 not_a_move, 1 bad_line\n")
    assert cli(*check, "--ladder-pattern=: (.*)", stdin="Well, then: cat,cot\n").status == 0
    assert cli(*check, "--ladder-pattern=(", stdin=table).status == 2
    assert cli(*check, "--ladder-column=reply", stdin="cat cot\n").status == 2


def test_a_row_that_leaves_out_its_ladder_has_its_par(cli):
    rows = '{"ladder": "cat cot"}\n{"start": "cat", "end": "dog"}\n'
    verdict = cli("check", "--file=-", "--length=3", "--format=json", stdin=rows).objects[1]
    assert (verdict["reason"], verdict["shortest"]) == ("bad_line", 3)


def test_a_word_before_the_start_or_after_the_end_is_prose(cli):
    rows = "ladder\nYes, cat, cot\ncat cot Yay\nbat cat cot\n"
    args = "--start=cat", "--end=cot", "--length=3", "--format=json"
    verdicts = cli("check", "--file=-", *args, stdin=rows).objects
    assert [each["reason"] for each in verdicts] == ["bad_line", "bad_line", "wrong_start"]
