"""Text as cells."""

import golly
from glife import pattern


def make_text(string: str, font: str = "Snakial") -> pattern:
    """In the font "mono" a dot is a cell. In any other it is a block, so that the text is a still life."""
    return pattern(golly._text(string, font))
