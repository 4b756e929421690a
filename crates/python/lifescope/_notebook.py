"""How a pattern shows itself in a notebook: as a picture, which the viewer replaces where scripts are allowed."""

import base64
import html
import sys
from pathlib import Path
from typing import NamedTuple

from . import _native

_VIEWER = Path(__file__).with_name("viewer.js")
_PICTURE_SIZE = (560, 340)
_MOST_CELLS_AS_RLE = 10_000
_LONGEST_TEXT = 2_000_000


class _CellRun(NamedTuple):
    cell: str | None
    request: str | None


# The viewer is over a megabyte, so only the first pattern that is shown carries it. This is where that was.
_carrier: _CellRun | None = None


def _present_run() -> _CellRun:
    shell = sys.modules["IPython"].get_ipython() if "IPython" in sys.modules else None
    request = getattr(shell, "parent_header", {})
    return _CellRun(request.get("metadata", {}).get("cellId"), request.get("msg_id"))


def _is_to_carry_viewer() -> bool:
    """Running a cell again replaces its output, and any viewer in it."""
    global _carrier
    run = _present_run()
    is_needed = _carrier is None or (run.cell is not None and run.cell == _carrier.cell and run != _carrier)
    if is_needed:
        _carrier = run
    return is_needed


def views_of(pattern: _native.Pattern) -> dict[str, str]:
    if pattern.population() == 0:
        return {}
    picture = base64.b64encode(pattern.png(_PICTURE_SIZE, None)).decode()
    text = _text_of(pattern) if _VIEWER.exists() else None
    if text is None:
        return {"image/png": picture}
    # Until the element is defined, it shows its children: the picture, and not the text.
    # MathJax would take the dollars of RLE for its own, anywhere but in a `pre`.
    markup = (
        f'<life-scope style="max-width: {_PICTURE_SIZE[0]}px"><pre hidden>{html.escape(text)}</pre>'
        f'<img alt="The pattern" src="data:image/png;base64,{picture}"></life-scope>'
    )
    if _is_to_carry_viewer():
        markup += f'<script type="module">{_VIEWER.read_text(encoding="utf-8")}</script>'
    return {"image/png": picture, "text/html": markup}


def _text_of(pattern: _native.Pattern) -> str | None:
    try:
        text = pattern.text("rle" if pattern.population() <= _MOST_CELLS_AS_RLE else "mc")
    except _native.LimitError:
        return None
    return text if len(text) <= _LONGEST_TEXT else None
