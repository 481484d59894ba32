"""Fuzzes a reader: `python tests/fuzz_readers.py READER SECONDS [SEED]`.

READER is lists, scripts, sequences, hunspell, zip, xlsx, pairs, ladders or judge.

It fails on any error but InputError, on a word that jobs could not carry, on a message that is
not printable, and on a file that takes seconds to read.
"""

import bz2
import gzip
import io
import logging
import lzma
import random
import sys
import tempfile
import time
import zipfile
from dataclasses import replace
from unicodedata import category

from list_samples import RULES, SHAPES, workbook, zipped

from wordladder.errors import InputError
from wordladder.jobs.kernels.spelling import Spelling
from wordladder.readers import source as sources
from wordladder.readers.entries import LIST_FORMATS, Reading
from wordladder.readers.judge_files import read_judge_sets
from wordladder.readers.lists import read_word_list, word_list_of
from wordladder.readers.replies import ReplyReader
from wordladder.readers.side_lists import read_avoided, read_frequencies
from wordladder.readers.table_files import read_ladder_batches, read_pair_batches

SEEDS = {
    "lists": [*SHAPES.values(), "1 the 1,234.5\n2 Café 12\n3 किताब 1e3\n", "ΟΔΟΣ\nİz\nStraße\n"],
    "scripts": [
        *(SHAPES[name] for name in ("script", "typescript", "python")),
        "let a = {words: ['c\\u0061t', `dog`, f(1)], n: 2}, b = 'cat cot'.split(' ') /* x */\n",
        "import x\nA = {'cat': 9, **b}\nA += ['é', f'{x}', (1, 2)]\nB = '''\ncat\ncot\ndog\n'''\n",
    ],
    "sequences": [SHAPES["fasta"], SHAPES["fastq"], ";x\n>a\nAC\nGT\n>b\n\n>c\nAC-T\n"],
    "hunspell": [SHAPES["hunspell"], "5\ntry/SU\npin/URSE\nsag/T\nowl/nS\ndot/!S\na\\/b/1,2\n"],
    "pairs": [
        "cat dog\ncafé\tcœur\n# note\n\na -> b\n",
        'Title\n\nstart,end\n"cat","dog"\n\'a\' "b c"\n',
        "id;end;start\n1;dog;cat\n2;;\n",
    ],
    "ladders": [
        "# note\ncat cot cog\ncat -> bat\n",
        'Title\n\nid,end,ladder\n1,cog,"cat,\ncot"\n#2,,cat,bat\n',
        '{"ladder": ["cat", "cot"], "start": "cat"}\n{"Ladder": "cat cot", "id": 2}\n',
    ],
    "judge": [
        "2\n\ncat\ncot\n*\ncat cot\n\ndip\nlip\n*\ndip,lip\n",
        "1 cat café * cat café",
        "A title\n3\ncat cot\n*\ncat cot\ndip lip * dip lip\n\n*\n",
    ],
}
AFFIX_SEEDS = [
    RULES,
    "FLAG num\nAF 1\nAF 1,2\nIGNORE y\nOCONV 1\nOCONV a b\nCOMPLEXPREFIXES\n"
    "PFX 1 Y 1\nPFX 1 t a/1 [^a].\n",
]
WORKBOOK = zipfile.ZipFile(io.BytesIO(workbook(a=[["word", "n"], ["cat", 9], [True, 1.5]])))
PIECES = [
    *"@>+`，\n\n\r\t ,;|:=\"'#*/\\[]{}()-.019aZéßİΣ²٣",
    *"\0\x1a\x1b\x1c\x85\xa0\u0301\u200d\u2028\u202e\ufeff",
    *("\n\n", "->", " - ", "---", "```", "word", "count", "rank", "total", "start", "end", "null"),
    *("\\ud800", "1e999", "1,234", "NaN", "\ud800", "9" * 5000, "a" * 300, "[" * 70),
]
ENCODINGS = ["utf-8"] * 12 + ["utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "cp1252"]
NAMED = [None] * 40 + ["utf-8", "utf-16", "utf-32", "latin-1", "shift-jis", "utf-7", "idna", "hex"]
COLUMNS = [None] * 12 + ["1", "2", "3", "0", "all", "word", "count", "", "²"]
FORMATS = [None] * 50 + list(LIST_FORMATS)
PATTERNS = [None] * 30 + [r"\w+", r"(\D*)(?P<count>.*)", r"(a)?.", "#(.*)"]
SUFFIXES = {
    "scripts": [".js", ".ts", ".py", ".txt"],
    "sequences": [".fa", ".fq", ".txt"],
    "hunspell": [".dic"],
}
SLOW_SECONDS = 3
COMPRESSORS = [gzip.compress, bz2.compress, lambda data: lzma.compress(data, preset=0)]


def mutated(rng, content, pieces):
    start = rng.randint(0, len(content))
    end = min(len(content), start + rng.choice([0, 0, 1, 1, 3, 10, 1000]))
    repeated = content[start:end] * (rng.choice([2, 3, 120]) if len(content) < 2000 else 1)
    middle = rng.choice([content[:0], rng.choice(pieces), rng.choice(pieces), repeated])
    return content[:start] + middle + content[end:]


def made_up_file(rng, seeds):
    text = rng.choice(seeds)
    for _ in range(rng.randint(0, 6)):
        text = mutated(rng, text, PIECES if rng.random() < 0.9 else seeds)
    data = text.encode(rng.choice(ENCODINGS), "replace")
    if rng.random() < 0.1:
        data = rng.choice(COMPRESSORS)(data) * rng.randint(1, 2)
    if rng.random() < 0.15:
        data = mutated(rng, data, [rng.randbytes(rng.randint(1, 4))])
    return data


def made_up_archive(rng, reader):
    if reader == "xlsx":
        files = {name: WORKBOOK.read(name) for name in WORKBOOK.namelist()}
        name = rng.choice([*files, *["xl/worksheets/sheet2.xml"] * 9])
        text = mutated(rng, files[name].decode(), [*PIECES, '<row r="99999"/>', "ZZZ", "<c/>"])
        files[name] = text.encode(errors="replace")
    else:
        names = rng.sample(["a.txt", "b/c.csv", "a.dic", "a.aff", "README"], rng.randint(1, 2))
        files = {name: made_up_file(rng, SEEDS["lists"]) for name in names}
    data = zipped(files)
    while rng.random() < 0.4:
        at = rng.randrange(len(data))
        data = data[:at] + rng.randbytes(1) + data[at + rng.choice([1, 1, 1, 0, 9]) :]
    return data


def check_words(words, spelling):
    for word in words:
        assert word == word.strip() == spelling.fold(word) != "", word
        assert not {"Cc", "Cs", "Zl", "Zp"} & set(map(category, word)), word


def check_message(message):
    assert message.replace("\u200c", "").replace("\u200d", "").isprintable(), message


def check_lists(rng, source, encoding, spelling, affixes=None):
    reading = Reading(encoding, rng.choice(COLUMNS), rng.random() < 0.1, spelling, affixes=affixes)
    if not affixes:
        reading = replace(reading, list_format=rng.choice(FORMATS), pattern=rng.choice(PATTERNS))
    if rng.random() < 0.1:
        check_words(read_avoided(source, reading), spelling)
        return
    if rng.random() < 0.1:
        words = word_list_of(["cat", "dog"], Reading(spelling=spelling))
        check_words(read_frequencies(source, reading, words).rarity, words.spelling)
        return
    left_out = []
    words = read_word_list([source], replace(reading, on_skip=left_out.append))
    assert all(row.text and row.reason for row in left_out)
    assert len(words)
    check_words(words, words.spelling)
    assert not words.commonness or all(word in words for word in words.commonness.rarity)


def check_hunspell(rng, source, encoding, spelling):
    with tempfile.NamedTemporaryFile() as rules:
        rules.write(made_up_file(rng, AFFIX_SEEDS))
        rules.flush()
        check_lists(rng, source, encoding, spelling, rules.name)


def check_pairs(rng, source, encoding, spelling):
    size = rng.randint(1, 4)
    for batch in read_pair_batches(source, encoding, size):
        assert 0 < len(batch) <= size
        for line in batch:
            assert (line.words is None) == bool(line.problem), line
            assert line.words is None or (len(line.words) == 2 and all(line.words)), line
            check_message(line.problem)


def check_ladders(rng, source, encoding, spelling):
    for batch in read_ladder_batches(
        source, encoding, ReplyReader(spelling), 3, rng.choice([None, []])
    ):
        for row in batch:
            assert bool(row.ladder) != bool(row.problem), row
            check_message(row.problem)


def check_judge(rng, source, encoding, spelling):
    sets, spelling = read_judge_sets(source, encoding, spelling)
    for words, pairs in sets:
        check_words(words, spelling)
        assert all(start and end for start, end in pairs)


def fuzz(reader, seconds, seed):
    check = {
        "hunspell": check_hunspell,
        "pairs": check_pairs,
        "ladders": check_ladders,
        "judge": check_judge,
    }.get(reader, check_lists)
    suffixes = SUFFIXES.get(reader, [".txt"] * 5 + [".csv", ".json", ".dic"])
    logging.disable(logging.WARNING)
    rng = random.Random(seed)
    deadline = time.monotonic() + seconds
    runs = refused = 0
    while time.monotonic() < deadline:
        runs += 1
        is_archive = reader in ("zip", "xlsx")
        data = made_up_archive(rng, reader) if is_archive else made_up_file(rng, SEEDS[reader])
        sys.stdin = io.TextIOWrapper(io.BytesIO(data))
        sources.BLOCK_BYTES = rng.choice([7, 64, 1 << 16, 1 << 16])
        source = sources.Source("a" + rng.choice(suffixes), None)
        began = time.process_time()
        try:
            check(rng, source, rng.choice(NAMED), Spelling(*(rng.random() < 0.2 for _ in range(3))))
        except InputError as error:
            check_message(str(error))
            refused += 1
        except Exception:
            print(f"run {runs} of seed {seed} fails on {data[:1000]!r}", file=sys.stderr)
            raise
        assert time.process_time() - began < SLOW_SECONDS, f"run {runs} is slow: {data[:1000]!r}"
    print(f"{reader}: {runs:,} files in {seconds:g} s, {refused:,} refused, no failure")


if __name__ == "__main__":
    fuzz(sys.argv[1], float(sys.argv[2]), int(sys.argv[3]) if len(sys.argv) > 3 else 0)
