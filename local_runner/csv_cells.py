"""Cells for the CSV that we write. A row is joined by hand, many times faster than by `csv`."""

from wordladder.words.echo import spreadsheet_safe


def csv_cell(text: str) -> str:
    """The text, quoted if it must be, and never a spreadsheet's formula."""
    if text.isalpha():
        return text
    text = spreadsheet_safe(text)
    if any(special in text for special in ',;"\r\n'):
        return '"' + text.replace('"', '""') + '"'
    return text
