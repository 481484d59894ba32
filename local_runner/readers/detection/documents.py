"""Finds the words in JSON or source code: in an array of words or of records, or in the keys."""

from __future__ import annotations

import shlex
from collections.abc import Iterator
from itertools import islice
from typing import Any

from wordladder.readers.detection import headings
from wordladder.readers.detection.headings import EVERY_COLUMN, named_column
from wordladder.readers.detection.sample import is_token, share
from wordladder.readers.detection.tables import detect_columns
from wordladder.readers.documents import cell_of, record_rows
from wordladder.readers.list_file import ListFile
from wordladder.readers.ratings import is_number
from wordladder.readers.shapes import EveryCell, Items, Shape, Top
from wordladder.text import excerpt

Path = tuple[str, ...]
Object = dict[str, Any]

_SAMPLE_ROWS = 300
_MOST_FIELDS = 100
# An object with more keys than this is a dictionary, and not a wrapper around the list.
_WRAPPER_KEYS = 20


def detect_document(file: ListFile) -> Shape:
    value, path, column = file.document.value, Path(), file.reading.column
    while isinstance(value, dict):
        is_script = file.document.is_script and not path
        if column == EVERY_COLUMN and len(list(_lists_in(value))) > 1:
            return _detect_items(file, Items(path, "groups"), column)
        if not (keys := _keys_to_list(file, value, column, is_script)):
            break
        if not is_script or len(value) > 1:
            file.note(f"read the words under the key {excerpt(keys[-1])}; --column chooses another")
        column = None if named_column(keys, column) is not None else column
        for key in keys:
            path, value = (*path, key), value[key]
    if not isinstance(value, dict):
        return _detect_items(file, Items(path, "array"), column)
    if _is_grouped(value):
        file.note("read the words in the arrays, and took the keys for names of groups")
        return _detect_items(file, Items(path, "groups"), column)
    if value and all(key.isdigit() for key in value):
        return _detect_items(file, Items(path, "values"), column)
    if any(isinstance(item, dict) for item in value.values()):
        column = "key" if column in (None, "1") else column
        return _detect_items(file, Items(path, "keyed records"), column)
    if any(is_number(cell_of(item)) for item in value.values()):
        return _detect_items(file, Items(path, "keys and values"), "1")
    if value and column != "1":
        file.note(f"took the keys for the words, such as {excerpt(next(iter(value)))}")
    return EveryCell(Items(path, "keys"))


def _detect_items(file: ListFile, where: Items, column: str | None) -> Shape:
    """The shape of a list whose items are words, or are records that form a table."""
    items = file.document.items(where)
    if not any(isinstance(item, list | dict) for item in items):
        return EveryCell(where)
    keys = dict.fromkeys(key for item in items if isinstance(item, dict) for key in item)
    where = where._replace(fields=tuple(islice(keys, _MOST_FIELDS)))
    rows = list(record_rows(items[:: len(items) // _SAMPLE_ROWS + 1], where.fields))
    return detect_columns(file, where, rows, where.fields, Top(), column)


def _keys_to_list(file: ListFile, value: Object, column: str | None, is_script: bool) -> Path:
    """The keys that lead to the list, as in `{"version": 2, "words": [...]}`, or none."""
    lists = dict(_lists_in(value))
    if is_script and (len(value) == 1 or not lists):
        lists = {(key,): item for key, item in value.items()}
    paths: list[Path] = [(key,) for key, item in value.items() if isinstance(item, list)]
    if is_script or len(value) <= _WRAPPER_KEYS:
        paths += [*((key,) for key, item in value.items() if isinstance(item, dict)), *lists]
    if (at := named_column([path[-1] for path in paths], column)) is not None:
        return paths[at]
    # `--column 1` means the keys, unless there is one list and it has columns of its own.
    firsts = [next(iter(item), None) for item in lists.values()]
    is_table = len(firsts) == 1 and isinstance(firsts[0], list | dict)
    if not is_script and ((column == "1" and not is_table) or not _is_wrapper(value, lists)):
        return ()
    (path, item), *others = lists.items()
    is_sure = is_script or column == EVERY_COLUMN or headings.names_list(path[-1])
    if not others and (is_sure or len(item) >= len(value)):
        return path
    names = [path[-1] for path in lists][:10]
    raise file.source.doubt(
        f"the words could be under any of {', '.join(map(excerpt, names))}; name one, as in"
        f" --column {shlex.quote(names[0])}, or take them all with --column all"
        + ("" if is_script else ", or the keys with --column 1"),
        file.document.line_of_key(names[-1]),
    )


def _is_wrapper(value: Object, lists: dict[Path, Any]) -> bool:
    """Whether an object holds lists of words. If not, its own keys are the words."""
    if _is_grouped(value) or not lists:
        return False
    items = [x for item in value.values() if isinstance(item, list) for x in item[:_SAMPLE_ROWS]]
    if len(value) > _WRAPPER_KEYS:
        return _share_of_words(items) > 0.6 and len(items) > 10 * len(value)
    fields = {(*item,) if isinstance(item, dict) else key for key, item in value.items()}
    are_records = len(fields) == 1 < len(value)
    is_named = not are_records and any(headings.names_list(path[-1]) for path in lists)
    is_long = max(map(len, lists.values())) > max(len(value), 5)
    return is_named or is_long or _share_of_words(items) > 0.6


def _lists_in(value: Object) -> Iterator[tuple[Path, Any]]:
    """Each array or object, at any depth, that could be a list of words, with the keys to it."""
    for key, item in value.items():
        if not (isinstance(item, list | dict) and item) or headings.describes_list(key):
            continue
        if isinstance(item, list):
            is_named = headings.names_list(key) and (len(value) == 1 or key.lower() == "words")
            if isinstance(item[0], list | dict) or _share_of_words(item) > 0.3 or is_named:
                yield (key,), item
        elif len(item) > _WRAPPER_KEYS or _is_grouped(item):
            yield (key,), item
        elif (inner := list(_lists_in(item))) or not headings.names_list(key):
            yield from (((key, *path), found) for path, found in inner)
        else:
            yield (key,), item


def _share_of_words(items: list[Any]) -> float:
    """How many of the strings are single words. The letters of a keyboard are not."""
    texts = [item for item in items[:_SAMPLE_ROWS] if isinstance(item, str)]
    return share(lambda text: is_token(text) and not (len(text) == 1 and text.isascii()), texts)


def _is_grouped(value: Object) -> bool:
    """Whether every key is a length or a first letter, and holds an array of words."""
    groups = [item for item in value.values() if isinstance(item, list)]
    is_keyed = len(groups) == len(value) and all(key.isdigit() or len(key) == 1 for key in value)
    return is_keyed and any(_share_of_words(group) > 0.6 for group in groups)
