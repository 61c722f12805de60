"""Writes the tree file so that a person can read it and a diff stays small. The same tree gives the same bytes."""

from collections.abc import Iterable, Iterator
from dataclasses import fields
from functools import lru_cache

from abgui.formats.exact_json import dump
from abgui.support.limits import MAX_BYTES, too_many_bytes
from abgui.support.progress import report
from abgui.tree import GameRules, Node, Settings, Tree, Turn

FORMAT = "abgui-tree"
NEWEST_VERSION = 3
SUFFIX = ".abtree"

LEAVES_ON_A_LINE = 12
_NODES_IN_A_PIECE = 3000
# Indenting stops here, so that a deep tree is not mostly spaces.
_DEEPEST_INDENT = 24


def write_tree(tree: Tree) -> bytes:
    return gather(tree_pieces(tree))


def gather(pieces: Iterable[bytes]) -> bytes:
    data = b"".join(pieces)
    if len(data) > MAX_BYTES:
        raise too_many_bytes()
    return data


def tree_pieces(tree: Tree) -> Iterator[bytes]:
    """The file in pieces that each take a few milliseconds, for writing it between other things."""
    header = {
        "format": FORMAT,
        "version": lowest_version(tree),
        "title": tree.title,
        "notes": tree.notes,
        "players": tree.players,
        "levels": tree.levels,
        "settings": _unusual(tree.conventions),
        "game": _unusual(tree.game) if tree.game else None,
    }
    lines = [f'  "{key}": {dump(value)},\n' for key, value in header.items() if value]
    yield encoded("{\n" + "".join(lines) + '  "tree": ')
    done = 0
    for text, nodes in _pieces(tree.root, "  "):
        done += nodes
        report(done, tree.root.size)
        yield encoded(text)
    yield b"\n}\n"


def lowest_version(tree: Tree) -> int:
    """The lowest file version that holds this tree, so that an older abgui opens whatever it can."""
    settings, root = tree.settings, tree.root
    if (
        tree.players
        or settings.window
        or settings.is_negamax
        or (tree.game and {"sooner", "estimate"} & _unusual(tree.game).keys())
    ):
        return 3
    has_positions = settings.depth or root.estimates or root.boards or tree.game
    return 2 if settings.tests_first or has_positions or tree.mentions_chance else 1


def _unusual(record: Settings | GameRules) -> dict[str, object]:
    values = vars(record)
    return {field.name: values[field.name] for field in fields(record) if values[field.name] != field.default}


def encoded(text: str) -> bytes:
    # Half of a surrogate pair cannot be UTF-8, but its backslash form is the JSON for it.
    return text.encode("utf-8", "backslashreplace")


def _pieces(node: Node, indent: str) -> Iterator[tuple[str, int]]:
    if node.size <= _NODES_IN_A_PIECE:
        yield _node(node, indent), node.size
        return
    inner = deeper(indent)
    yield f'{{{_labels(node)}"children": [', 1
    for rank, child in enumerate(node.children):
        yield f"{',' if rank else ''}\n{inner}", 0
        yield from _pieces(child, inner)
    yield f"\n{indent}]}}", 0


def deeper(indent: str) -> str:
    return indent + "  " if len(indent) < _DEEPEST_INDENT else indent


def _labels(node: Node) -> str:
    """Write the fields of a node that come before its value or its children."""
    if not (node.name or node.move or node.player or node.board or node.estimates or node.chance_marks):
        return ""
    labels = _written_labels(node.name, node.move, node.player, node.board)
    if node.probability is not None:
        labels += f'"probability": {dump(node.probability)}, '
    if node.children and node.estimate is not None:
        return f'{labels}"estimate": {dump(node.estimate)}, '
    return labels


@lru_cache(maxsize=20_000)  # The positions of a game come up many times.
def _written_labels(name: str, move: str, player: Turn | None, board: str) -> str:
    labels = (("name", name), ("move", move), ("player", player), ("board", board))
    return "".join(f'"{key}": {dump(label)}, ' for key, label in labels if label)


def _node(node: Node, indent: str) -> str:
    start = _labels(node)
    if node.is_estimated_leaf:
        return f'{{{start}"estimate": {dump(node.estimate)}}}'
    if node.payoffs:
        return f'{{{start}"payoffs": {dump(node.payoffs)}}}'
    if not node.children:
        return f'{{{start}"value": {dump(node.value)}}}' if start else dump(node.value)
    inner = deeper(indent)
    children = [_node(child, inner) for child in node.children]
    if node.height == 1 and node.leaves <= (3 if node.children[0].payoffs else LEAVES_ON_A_LINE) and not node.boards:
        return f'{{{start}"children": [{", ".join(children)}]}}'
    body = f",\n{inner}".join(children)
    return f'{{{start}"children": [\n{inner}{body}\n{indent}]}}'
