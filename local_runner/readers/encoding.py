"""Turns bytes into text. The encoding comes from a byte-order mark, `--encoding`, or a guess."""

from __future__ import annotations

import codecs
import re

from wordladder.errors import InputError
from wordladder.readers.source import Source
from wordladder.text import excerpt

# Byte-order marks. UTF-32 is first because its little-endian mark begins with that of UTF-16.
_MARKS = {
    codecs.BOM_UTF32_LE: "utf-32-le",
    codecs.BOM_UTF32_BE: "utf-32-be",
    codecs.BOM_UTF16_LE: "utf-16-le",
    codecs.BOM_UTF16_BE: "utf-16-be",
    codecs.BOM_UTF8: "utf-8",
}
_ASCII = bytes(range(128))
_CONTROLS = "[\0-\x08\x0e-\x19\x1c-\x1f\x7f]"
# The UTF-8 bytes of a Western letter or punctuation mark. Real Latin-1 text never has them.
_WESTERN_UTF8 = rb"\xc3[\x80-\x9f\xa1-\xbf]|\xe2\x80[\x80-\xbf]"
# Letters of other code pages (Latin-2, DOS, Mac) that Windows-1252 shows as a symbol or a capital
# in the middle of a word.
_FOREIGN_LETTER = rb"[a-z][\x82\x84\x86-\x8c\x8e\x9f\xa1-\xa5\xb1\xb3\xb6\xb9\xbc\xbe\xbf][a-z]"
# The end of a line that is written with one byte for each character.
_NARROW_LINE_END = rb"(?:[a-z]{2}|[A-Z]{3}|[0-9]{2}|[,;\t ]\w|[\xc2-\xdf].[a-z]?)\r?\n"
_BINARY = "is binary data, not text; if it is text, name its encoding with --encoding"
_ADVICE = "name the encoding with --encoding (such as latin-1, cp1250, cp1251 or mac-roman)"


class Decoder:
    """Decodes one file, block by block.

    With no byte-order mark and no named encoding, it reads UTF-8. If the first bytes outside ASCII
    are not UTF-8, it changes to Windows-1252, which has all the letters of Latin-1. The text before
    those bytes is the same in both, so the decoder never has to read ahead.

    `is_fallback` says that the encoding was named for another file. It is then used only if this
    file is not UTF-8.
    """

    def __init__(
        self, source: Source, head: bytes, encoding: str | None, is_fallback: bool = False
    ) -> None:
        self._source = source
        named = None if encoding is None else _codec_name(source, encoding)
        marked = next((name for mark, name in _MARKS.items() if head.startswith(mark)), None)
        wide = None if marked else _unmarked_utf16(head)
        self._code_page: str | None = None
        if is_fallback and named and (marked or not _applies_at_once(named, head)):
            self._code_page = None if named.startswith("utf") else named
            named = None
        if marked and named and not marked.startswith(named):
            source.note(f"read as {marked}, as its byte-order mark says, and not as {encoding}")
        elif wide and not named:
            source.note(f"guessed the encoding {wide.upper()}; --encoding overrides")
        if named in ("utf-16", "utf-32"):
            named += "-be" if wide == "utf-16-be" or head.startswith(b"\0\0") else "-le"
        self._use(marked or named or wide or "utf-8")
        self._undecided = not (marked or named or wide)
        self._guessed_western = False
        self._last_line = ""

    def decode(self, block: bytes, line: int, final: bool = False) -> str:
        """The text of the next block, which begins on the given line."""
        try:
            text = self._decoder.decode(block, final)
        except UnicodeDecodeError as error:
            text = self._decode_otherwise(error, line, final)
        except (UnicodeError, RuntimeError):
            raise self._source.error(f"is not valid {self._name}; {_ADVICE}", line) from None
        else:
            if self._guessed_western:
                self._refuse_utf8(block, line)
        if "\0" in text:
            raise self._source.error(_BINARY)
        if self._name.startswith("utf-16"):
            self._refuse_joined_utf8(text, line, final)
        self._undecided = self._undecided and text.isascii()
        return text

    def _use(self, name: str) -> None:
        self._name = name
        self._decoder = codecs.getincrementaldecoder(name)()

    def _decode_otherwise(self, error: UnicodeDecodeError, line: int, final: bool) -> str:
        data = error.object
        # Text in a two-byte code page has some valid UTF-8 by chance, so ask for a large majority.
        if self._code_page and self._undecided and not _is_mostly_utf8(data, times=4):
            self._use(self._code_page)
            self._undecided = False
            return self.decode(data, line, final)
        if not self._name.startswith(("utf-16", "utf-32")) and _is_binary(data):
            raise self._source.error(_BINARY) from None
        before = data[: error.start].decode(self._name, "replace") if error.start else ""
        at = line + _line_ends(before)
        if not self._undecided or _is_mostly_utf8(data):
            raise self._invalid(data[error.start : error.start + 1], at) from None
        self._refuse_utf8(data, line)
        if _is_another_code_page(data):
            raise self._source.error(f"is neither UTF-8 nor Windows-1252; {_ADVICE}", at) from None
        self._use("cp1252")
        self._undecided, self._guessed_western = False, True
        text = self.decode(data, line)
        example = text[: error.start].rpartition("\n")[2].rpartition("\r")[2][-20:]
        example += text[error.start : error.start + 20].splitlines()[0]
        self._source.note(
            f"not UTF-8, so guessed the encoding Windows-1252 (Latin-1), which gives"
            f" {excerpt(example)}; --encoding overrides",
            at,
        )
        return text

    def _invalid(self, byte: bytes, line: int) -> InputError:
        return self._source.error(
            f"byte 0x{byte.hex()} is not valid {self._name.upper()}; the file is damaged, cut"
            f" short or in another encoding: {_ADVICE}",
            line,
        )

    def _refuse_joined_utf8(self, text: str, line: int, final: bool) -> None:
        """UTF-8 that follows UTF-16 decodes with no error, as one line of Chinese characters.

        That line stops with no line end, at the end of the file or at the next byte-order mark.
        """
        before = ""
        pieces = (self._last_line + text).split("\ufeff")
        for at, piece in enumerate(pieces, 1):
            before += piece
            self._last_line = piece[max(piece.rfind("\n"), piece.rfind("\r")) + 1 :][-200:]
            data = self._last_line.encode(self._name, "replace")
            is_whole = final or at < len(pieces)
            if is_whole and _is_utf8_text(data[3:-3]) and re.search(_NARROW_LINE_END, data):
                raise self._source.error(
                    "is UTF-8, but the lines above are UTF-16; save the file in one encoding, or"
                    " give each of the files that were joined with its own -d",
                    line + _line_ends(before),
                )

    def _refuse_utf8(self, data: bytes, line: int) -> None:
        if found := re.search(_WESTERN_UTF8, data):
            raise self._source.error(
                "is UTF-8, but other lines are not; save the file in one encoding, or choose one"
                " with --encoding",
                line + _line_ends(data[: found.start()].decode("latin-1")),
            ) from None


def _codec_name(source: Source, encoding: str) -> str:
    try:
        # Decoding a byte also rejects codecs that are not for text files, such as base64 and idna.
        b"a".decode(encoding, "replace")
        return codecs.lookup(encoding).name.removesuffix("-sig")
    except (LookupError, ValueError):
        raise source.error(f"unknown encoding {excerpt(encoding)}; {_ADVICE}") from None


def _applies_at_once(name: str, head: bytes) -> bool:
    """Whether to use a fallback encoding from the start of the file.

    A fallback normally waits for the first invalid UTF-8. Text in some encodings may have none.
    """
    if name.startswith(("utf-16", "utf-32")):
        if re.search(_CONTROLS.encode(), head):
            return True
        # A line end in UTF-16 or UTF-32 has a zero byte, which the test above finds. So the only
        # case left is a head that stops before the end of its first line.
        text = codecs.getincrementaldecoder("utf-8")("replace").decode(head)
        return "\ufffd" in text and not head.endswith((b"\n", b"\r"))
    return name == "utf-8" or (name.startswith(("iso2022", "hz", "utf-7")) and head.isascii())


def _unmarked_utf16(head: bytes) -> str | None:
    """The codec, if this is UTF-16 with no mark. Each line end and ASCII letter has a zero byte."""
    zeros = head.count(0)
    # Ordinary text with a stray zero is damaged, although it may decode as UTF-16.
    if not zeros or (zeros * 6 < len(head) and _is_utf8_text(head.replace(b"\0", b""))):
        return None
    name = "utf-16-be" if head[::2].count(0) > head[1::2].count(0) else "utf-16-le"
    try:
        text = codecs.getincrementaldecoder(name)().decode(head)
    except UnicodeError:
        return None
    plain = sum(character < "\u0250" for character in text)
    has_gaps = any(gap in text for gap in "\n\r\t ,;>")
    is_text = plain * 3 >= len(text) * 2 or (has_gaps and plain * 32 > len(text))
    return name if text and is_text and not re.search(_CONTROLS, text) else None


def _is_utf8_text(data: bytes) -> bool:
    """Whether the bytes are UTF-8 with no control characters. Their ends may cut a letter."""
    text = data.decode("utf-8", "replace").strip("\ufffd")
    return "\ufffd" not in text and not re.search(_CONTROLS, text)


def _line_ends(text: str) -> int:
    return text.count("\n") + text.count("\r") - text.count("\r\n")


def _is_binary(data: bytes) -> bool:
    return b"\0" in data or len(re.findall(_CONTROLS.encode(), data)) * 25 > len(data)


def _is_mostly_utf8(data: bytes, times: int = 1) -> bool:
    text = data.decode("utf-8", "replace")
    invalid = text.count("\ufffd")
    return len(text) - len(text.encode("ascii", "ignore")) - invalid > times * invalid


def _is_another_code_page(data: bytes) -> bool:
    high = len(data.translate(None, _ASCII))
    plain = len(re.findall(rb"[A-Za-z]", data))
    # In Cyrillic, Greek or Hebrew nearly every letter is outside ASCII.
    is_other_script = high >= 8 and high > 6 * plain
    return is_other_script or len(re.findall(_FOREIGN_LETTER, data)) * 8 > high
