import sys
from unicodedata import category, normalize

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from wordladder.jobs.kernels.cleaning import content_of
from wordladder.jobs.kernels.csv_cells import spreadsheet_safe
from wordladder.jobs.kernels.spelling import PADDING, Spelling
from wordladder.readers.entries import Reading, Sieve
from wordladder.readers.source import Source
from wordladder.text import excerpt, printable

seeded = settings(derandomize=True, database=None, deadline=None, max_examples=200)
spellings = st.builds(Spelling, st.booleans(), st.booleans(), st.booleans())
awkward = st.sampled_from(
    "aAzİıIßẞΣςσéÅøǅ #'’-\t\xa0\u0301\u0307\u0345\u093f\u200d\ufeff\x1b\ud800"
)
texts = st.text(awkward | st.characters(), max_size=8)


@pytest.mark.parametrize(
    ("text", "word"),
    [
        (" CAT\xa0", "cat"),
        ("Cafe\u0301", "café"),
        ("Straße", "straße"),
        ("STRAẞE", "straße"),
        ("İzmir", "izmir"),
        ("I\u0307zmir", "izmir"),
        ("ΟΔΟΣ", "οδος"),
        ("οδος", "οδος"),
        ("It’s", "it's"),
        ("A\udcff", "a\udcff"),
    ],
)
def test_fold(text, word):
    assert Spelling().fold(text) == word


def test_folding_keeps_the_length_of_every_letter():
    letters = [c for c in map(chr, range(sys.maxunicode + 1)) if c.isalpha()]
    composed = normalize("NFC", "\n".join(letters))
    folded = Spelling().fold_letters(composed)
    assert list(map(len, folded.split("\n"))) == list(map(len, composed.split("\n")))
    assert Spelling().fold_letters(folded) == folded


@pytest.mark.parametrize(
    ("text", "word"),
    [
        ("Éclair", "eclair"),
        ("żółw", "zolw"),
        ("straße", "straße"),
        ("किताब", "किताब"),
        ("한글", "한글"),
    ],
)
def test_strip_accents_leaves_the_vowels_of_other_scripts(text, word):
    assert Spelling(strip_accents=True).fold(text) == word


def test_case_may_be_kept():
    assert Spelling(keep_case=True).fold(" Cafe\u0301") == "Café"
    assert Spelling(strip_accents=True, keep_case=True).fold("ŁÓDŹ") == "LODZ"


@pytest.mark.parametrize("word", ["किताब", "น้ำ", "שָׁלוֹם", "ọ̀rọ̀", "می\u200cروم", "猫"])
def test_words_with_combining_marks_are_kept(word):
    assert Spelling().accepts(Spelling().fold(word))


@pytest.mark.parametrize("entry", ["it's", "b2b", "c*t", "ice cream", "x-ray", "\u0301a"])
def test_symbols_need_the_option(entry):
    assert not Spelling().accepts(entry)
    assert Spelling(keep_symbols=True).accepts(entry)


@seeded
@given(spellings, texts)
def test_folding_twice_changes_nothing_and_kept_words_are_clean(spelling, text):
    word = spelling.fold(text)
    assert spelling.fold(word) == word
    if spelling.accepts(word):
        assert word == word.strip() != ""
        assert not {"Cc", "Cs", "Zl", "Zp"} & set(map(category, word))


def test_padding_has_every_space():
    assert set(filter(str.isspace, map(chr, range(0x3100)))) <= set(PADDING)


@seeded
@given(spellings, st.booleans(), st.lists(texts | st.text("abÉΣ", max_size=4), max_size=6))
def test_a_whole_passage_reads_as_its_lines_do(spelling, drop_proper_names, lines):
    text = "".join(line + "\n" for line in lines)
    reading = Reading(list_format="lines", drop_proper_names=drop_proper_names, spelling=spelling)
    whole, single = (Sieve(Source("x", None), reading) for _ in range(2))
    expected = [single.word_of(content_of(line), 1) for line in text.split("\n")]
    texts = text.split("\n")
    found = whole.words_of(texts, range(len(texts)), are_lines=True)
    assert list(filter(None, found)) == list(filter(None, expected))
    assert whole.tally.skipped == single.tally.skipped


def test_printable_shows_what_a_terminal_would_obey():
    assert printable("a\x1b[2J\u202e\udcff\n") == "a\\x1b[2J\\u202e\\udcff\\n"
    assert printable("café किताब " * 50) == "café किताब " * 50
    assert excerpt("x" * 99) == '"' + "x" * 40 + '..."'


def test_no_cell_is_a_formula():
    for start in "=+-@\t\r":
        assert spreadsheet_safe(start + "cmd") == f"'{start}cmd"
    assert [spreadsheet_safe(cell) for cell in ("", "x-ray")] == ["", "x-ray"]
