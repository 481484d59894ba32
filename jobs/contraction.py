"""The second half of a pass of contraction: each node merges into one of its leaders.

Contraction finds the components of a graph that is too large for the components job. A node stands
for some words, its members, that are known to be connected. At first each word is a node. In every
pass the joining job gives each node a leader for each mapper that saw it, and this job then leaves
only leaders as nodes. The driver repeats passes until the links fit one task, and then runs the
labelling job. The method follows Łącki and others, "Connected Components at Scale via Local
Contractions" (2018).

    input     17    ->  cot  bat                     a node and one of its leaders
              17    ->  (empty)  cot  cot  cog       a node and some of its members
    reduce    5     ->  (empty)  bat  cot  cog       the members, which now belong to the leader
              LINK  ->  bat  dog                     leaders that shared a node, for the next pass

The numbers are batches of nodes (`kernels/batches.py`). With `--first`, a node is its only member.
"""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterable, Iterator
from zlib import crc32

from mrjob.step import MRStep

from wordladder.jobs.kernels.batches import SEPARATOR, in_batches, in_shares
from wordladder.jobs.kernels.groups import joined
from wordladder.jobs.kernels.records import Record
from wordladder.jobs.kernels.spool import Spool
from wordladder.jobs.support.base import TextJob

# It is a control character, which no word can have.
LINK = "\x1d"
# The members of one node can be more than a task could hold. The others wait on disk.
RECORDS_HELD = 20


def with_leaders(groups: Iterable[str], batches: int) -> Iterator[Record]:
    """Sends each node to its batch, with the leader of its group."""
    nodes, lines = list[str](), list[str]()
    for group in groups:
        some = group.split("\t")
        # Chosen by a hash. In alphabetical order, a long path could lose only one node in a pass.
        leader = min(some[:8], key=lambda node: crc32(node.encode()))
        nodes += some
        lines += [f"{node}\t{leader}" for node in some]
    return in_batches(nodes, lines, batches)


def members_in(records: Iterable[str]) -> Iterator[list[str]]:
    """Each node, and the text of some of its members."""
    return (line.split("\t", 2)[1:] for record in records for line in record.split(SEPARATOR))


class ContractionJob(TextJob):
    def configure_args(self) -> None:
        super().configure_args()
        self.add_batches_arg()
        self.add_passthru_arg("--first", action="store_true", help="each node is one word")

    def steps(self) -> list[MRStep]:
        return [MRStep(mapper=self.mapper_drop_old_links, reducer=self.reducer_merge_into_leaders)]

    def mapper_drop_old_links(self, batch: str, value: str) -> Iterable[Record]:
        return () if batch == LINK else [(batch, value)]

    def reducer_merge_into_leaders(self, _batch: str, values: Iterable[str]) -> Iterator[Record]:
        leader_of, links = dict[str, str](), set[tuple[str, str]]()
        members = Spool[str](RECORDS_HELD)
        for value in values:
            if value[0] == "\t":
                members.append(value)
            else:
                fields = value.replace(SEPARATOR, "\t").split("\t")
                chosen = map(leader_of.setdefault, fields[::2], leaders := fields[1::2])
                links.update(zip(chosen, leaders))
        for linked in joined([f"{one}\t{other}" for one, other in links if one != other]):
            yield LINK, linked
        if self.options.first:
            yield from self._moved(zip(leader_of, leader_of), leader_of)
        for some in in_shares(members, self.characters_at_once()):
            yield from self._moved(members_in(some), leader_of)

    def _moved(
        self, members: Iterable[Iterable[str]], leader_of: dict[str, str]
    ) -> Iterator[Record]:
        members_of = defaultdict(list)
        for node, text in members:
            members_of[leader_of.get(node, node)].append(text)
        lines = ("\t".join(["", leader, *texts]) for leader, texts in members_of.items())
        return in_batches(members_of, lines, self.options.batches)


if __name__ == "__main__":
    ContractionJob.run()
