"""A tree that the user's file holds in a variable, and any number of theirs, as text."""

from __future__ import annotations

import numbers
from typing import Any

from abgui_guest import Unsuitable

_MOST_NODES, _DEEPEST = 200_000, 250
_CHILDREN = ("children", "childs", "kids", "successors", "branches", "subtrees", "nodes", "fils", "enfants")
_VALUE = ("value", "val", "score", "utility", "data", "valeur")


def spelt(thing: Any) -> str:
    thing = thing.item() if hasattr(thing, "item") else thing
    if not isinstance(thing, numbers.Number) or isinstance(thing, complex) or thing != thing:
        raise Unsuitable("not-a-number", repr(thing)[:60])
    return str(int(thing) if isinstance(thing, bool) else thing)


class TreeText:
    """Writes a tree that is held in lists, dictionaries or objects as text, for abgui's own reader."""

    def __init__(self) -> None:
        self._count = 0

    def of(self, thing: Any, depth: int = 0) -> str:
        self._count += 1
        if self._count > _MOST_NODES or depth > _DEEPEST:
            raise Unsuitable("tree-too-large", str(_MOST_NODES))
        thing = thing.tolist() if hasattr(thing, "tolist") else thing
        if thing is None or isinstance(thing, (str, bool)):
            return repr(thing)
        if isinstance(thing, numbers.Number):
            return spelt(thing)
        if isinstance(thing, dict):
            return "{" + ", ".join(f"{str(key)!r}: {self.of(each, depth + 1)}" for key, each in thing.items()) + "}"
        if isinstance(thing, (list, tuple)) and not hasattr(thing, "_fields"):
            is_named = isinstance(thing, tuple) and bool(thing) and isinstance(thing[0], str)
            return ("({})" if is_named else "[{}]").format(", ".join(self.of(each, depth + 1) for each in thing))
        return self.of(_fields_of(thing), depth + 1)


def with_a_root(thing: Any) -> Any:
    """Write `{"left": {"a": 3}, "right": [2, 9]}` as a node. A table, whose rows name each other, stays as it is."""
    if not (isinstance(thing, dict) and len(thing) > 1 and _is_nested(thing, 0)):
        return thing

    def node(under: Any) -> dict[str, Any]:
        if isinstance(under, dict):
            return {"children": [{"name": str(key), **node(each)} for key, each in under.items()]}
        return {"children": list(map(node, under))} if isinstance(under, (list, tuple)) else {"value": under}

    return node(thing)


def _is_nested(thing: Any, depth: int) -> bool:
    if isinstance(thing, dict):
        has_plain_keys = all(isinstance(key, str) and key.lower() not in _CHILDREN + _VALUE for key in thing)
        return has_plain_keys and _is_nested(list(thing.values()), depth)
    if isinstance(thing, (list, tuple)):
        return depth < _DEEPEST and bool(thing) and all(_is_nested(each, depth + 1) for each in thing)
    return isinstance(thing, numbers.Number)


def _fields_of(node: Any) -> dict[str, Any]:
    def first(*names: str) -> Any:
        found = (getattr(node, name, None) for name in names)
        return next((each for each in found if each is not None and not callable(each)), None)

    children = first(*_CHILDREN)
    if children is None:
        children = [each for each in (first("left"), first("middle"), first("right")) if each is not None]
    children = list(children.values() if isinstance(children, dict) else children)
    value, name = first(*_VALUE), first("name", "label", "id")
    if isinstance(value, str) and name is None and children:
        name = value
    if not children and value is None:
        raise Unsuitable("not-a-node", type(node).__name__)
    is_max = first("is_max", "is_maximizing", "isMax", "maximizing")
    player = {"player": "max" if is_max else "min"} if children and isinstance(is_max, bool) else {}
    return {
        **({"name": str(name)} if name else {}),
        **player,
        **({"children": children} if children else {"value": value}),
    }
