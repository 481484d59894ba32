"""Cleans lists that have an entry on each line, and stores the words as a graph with no edges.

    input     Cat                                    a line of a list, as bytes
    map       00003.AAAF  ->  cat  dog               to the reducer of these words' part
              00008.AAAK  ->  in-place  2  1  ...    a list's `Tally`, to one more reducer
    reduce    chunk  ->  ...                         the part's chunks, and then its index
              in-place  ->  950  7  0  ...           the tallies, in a last part of their own

The input may also have records from `tallies.packed`, each with many lines of one list.
"""

from __future__ import annotations

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator

from mrjob.step import MRStep

from wordladder.jobs.kernels.chunks import part_of_word, part_records
from wordladder.jobs.kernels.cleaning import Cleaner
from wordladder.jobs.kernels.partitions import part_of_key, partition_key
from wordladder.jobs.kernels.records import Record
from wordladder.jobs.kernels.spelling import Spelling
from wordladder.jobs.kernels.tallies import CLEAN, IN_PLACE, Tally, unpacked
from wordladder.jobs.support.base import TextJob

_BATCH_BYTES = 1 << 18
_FLAGS = "--strip-accents", "--keep-symbols", "--keep-case", "--drop-proper-names", "--whole-lines"
# Signs of another encoding or format. U+FFFD is one, since Spark puts it in place of invalid bytes.
_DOUBTFUL = re.compile(r"[\0\ufffd]|%PDF-|\{\\rtf")


class LineProtocol:
    """Gives a line whole and undecoded, since a user's file may have tabs and invalid bytes."""

    def read(self, line: bytes) -> tuple[None, bytes]:
        return None, line

    def write(self, _: None, line: bytes) -> bytes:
        return line


class WordsJob(TextJob):
    INPUT_PROTOCOL = LineProtocol  # type: ignore[assignment]

    def configure_args(self) -> None:
        super().configure_args()
        self.add_passthru_arg("--parts", type=int, default=1, help="run one reducer more than this")
        self.add_passthru_arg("--mark", help="the text with which packed records begin")
        # Hadoop splits and expands a task's command, which would change a regular expression.
        self.add_passthru_arg(
            "--pattern-hex", help="the pattern of a line, as UTF-8 in hexadecimal"
        )
        for flag in _FLAGS:
            self.add_passthru_arg(flag, action="store_true")

    def steps(self) -> list[MRStep]:
        return [
            MRStep(
                mapper_init=self.mapper_start,
                mapper=self.mapper_clean_lines,
                mapper_final=self.mapper_emit_tallies,
                reducer=self.reducer_write_part,
            )
        ]

    def mapper_start(self) -> None:
        reducers = self.options.parts + 1
        *self.keys, self.tally_key = (partition_key(part, reducers) for part in range(reducers))
        self.mark = (self.options.mark or "").encode()
        self.tallies: dict[str, Tally] = defaultdict(Tally)
        self.batch = bytearray()

    def mapper_clean_lines(self, _: None, line: bytes) -> Iterable[Record]:
        if self.mark and line.startswith(self.mark):
            text = line.decode(errors="surrogatepass")
            return self._cleaned(*unpacked(self.options.mark, text))
        self.batch += line + b"\n"
        return self._cleaned_batch() if len(self.batch) > _BATCH_BYTES else ()

    def mapper_emit_tallies(self) -> Iterator[Record]:
        yield from self._cleaned_batch()
        for label, tally in self.tallies.items():
            yield self.tally_key, f"{label}\t{tally.to_text()}"

    def reducer_write_part(self, key: str, values: Iterable[str]) -> Iterable[Record]:
        if part_of_key(key) == self.options.parts:
            return _added_tallies(values)
        vertices = defaultdict(list)
        for word in sorted({word for value in values for word in value.split("\t")}):
            vertices[len(word)].append(f"{word}\t\t\t\t")
        return part_records(part_of_key(key), vertices)

    def _cleaned_batch(self) -> list[Record]:
        text, self.batch = self.batch.decode(errors="replace"), bytearray()
        # A very long line may be over the driver's limit for a line.
        if len(text) > 4 * _BATCH_BYTES or _DOUBTFUL.search(text):
            self.tallies[IN_PLACE] = self.tallies[IN_PLACE].plus(Tally(doubts=1))
            return []
        # Hadoop ends a line at a lone carriage return. The runners on one machine do not.
        return self._cleaned(IN_PLACE, text.replace("\r", "\n"))

    def _cleaned(self, label: str, text: str) -> list[Record]:
        options = self.options
        spelling = Spelling(options.strip_accents, options.keep_symbols, options.keep_case)
        pattern = options.pattern_hex and bytes.fromhex(options.pattern_hex).decode()
        cleaner = Cleaner(spelling, options.drop_proper_names, pattern, options.whole_lines)
        words = text.split("\n")[:-1] if label == CLEAN else cleaner.words_of((1, text))
        self.tallies[label] = self.tallies[label].plus(cleaner.tally(len(words)))
        by_part, parts = defaultdict(list), len(self.keys)
        for word in words:
            by_part[part_of_word(word, parts)].append(word)
        return [(self.keys[part], "\t".join(some)) for part, some in by_part.items()]


def _added_tallies(values: Iterable[str]) -> list[Record]:
    totals: dict[str, Tally] = defaultdict(Tally)
    for value in values:
        label, _, counts = value.partition("\t")
        totals[label] = totals[label].plus(Tally.from_text(counts))
    return [(label, totals[label].to_text()) for label in sorted(totals)]


if __name__ == "__main__":
    WordsJob.run()
