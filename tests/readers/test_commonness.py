"""Counts and ranks, and the other ways in: given words, and the bundled list."""

import hashlib
from collections import Counter
from itertools import product
from pathlib import Path

import pytest

from wordladder import Graph
from wordladder.errors import InputError
from wordladder.jobs.kernels.spelling import Spelling
from wordladder.readers.bundled import BUNDLED_PATH, bundled_word_list
from wordladder.readers.commonness import commonness_of
from wordladder.readers.entries import Reading
from wordladder.readers.lists import read_word_list, word_list_of
from wordladder.readers.source import Source

SORTED = ["".join(letters) for letters in product("bcd", "aeiou", "nt")]


@pytest.mark.parametrize(
    "content",
    [
        "dog 12000\ncat 950\ncot 7\n",
        "dog 3\ncat 2\ncot 1\n",
        "  12000 dog\n    950 cat\n      7 cot\n",
        "1 dog\n2 cat\n3 cot\n",
        "1 dog 12,000\n2 cat 950\n3 cot 7\n",
        "rank word count\n2 cat 950\n3 cot 7\n1 dog 12000\n",
        "word,rank\ncat,2\ncot,3\ndog,1\n",
        "word,length,Frequency\ncat,3,9.5e-4\ncot,3,7e-6\ndog,3,0.012\n",
        'word,count\ncat,950\ncot,7\ndog,"12,000"\n',
        "word,count\ncat,950\ncot,7\ndog,12,000\n",
        "dog,1,100\ncat,950\ncot,7\n",
        "word,count,pos\ncat,950,n\ncot,7,n\ndog,1,100,v\n",
        "word,syllable count,hits\ncat,1,950\ncot,2,7\ndog,1,12000\n",
        "word,letter count,frequency\ncat,3,950\ncot,3,7\ndog,3,12000\n",
        "word,n,freq\ncat,3,950\ncot,3,7\ndog,3,12000\n",
        "counts = {'dog': 12_000, 'cat': 950, 'cot': 7}\n",
        "Wort;Anzahl\ncat;950,5\ncot;7,25\ndog;12.000\n",
        "word\tcount\ncat\t950\ncot\t７\ndog\t12\u202f000\n",
        "dog\t\t\t12000\ncat\t\t950\ncot\t7\n",
        ",word,count\n0,cat,950\n1,cot,7\n2,dog,12000\n",
        '{"dog": 12000, "cat": 950, "cot": "7"}',
        '{"cat": {"count": 950}, "cot": {"count": 7}, "dog": {"count": 12000}}',
        '[["dog", 12000], ["cat", 950], ["cot", 7]]',
    ],
)
def test_counts_and_ranks_are_kept(read, content):
    assert read(content).commonness.rarity == {"dog": 1, "cat": 2, "cot": 3}


def test_ties_are_equal_and_a_repeat_has_its_best_place(read, caplog):
    commonness = read("word,count\nThe,2\nthe,90\ncat,5\ndog,5\ncot,1\nzax,n/a\n").commonness
    assert commonness.rarity == {"the": 1, "cat": 2, "dog": 2, "cot": 4}
    assert commonness.is_familiar("the") and not commonness.is_familiar("cat")
    assert "rarest: 1 of them" in caplog.text


@pytest.mark.parametrize(
    "content",
    [
        "cat\ndog\n",
        '{"cat": 1, "dog": 1}',
        "word,score\ncat,5\nzax,19\n",
        "cat 3\ngold 4\n",
        "cat 950\ncot 7\ndog 12000\n",
        "word,age_learned\ndog,2.4\ncat,2.5\ncot,3.1\n",
        "word,position\ncat,2\ncot,5\ndog,900\n",
        "1115\tant\n1116\tbee\n1121\telk\n1122\temu\n",
        "".join(f"{place}. {word}\n" for place, word in enumerate(SORTED, 1)),
    ],
)
def test_other_numbers_say_nothing_of_commonness(read, content):
    assert read(content).commonness is None


def test_ratings_of_several_files_are_merged(saved):
    files = [
        saved("word count\ncat 9\ncot 5\n", "a"),
        saved("word count\ncot 70\ndog 3\n", "b"),
        saved("zax\n", "c"),
    ]
    assert read_word_list(files, Reading()).commonness.rarity == {"cat": 1, "cot": 1, "dog": 3}


@pytest.mark.parametrize(("rated", "familiar"), [(1, 1), (2, 1), (30, 10), (45_000, 10_000)])
def test_how_many_words_are_familiar(rated, familiar):
    assert commonness_of({str(n): n for n in range(1, rated + 1)}).familiar_up_to == familiar


def test_a_long_tie_does_not_make_every_word_familiar():
    assert commonness_of({"a": 1, **dict.fromkeys(SORTED, 2)}).familiar_up_to == 1


def test_a_mapping_gives_counts():
    counts = Counter({"cat": 9, "bat": 1, "Cot": 7.5, "bot": 8, "cot": 0})
    rarity = word_list_of(counts, Reading()).commonness.rarity
    assert rarity == {"cat": 1, "bot": 2, "cot": 3, "bat": 4}
    graph = Graph.from_words(counts)
    assert graph.ladder("cat", "bot") == ["cat", "bat", "bot"]
    assert graph.ladder("cat", "bot", prefer_common=True) == ["cat", "cot", "bot"]
    for others in ({"cat": "a pet", "dog": None}, {"cat": 1, "dog": 1}):
        words = word_list_of(others, Reading())
        assert (list(words), words.commonness) == (["cat", "dog"], None)


def test_given_words_are_cleaned_but_have_no_shape():
    words = word_list_of(iter(["word", " CAT\n", "cot 5", "", "cat"]), Reading())
    assert (list(words), words.origin.skipped) == (["cat", "word"], 1)


@pytest.mark.parametrize("given", [[], ["1"], "cat", [b"cat"], ["a" * 300]])
def test_given_words_are_refused(given):
    with pytest.raises(InputError, match="the given words"):
        word_list_of(given, Reading())


def test_the_bundled_list_is_what_the_reader_makes_of_its_file():
    bundled = bundled_word_list(Spelling())
    read = read_word_list([Source.of(BUNDLED_PATH)], Reading())
    assert len(bundled) == len(bundled.commonness.rarity) == 77_092
    assert list(bundled) == list(read)
    assert bundled.origin == read.origin
    assert (
        len({(level, read.commonness.rarity[w]) for w, level in bundled.commonness.rarity.items()})
        == 7
    )
    assert bundled.commonness.is_familiar("cat") and not bundled.commonness.is_familiar("abaft")
    assert read.commonness.rarity_of("the") < read.commonness.rarity_of("abaft")


def test_the_bundled_list_has_the_checksum_that_its_readme_gives():
    path = Path(BUNDLED_PATH)
    readme = path.with_name("README.md").read_text(encoding="utf-8")
    assert hashlib.sha256(path.read_bytes()).hexdigest() in readme


def test_a_long_numbered_list_has_ranks(read):
    words = ["".join(letters) for letters in product("jihgfedcba", repeat=3)]
    rarity = read("".join(f"{n}. {word}\n" for n, word in enumerate(words, 1))).commonness.rarity
    assert list(rarity.values()) == [*range(1, 1001)]


def test_the_option_names_the_column_of_counts(read):
    content = 'word,uses,count\ncat,950,1\ncot,7,2\ndog,"1,200",3\n'
    assert read(content, count_column="uses").commonness.rarity == {"dog": 1, "cat": 2, "cot": 3}
    assert read(content, count_column="none").commonness is None
