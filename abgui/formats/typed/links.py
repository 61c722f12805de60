"""Builds the tree from nodes that refer to their children by key, as in tables and DOT."""

from dataclasses import dataclass, field

from abgui.formats.typed.faults import Fault, check_count, check_depth
from abgui.support import progress
from abgui.support.message import excerpt, msg, some_of
from abgui.tree.players import Kind
from abgui.tree.tree import Node
from abgui.tree.values import Value

# A child, or its key; the move that leads to it; and where that is written.
Link = tuple[Node | str, str, int]
_MOST_NAMED = 5


@dataclass(slots=True)
class Entry:
    offset: int
    name: str = ""
    player: Kind | None = None
    value: Value | None = None
    links: list[Link] = field(default_factory=list)
    estimate: Value | None = None
    board: str = ""
    probability: Value | None = None


def linked(entries: dict[str, Entry]) -> Node:
    """A node with several parents appears under each. It is built once, so a tree too large is refused unexpanded."""
    children = _child_keys(entries)
    roots = [key for key in entries if key not in children]
    if len(roots) > 1:
        cause = msg("{names} have no parent, but a tree has only one root.", names=_some(roots))
        raise Fault(entries[roots[1]].offset, cause)
    built: dict[str, Node] = {}
    trail: list[str] = []

    def build(key: str, move: str, offset: int) -> Node:
        if node := built.get(key):
            return node if node.move == move else node.copy_with(move=move)
        entry = entries[key]
        below: tuple[Node, ...] = ()
        if entry.links:
            if key in trail:
                names = _some(trail[trail.index(key) :])
                raise Fault(
                    offset, msg("There is a cycle through {names}: a node cannot be below itself.", names=names)
                )
            trail.append(key)
            check_depth(len(trail), offset)
            below = tuple([build(to, by, at) if isinstance(to, str) else to for to, by, at in entry.links])
            trail.pop()
        node = built[key] = Node(
            below, entry.value, entry.name, move, entry.player, entry.estimate, entry.board, entry.probability
        )
        if below:
            check_count(node.size, entry.offset)
            check_depth(node.height, entry.offset)
        if not len(built) % 4096:
            progress.report(len(built), len(entries))
        return node

    for key in (*roots, *entries):
        # Whatever the root does not reach hangs from a cycle, which building it brings to light.
        if key not in built:
            build(key, "", entries[key].offset)
    return built[roots[0]]


def _child_keys(entries: dict[str, Entry]) -> set[str]:
    keys = set()
    any_case: dict[str, str | None] = {}
    for count, (parent, entry) in enumerate(entries.items()):
        if not count % 16384:
            progress.report(count, len(entries))
        for rank, (child, move, offset) in enumerate(entry.links):
            if not isinstance(child, str):
                continue
            if child in entries:
                keys.add(child)
                continue
            any_case = any_case or _by_folded_case(entries)
            if not (key := any_case.get(child.casefold())):
                cause = msg("“{child}”, a child of “{parent}”, is never defined: give it children or a value.")
                raise Fault(offset, cause.fill(child=excerpt(child), parent=excerpt(parent)))
            entry.links[rank] = key, move, offset
            keys.add(key)
    return keys


def _by_folded_case(entries: dict[str, Entry]) -> dict[str, str | None]:
    """Each key under its caseless form, or None where that form fits several."""
    found: dict[str, str | None] = {}
    for key in entries:
        found[key.casefold()] = None if key.casefold() in found else key
    return found


def _some(keys: list[str]) -> list[object]:
    return some_of([excerpt(key) for key in keys[:_MOST_NAMED]], len(keys))


def define(entries: dict[str, Entry], key: str, entry: Entry) -> None:
    if entries.setdefault(key, entry) is not entry:
        raise Fault(entry.offset, msg("“{name}” is defined twice.", name=excerpt(key)))


def numbered(key: str, offset: int) -> Fault:
    cause = msg("“{name}” cannot name a node in a table, where it would also be a value. Start the name with a letter.")
    return Fault(offset, cause.fill(name=excerpt(key)))
