"""usage: duckdb_edges.py WORDS

Prints the number of pairs of words that differ in one letter, from a self-join on wildcard keys.
"""

import sys

import duckdb

query = """
with keys as materialized (
    select word, word[: place - 1] || '?' || word[place + 1 :] as key
    from (
        select word, unnest(range(1, length(word) + 1)) as place
        from read_csv(?, header = false, columns = {'word': 'text'})
    )
)
select count(*) from keys one join keys other on one.key = other.key and one.word < other.word
"""
print(duckdb.execute(query, [sys.argv[1]]).fetchone()[0])
