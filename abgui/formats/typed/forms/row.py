"""Only values, with no brackets: `3 5 6 9`."""

import re

from abgui.formats.typed.faults import check_count, not_a_value
from abgui.formats.typed.lines import Line, Page
from abgui.formats.typed.listed import children_in
from abgui.formats.typed.sketch import Edge, Entry, Sketch
from abgui.formats.typed.words import SIGN

_VALUES = re.compile(rf"(?:{SIGN}?(?:[0-9.,/]++|∞|inf\b)[\s;]*+)++")
_SECOND_VALUE = re.compile(r"[0-9f∞][\s;,]++\S")


def starts(page: Page, lines: list[Line]) -> bool:
    """Numbers that are laid out with indents may be a drawing of a tree, with its inner nodes."""
    text = " ".join(line.text for line in lines)
    is_in_a_block = len({line.indent for line in lines}) == 1
    return is_in_a_block and bool(_VALUES.fullmatch(text) and _SECOND_VALUE.search(text))


def read(page: Page, line: Line, sketch: Sketch) -> None:
    page, root = page.from_line(line), Entry(line.offset)
    page.check_lines()
    for _, text, offset in page.lines():
        for child in children_in(page, text, offset):
            if isinstance(child, Edge):
                raise not_a_value(str(child.to), child.offset)
            root.children.append(child)
        check_count(len(root.children), offset)
    sketch.root, sketch.is_only_a_row = sketch.add(root).to, True
