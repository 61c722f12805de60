"""Reads the tree file, refusing by cause and place whatever the format does not allow."""

import re
from contextlib import suppress
from functools import partial
from itertools import islice
from typing import Any

from abgui.formats import exact_json
from abgui.formats.disk import decode
from abgui.formats.exact_json import Readers, RefusedItem
from abgui.formats.sheet_format import SHEET_FORMAT
from abgui.formats.tree_writer import FORMAT, NEWEST_VERSION
from abgui.support.limits import MAX_NODES, check_size, too_deep, too_many_nodes
from abgui.support.message import Message, Refusal, msg
from abgui.support.progress import collector_paused, report
from abgui.tree import KINDS, GameRules, Kind, Node, Seat, SettingChanges, Settings, Tree, Turn, Value
from abgui.tree.boards import checked_board
from abgui.tree.payoffs import FEWEST_PLAYERS, MOST_PLAYERS, checked_players, require_payoffs_to_fit
from abgui.tree.probabilities import as_typed, checked_probability
from abgui.tree.settings import CHOICES, Estimate, LastMatch, parse_settings
from abgui.tree.values import Payoffs

VALUE_AND_ESTIMATE = msg("A node cannot have both “value” and “estimate”: an estimate stands in for a value.")
_REPORT_MASK = 2**12 - 1
_SUBTREES_KEPT = 20_000
_OTHER_LISTS = re.compile(r'"(?:levels|range|window)"\s*+:\s*+\[')


def read_tree(data: bytes) -> Tree:
    return tree_in_text(decode(data))


def tree_in_text(text: str) -> Tree:
    if not text or text.isspace():
        raise Refusal(msg("It is empty: there is no tree in it."))
    with collector_paused():
        document = parse_trees(text)
        with exact_json.placed_in(text):
            return tree_in(document)


def parse_trees(text: str) -> object:
    """Parse JSON that holds trees, ready for `tree_in`."""
    _check_count(text)
    return exact_json.parse(text, _Reader(text.count("{")).shortcut)


def tree_in(document: object) -> Tree:
    """Build a tree from the parsed JSON of a tree file, which may be part of another file."""
    exact_json.refuse_newer(document, FORMAT, NEWEST_VERSION)
    if exact_json.format_of(document) == SHEET_FORMAT:
        raise Refusal(msg("It is a sheet of exercises, and not a tree."))
    if exact_json.format_of(document) != FORMAT:
        raise Refusal(msg('It is not an abgui tree file: it lacks "format": "abgui-tree".'))
    return _Reader(0).tree(document)


def _check_count(text: str) -> None:
    """Count the nodes before building any. Each but the root is an item of a list, and has at most seven keys."""
    if len(text) < 2 * MAX_NODES:
        return
    most = MAX_NODES - 1
    for opening in islice(_OTHER_LISTS.finditer(text), 3):
        listed = 1 + text.count(",", opening.end(), max(0, text.find("]", opening.end())))
        if listed > MAX_NODES and "levels" in opening[0]:
            raise too_deep()
        most += min(listed, MAX_NODES)
    items = 0
    for items, keys in exact_json.running_counts(text):
        if items > most + 1 or keys > 7 * MAX_NODES + 100:
            raise too_many_nodes()
    if items > most:
        raise too_many_nodes()


class _Reader:
    def __init__(self, objects: int) -> None:
        self._objects, self._parsed = objects, 0
        self._subtrees: dict[tuple[object, ...], Node] = {}
        self._depth = 0
        self._count = 1
        self._has_payoffs = False  # or players with numbers
        self._bare_leaves: dict[object, Node] = {}
        self._node_keys: Readers = {
            "name": exact_json.text_in,
            "move": exact_json.text_in,
            "player": self._player,
            "board": _board,
            "probability": _probability,
            "estimate": _leaf_value,
            "value": _leaf_value,
            "payoffs": self._payoffs,
            "children": self._children,
        }
        self._position_keys = self._node_keys | {
            "children": _built_children,
            "payoffs": _left_for_later,
            "player": _kind,
        }

    def shortcut(self, pairs: list[tuple[str, object]]) -> object:
        """Build plain inner nodes and boards while the JSON is parsed, sharing equal subtrees, as game trees have many.

        Anything else, and anything wrong, is left as pairs for the careful pass, which knows places.
        """
        self._parsed += 1
        if not self._parsed & _REPORT_MASK:
            report(self._parsed, self._objects)
        if len(pairs) == 1:
            key, items = pairs[0]
            # Pairs among the items mean a child for the careful pass, and hashing those would walk them.
            if key == "children" and type(items) is list and tuple not in map(type, items):
                try:
                    spelt = tuple(items)
                    return self._subtrees.get(spelt) or self._plain_node(spelt)
                except (TypeError, Refusal):
                    pass
        elif "board" in dict(pairs):
            with suppress(TypeError, Refusal, RefusedItem):
                return self._position(pairs)
        return tuple(pairs)

    def _position(self, pairs: list[tuple[str, object]]) -> Node:
        spelt = tuple([(key, _built_children(item)) if type(item) is list else (key, item) for key, item in pairs])
        if spelt in self._subtrees:
            return self._subtrees[spelt]
        return self._keep(spelt, _new_node(exact_json.fields_in(tuple(pairs), self._position_keys)))

    def _plain_node(self, items: tuple[object, ...]) -> Node:
        if not 0 < len(items) < MAX_NODES:
            raise TypeError
        return self._keep(items, Node(tuple(item if type(item) is Node else self._bare_leaf(item) for item in items)))

    def _keep(self, spelt: tuple[object, ...], node: Node) -> Node:
        check_size(node.height, node.size)
        if len(self._subtrees) > _SUBTREES_KEPT:
            self._subtrees.clear()
        self._subtrees[spelt] = node
        return node

    def _bare_leaf(self, data: object) -> Node:
        leaf = self._bare_leaves.get(data)
        if leaf is None:
            leaf = self._bare_leaves[data] = Node(value=_leaf_value(data))
            if not len(self._bare_leaves) & _REPORT_MASK:
                report(0)
        return leaf

    def tree(self, document: object) -> Tree:
        keys: Readers = {
            "format": exact_json.text_in,
            "version": exact_json.version_up_to(NEWEST_VERSION),
            "title": exact_json.text_in,
            "notes": exact_json.text_in,
            "players": lambda data: checked_players([*map(str, exact_json.list_of(exact_json.text_in)(data))]),
            "levels": self._levels,
            "settings": _settings,
            "game": _game,
            "tree": self._node,
        }
        fields = exact_json.fields_in(document, keys)
        exact_json.require_keys(fields, "format", "version", "tree")
        del fields["format"], fields["version"]
        if "players" in fields:
            fields.setdefault("levels", (Seat.FIRST,))
        tree = Tree(fields.pop("tree"), **fields)
        return require_payoffs_to_fit(tree) if tree.players or self._has_payoffs else tree

    def _player(self, data: object) -> Turn:
        if isinstance(data, str) and data in KINDS:
            return KINDS[data]
        if not (isinstance(data, bytes) and data.decode() in map(str, Seat)):
            raise exact_json.expected(msg('"max", "min" or "chance"'), data)
        self._has_payoffs = True
        return Seat(int(data))

    def _levels(self, data: object) -> tuple[Turn, ...]:
        if not isinstance(data, list) or not data:
            raise exact_json.expected(msg('a list such as ["max", "min"]'), data)
        return exact_json.items_in(data, self._player)

    def _payoffs(self, data: object) -> Payoffs:
        if not isinstance(data, list) or not FEWEST_PLAYERS <= len(data) <= MOST_PLAYERS:
            raise exact_json.expected(msg("a list with a number for each player, such as [3, 8]"), data)
        self._has_payoffs = True
        return exact_json.items_in(data, exact_json.value_in)

    def _node(self, data: object) -> Node:
        if isinstance(data, tuple):
            self._parsed += 1
            if not self._parsed & _REPORT_MASK:
                report(0)
            return _new_node(exact_json.fields_in(data, self._node_keys))
        if isinstance(data, list):
            raise Refusal(msg("A node is a value, or an object in braces with the key “children”; a list is not."))
        if isinstance(data, Node):
            self._count += data.size - 1
            check_size(self._depth + data.height, self._count)
            return data
        return self._bare_leaf(data)

    def _children(self, data: object) -> tuple[Node, ...]:
        if not isinstance(data, list) or not data:
            raise Refusal(msg("“children” must be a list of at least one node."))
        self._depth += 1
        self._count += len(data)
        check_size(self._depth, self._count)
        try:
            children = exact_json.items_in(data, self._node)
        except RefusedItem as error:
            error.path.insert(0, error.ranks[0])
            raise
        self._depth -= 1
        return children


def _new_node(fields: dict[str, Any]) -> Node:
    if "value" in fields and "estimate" in fields:
        raise Refusal(VALUE_AND_ESTIMATE)
    if "payoffs" in fields:
        if fields.keys() & {"children", "value", "estimate"}:
            raise Refusal(msg("A leaf with “payoffs” has no “children”, “value” or “estimate”."))
    elif "estimate" not in fields and ("children" in fields) == ("value" in fields):
        raise Refusal(msg("A node needs either “children” or “value”, and not both."))
    return Node(**fields)


def _built_children(data: object) -> tuple[Node, ...]:
    if type(data) is not list or set(map(type, data)) != {Node}:
        raise TypeError
    return tuple(data)


def _left_for_later(data: object) -> None:
    raise TypeError


def _kind(data: object) -> Kind:
    if not (isinstance(data, str) and data in KINDS):
        raise TypeError
    return KINDS[data]


def _leaf_value(data: object) -> Value | None:
    return None if data is None else exact_json.value_in(data)


def _probability(data: object) -> Value | None:
    return None if data is None else as_typed(checked_probability(exact_json.value_in(data)), str(data))


def _two_ends(example: Message, data: object) -> tuple[Value, ...] | None:
    if data is None:
        return None
    if not isinstance(data, list) or len(data) != 2:
        raise exact_json.expected(example, data)
    return exact_json.items_in(data, exact_json.value_in)


def _settings(data: object) -> Settings:
    return Settings(**setting_changes_in(data))


def setting_changes_in(data: object) -> SettingChanges:
    readers: Readers = {key: exact_json.one_of(*choices) for key, choices in CHOICES.items()}
    readers["range"] = partial(_two_ends, msg("a range of two values, such as [0, 9]"))
    readers["window"] = partial(_two_ends, msg("a window of two values, such as [9, 14]"))
    readers["depth"] = exact_json.count_in
    return parse_settings(exact_json.fields_in(data, readers))


def _board(data: object) -> str:
    return checked_board(exact_json.text_in(data))


def _game(data: object) -> GameRules:
    """Read a game's rules. Any name is kept, since a later abgui may know more games."""
    readers: Readers = {
        "name": exact_json.text_in,
        "depth": exact_json.count_in,
        "symmetry": exact_json.flag_in,
        "take": exact_json.count_in,
        "last": lambda word: LastMatch(exact_json.one_of(*LastMatch)(word)),
        "sooner": exact_json.flag_in,
        "estimate": lambda word: Estimate(exact_json.one_of(*Estimate)(word)),
    }
    fields = exact_json.fields_in(data, readers)
    exact_json.require_keys(fields, "name")
    return GameRules(**fields)
