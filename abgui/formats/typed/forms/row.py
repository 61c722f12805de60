"""Only values, with no brackets: `3 5 6 9`, or `Leaves from left to right: 3 5 6 9` beside `Depth: 2`."""

import re

from abgui.formats.typed.faults import check_count, not_a_value
from abgui.formats.typed.line_shapes import RESULT, ROW, margin_of, opening_of
from abgui.formats.typed.lines import Line, Page
from abgui.formats.typed.listed import children_in
from abgui.formats.typed.remarks import Remarks
from abgui.formats.typed.sketch import Edge, Entry, Sketch
from abgui.formats.typed.titles import MOST_HEADING_LINES, is_prose
from abgui.formats.typed.words import SIGN

_VALUE = rf"{SIGN}?(?:[0-9.,/]++|∞|inf\b)[\s;]*+"
_VALUES = re.compile(f"(?:{_VALUE})++")
_SECOND_VALUE = re.compile(r"[0-9f∞][\s;,]++\S")
_AFTER_A_PHRASE = re.compile(rf"[^\W\d][^:=]{{0,100}}+[:=]\s*+(?P<values>(?:{_VALUE}){{4,}}+)")
_FIRST_NUMBER = re.compile(rf"{SIGN}?(?:[0-9.∞]|inf\b)")


def starts(page: Page, lines: list[Line]) -> bool:
    """Numbers that are laid out with indents may be a drawing of a tree, with its inner nodes."""
    if len({line.indent for line in lines}) > 1:
        return False
    text = " ".join(line.text for line in lines)
    if _VALUES.fullmatch(text) and _SECOND_VALUE.search(text):
        return True
    others = [line for line in lines if _values_start(line) is None]
    return len(others) == len(lines) - 1 < MOST_HEADING_LINES and all(map(_is_about_the_row, others))


def _values_start(line: Line) -> int | None:
    """If they follow a phrase. After a single name, they are a row of a table."""
    found = None if ROW.match(line.text) else _AFTER_A_PHRASE.fullmatch(line.text)
    return found.start("values") if found else None


def _is_about_the_row(line: Line) -> bool:
    if not is_prose(line) or _FIRST_NUMBER.match(line.text) or margin_of(line).bullet or opening_of(line):
        return False
    return not ROW.match(line.text) or bool(RESULT.fullmatch(line.text)) or Remarks().states_a_shape(line.text)


def read(page: Page, first: Line, sketch: Sketch) -> None:
    page, root = page.from_line(first), Entry(first.offset)
    page.check_lines()
    has_words = not _FIRST_NUMBER.match(first.text)
    for line in page.lines():
        start = _values_start(line) if has_words else 0
        if start is None:
            _read_words(line, sketch.remarks)
            continue
        sketch.remarks.understand(line.text[:start], line.offset)
        for child in children_in(page, line.text[start:], line.offset + start):
            if isinstance(child, Edge):
                raise not_a_value(str(child.to), child.offset)
            root.children.append(child)
        check_count(len(root.children), line.offset)
    sketch.root, sketch.is_only_a_row = sketch.add(root).to, True


def _read_words(line: Line, remarks: Remarks) -> None:
    if remarks.states_a_shape(line.text) or RESULT.fullmatch(line.text):
        remarks.understand(line.text, line.offset)
    else:
        remarks.add_prose(line.text, line.offset)
