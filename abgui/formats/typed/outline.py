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
from abgui.formats.typed.labels import LONGEST_LABEL, Label, label_of, leaf_in
from abgui.formats.typed.lines import Line, Page
from abgui.formats.typed.words import QUOTED, SIGN, leaf_of, player_of
from abgui.support.message import msg
from abgui.tree.tree import Node

# A dash that touches a number is its sign, unless it ends a longer line.
_MARGIN = re.compile(
    r"((?:\s|[│┃║]|\|(?![-_─]))*+)"
    r"((?:[├└┣┗╠╚╰┠┖][─━═┬]*+(?:-{2,}+|-\s)?|[|+`\\'](?:[-_─]{2,}+|[-_─]\s))[>▶►]?"
    r"|[-–—*+o](?=\s++[^\s=:(])|[-–—](?=\s++\()|[•◦▪▫‣·●○■]|[0-9]{1,7}[.)](?=\s)"
    r"|[0-9]{1,7}(?:\.[0-9]{1,7}){1,100}+\.?(?=\s++[^\W\d]))?\s*+"
)
_NOT_TAB = re.compile(r"[^\t]")
_SEPARATOR = re.compile(
    rf"(?<!\w)(?:{QUOTED})|\((?i:move|action|coup)[^()]*+\)|([:=])|(?<!-)((?:->|→)(?=\s*+\[?{SIGN}?[0-9])"
    rf"|(?=\[{SIGN}?[0-9][^\]]*+\]?$|\({SIGN}?[0-9][0-9./]*+[,;\s]++{SIGN}?[0-9][^()]*+\)?$))"
)
_NUMBER = re.compile(rf"{SIGN}?[0-9]")


@dataclass(slots=True)
class Item:
    """A line, waiting for the lines below it."""

    indent: str
    bullet: str
    text: str
    offset: int
    children: list[Node] = field(default_factory=list)

    def is_below(self, other: "Item") -> bool:
        if self.indent == other.indent:
            return bool(self.bullet) and not other.bullet
        return self.indent.startswith(other.indent)


def item_of(line: Line) -> Item:
    indent, text, offset = line
    bullet = ""
    if (margin := _MARGIN.match(text)) and margin.end():
        indent, bullet = indent + margin[1], margin[2] or ""
        text, offset = text[margin.end() :], offset + margin.end()
    return Item(_NOT_TAB.sub(" ", indent) if "\t" in indent else " " * len(indent), bullet, text, offset)


def read_outline(page: Page) -> Node:
    trail: list[Item] = []
    count = 0
    page.check_lines()
    for line in page.lines():
        item = item_of(line)
        sibling = None
        while trail and not item.is_below(trail[-1]):
            sibling = trail.pop()
            if not trail:
                raise second_tree(item.offset) if sibling.indent.startswith(item.indent) else _misaligned(item)
            node = _node(sibling, page)
            trail[-1].children.append(node)
            count += 1 if sibling.children else node.size
        if sibling and (sibling.indent != item.indent or bool(sibling.bullet) != bool(item.bullet)):
            raise _misaligned(item)
        check_depth(len(trail), item.offset)
        check_count(count, item.offset)
        trail.append(item)
    node = _node(trail.pop(), page)
    while trail:
        trail[-1].children.append(node)
        node = _node(trail.pop(), page)
    return node


def _misaligned(item: Item) -> Fault:
    cause = msg("This line does not line up with those above it. Check its spaces, tabs and bullet.")
    return Fault(item.offset, cause)


def _node(item: Item, page: Page) -> Node:
    text, offset = item.text.rstrip(",;"), item.offset
    if not item.children and (leaf := page.value(text, offset)):
        return leaf
    found = _SEPARATOR.search(text, 0, LONGEST_LABEL)
    while found and not found.lastindex:
        found = _SEPARATOR.search(text, found.end(), LONGEST_LABEL)
    if not found:
        if item.children:
            if leaf_of(text, offset):
                raise value_and_children(offset)
            return Node(tuple(item.children), None, *label_of(text, offset))
        if leaf := leaf_in(text, offset):
            return leaf
        raise not_a_value(text, offset) if _NUMBER.match(text) else valueless(text, offset)
    label = label_of(text[: found.start()].rstrip(), offset)
    rest = text[found.end() :].lstrip()
    return _with_rest(item, label, rest, offset + len(text) - len(rest), page)


def _with_rest(item: Item, label: Label, rest: str, start: int, page: Page) -> Node:
    """The node of a line that goes on after its name, with a value, a player or some leaves."""
    leaf = page.value(rest, start)
    if item.children:
        if player := player_of(rest):
            label = label._replace(player=player)
        elif rest and not (leaf and leaf.value is None):
            raise value_and_children(item.offset) if leaf else unexpected(page.text, start)
        return Node(tuple(item.children), None, *label)
    if leaf:
        return Node((), leaf.value, *label)
    if not rest:
        raise valueless(label.name, item.offset)
    leaves = []
    for child, place in page.children(rest, start):
        if isinstance(child, str):
            raise not_a_value(child, place)
        leaves.append(child)
    return Node(tuple(leaves), None, *label)
