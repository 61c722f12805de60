"""The `ParsedTree` that every syntax gives, and the one builder that links it and settles players and probabilities."""

import re
from collections.abc import Callable, Iterable
from dataclasses import dataclass, field, replace
from fractions import Fraction
from itertools import cycle, islice
from typing import NamedTuple

from abgui.formats.doubts import DoubtKind
from abgui.formats.typed import errors
from abgui.formats.typed.directives import Directives, names_a_player
from abgui.formats.typed.errors import ParseError
from abgui.formats.typed.words import player_of
from abgui.support import progress
from abgui.support.message import Refusal, excerpt, msg, some_of
from abgui.tree import CHANCE, Kind, Node, Player, Settings, Tree, Turn, Value
from abgui.tree.probabilities import parse_probability, shares_of
from abgui.tree.tree import report_at

Key = str | int  # The text's own name for a node, or else a number that `ParsedTree.add` gives it.

_MOST_NAMED = 5
_NUMBERED_KIND = re.compile(r"(?i)(max|min|chance|hasard)[ _-]?[0-9]++")
_SHARE = re.compile(r"(?:p ?= ?)?([0-9]*+[.,/][0-9]++|[0-9.,]++ ?%)")
_NUMBER = re.compile(r"(?:p ?= ?)?[-+]?[.,]?[0-9][0-9.,/ ]{0,200}%?")


class Edge(NamedTuple):
    to: Key
    offset: int
    move: str = ""
    probability: Value | None = None


Child = Edge | Node  # A leaf that is written in its parent's list needs no `ParsedNode` of its own.


@dataclass(slots=True)
class ParsedNode:
    offset: int
    name: str = ""
    move: str = ""
    player: Turn | None = None
    value: Value | None = None
    children: list[Child] = field(default_factory=list)
    estimate: Value | None = None
    board: str = ""
    probability: Value | None = None


@dataclass
class ParsedTree:
    nodes: dict[Key, ParsedNode] = field(default_factory=dict)
    root: Key | None = None  # If none is given, it is the one node that has no parent.
    directives: Directives = field(default_factory=Directives)
    settings: Settings = field(default_factory=Settings)
    turns: tuple[Kind, ...] = ()  # Who plays at each level, over and over, where the syntax itself says.
    is_only_a_row: bool = False  # The root's leaves stand for those of a tree whose shape is not written.
    has_own_comments: bool = False  # The reader has already chosen which comments speak of the tree.
    start: int = 0
    end: int | None = None  # Where the tree stops, if that is before the last line,
    rest: int | None = None  # and where the words after it start.

    def define(self, key: Key, node: ParsedNode) -> None:
        if self.nodes.setdefault(key, node) is not node:
            raise ParseError(node.offset, msg("“{name}” is defined twice.", name=excerpt(str(key))))
        if not len(self.nodes) % 2048:
            errors.check_count(len(self.nodes), node.offset)
            progress.report(0)

    def add(self, node: ParsedNode) -> Edge:
        """Add a node that is written inside its parent, and so has no key. Return the edge that leads to it."""
        key = len(self.nodes)
        self.define(key, node)
        return Edge(key, node.offset)


def build(parsed: ParsedTree) -> Tree:
    root, directives = _Linker(parsed.nodes).root(parsed.root), parsed.directives
    if parsed.turns:
        directives.levels = _shortest(list(islice(cycle(parsed.turns), max(root.height, 1))))
    tree = Tree(root, directives.levels) if directives.levels else _with_levels(root, directives.first)
    if directives.first and directives.first.other in (root.player, tree.level(0)):
        raise ParseError(directives.first_offset, errors.BOTH_PLAYERS)
    return replace(with_probabilities(tree), settings=parsed.settings, title=directives.title, notes=directives.notes)


class _Linker:
    """Links the nodes. One with several parents is built once, so that a tree too large is refused unexpanded."""

    def __init__(self, nodes: dict[Key, ParsedNode]) -> None:
        self._nodes = nodes
        self._built: dict[Key, Node] = {}
        self._trail: list[Key] = []

    def root(self, key: Key | None) -> Node:
        if key is not None:
            return self._node(key, self._nodes[key].offset)
        roots = parentless(self._nodes)
        if len(roots) > 1:
            cause = msg("{names} have no parent, but a tree has only one root.", names=_some(roots))
            raise ParseError(self._nodes[roots[1]].offset, cause)
        # Whatever the root does not reach hangs from a cycle, which building it brings to light.
        for each in (*roots, *self._nodes):
            self._node(each, self._nodes[each].offset)
        return self._built[roots[0]]

    def _node(self, key: Key, offset: int) -> Node:
        if key in self._built:
            return self._built[key]
        own = self._nodes[key]
        below = self._children(key, offset) if own.children else ()
        node = Node(below, own.value, own.name, own.move, own.player, own.estimate, own.board, own.probability)
        errors.check_count(node.size, own.offset)
        errors.check_depth(node.height, own.offset)
        self._built[key] = node
        if not len(self._built) % 4096:
            progress.report(len(self._built), len(self._nodes))
        return node

    def _children(self, key: Key, offset: int) -> tuple[Node, ...]:
        if key in self._trail:
            cause = msg("There is a cycle through {names}: a node cannot be below itself.")
            raise ParseError(offset, cause.fill(names=_some(self._trail[self._trail.index(key) :])))
        self._trail.append(key)
        errors.check_depth(len(self._trail), offset)
        children = [child if isinstance(child, Node) else self._along(child) for child in self._nodes[key].children]
        self._trail.pop()
        return tuple(children)

    def _along(self, edge: Edge) -> Node:
        node = self._node(edge.to, edge.offset)
        if edge.move:
            node = node.copy_with(move=edge.move)
        return node if edge.probability is None else node.copy_with(probability=edge.probability)


def parentless(nodes: dict[Key, ParsedNode]) -> list[Key]:
    """List the nodes with no parent. An edge to no node is refused, or mended if only its letter case is wrong."""
    children: set[Key] = set()
    any_case: dict[str, Key | None] = {}
    for count, (parent, node) in enumerate(nodes.items()):
        if not count % 16384:
            progress.report(count, len(nodes))
        for rank, edge in enumerate(node.children):
            if not isinstance(edge, Edge):
                continue
            key: Key | None = edge.to
            if key not in nodes:
                any_case = any_case or _by_folded_case(nodes)
                key = any_case.get(str(key).casefold())
            if key is None:
                cause = msg("“{child}”, a child of “{parent}”, is never defined: give it children or a value.")
                raise ParseError(edge.offset, cause.fill(child=excerpt(str(edge.to)), parent=excerpt(str(parent))))
            if key != edge.to:
                node.children[rank] = edge._replace(to=key)
            children.add(key)
    return [key for key in nodes if key not in children]


def _by_folded_case(nodes: dict[Key, ParsedNode]) -> dict[str, Key | None]:
    """Each key under its caseless form, or None where that form fits several."""
    found: dict[str, Key | None] = {}
    for key in nodes:
        if isinstance(key, str):
            found[key.casefold()] = None if key.casefold() in found else key
    return found


def _some(keys: list[Key]) -> list[object]:
    named = [key for key in keys if isinstance(key, str)]
    return some_of([excerpt(key) for key in named[:_MOST_NAMED]], len(named))


def _with_levels(root: Node, first: Player | None) -> Tree:
    """Give each level to the player that all its nodes are marked with. Other marks stay, as exceptions."""
    marks = _marks_by_level(root)
    if not any(found - {None} for found in marks):
        return Tree(root, (first or Player.MAX,))
    player = first or _first_player(marks)
    levels: list[Kind] = []
    for found in marks:
        if found == {CHANCE}:  # The turn waits.
            levels.append(CHANCE)
            continue
        if found - {CHANCE} == {player.other}:
            player = player.other
        levels.append(player)
        player = player.other
    done = 0

    def unmarked(node: Node, depth: int) -> Node:
        nonlocal done
        if not (node.children or node.player):
            return node
        done += 1
        if not done % 4096:
            progress.report(done, root.size)
        children = tuple([unmarked(child, depth + 1) for child in node.children])
        return node.copy_with(children=children, player=None if node.player is levels[depth] else node.player)

    return Tree(unmarked(root, 0), _shortest(levels))


def _shortest(levels: list[Kind]) -> tuple[Kind, ...]:
    """Drop the last levels of a list for as long as they only alternate, since that goes without saying."""
    count = len(levels)
    while count > 1 and Tree(levels=tuple(levels[: count - 1])).level(count - 1) is levels[count - 1]:
        count -= 1
    return tuple(levels[:count])


def _marks_by_level(root: Node) -> list[set[Turn | None]]:
    marks = []
    level = [root]
    while level:
        # Nobody plays at a leaf, so its mark counts only on a level that has nothing else.
        inner = [node for node in level if node.children]
        marks.append({node.player for node in inner or level})
        level = [child for node in inner for child in node.children]
    return marks


def _first_player(marks: list[set[Turn | None]]) -> Player:
    """Work out who starts, supposing that players alternate above the highest level that is marked throughout."""
    for depth, found in enumerate(found for found in marks if found != {CHANCE}):
        for player in Player:
            if found - {CHANCE} == {player}:
                return player.other if depth % 2 else player
    return Player.MAX


def mark_from_hints(parsed: ParsedTree) -> None:
    """Mark nodes by hints such as the name `min2`, or edges that add up to 1, unless the levels are listed."""
    if parsed.directives.levels is None:
        for node in parsed.nodes.values():
            if node.children and not node.player:
                node.player = _hinted(node, parsed)
                if not node.player and " " in node.name and names_a_player(node.name):  # as in “Root (MIN to move)”
                    parsed.directives.doubt(DoubtKind.FIRST_PLAYER, node.offset)


def _hinted(node: ParsedNode, parsed: ParsedTree) -> Kind | None:
    if named := _NUMBERED_KIND.fullmatch(node.name):
        return player_of(named[1])
    total = Fraction(0)
    for child in node.children:
        if not (share := _SHARE.fullmatch(_move_to(child, parsed))):
            return None
        try:
            total += Fraction(parse_probability(share[1]))
        except Refusal:
            return None
    return CHANCE if abs(total - 1) <= Fraction(1, 50) else None  # Three times 0.33 is meant to be 1.


def _move_to(child: Child, parsed: ParsedTree) -> str:
    if isinstance(child, Edge) and not child.move and child.to in parsed.nodes:
        return parsed.nodes[child.to].move
    return child.move


def with_probabilities(tree: Tree) -> Tree:
    def read(node: Node) -> Iterable[Node]:
        return node.children if _are_faces(node.children) else map(_weighed, node.children)

    return _with_outcomes(tree, read)


def with_labels_kept(tree: Tree) -> Tree:
    """Prepare a tree for writing as text: where a label would be read as a probability, spell out the real one."""

    def spelt_out(node: Node) -> Iterable[Node]:
        if _are_faces(node.children):
            return node.children
        share = shares_of(node).each or None
        return (child.copy_with(probability=share) if _number_on(child) else child for child in node.children)

    return _with_outcomes(tree, spelt_out)


def _with_outcomes(tree: Tree, outcomes_of: Callable[[Node], Iterable[Node]]) -> Tree:
    def changed(node: Node, depth: int) -> Node:
        if not node.children:
            return node
        report_at(node)
        node = node.copy_with(children=tuple(changed(child, depth + 1) for child in node.children))
        is_chance = (node.player or tree.level(depth)) is CHANCE
        return node.copy_with(children=tuple(outcomes_of(node))) if is_chance else node

    return replace(tree, root=changed(tree.root, 0)) if tree.has_chance else tree


def _number_on(child: Node) -> str:
    """A child's move or name, if that is a number and the child has no probability of its own."""
    if child.probability is not None:
        return ""
    return next((label for label in (child.move, child.name) if _NUMBER.fullmatch(label)), "")


def _are_faces(children: tuple[Node, ...]) -> bool:
    """Whether the labels count up from 1 or more, as the faces of a die do and probabilities do not."""
    labels = list(map(_number_on, children))
    if not (labels[0].isdecimal() and int(labels[0])):
        return False
    return labels == [str(int(labels[0]) + rank) for rank in range(len(labels))]


def _weighed(child: Node) -> Node:
    label = _number_on(child)
    if not label:
        return child
    try:
        probability = parse_probability(label.lstrip("p ="))
    except Refusal as refusal:
        said = msg("Under a chance node, the label “{label}” is read as a probability. {cause}")
        raise Refusal(said.fill(label=excerpt(label), cause=refusal.message)) from None
    if label == child.move:
        return child.copy_with(probability=probability, move="")
    return child.copy_with(probability=probability, name="")
