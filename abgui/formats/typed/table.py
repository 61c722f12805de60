"""Tables with a row for each parent: `A: B C`, `B -> [4, 7]`, `x = 3`."""

import re

from abgui.formats.typed.faults import Fault, check_count
from abgui.formats.typed.lines import Line, Page, name_of
from abgui.formats.typed.links import Entry, define, linked, numbered
from abgui.formats.typed.words import QUOTED, leaf_of, player_of
from abgui.support.message import msg
from abgui.tree.tree import Node

ROW = re.compile(
    rf"""(?ix) (?:[|*•-]\s++|\|)? (?P<key>{QUOTED}|\w(?:[\w'’′.]|-(?![->]))*+)
    (?:\s*+[(\[]?(?P<mark>max|min|chance|hasard)\b[)\]]?)?
    (?:\s*+(?:(?P<arrow>[-–—=]++>|[→⇒])|[:=|])|[ ]*+\t) [\s|]*+"""
)
_HEADING_WORD = re.compile(
    r"(?i)(?:exerci[sc]e|exo|ex[ae]mple|question|problem|problème|homework|devoir|assignment|quiz|exam|examen|td|tp"
    r"|figure|source|author|auteur|course|cours|chapter|chapitre|lesson|leçon|topic|sujet|subject|date|note)s?[0-9.]*+"
)
_LONG_WORD = re.compile(r"(?i)(?!root|racine|start)[^\W\d]{4,}+")
_SHORT_NAME = re.compile(r"[^\W\d]{1,2}[0-9]*+")
_WORD = re.compile(r"\w++")


def is_title_row(page: Page, line: Line, below: list[Line]) -> bool:
    """Whether a line such as `Exercise: pruning` only looks like a row.

    It must be worded as a title and have no tie to the rows below, so that a row with a slip in it is still refused.
    """
    row, following = ROW.match(line.text), below[0]
    if not row or row["arrow"] or row["mark"] or ":" not in row[0]:
        return False
    listed = line.text[row.end() :].replace(",", " ").split()
    if len(listed) > 1 and all(leaf_of(word, line.offset) for word in listed):
        return False
    key, words = row["key"], _WORD.findall(line.text, row.end())
    if not _HEADING_WORD.fullmatch(key):
        names = [found["key"] for other in below if (found := ROW.match(other.text))]
        has_short_names = sum(1 for name in names if _SHORT_NAME.fullmatch(name)) > 1
        if not (has_short_names and _LONG_WORD.fullmatch(key) and any(map(_LONG_WORD.fullmatch, words))):
            return False
    if key.lower() in page.text[following.offset : page.end].lower() and page.has_after(
        re.compile(rf"(?im)^[^#\n]*?\b{re.escape(key)}\b"), following
    ):
        return False
    # Among other words, the “a” of “a small tree” is not the node A.
    keys = [word if len(word) == 1 and max(map(len, words)) > 3 else f"(?i:{word})" for word in words]
    return not (keys and page.has_after(re.compile(rf"\n[^\w\n#/%;]*+(?:{'|'.join(keys)})\b"), following))


def read_table(page: Page) -> Node:
    entries: dict[str, Entry] = {}
    count = 0
    page.check_lines()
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
