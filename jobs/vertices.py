"""Exports every word as CSV, with its degree and its component.

    input     cat  ->  bat  cot               the graph
              cat  ->  (empty)  bat  4493     and its component labels
    map       cat  ->  2                      the degree; a label passes through
    reduce    cat,3,2,bat,4493

A component is named by its first word. A word with no neighbours is a component of its own.
"""

from __future__ import annotations

from collections.abc import Iterable

from wordladder.jobs.base import MRStep
from wordladder.jobs.csv_job import CsvJob, Rows
from wordladder.jobs.kernels.csv_cells import exact_cell
from wordladder.jobs.kernels.records import Record


class VerticesJob(CsvJob):
    HEADER = "id,length,degree,component,component_size"
    READS_LABELS = True

    def steps(self) -> list[MRStep]:
        return [MRStep(mapper=self.mapper_count_neighbours, reducer=self.reducer_write_vertex)]

    def mapper_count_neighbours(self, word: str, value: str) -> Iterable[Record]:
        is_label = value.startswith("\t")
        return [(word, value if is_label else str(value.count("\t") + bool(value)))]

    def reducer_write_vertex(self, word: str, values: Iterable[str]) -> Rows:
        *labels, degree = sorted(values)
        if len(labels) != (degree != "0") or not degree.isdigit():
            raise ValueError(f"the graph and its components disagree about {word}")
        _, component, size = labels[0].split("\t") if labels else ("", word, "1")
        yield None, f"{exact_cell(word)},{len(word)},{degree},{exact_cell(component)},{size}"


if __name__ == "__main__":
    VerticesJob.run()
