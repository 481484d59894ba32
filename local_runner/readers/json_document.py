"""Parses a JSON file within the limits, and gives its items or its rows."""

from __future__ import annotations

import json
import re
from collections.abc import Iterable, Iterator, Sequence
from itertools import accumulate, islice
from typing import Any

from wordladder.jobs.kernels.spelling import PADDING
from wordladder.readers import limits
from wordladder.readers.cells import Row
from wordladder.readers.passages import Passage, lines_of
from wordladder.readers.shapes import JSON_DECLARATION, JsonItems
from wordladder.readers.source import Source


class JsonDocument:
    """A parsed file. Each number in it is held as the bytes of its text."""

    def __init__(self, source: Source, passages: Sequence[Passage]) -> None:
        if sum(len(passage.text) for passage in passages) > limits.JSON_CHARACTERS:
            raise source.error(
                f"is more than {limits.JSON_CHARACTERS:,} characters of JSON, which is the limit;"
                " save it with one word on each line"
            )
        self.value = _parsed(source, passages)
        self._items: dict[JsonItems, list[Any]] = {}

    def items(self, where: JsonItems) -> list[Any]:
        """The items of the list. They are kept, because detection and reading both ask for them."""
        if where not in self._items:
            self._items[where] = _items_of(self.value, where)
        return self._items[where]


def record_rows(items: Iterable[Any], fields: Sequence[str]) -> Iterator[Row]:
    """A row for each item. An object has one cell for each field, and an array for each element."""

    def row_of(item: Any) -> Row:
        if isinstance(item, dict):
            return Row(0, [cell_of(item.get(name)) for name in fields] or [""])
        return Row(0, list(map(cell_of, item if isinstance(item, list) else [item])) or [""])

    return map(row_of, items)


def cell_of(item: Any) -> str:
    """The text of a string or a number, or "" for any other value."""
    if isinstance(item, bytes):
        return item.decode()
    return item.strip(PADDING) if isinstance(item, str) else ""


def _items_of(value: Any, where: JsonItems) -> list[Any]:
    for key in where.path:
        value = value[key]
    match where.form:
        case "array" | "keys":
            return list(value)
        case "groups":
            return [item for group in value.values() for item in group]
        case "values":
            return list(value.values())
        case "keys and values":
            return [list(pair) for pair in value.items()]
        case "keyed records":
            return [
                {**(item if isinstance(item, dict) else {}), "key": key}
                for key, item in value.items()
            ]


def _parsed(source: Source, passages: Sequence[Passage]) -> Any:
    """The file's array or object. JSON Lines gives an array of the values on all its lines."""
    text = "".join(passage.text for passage in passages)
    # Deep nesting would overflow the parser's stack, so first count the brackets outside strings.
    outside = "".join(text.replace("\\\\", "").replace('\\"', "").split('"')[::2])
    steps = (1 if bracket in "[{" else -1 for bracket in re.sub(r"[^\[\]{}]+", "", outside))
    if any(depth > limits.JSON_DEPTH for depth in accumulate(steps)):
        raise source.error(f"nests JSON more than {limits.JSON_DEPTH} deep, which is the limit")
    # A number may be too long to convert, so keep its text. As bytes, it differs from a string.
    decoder = json.JSONDecoder(parse_int=str.encode, parse_float=str.encode, strict=False)
    between = re.compile(f"[{PADDING};]+|(?:#|//|```).*|{JSON_DECLARATION}")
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
        # Each part of a list numbers its own lines, so the place in the joined text is not enough.
        line = max(each.number for each in islice(lines_of(passages), error.lineno))
        raise source.error(
            f"is not valid JSON at column {error.colno} ({error.msg.removesuffix(' at')}); mend"
            " it, or save it with one word on each line",
            line,
        ) from None
    return values[0] if len(values) == 1 and isinstance(values[0], list | dict) else values
