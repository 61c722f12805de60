"""Writes a tree in any text format, and says what the format cannot hold."""

import re
from abc import ABC, abstractmethod
from dataclasses import replace
from typing import NamedTuple

from abgui.formats.exact_json import dump
from abgui.formats.tree_writer import LEAVES_ON_A_LINE, SUFFIX, deeper, encoded, write_tree
from abgui.formats.typed.builder import with_labels_kept
from abgui.support import progress
from abgui.support.limits import MAX_BYTES, too_many_bytes
from abgui.support.message import Message, msg
from abgui.tree import CHANCE, Node, Player, Seat, Settings, Tree, Turn
from abgui.tree.values import spell

# Names that no reader could take for a value, a player or a remark.
_PLAIN_NAME = re.compile(r"(?i)(?!(?:max|min|chance|hasard|inf|infini|infinity|none|null|nil)\Z)[^\W\d_][^\W_]*+")
_NOT_FOR_DOT = re.compile(r'[\\"&\x00-\x1f\ud800-\udfff]')
_DOT_ESCAPES = {"\\": "\\\\", '"': '\\"', "&": "&amp;", "\n": "\\n"}
# Graphviz refuses a quoted string past 16 KiB, but joins several.
_DOT_PIECE = 1500
_PLAIN_PLAYERS = re.compile(r"(?!.* (?:and|et) )[\w'’ -]++")
_SHAPES: dict[Turn, str] = {Player.MAX: "triangle", Player.MIN: "invtriangle", CHANCE: "circle"}
_SHAPES |= zip(Seat, ("triangle", "invtriangle", "square", "diamond", "house", "hexagon"), strict=True)


class Written(NamedTuple):
    data: bytes
    lost: list[Message]


def write_as(tree: Tree, suffix: str) -> Written:
    """Write a tree as .abtree, .txt or .dot. What is written reads back as the same tree, but for what is `lost`."""
    if suffix.lower() == SUFFIX:
        return Written(write_tree(tree), [])
    writer = {".txt": _ListWriter, ".dot": _DotWriter}[suffix.lower()](with_labels_kept(tree))
    writer.write()
    lost = [
        (writer.lost_moves, msg("the move labels")),
        (tree.notes, msg("the notes")),
        (replace(tree.conventions, depth=None) != Settings(), msg("the conventions of the search")),
        (tree.settings.depth, msg("the depth limit")),
        (tree.players and not _PLAIN_PLAYERS.fullmatch("".join(tree.players)), msg("the players’ names")),
        (tree.game, msg("the game’s rules")),
    ]
    return Written(bytes(writer.data), [what for present, what in lost if present])


class _Writer(ABC):
    def __init__(self, tree: Tree) -> None:
        self.tree = tree
        self.data = bytearray()
        self.lost_moves = False
        self._count = 0

    @abstractmethod
    def write(self) -> None: ...

    def _add(self, text: str) -> None:
        self.data += encoded(text)
        if len(self.data) > MAX_BYTES:
            raise too_many_bytes()

    def _next(self) -> int:
        if not self._count % 4096:
            progress.report(self._count, self.tree.root.size)
        self._count += 1
        return self._count

    def _levels(self) -> str:
        return " ".join(map(str, self.tree.levels)).upper()

    def _players(self) -> str:
        names = self.tree.players
        return ", ".join(names) if _PLAIN_PLAYERS.fullmatch("".join(names)) else str(len(names))


def _leaf(node: Node, empty: str) -> str:
    if node.payoffs:
        return f"({', '.join(map(spell, node.payoffs))})"
    return empty if node.score is None else spell(node.score)


class _ListWriter(_Writer):
    """Writes `[3, 5]` for a bare node, `("A", [3, 5])` for a named one, and an object where that would be unclear."""

    def write(self) -> None:
        self._marked = False
        self._node(self.tree.root, "")
        self._add("\n")
        body, self.data = self.data, bytearray()
        if self.tree.title:
            self._add(f"title = {dump(self.tree.title)}\n")
        if self.tree.players:
            self._add(f"players = {self._players()}\n")
        if self._marked or self.tree.levels not in ((Player.MAX,), (Seat.FIRST,)):
            self._add(f"levels = {self._levels()}\n")
        self.data += body
        self._add("")

    def _node(self, node: Node, indent: str) -> None:
        self._next()
        before, after = self._wrapping(node)
        if not node.children:
            self._add(f"{before}{_leaf(node, 'None')}{after}")
            return
        inner = deeper(indent)
        is_short = node.leaves <= LEAVES_ON_A_LINE and not node.boards
        on_one_line = is_short and node.height <= (1 if node.named or node.estimates or node.chance_marks else 3)
        start, between, end = ("", ", ", "") if on_one_line else (f"\n{inner}", f",\n{inner}", f"\n{indent}")
        for rank, child in enumerate(node.children):
            self._add(between if rank else f"{before}[{start}")
            self._node(child, inner)
        self._add(f"{end}]{after}")

    def _wrapping(self, node: Node) -> tuple[str, str]:
        is_an_object = bool(node.board) or node.estimate is not None or node.probability is not None
        move = node.move if is_an_object else ""  # It is an object anyway, which has room for its move.
        self.lost_moves = self.lost_moves or move != node.move
        if not (node.name or node.player or is_an_object):
            return "", ""
        if not (node.player or is_an_object) and _PLAIN_NAME.fullmatch(node.name.partition(" ")[0]):
            return f"({dump(node.name)}, ", ")"
        self._marked = self._marked or bool(node.player)
        labels = (("name", node.name), ("move", move), ("player", node.player), ("board", node.board))
        start = "".join(f'"{key}": {dump(label)}, ' for key, label in labels if label)
        if node.probability is not None:
            start += f'"probability": {spell(node.probability)}, '
        if not node.children:
            return f'{{{start}"{"value" if node.estimate is None else "estimate"}": ', "}"
        if node.estimate is not None:
            start += f'"estimate": {spell(node.estimate)}, '
        return f'{{{start}"children": ', "}"


class _DotWriter(_Writer):
    """Writes DOT, with attributes such as `levels` and `estimate`, which Graphviz ignores and abgui reads back."""

    def write(self) -> None:
        self._turns = [self.tree.turn_on(depth) for depth in range(self.tree.root.height + 1)]
        self.lost_moves = bool(self.tree.root.move)
        self._add(f'digraph {{\n  ordering=out;\n  levels="{self._levels()}";\n')
        if self.tree.players:
            self._add(f'  players="{self._players()}";\n')
        if self.tree.title:
            self._add(f"  label={_dot_quoted(self.tree.title)};\n  labelloc=t;\n")
        self._add("  node [shape=box];\n  edge [arrowhead=none];\n")
        self._node(self.tree.root, 0, 0)
        self._add("}\n")

    def _node(self, node: Node, depth: int, parent: int) -> None:
        number = self._next()
        name = node.name
        if node.is_estimated_leaf and node.estimate is not None:
            own = f'label="≈ {spell(node.estimate)}"'
        elif not node.children:
            own = f'label="{_leaf(node, "?")}"'
        else:
            inside, name = (name, "") if _PLAIN_NAME.fullmatch(name) else ("", name)
            own = f"shape={_SHAPES[node.player or self._turns[depth]]}, label={_dot_quoted(inside)}"
        if name:
            own += f", xlabel={_dot_quoted(name)}"
        if node.player:
            own += f", player={node.player}"
        if node.estimate is not None:
            own += f', estimate="{spell(node.estimate)}"'
        if node.board:
            own += f", board={_dot_quoted(node.board)}"
        on_edge = [f"label={_dot_quoted(node.move)}"] if node.move else []
        if node.probability is not None:
            own += f', probability="{spell(node.probability)}"'
            on_edge.append(f'xlabel="{spell(node.probability)}"')
        move = f" [{', '.join(on_edge)}]" if on_edge else ""
        self._add(f"  n{number} [{own}];" + (f" n{parent} -> n{number}{move};\n" if parent else "\n"))
        for child in node.children:
            self._node(child, depth + 1, number)


def _dot_quoted(text: str) -> str:
    if len(text) > _DOT_PIECE:
        return " + ".join(_dot_quoted(text[start : start + _DOT_PIECE]) for start in range(0, len(text), _DOT_PIECE))
    return '"' + _NOT_FOR_DOT.sub(lambda found: _DOT_ESCAPES.get(found[0], f"&#{ord(found[0])};"), text) + '"'


def nested_lists(node: Node) -> str:
    """The values alone, for a program: `[[3, 5], [2, 9]]`."""
    if node.children:
        return f"[{', '.join(map(nested_lists, node.children))}]"
    return _leaf(node, "?")
