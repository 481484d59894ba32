"""Adds up the outputs of an all-pairs job that was run in pieces. It is that job's last step."""

from __future__ import annotations

from mrjob.step import MRStep

from wordladder.jobs.all_pairs import AllPairsJob


class AllPairsSumJob(AllPairsJob):
    def steps(self) -> list[MRStep]:
        return [MRStep(reducer=self.reducer_add_up)]


if __name__ == "__main__":
    AllPairsSumJob.run()
