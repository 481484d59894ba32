"""Gives a list its shape: the one that the file or the user states, or else a guess."""

from __future__ import annotations

from wordladder.readers.detection import detect
from wordladder.readers.detection.plain_lists import detect_entry_per_line
from wordladder.readers.detection.sample import Sample
from wordladder.readers.list_file import ListFile
from wordladder.readers.shapes import (
    Cut,
    Definitions,
    EntryPerLine,
    EveryCell,
    Hunspell,
    Sequences,
    Shape,
)

_SHAPES: dict[str, Shape] = {
    "words": EveryCell(Cut("anything"), is_quoted=True),
    "definitions": Definitions(),
    "hunspell": Hunspell(),
    "fasta": Sequences(is_fastq=False),
    "fastq": Sequences(is_fastq=True),
}
_CUTS = {"csv": Cut("separator", ","), "tsv": Cut("separator", "\t"), "counts": Cut("numbers")}


def shape_of(file: ListFile) -> Shape:
    if shape := shape_unless_document(file):
        return shape
    from wordladder.readers.detection.documents import detect_document

    return detect_document(file)


def shape_unless_document(file: ListFile) -> Shape | None:
    """None for JSON and source code, whose shape is known only when the whole file is parsed."""
    stated = file.reading.list_format
    if shape := file.own_shape or _SHAPES.get(stated or ""):
        return shape
    sample = Sample(file.passages)
    if file.reading.pattern or not sample.head:
        return EntryPerLine()
    if stated == "lines":
        return detect_entry_per_line(file, sample)
    if stated in _CUTS:
        from wordladder.readers.detection.tables import detect_table

        return detect_table(file, sample, _CUTS[stated])
    return None if stated else detect(file, sample)
