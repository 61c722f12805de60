"""Graphviz DOT. Labels give names and values, and triangles give players."""

import re
from collections import Counter
from collections.abc import Collection
from dataclasses import dataclass, field
from itertools import pairwise, product

from abgui.formats.typed import errors
from abgui.formats.typed.builder import ParsedTree
from abgui.formats.typed.directives import levels_in
from abgui.formats.typed.errors import ParseError
from abgui.formats.typed.first_lines import DOT_START
from abgui.formats.typed.graphs import MARKING, Arrow, Attributes, Vertex, is_hidden, read_graph, shown, without_markup
from abgui.formats.typed.source import EDGE_IN_DOT, Source, SourceLine, Tokens, check_ahead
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
_USED = {"ordering", "label", "estimate", "board", "probability", "shape", "style", "player", "levels", "value"}
_MOST_ATTRIBUTES = 1000  # Graphviz has fewer than 200 in all.


def starts(source: Source, lines: list[SourceLine]) -> bool:
    return DOT_START.match(source.text, lines[0].offset, source.end) is not None


def read(source: Source, line: SourceLine, parsed: ParsedTree) -> None:
    check_ahead(EDGE_IN_DOT, source.text, line.offset, source.end, unseen=1)
    tokens, scope = Tokens(_TOKEN, source, line.offset), _Scope()
    heading = []
    while tokens.kind == "id":
        heading.append(tokens.advance().lower())
    parser = _Parser(source, tokens, is_strict=heading[0] == "strict")
    parsed.end = parser.block(scope, 0)
    tokens.skip(";")
    parsed.rest = tokens.offset
    directives, label = parsed.directives, shown(scope.graph.get("label", ""))
    directives.title = directives.title or label
    if "levels" in scope.graph:
        directives.levels = levels_in(scope.graph["levels"], line.offset)
    else:
        directives.add_comment(label, line.offset)
    parser.put_in_drawn_order(by_edge=scope.graph.get("ordering") == "out")
    read_graph(parser.vertices, parsed, line.offset, is_directed="digraph" in heading)


@dataclass
class _Scope:
    """What holds within one pair of braces: the attributes, and the nodes that are named there."""

    graph: Attributes = field(default_factory=dict)
    node: Attributes = field(default_factory=dict)
    edge: Attributes = field(default_factory=dict)
    members: dict[str, int] = field(default_factory=dict)  # each with how often it stands alone


class _Parser:
    def __init__(self, source: Source, tokens: Tokens, *, is_strict: bool) -> None:
        self._source = source
        self._tokens = tokens
        self._is_strict = is_strict
        self._pairs: set[tuple[str, str]] = set()  # A strict graph draws each only once.
        self._edges = 0
        self._rows: list[Collection[str]] = []  # the nodes of each `rank=same`
        self._is_steered = False  # by ports or clusters, which move nodes in ways that are not followed
        self.vertices: dict[str, Vertex] = {}

    def block(self, scope: _Scope, depth: int) -> int:
        """Read the statements between two braces. Return the offset after the closing one."""
        tokens, opening = self._tokens, self._tokens.offset
        errors.check_depth(depth, opening)
        if not tokens.skip("{"):
            raise tokens.unexpected()
        while tokens.text != "}":
            if not tokens.kind:
                raise errors.never_closed(self._source.text, opening)
            self._statement(scope, depth)
            tokens.skip(";")
        end = tokens.offset + 1
        tokens.advance()
        return end

    def put_in_drawn_order(self, *, by_edge: bool) -> None:
        """Order children as `dot` draws them: by first mention, by edge under `ordering=out`, or by a hidden chain."""
        vertices = self.vertices
        edges = [(key, arrow) for key, vertex in vertices.items() for arrow in vertex.arrows]
        parents = Counter(arrow.to for _, arrow in edges if not is_hidden(arrow.attributes))
        chains = [(key, arrow) for key, arrow in edges if is_hidden(arrow.attributes)]
        row_of = {key: rank for rank, row in enumerate(self._rows) for key in row}
        next_to = {key: arrow for key, arrow in chains if row_of.get(key, -1) == row_of.get(arrow.to)}
        is_loose = False  # Nothing fixes the order of some children.
        moving: Arrow | None = None  # Where a chain moves nodes, `dot` may move loose ones too.
        for vertex in vertices.values():
            vertex.arrows = arrows = [arrow for arrow in vertex.arrows if not is_hidden(arrow.attributes)]
            if by_edge or vertex.attributes.get("ordering") == "out":
                continue
            mentioned = sorted(arrows, key=lambda arrow: vertices[arrow.to].offset)
            chained = _along_the_chain(arrows, next_to)
            vertex.arrows = chained or mentioned
            is_loose |= len(arrows) > 1 and not chained
            if vertex.arrows != mentioned:
                moving = next_to[chained[0].to]
            if vertex.arrows != arrows and (self._is_steered or any(parents[arrow.to] > 1 for arrow in arrows)):
                cause = msg(
                    "Graphviz may not draw these children in the order of their edges. "
                    "Add “ordering=out;” after the graph’s first brace to keep that order."
                )
                raise ParseError(arrows[0].offset, cause)
        if moving and is_loose:
            raise _against_the_order(moving)
        if chains:
            _require_left_to_right(vertices, parents, chains)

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
            errors.check_count(self._edges, ends[-1][0])
        attributes = self._attributes()
        if len(ends) == 1:
            for key in first:
                self.vertices[key].attributes = self.vertices[key].attributes | attributes
                scope.members[key] += 0 if attributes else 1
        attributes = scope.edge | attributes
        for (_, parents), (offset, children) in pairwise(ends):
            for parent, child in product(parents, children):
                self._join(parent, Arrow(child, attributes, offset))

    def _join(self, parent: str, arrow: Arrow) -> None:
        if self._is_strict and (parent, arrow.to) in self._pairs:
            if leaf_of(arrow.to, arrow.offset):
                raise _drawn_once(arrow.to, arrow.offset)
            return
        if self._is_strict:
            self._pairs.add((parent, arrow.to))
        self.vertices[parent].arrows.append(arrow)

    def _end(self, scope: _Scope, depth: int) -> list[str]:
        """Read the nodes at one end of an edge."""
        tokens, offset = self._tokens, self._tokens.offset
        if tokens.text.lower() == "subgraph":
            tokens.advance()
            if tokens.kind == "id":
                self._is_steered |= _text(tokens.advance()).startswith("cluster")
        elif tokens.text != "{":
            return self._node_list(scope, tokens.take("id"), offset)
        inner = _Scope(node=scope.node, edge=scope.edge)
        self.block(inner, depth + 1)
        for key, count in inner.members.items():
            if count > 1 and leaf_of(key, offset):
                raise _drawn_once(key, offset)
            scope.members.setdefault(key, 0)
        if inner.graph.get("rank") == "same":
            self._rows.append(inner.members)
        return sorted(inner.members, key=lambda key: self.vertices[key].offset)

    def _node_list(self, scope: _Scope, word: str, offset: int) -> list[str]:
        tokens, keys = self._tokens, []
        while True:
            key = _text(word)
            keys.append(key)
            scope.members.setdefault(key, 0)
            if key not in self.vertices:
                self.vertices[key] = Vertex(offset, scope.node)
            errors.check_count(max(len(keys), len(self.vertices)), offset)
            while tokens.skip(":"):  # a port
                self._is_steered = True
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
                    raise errors.unexpected(self._source.text, offset)
                value = tokens.take("id")
                if key in _USED or key in MARKING:
                    attributes[key] = _text(value)
                tokens.skip(",", ";")
                count += 1
                if count > _MOST_ATTRIBUTES:
                    cause = msg("A node or an edge can have at most {limit} attributes.", limit=Count(_MOST_ATTRIBUTES))
                    raise ParseError(start, cause)
        return attributes


def _along_the_chain(arrows: list[Arrow], next_to: dict[str, Arrow]) -> list[Arrow]:
    """Order arrows along an invisible chain. The list is empty unless one chain goes through them all."""
    left = {arrow.to: arrow for arrow in arrows}
    following = {key: next_to[key].to for key in left if key in next_to}
    key = next(iter(left.keys() - following.values()), None)
    chained = []
    while key in left:
        chained.append(left.pop(key))
        key = following.get(key)
    return chained if len(chained) == len(arrows) else []


def _require_left_to_right(vertices: dict[str, Vertex], parents: Counter[str], chains: list[tuple[str, Arrow]]) -> None:
    """Refuse an invisible edge within a level that goes against the order of the nodes, as it would move some."""
    places: dict[str, tuple[int, int]] = {}
    level, depth = [key for key in vertices if not parents[key]], 0
    while level:
        places |= {key: (depth, rank) for rank, key in enumerate(level)}
        below = dict.fromkeys(arrow.to for key in level for arrow in vertices[key].arrows)
        level, depth = [key for key in below if key not in places], depth + 1
    for key, arrow in chains:
        one, other = places.get(key), places.get(arrow.to)
        if one and other and one[0] == other[0] > 0 and one > other:
            raise _against_the_order(arrow)


def _against_the_order(arrow: Arrow) -> ParseError:
    cause = msg("This invisible edge goes against the order of the nodes. Remove it, and write them in order.")
    return ParseError(arrow.offset, cause)


def _drawn_once(value: str, offset: int) -> ParseError:
    cause = msg("{value} is here twice, but Graphviz draws one node for it. Give each leaf a name and a label.")
    return ParseError(offset, cause.fill(value=excerpt(value)))


def _text(token: str) -> str:
    """An identifier without its quotes or HTML tags. The escapes of a label are still in it."""
    if token[0] == '"':
        return "".join(piece[1:-1] for piece in _PIECE.findall(token)) if "+" in token else token[1:-1]
    if token[0] == "<":
        return without_markup(token[1:-1])
    return token[1:-1].strip() if token[0] in "“”«" else token
