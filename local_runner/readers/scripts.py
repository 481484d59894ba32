"""Finds the arrays in JavaScript, TypeScript and Python source. The code is parsed, and never run.

Each language's parser gives a tree of `_Node`, so that one walk serves them all.
"""

from __future__ import annotations

import ast
import re
import warnings
from bisect import bisect_right
from collections import Counter
from collections.abc import Sequence
from itertools import accumulate
from typing import Any, Literal, NamedTuple

from wordladder.jobs.kernels.spelling import PADDING
from wordladder.jobs.kernels.word_runs import run_in
from wordladder.readers import limits
from wordladder.readers.documents import Code, Document, object_of, texts_in

_ESCAPE = r"\\(?:u\{([0-9a-fA-F]{1,5})\}|u([0-9a-fA-F]{4})|x([0-9a-fA-F]{2})|(.))"
_ESCAPED = {"n": "\n", "r": "\r", "t": "\t", "b": "\b", "f": "\f", "v": "\v", "0": "\0", "\n": ""}
_SPLIT_CALL = re.compile(rb"\s*\)?(?:\s*\.(?:strip|trim)\(\))?\s*\.split")


class _Node(NamedTuple):
    """`start` and `end` count bytes. The children of an object are its keys and values in turn."""

    kind: Literal["string", "number", "array", "object", "code"]
    start: int
    end: int
    text: str = ""  # the value of a string, or the name that code gives to what is inside it
    children: Sequence[_Node] = ()


def parse_script(document: Document, language: str | None) -> None:
    """Gives the document its value. If the language is not known, each is tried."""
    source = document.file.source
    if len(document.text) > limits.SCRIPT_CHARACTERS:
        raise source.error(
            f"is more than {limits.SCRIPT_CHARACTERS:,} characters of source code, which is the"
            " limit; save it as JSON, or read it with --pattern"
        )
    # A fence of Markdown may be left around code that was pasted.
    data = re.sub("(?m)^```.*", "", document.text).encode(errors="replace")
    parsers = [_python_tree] if language == "python" else [_typescript_tree]
    lines = []
    for parse in parsers if language else [_python_tree, _typescript_tree]:
        try:
            return _Walk(document, data).run(parse(data))
        except SyntaxError as error:
            lines.append(error.lineno or 1)
        except (RecursionError, MemoryError):
            raise source.error("nests its code too deep to read; read it with --pattern") from None
    raise source.error(
        f"is not valid {language or 'source code'}; mend it, or take the first quoted word of each"
        " line with --pattern '[\\x22\\x27](\\w+)[\\x22\\x27]'",
        document.number_of(max(lines)),
    )


class _Walk:
    """Collects the outermost arrays and objects, each under the name that the code gives it."""

    def __init__(self, document: Document, data: bytes) -> None:
        self._document, self._data = document, data
        self._line_starts = _line_starts(data)
        self._found: dict[str, Any] = {}
        self._names: Counter[str] = Counter()
        self._unread = bytearray(data)  # what has been read as a value is blanked here

    def run(self, tree: _Node) -> None:
        document = self._document
        self._search(tree, "")
        if not self._found:
            raise document.file.source.error(
                "is source code with no array of strings; state its shape with --list-format or"
                " --pattern"
            )
        document.value, document.is_script = self._found, True
        for lines in document.lines.values():
            lines.sort(reverse=True)
        for line, text in enumerate(self._unread.decode(errors="replace").split("\n"), 1):
            if re.search(r"\w", text := " ".join(text.lstrip(PADDING + ",[]{}").split())):
                reason = "comment" if text.startswith(("#", "//", "/*", "*")) else "code"
                text = re.sub(r"(?<=[\[,(]) ?(?:, ?)+", "", text)
                document.outside.append((text, document.number_of(line), reason))

    def _search(self, node: _Node, name: str) -> None:
        if node.kind in ("array", "object") and _has_data(node):
            value = self._value(node, name, depth=1)
        elif node.kind == "string" and name and (value := self._words_of(node)):
            self._take(node, value)
        else:
            for at, child in enumerate(node.children):
                key = node.children[at - 1].text if node.kind == "object" and at % 2 else ""
                self._search(child, key or node.text or name)
            return
        self._names[name := name or "array"] += 1
        self._found[name if self._names[name] == 1 else f"{name} {self._names[name]}"] = value

    def _value(self, node: _Node, name: str, depth: int) -> Any:
        if depth > limits.JSON_DEPTH:
            raise RecursionError
        if node.kind == "array":
            return [self._value(child, name, depth + 1) for child in node.children]
        if node.kind == "object":
            pairs = []
            for key, item in zip(node.children[::2], node.children[1::2], strict=True):
                text = "".join(texts_in(self._value(key, name, depth + 1)))
                pairs.append((text, self._value(item, text, depth + 1)))
            return object_of(pairs, self._document)
        text = node.text
        if node.kind != "string":
            text = self._data[node.start : node.end].decode(errors="replace")
        self._take(node, [text])
        if node.kind == "code":
            self._search(node, name)
            return Code(text)
        return text if node.kind == "string" else text.encode()

    def _words_of(self, node: _Node) -> list[str]:
        """The words of a string that stands for an array, such as `"cat cot".split()`."""
        words = re.findall(r"[^\s,;|]+", node.text)
        is_column = len(words) > 2 and words == node.text.split() == node.text.strip().splitlines()
        is_split = len(words) > 1 and _SPLIT_CALL.match(self._data, node.end)
        return words if is_column or is_split or run_in(" ".join(words)) else []

    def _take(self, node: _Node, texts: list[str]) -> None:
        """Records the line of each of the texts, which stand in the node in that order."""
        raw = self._data[node.start : node.end]
        line, at = self._line(node), 0
        for text in texts:
            if len(texts) > 1 and (place := raw.find(text.encode(errors="replace"), at)) >= 0:
                line, at = line + raw.count(b"\n", at, place), place
            self._document.lines[text.strip(PADDING)].append(self._document.number_of(line))
        self._unread[node.start : node.end] = (
            re.sub(b".", b" ", raw) if b"\n" in raw else b" " * len(raw)
        )

    def _line(self, node: _Node) -> int:
        return bisect_right(self._line_starts, node.start)


def _has_data(node: _Node) -> bool:
    """Whether an array or an object holds a string, or has numbers under its keys."""
    values = node.children[1::2] if node.kind == "object" else node.children
    if node.kind == "object" and values and all(child.kind == "number" for child in values):
        return True
    return any(
        child.kind == "string" or (child.kind != "code" and _has_data(child)) for child in values
    )


def _line_starts(data: bytes) -> list[int]:
    return [0, *accumulate(len(line) + 1 for line in data.split(b"\n"))]


def _python_tree(data: bytes) -> _Node:
    starts = _line_starts(data)

    def converted(node: Any) -> _Node:
        start = end = 0
        if isinstance(node, ast.expr) and node.end_lineno and node.end_col_offset is not None:
            start = starts[node.lineno - 1] + node.col_offset
            end = starts[node.end_lineno - 1] + node.end_col_offset
        name = ""
        match node:
            case ast.Constant(value=str(text)):
                return _Node("string", start, end, text)
            case ast.Constant(value=int() | float()) if not isinstance(node.value, bool):
                return _Node("number", start, end)
            case ast.List() | ast.Tuple() | ast.Set():
                return _Node("array", start, end, "", list(map(converted, node.elts)))
            case ast.Dict():
                pairs = zip(node.keys, node.values, strict=True)
                children = [converted(each) for key, item in pairs for each in (key or item, item)]
                return _Node("object", start, end, "", children)
            case ast.JoinedStr() | ast.Compare():  # what is in these is no list
                return _Node("code", start, end)
            case ast.Assign(targets=[target, *_]) | ast.AnnAssign(target) | ast.AugAssign(target):
                name = getattr(target, "id", getattr(target, "attr", "array"))
        return _Node("code", start, end, name, list(map(converted, ast.iter_child_nodes(node))))

    with warnings.catch_warnings():
        warnings.simplefilter("ignore")  # such as for an unknown escape in a string
        return converted(ast.parse(data.decode()))


def _typescript_tree(data: bytes) -> _Node:
    """TypeScript's grammar covers JavaScript too. Its variant TSX adds the markup of React."""
    import tree_sitter_typescript
    from tree_sitter import Language, Node, Parser

    def text_of(node: Node) -> str:
        return data[node.start_byte : node.end_byte].decode(errors="replace")

    def converted(node: Node) -> _Node:
        kind, span = node.type, (node.start_byte, node.end_byte)
        inner = [child for child in node.named_children if child.type != "comment"]
        if kind == "string" or (kind == "template_string" and "${" not in text_of(node)):
            return _Node("string", *span, _unescaped(text_of(node)[1:-1]))
        if kind == "property_identifier":
            return _Node("string", *span, text_of(node))
        if kind == "number":
            return _Node("number", *span)
        if kind == "array":
            return _Node("array", *span, "", list(map(converted, inner)))
        pairs = [child for child in inner if child.type == "pair"]
        if kind == "object" and len(pairs) == len(inner):
            children = [child for pair in pairs for child in converted(pair).children]
            return _Node("object", *span, "", children)
        name = ""
        if kind in (
            "variable_declarator",
            "assignment_expression",
            "public_field_definition",
            "pair",
        ):
            name = text_of(inner[0]).rpartition(".")[2].strip("'\"")
        return _Node("code", *span, name, list(map(converted, inner)))

    error_at = 0
    for grammar in (
        tree_sitter_typescript.language_typescript,
        tree_sitter_typescript.language_tsx,
    ):
        node = Parser(Language(grammar())).parse(data).root_node
        if not node.has_error:
            return converted(node)
        while faulty := next((child for child in node.children if child.has_error), None):
            node = faulty
        error_at = max(error_at, node.start_byte)
    raise SyntaxError("", ("", data.count(b"\n", 0, error_at) + 1, 0, ""))


def _unescaped(text: str) -> str:
    """The value of a JavaScript string."""

    def character(found: re.Match[str]) -> str:
        digits = found[1] or found[2] or found[3]
        return chr(int(digits, 16)) if digits else _ESCAPED.get(found[4], found[4])

    if "\\" not in text:
        return text
    text = re.sub(_ESCAPE, character, text, flags=re.DOTALL)
    # A letter beyond U+FFFF may be written as two escapes, which must be joined.
    return text.encode("utf-16", "surrogatepass").decode("utf-16", "surrogatepass")
