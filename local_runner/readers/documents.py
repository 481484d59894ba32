"""Parses JSON, and finds the list in it or in source code: an array, records, or keys."""

from __future__ import annotations

import json
import re
import shlex
from collections.abc import Iterable, Iterator
from contextlib import suppress
from itertools import accumulate, islice
from typing import Any

from wordladder.errors import InputError
from wordladder.jobs.kernels.spelling import PADDING
from wordladder.readers import limits
from wordladder.readers.columns import is_word, position_of, share, thinned
from wordladder.readers.entries import EVERY_COLUMN, Entries, Sieve
from wordladder.readers.rows import meaning, plain, text_of
from wordladder.readers.scripts import arrays_in
from wordladder.readers.source import Source
from wordladder.readers.tables import table_entries
from wordladder.readers.unpacking import Passage
from wordladder.text import excerpt

_BETWEEN_VALUES = re.compile(f"(?:[{PADDING};]+|(?:#|//|```).*)*")
# JSON is far quicker to parse than source code, so JSON with only this before it is read as JSON.
_DECLARATION = re.compile(r"\s*(?:(?:export|const|let|var) ){0,2}[\w.]{1,40} ?= ?(?=\[)")
_LIST_KEYS = ("list", "data", "items", "entries", "dictionary", "results")
_ABOUT_LISTS = r"(tag|keyword|author|contributor|source|language|licen[cs]e|column|field)s?|__all__"
# An object with more keys than this is a dictionary, and not a wrapper around the list.
_WRAPPER_KEYS = 20
_MOST_FIELDS = 100


class Document:
    """The whole text of one file."""

    def __init__(self, source: Source, passages: Iterable[Passage]) -> None:
        self.source, texts, size = source, [], 0
        for passage in passages:
            texts.append(passage.text)
            if (size := size + len(passage.text)) > limits.JSON_CHARACTERS:
                cause = f"has over {limits.JSON_CHARACTERS:,} characters, the limit for JSON"
                raise source.error(f"{cause}; save it as a table, or with one entry on each line")
        self.text, self._at, self._line = "".join(texts), 0, 1

    def line_of(self, text: str) -> int:
        """The line of a text's next occurrence. Once one is not found, it is always 0."""
        quoted = re.compile(f"{re.escape(text)}|{re.escape(json.dumps(text)[1:-1])}")
        if not (self._line and (found := quoted.search(self.text, self._at))):
            self._line = 0
            return 0
        self._line += self.text.count("\n", self._at, found.end())
        self._at = found.end()
        return self._line

    def values(self, start: int = 0) -> list[Any]:
        """The JSON values in the text. JSON Lines has many."""
        # Deep nesting would overflow the parser's stack, so first count brackets outside strings.
        outside = "".join(self.text.replace("\\\\", "").replace('\\"', "").split('"')[::2])
        steps = (1 if bracket in "[{" else -1 for bracket in re.sub(r"[^\[\]{}]+", "", outside))
        too_deep = self.source.error(f"is nested over {limits.NESTING} deep, which is the limit")
        if max(accumulate(steps), default=0) > limits.NESTING:
            raise too_deep
        decoder, values, at = json.JSONDecoder(strict=False, object_pairs_hook=_object), [], start
        try:
            while (gap := _BETWEEN_VALUES.match(self.text, at)) and gap.end() < len(self.text):
                value, at = decoder.raw_decode(self.text, gap.end())
                values.append(value)
        except RecursionError:
            raise too_deep from None
        except ValueError as error:
            cause = getattr(error, "msg", "a number is too long").removesuffix(" at")
            advice = "mend it, or for a word list that is not JSON, give --list-format lines"
            line = getattr(error, "lineno", None)
            raise self.source.doubt(f"is not valid JSON ({cause}); {advice}", line) from None
        return values


def document_entries(
    document: Document, first_line: int, language: str, sieve: Sieve
) -> Iterator[Entries]:
    """`language` is "json", "jsonl", or that of source code."""

    def line_of(text: str) -> int:
        return (line := document.line_of(text)) and first_line - 1 + line

    sieve.line_of, column = line_of, sieve.reading.column
    value, is_code = _parsed(document, language, sieve.reading.is_stated)
    while isinstance(value, dict) and not _is_grouped(value):
        if not (paths := _paths_to_lists(value, column, is_code, sieve)):
            break
        if column == EVERY_COLUMN or sieve.reading.role == "avoided":
            value = [item for path in paths for item in _flattened(_at(value, path))]
            break
        column = None if position_of(column, paths[0]) is not None else column
        value, is_code = _at(value, paths[0]), False
    if isinstance(value, dict):
        value, column = _items_of(value, column)
    if {list, dict}.isdisjoint(map(type, value)):
        texts = [item if type(item) is str else _text_of(item, sieve) for item in value]
        yield Entries([0] * len(value), texts)
        return
    keys = dict.fromkeys(key for item in value if isinstance(item, dict) for key in item)
    names = list(islice(keys, _MOST_FIELDS))

    def cells_of(item: Any) -> list[str]:
        cells = map(item.get, names) if isinstance(item, dict) else item
        return [_text_of(cell) for cell in (cells if isinstance(item, list | dict) else [item])]

    rows = ((0, cells_of(item)) for item in value)
    yield from table_entries(rows, sieve, column, header=names or (() if column == "1" else None))


def _parsed(document: Document, language: str, is_stated: bool) -> tuple[Any, bool]:
    """The value, and whether it is an object that has the arrays of source code by their names."""
    is_json = language.startswith("json")
    declared = _DECLARATION.match(document.text)
    try:
        values = document.values(declared.end() if declared else 0)
        is_one = len(values) == 1 and isinstance(values[0], list | dict)
        is_one &= language != "jsonl" or not any(isinstance(value, dict) for value in values)
        if is_json or is_one:
            return values[0] if is_one else values, False
    except InputError:
        # People also write JSON with single quotes, comments and trailing commas.
        if is_json and not is_stated and language != "jsonl":
            with suppress(InputError):
                if len(arrays := arrays_in(document.source, document.text, "javascript")) == 1:
                    return arrays.popitem()[1], False
        if is_json:
            raise
    return arrays_in(document.source, document.text, language), True


def _paths_to_lists(
    value: dict[str, Any], column: str | None, is_code: bool, sieve: Sieve
) -> list[tuple[str, ...]]:
    """The keys that lead to the list, or to each list if all are wanted. None if keys are words."""
    paths = list(_lists_in(value))
    if is_code and (len(value) == 1 or not paths):
        paths = [(key,) for key in value]
    known = [*paths, *((key,) for key, item in value.items() if isinstance(item, list))]
    if (at := position_of(column, [path[-1] for path in known])) is not None:
        return [known[at]]
    items = [item for path in paths for item in _at(value, path)]
    is_dictionary = len(value) > _WRAPPER_KEYS and len(items) < 10 * len(value)
    has_rows = len(paths) == 1 and isinstance(items[0], list | dict)
    if not is_code and (not paths or is_dictionary or (column == "1" and not has_rows)):
        return []
    is_sure = is_code or _names_list(paths[0][-1]) or len(items) >= len(value)
    if column == EVERY_COLUMN or sieve.reading.role == "avoided" or (len(paths) == 1 and is_sure):
        return paths
    names = [path[-1] for path in paths[:10]]
    raise sieve.source.doubt(
        f"the words could be under any of {', '.join(map(excerpt, names))}; name one, as in"
        f" --column {shlex.quote(names[0])}, or take them all with --column all"
        + ("" if is_code else ", or the keys with --column 1"),
        sieve.line_of(names[-1]),
    )


def _lists_in(value: dict[str, Any]) -> Iterator[tuple[str, ...]]:
    """The keys that lead to each array or object, at any depth, that could be a list of words."""
    for key, item in value.items():
        if not (isinstance(item, list | dict) and item) or re.fullmatch(_ABOUT_LISTS, key.lower()):
            continue
        if isinstance(item, list):
            # The letters of a keyboard are no list of words.
            texts = [x for x in thinned(item) if isinstance(x, str) and len(x.encode()) != 1]
            if isinstance(item[0], list | dict) or share(is_word, texts) > 0.3 or _names_list(key):
                yield (key,)
        elif len(item) > _WRAPPER_KEYS or _is_grouped(item):
            yield (key,)
        else:
            inner = [(key, *path) for path in _lists_in(item)]
            yield from inner or [(key,)] * _names_list(key)


def _items_of(value: dict[str, Any], column: str | None) -> tuple[list[Any], str | None]:
    """The items of an object that is itself the list, and the column that has their words."""
    if _is_grouped(value) or (value and all(key.isdigit() for key in value)):
        return _flattened(list(value.values())), column
    if all(isinstance(item, dict) for item in value.values()):
        rows = [{"": key, **item} for key, item in value.items()]
        return rows, column or "1"
    return [[key, item] for key, item in value.items()], column or "1"


def _is_grouped(value: dict[str, Any]) -> bool:
    """Whether every key is a length or a first letter, and holds an array of words."""
    groups = [item for item in value.values() if isinstance(item, list)]
    is_keyed = len(groups) == len(value) and all(key.isdigit() or len(key) == 1 for key in value)
    return is_keyed and share(lambda item: is_word(str(item)), thinned(_flattened(groups))) > 0.5


def _flattened(items: Any) -> list[Any]:
    return [x for item in items for x in (_flattened(item) if isinstance(item, list) else [item])]


def _names_list(key: str) -> bool:
    return plain(key) in _LIST_KEYS or meaning(key) == "word"


def _at(value: Any, path: tuple[str, ...]) -> Any:
    return _at(value[path[0]], path[1:]) if path else value


def _text_of(item: Any, sieve: Sieve | None = None) -> str:
    """A string or a number as text. Any other item is blank, and `sieve` is told of it."""
    if type(item) in (str, int, float):
        return text_of(item)
    if sieve and item is not None:
        sieve.skip(item.decode() if isinstance(item, bytes) else json.dumps(item), 0, "not_text")
    return ""


def _object(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    """If a key is repeated, its arrays are joined. Of other values, the last one stands."""
    if len(value := dict(pairs)) < len(pairs):
        value = {}
        for key, item in pairs:
            if isinstance(item, list) and isinstance(value.get(key), list):
                value[key] += item
            else:
                value[key] = item
    return value
