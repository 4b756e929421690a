"""What an object is, and where."""

from dataclasses import dataclass
from typing import NamedTuple


class Area(NamedTuple):
    """A rectangle of cells. y grows downwards."""

    x: int
    y: int
    width: int
    height: int


@dataclass(frozen=True)
class Identity:
    """What a pattern or an object is. A field that does not apply is None."""

    kind: str
    """One of still-life, oscillator, spaceship, gun, puffer, rake, settles, dies and unknown."""
    description: str
    """Such as "Spaceship, period 4, c/4 diagonal"."""
    name: str | None
    """Its name among the built-in patterns."""
    apgcode: str | None
    period: int | None
    shift: tuple[int, int] | None
    """How far it moves in a period, to the right and down."""
    speed: str | None
    generation: int | None
    """When it settles or dies."""

    def __str__(self) -> str:
        return f"{self.name}: {self.description}" if self.name else self.description
