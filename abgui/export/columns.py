"""How the width of a page is shared between the columns of a table."""

from collections.abc import Sequence
from math import floor

from abgui.drawing.shapes import text_width
from abgui.explain.language import Language

_PAGE, _PADDING = 49, 1.3  # ems
_LONGEST_WORD, _LONGEST_CELL = 8, 16  # Beyond these, they are broken.


def column_shares(rows: Sequence[Sequence[object]], say: Language, longest: float = _LONGEST_CELL) -> list[float]:
    """Each column's share of the width: its longest word first, then more for those that still need several lines."""
    least, wanted = [], []
    for column in zip(*rows, strict=True):
        cells = ["".join(span.unbroken for span in say.spans(cell)) for cell in column]
        word = min(max((_ems(word) for cell in cells for word in cell.split(" ")), default=0), _LONGEST_WORD)
        least.append(word + _PADDING)
        wanted.append(min(max(map(_ems, cells)), longest) - word + 0.5)
    spare = max(_PAGE - sum(least), 0)
    widths = [own + spare * more / sum(wanted) for own, more in zip(least, wanted, strict=True)]
    return [floor(1000 * width / sum(widths)) / 1000 for width in widths]


def _ems(text: str) -> float:
    return text_width(text, 1, bold=False)
