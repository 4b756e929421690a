"""Golly's functions. They are written in Rust, and are the same as Lua's."""

import functools as _functools
import runpy as _runpy
import typing as _typing

from lifescope._running_script import script as _script

_functions = {name: _functools.partial(_script.call, number) for number, name in enumerate(_script.function_names())}
globals().update(_functions)


def __getattr__(name: str) -> _typing.Any:
    raise AttributeError(f"golly has no function {name!r}")


def getclip() -> list[int]:
    """The clipboard's width and height, and then its cells."""
    width, height, cells = _functions["getclip"]()
    return [width, height, *cells]


def open(path: str, remember: bool = False) -> None:
    """Opens a pattern or a rule, or runs another script."""
    if path.lower().endswith(".py"):
        _runpy.run_path(path, run_name="__main__")
    elif path.lower().endswith(".lua"):
        raise RuntimeError("open: a script in Python cannot run one in Lua")
    else:
        _functions["open"](path)
