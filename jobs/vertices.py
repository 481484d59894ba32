"""Exports every word as CSV, with its degree and its component.

    input     cat  ->  bat  cot               the graph
              cat  ->  (empty)  bat  4493     and its component labels
    map       00003.AAAF  ->  cat  2          the degree, and the label, go to the word's part
    reduce    cat,3,2,bat,4493

Each part is sorted. A component is named by its first word. A word with no neighbours is a
component of its own.
"""

from __future__ import annotations

from collections.abc import Iterable

from mrjob.step import MRStep

from wordladder.jobs.kernels.csv_cells import exact_cell
from wordladder.jobs.kernels.records import Record
from wordladder.jobs.support.csv_job import CsvJob, Rows


class VerticesJob(CsvJob):
    HEADER = "id,length,degree,component,component_size"
    READS_LABELS = True

    def steps(self) -> list[MRStep]:
        return [
            MRStep(
                mapper_init=self.mapper_make_keys,
                mapper=self.mapper_count_neighbours,
                reducer=self.reducer_write_vertices,
            )
        ]

    def mapper_count_neighbours(self, word: str, value: str) -> Iterable[Record]:
        is_label = value.startswith("\t")
        return [
            self.parts.record(word, value if is_label else str(value.count("\t") + bool(value)))
        ]

    def reducer_write_vertices(self, _part: str, records: Iterable[str]) -> Rows:
        """Sorting puts a word's label just before its degree."""
        label: list[str] = []
        for record in sorted(records):
            word, degree, *rest = record.split("\t")
            if rest:
                label = [word, *rest]
                continue
            labelled, component, size = label or (word, word, "1")
            if labelled != word or bool(label) != (degree != "0"):
                raise ValueError(f"the graph and its components disagree about {word}")
            yield None, f"{exact_cell(word)},{len(word)},{degree},{exact_cell(component)},{size}"
            label = []


if __name__ == "__main__":
    VerticesJob.run()
