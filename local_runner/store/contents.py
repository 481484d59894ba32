"""What the parts of a stored graph hold, as its manifest records it."""

from __future__ import annotations

from collections.abc import Iterable
from typing import Any, NamedTuple

from wordladder.errors import CheckFailed
from wordladder.jobs.kernels.records import Record


def part_name(number: int) -> str:
    return f"part-{number:05}"


class LengthContents(NamedTuple):
    """The words of one length, in all the parts. `jobs/contents.py` describes the figures."""

    words: int
    edge_ends: int
    size: int  # in bytes
    fingerprint: int
    digest: str


class PartContents(NamedTuple):
    """A part with no words is an empty file, and has no index."""

    size: int = 0
    index_offset: int = 0
    index_crc: str = ""


class Contents(NamedTuple):
    lengths: dict[int, LengthContents]
    parts: list[PartContents]

    @classmethod
    def from_records(cls, records: Iterable[Record], parts: int) -> Contents:
        """Reads the output of the contents job."""
        sums = {key: list(map(int, value.split("\t"))) for key, value in records}
        contents = cls({}, [PartContents()] * parts)
        for key, numbers in sums.items():
            kind, number = key.split()[0], int(key.split()[1])  # as in "length 3" or "index 0"
            if kind == "length":
                words, edge_ends, size, fingerprint, digest = numbers
                figures = LengthContents(words, edge_ends, size, fingerprint, f"{digest:x}")
                contents.lengths[number] = figures
            elif kind == "index":
                offset, size, crc = numbers
                if number >= parts or sums.get(f"chunks {number}", [0]) != [offset]:
                    raise CheckFailed(f"part {number} of the graph does not match its index")
                contents.parts[number] = PartContents(offset + size, offset, f"{crc:08x}")
        return contents

    @classmethod
    def from_json(cls, fields: dict[str, Any]) -> Contents:
        lengths = {int(n): LengthContents(**each) for n, each in fields["lengths"].items()}
        return cls(lengths, [PartContents(**each) for each in fields["parts"]])

    def to_json(self) -> dict[str, Any]:
        lengths = {str(n): self.lengths[n]._asdict() for n in sorted(self.lengths)}
        return {"lengths": lengths, "parts": [part._asdict() for part in self.parts]}
