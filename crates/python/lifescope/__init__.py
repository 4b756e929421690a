"""Conway's Game of Life and its relatives, with patterns as values.

>>> import lifescope
>>> lifescope.Pattern("acorn")[5206].population
633
"""

from . import _native
from ._identity import Area, Identity
from ._native import LimitError
from ._pattern import Census, CensusRow, Pattern
from ._search import Find, Search

__all__ = [
    "Area",
    "Census",
    "CensusRow",
    "Find",
    "Identity",
    "LimitError",
    "Pattern",
    "Search",
    "built_in_names",
    "memory_limit",
    "set_memory_limit",
]
__version__: str = _native.VERSION

_MEGABYTE = 1 << 20
_LEAST_MEGABYTES = 16


def built_in_names() -> list[str]:
    """The names that `Pattern` knows, such as "gosper-glider-gun"."""
    return _native.built_in_names()


def memory_limit() -> int:
    """In megabytes, the most that one run or one array may take."""
    return _native.memory_limit() // _MEGABYTE


def set_memory_limit(megabytes: int) -> None:
    """Sets the most that one run or one array may take. At first it is 2048."""
    if megabytes < _LEAST_MEGABYTES:
        raise ValueError(f"the memory limit is at least {_LEAST_MEGABYTES} MB")
    _native.set_memory_limit(megabytes * _MEGABYTE)
