"""No puzzle, key or hint shows an offensive word, and harmless words are not lost."""

import re

import pytest
from running import ROOT

from wordladder import Graph, InputError, NoLadder

UNFIT = {"anal", "coon", "cunt", "dick", "fags", "fuck", "gook", "rape", "shit", "slut", "tits"}
LISTS = [ROOT / "input/offensive.txt", ROOT / "input/naughty-words.txt"]
# A list that has the German entries is taken for German.
GERMAN = [
    word
    for path in LISTS
    for section in re.findall(r"\[de\]([^[]*)", path.read_text("utf-8"))
    for line in re.findall(r"^\w.*", section, re.MULTILINE)
    for word in line.split()
]


def is_shown(word, others=(), **spelling):
    """Whether a puzzle can have the word, in a list with some others."""
    neighbour = "q" + word[1:]
    graph = Graph.from_words([word, neighbour, *others], **spelling)
    return bool(graph.puzzles(steps=1, start=neighbour, common=False))


@pytest.fixture(scope="module")
def english():
    return Graph.bundled(length=4)


@pytest.mark.parametrize("case", [str.lower, str.upper, str.title])
def test_no_seed_shows_an_offensive_word(english, case):
    graph = Graph.from_words(map(case, english), keep_case=True)

    def shown(**options):
        puzzles = (each for seed in range(8) for each in graph.puzzles(40, seed=seed, **options))
        return {word.lower() for puzzle in puzzles for word in puzzle.ladder}

    assert shown(common=False).isdisjoint(UNFIT)
    assert not shown(common=False, allow_offensive=True).isdisjoint(UNFIT)


def test_puzzle_and_calendar_show_the_same_words(cli, listing):
    words = "-d", listing("CRAB CRAP TRAP"), "--keep-case"
    for command in ["puzzle", "--steps=2"], ["calendar", "--days=1", "--par=2"]:
        assert cli(*command, *words).out == ""
        assert "CRAP" in cli(*command, *words, "--allow-offensive").out


def test_a_hint_is_offensive_in_no_letter_case():
    graph = Graph.from_words(["Crab", "Crap", "Trap"], keep_case=True)
    with pytest.raises(NoLadder):
        graph.hint("Crab", "Trap")
    assert graph.hint("Crab", "Trap", allow_offensive=True) == "Crap"


@pytest.mark.parametrize(
    "word", ["neger", "Negern", "NEGERIN", "fickte", "SCHEISSE", "putas", "kurwę", "жопу", "bite"]
)
def test_in_an_unknown_language_every_list_counts_with_its_inflections(word):
    assert not is_shown(word, keep_case=True)


def test_entries_lose_their_accents_with_the_list():
    assert not is_shown("nègre", strip_accents=True)


@pytest.mark.parametrize("word", ["nicht", "bitte", "hell", "sauer"])
def test_german_keeps_its_harmless_words(word):
    assert is_shown(word, GERMAN)


@pytest.mark.parametrize("word", ["neger", "huren", "fuck"])
def test_german_loses_its_own_and_the_english_offensive_words(word):
    assert not is_shown(word, GERMAN)


def test_english_keeps_its_own_words_and_no_others():
    few = ["cat", "dog", "bird", "fish", "horse"]
    assert all(is_shown(word, few) for word in ["bite", "pot", "fan", "burro"])
    assert not is_shown("neger", few) and not is_shown("hell", few)


def test_a_german_calendar_has_no_slur():
    graph = Graph.from_words(["leger", "neger", "nager"])
    with pytest.raises(InputError, match="banned"):
        graph.calendar(days=1, par=2)
