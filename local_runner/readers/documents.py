"""Parses JSON or source code within the limits, and gives the items of the list in it."""

from __future__ import annotations

import json
import re
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import suppress
from itertools import accumulate, islice
from typing import Any, NamedTuple

from wordladder.errors import InputError
from wordladder.jobs.kernels.cleaning import content_of
from wordladder.jobs.kernels.spelling import PADDING
from wordladder.readers import limits
from wordladder.readers.cells import Row
from wordladder.readers.list_file import LANGUAGES, ListFile
from wordladder.readers.passages import lines_of
from wordladder.readers.shapes import Items
from wordladder.readers.source import LINES_A_PART

# JSON is far quicker to parse than a script, so JSON with only this before it is read as JSON.
_DECLARATION = r"(?:(?:export|const|let|var) ){0,2}\w{1,40} ?= ?(?=[\[{])"
_JSON_TOKEN = r'"[^"\\]*(?:\\.[^"\\]*)*"|[-+.\w]+'


class Code(NamedTuple):
    """An item in source code that is not a plain value, such as a call."""

    text: str


class Document:
    """A parsed file. Each number in `value` is held as the bytes of its text."""

    def __init__(self, file: ListFile) -> None:
        self.file = file
        self.text = "".join(passage.text for passage in file.passages)
        self.value: Any = None
        # For source code, `value` is an object that has each array under its variable's name.
        self.is_script = False
        # The text that `value` lacks, such as comments: each piece with its line and the reason.
        self.outside: list[tuple[str, int, str]] = []
        # The lines on which each string or number stands. For JSON they are found only if needed.
        self.lines: dict[str, list[int]] = defaultdict(list)
        self._numbers: Sequence[int] = ()
        self._items: dict[Items, list[Any]] = {}

    def number_of(self, line: int) -> int:
        """The number of a line of `text`. Each part of a list numbers its own lines."""
        if not self.file.source.parts:
            return line
        self._numbers = self._numbers or [each.number for each in lines_of(self.file.passages)]
        return self._numbers[min(line, len(self._numbers)) - 1]

    def line_of(self, text: str) -> int:
        """The line on which a string or a number stands. Each call gives its next occurrence."""
        if not self.lines:
            for number, line in lines_of(self.file.passages):
                for token in re.findall(_JSON_TOKEN, line):
                    with suppress(ValueError):
                        token = json.loads(token, strict=False) if token[0] == '"' else token
                    self.lines[token.strip(PADDING)].append(number)
            for found in self.lines.values():
                found.reverse()
        found = self.lines.get(text.strip(PADDING), [0])
        return found.pop() if len(found) > 1 else found[0]

    def line_of_key(self, key: str) -> int:
        """The first line on which a key, or the name of a variable, is given its value."""
        found = re.search(rf"""(?<!\w){re.escape(key)}["']?\s*[:=]""", self.text)
        return self.number_of(self.text.count("\n", 0, found.start()) + 1) if found else 0

    def items(self, where: Items) -> list[Any]:
        """The items of the list. They are kept, because detection and reading both ask for them."""
        if (where := where._replace(fields=())) not in self._items:
            value = self.value
            for key in where.path:
                value = value[key]
            self._items[where] = _items_of(value, where.form)
        return self._items[where]

    def leave_out_all_but(
        self, where: Items, is_table: bool, leave_out: Callable[[str, int, str], None]
    ) -> None:
        """Leaves out whatever is not an item of the list, or a cell of one."""

        def drop(value: Any, reason: str) -> None:
            for text in texts_in(value):
                leave_out(text, 0, reason)

        def drop_beside_arrays(groups: dict[str, Any]) -> None:
            for key, item in groups.items():
                drop(key, "header")
                if isinstance(item, dict):
                    drop_beside_arrays(item)
                elif not isinstance(item, list):
                    drop(item, "other_key")

        for piece in self.outside:
            leave_out(*piece)
        value = self.value
        for key in where.path:
            drop({other: item for other, item in value.items() if other != key}, "other_key")
            value = value[key]
        if where.form == "groups":
            drop_beside_arrays(value)
        elif where.form == "keys":
            drop(list(value.values()), "definition")
        elif where.form == "values":
            drop(list(value), "other_column")
        for item in self.items(where):
            if isinstance(item, dict):
                drop([item[key] for key in item if key not in where.fields], "other_column")
                item = [item.get(key) for key in where.fields]
            if isinstance(item, list):
                drop([cell for cell in item if not cell_of(cell)], "other_column")
            elif is_table and not cell_of(item):
                drop("null" if item is None else item, "not_text")


def parsed(file: ListFile) -> Document:
    """Reads the file as JSON if it is JSON, and otherwise as source code."""
    document, stated = Document(file), file.reading.list_format
    if len(file.source.files) > 1 and stated != "jsonl" and not _is_json_lines(file):
        raise file.source.error("is JSON in several files; give each file with its own -d")
    if len(document.text) > limits.JSON_CHARACTERS:
        raise file.source.error(
            f"is more than {limits.JSON_CHARACTERS:,} characters of JSON, which is the limit;"
            " save it with one word on each line"
        )
    language = stated if stated in LANGUAGES.values() else LANGUAGES.get(file.suffix)
    try:
        _parse_json(document)
    except InputError as not_json:
        if stated in ("json", "jsonl"):
            raise
        from wordladder.readers.scripts import parse_script

        try:
            parse_script(document := Document(file), language)
        except InputError:
            if not language and document.text.lstrip(PADDING).startswith(("[", "{")):
                raise not_json from None
            raise
    return document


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


def texts_in(value: Any) -> Iterator[str]:
    """The text of each key, and of each value but null, at any depth."""
    if isinstance(value, dict):
        value = [piece for pair in value.items() for piece in pair]
    if isinstance(value, list):
        for item in value:
            yield from texts_in(item)
    elif isinstance(value, Code):
        yield value.text
    elif value is not None:
        yield cell_of(value) if isinstance(value, str | bytes) else json.dumps(value)


def object_of(pairs: list[tuple[str, Any]], document: Document) -> dict[str, Any]:
    """If a key is repeated, its arrays are joined. Of other values, the last one stands."""
    if len(value := dict(pairs)) == len(pairs):
        return value
    value = {}
    for key, item in pairs:
        if isinstance(item, list) and isinstance(value.get(key), list):
            item = value[key] + item
        elif key in value:
            document.outside += [(text, 0, "repeated_key") for text in texts_in(value[key])]
        value[key] = item
    return value


def _is_json_lines(file: ListFile) -> bool:
    """Whether each line is a record. Parts with one line each could be whole documents instead."""
    lines = list(islice((line for line in lines_of(file.passages) if content_of(line.text)), 100))
    parts = {line.number // LINES_A_PART for line in lines}
    return len(parts) < len(lines) and all(line.text[0] == "{" for line in lines)


def _items_of(value: Any, form: str) -> list[Any]:
    match form:
        case "groups":
            groups = (_items_of(x, form) if isinstance(x, dict) else x for x in value.values())
            return [item for group in groups if isinstance(group, list) for item in group]
        case "values":
            return list(value.values())
        case "keys and values":
            return [list(pair) for pair in value.items()]
        case "keyed records":
            records = (x if isinstance(x, dict) else {"value": x} for x in value.values())
            return [{**record, "key": key} for key, record in zip(value, records, strict=True)]
    return list(value)


def _parse_json(document: Document) -> None:
    """Finds the file's array or object. JSON Lines gives an array of the values on its lines."""
    source, text = document.file.source, document.text
    # Deep nesting would overflow the parser's stack, so first count the brackets outside strings.
    outside = "".join(text.replace("\\\\", "").replace('\\"', "").split('"')[::2])
    steps = (1 if bracket in "[{" else -1 for bracket in re.sub(r"[^\[\]{}]+", "", outside))
    too_deep = source.error(f"nests JSON more than {limits.JSON_DEPTH} deep, which is the limit")
    if any(depth > limits.JSON_DEPTH for depth in accumulate(steps)):
        raise too_deep
    # A number may be too long to convert, so keep its text. As bytes, it differs from a string.
    decoder = json.JSONDecoder(
        parse_int=str.encode,
        parse_float=str.encode,
        strict=False,
        object_pairs_hook=lambda pairs: object_of(pairs, document),
    )
    between = re.compile(
        f"[{PADDING};]+|(?P<comment>(?:#|//).*)|(?P<markup>```.*)|(?P<code>{_DECLARATION})"
    )
    values: list[Any] = []
    at, line, counted, is_declared = 0, 1, 0, False
    try:
        while at < len(text):
            if not (gap := between.match(text, at)):
                if values and is_declared:
                    raise json.JSONDecodeError("Extra data", text, at)
                value, at = decoder.raw_decode(text, at)
                values.append(value)
                continue
            if gap.lastgroup:
                line, counted = line + text.count("\n", counted, at), at
                document.outside.append((gap[0], document.number_of(line), gap.lastgroup))
                is_declared |= gap.lastgroup == "code"
            at = gap.end()
    except RecursionError:
        raise too_deep from None
    except json.JSONDecodeError as error:
        raise source.error(
            f"is not valid JSON at column {error.colno} ({error.msg.removesuffix(' at')}); mend"
            " it, or if it is not meant as JSON, state its shape with --list-format or --pattern",
            document.number_of(error.lineno),
        ) from None
    is_one = len(values) == 1 and isinstance(values[0], list | dict)
    document.value = values[0] if is_one else values
