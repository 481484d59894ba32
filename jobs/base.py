"""What all the jobs share: text records, and a faster loop around mappers and reducers."""

from __future__ import annotations

import gc
import sys
from collections.abc import Iterable, Iterator
from itertools import groupby
from operator import itemgetter

from wordladder.jobs.kernels.moves import Moves
from wordladder.jobs.kernels.records import Record, TextProtocol, read_records, write_records
from wordladder.jobs.startup import import_mrjob

import_mrjob()
from mrjob.job import MRJob  # noqa: E402
from mrjob.options import _add_step_args  # noqa: E402
from mrjob.step import MRStep  # noqa: E402

__all__ = ["MRStep", "TextJob"]


class TextJob(MRJob):  # type: ignore[misc]
    """An MRJob on text records. Nothing here changes what a job computes."""

    INPUT_PROTOCOL = INTERNAL_PROTOCOL = OUTPUT_PROTOCOL = TextProtocol

    def __init__(self, args: list[str] | None = None) -> None:
        given = sys.argv if args is None else args
        self._made_for_task = "--mapper" in given or "--reducer" in given
        super().__init__(args)

    @classmethod
    def run(cls) -> None:
        gc.set_threshold(1_000_000)  # tasks make many small containers, and no cycles
        super().run()

    def configure_args(self) -> None:
        if self._made_for_task:
            # Declaring the runners' 100 options, which no task reads, is most of a small job.
            self.arg_parser.add_argument("args", nargs="*")
            self.arg_parser.set_defaults(help=False)
            _add_step_args(self.arg_parser)
        else:
            super().configure_args()

    def add_moves_arg(self) -> None:
        self.add_passthru_arg(
            "--moves", type=Moves, default=Moves(), help="a comma list of change, insert, anagram"
        )

    def run_mapper(self, step_num: int = 0) -> None:
        write_records(self.stdout, self.map_pairs(self._task_input(), step_num))

    def run_reducer(self, step_num: int = 0) -> None:
        write_records(self.stdout, self.reduce_pairs(self._task_input(), step_num))

    def reduce_pairs(self, pairs: Iterable[Record], step_num: int = 0) -> Iterator[Record]:
        """Like mrjob's, at half the cost for each key. No job here has reducer_init or _final."""
        reducer = self.steps()[step_num]["reducer"]
        value = itemgetter(1)
        for key, records in groupby(pairs, itemgetter(0)):
            yield from reducer(key, map(value, records))

    def _task_input(self) -> Iterator[Record]:
        return read_records(self._read_input() if self.options.args else self.stdin)
