"""A pattern as a value."""

from __future__ import annotations

import difflib
import errno
import operator
import os
import re
import warnings
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, DTypeLike, NDArray

from . import _native, _notebook
from ._identity import Area, Identity

# As it is written, or the path of a rule file.
_Rule = str | os.PathLike[str]

_LIFE = "B3/S23"
_FILE_NAME = re.compile(r"[^\n$!]*\.[A-Za-z]{2,5}")
_LONGEST_NAME = 4096


def _read(source: str | bytes | os.PathLike[str], rule: str | None, entry: str | None) -> _native.Pattern:
    if isinstance(source, bytes):
        return _native.read_bytes(source, rule, entry)
    if not isinstance(source, str | os.PathLike):
        raise TypeError(f"{type(source).__name__} is no name or text; see Pattern.from_numpy and Pattern.from_cells")
    name = os.fspath(source)
    found = _native.read(name, rule, entry) if len(name) <= _LONGEST_NAME else None
    if found is not None:
        return found
    missing = FileNotFoundError(errno.ENOENT, "there is no such file", name)
    if not isinstance(source, str):
        raise missing
    try:
        return _native.read_bytes(source.encode(), rule, entry)
    except ValueError as error:
        if _FILE_NAME.fullmatch(source):
            raise missing from None
        if close := difflib.get_close_matches(source[:_LONGEST_NAME].lower(), _native.built_in_names(), n=1):
            raise ValueError(f"there is no built-in pattern {source!r}; did you mean {close[0]!r}?") from None
        if re.fullmatch(r"[\w' -]+", source):
            raise ValueError(f"{source!r} is no file and no built-in pattern; as a pattern's text, {error}") from None
        raise


def _count(number: int, what: str, least: int = 0) -> int:
    count = operator.index(number)
    if count < least:
        raise ValueError(f"{what} must be at least {least}, and not {count}")
    return count


class Pattern:
    """Cells with a rule and a generation. It never changes: every method gives a new one.

    `p[n]` is the pattern n generations on, `p + q` has the cells of both, `p - q` those that q has not, and `p & q`
    those that q has too. Two patterns are equal if they have the same rule, and the same cells in the same places.
    """

    __slots__ = ("_inner",)
    # Python would otherwise go through p[0], p[1] and so on for ever.
    __iter__ = None

    def __init__(
        self,
        source: str | bytes | os.PathLike[str] | None = None,
        rule: _Rule | None = None,
        *,
        entry: str | None = None,
    ) -> None:
        """Reads a file, a built-in pattern such as "acorn", an apgcode, or a pattern's own text or bytes.

        `rule` replaces its rule, and may be the path of a rule file. `entry` picks a pattern of a zip or a 5S list.
        With no source it is empty. What had to be skipped or guessed comes as a warning.
        """
        rule = None if rule is None else os.fspath(rule)
        self._inner = _native.from_cells([], rule or _LIFE) if source is None else _read(source, rule, entry)
        for warning in self._inner.warnings():
            warnings.warn(warning, stacklevel=2)

    @classmethod
    def _of(cls, inner: _native.Pattern) -> Pattern:
        pattern = object.__new__(cls)
        pattern._inner = inner
        return pattern

    @classmethod
    def from_numpy(
        cls, array: ArrayLike, rule: _Rule = _LIFE, *, at: Sequence[int] | None = None, generation: int = 0
    ) -> Pattern:
        """From states, rows first. `array[0, 0]` is the cell `at`, which is (0, 0) unless it is given.

        A world with edges is centred on (0, 0). An array that would reach past them from there is centred too.
        Under Margolus, B0 and alternating rules it matters whether the generation is odd.
        """
        given = np.asarray(array)
        if given.ndim != 2:
            raise ValueError(f"an array of cells has 2 dimensions, and this has {given.ndim}")
        if given.dtype.kind not in "biuf":
            raise TypeError(f"an array of cells holds numbers, and this holds {given.dtype}")
        with np.errstate(invalid="ignore"):
            states = given.astype(np.uint8, copy=False)
        if given.dtype not in (np.uint8, np.bool_) and not np.array_equal(states, given):
            raise ValueError(f"a state is a whole number from 0 to 255, and not {given[states != given][0]}")
        corner = None if at is None else (at[0], at[1])
        inner = _native.from_rows(states.tobytes(), states.shape[1], os.fspath(rule), corner)
        return cls._of(inner.at_generation(_count(generation, "the generation")))

    @classmethod
    def from_cells(cls, cells: Iterable[Sequence[int]], rule: _Rule = _LIFE, *, generation: int = 0) -> Pattern:
        """From (x, y) of live cells, or (x, y, state). Of a cell that is listed twice, the later state counts."""
        states: dict[tuple[int, int], int] = {}
        for cell in cells:
            if len(cell) not in (2, 3):
                raise ValueError(f"a cell is (x, y) or (x, y, state), and not {cell!r}")
            state = cell[2] if len(cell) == 3 else 1
            if not 0 <= state <= 255:
                raise ValueError(f"a state is a whole number from 0 to 255, and not {state}")
            states[cell[0], cell[1]] = state
        inner = _native.from_cells([(x, y, state) for (x, y), state in states.items()], os.fspath(rule))
        return cls._of(inner.at_generation(_count(generation, "the generation")))

    @property
    def population(self) -> int:
        """The number of cells that are not in state 0."""
        return self._inner.population()

    @property
    def generation(self) -> int:
        """The number of its generation."""
        return self._inner.generation()

    @property
    def bounds(self) -> Area | None:
        """The smallest (x, y, width, height) that holds its cells, or None if it has none."""
        bounds = self._inner.bounds()
        return None if bounds is None else Area(*bounds)

    @property
    def grid(self) -> Area | None:
        """The whole world, if its rule gives it edges all round."""
        grid = self._inner.grid()
        return None if grid is None else Area(*grid)

    @property
    def rule(self) -> str:
        """The rule, with the world's edges."""
        return self._inner.rule()

    @property
    def name(self) -> str | None:
        """The name that its file gives it."""
        return self._inner.name()

    @property
    def density(self) -> float:
        """The share of cells that are not in state 0: of its grid if it has one, and otherwise of its bounds."""
        area = self.grid or self.bounds
        return self.population / (area.width * area.height) if area else 0.0

    def state(self, x: int, y: int) -> int:
        """The state of one cell."""
        return self._inner.state(x, y)

    def cells(self) -> list[tuple[int, int, int]]:
        """(x, y, state) of each cell that is not in state 0, row by row."""
        return self._inner.cells()

    def to_numpy(self, area: Sequence[int] | None = None) -> NDArray[np.uint8]:
        """The states of (x, y, width, height), or else of its bounds, rows first."""
        shown = (self.bounds or Area(0, 0, 0, 0)) if area is None else Area(*area)
        return np.frombuffer(self._inner.rows(shown), np.uint8).reshape(shown.height, shown.width)

    def __array__(self, dtype: DTypeLike | None = None, copy: bool | None = None) -> NDArray[Any]:
        """So that `np.array` and `plt.imshow` take a pattern."""
        return np.asarray(self.to_numpy(), dtype)

    def __getitem__(self, generations: int) -> Pattern:
        """The pattern so many generations on."""
        return self._of(_native.advanced(self._inner, _count(generations, "the number of generations")))

    def populations(self, generations: int, every: int = 1) -> NDArray[np.int64]:
        """The population now, and then after `every`, twice `every` and so on, up to `generations` on."""
        count = _count(generations, "the number of generations") // _count(every, "every", least=1) + 1
        return np.frombuffer(_native.populations(self._inner, count, every), np.int64)

    def densities(self, generations: int, every: int = 1) -> NDArray[np.float64]:
        """As `populations`, as shares of its grid. The rule must give it edges, as "B3/S23:T512,512" does."""
        grid = self.grid
        if grid is None:
            raise ValueError(f"{self.rule} has no edges all round, so its world has no area; add such as :T512,512")
        return self.populations(generations, every) / (grid.width * grid.height)

    def moved(self, x: int, y: int) -> Pattern:
        """So far to the right and down."""
        return self._of(self._inner.moved(x, y))

    def at_origin(self) -> Pattern:
        """Moved so that its bounds begin at (0, 0), which lets shapes be compared.

        In a world with edges they begin at its top left. They may begin a cell on, if the rule repeats every two.
        """
        return self._of(self._inner.at_origin())

    def turned(self, turns: int = 1) -> Pattern:
        """Clockwise about (0, 0) or its grid's middle, by quarters, or among hexagons and triangles by sixths."""
        inner = self._inner
        # Twelve is a whole number of circles in either case.
        for _ in range(abs(turns) % 12):
            inner = inner.turned_clockwise() if turns > 0 else inner.turned_anticlockwise()
        return self._of(inner)

    def flipped_left_right(self) -> Pattern:
        """Mirrored about (0, 0) or its grid's middle."""
        return self._of(self._inner.flipped_left_right())

    def flipped_top_bottom(self) -> Pattern:
        """Mirrored about (0, 0) or its grid's middle."""
        return self._of(self._inner.flipped_top_bottom())

    def cut(self, x: int, y: int, width: int, height: int) -> Pattern:
        """The cells that lie in a rectangle, where they are."""
        return self._of(self._inner.cut((x, y, width, height)))

    def under(self, rule: _Rule) -> Pattern:
        """The same cells under another rule. If they would lie outside its edges, they are centred."""
        inner = _native.under(self._inner, os.fspath(rule))
        for warning in inner.warnings():
            warnings.warn(warning, stacklevel=2)
        return self._of(inner)

    def __add__(self, other: Pattern) -> Pattern:
        """The cells of both, at this one's generation. Where both have a cell, the other's state counts."""
        return self._of(self._inner.joined(other._inner)) if isinstance(other, Pattern) else NotImplemented

    __or__ = __add__

    def __radd__(self, other: int) -> Pattern:
        """So that `sum` works, which starts from 0."""
        return self if other == 0 else NotImplemented

    def __sub__(self, other: Pattern) -> Pattern:
        return self._of(self._inner.without(other._inner)) if isinstance(other, Pattern) else NotImplemented

    def __and__(self, other: Pattern) -> Pattern:
        return self - (self - other) if isinstance(other, Pattern) else NotImplemented

    def __eq__(self, other: object) -> bool:
        return self._inner == other._inner if isinstance(other, Pattern) else NotImplemented

    def __hash__(self) -> int:
        return hash(self._inner)

    def __bool__(self) -> bool:
        return self.population > 0

    def identify(self) -> Identity:
        """What it is as a whole. That may run it for up to 100,000 generations, or about a minute."""
        return Identity(**_native.identify(self._inner))

    def settled(self) -> Pattern | None:
        """The pattern at a generation by which it has settled, or None if that could not be proved."""
        inner = _native.settled(self._inner)
        return None if inner is None else self._of(inner)

    def census(self) -> Census:
        """Counts the objects as they are now: a glider is a glider, even if it is about to hit something."""
        rows, unidentified = _native.census(self._inner)
        return Census([_census_row(row) for row in rows], [Area(*place) for place in unidentified])

    def to_text(self, format: str = "rle") -> str:
        """The text of a file: "rle", "mc", "cells" or "lif"."""
        return self._inner.text(format)

    def save(self, path: str | os.PathLike[str]) -> None:
        """Writes .rle, .mc, .cells or .lif, each with .gz if wanted. What the format cannot keep comes as a warning."""
        loss = self._inner.save(path)
        if loss:
            warnings.warn(loss, stacklevel=2)

    def to_png(self, size: Sequence[int] | None = None, theme: str | None = None) -> bytes:
        """A picture, fitted in (width, height) if that is given, in one of the window's themes."""
        if not self:
            raise ValueError("there are no cells to draw")
        sides = None if size is None else (_count(size[0], "a width", least=1), _count(size[1], "a height", least=1))
        return self._inner.png(sides, theme)

    def __reduce__(self) -> tuple[Callable[[bytes], Pattern], tuple[bytes]]:
        return _unpickled, (self.to_text("mc").encode(),)

    def __repr__(self) -> str:
        name = f" {self.name!r}" if self.name else ""
        return f"<Pattern{name}: population {self.population:,} at generation {self.generation:,} of {self.rule}>"

    def _repr_mimebundle_(self, include: object = None, exclude: object = None) -> dict[str, str]:
        return _notebook.views_of(self._inner)


@dataclass(frozen=True)
class CensusRow:
    """The objects of one kind."""

    identity: Identity
    example: Pattern
    places: list[Area]

    @property
    def count(self) -> int:
        """How many there are."""
        return len(self.places)


@dataclass(frozen=True)
class Census:
    """What a pattern is made of."""

    rows: list[CensusRow]
    """The commonest first."""
    unidentified: list[Area]
    """The parts that were not found to be periodic."""

    def counts(self) -> dict[str, int]:
        """How many there are of each object, by its name, or else its apgcode, or else its description.

        Any parts that were not identified are counted last, as "unidentified".
        """
        counts: dict[str, int] = {}
        for row in self.rows:
            key = row.identity.name or row.identity.apgcode or row.identity.description
            counts[key] = counts.get(key, 0) + row.count
        return counts | ({"unidentified": len(self.unidentified)} if self.unidentified else {})


def _census_row(row: dict[str, Any]) -> CensusRow:
    return CensusRow(Identity(**row["identity"]), Pattern._of(row["example"]), [Area(*at) for at in row["places"]])


def _unpickled(macrocell: bytes) -> Pattern:
    return Pattern._of(_native.read_bytes(macrocell, None, None))
