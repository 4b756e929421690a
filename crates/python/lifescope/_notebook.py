"""How a pattern shows itself in a notebook: as a picture, which the viewer replaces where scripts are allowed."""

import base64
import html
from pathlib import Path

from . import _native

_VIEWER = Path(__file__).with_name("viewer.js")
_PICTURE_SIZE = (560, 340)
_MOST_CELLS_AS_RLE = 10_000
_LONGEST_TEXT = 2_000_000

# The viewer is over a megabyte, so only the first pattern that is shown carries it.
_has_sent_viewer = False


def views_of(pattern: _native.Pattern) -> dict[str, str]:
    global _has_sent_viewer
    picture = base64.b64encode(pattern.png(_PICTURE_SIZE, None)).decode()
    text = _text_of(pattern) if _VIEWER.exists() else None
    if text is None:
        return {"image/png": picture}
    # Until the element is defined, it shows its children: the picture, and not the text.
    markup = (
        f'<life-scope style="max-width: {_PICTURE_SIZE[0]}px"><span hidden>{html.escape(text)}</span>'
        f'<img alt="The pattern" src="data:image/png;base64,{picture}"></life-scope>'
    )
    if not _has_sent_viewer:
        _has_sent_viewer = True
        markup += f'<script type="module">{_VIEWER.read_text(encoding="utf-8")}</script>'
    return {"image/png": picture, "text/html": markup}


def _text_of(pattern: _native.Pattern) -> str | None:
    try:
        text = pattern.text("rle" if pattern.population() <= _MOST_CELLS_AS_RLE else "mc")
    except _native.LimitError:
        return None
    return text if len(text) <= _LONGEST_TEXT else None
