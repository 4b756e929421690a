"""The soup search."""

import operator
import os
from dataclasses import dataclass

from . import _native
from ._identity import Identity
from ._pattern import Pattern, _count, _Rule


@dataclass(frozen=True)
class Find:
    """One kind of object that soups have left."""

    identity: Identity
    count: int
    example: Pattern
    soup: int
    """The number of the first soup that made it, for `Search.soup`."""


class Search:
    """Runs random soups under a rule, on all cores, and counts the objects that they leave.

    The same seed gives the same results on any machine. A seed that is a text gives Catagolue's soups. The symmetry
    is such as "C1", "C2_4" or "D8_1".
    """

    def __init__(self, rule: _Rule = "B3/S23", seed: int | str = 0, symmetry: str = "C1") -> None:
        if not isinstance(seed, str) and not 0 <= operator.index(seed) < 2**64:
            raise ValueError("a seed is a number from 0 to 2^64 - 1, or a text")
        self._inner = _native.Search(os.fspath(rule), seed, symmetry)

    def run(self, soups: int) -> list[Find]:
        """Runs so many more soups, and gives all finds so far. After Ctrl+C, what was found is kept."""
        self._inner.run(_count(soups, "the number of soups"))
        return self.finds()

    def finds(self) -> list[Find]:
        """The commonest first."""
        return [
            Find(Identity(**find["identity"]), find["count"], Pattern._of(find["example"]), find["soup"])
            for find in self._inner.finds()
        ]

    @property
    def soups_run(self) -> int:
        """How many have been run. They are numbered from 0."""
        return self._inner.soups_run()

    @property
    def unsettled_count(self) -> int:
        """How many soups did not settle."""
        return self._inner.unsettled_count()

    def soup(self, number: int) -> Pattern:
        """The soup with this number, at generation 0."""
        return Pattern._of(self._inner.soup(_count(number, "a soup's number")))
