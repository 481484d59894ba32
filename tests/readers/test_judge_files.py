from pathlib import Path

import pytest

from wordladder.errors import InputError
from wordladder.jobs.kernels.spelling import Spelling
from wordladder.readers.bundled import BUNDLED_PATH
from wordladder.readers.judge_files import JudgeSet, read_judge_sets
from wordladder.readers.source import Source

FIRST = JudgeSet(["cat", "cot", "cog"], [("Cat", "cog"), ("cot", "cat")])
SECOND = JudgeSet(["dip", "lip"], [("dip", "lip")])


@pytest.fixture
def sets_in(saved):
    return lambda content: read_judge_sets(saved(content), None, Spelling())[0]


@pytest.mark.parametrize(
    "content",
    [
        "1\n\ncat\nCOT\ncog\n*\nCat cog\ncot cat\n",
        "cat\ncot\n\ncog\ncat\n*\n\nCat,cog\n\n# next\ncot -> cat",
        "cat cot cog * Cat cog cot cat",
        "1 cat cot cog * Cat cog cot cat",
        "cat cot cog\n*\nCat cog\ncot cat\n",
        "Sample Input\n\n1\n\ncat\ncot\ncog\n*\nCat cog\ncot cat\n",
        "1\r\rcat\rcot\rcog\r*\rCat cog\rcot cat\r".encode("utf-16"),
    ],
)
def test_one_set(sets_in, content):
    assert sets_in(content) == [FIRST]


@pytest.mark.parametrize(
    "content",
    [
        "2\n\ncat\ncot\ncog\n*\nCat cog\ncot cat\n\ndip\nlip\n*\ndip lip\n\n\n",
        "cat\ncot\ncog\n*\nCat cog\ncot cat\n\n\ndip\nlip\n*\ndip lip\n",
        "2\ncat\ncot\ncog\n*\nCat cog\ncot cat\ndip\nlip\n*\ndip lip\n",
        "2\n\ncat\ncot\ncog\n*\nCat cog\ncot cat\n\ndip\nlip\n*\ndip lip\n".replace("\n", "\r\r\n"),
        "2\ncat cot cog\n*\nCat cog\ncot cat\n\ndip lip\n*\ndip lip\n",
        "2\ncat cot cog\n*\nCat cog\ncot cat\ndip lip\n*\ndip lip\n",
        "2\ncat cot cog * Cat cog cot cat\ndip lip * dip lip\n",
        "2\ncat cot cog\n*\nCat cog cot cat\n\ndip lip\n*\ndip lip\n",
    ],
)
def test_two_sets(sets_in, content):
    assert sets_in(content) == [FIRST, SECOND]


def test_a_set_may_lack_pairs_or_words(sets_in):
    assert sets_in("3\n\ncat\n*\n\ndip\n*\na b\n\n*\nc d\n") == [
        JudgeSet(["cat"], []),
        JudgeSet(["dip"], [("a", "b")]),
        JudgeSet([], [("c", "d")]),
    ]
    assert sets_in("0\n") == []


def test_the_count_shows_that_unknown_words_are_pairs(sets_in):
    assert len(sets_in("1\nhen\npen\n*\nhen pen\n\nowl awl\nail oil\n")[0].pairs) == 3


def test_a_phrase_in_a_dictionary_is_skipped_whole(sets_in, caplog):
    assert sets_in("dip\nice cream\nlip\nb2b\n*\ndip lip\n") == [SECOND]
    assert "skipped 2 entries" in caplog.text


@pytest.mark.parametrize(
    ("content", "message"),
    [
        ("\n", "is empty"),
        ("1\n\ncat\ncot\ncat cot\n", r"line 5: no \* ends"),
        ("2\n\ncat\n*\ncat cat\n", "line 1: the count says 2 sets, but the file has 1"),
        ("1\n\ncat\n*\ncat cat\n\ndog\n*\n", "line 1: the count says 1 set, but the file has 2"),
        ("cat\n*\ncat cat\n\ndog\ndog dog\n", r"line 5: .* end it with a \*"),
        ("2\n\ncat\n*\ncat cat\ncat\n\ndog\n*\n", "line 6: expected a pair"),
        ("2\n\ncat\n*\ncat\ncat cat\n\ndog\n*\n", "line 5: expected a pair"),
        ("cat\n*\ncat cat cat\n", "line 3: expected a pair"),
        ("hen\npen\n*\nhen pen\n\nowl awl\nail oil\n", r"line 6: .* next dictionary.* sets \(1\)"),
        ("2 cat * cat cat dog * dog dog", "line 1: two sets share a line"),
        (f"cat\n*\ncat {'a' * 300}\n", "line 3: a word is longer"),
    ],
)
def test_faults_are_named_with_their_line(sets_in, content, message):
    with pytest.raises(InputError, match=rf"list\.txt: {message}"):
        sets_in(content)


def test_the_sample_file():
    sample = Source.of(Path(BUNDLED_PATH).with_name("judge.txt"))
    first, second = read_judge_sets(sample, None, Spelling())[0]
    assert (len(first.words), first.pairs) == (17, [("spice", "stock"), ("may", "pod")])
    assert len(second.pairs) == 2
