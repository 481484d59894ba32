"""Finds the one list in a zip archive. An xlsx workbook is a zip archive too."""

from __future__ import annotations

import lzma
import posixpath
import re
import shlex
import tempfile
import zlib
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import replace
from functools import partial
from zipfile import BadZipFile, ZipFile

from wordladder.forks import no_fork
from wordladder.readers.compression import check_expansion
from wordladder.readers.entries import Skipped
from wordladder.readers.list_file import ListFile
from wordladder.readers.list_sources import affix_name
from wordladder.readers.source import BLOCK_BYTES, Source
from wordladder.text import excerpt

# Files that come with a list: the system's own, and those that describe the list.
_NO_LIST = re.compile(r"(?i)(^|/)(\.[^./]|__MACOSX/|(readme|licen[cs]e|copying|changelog)[^/]*$)")
# What `zipfile` and its decompressors raise for bad data.
_DAMAGE = (BadZipFile, zlib.error, lzma.LZMAError, EOFError, OSError, ValueError, OverflowError)


@contextmanager
def list_in_archive(file: ListFile, source: Source, blocks: Iterable[bytes]) -> Iterator[Source]:
    """The list, as a source of text. `source` is the archive, which is one part of `file`."""

    def choose(names: Sequence[str], others: Iterable[str], noun: str) -> str:
        wanted = None if file.is_side_list and len(names) == 1 else file.reading.member
        chosen = _chosen(source, names, wanted, noun)
        unread = [name for name in (*names, *others) if name not in (chosen, affix_name(chosen))]
        file.unread += [Skipped(source.name, None, name, "other_file") for name in unread]
        return chosen

    # An archive is read from its end, which a pipe or a download does not allow.
    with tempfile.TemporaryFile() as copy:
        copy.writelines(blocks)
        size = copy.tell()
        with _clear_errors(source):
            archive = ZipFile(copy)
        # `zipfile` never gives more bytes than the archive declares.
        check_expansion(source, size, sum(each.file_size for each in archive.infolist()))
        names = [name for name in archive.namelist() if not name.endswith("/")]
        if "xl/workbook.xml" in names:
            with no_fork:
                from wordladder.readers.workbooks import sheet_as_text
            yield sheet_as_text(source, copy, size, partial(choose, others=(), noun="sheet"))
            return
        if "[Content_Types].xml" in names or "mimetype" in names:
            raise source.error("is an Office file, but not xlsx; save it as xlsx, CSV or text")
        if len(set(names)) < len(names):
            raise source.error("has two files with one name; unpack it")
        beside = set(map(affix_name, names))
        lists = [name for name in names if not _NO_LIST.search(name) and name not in beside]
        name = choose(lists, [name for name in names if name not in lists], "file")

        def member(name: str) -> Source:
            content = partial(_blocks_of, source, archive, name)
            return Source(f"{source.name}/{name}", None, open_blocks=content)

        affixes = member(affix_name(name)) if affix_name(name) in names else None
        yield replace(member(name), affixes=affixes)


def _chosen(source: Source, names: Sequence[str], wanted: str | None, noun: str) -> str:
    if not names:
        raise source.error(f"has no {noun} with a list in it")
    found = [name for name in names if name == wanted]
    found = found or [name for name in names if wanted in (None, posixpath.basename(name))]
    if len(found) == 1:
        return found[0]
    cause = f"more than one {noun}" if found else f"no {noun} {excerpt(wanted or '')}"
    raise source.error(
        f"has {cause}; choose among {', '.join(map(excerpt, names[:10]))}, as in"
        f" --member {shlex.quote(names[0])}"
    )


def _blocks_of(source: Source, archive: ZipFile, name: str) -> Iterator[bytes]:
    with _clear_errors(source):
        # Damaged data can expand to nonsense, and the checksum shows that only at the end.
        with archive.open(name) as member:
            while member.read(BLOCK_BYTES):
                pass
        with archive.open(name) as member:
            yield from iter(partial(member.read, BLOCK_BYTES), b"")


@contextmanager
def _clear_errors(source: Source) -> Iterator[None]:
    try:
        yield
    except _DAMAGE:
        raise source.error("the zip data is damaged or truncated; get the file again") from None
    except RuntimeError:
        raise source.error(
            "is a zip archive that is encrypted, or packed in a rare way; unpack it"
        ) from None
