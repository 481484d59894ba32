"""Checksums records where they lie, so that a graph on a cluster is checked without fetching it.

map       checksum  ->  the sum over this mapper's share
reduce    checksum  ->  the sum over all

With `--count`, the number of records comes out in the same way, under the key `records`.
"""

from __future__ import annotations

from collections.abc import Iterable, Iterator

from wordladder.jobs.base import TextJob
from wordladder.jobs.kernels.records import Record, checksum


class ChecksumJob(TextJob):
    def configure_args(self) -> None:
        super().configure_args()
        self.add_passthru_arg("--count", action="store_true", help="also count the records")

    def mapper_init(self) -> None:
        self.total = self.records = 0

    def mapper(self, key: str, value: str) -> None:
        self.total += checksum([f"{key}\t{value}\n".encode()])
        self.records += 1

    def mapper_final(self) -> Iterator[Record]:
        yield "checksum", str(self.total)
        if self.options.count:
            yield "records", str(self.records)

    def reducer(self, key: str, totals: Iterable[str]) -> Iterator[Record]:
        yield key, str(sum(map(int, totals)))


if __name__ == "__main__":
    ChecksumJob.run()
