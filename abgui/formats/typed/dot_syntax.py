"""Scans Graphviz DOT into nodes and edges with their attributes."""

import re
from dataclasses import dataclass, field
from itertools import pairwise

from abgui.formats.typed.faults import (
    Fault,
    check_ahead,
    check_count,
    check_depth,
    never_closed,
    second_tree,
    unexpected,
)
from abgui.formats.typed.lines import Page
from abgui.formats.typed.words import BLOCK_COMMENT, SPACE
from abgui.support import progress
from abgui.support.limits import MAX_NODES
from abgui.support.message import Count, msg

Attributes = dict[str, str]

# Graphviz has fewer than 200 attributes in all.
_MOST_ATTRIBUTES = 1000
_GAP = rf"[{SPACE}]*+(?:(?:(?:#|//)[^\n]*+|{BLOCK_COMMENT})[{SPACE}]*+)*+"
_STRING = r'"(?:[^"\\]++|\\(?s:.))*+"'
_ID = (
    rf"(?:[-+−–]?[\w.∞]++|{_STRING}(?:\s*+\+\s*+{_STRING})*+"
    r"|[“”][^“”]*+[“”]|«[^»]*+»|<(?:[^<>]++|<[^<>]*+>)*+>)"
)
_ARROW = "(?:[-–—−]>|--|[→—])"
_KEYWORD = r"(?i:node|edge|graph|subgraph)\b"
_LIST = rf"\[(?:{_GAP}{_ID}\s*+=\s*+{_ID}{_GAP}[,;]?){{0,{_MOST_ATTRIBUTES}}}+{_GAP}\]"

START = re.compile(rf"(?i)(strict\s++)?(?:di)?graph\b{_GAP}(?:{_ID}{_GAP})?\{{")
# Nearly every statement of a large graph is one node or one edge, which this takes in one step.
_SIMPLE = re.compile(
    rf"(?!{_KEYWORD})({_ID})(?:\s*+->\s*+(?!{_KEYWORD})({_ID}))?+\s*+({_LIST})?+{_GAP}(?:;{_GAP}|(?=[\w\"}}]))"
)
# The same again as programs write it, with nothing to skip, is faster still.
_PLAIN = re.compile(
    rf"(?!{_KEYWORD})(\w++)(?: -> (?!{_KEYWORD})(\w++))?+"
    r'(?: (\[(?:\w++=(?:\w++|"[^"\\]*+"),? ?){0,20}+\]))?+;\s*+(?![#/\u200b\ufeff])'
)
_COUNTED_EDGE = re.compile(
    rf"""(?:[^-"#/<“”«]++|{_STRING}|(?:#|//)[^\n]*+|{BLOCK_COMMENT}|-(?![->])|(?=[<“”«]){_ID}){{0,10000}}+"""
    r"(?:(-[->])|(?s:.*+))"
)
_SKIP = re.compile(_GAP)
_SEMICOLON = re.compile(";")
_COMMA = re.compile(",")
_CLOSE = re.compile(r"\}")
_EDGE = re.compile(_ARROW)
_DEFAULTS = re.compile(rf"(?i)(node|edge|graph){_GAP}(?=\[)")
_SUBGRAPH = re.compile(rf"(?i)(?:subgraph\b{_GAP}(?:{_ID}{_GAP})?)?\{{")
_NODE = re.compile(rf"({_ID})(?:\s*+:\s*+{_ID}){{0,2}}")
_SETTING = re.compile(rf"({_ID}){_GAP}={_GAP}({_ID})")
_ATTRIBUTES = re.compile(_LIST)
_LIST_SO_FAR = re.compile(_LIST.removesuffix(r"\]"))
_ATTRIBUTE = re.compile(_GAP + _SETTING.pattern + _GAP + "[,;]?")
_ONE_MORE = re.compile(rf"{_ID}\s*+=\s*+{_ID}")
_PIECE = re.compile(_STRING)
_TAG = re.compile(r"(?i)(<br[^<>]*+>|</td>)|<[^<>]*+>")
_USED = {"label", "xlabel", "estimate", "board", "probability", "shape", "style", "player", "levels", "value"}


@dataclass(slots=True)
class Vertex:
    offset: int
    attributes: Attributes
    edges: list[tuple[str, Attributes, int]] = field(default_factory=list)


@dataclass
class _Scope:
    graph: Attributes
    node: Attributes
    edge: Attributes
    members: dict[str, None] = field(default_factory=dict)


class Graph:
    """Attribute dictionaries are shared between nodes, so they are replaced and never changed."""

    def __init__(self, page: Page) -> None:
        self.vertices: dict[str, Vertex] = {}
        self._page = page
        self._offset = page.start
        self._edges = self._statements = 0
        self._lists: dict[str, Attributes] = {}
        if page.text.count("-", page.start, page.end) > MAX_NODES - 1:
            check_ahead(_COUNTED_EDGE, page.text, page.start, page.end, unseen=1)
        start = self._take(START)
        assert start
        self.strict = bool(start[1])
        scope = _Scope({}, {}, {})
        self._block(scope, start.end() - 1, 0)
        self.attributes = scope.graph
        self._take(_SEMICOLON)
        if self._offset < page.end:
            again = START.match(page.text, self._offset, page.end)
            raise second_tree(self._offset) if again else unexpected(page.text, self._offset)

    def _take(self, pattern: re.Pattern[str]) -> re.Match[str] | None:
        match = pattern.match(self._page.text, self._offset, self._page.end)
        if match and (gap := _SKIP.match(self._page.text, match.end(), self._page.end)):
            self._offset = gap.end()
        return match

    def _count(self) -> None:
        self._statements += 1
        if not self._statements % 2048:
            progress.report(self._offset, self._page.end)
            check_count(max(len(self.vertices), self._edges, self._statements // 4), self._offset)

    def _block(self, scope: _Scope, opening: int, depth: int) -> None:
        check_depth(depth, opening)
        text, end = self._page.text, self._page.end
        while True:
            self._count()
            if simple := _PLAIN.match(text, self._offset, end) or _SIMPLE.match(text, self._offset, end):
                first, second, listed = simple.groups()
                attributes = self._parsed(listed) if listed else {}
                vertex = self._vertex(_text(first), self._offset, scope)
                if second:
                    second, place = _text(second), simple.start(2)
                    self._vertex(second, place, scope)
                    vertex.edges.append((second, _merged(scope.edge, attributes), place))
                    self._edges += 1
                else:
                    vertex.attributes = _merged(vertex.attributes, attributes)
                self._offset = simple.end()
            elif self._take(_CLOSE):
                return
            elif self._offset == end:
                raise never_closed(text, opening)
            else:
                self._statement(scope, depth)
                self._take(_SEMICOLON)

    def _statement(self, scope: _Scope, depth: int) -> None:
        if defaults := self._take(_DEFAULTS):
            kind = defaults[1].lower()
            setattr(scope, kind, getattr(scope, kind) | self._attributes())
            return
        if setting := self._take(_SETTING):
            scope.graph = scope.graph | self._parsed(f"[{setting[0]}]")
            return
        ends = [(self._offset, self._keys(scope, depth))]
        while self._take(_EDGE):
            ends.append((self._offset, self._keys(scope, depth)))
            self._edges += len(ends[-2][1]) * len(ends[-1][1])
            check_count(self._edges, ends[-1][0])
        attributes = self._attributes()
        if len(ends) == 1:
            for key in ends[0][1]:
                self.vertices[key].attributes = _merged(self.vertices[key].attributes, attributes)
        attributes = _merged(scope.edge, attributes)
        for (_, parents), (offset, children) in pairwise(ends):
            for parent in parents:
                self.vertices[parent].edges += [(child, attributes, offset) for child in children]

    def _keys(self, scope: _Scope, depth: int) -> list[str]:
        """The nodes at one end of an edge."""
        if opening := self._take(_SUBGRAPH):
            inner = _Scope({}, scope.node, scope.edge)
            self._block(inner, opening.end() - 1, depth + 1)
            scope.members.update(inner.members)
            return list(inner.members)
        keys = []
        while node := self._take(_NODE):
            self._count()
            keys.append(_text(node[1]))
            self._vertex(keys[-1], node.start(), scope)
            if not self._take(_COMMA):
                return keys
        raise unexpected(self._page.text, self._offset)

    def _vertex(self, key: str, offset: int, scope: _Scope) -> Vertex:
        scope.members[key] = None
        if key not in self.vertices:
            self.vertices[key] = Vertex(offset, scope.node)
        return self.vertices[key]

    def _attributes(self) -> Attributes:
        attributes: Attributes = {}
        start = self._offset
        for _ in range(_MOST_ATTRIBUTES + 1):
            if listed := self._take(_ATTRIBUTES):
                self._count()
                attributes |= self._parsed(listed[0])
            elif not self._take(_LIST_SO_FAR):
                return attributes
            elif _ONE_MORE.match(self._page.text, self._offset, self._page.end):
                break
            else:
                raise unexpected(self._page.text, self._offset)
        raise Fault(start, msg("A node or an edge can have at most {limit} attributes.", limit=Count(_MOST_ATTRIBUTES)))

    def _parsed(self, listed: str) -> Attributes:
        if listed not in self._lists:
            if len(self._lists) > 4096:
                self._lists.clear()
            found = self._lists[listed] = {}
            offset = 1
            while pair := _ATTRIBUTE.match(listed, offset):
                if (key := _text(pair[1]).lower()) in _USED:
                    found[key] = _text(pair[2])
                if offset >> 16 != pair.end() >> 16:
                    progress.report(self._offset + offset, self._page.end)
                offset = pair.end()
        return self._lists[listed]


def _merged(old: Attributes, new: Attributes) -> Attributes:
    return old | new if old and new else old or new


def _text(token: str) -> str:
    """An identifier without its quotes or HTML tags. The escapes of a label are still in it."""
    if token[0] == '"':
        return "".join(piece[1:-1] for piece in _PIECE.findall(token)) if "+" in token else token[1:-1]
    if token[0] == "<":
        return _TAG.sub(lambda tag: " " if tag[1] else "", token[1:-1]).strip()
    return token[1:-1].strip() if token[0] in "“”«" else token
