"""Graphviz DOT. Labels give names and values, and triangles give players."""

import re
from dataclasses import dataclass, field
from itertools import pairwise

from abgui.formats.typed.counting import EDGE_IN_DOT, check_ahead
from abgui.formats.typed.faults import Fault, check_count, check_depth, never_closed, unexpected
from abgui.formats.typed.forms.graphs import MARKING, Arrow, Attributes, Vertex, shown, sketch_graph, without_markup
from abgui.formats.typed.forms.tokens import Tokens
from abgui.formats.typed.line_shapes import DOT_START
from abgui.formats.typed.lines import Line, Page
from abgui.formats.typed.remarks import levels_in
from abgui.formats.typed.sketch import Sketch
from abgui.formats.typed.words import BLOCK_COMMENT, SPACE, leaf_of
from abgui.support.message import Count, excerpt, msg

_STRING = r'"(?:[^"\\]++|\\(?s:.))*+"'
_TOKEN = re.compile(
    rf"[{SPACE}]*+(?:(?:(?:#|//)[^\n]*+|{BLOCK_COMMENT})[{SPACE}]*+)*+"
    r"(?:(?P<arrow>[-–—−]>|--|[→—])"
    rf"|(?P<id>[-+−–]?[\w.∞]++|{_STRING}(?:\s*+\+\s*+{_STRING})*+|[“”][^“”]*+[“”]|«[^»]*+»|<(?:[^<>]++|<[^<>]*+>)*+>)"
    r"|(?P<sign>(?s:.)))?"
)
_PIECE = re.compile(_STRING)
_USED = {"label", "estimate", "board", "probability", "shape", "style", "player", "levels", "value", *MARKING}
_MOST_ATTRIBUTES = 1000  # Graphviz has fewer than 200 in all.


def starts(page: Page, lines: list[Line]) -> bool:
    return DOT_START.match(page.text, lines[0].offset, page.end) is not None


def read(page: Page, line: Line, sketch: Sketch) -> None:
    check_ahead(EDGE_IN_DOT, page.text, line.offset, page.end, unseen=1)
    tokens, scope = Tokens(_TOKEN, page, line.offset), _Scope()
    heading = []
    while tokens.kind == "id":
        heading.append(tokens.advance().lower())
    parser = _Parser(page, tokens, is_strict=heading[0] == "strict")
    sketch.end = parser.block(scope, 0)
    tokens.skip(";")
    sketch.rest = tokens.offset
    remarks, label = sketch.remarks, shown(scope.graph.get("label", ""))
    remarks.title = remarks.title or label
    if "levels" in scope.graph:
        remarks.levels = levels_in(scope.graph["levels"], line.offset)
    else:
        remarks.understand(label, line.offset)
    sketch_graph(parser.vertices, sketch, line.offset, is_directed="digraph" in heading)


@dataclass
class _Scope:
    """Of one pair of braces: the attributes that hold there, and the nodes that are named there."""

    graph: Attributes = field(default_factory=dict)
    node: Attributes = field(default_factory=dict)
    edge: Attributes = field(default_factory=dict)
    members: dict[str, int] = field(default_factory=dict)  # each with how often it stands alone


class _Parser:
    """A method for each rule of DOT's grammar."""

    def __init__(self, page: Page, tokens: Tokens, *, is_strict: bool) -> None:
        self._page = page
        self._tokens = tokens
        self._is_strict = is_strict
        self._pairs: set[tuple[str, str]] = set()  # A strict graph draws each only once.
        self._edges = 0
        self.vertices: dict[str, Vertex] = {}

    def block(self, scope: _Scope, depth: int) -> int:
        """Gives where it ends."""
        tokens, opening = self._tokens, self._tokens.offset
        check_depth(depth, opening)
        if not tokens.skip("{"):
            raise tokens.unexpected()
        while tokens.text != "}":
            if not tokens.kind:
                raise never_closed(self._page.text, opening)
            self._statement(scope, depth)
            tokens.skip(";")
        end = tokens.offset + 1
        tokens.advance()
        return end

    def _statement(self, scope: _Scope, depth: int) -> None:
        tokens, offset = self._tokens, self._tokens.offset
        if tokens.text == "{" or tokens.text.lower() == "subgraph":
            self._nodes_or_edges(scope, depth, offset, self._end(scope, depth))
            return
        word = tokens.take("id")
        if tokens.text == "[" and word.lower() in ("graph", "node", "edge"):
            setattr(scope, word.lower(), getattr(scope, word.lower()) | self._attributes())
        elif tokens.skip("="):
            scope.graph = scope.graph | {_text(word).lower(): _text(tokens.take("id"))}
        else:
            self._nodes_or_edges(scope, depth, offset, self._node_list(scope, word, offset))

    def _nodes_or_edges(self, scope: _Scope, depth: int, offset: int, first: list[str]) -> None:
        tokens, ends = self._tokens, [(offset, first)]
        while tokens.kind == "arrow":
            tokens.advance()
            ends.append((tokens.offset, self._end(scope, depth)))
            self._edges += len(ends[-2][1]) * len(ends[-1][1])
            check_count(self._edges, ends[-1][0])
        attributes = self._attributes()
        if len(ends) == 1:
            for key in first:
                self.vertices[key].attributes = _merged(self.vertices[key].attributes, attributes)
                scope.members[key] += 0 if attributes else 1
        for (_, parents), (offset, children) in pairwise(ends):
            for parent in parents:
                for child in children:
                    self._join(parent, Arrow(child, _merged(scope.edge, attributes), offset))

    def _join(self, parent: str, arrow: Arrow) -> None:
        if self._is_strict and (parent, arrow.to) in self._pairs:
            if leaf_of(arrow.to, arrow.offset):
                raise _drawn_once(arrow.to, arrow.offset)
            return
        if self._is_strict:
            self._pairs.add((parent, arrow.to))
        self.vertices[parent].arrows.append(arrow)

    def _end(self, scope: _Scope, depth: int) -> list[str]:
        """The nodes at one end of an edge."""
        tokens, offset = self._tokens, self._tokens.offset
        if tokens.text.lower() == "subgraph":
            tokens.advance()
            if tokens.kind == "id":
                tokens.advance()
        elif tokens.text != "{":
            return self._node_list(scope, tokens.take("id"), offset)
        inner = _Scope(node=scope.node, edge=scope.edge)
        self.block(inner, depth + 1)
        for key, count in inner.members.items():
            if count > 1 and leaf_of(key, offset):
                raise _drawn_once(key, offset)
            scope.members.setdefault(key, 0)
        return list(inner.members)

    def _node_list(self, scope: _Scope, word: str, offset: int) -> list[str]:
        tokens, keys = self._tokens, []
        while True:
            key = _text(word)
            keys.append(key)
            scope.members.setdefault(key, 0)
            if key not in self.vertices:
                self.vertices[key] = Vertex(offset, scope.node)
            check_count(max(len(keys), len(self.vertices)), offset)
            while tokens.skip(":"):  # a port
                tokens.take("id")
            if not tokens.skip(","):
                return keys
            offset, word = tokens.offset, tokens.take("id")

    def _attributes(self) -> Attributes:
        tokens, start = self._tokens, self._tokens.offset
        attributes: Attributes = {}
        count = 0
        while tokens.skip("["):
            while not tokens.skip("]"):
                offset, key = tokens.offset, _text(tokens.take("id")).lower()
                if not tokens.skip("="):
                    raise unexpected(self._page.text, offset)
                value = tokens.take("id")
                if key in _USED:
                    attributes[key] = _text(value)
                tokens.skip(",", ";")
                count += 1
                if count > _MOST_ATTRIBUTES:
                    cause = msg("A node or an edge can have at most {limit} attributes.", limit=Count(_MOST_ATTRIBUTES))
                    raise Fault(start, cause)
        return attributes


def _drawn_once(value: str, offset: int) -> Fault:
    cause = msg("{value} is here twice, but Graphviz draws one node for it. Give each leaf a name and a label.")
    return Fault(offset, cause.fill(value=excerpt(value)))


def _merged(old: Attributes, new: Attributes) -> Attributes:
    return old | new if old and new else old or new


def _text(token: str) -> str:
    """An identifier without its quotes or HTML tags. The escapes of a label are still in it."""
    if token[0] == '"':
        return "".join(piece[1:-1] for piece in _PIECE.findall(token)) if "+" in token else token[1:-1]
    if token[0] == "<":
        return without_markup(token[1:-1])
    return token[1:-1].strip() if token[0] in "“”«" else token
