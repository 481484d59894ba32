"""Has the words job clean large lists, and gives their words without holding them."""

from __future__ import annotations

import hashlib
import logging
import os
from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import replace

from wordladder.driver.checkpoints import Checkpoints
from wordladder.driver.storing import part_bytes, parts_for, verified_contents
from wordladder.engines.base import Engine
from wordladder.engines.job_spec import Dataset, JobSpec
from wordladder.engines.scratch import Scratch
from wordladder.errors import CheckFailed, EngineError, InputError
from wordladder.jobs.kernels.records import records_in
from wordladder.jobs.kernels.tallies import CLEAN, IN_PLACE, Tally, packed
from wordladder.jobs.words import WordsJob
from wordladder.readers import limits
from wordladder.readers.entries import Skipped
from wordladder.readers.large_lists import LineList, copied_list, list_in_place
from wordladder.readers.lists import (
    Reading,
    joined_commonness,
    once_each,
    origin_of,
    read_one_list,
    read_word_list,
)
from wordladder.readers.ratings import ListedWords
from wordladder.readers.source import Source, give_note
from wordladder.search.words import Words
from wordladder.store.contents import part_name
from wordladder.store.parts import Parts
from wordladder.store.stored_words import StoredWords
from wordladder.text import in_units

log = logging.getLogger("wordladder")

_WORDS_A_RECORD = 4096


def words_by_job(sources: Sequence[Source], reading: Reading, engine: Engine) -> Words:
    """Gives the words, notes and errors that `read_word_list` would. The sources are read again.

    Tasks first try to read the lists on a cluster where they lie. If they cannot be sure of one,
    the driver decodes the lists and the job runs again.
    """
    if engine.remote:
        try:
            return _words(sources, reading, engine, may_stay=True)
        except _UnreadInPlace as cause:
            log.info("%s, so the driver reads the list itself", cause)
    return _words(sources, reading, engine, may_stay=False)


class _UnreadInPlace(Exception):
    """Tasks could not read a list where it lies."""


class _DriverList:
    """A list of another shape. The driver reads it in memory, and keeps its notes for later."""

    def __init__(self, source: Source, reading: Reading) -> None:
        self.source, self.reading = source, reading
        self.notes: list[str] = []
        self.left_out: list[Skipped] = []
        self.listed, self.skipped = ListedWords([]), 0

    def read(self) -> None:
        source = self.source.noting(self.notes.append)
        reading = replace(self.reading, on_skip=self.reading.on_skip and self.left_out.append)
        try:
            self.listed, self.skipped = read_one_list(source, reading)
        except InputError:
            self.give_notes()
            raise

    def give_notes(self) -> None:
        for message in self.notes:
            give_note(message)
        for skipped in self.left_out:
            if self.reading.on_skip:
                self.reading.on_skip(skipped)


def _words(sources: Sequence[Source], reading: Reading, engine: Engine, may_stay: bool) -> Words:
    digest = hashlib.sha256()
    with engine.scratch.subfolder() as scratch:
        lists = [
            (list_in_place(source, reading) if may_stay else None)
            or copied_list(source, reading, scratch.new_path("text"), digest)
            or _DriverList(source, reading)
            for source in once_each(sources)
        ]
        lined = [each for each in lists if isinstance(each, LineList)]
        stays = any(each.copy is None for each in lined)
        if not stays and sum(each.size for each in lined) <= limits.SMALL_LIST_BYTES:
            return read_word_list(sources, reading)
        others = [each for each in lists if isinstance(each, _DriverList)]
        for other in others:
            other.read()
        job = _job(lists, reading, scratch)
        checkpoints = Checkpoints(engine, None)
        try:
            written = checkpoints.run(job)
        except EngineError:
            if stays:  # a task fails on truncated gzip, and only the driver can say so clearly
                raise _UnreadInPlace("the words job failed") from None
            raise
        tallies = _take_tallies(engine, written, (job.parts or 1) - 1)
        if tallies[IN_PLACE].doubts:
            raise _UnreadInPlace("some lines may not be plain UTF-8")
        skipped = _give_notes(lists, tallies)
    contents = verified_contents(engine, checkpoints, written)
    uri = None if written.files else written.uris[0]
    # The driver never sees all the bytes of a list that stays on the cluster.
    origin = origin_of(sources, "" if stays else digest.hexdigest(), skipped)
    words = StoredWords(
        Parts(contents, _Output(engine, written), "", uri), origin, reading.spelling
    )
    words.commonness = joined_commonness([other.listed for other in others])
    return words


def _job(lists: Sequence[LineList | _DriverList], reading: Reading, scratch: Scratch) -> JobSpec:
    mark = os.urandom(16).hex()
    inputs, lines, size = [], 0, 0
    for number, each in enumerate(lists):
        if isinstance(each, _DriverList):
            lines += len(each.listed.words)
            inputs.append(_written(scratch, mark, CLEAN, _texts_of(each.listed.words)))
            continue
        lines, size = lines + each.lines, size + each.size
        if each.copy is not None:
            texts = (text for _, text in each.entries())
            try:
                inputs.append(_written(scratch, mark, str(number), texts))
            except InputError:  # such as for a FASTQ record that is cut short
                each.give_first_notes()
                raise
        else:
            # The user's files are given only as URIs. The `files` of a dataset may be deleted.
            source = each.file.source
            named = [source] if source.uri else source.parts
            inputs.append(Dataset(source.name, uris=[file.uri for file in named if file.uri]))
    flags = {**vars(reading.spelling), "drop_proper_names": reading.drop_proper_names}
    flags["whole_lines"] = reading.whole_lines
    settings = ["--mark", mark]
    settings += ["--pattern-hex", reading.pattern.encode().hex()] if reading.pattern else []
    settings += [f"--{name.replace('_', '-')}" for name, is_on in flags.items() if is_on]
    return replace(words_job(lines, size), inputs=inputs).with_settings(*settings)


def words_job(lines: int, size: int) -> JobSpec:
    parts = parts_for(lines, size)
    return JobSpec(
        "words job",
        WordsJob,
        [],
        size,
        ["--parts", str(parts)],
        parts=parts + 1,
        detail=f"about {in_units(size)} of text",
        task_bytes=part_bytes(lines, parts),
    )


def _texts_of(words: list[str]) -> Iterator[str]:
    for start in range(0, len(words), _WORDS_A_RECORD):
        yield "\n".join([*words[start : start + _WORDS_A_RECORD], ""])


def _written(scratch: Scratch, mark: str, label: str, texts: Iterator[str]) -> Dataset:
    with open(path := scratch.new_path("lines"), "wb") as file:
        for text in texts:
            file.write(packed(mark, label, text).encode(errors="surrogatepass") + b"\n")
    return Dataset(mark + label, [path])


def _take_tallies(engine: Engine, written: Dataset, last_part: int) -> dict[str, Tally]:
    """Reads the last part and removes it, which leaves only the parts that hold words."""
    if written.files:
        path = written.files.pop()
    else:
        uri = f"{written.uris[0]}/{part_name(last_part)}"
        engine.files_at(uri).download(uri, path := engine.scratch.new_path("tallies"))
        engine.files_at(uri).remove(uri)
    tallies = {label: Tally.from_text(counts) for label, counts in records_in([path])}
    os.remove(path)
    return defaultdict(Tally, tallies)


def _give_notes(lists: Sequence[LineList | _DriverList], tallies: dict[str, Tally]) -> int:
    """Gives each list's notes in turn. The result is the number of entries skipped in all."""
    staying = [each for each in lists if isinstance(each, LineList) and each.copy is None]
    rest, skipped = tallies[IN_PLACE], 0
    for number, each in enumerate(lists):
        if isinstance(each, _DriverList):
            each.give_notes()
            skipped += each.skipped
        elif each.copy is not None:
            skipped += each.give_notes(tallies[str(number)]).skipped
        else:
            # A task cannot tell which file a line is from, so these lists share one tally.
            own = each.give_notes(rest, is_shared=each is not staying[-1])
            rest = rest.minus(own)
            skipped += own.skipped
    return skipped


class _Output:
    """The job's output as a `PartsFolder`. It is private to this run, so nothing replaces it."""

    def __init__(self, engine: Engine, written: Dataset) -> None:
        self._engine, self._uris = engine, written.uris
        self._paths = {part_name(number): path for number, path in enumerate(written.files)}

    def local_path(self, name: str) -> str:
        if name in self._paths:
            return self._paths[name]
        uri, copy = f"{self._uris[0]}/{name}", self._engine.scratch.new_path("fetched")
        self._engine.files_at(uri).download(uri, copy)
        return copy

    def damaged(self, cause: str) -> Exception:
        return CheckFailed(f"the output of the words job is damaged: {cause}")

    def confirm_unchanged(self) -> None:
        pass
