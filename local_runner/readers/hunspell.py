"""Gives the entries of a Hunspell dictionary: its stems, and with `--affixes` their forms."""

from __future__ import annotations

import re
import shlex
from collections.abc import Iterable, Iterator
from itertools import islice

from wordladder.jobs.kernels.cleaning import content_of
from wordladder.readers.affixes import Affixes
from wordladder.readers.entries import Entries, Sieve
from wordladder.readers.unpacking import Line, Passage

_Stem = tuple[int, str, str]  # its line, its text and its flags

# Notes on a stem begin at a tab, or at a field's name such as `po:`.
_NOTES = re.compile(r"\t| [a-z]{2}:")
_FLAGS = re.compile(r"(?<!\\)/(\S*)")
_BATCH_FORMS = 8192


def hunspell_entries(
    passages: Iterable[Passage], affixes: Affixes | None, sieve: Sieve
) -> Iterator[Entries]:
    stems, makes_forms = list(_stems(passages)), sieve.reading.affixes is not None
    if not makes_forms and sieve.reading.role == "list" and any(flags for _, _, flags in stems):
        path = shlex.quote(affixes.source.path) if affixes and affixes.source.path else "FILE.aff"
        sieve.note(
            "read as a Hunspell dictionary, which holds stems only; for plurals and other forms,"
            f" add --affixes {path}"
        )
    if not affixes:
        yield Entries([line for line, _, _ in stems], [stem for _, stem, _ in stems])
        return
    if makes_forms or affixes.needs_affix:
        affixes.read_rules()
    forms = _allowed(stems, affixes, makes_forms, sieve)
    while batch := list(islice(forms, _BATCH_FORMS)):
        yield Entries([line for line, _ in batch], [affixes.written(form) for _, form in batch])


def _stems(passages: Iterable[Passage]) -> Iterator[_Stem]:
    is_first = True
    for number, text in (line for passage in passages for line in passage.lines()):
        # A line that begins with a tab or a slash is a comment. Some licences are written so.
        if not text.startswith(("\t", "/")) and (content := content_of(text)):
            if not (is_first and re.fullmatch(r"\d+(\s.*)?", content)):  # the count of stems
                stem, flags, *_ = *_FLAGS.split(_NOTES.split(content, 1)[0], 1), ""
                yield number, stem.replace("\\/", "/"), flags
            is_first = False


def _allowed(
    stems: list[_Stem], affixes: Affixes, makes_forms: bool, sieve: Sieve
) -> Iterator[Line]:
    """The stems and forms that are words by themselves, each with its line."""
    flagged = [(line, affixes.bare(stem), affixes.flags_of(flags)) for line, stem, flags in stems]
    banned = [(x, flags) for _, x, flags in flagged if makes_forms and flags & affixes.forbidden]
    # A forbidden stem takes its forms with it, even if another stem's rules make them too.
    banned_forms = {form for stem, flags in banned for form in (stem, *affixes.forms(stem, flags))}
    for line, stem, flags in flagged:
        if flags & affixes.forbidden:
            sieve.leave_out(stem, line, "forbidden")
        elif flags & affixes.only_in_compound:
            sieve.leave_out(stem, line, "only_in_compound")
        else:
            if flags & affixes.needs_affix and not affixes.is_own_form(stem, flags):
                sieve.leave_out(stem, line, "needs_affix")
            else:
                yield line, stem
            for form in sorted(set(affixes.forms(stem, flags))) if makes_forms and flags else ():
                if form in banned_forms:
                    sieve.leave_out(form, line, "forbidden")
                else:
                    yield line, form
