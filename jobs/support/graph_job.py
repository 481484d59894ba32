"""The base class of the jobs that read the graph. They take its tables, or its stored parts."""

from __future__ import annotations

from collections.abc import Iterable
from itertools import chain, islice

from wordladder.jobs.kernels.chunks import CHUNK, DAMAGED, INDEX, read_chunk
from wordladder.jobs.kernels.graph_records import table_lines
from wordladder.jobs.kernels.records import Record, Records, files_checksum, lines_of
from wordladder.jobs.support.base import TextJob

STORED_LENGTHS = "--stored-lengths"


class GraphJob(TextJob):
    """The first mapper sees a stored graph's chunks as the records that they were made from."""

    READS_LABELS = False  # whether the job needs the components table as well as the adjacency
    SKIPS_ALOOF = False  # whether the job ignores the words that have no neighbours
    OTHER_INPUT: str | None = None  # the key of any input records that are not the graph's
    SIDE_FILES: tuple[str, ...] = ()  # the names of the options that give files to every task

    def configure_args(self) -> None:
        super().configure_args()
        self.add_passthru_arg(
            STORED_LENGTHS, action="append", help="for stored parts: a comma list, or all"
        )
        for name in self.SIDE_FILES:
            self.add_file_arg(f"--{name}", action="append", default=[], help="a side file")
        self.add_passthru_arg("--checksums", help="the CRC of each side file, as a comma list")

    def confirm_side_files(self) -> None:
        """An engine that mixed up two files would otherwise give a wrong answer, silently."""
        if self.options.checksums:
            for name, expected in zip(self.SIDE_FILES, self.options.checksums.split(",")):
                if files_checksum(getattr(self.options, name)) != int(expected):
                    raise ValueError(f"the files of --{name} are not the ones that were sent")

    def map_pairs(self, pairs: Iterable[Record], step_num: int = 0) -> Iterable[Record]:
        if step_num == 0:
            rest = iter(lines_of(pairs))
            first = list(islice(rest, 1))
            pairs = Records(lines := chain(first, rest))
            if self.options.stored_lengths or (first and first[0].startswith((CHUNK, INDEX))):
                pairs = Records(chain.from_iterable(map(self._unpacked, lines)))
        return super().map_pairs(pairs, step_num)

    def _unpacked(self, line: str) -> Iterable[str]:
        key, _, value = line.partition("\t")
        if key != CHUNK:
            if key not in (INDEX, self.OTHER_INPUT):
                raise ValueError(DAMAGED)
            return [] if key == INDEX else [line]
        header, vertices = read_chunk(value)
        lengths = ",".join(self.options.stored_lengths or ["all"]).split(",")
        if "all" not in lengths and str(header.length) not in lengths:
            return []
        if self.SKIPS_ALOOF:
            vertices = [vertex for vertex in vertices if vertex[-1] != "\t"]
        return table_lines(vertices, self.READS_LABELS)
