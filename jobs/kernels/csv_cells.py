"""Cells for the CSV that we write. Joining them by hand is many times faster than `csv` is."""

_FORMULA_STARTS = ("=", "+", "-", "@", "\t", "\r")


def spreadsheet_safe(cell: str) -> str:
    """A CSV cell that no spreadsheet takes for a formula."""
    return "'" + cell if cell.startswith(_FORMULA_STARTS) else cell


def csv_cell(text: str) -> str:
    """The text, quoted if it must be, and never a spreadsheet's formula."""
    if text.isalpha():
        return text
    text = spreadsheet_safe(text)
    if any(special in text for special in ',;"\r\n'):
        return '"' + text.replace('"', '""') + '"'
    return text
