"""Graphviz DOT, read as it would be drawn: labels give names and values, and triangles give players."""

import re
from html import unescape

from abgui.formats.typed.dot_syntax import Attributes, Graph, Vertex
from abgui.formats.typed.faults import Fault, board_at, both_players, not_a_value, probability_in, valueless
from abgui.formats.typed.heading import Heading, levels_in
from abgui.formats.typed.labels import label_of, leaf_in
from abgui.formats.typed.lines import Page
from abgui.formats.typed.links import Entry, linked
from abgui.formats.typed.words import leaf_of, not_a_player, player_of
from abgui.support import progress
from abgui.support.message import msg
from abgui.tree.players import CHANCE, Player
from abgui.tree.tree import Node

_SHAPES = {"triangle": Player.MAX, "invtriangle": Player.MIN}
_ESCAPE = re.compile(r"(?s)\\(.)|&#([0-9]{1,6});|&#?\w{1,10};")
_ESCAPED = {"n": "\n", "l": "\n", "r": "\n", "\n": ""}


def read_dot(page: Page, heading: Heading) -> Node:
    graph = Graph(page)
    heading.title = heading.title or _shown(graph.attributes.get("label", ""))
    if "levels" in graph.attributes:
        heading.levels = levels_in(graph.attributes["levels"], page.start)
    hidden = {key for key, vertex in graph.vertices.items() if _is_hidden(vertex.attributes) and not vertex.edges}
    entries: dict[str, Entry] = {}
    shapes: dict[str, Player | None] = {}
    for count, (key, vertex) in enumerate(graph.vertices.items()):
        if not count % 4096:
            progress.report(count, len(graph.vertices))
        if key in hidden:
            continue
        edges = {edge[0]: edge for edge in vertex.edges}.values() if graph.strict else vertex.edges
        entry = entries[key] = Entry(vertex.offset)
        for child, own, offset in edges:
            if child not in hidden and not _is_hidden(own):
                entry.links.append((child, _shown(own.get("label", "")), offset))
        _describe(entry, key, vertex, has_levels=heading.levels is not None)
        if entry.links:
            shapes[key] = _SHAPES.get(vertex.attributes.get("shape", "").lower())
    if not entries:
        raise Fault(page.start, msg("It is empty: there is no tree in it."))
    # One shape for every node is decoration. Beside a list of levels, shapes only repeat it.
    if heading.levels is None and (len(shapes) == 1 or len(set(shapes.values())) > 1):
        for key, player in shapes.items():
            if player and entries[key].player is player.other:
                raise both_players(entries[key].offset)
            entries[key].player = entries[key].player or player
    return linked(entries)


def _is_hidden(attributes: Attributes) -> bool:
    """Invisible nodes and edges are there to steer the layout."""
    return "invis" in attributes.get("style", "")


def _describe(entry: Entry, key: str, vertex: Vertex, *, has_levels: bool) -> None:
    attributes, offset = vertex.attributes, vertex.offset
    label = _shown(attributes.get("label", key), key).strip()
    if entry.links or "value" in attributes:
        entry.name, _, entry.player = label_of(label, offset)
    if has_levels and entry.player is CHANCE and label.isalnum():  # The levels say who plays, so this is its name.
        entry.name, entry.player = label, None
    entry.probability = probability_in(attributes.get("probability", ""), offset)
    entry.board = board_at(_shown(attributes.get("board", "")), offset)
    if "estimate" in attributes and (entry.links or label.startswith("≈")):
        estimated = leaf_of(attributes["estimate"], offset)
        entry.estimate = estimated.value if estimated else None
    if not entry.links and entry.estimate is None:
        if "value" in attributes:
            if not (leaf := leaf_of(attributes["value"], offset)):
                raise not_a_value(attributes["value"], offset)
        elif leaf := leaf_in(label, offset):
            entry.name, entry.player = leaf.name, leaf.player
        else:
            raise valueless(label or key, offset)
        entry.value = leaf.value
    if not entry.name and "xlabel" in attributes:
        entry.name = _shown(attributes["xlabel"], key)
    if word := attributes.get("player"):
        entry.player = player_of(word)
        if not entry.player:
            raise not_a_player(word, offset)


def _shown(label: str, key: str = "") -> str:
    def plain(match: re.Match[str]) -> str:
        if letter := match[1]:
            return key[:100] if letter == "N" else _ESCAPED.get(letter, letter)
        return chr(int(match[2])) if match[2] else unescape(match[0])

    return _ESCAPE.sub(plain, label) if "\\" in label or "&" in label else label
