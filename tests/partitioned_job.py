"""A job that chooses each record's part: a word goes to the part that its length names."""

from wordladder.jobs.kernels.partitions import partition_key
from wordladder.jobs.support.base import TextJob

PARTS = 5


class PartitionedJob(TextJob):
    def mapper(self, word, _):
        yield partition_key(len(word), PARTS), word

    def reducer(self, _, words):
        for word in sorted(words):
            yield word, ""


if __name__ == "__main__":
    PartitionedJob.run()
