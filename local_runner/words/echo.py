"""Keeps what we repeat from a file or an argument from acting as anything but text."""

from __future__ import annotations

_EXCERPT_CHARACTERS = 40
_FORMULA_STARTS = ("=", "+", "-", "@", "\t", "\r")


def printable(text: str) -> str:
    """Text with control, direction and surrogate characters written as escapes."""
    if text.isprintable():
        return text
    # The two joiners are part of ordinary spelling in some scripts.
    return "".join(
        character
        if character.isprintable() or character in "\u200c\u200d"
        else character.encode("unicode_escape").decode("ascii")
        for character in text
    )


def excerpt(text: str) -> str:
    """The start of some text, printable and in quotes, for a message."""
    more = "..." if len(text) > _EXCERPT_CHARACTERS else ""
    return f'"{printable(text[:_EXCERPT_CHARACTERS])}{more}"'


def spreadsheet_safe(cell: str) -> str:
    """A CSV cell that no spreadsheet takes for a formula."""
    return "'" + cell if cell.startswith(_FORMULA_STARTS) else cell
