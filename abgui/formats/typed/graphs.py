"""What DOT and Mermaid share: nodes and edges with attributes, read as they would be drawn."""

import re
from dataclasses import dataclass, field
from html import unescape
from typing import NamedTuple

from abgui.formats.typed import errors
from abgui.formats.typed.builder import Child, Edge, ParsedNode, ParsedTree, mark_from_hints, parentless
from abgui.formats.typed.errors import ParseError
from abgui.formats.typed.words import PLAYERS, kind_of, label_of, leaf_in, player_of, seat_named, value_of
from abgui.support.message import excerpt, msg
from abgui.tree import Player

Attributes = dict[str, str]

MARKING = ("xlabel", "type", "kind", "role", "class", "group")  # Any of these attributes may name a player.
_SHAPES = {"triangle": Player.MAX, "invtriangle": Player.MIN}
_ESCAPE = re.compile(r"(?s)\\(.)|&#([0-9]{1,6});|&#?\w{1,10};")
_ESCAPED = {"n": "\n", "l": "\n", "r": "\n", "\n": ""}
_TAG = re.compile(r"(?i)(?P<gap><br[^<>]*+>|</td>)|(?P<raised><sup>|(?<=[0-9])<sub>)|<[^<>]*+>")
_PORT = re.compile(r"(?<!\\)(?:<[^<>]*+>|[|{}])")
_LIKE_A_ROOT = re.compile(r"(?i)root|racine|start|top|[rs]0?|max|min")


class Arrow(NamedTuple):
    to: str
    attributes: Attributes
    offset: int


@dataclass(slots=True)
class Vertex:
    offset: int
    attributes: Attributes  # They may be shared, so they are replaced and never changed.
    arrows: list[Arrow] = field(default_factory=list)


def without_markup(label: str) -> str:
    """Strip the HTML tags from a label. 10<sup>2</sup> is left as 10^2, so that it is taken for no value."""
    return _TAG.sub(lambda tag: {"gap": " ", "raised": "^", None: ""}[tag.lastgroup], label).strip()


def shown(label: str, key: str = "") -> str:
    def plain(match: re.Match[str]) -> str:
        if letter := match[1]:
            return key[:100] if letter == "N" else _ESCAPED.get(letter, letter)
        return chr(int(match[2])) if match[2] else unescape(match[0])

    return _ESCAPE.sub(plain, label) if "\\" in label or "&" in label else label


def read_graph(vertices: dict[str, Vertex], parsed: ParsedTree, start: int, *, is_directed: bool) -> None:
    hidden = {key for key, vertex in vertices.items() if is_hidden(vertex.attributes) and not vertex.arrows}
    has_levels = parsed.directives.levels is not None
    for key, vertex in vertices.items():
        if key not in hidden:
            arrows = [arrow for arrow in vertex.arrows if arrow.to not in hidden and not is_hidden(arrow.attributes)]
            parsed.define(key, _node(key, vertex, list(map(_edge, arrows)), has_levels=has_levels))
    if not parsed.nodes:
        raise ParseError(start, msg("It is empty: there is no tree in it."))
    if not has_levels:  # Beside a list of levels, shapes only repeat it.
        _read_shapes(vertices, parsed)
    mark_from_hints(parsed)
    if not is_directed:
        _require_a_plain_root(parsed)


def is_hidden(attributes: Attributes) -> bool:
    """Whether a node or an edge is invisible, and so is there only to steer the layout."""
    return "invis" in attributes.get("style", "")


def _edge(arrow: Arrow) -> Edge:
    probability = errors.probability_in(arrow.attributes.get("probability", ""), arrow.offset)
    return Edge(arrow.to, arrow.offset, shown(arrow.attributes.get("label", "")), probability)


def _node(key: str, vertex: Vertex, edges: list[Child], *, has_levels: bool) -> ParsedNode:
    attributes, offset = vertex.attributes, vertex.offset
    node, label = ParsedNode(offset, children=edges), attributes.get("label", key)
    if "record" in attributes.get("shape", "").lower():
        label = " ".join(_PORT.sub(" ", label).split())
    label = shown(label, key).strip()
    if edges or "value" in attributes:
        node.name, _, node.player = label_of(label, offset)
    if has_levels and label.isalnum() and not node.name and label.lower() not in PLAYERS and edges:
        node.name, node.player = label, None  # The levels say who plays, so “Chance” is its name.
    node.probability = errors.probability_in(attributes.get("probability", ""), offset)
    node.board = errors.board_at(shown(attributes.get("board", "")), offset)
    if "estimate" in attributes and (edges or label.startswith("≈")):
        node.estimate = value_of(attributes["estimate"], offset)
    if not edges and node.estimate is None:
        _read_leaf(node, attributes.get("value"), label or key, is_blank=not label)
    marks = {name: kind for name in MARKING if not has_levels and (kind := kind_of(attributes.get(name, "")))}
    for kind in marks.values():
        if node.player not in (None, kind):
            raise ParseError(offset, errors.BOTH_PLAYERS)
        node.player = kind
    if not node.name and "xlabel" in attributes and "xlabel" not in marks:
        node.name = shown(attributes["xlabel"], key)
    if word := attributes.get("player"):
        node.player = player_of(word) or seat_named(word)
        if not node.player:
            raise errors.not_a_player(word, offset)
    return node


def _read_leaf(node: ParsedNode, value: str | None, label: str, *, is_blank: bool) -> None:
    if value is not None:
        node.value = value_of(value, node.offset)
    elif not is_blank and (leaf := leaf_in(label, node.offset)):
        node.name, node.player, node.value = leaf.name, leaf.player, leaf.value
    elif label[0].isdigit() and not is_blank:
        raise errors.not_a_value(label, node.offset)
    elif re.search("[0-9]", label) and not label.isalnum():
        cause = msg(
            "The value of this leaf is not plain from its label. End the label on its one number, as in “x = 4”."
        )
        raise ParseError(node.offset, cause)
    else:
        raise errors.valueless(label, node.offset)


def _read_shapes(vertices: dict[str, Vertex], parsed: ParsedTree) -> None:
    inner = [(node, vertices[str(key)]) for key, node in parsed.nodes.items() if node.children]
    players = [_SHAPES.get(vertex.attributes.get("shape", "").lower()) for _, vertex in inner]
    if len(players) > 1 and len(set(players)) == 1:  # One shape for every node is decoration.
        return
    for (node, _), player in zip(inner, players, strict=True):
        if player and node.player is player.other:
            raise ParseError(node.offset, errors.BOTH_PLAYERS)
        node.player = node.player or player


def _require_a_plain_root(parsed: ParsedTree) -> None:
    """Refuse an unlikely root in a graph with no arrowheads, since one edge written backwards would give another."""
    roots = parentless(parsed.nodes)
    inner = [str(key) for key, node in parsed.nodes.items() if node.children]
    if len(roots) != 1 or not inner:
        return
    root = str(roots[0])
    if root not in (inner[0], min(inner)) and not _LIKE_A_ROOT.fullmatch(root):
        cause = msg(
            "These edges have no direction, so the root could be “{one}” or “{other}”. "
            "Use arrows, from each parent to its child."
        )
        raise ParseError(parsed.nodes[root].offset, cause.fill(one=excerpt(inner[0]), other=excerpt(root)))
