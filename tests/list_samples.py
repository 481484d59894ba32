"""Small lists of every shape, for the readers' tests and the fuzzer."""

import io
import zipfile

import openpyxl

# Each has the words cat, cot and dog.
SHAPES = {
    "padded": " cat\t\n\n\xa0COT\xa0\n# a comment\nCat\n\ufeffdog  # a pet\n\x1a",
    "title": "My word list\n\ncat\ncot\ndog\n",
    "title with no gap": "My word list, 2024\ncat\ncot\ndog\n",
    "underlined title": "Words\n=====\ncat\ncot\ndog\n",
    "tournament": "CAT a pet [n -S]\nCOT a light, narrow bed [n -S]\nDOG to follow, closely [v]\n",
    "tournament, some bare": "CAT a pet\nCOT\nDOG to follow\n",
    "tournament, title": "Club Words (2019). 3 words.\n\nCAT\ta pet\nCOT\ta bed\nDOG\tto follow\n",
    "definitions": "cat a small pet\ncot a narrow bed\ndog to follow closely\n",
    "definitions, header": "word definition\ncat a small pet\ncot a narrow bed\ndog to follow it\n",
    "definitions, colon": "cat: a pet, small\ncot: bed\ndog: to follow\n",
    "definitions, dash": "cat - a pet, small\ncot - a bed, narrow\ndog - follow\n",
    "definitions, brackets": "cat (pet)\ncot (bed)\ndog (follow)\n",
    "definitions first": "a pet,cat\nsmall bed,cot\nto follow,dog\n",
    "bullets": "- cat\n- cot\n- dog\n",
    "numbered": "1. cat\n2. cot\n3. dog\n",
    "numbered, no space": "1.cat\n2.cot\n3)dog\n",
    "chinese commas": "cat，cot，dog\n",
    "japanese commas": "cat、cot、dog\n",
    "arabic commas": "cat، 9\ncot، 5\ndog، 7\n",
    "fasta": ">one\ncat\n>two\ncot\n>three\ndog\n",
    "fastq": "@a\ncat\n+\nFFG\n@b\ncot\n+\n@#F\n@c\ndog\n+\n#,G\n",
    "typescript": "// Pets\nexport const A: string[] = [\n'cat',\n'cot', // a bed\n'dog',\n]\n",
    "python": '"""Pets."""\n\nPETS = (\n    "cat",  # small\n    "cot",\n    "dog",\n)\n',
    "header": "id,Word,length\n1,cat,3\n2,cot,3\n3,dog,3\n",
    "header, text": "definition;word\nfeline;cat\nbed;cot\ncanine;dog\n",
    "header, unknown": "Begriff;Zahl\ncat;1\ncot;7\ndog;3\n",
    "header, title": "Export,,\nMade,today,\n,,\nword,pos,count\ncat,n,1\ncot,n,7\ndog,v,3\n,,\n",
    "header, twice": "word,count\ncat,1\ncot,7\nword,count\ndog,3\n",
    "header, hint": "sep=;\nword;count\ncat;1\ncot;7\ndog;3\n",
    "total": "word,count\ncat,1\ncot,7\ndog,3\nTotal,11\n",
    "title, counts": "Top 3 words\n\ncat 12\ncot 5\ndog 7\n",
    "quoted": '"word","meaning"\n"cat","a ""pet"",\nfeline\n"\n"cot" , "bed"\ndog,"x"\n',
    "quoted, after inches": 'word,size,note\ncat,9" tall,"a\npet\n"\ncot,,a bed\ndog,,a pet\n',
    "stray quotes": 'cat\t"a pet\ncot\t"small" bed\ndog\tto "follow\n',
    "markdown": "| word | count |\n|---|---|\n| cat | 1 |\n| cot | 7 |\n| dog | 3 |\n",
    "one quoted column": '"cat"\n"cot"\n"dog"\n',
    "trailing commas": "'cat',\n'cot',\n'dog'\n",
    "commas": "cat, cot,dog",
    "spaces": "cat cot  dog\n",
    "tabs": "cat\tcot\tdog\n",
    "semicolons, quoted": '"cat";"cot";"dog"',
    "line under a title": "My words\n\ncat, cot, dog\n",
    "array": '["cat", "COT", "dog", null, true, 3]',
    "array on lines": '// words\n[\n "cat",\n "cot",\n "dog"\n]\n',
    "script": 'const WORDS = ["cat", "cot", "dog"];\n',
    "keys": '{"cat": 1, "cot": 1, "dog": 1}',
    "keys, definitions": '{"cat": ["a pet"], "cot": "bed", "dog": {"word": "x"}}',
    "wrapper": '{"version": 2, "words": ["cat", "cot", "dog"]}',
    "groups": '{"c": ["cat", "cot"], "d": ["dog"]}',
    "records": '[{"pos": "n", "word": "cat"}, {"word": "cot"}, {"word": "dog"}]',
    "json lines": '{"word": "cat"}\n{"word": "cot"}\n{"word": "dog"}\n',
    "hunspell": "3\n\tA licence\ncat/SM\ncot po:noun\ndog/S\tst:dog\n",
}

RULES = """SET ISO8859-2
FORBIDDENWORD !
ONLYINCOMPOUND c
NEEDAFFIX n
CIRCUMFIX x
PFX U Y 1
PFX U 0 un .
PFX R N 1
PFX R 0 re [^r]
PFX G Y 1
PFX G 0 ge/x .
SFX S Y 3
SFX S y ies [^aeiou]y
SFX S 0 s [^y]
SFX S 0 o/c .
SFX E Y 1
SFX E 0 er/S .
SFX T Y 1
SFX T 0 t/xG .
"""


def zipped(files):
    with zipfile.ZipFile(data := io.BytesIO(), "w", zipfile.ZIP_DEFLATED) as archive:
        for name, content in files.items():
            archive.writestr(name, content)
    return data.getvalue()


def workbook(**sheets):
    book = openpyxl.Workbook()
    for title, rows in sheets.items():
        sheet = book.create_sheet(title)
        for row in rows:
            sheet.append(row)
    book.save(data := io.BytesIO())
    return data.getvalue()
