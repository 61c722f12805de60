"""Sizing text without a font at hand, so that the same shapes serve every output."""

from functools import lru_cache
from unicodedata import east_asian_width

from abgui.drawing.shapes import Point, Rect, Text

SMALLEST = 6.5  # Below this size, text is noise.
LINE_HEIGHT = 1.2
_LONGEST_LINE = 20
MONOSPACE = ("DejaVu Sans Mono", "Menlo", "Consolas")
MONOSPACE_WIDTH = 0.61  # ems

# In ems, in bold, for the widest of the fonts that a system is likely to use. That is DejaVu Sans, but for J and |.
_WIDTHS = {
    character: width
    for characters, width in (
        (" \N{NO-BREAK SPACE}\N{NARROW NO-BREAK SPACE}.,:;'’ijlI/", 0.38),
        ("()[]-!frt", 0.48),
        ("J|", 0.58),
        ("0123456789abcdeghknopqsuvxyzéèêàαβ?", 0.7),
        ("mwMW%@…œŒæÆ", 1.1),
    )
    for character in characters
}


@lru_cache(maxsize=4096)
def _ems(text: str) -> float:
    return sum(_WIDTHS.get(letter) or (1.1 if east_asian_width(letter) == "W" else 0.84) for letter in text)


def text_width(text: str, size: float, bold: bool = True) -> float:
    return _ems(text[:200]) * size * (1 if bold else 0.92)


@lru_cache(maxsize=4096)
def label(
    text: str, at: Point, size: float, colour: str, room: float, *, bold: bool = True, side: int = 0
) -> Text | None:
    """Text no wider than `room`: made a little smaller if need be, then cut short. None if too small to read.

    It is centred on `at`, or starts there and runs to the right (`side` 1) or to the left (−1).
    """
    if size < SMALLEST or room < SMALLEST or not text:
        return None
    text = " ".join(text[:200].split())
    width = text_width(text, size, bold)
    if width > room:
        size = max(size * room / width, min(size * 0.7, 9), SMALLEST)
        if text_width(text, size, bold) > room + 0.01:
            text = text[: int(room / size / 0.38)]
            while text and text_width(text + "…", size, bold) > room:
                text = text[:-1]
            if len(text) < 2:
                return None
            text += "…"
        width = min(room, text_width(text, size, bold))
    return Text(Rect.around(at[0] + side * width / 2, at[1], width, size * LINE_HEIGHT), text, size, colour, bold)


def name_lines(name: str) -> list[str]:
    """Split a long name into two lines, at the space nearest its middle."""
    spaces = [at for at, letter in enumerate(name[:200]) if letter == " "] if len(name) > _LONGEST_LINE else []
    split = min(spaces, key=lambda at: abs(2 * at - len(name)), default=None)
    return [name] if split is None else [name[:split], name[split + 1 :]]
