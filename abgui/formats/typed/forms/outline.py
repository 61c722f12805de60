"""Outlines with a line for each node: indented, bulleted or drawn with lines."""

import re
from dataclasses import dataclass, field

from abgui.formats.typed.faults import (
    Fault,
    check_count,
    check_depth,
    not_a_value,
    second_tree,
    unexpected,
    value_and_children,
    valueless,
)
from abgui.formats.typed.hints import mark_from_hints
from abgui.formats.typed.labels import LONGEST_LABEL, label_of, leaf_in
from abgui.formats.typed.line_shapes import Margin, margin_of
from abgui.formats.typed.lines import Line, Page
from abgui.formats.typed.listed import children_in, one_value
from abgui.formats.typed.sketch import Child, Edge, Entry, Sketch
from abgui.formats.typed.titles import introduces, is_first_row, is_parent, is_title_of_an_outline
from abgui.formats.typed.words import QUOTED, SIGN, leaf_of, player_of
from abgui.support.message import msg

_SEPARATOR = re.compile(
    rf"(?<!\w)(?:{QUOTED})|\((?i:move|action|coup)[^()]*+\)|([:=])|(?<!-)((?:->|→)(?=\s*+\[?{SIGN}?[0-9])"
    rf"|(?=\[{SIGN}?[0-9][^\]]*+\]?$|\({SIGN}?[0-9][0-9./]*+[,;\s]++{SIGN}?[0-9][^()]*+\)?$))"
)
_NUMBER = re.compile(rf"{SIGN}?[0-9]")


def starts(page: Page, lines: list[Line]) -> bool:
    if len(lines) == 1:
        return leaf_of(lines[0].text, lines[0].offset) is not None
    if is_first_row(lines) or not is_parent(lines):
        return False
    return not introduces(page, lines) and not is_title_of_an_outline(page, lines)


@dataclass(slots=True)
class _Open:
    """A line, waiting for the lines below it."""

    margin: Margin
    children: list[Child] = field(default_factory=list)


def read(page: Page, first: Line, sketch: Sketch) -> None:
    page, count = page.from_line(first), 0
    page.check_lines()
    trail: list[_Open] = []

    def close() -> Margin:
        nonlocal count
        line = trail.pop()
        entry = _entry(page, line.margin, line.children)
        count += 1 if line.children else 1 + len(entry.children)
        trail[-1].children.append(sketch.add(entry))
        return line.margin

    for margin in map(margin_of, page.lines()):
        sibling = None
        while trail and not margin.is_below(trail[-1].margin):
            if len(trail) == 1:
                raise (
                    second_tree(margin.offset)
                    if trail[0].margin.indent.startswith(margin.indent)
                    else _misaligned(margin)
                )
            sibling = close()
        if sibling and (sibling.indent != margin.indent or bool(sibling.bullet) != bool(margin.bullet)):
            raise _misaligned(margin)
        check_depth(len(trail), margin.offset)
        check_count(count, margin.offset)
        trail.append(_Open(margin))
    while len(trail) > 1:
        close()
    sketch.root = sketch.add(_entry(page, trail[0].margin, trail[0].children)).to
    mark_from_hints(sketch)


def _misaligned(margin: Margin) -> Fault:
    cause = msg("This line does not line up with those above it. Check its spaces, tabs and bullet.")
    return Fault(margin.offset, cause)


def _entry(page: Page, margin: Margin, children: list[Child]) -> Entry:
    text, offset = margin.text.rstrip(",;"), margin.offset
    if not children and (leaf := one_value(page, text, offset)):
        return Entry(offset, value=leaf.value)
    found = _SEPARATOR.search(text, 0, LONGEST_LABEL)
    while found and not found.lastindex:
        found = _SEPARATOR.search(text, found.end(), LONGEST_LABEL)
    if found:
        entry = Entry(offset, *label_of(text[: found.start()].rstrip(), offset), children=children)
        rest = text[found.end() :].lstrip()
        _read_rest(page, entry, rest, offset + len(text) - len(rest))
        return entry
    if children and leaf_of(text, offset):
        raise value_and_children(offset)
    if children:
        return Entry(offset, *label_of(text, offset), children=children)
    if leaf := leaf_in(text, offset):
        return Entry(offset, leaf.name, leaf.move, leaf.player, leaf.value)
    raise not_a_value(text, offset) if _NUMBER.match(text) else valueless(text, offset)


def _read_rest(page: Page, entry: Entry, rest: str, start: int) -> None:
    """Of a line that goes on after its name, with a value, a player or some leaves."""
    leaf = one_value(page, rest, start)
    if entry.children:
        if player := player_of(rest):
            entry.player = player
        elif rest and not (leaf and leaf.value is None):
            raise value_and_children(entry.offset) if leaf else unexpected(page.text, start)
    elif leaf:
        entry.value = leaf.value
    elif not rest:
        raise valueless(entry.name, entry.offset)
    else:
        entry.children = list(children_in(page, rest, start))
        if edge := next((child for child in entry.children if isinstance(child, Edge)), None):
            raise not_a_value(str(edge.to), edge.offset)
