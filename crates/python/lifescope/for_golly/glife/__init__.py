"""The helpers that Golly's scripts import as `glife`. Their names are Golly's, and so are not Python's usual ones."""

from __future__ import annotations

import re
import sys as sys  # Scripts expect `from glife import *` to bring it, and `time`.
from collections.abc import Iterable, Sequence
from time import time as time
from typing import Any

import golly

Matrix = Sequence[int]
Transform = tuple[int, int, Matrix]

inside, outside = 0, 1
left_right, top_bottom, up_down = 0, 1, 1
clockwise, anticlockwise = 0, 1
draw, pick, select, move, zoomin, zoomout = "Draw", "Pick", "Select", "Move", "Zoom In", "Zoom Out"

identity = (1, 0, 0, 1)
flip = (-1, 0, 0, -1)
flip_x = (-1, 0, 0, 1)
flip_y = (1, 0, 0, -1)
swap_xy = (0, 1, 1, 0)
swap_xy_flip = (0, -1, -1, 0)
rcw = (0, -1, 1, 0)
rccw = (0, 1, -1, 0)


def rule(text: str = "B3/S23") -> None:
    golly.setrule(text)


def description(text: str) -> None:
    for line in text.split("\n"):
        print("#D", line)


def validint(text: str) -> bool:
    """Whether it is a whole number, with or without commas."""
    return re.fullmatch(r"[+-]?[0-9]+", text.replace(",", "")) is not None


def getposint() -> tuple[int, int]:
    x, y = golly.getpos()
    return int(x), int(y)


def setposint(x: int, y: int) -> None:
    golly.setpos(str(x), str(y))


def getstring(prompt: str) -> str:
    return str(golly.getstring(prompt))


def compose(first: Transform, second: Transform) -> Transform:
    """Each is (x, y, matrix). Gives the one that does the first and then the second."""
    x, y, (a, b, c, d) = first
    right, down, (xx, xy, yx, yy) = second
    matrix = (xx * a + xy * c, xx * b + xy * d, yx * a + yy * c, yx * b + yy * d)
    return right + xx * x + xy * y, down + yx * x + yy * y, matrix


class rect(list[int]):
    """[x, y, width, height], or [], with names for its sides."""

    def __init__(self, box: Iterable[int] = ()) -> None:
        super().__init__(box)
        self.empty = len(self) == 0
        if self.empty:
            return
        if len(self) != 4:
            raise TypeError("a rectangle is empty, or has x, y, a width and a height")
        self.x = self.left = self[0]
        self.y = self.top = self[1]
        self.wd = self.width = self[2]
        self.ht = self.height = self[3]
        if self.width <= 0 or self.height <= 0:
            raise ValueError("a rectangle's width and height must be above 0")
        self.right = self.left + self.width - 1
        self.bottom = self.top + self.height - 1

    def visible(self) -> bool:
        return bool(golly.visrect(self))


class pattern(list[int]):
    """A list of cells that can be moved, joined and run."""

    def __init__(self, source: str | Iterable[int] = (), x0: int = 0, y0: int = 0, A: Matrix = identity) -> None:
        make = golly.parse if isinstance(source, str) else golly.transform
        super().__init__(make(source, x0, y0, *A))

    def __add__(self, other: list[int]) -> pattern:  # type: ignore[override]
        return pattern(golly.join(self, other))

    def __iadd__(self, other: Iterable[int]) -> pattern:  # type: ignore[override]
        # A list would just grow, which is wrong for cells with states.
        self[:] = golly.join(self, other)
        return self

    def __getitem__(self, generations: Any) -> Any:
        """A number runs it. A slice gives part of the list."""
        return super().__getitem__(generations) if isinstance(generations, slice) else self.evolve(generations)

    def __call__(self, x: int, y: int, A: Matrix = identity) -> pattern:
        return pattern(self, x, y, A)

    def translate(self, x: int, y: int) -> pattern:
        return self(x, y)

    def apply(self, A: Matrix) -> pattern:
        return self(0, 0, A)

    def evolve(self, generations: int) -> pattern:
        return pattern(golly.evolve(self, generations))

    def put(self, x: int = 0, y: int = 0, A: Matrix = identity) -> None:
        golly.putcells(self, x, y, *A)

    def display(self, title: str = "untitled", x: int = 0, y: int = 0, A: Matrix = identity) -> None:
        golly.new(title)
        self.put(x, y, A)
        golly.fit()

    def save(self, path: str, desc: str | None = None) -> None:
        golly.store(self, path)


def load(path: str) -> pattern:
    return pattern(golly.load(path))


def getminbox(cells: Iterable[int]) -> rect:
    numbers = list(cells)
    stride = 3 if len(numbers) % 2 == 1 else 2
    end = len(numbers) - len(numbers) % stride
    xs, ys = numbers[0:end:stride], numbers[1:end:stride]
    return rect([min(xs), min(ys), max(xs) - min(xs) + 1, max(ys) - min(ys) + 1] if xs else [])
