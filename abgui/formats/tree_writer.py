"""Writes the tree file so that a person can read it and a diff stays small. The same tree gives the same bytes."""

from abgui.core.limits import MAX_BYTES, too_many_bytes
from abgui.core.settings import Settings
from abgui.core.tree import Node, Tree
from abgui.formats.json_text import dump

FORMAT = "abgui-tree"
VERSION = 1
SUFFIX = ".abtree"

_LEAVES_ON_A_LINE = 12
# Indenting stops here, so that a deep tree is not mostly spaces.
_DEEPEST_INDENT = 24


def write_tree(tree: Tree) -> bytes:
    defaults = vars(Settings())
    header = {
        "format": FORMAT,
        "version": VERSION,
        "title": tree.title,
        "notes": tree.notes,
        "levels": tree.levels,
        "settings": {key: value for key, value in vars(tree.settings).items() if value != defaults[key]},
    }
    lines = [f'  "{key}": {dump(value)},\n' for key, value in header.items() if value]
    text = "{\n" + "".join(lines) + f'  "tree": {_node(tree.root, "  ")}\n}}\n'
    # Half of a surrogate pair cannot be UTF-8, but its backslash form is the JSON for it.
    data = text.encode("utf-8", "backslashreplace")
    if len(data) > MAX_BYTES:
        raise too_many_bytes()
    return data


def _node(node: Node, indent: str) -> str:
    labels = (("name", node.name), ("move", node.move), ("player", node.player))
    start = "".join(f'"{key}": {dump(label)}, ' for key, label in labels if label)
    if not node.children:
        return f'{{{start}"value": {dump(node.value)}}}' if start else dump(node.value)
    inner = indent + "  " if len(indent) < _DEEPEST_INDENT else indent
    children = [_node(child, inner) for child in node.children]
    if node.height == 1 and node.leaves <= _LEAVES_ON_A_LINE:
        return f'{{{start}"children": [{", ".join(children)}]}}'
    body = f",\n{inner}".join(children)
    return f'{{{start}"children": [\n{inner}{body}\n{indent}]}}'
