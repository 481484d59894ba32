"""The lists that ship with the package. They are known to be clean, so they skip the readers."""

from __future__ import annotations

import hashlib
import os
from collections.abc import Iterator, Mapping

import wordladder.input
from wordladder.jobs.kernels.spelling import Spelling
from wordladder.search.words import Commonness, Origin, WordList

# SCOWL's levels run from 10, the commonest words, to 60 here. The next level after 20 already has
# words that a player would call obscure, such as `wises`, `bents` and `awing`.
FAMILIAR_LEVEL = 20
_FOLDER = os.path.dirname(wordladder.input.__file__)
BUNDLED_PATH = os.path.join(_FOLDER, "scowl-60.tsv")


def bundled_word_list(spelling: Spelling) -> WordList:
    """SCOWL up to size 60. Its words are a to z only, which every spelling leaves as they are."""
    with open(BUNDLED_PATH, "rb") as file:
        data = file.read()
    words = data.translate(None, b"\t0123456789").decode("ascii").split()[1:]
    origin = Origin(os.path.basename(BUNDLED_PATH), hashlib.sha256(data).hexdigest())
    return WordList(words, origin, spelling, Commonness(_Levels(data), FAMILIAR_LEVEL))


class _Levels(Mapping[str, int]):
    """Each word's level, read only when asked for, as most commands never do."""

    def __init__(self, data: bytes) -> None:
        self._data = data
        self._read: dict[str, int] = {}

    @property
    def _levels(self) -> dict[str, int]:
        if not self._read:
            cells = self._data.decode("ascii").split()[2:]
            self._read = dict(zip(cells[::2], map(int, cells[1::2]), strict=True))
        return self._read

    def __getitem__(self, word: str) -> int:
        return self._levels[word]

    def __iter__(self) -> Iterator[str]:
        return iter(self._levels)

    def __len__(self) -> int:
        return len(self._levels)
