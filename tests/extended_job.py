"""A job that uses the parts of mrjob that ours do not."""

from pathlib import Path

from mrjob.step import MRStep

from wordladder.jobs.kernels.records import TextProtocol
from wordladder.jobs.support.base import TextJob

from mrjob.job import MRJob  # isort: skip
from mrjob.protocol import JSONProtocol  # isort: skip


class PlainJob(MRJob):
    INPUT_PROTOCOL = INTERNAL_PROTOCOL = OUTPUT_PROTOCOL = TextProtocol


class Letters:
    """Counts words by their first letter, and leaves out `d`."""

    OUTPUT_PROTOCOL = JSONProtocol

    def steps(self):
        return [
            MRStep(
                mapper=self.mapper_first_letter,
                combiner=self.combiner_add,
                reducer_init=self.reducer_start,
                reducer=self.reducer_add,
                reducer_final=self.reducer_end,
            ),
            MRStep(reducer=self.reducer_as_number),
        ]

    def mapper_first_letter(self, word, _):
        self.increment_counter("letters", "words")
        yield word[:1], "1"

    def combiner_add(self, letter, counts):
        yield letter, str(sum(map(int, counts)))

    def reducer_start(self):
        self.letters = 0
        return [("init", "0")]

    def reducer_add(self, letter, counts):
        self.letters += 1
        return None if letter == "d" else self.combiner_add(letter, counts)

    def reducer_end(self):
        self.increment_counter("letters", "letters", self.letters)
        yield "final", str(self.letters)

    def reducer_as_number(self, key, counts):
        yield key, sum(map(int, counts))


class OnPlainJob(Letters, PlainJob):
    pass


class OnTextJob(Letters, TextJob):
    pass


class ReadsRunnerOption(TextJob):
    def configure_args(self):
        super().configure_args()
        self.pass_arg_through("--runner")

    def mapper(self, word, _):
        yield word, self.options.runner


class ReadsWholeFiles(TextJob):
    def mapper_raw(self, path, _uri):
        yield "lines", str(Path(path).read_text().count("\n"))


if __name__ == "__main__":
    OnTextJob.run()
