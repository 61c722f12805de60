"""The one builder: from the nodes and edges of any form to a tree."""

from dataclasses import replace
from itertools import cycle, islice

from abgui.formats.typed.faults import Fault, both_players, check_count, check_depth
from abgui.formats.typed.outcomes import with_probabilities
from abgui.formats.typed.players import shortest, with_levels
from abgui.formats.typed.sketch import Edge, Entry, Key, Sketch
from abgui.support import progress
from abgui.support.message import excerpt, msg, some_of
from abgui.tree.tree import Node, Tree

_MOST_NAMED = 5


def build(sketch: Sketch) -> Tree:
    root, remarks = _Linker(sketch.entries).root(sketch.root), sketch.remarks
    if sketch.turns:
        remarks.levels = shortest(list(islice(cycle(sketch.turns), max(root.height, 1))))
    tree = Tree(root, remarks.levels) if remarks.levels else with_levels(root, remarks.first)
    if remarks.first and remarks.first.other in (root.player, tree.level(0)):
        raise both_players(remarks.first_offset)
    remarks.require_no_doubt(tree, is_marked=any(entry.player for entry in sketch.entries.values()))
    return replace(with_probabilities(tree), settings=sketch.settings, title=remarks.title, notes=remarks.notes)


class _Linker:
    """A node with several parents appears under each. It is built once, so a tree too large is refused unexpanded."""

    def __init__(self, entries: dict[Key, Entry]) -> None:
        self._entries = entries
        self._built: dict[Key, Node] = {}
        self._trail: list[Key] = []

    def root(self, key: Key | None) -> Node:
        if key is not None:
            return self._node(key, self._entries[key].offset)
        roots = parentless(self._entries)
        if len(roots) > 1:
            cause = msg("{names} have no parent, but a tree has only one root.", names=_some(roots))
            raise Fault(self._entries[roots[1]].offset, cause)
        # Whatever the root does not reach hangs from a cycle, which building it brings to light.
        for each in (*roots, *self._entries):
            self._node(each, self._entries[each].offset)
        return self._built[roots[0]]

    def _node(self, key: Key, offset: int) -> Node:
        if key in self._built:
            return self._built[key]
        entry = self._entries[key]
        below = self._children(key, offset) if entry.children else ()
        node = Node(
            below, entry.value, entry.name, entry.move, entry.player, entry.estimate, entry.board, entry.probability
        )
        check_count(node.size, entry.offset)
        check_depth(node.height, entry.offset)
        self._built[key] = node
        if not len(self._built) % 4096:
            progress.report(len(self._built), len(self._entries))
        return node

    def _children(self, key: Key, offset: int) -> tuple[Node, ...]:
        if key in self._trail:
            names = _some(self._trail[self._trail.index(key) :])
            raise Fault(offset, msg("There is a cycle through {names}: a node cannot be below itself.", names=names))
        self._trail.append(key)
        check_depth(len(self._trail), offset)
        children = [child if isinstance(child, Node) else self._along(child) for child in self._entries[key].children]
        self._trail.pop()
        return tuple(children)

    def _along(self, edge: Edge) -> Node:
        node = self._node(edge.to, edge.offset)
        if edge.move:
            node = node.copy_with(move=edge.move)
        return node if edge.probability is None else node.copy_with(probability=edge.probability)


def parentless(entries: dict[Key, Entry]) -> list[Key]:
    """On the way, each edge is checked, and one that misses its entry only by its letter case is put right."""
    children: set[Key] = set()
    any_case: dict[str, Key | None] = {}
    for count, (parent, entry) in enumerate(entries.items()):
        if not count % 16384:
            progress.report(count, len(entries))
        for rank, edge in enumerate(entry.children):
            if not isinstance(edge, Edge):
                continue
            key: Key | None = edge.to
            if key not in entries:
                any_case = any_case or _by_folded_case(entries)
                key = any_case.get(str(key).casefold())
            if key is None:
                cause = msg("“{child}”, a child of “{parent}”, is never defined: give it children or a value.")
                raise Fault(edge.offset, cause.fill(child=excerpt(str(edge.to)), parent=excerpt(str(parent))))
            if key != edge.to:
                entry.children[rank] = edge._replace(to=key)
            children.add(key)
    return [key for key in entries if key not in children]


def _by_folded_case(entries: dict[Key, Entry]) -> dict[str, Key | None]:
    """Each key under its caseless form, or None where that form fits several."""
    found: dict[str, Key | None] = {}
    for key in entries:
        if isinstance(key, str):
            found[key.casefold()] = None if key.casefold() in found else key
    return found


def _some(keys: list[Key]) -> list[object]:
    named = [key for key in keys if isinstance(key, str)]
    return some_of([excerpt(key) for key in named[:_MOST_NAMED]], len(named))
