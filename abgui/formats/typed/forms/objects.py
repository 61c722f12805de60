"""A node written as an object: `{"name": "A", "children": […]}`, or `Node(value=3)`."""

from collections.abc import Callable

from abgui.formats.tree_reader import VALUE_AND_ESTIMATE
from abgui.formats.typed.faults import (
    Fault,
    board_at,
    childless,
    not_a_player,
    probability_in,
    unknown_key,
    value_and_children,
)
from abgui.formats.typed.forms.brackets import Group, Item, Word, is_nothing, leaf_from
from abgui.formats.typed.sketch import Child, Entry
from abgui.formats.typed.words import kind_of
from abgui.support.message import msg
from abgui.tree.players import Kind
from abgui.tree.values import spell

_KEYS = {
    **dict.fromkeys(("name", "id", "label", "nom"), "name"),
    **dict.fromkeys(("children", "kids", "fils", "enfants"), "children"),
    **dict.fromkeys(("value", "val", "score", "utility", "valeur"), "value"),
    **dict.fromkeys(("move", "action", "coup"), "move"),
    **dict.fromkeys(("player", "type", "joueur"), "player"),
    **dict.fromkeys(("probability", "probabilité", "prob", "p"), "probability"),
    "estimate": "estimate",
    "board": "board",
}
_TELLING_KEYS = {key for key, meaning in _KEYS.items() if meaning in ("children", "value")} | {"name"}
_NO_PLAYER = {"", "leaf", "terminal", "feuille"}


def is_object(group: Group) -> bool:
    keys = set(map(str.lower, group.keys.values()))
    is_estimated_leaf = "estimate" in keys and keys <= _KEYS.keys()
    return len(group.keys) == len(group.items) and (is_estimated_leaf or not _TELLING_KEYS.isdisjoint(keys))


def with_own_fields(group: Group) -> bool:
    """As in `Node("A", children=[…])`, where a key is a field of the node, and not a child's name."""
    return bool(group.prefix) and any(key.lower() in _TELLING_KEYS for key in group.keys.values())


def read_object(group: Group, children_of: Callable[[Group], list[Child]]) -> Entry:
    entry, seen = Entry(group.offset, player=kind_of(group.prefix)), set()
    for rank, (item, offset) in enumerate(zip(group.items, group.offsets, strict=True)):
        meaning = _meaning(group.keys.get(rank), item, offset)
        if meaning in seen:
            raise Fault(offset, msg("The key “{key}” appears twice.", key=meaning))
        seen.add(meaning)
        match meaning:
            case "children" if isinstance(item, Group) and item.items:
                entry.children = children_of(item)
            case "children" if not is_nothing(item):
                raise Fault(offset, msg("“children” must be a list of at least one node."))
            case "value":
                entry.value = leaf_from(item, offset).value
            case "estimate":
                entry.estimate = leaf_from(item, offset).value
            case "name":
                entry.name = text_of(item, offset)
            case "move":
                entry.move = text_of(item, offset)
            case "player":
                entry.player = _player(text_of(item, offset), offset)
            case "board":
                entry.board = board_at(text_of(item, offset), offset)
            case "probability":
                entry.probability = probability_in(text_of(item, offset), offset)
    if entry.children and entry.value == 0 and group.prefix:  # A constructor wants a value, even for an inner node.
        entry.value = None
    if entry.children and entry.value is not None:
        raise value_and_children(group.offset)
    if entry.value is not None and entry.estimate is not None:
        raise Fault(group.offset, VALUE_AND_ESTIMATE)
    if not entry.children and "value" not in seen and entry.estimate is None:
        raise childless(group.offset)
    return entry


def _meaning(key: str | None, item: Item, offset: int) -> str:
    if key is None:  # An argument with no keyword is known by its type.
        if isinstance(item, Word):
            return "player" if kind_of(item.text) else "name"
        return "children" if isinstance(item, Group) else "value"
    if key.lower() not in _KEYS:
        raise unknown_key(key, list(dict.fromkeys(_KEYS.values())), offset)
    return _KEYS[key.lower()]


def text_of(item: Item, offset: int) -> str:
    if isinstance(item, Group):
        raise Fault(offset, msg("“{found}” is not expected here.", found=item.bracket))
    if isinstance(item, Word):
        return item.text
    return "" if item.value is None else spell(item.value)


def _player(word: str, offset: int) -> Kind | None:
    if word.lower() not in _NO_PLAYER and not kind_of(word):
        raise not_a_player(word, offset)
    return kind_of(word)
