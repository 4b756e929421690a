"""Times arrays and small collisions. If python-lifelib is installed, it does the same collisions in the same run."""

import importlib
import importlib.util
import time
from collections.abc import Callable

import numpy as np

import lifescope

SIDE = 4096
GENERATIONS = 256
# A glider that goes right and down, and a spaceship that goes left.
FIRST, SECOND = "bo$2bo$3o!", "bo2bo$o$o3bo$4o!"
# Where the spaceship starts: anywhere that brings it near the glider within 120 generations.
PLACES = [(3 * row + x, row + y) for row in range(5, 30) for x in range(-5, 15) for y in range(-10, 10)]


def least_seconds(work: Callable[[], object]) -> float:
    times = []
    for _ in range(5):
        start = time.perf_counter()
        work()
        times.append(time.perf_counter() - start)
    return min(times)


def collide(name: str, population_after: Callable[[int, int], int]) -> list[int]:
    start = time.perf_counter()
    populations = [population_after(x, y) for x, y in PLACES]
    print(f"{len(PLACES):,} collisions with {name}: {time.perf_counter() - start:.2f} s")
    return populations


def main() -> None:
    cells = np.random.default_rng(1).integers(2, size=(SIDE, SIDE), dtype=np.uint8)
    soup = lifescope.Pattern.from_numpy(cells)
    print(f"from_numpy, {SIDE} x {SIDE}: {1000 * least_seconds(lambda: lifescope.Pattern.from_numpy(cells)):.0f} ms")
    print(f"to_numpy, {SIDE} x {SIDE}: {1000 * least_seconds(soup.to_numpy):.0f} ms")

    first, second = lifescope.Pattern(FIRST), lifescope.Pattern(SECOND)
    own = collide("Lifescope", lambda x, y: (first + second.moved(x, y))[GENERATIONS].population)
    if importlib.util.find_spec("lifelib"):
        tree = importlib.import_module("lifelib").load_rules("b3s23").lifetree()
        one, other = tree.pattern(FIRST), tree.pattern(SECOND)
        if collide("lifelib", lambda x, y: (one + other(x, y))[GENERATIONS].population) != own:
            raise SystemExit("the populations differ")


if __name__ == "__main__":
    main()
