"""Tables with a row for each parent: `A: B C`, `B -> [4, 7]`, `x = 3`."""

import re

from abgui.core.message import msg
from abgui.core.tree import Node
from abgui.formats.typed.faults import Fault, check_count
from abgui.formats.typed.lines import Page, name_of
from abgui.formats.typed.links import Entry, define, linked, numbered
from abgui.formats.typed.words import QUOTED, leaf_of, player_of

ROW = re.compile(
    rf"""(?ix) (?:[|*•-]\s++|\|)? (?P<key>{QUOTED}|\w(?:[\w'’′.]|-(?![->]))*+)
    (?:\s*+[(\[]?(?P<mark>max|min)\b[)\]]?)?
    (?:\s*+(?:(?P<arrow>[-–—=]++>|[→⇒])|[:=|])|[ ]*+\t) [\s|]*+"""
)


def read_table(page: Page) -> Node:
    entries: dict[str, Entry] = {}
    count = 0
    for _, text, offset in page.lines():
        row = ROW.match(text)
        if not row:
            raise Fault(offset, msg("This line is not a row of the table. A row is like “A: B, C” or “B = 4”."))
        key = name_of(row["key"])
        if leaf_of(key, offset):
            raise numbered(key, offset)
        entry = Entry(offset, key, player_of(row["mark"] or ""))
        rest, start = text[row.end() :].rstrip(" \t|,;"), offset + row.end()
        if not row["arrow"] and (leaf := page.value(rest, start)):
            entry.value = leaf.value
        else:
            entry.links = [(child, "", place) for child, place in page.children(rest, start)]
        count += len(entry.links)
        check_count(max(count, len(entries)), offset)
        # Arrows may come one to a line.
        if row["arrow"] and key in entries and entries[key].links and entry.player in (None, entries[key].player):
            entries[key].links += entry.links
        else:
            define(entries, key, entry)
    return linked(entries)
