import os
import pickle
import re
import subprocess
import sys
from collections import Counter
from dataclasses import replace
from datetime import date
from html import unescape
from xml.etree import ElementTree

import pytest

from wordladder.graph.lexicon import Origin
from wordladder.report import plots
from wordladder.report.figures import Figures, Findings, WordFigures
from wordladder.report.page import render_page

ORIGIN = Origin("pets.txt", "5e" * 32, skipped=1234)
# The list: cat, cot, cog, dog and emu; bird and bard; horse.
THREE = Figures(
    Counter({0: 1, 1: 2, 2: 2}),
    Counter({1: 1, 4: 1}),
    Counter({1: 3, 2: 2, 3: 1}),
    [["cat", "cot", "cog", "dog"]],
)
FOUR = Figures(Counter({1: 2}), Counter({2: 1}), Counter({1: 1}), [["bard", "bird"]])
FIVE = Figures(Counter({0: 1}), Counter({1: 1}))
PETS = Findings(
    origin=ORIGIN,
    moves=("change",),
    total=Figures(
        Counter({0: 2, 1: 4, 2: 2}),
        Counter({1: 2, 2: 1, 4: 1}),
        Counter({1: 4, 2: 2, 3: 1}),
        THREE.hardest + FOUR.hardest,
    ),
    lengths={3: THREE, 4: FOUR, 5: FIVE},
    best_connected=[WordFigures("cog", 2, 4, 2, 4 / 3)],
    most_central=[WordFigures("cot", 2, 4, 2, 4 / 3)],
    aloof_sample=["emu", "horse"],
)


def text(html):
    return " ".join(unescape(re.sub(r"<[^>]*>", " ", html)).split())


def section(page, name):
    return re.search(rf'<section id="{name}">(.*?)</section>', page, re.DOTALL)[1]


def sections(page):
    return re.findall(r'<section id="(\w+)">', page)


def bar_heights(plot, logarithmic):
    svg = ElementTree.fromstring(plot.svg(logarithmic))
    return [float(bar.get("height")) for bar in svg.iter("rect")]


@pytest.fixture(scope="module")
def page():
    return render_page(PETS)


@pytest.mark.parametrize(
    "expected",
    [
        "Words 8 with 4 edges",
        "Aloof words 2 25% have no neighbour",
        "Components 4 largest: 4 words",
        "Connected pairs 7 25% of all pairs",
        "Mean distance 1.57",
        "Diameter 3",
        "The hardest, cat to dog , takes 3 steps.",
        "within 1 step, and nine in ten within 3.",
        "cog 2 1.33 2",
        "cot 2 1.33 2",
        "emu horse",
        f"Name pets.txt SHA-256 {ORIGIN.sha256} Words kept 8 Skipped 1,234",
    ],
)
def test_states_the_findings(page, expected):
    assert expected in text(page)


def test_has_a_row_for_each_length(page):
    rows = re.findall(r"<tr>(.*?)</tr>", section(page, "lengths"), re.DOTALL)
    assert [text(row) for row in rows[1:]] == [
        "3 5 3 1 2 4 6 1.67 3",
        "4 2 1 0 1 2 1 1.00 1",
        "5 1 0 1 1 1 0 – 0",
        "All 8 4 2 4 4 7 1.57 3",
    ]


def test_draws_the_hardest_ladders_with_their_changes_marked(page):
    rungs = re.findall(r"<li><bdi[^>]*>(.*?)</bdi>", section(page, "hardest"))
    assert rungs[:4] == ["cat", "c<mark>o</mark>t", "co<mark>g</mark>", "<mark>d</mark>og"]
    assert "4 letters bard to bird 1 step" in text(page)


def test_words_and_names_stay_text():
    word = '<i>&"\udcff'
    row = WordFigures(word, 1, 2, 1, 1.0)
    total = replace(FOUR, hardest=[[word, '<i>&"<']])
    origin = Origin(f"</title>{word}", "")
    page = render_page(Findings(origin, ("change",), total, {6: total}, [row], [row], [word]))
    assert b"<i>" not in page.encode()
    assert page.count("</title>") == page.count("<title>")
    assert "<mark>&lt;</mark>" in page
    assert '<i>&"' in text(section(page, "aloof"))


def test_needs_no_script_and_no_other_file(page):
    assert not re.search(r'<script|https?:|url\(|@import|src=|href="(?!data:)', page)


def test_is_the_same_in_every_process_and_on_every_day(page):
    script = (
        "import pickle, sys; from wordladder.report.page import render_page;"
        "sys.stdout.buffer.write(render_page(pickle.load(sys.stdin.buffer)).encode())"
    )
    again = subprocess.check_output(
        [sys.executable, "-c", script],
        input=pickle.dumps(PETS),
        env={**os.environ, "PYTHONHASHSEED": "1"},
    )
    assert again.decode() == page
    assert date.today().isoformat() not in page


@pytest.mark.parametrize(
    ("total", "lengths", "aloof", "expected"),
    [
        (FIVE, {5: FIVE}, ["horse"], ["lengths", "aloof", "terms", "list"]),
        (Figures(), {}, [], ["terms", "list"]),
    ],
)
def test_says_so_when_a_list_has_no_edges(total, lengths, aloof, expected):
    page = render_page(Findings(ORIGIN, ("change",), total, lengths, [], [], aloof))
    assert "it has no ladders" in text(page)
    assert sections(page) == expected


def test_does_not_repeat_the_figures_of_a_single_length():
    page = render_page(replace(PETS, total=THREE, lengths={3: THREE}))
    assert "<tfoot>" not in page
    assert page.count('class="ladder"') == 1


def test_has_no_table_of_lengths_where_moves_join_them():
    page = render_page(replace(PETS, moves=("change", "insert"), lengths={}))
    assert "lengths" not in sections(page)
    assert "A step changes one letter, or inserts or deletes one letter." in text(page)


@pytest.mark.parametrize("last", [1, 2, 79, 80, 81, 1000, 200_000])
@pytest.mark.parametrize("plot_of", [plots.distance_plot, plots.component_plot, plots.degree_plot])
def test_a_plot_counts_everything_once_in_few_bars(plot_of, last):
    counts = Counter({value: 3 for value in (1, 2, 3, 64, 65, 999, last) if value <= last})
    plot = plot_of(counts)
    assert sum(bin.count for bin in plot.bins) == counts.total()
    assert len(plot.bins) <= 80
    assert 1 <= len(plot.ticks) <= 7


def test_component_sizes_are_binned_by_doubling():
    plot = plots.component_plot(Counter({1: 9, 2: 5, 3: 2, 4: 1, 16: 1}))
    expected = [("1", 9), ("2", 5), ("3–4", 3), ("5–8", 0), ("9–16", 1)]
    assert [(bin.label, bin.count) for bin in plot.bins] == expected


def test_linear_bars_are_in_proportion_to_their_counts():
    short, tall = bar_heights(plots.distance_plot(Counter({1: 10, 2: 30})), logarithmic=False)
    assert tall == pytest.approx(3 * short, rel=0.01)


def test_a_count_of_one_shows_beside_a_hundred_thousand():
    plot = plots.component_plot(Counter({1: 100_000, 200_000: 1}))
    assert plot.is_steep
    tall, short = bar_heights(plot, logarithmic=True)
    assert tall > short > 5
