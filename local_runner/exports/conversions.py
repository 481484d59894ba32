"""Streams the exported graph from parts of CSV into Parquet or GraphML."""

from __future__ import annotations

import csv
import gzip
import os
from collections.abc import Iterable, Iterator
from html import escape
from itertools import islice

from wordladder.jobs.kernels.chunks import part_name

_NUMBERS = {"length": "int32", "degree": "int32", "component_size": "int64"}
_BYTES_PER_GROUP = 1 << 21
_GRAPHML_START = """<?xml version="1.0" encoding="UTF-8"?>
<graphml xmlns="http://graphml.graphdrawing.org/xmlns">
<key id="length" for="node" attr.name="length" attr.type="int"/>
<key id="degree" for="node" attr.name="degree" attr.type="int"/>
<key id="component" for="node" attr.name="component" attr.type="string"/>
<key id="component_size" for="node" attr.name="component_size" attr.type="long"/>
<graph edgedefault="undirected">
"""
_NODE = (
    '<node id="{}"><data key="length">{}</data><data key="degree">{}</data>'
    '<data key="component">{}</data><data key="component_size">{}</data></node>\n'
)
_EDGE = '<edge source="{}" target="{}"/>\n'


def write_parquet(folder: str, header: str, parts: Iterable[str]) -> None:
    """A part for each part. With none, one empty part names the columns."""
    import pyarrow
    from pyarrow.csv import ConvertOptions, ReadOptions, read_csv
    from pyarrow.parquet import ParquetWriter

    schema = pyarrow.schema({name: _NUMBERS.get(name, "string") for name in header.split(",")})
    # Arrow's own allocator and its streaming reader would each hold far more memory.
    pool = pyarrow.system_memory_pool()
    reading = ReadOptions(
        use_threads=False, column_names=schema.names, block_size=2 * _BYTES_PER_GROUP
    )
    converting = ConvertOptions(column_types=schema)

    def writer(number: int) -> ParquetWriter:
        path = os.path.join(folder, f"{part_name(number)}.parquet")
        return ParquetWriter(path, schema, compression="zstd", memory_pool=pool)

    os.mkdir(folder)
    writer(0).close()
    for number, path in enumerate(parts):
        with gzip.open(path) as rows, writer(number) as part:
            rows.readline()
            while block := rows.read(_BYTES_PER_GROUP) + rows.readline():
                text = pyarrow.BufferReader(block)
                part.write_table(read_csv(text, reading, None, converting, memory_pool=pool))


def write_graphml(path: str, vertices: Iterable[str], edges: Iterable[str]) -> None:
    with open(path, "w", encoding="utf-8") as file:
        file.write(_GRAPHML_START)
        for element, parts in (_NODE, vertices), (_EDGE, edges):
            file.writelines(element.format(*row) for row in _escaped_rows(parts))
        file.write("</graph>\n</graphml>\n")


def _escaped_rows(parts: Iterable[str]) -> Iterator[list[str]]:
    for path in parts:
        with gzip.open(path, "rt", encoding="utf-8", newline="") as lines:
            for row in islice(csv.reader(lines), 1, None):
                yield row if "".join(row).isalnum() else list(map(escape, row))
