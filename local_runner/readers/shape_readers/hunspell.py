"""Reads a Hunspell dictionary: its stems, and with `--affixes` the forms that its rules make."""

from __future__ import annotations

import re
import shlex
from collections.abc import Iterator

from wordladder.readers import limits
from wordladder.readers.affixes import Affixes
from wordladder.readers.entries import Sieve
from wordladder.readers.list_file import ListFile
from wordladder.readers.passages import lines_of
from wordladder.readers.ratings import ListedWords

# Notes on a stem begin at a tab, or at a field's name such as `po:`.
_NOTES = re.compile(r"\t| [a-z]{2}:")
_FLAGS = re.compile(r"(?<!\\)/(\S*)")


def read_hunspell(file: ListFile, sieve: Sieve) -> ListedWords:
    stems, affixes = list(_stems(file, sieve)), file.affixes
    makes_forms = file.reading.affixes is not None
    if not (makes_forms or file.is_side_list):  # --affixes is only for the word list
        path = shlex.quote(affixes.source.path) if affixes and affixes.source.path else "FILE.aff"
        file.source.note(
            "read as a Hunspell dictionary, which holds stems only; for plurals and other forms,"
            f" add --affixes {path}"
        )
    if not affixes:
        return ListedWords([word for line, stem, _ in stems for word in sieve.words_in(stem, line)])
    if makes_forms or affixes.needs_affix:
        affixes.read_rules()
    words = []
    for count, (line, form) in enumerate(_allowed(stems, affixes, makes_forms, sieve)):
        if count > limits.FILE_LINES:
            raise file.source.error(
                f"has more than {limits.FILE_LINES:,} forms, which is the limit; leave out"
                " --affixes to read its stems"
            )
        if word := sieve.word_of(affixes.written(form), line):
            words.append(word)
    return ListedWords(words)


def _stems(file: ListFile, sieve: Sieve) -> Iterator[tuple[int, str, str]]:
    """Each stem, with its line and its flags."""
    is_first = True
    for number, text in lines_of(file.passages):
        # A line that begins with a tab or a slash is a comment. Some licences are written so.
        if text.startswith(("\t", "/")):
            sieve.leave_out(text, number, "comment")
        elif content := sieve.content(text, number):
            if is_first and re.fullmatch(r"\d+(\s.*)?", content):
                sieve.leave_out(content, number, "header")
            else:
                entry = _NOTES.split(content, maxsplit=1)[0]
                stem, flags, *_ = *_FLAGS.split(entry, maxsplit=1), ""
                read = len(stem) + (stem != entry) + len(flags)
                sieve.leave_out(content[read:], number, "definition")
                yield number, stem.replace("\\/", "/"), flags
            is_first = False


def _allowed(
    stems: list[tuple[int, str, str]], affixes: Affixes, makes_forms: bool, sieve: Sieve
) -> Iterator[tuple[int, str]]:
    """The stems and forms that are words by themselves, each with its line."""
    flagged = [(line, stem, affixes.flags_of(flags)) for line, stem, flags in stems]
    banned = [
        (stem, flags) for _, stem, flags in flagged if makes_forms and flags & affixes.forbidden
    ]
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
