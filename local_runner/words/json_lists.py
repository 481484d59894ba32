"""Reads a list saved as JSON: an array of words or records, or an object with words as keys."""

from __future__ import annotations

import json
import re
from collections.abc import Sequence
from itertools import accumulate, islice
from typing import Any

from wordladder.words import headings, limits
from wordladder.words.cells import Row
from wordladder.words.columns import EVERY_COLUMN, named_column
from wordladder.words.echo import excerpt
from wordladder.words.entries import Sieve
from wordladder.words.passages import Passage
from wordladder.words.ratings import Listing, is_number
from wordladder.words.sample import DECLARATION
from wordladder.words.source import Source
from wordladder.words.spelling import PADDING
from wordladder.words.tables import Table, read_table

_SAMPLE_ROWS = 300
_MOST_FIELDS = 100
_WRAPPER_KEYS = 20
_WRAPPER_NAMES = (*headings.WORDS, "list", "data", "items", "entries", "dictionary", "results")


def read_json(
    source: Source, passages: Sequence[Passage], sieve: Sieve, column: str | None
) -> Listing:
    if sum(len(passage.text) for passage in passages) > limits.JSON_CHARACTERS:
        raise source.error(
            f"is more than {limits.JSON_CHARACTERS:,} characters of JSON, which is the limit;"
            " save it with one word on each line"
        )
    value = _parsed(source, "".join(passage.text for passage in passages))
    while isinstance(value, dict) and (key := _wrapping_key(source, value, column)) is not None:
        source.note(f"read the words under the key {excerpt(key)}; --column chooses another")
        column = None if named_column([key], column) == 0 else column
        value = value[key]
    if isinstance(value, dict) and _is_grouped(value):
        source.note("read the words in the arrays, and took the keys for names of groups")
        value = [word for group in value.values() for word in group]
    if isinstance(value, dict):
        return _read_object(source, value, sieve, column)
    if any(isinstance(item, list | dict) for item in value):
        return _read_records(source, value, sieve, column)
    return _read_words(value, sieve)


def _parsed(source: Source, text: str) -> Any:
    """The one value, or the array of all of them in JSON Lines."""
    # The parser recurses, so depth is measured first, on the brackets outside strings.
    outside = "".join(text.replace("\\\\", "").replace('\\"', "").split('"')[::2])
    steps = (1 if bracket in "[{" else -1 for bracket in re.sub(r"[^\[\]{}]+", "", outside))
    if any(depth > limits.JSON_DEPTH for depth in accumulate(steps)):
        raise source.error(f"nests JSON more than {limits.JSON_DEPTH} deep, which is the limit")
    # Numbers stay as bytes, apart from strings, so that none is too long to convert.
    decoder = json.JSONDecoder(parse_int=str.encode, parse_float=str.encode, strict=False)
    between = re.compile(f"[{PADDING};]+|(?:#|//|```).*|{DECLARATION}")
    values = []
    at = 0
    try:
        while at < len(text):
            if gap := between.match(text, at):
                at = gap.end()
            else:
                value, at = decoder.raw_decode(text, at)
                values.append(value)
    except json.JSONDecodeError as error:
        raise source.error(
            f"is not valid JSON at column {error.colno} ({error.msg.removesuffix(' at')}); mend"
            " it, or save it with one word on each line",
            min(error.lineno, text.count("\n")),
        ) from None
    return values[0] if len(values) == 1 and isinstance(values[0], list | dict) else values


def _wrapping_key(source: Source, value: dict[str, Any], column: str | None) -> str | None:
    """The key that the list is under, as in `{"version": 2, "words": [...]}`."""
    if len(value) > _WRAPPER_KEYS or column in ("1", EVERY_COLUMN):
        return None
    nested = [key for key, item in value.items() if isinstance(item, list | dict)]
    if (at := named_column(nested, column)) is not None:
        return nested[at]
    if _is_grouped(value):
        return None
    named = [key for key in nested if headings.plain(key) in _WRAPPER_NAMES]
    lists = [key for key in nested if _is_array_of_words(value[key])]
    is_long = any(len(value[key]) > len(value) for key in lists)
    if len(named) == 1 and (len(nested) < len(value) or len(value) == 1 or lists == named):
        return named[0]
    are_all_lists = len(lists) == len(value) and any(value.values())
    if len(lists) == 1 and (is_long or are_all_lists):
        return lists[0]
    if is_long or are_all_lists or (named and len(value) < 4 and lists):
        raise source.ambiguity(
            f"the words could be the keys or any of the arrays {', '.join(map(excerpt, lists))};"
            " name one with --column, or take the keys with --column 1"
        )
    return None


def _is_array_of_words(item: Any) -> bool:
    return isinstance(item, list) and all(isinstance(x, str) and " " not in x for x in item[:20])


def _is_grouped(value: dict[str, Any]) -> bool:
    """Whether arrays of words stand under their lengths or first letters."""
    return bool(value) and all(
        (key.isdigit() or len(key) == 1) and _is_array_of_words(item) for key, item in value.items()
    )


def _read_object(
    source: Source, value: dict[str, Any], sieve: Sieve, column: str | None
) -> Listing:
    if column == EVERY_COLUMN and all(isinstance(item, list) for item in value.values()):
        return _read_words([word for group in value.values() for word in group], sieve)
    if value and all(key.isdigit() for key in value):
        return _read_records(source, list(value.values()), sieve, column)
    if any(isinstance(item, dict) for item in value.values()):
        records = [
            {**(item if isinstance(item, dict) else {}), "key": key} for key, item in value.items()
        ]
        return _read_records(source, records, sieve, "key" if column in (None, "1") else column)
    if any(is_number(_cell(item)) for item in value.values()):
        return _read_records(source, [list(item) for item in value.items()], sieve, "1")
    if value and column != "1":
        are_arrays = all(isinstance(item, list) for item in value.values())
        advice = "; --column all takes the words in the arrays" if are_arrays else ""
        source.note(f"took the keys for the words, such as {excerpt(next(iter(value)))}{advice}")
    return _read_words(list(value), sieve)


def _read_words(items: list[Any], sieve: Sieve) -> Listing:
    words = []
    for item in items:
        if isinstance(item, str):
            words += sieve.words_in(item)
        else:
            # Not through `word_of`, which would take null and true for words.
            sieve.skip(_cell(item) or json.dumps(item, default=bytes.decode))
    return Listing(words)


def _read_records(source: Source, items: list[Any], sieve: Sieve, column: str | None) -> Listing:
    if not any(isinstance(item, list | dict) for item in items):
        return _read_words(items, sieve)
    fields = dict.fromkeys(key for item in items if isinstance(item, dict) for key in item)
    names = list(islice(fields, _MOST_FIELDS))

    def row_of(item: Any) -> Row:
        if isinstance(item, dict):
            return Row(0, [_cell(item.get(name)) for name in names] or [""])
        return Row(0, list(map(_cell, item if isinstance(item, list) else [item])) or [""])

    sample = list(map(row_of, items[:: len(items) // _SAMPLE_ROWS + 1]))
    return read_table(source, Table(sample, map(row_of, items), names=names), sieve, column)


def _cell(item: Any) -> str:
    if isinstance(item, bytes):
        return item.decode()
    return item.strip(PADDING) if isinstance(item, str) else ""
