"""Finds the words in JSON: in an array of words or of records, or in the keys of an object.

JSON cannot be parsed in part, so these guesses look at the whole document and not at a sample.
"""

from __future__ import annotations

from dataclasses import replace
from itertools import islice
from typing import Any

from wordladder.errors import InputError
from wordladder.readers.detection import headings
from wordladder.readers.detection.headings import EVERY_COLUMN, named_column
from wordladder.readers.detection.table_layout import detect_columns
from wordladder.readers.json_document import cell_of, record_rows
from wordladder.readers.list_file import ListFile
from wordladder.readers.ratings import is_number
from wordladder.readers.shapes import JsonItems, JsonRows, JsonWords, Note, Shape
from wordladder.readers.source import Source
from wordladder.text import excerpt

_SAMPLE_ROWS = 300
_MOST_FIELDS = 100
_WRAPPER_KEYS = 20
_WRAPPER_NAMES = (*headings.WORDS, "list", "data", "items", "entries", "dictionary", "results")


def detect_json(file: ListFile, column: str | None) -> Shape:
    source, value = file.source, file.json.value
    path: tuple[str, ...] = ()
    notes = []
    try:
        while isinstance(value, dict) and (key := _wrapping_key(source, value, column)) is not None:
            remark = f"read the words under the key {excerpt(key)}; --column chooses another"
            notes.append(Note(remark))
            column = None if named_column([key], column) == 0 else column
            path, value = (*path, key), value[key]
        if not isinstance(value, dict):
            shape = _detect_items(file, JsonItems(path, "array"), column)
        elif _is_grouped(value):
            remark = "read the words in the arrays, and took the keys for names of groups"
            notes.append(Note(remark))
            shape = _detect_items(file, JsonItems(path, "groups"), column)
        else:
            shape = _detect_object(file, path, value, column)
    except InputError:
        # There is no shape to carry the notes, but they say which part of the file was refused.
        file.give_notes(notes)
        raise
    return replace(shape, notes=(*notes, *shape.notes))


def _detect_object(
    file: ListFile, path: tuple[str, ...], value: dict[str, Any], column: str | None
) -> Shape:
    if column == EVERY_COLUMN and all(isinstance(item, list) for item in value.values()):
        return JsonWords(JsonItems(path, "groups"))
    if value and all(key.isdigit() for key in value):
        return _detect_items(file, JsonItems(path, "values"), column)
    if any(isinstance(item, dict) for item in value.values()):
        column = "key" if column in (None, "1") else column
        return _detect_items(file, JsonItems(path, "keyed records"), column)
    if any(is_number(cell_of(item)) for item in value.values()):
        return _detect_items(file, JsonItems(path, "keys and values"), "1")
    if not value or column == "1":
        return JsonWords(JsonItems(path, "keys"))
    are_arrays = all(isinstance(item, list) for item in value.values())
    advice = "; --column all takes the words in the arrays" if are_arrays else ""
    note = Note(f"took the keys for the words, such as {excerpt(next(iter(value)))}{advice}")
    return JsonWords(JsonItems(path, "keys"), notes=(note,))


def _detect_items(file: ListFile, where: JsonItems, column: str | None) -> Shape:
    """The shape of a list whose items are words, or are records that form a table."""
    items = file.json.items(where)
    if not any(isinstance(item, list | dict) for item in items):
        return JsonWords(where)
    # JSON names its fields, so there is no header or title to look for.
    keys = dict.fromkeys(key for item in items if isinstance(item, dict) for key in item)
    fields = tuple(islice(keys, _MOST_FIELDS))
    sample = list(record_rows(items[:: len(items) // _SAMPLE_ROWS + 1], fields))
    return detect_columns(file.source, JsonRows(where, fields), sample, fields, column)


def _wrapping_key(source: Source, value: dict[str, Any], column: str | None) -> str | None:
    """The key that holds the list, such as "words" in `{"version": 2, "words": [...]}`."""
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
    """Whether every key is a length or a first letter, and holds an array of words."""
    return bool(value) and all(
        (key.isdigit() or len(key) == 1) and _is_array_of_words(item) for key, item in value.items()
    )
