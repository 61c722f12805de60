"""Nodes with fields, as in `Node(value=3)`, and tables written as dictionaries, as in `{"A": ["B", 4]}`."""

from collections import Counter
from collections.abc import Callable
from dataclasses import replace

from abgui.formats.tree_reader import VALUE_AND_ESTIMATE
from abgui.formats.typed import errors
from abgui.formats.typed.brackets import Group, Item, Word, groups_in, is_nothing, value_from
from abgui.formats.typed.builder import Child, Edge, ParsedNode, ParsedTree
from abgui.formats.typed.directives import player_by_flag
from abgui.formats.typed.errors import ParseError
from abgui.formats.typed.words import kind_of, leaf_of, seat_named
from abgui.support.message import msg
from abgui.tree import Node, Turn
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


def standardise(top: Group) -> None:
    """Give constructors and fields their usual names, in whatever language they are, by what they hold.

    A word that comes again and again is a constructor's or a field's, where one that comes once names a node.
    """
    groups = [group for group in groups_in(top) if group.keys or group.prefix]
    calls = Counter(group.prefix for group in groups)
    uses = Counter(key for group in groups for key in group.keys.values())
    constructors = {
        group.prefix
        for group in groups
        if calls[group.prefix] > 1 and len(group.prefix) > 2 and group.prefix.istitle() and not kind_of(group.prefix)
        if group.keys or len(group.items) == 1
    }
    of_children = {key for group in groups if (key := _field_of_children(group, uses))}
    for group in groups:
        if group.prefix in constructors:
            group.prefix = "Node"
        keys, lists = set(group.keys.values()), _lists_in(group)
        numbers = [item for item in group.items if isinstance(item, Node) and item.value is not None]
        is_a_leaf = len(numbers) == 1 and not lists and all(uses[key] > 1 for key in keys)
        refers_to_others = any(isinstance(item, Word) and item.text in uses for item in group.items)
        if keys & of_children or is_object(group) or group.prefix == "Node" or (is_a_leaf and not refers_to_others):
            _rename_fields(group, of_children)


def _lists_in(group: Group) -> dict[int, Group]:
    return {rank: item for rank in group.keys if isinstance(item := group.items[rank], Group) and item.items}


def _field_of_children(group: Group, uses: Counter[str]) -> str | None:
    """The key of a group's one list, if that list holds nodes."""
    lists = _lists_in(group)
    if len(lists) != 1:
        return None
    ((rank, listed),) = lists.items()
    if listed.keys or listed.prefix:
        return None
    key = group.keys[rank]
    nodes = [item for item in listed.items if isinstance(item, Group) and (item.keys or item.prefix)]
    if not nodes:
        names_other_nodes = any(isinstance(item, Word) and item.text in uses for item in listed.items)
        return key if uses[key] > 1 and names_other_nodes else None
    have_fields = any(uses[own] > 1 for node in nodes for own in node.keys.values())
    return key if uses[key] > 1 or have_fields or group.prefix else None


def _rename_fields(group: Group, of_children: set[str]) -> None:
    """Rename each field by what it holds. One that is unclear, or a duplicate, keeps its name and is refused by it."""
    taken = {_KEYS.get(key.lower()) for key in group.keys.values()}
    for rank, key in list(group.keys.items()):
        item, meaning = group.items[rank], None
        if key in of_children:
            meaning = "children"
        elif isinstance(item, Node):
            meaning = "value"
        elif isinstance(item, Word) and (player := player_by_flag(key, item.text)):
            group.items[rank], meaning = Word(player, quoted=True), "player"
        elif isinstance(item, Word) and item.quoted:
            meaning = "player" if item.text.lower().startswith(("max", "min")) or kind_of(item.text) else "name"
        if meaning and meaning not in taken and key.lower() not in _KEYS:
            group.keys[rank] = meaning
            taken.add(meaning)


def is_object(group: Group) -> bool:
    keys = set(map(str.lower, group.keys.values()))
    is_estimated_leaf = "estimate" in keys and keys <= _KEYS.keys()
    return len(group.keys) == len(group.items) and (is_estimated_leaf or not _TELLING_KEYS.isdisjoint(keys))


def with_own_fields(group: Group) -> bool:
    """Whether a call's keys are fields of the node, as in `Node("A", children=[…])`, and not children's names."""
    return bool(group.prefix) and any(key.lower() in _TELLING_KEYS for key in group.keys.values())


def read_object(group: Group, children_of: Callable[[Group], list[Child]]) -> ParsedNode:
    node, seen = ParsedNode(group.offset, player=kind_of(group.prefix)), set()
    for rank, (item, offset) in enumerate(zip(group.items, group.offsets, strict=True)):
        meaning = _meaning(group.keys.get(rank), item, offset)
        if meaning in seen:
            raise ParseError(offset, msg("The key “{key}” appears twice.", key=meaning))
        seen.add(meaning)
        match meaning:
            case "children" if isinstance(item, Group) and item.items:
                node.children = children_of(item)
            case "children" if not is_nothing(item):
                raise ParseError(offset, msg("“children” must be a list of at least one node."))
            case "value":
                node.value = value_from(item, offset)
            case "estimate":
                node.estimate = value_from(item, offset)
            case "name":
                node.name = text_of(item, offset)
            case "move":
                node.move = text_of(item, offset)
            case "player":
                node.player = _player(text_of(item, offset), offset)
            case "board":
                node.board = errors.board_at(text_of(item, offset), offset)
            case "probability":
                node.probability = errors.probability_in(text_of(item, offset), offset)
    if node.children and node.value == 0 and group.prefix:  # A constructor wants a value, even for an inner node.
        node.value = None
    if node.children and node.value is not None:
        raise ParseError(group.offset, errors.VALUE_AND_CHILDREN)
    if node.value is not None and node.estimate is not None:
        raise ParseError(group.offset, VALUE_AND_ESTIMATE)
    if not node.children and "value" not in seen and node.estimate is None:
        raise ParseError(group.offset, errors.CHILDLESS)
    return node


def _meaning(key: str | None, item: Item, offset: int) -> str:
    if key is None:  # An argument with no keyword is known by its type.
        if isinstance(item, Word):
            return "player" if kind_of(item.text) else "name"
        return "children" if isinstance(item, Group) else "value"
    if key.lower() not in _KEYS:
        raise errors.unknown_key(key, list(dict.fromkeys(_KEYS.values())), offset)
    return _KEYS[key.lower()]


def text_of(item: Item, offset: int) -> str:
    if isinstance(item, Group):
        raise ParseError(offset, msg("One value is expected here, and not a list. Give each node its own."))
    if isinstance(item, Word):
        return item.text
    return "" if item.value is None else spell(item.value)


def _player(word: str, offset: int) -> Turn | None:
    if word.lower() not in _NO_PLAYER and not (kind_of(word) or seat_named(word)):
        raise errors.not_a_player(word, offset)
    return kind_of(word) or seat_named(word)


def is_dictionary(group: Group) -> bool:
    """Whether a group has a key for each item, and those keys are not a node's fields."""
    is_plain = not group.prefix or group.prefix == "dict"
    return is_plain and bool(group.items) and len(group.keys) == len(group.items) and not is_object(group)


def is_table(group: Group) -> bool:
    """Whether a dictionary has a row for each node. In `{"A": {"B": [3, 5]}}`, the only key is just the root."""
    if not (is_dictionary(group) and any(isinstance(item, Group) for item in group.items)):
        return False
    first = group.items[0]
    return len(group.items) > 1 or (isinstance(first, Group) and all(map(_is_a_name, first.items)))


def as_table(group: Group) -> Group:
    """Key a list of objects by their names, if they give their children by name. Any other group is given back."""
    nodes = [item for item in group.items if isinstance(item, Group) and is_object(item)]
    if group.keys or len(nodes) < len(group.items):
        return group
    fields = [{_KEYS.get(key.lower()): item for key, item, _ in pairs_of(node)} for node in nodes]
    names = [text_of(own["name"], group.offset) for own in fields if "name" in own]
    lists = [listed for own in fields if isinstance(listed := own.get("children"), Group)]
    children = [text_of(item, 0) for listed in lists for item in listed.items if not isinstance(item, Group)]
    if len(names) < len(nodes) or set(names).isdisjoint(children):
        return group
    return replace(group, keys=dict(enumerate(names)))


def _is_a_name(item: Item) -> bool:
    return isinstance(item, Word) and not leaf_of(item.text, 0)


def pairs_of(group: Group) -> list[tuple[str, Item, int]]:
    return list(zip(group.keys.values(), group.items, group.offsets, strict=True))


def read_dictionary(
    table: Group, parsed: ParsedTree, nested: Callable[[Item, int], ParsedNode], values: Group | None = None
) -> None:
    """Read a table of nodes. Beside `values`, or with an object for each node, a child that is a number is a key."""
    known = {key: value_from(item, offset) for key, item, offset in pairs_of(values)} if values else {}
    keys = {*known, *table.keys.values()}
    numbers_are_keys = values or all(isinstance(item, Group) and is_object(item) for item in table.items)

    def child(group: Group, rank: int) -> Child:
        """Read one child of a row. In `{"left": "B"}`, the key is the move."""
        item, offset, move = group.items[rank], group.offsets[rank], group.keys.get(rank, "")
        if _is_a_name(item) or (numbers_are_keys and not isinstance(item, Group) and text_of(item, offset) in keys):
            return Edge(text_of(item, offset), offset, move)
        return parsed.add(nested(item, offset))._replace(move=move)

    def children(group: Group) -> list[Child]:
        return [child(group, rank) for rank in range(len(group.items))]

    for key, item, offset in pairs_of(table):
        if not numbers_are_keys and leaf_of(key, offset):
            raise errors.numbered(key, offset)
        if key in known and is_nothing(item):
            continue
        node = ParsedNode(offset, key)
        if key in known:
            raise ParseError(offset, errors.VALUE_AND_CHILDREN)
        if not isinstance(item, Group):
            node.value = value_from(item, offset)
        elif is_object(item) or with_own_fields(item):
            node = read_object(item, children)
            node.name = node.name or key
        elif item.items:
            node.children = children(item)
        else:
            raise errors.valueless(key, offset)
        parsed.define(key, node)
    for key, _, offset in pairs_of(values) if values else ():
        parsed.define(key, ParsedNode(offset, key, value=known[key]))
