"""Nested lists, bare or named, and the dictionaries and objects of Python and JSON."""

import re

from abgui.formats.tree_reader import VALUE_AND_ESTIMATE
from abgui.formats.typed import faults
from abgui.formats.typed.brackets import Group, Item, Word, scan
from abgui.formats.typed.faults import Fault
from abgui.formats.typed.lines import Page
from abgui.formats.typed.links import Entry, Link, define, linked, numbered
from abgui.formats.typed.words import leaf_of, not_a_player, player_of
from abgui.support import progress
from abgui.support.message import excerpt, msg
from abgui.tree.players import CHANCE, Kind
from abgui.tree.tree import Node
from abgui.tree.values import spell

_KEYS = {
    **dict.fromkeys(("name", "id", "label", "nom"), "name"),
    **dict.fromkeys(("children", "kids", "fils", "enfants"), "children"),
    **dict.fromkeys(("value", "val", "score", "utility", "valeur"), "value"),
    **dict.fromkeys(("move", "action", "coup"), "move"),
    **dict.fromkeys(("player", "type", "joueur"), "player"),
    "estimate": "estimate",
    "board": "board",
    **dict.fromkeys(("probability", "probabilité"), "probability"),
}
_TELLING_KEYS = {key for key, meaning in _KEYS.items() if meaning in ("children", "value")} | {"name"}
_CONSTRUCTORS = {"node", "leaf", "tree", "list", "dict", "array", "np.array", "noeud", "nœud", "feuille", "arbre"}
_QUOTED_PLAYER = re.compile(r'(?i)\("(?:max|min)",')
_NO_PLAYER = {"leaf", "terminal", "feuille"}


def read_nested(page: Page) -> Node:
    top = scan(page)
    match top.items:
        case [Word("define" | "defvar" | "defparameter" | "setq" | "setf", False), Word(), Group() as defined]:
            top = defined
    reader = _Reader(page)
    if _is_dictionary(top):
        if len(top.items) > 1 or _lists_names(top.items[0]):
            return reader.table(top)
        key = top.keys[0]
        root = reader.node(top.items[0], top.offsets[0], 0, "" if key.lower() in _CONSTRUCTORS else key)
    else:
        root = reader.node(top, top.offset, 0)
    reader.check_habits(root)
    return root


def _is_object(group: Group) -> bool:
    keys = set(map(str.lower, group.keys.values()))
    is_estimated_leaf = "estimate" in keys and keys <= _KEYS.keys()
    return len(group.keys) == len(group.items) and (is_estimated_leaf or not _TELLING_KEYS.isdisjoint(keys))


def _is_dictionary(group: Group) -> bool:
    has_groups = any(isinstance(item, Group) for item in group.items)
    return has_groups and len(group.keys) == len(group.items) and not group.prefix and not _is_object(group)


def _lists_names(item: Item) -> bool:
    return isinstance(item, Group) and all(isinstance(word, Word) and not leaf_of(word.text, 0) for word in item.items)


def _is_none(item: Item) -> bool:
    return isinstance(item, Node) and item.value is None


class _Reader:
    def __init__(self, page: Page) -> None:
        self._page = page
        self._count = 0
        # Where each way of writing was first seen. Some are clear alone, and ambiguous together.
        self._wrapped: dict[str, int] = {}
        self._spread: set[str] = set()
        self._bare_names: dict[str, tuple[str, int]] = {}
        self._unnamed: set[str] = set()

    def check_habits(self, root: Node) -> None:
        for bracket, offset in self._wrapped.items():
            if bracket in self._spread:
                cause = msg(
                    "This list could be one child, or all the children, of the node named before it. "
                    "Give it a name, or remove its brackets."
                )
                raise Fault(offset, cause)
        for bracket, (word, offset) in self._bare_names.items():
            if bracket in self._unnamed and not (root.name or root.player):
                raise _name_or_value(word, offset)

    def node(self, item: Item, offset: int, depth: int, key: str = "") -> Node:
        if isinstance(item, Group):
            faults.check_depth(depth, offset)
            self._count += 1
            if not self._count % 2048:
                progress.report(offset, self._page.end)
            node = self._object(item, depth) if item.keys and _is_object(item) else self._list(item, depth)
        else:
            node = _leaf(item, offset)
        if not key:
            return node
        if player := player_of(key):
            return node.copy_with(player=player)
        return node.copy_with(move=key) if node.name else node.copy_with(name=key)

    def _children(self, group: Group, depth: int, first: int = 0) -> tuple[Node, ...]:
        items = group.items
        offsets = group.offsets
        keys = group.keys
        if first == len(items):
            raise faults.childless(group.offset)
        return tuple(
            [
                item
                if isinstance(item := items[rank], Node) and not keys
                else self.node(item, offsets[rank], depth + 1, keys.get(rank, ""))
                for rank in range(first, len(items))
            ]
        )

    def _list(self, group: Group, depth: int) -> Node:
        items, bracket = group.items, self._page.text[group.offset]
        if not (group.prefix or self._is_named(group)):
            if items and isinstance(items[0], Node):
                self._unnamed.add(bracket)
            return Node(self._children(group, depth))
        name, player, first = self._heading(group)
        # `("A", None, (…), (…))` keeps a place for a value that an inner node does not have.
        if len(items) > first + 1 and _is_none(items[first]) and isinstance(items[first + 1], Group):
            first += 1
        elif len(items) == first + 2 and isinstance(last := items[-1], Group) and not last.items:
            return Node((), _leaf(items[first], group.offsets[first]).value, name, "", player)
        if len(items) == first + 1 and first not in group.keys:
            only = items[first]
            if not isinstance(only, Group):
                if name or not player:
                    return Node((), _leaf(only, group.offsets[first]).value, name, "", player)
            elif not (only.prefix or self._is_named(only) or (only.keys and _is_object(only))):
                if self._page.text[only.offset] == bracket:
                    self._wrapped.setdefault(bracket, only.offset)
                return Node(self._children(only, depth), None, name, "", player)
        elif len(items) > first + 1:
            self._spread.add(bracket)
        return Node(self._children(group, depth, first), None, name, "", player)

    def _is_named(self, group: Group) -> bool:
        if not group.items or not isinstance(head := group.items[0], Word) or 0 in group.keys:
            return False
        if not head.quoted:
            return head.text[0].isalpha() and head.text.lower() not in ("nan", "true", "false")
        if not (leaf := leaf_of(head.text, group.offsets[0])):
            return True
        # JSON has to quote infinities and fractions. Any other number is quoted for a reason, unless all are.
        if "/" in head.text or isinstance(leaf.value, float) or all(isinstance(item, Word) for item in group.items):
            return False
        raise _name_or_value(head.text, group.offsets[0])

    def _heading(self, group: Group) -> tuple[str, Kind | None, int]:
        """The name and the player that a list starts with, and how many items they take."""
        player = player_of(group.prefix)
        name = "" if player or group.prefix.lower() in _CONSTRUCTORS else group.prefix
        first = 0
        for word in group.items[:2]:
            if not isinstance(word, Word) or first in group.keys:
                break
            if not player and not self._is_a_written_name(group, word) and (player := player_of(word.text)):
                pass
            elif name or not (leaf_of(word.text, group.offset) is None if first else self._is_named(group)):
                break
            elif word.quoted or first or word.text.lower() not in _CONSTRUCTORS:
                name = word.text
                if not word.quoted:
                    self._bare_names.setdefault(self._page.text[group.offset], (name, group.offsets[first]))
            first += 1
        return name, player, first

    def _is_a_written_name(self, group: Group, word: Word) -> bool:
        """`("Chance", […])` is how older releases write a node of that name. They never write `("max", […])`."""
        is_as_written = self._page.text.startswith(f'("{word.text}", ', group.offset)
        return is_as_written and player_of(word.text) is CHANCE and not self._page.has(_QUOTED_PLAYER)

    def _object(self, group: Group, depth: int) -> Node:
        fields: dict[str, tuple[Item, int]] = {}
        for key, item, offset in zip(group.keys.values(), group.items, group.offsets, strict=True):
            meaning = _KEYS.get(key.lower())
            if not meaning:
                cause = msg("The key “{key}” is unknown. The keys allowed here are {keys}.")
                raise Fault(offset, cause.fill(key=excerpt(key), keys=list(dict.fromkeys(_KEYS.values()))))
            if meaning in fields:
                raise Fault(offset, msg("The key “{key}” appears twice.", key=meaning))
            fields[meaning] = item, offset
        value = _leaf(*fields["value"]).value if "value" in fields else None
        children: tuple[Node, ...] = ()
        below, offset = fields.get("children", (None, 0))
        if isinstance(below, Group):
            children = self._children(below, depth) if below.items else ()
        elif below and not _is_none(below):
            raise Fault(offset, msg("“children” must be a list of at least one node."))
        if children and value is not None:
            raise faults.value_and_children(group.offset)
        estimate = _leaf(*fields["estimate"]).value if "estimate" in fields else None
        if value is not None and estimate is not None:
            raise Fault(group.offset, VALUE_AND_ESTIMATE)
        if not children and "value" not in fields and estimate is None:
            raise faults.childless(group.offset)
        name = self._text(*fields["name"]) if "name" in fields else ""
        move = self._text(*fields["move"]) if "move" in fields else ""
        player = self._player(*fields["player"]) if "player" in fields else None
        board = faults.board_at(self._text(*fields["board"]), fields["board"][1]) if "board" in fields else ""
        probability = None
        if "probability" in fields:
            probability = faults.probability_in(self._text(*fields["probability"]), fields["probability"][1])
        return Node(children, value, name, move, player, estimate, board, probability)

    def _text(self, item: Item, offset: int) -> str:
        if isinstance(item, Group):
            raise faults.unexpected(self._page.text, offset)
        if isinstance(item, Word):
            return item.text
        return "" if item.value is None else spell(item.value)

    def _player(self, item: Item, offset: int) -> Kind | None:
        word = self._text(item, offset)
        if word and not player_of(word) and word.lower() not in _NO_PLAYER:
            raise not_a_player(word, offset)
        return player_of(word)

    def table(self, top: Group) -> Node:
        entries: dict[str, Entry] = {}
        for key, item, offset in zip(top.keys.values(), top.items, top.offsets, strict=True):
            if leaf_of(key, offset):
                raise numbered(key, offset)
            entry = Entry(offset, key)
            if not isinstance(item, Group):
                entry.value = _leaf(item, offset).value
            elif item.items:
                entry.links = [self._link(item, rank) for rank in range(len(item.items))]
            else:
                raise faults.valueless(key, offset)
            define(entries, key, entry)
            if not len(entries) % 4096:
                progress.report(offset, self._page.end)
        return linked(entries)

    def _link(self, group: Group, rank: int) -> Link:
        """In `{"left": "B"}`, the key is the move."""
        item = group.items[rank]
        offset = group.offsets[rank]
        move = group.keys.get(rank, "")
        if isinstance(item, Word) and not leaf_of(item.text, offset):
            return item.text, move, offset
        node = self.node(item, offset, 1)
        return node.copy_with(move=move) if move else node, "", offset


def _leaf(item: Item, offset: int) -> Node:
    if isinstance(item, Node):
        return item
    if isinstance(item, Word) and (leaf := leaf_of(item.text, offset)):
        return leaf
    raise faults.not_a_value(item.text if isinstance(item, Word) else "[…]", offset)


def _name_or_value(word: str, offset: int) -> Fault:
    cause = msg("“{text}” could be a name or a value. Put names in quotes, and start them with a letter.")
    return Fault(offset, cause.fill(text=excerpt(word)))
