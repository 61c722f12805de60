"""Tables with a row for each parent: `A: B C`, `B -> [4, 7]`, `x = 3`."""

import re
from itertools import islice

from abgui.formats.typed.faults import Fault, check_count, numbered
from abgui.formats.typed.flat_rows import names_the_leaves
from abgui.formats.typed.hints import mark_from_hints
from abgui.formats.typed.line_shapes import ROW, opening_of
from abgui.formats.typed.lines import Line, Page
from abgui.formats.typed.listed import children_in, one_value
from abgui.formats.typed.sketch import Entry, Sketch
from abgui.formats.typed.titles import introduces, is_first_row, stands_apart
from abgui.formats.typed.words import leaf_of, name_of, player_of
from abgui.support.message import msg
from abgui.tree.tree import Node
from abgui.tree.values import spell


def starts(page: Page, lines: list[Line]) -> bool:
    if opening_of(lines[0]):  # It is no nested list, since that is tried first.
        return True
    return is_first_row(lines) and not introduces(page, lines) and not stands_apart(page, lines)


def read(page: Page, line: Line, sketch: Sketch) -> None:
    page, count = page.from_line(line), 0
    page.check_lines()
    for _, text, offset in page.lines():
        row = ROW.match(text)
        if not row:
            raise Fault(offset, msg("This line is not a row of the table. A row is like “A: B, C” or “B = 4”."))
        entry = _entry(page, row, offset)
        count += len(entry.children)
        check_count(count, offset)
        earlier = sketch.entries.get(entry.name)
        if row["arrow"] and earlier and earlier.children and entry.player in (None, earlier.player):
            earlier.children += entry.children  # Arrows may come one to a line.
        else:
            sketch.define(entry.name, entry)
    _take_out_what_is_no_node(sketch)
    mark_from_hints(sketch)


def _entry(page: Page, row: re.Match[str], offset: int) -> Entry:
    key = name_of(row["key"])
    if leaf_of(key, offset):
        raise numbered(key, offset)
    entry = Entry(offset, key, player=player_of(row["mark"] or ""))
    rest, start = row.string[row.end() :].rstrip(" \t|,;"), offset + row.end()
    if not row["arrow"] and (leaf := one_value(page, rest, start)):
        entry.value = leaf.value
    else:
        entry.children = list(children_in(page, rest, start))
    return entry


def _take_out_what_is_no_node(sketch: Sketch) -> None:
    """`leaves: 3 5 2 9` and `depth: 2` have the shape of rows, but are a row of leaves and its shape."""
    entries = list(islice(sketch.entries.values(), 4))
    rows = [entry for entry in entries if entry.children]
    if not rows and len(entries[0].name) > 1 and sketch.remarks.states_a_shape(f"{entries[0].name} = 1"):
        cause = msg("This line gives a shape, but no row of leaves was found. Add one, such as “values = 3 5 2 9”.")
        raise Fault(entries[0].offset, cause)
    if len(entries) > 3 or len(rows) != 1 or not all(isinstance(child, Node) for child in rows[0].children):
        return
    for entry in entries:
        if entry.value is not None and sketch.remarks.states_a_shape(f"{entry.name} = {spell(entry.value)}"):
            del sketch.entries[entry.name]
    if names_the_leaves(rows[0].name) or len(sketch.entries) < len(entries):
        sketch.is_only_a_row, rows[0].name = True, ""
