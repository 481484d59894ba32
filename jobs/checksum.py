"""Checksums records where they lie. The manifest of a format 1 graph has this sum for each table.

map       checksum  ->  the sum over this mapper's share
reduce    checksum  ->  the sum over all
"""

from __future__ import annotations

from collections.abc import Iterable, Iterator

from wordladder.jobs.base import TextJob
from wordladder.jobs.kernels.records import Record, checksum


class ChecksumJob(TextJob):
    def mapper_init(self) -> None:
        self.total = 0

    def mapper(self, key: str, value: str) -> None:
        self.total += checksum([f"{key}\t{value}\n".encode()])

    def mapper_final(self) -> Iterator[Record]:
        yield "checksum", str(self.total)

    def reducer(self, key: str, totals: Iterable[str]) -> Iterator[Record]:
        yield key, str(sum(map(int, totals)))


if __name__ == "__main__":
    ChecksumJob.run()
