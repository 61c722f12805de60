"""Finding a leaf from what someone calls it."""

import re

from abgui.support.message import Refusal, excerpt, msg, some_of
from abgui.tree.names import Names
from abgui.tree.tree import NodePath, Tree, dotted

_PATHS_NAMED = 14


def paths_called(tree: Tree, names: Names, text: str) -> list[NodePath]:
    """By name, or else by its path as people see it."""
    paths = names.called(text)
    if not paths and re.fullmatch(r"[1-9][0-9]{0,8}(\.[1-9][0-9]{0,8})*", text):
        return list(filter(tree.has, [tuple(int(part) - 1 for part in text.split("."))]))
    return paths


def find_leaf(tree: Tree, text: str) -> NodePath:
    paths = paths_called(tree, Names(tree), text)
    if len(paths) > 1:
        listed = some_of([dotted(path) for path in paths[:_PATHS_NAMED]], len(paths))
        raise Refusal(
            msg("Several nodes are called “{name}”. Give a path instead: {paths}.", name=excerpt(text), paths=listed)
        )
    if not paths:
        raise Refusal(
            msg("There is no node “{name}”. Give a leaf’s name, or its path such as 2.1.3.", name=excerpt(text))
        )
    if not tree.searched.has(paths[0]):
        raise Refusal(msg("“{name}” lies beyond the depth limit.", name=excerpt(text)))
    if tree.searched[paths[0]].children:
        raise Refusal(msg("“{name}” is not a leaf.", name=excerpt(text)))
    return paths[0]
