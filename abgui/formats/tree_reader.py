"""Reads the tree file, refusing by cause and place whatever the format does not allow."""

import re
from collections.abc import Callable, Collection
from contextlib import suppress
from itertools import islice
from typing import Any, TypeVar

from abgui.formats import json_text
from abgui.formats.disk import decode
from abgui.formats.json_text import Pairs
from abgui.formats.tree_writer import FORMAT, NEWEST_VERSION
from abgui.support.limits import MAX_NODES, check_size, too_deep, too_many_nodes
from abgui.support.memory import collector_paused
from abgui.support.message import Message, Refusal, excerpt, msg
from abgui.support.progress import report
from abgui.tree.boards import checked_board
from abgui.tree.game_rules import GameRules, LastMatch
from abgui.tree.players import KINDS, Kind
from abgui.tree.probabilities import checked_probability
from abgui.tree.settings import CHOICES, Settings, parse_settings
from abgui.tree.tree import Node, Tree, dotted
from abgui.tree.values import Value, parse_value

T = TypeVar("T")
_Readers = dict[str, Callable[[Any], Any]]
VALUE_AND_ESTIMATE = msg("A node cannot have both “value” and “estimate”: an estimate stands in for a value.")
_REPORT_MASK = 2**12 - 1
_SUBTREES_KEPT = 20_000
_OTHER_LISTS = re.compile(r'"(?:levels|range)"\s*+:\s*+\[')
_QUOTED_VALUE = re.compile(r"[+-]?(inf|[0-9]+/[0-9]+)")


class _Misplaced(Exception):
    """A refusal on its way up from the item at fault, gathering its place as it goes."""

    def __init__(self, cause: Message) -> None:
        self.cause = cause
        self.ranks: list[int] = []
        self.path: list[int] = []

    @staticmethod
    def at(rank: int, error: "Refusal | _Misplaced") -> "_Misplaced":
        found = _Misplaced(error.message) if isinstance(error, Refusal) else error
        found.ranks.insert(0, rank)
        return found


def read_tree(data: bytes) -> Tree:
    text = decode(data)
    if not text or text.isspace():
        raise Refusal(msg("It is empty: there is no tree in it."))
    _check_count(text)
    reader = _Reader(text.count("{"))
    with collector_paused():
        document = json_text.parse(text, reader.shortcut)
        _check_header(document)
        try:
            return reader.tree(document)
        except _Misplaced as error:
            cause = error.cause
            if error.path:
                cause = msg("{cause} (node {path})", cause=cause, path=excerpt(dotted(tuple(error.path))))
            raise Refusal(json_text.at_offset(text, json_text.offset_of(text, error.ranks), cause)) from None


def _check_count(text: str) -> None:
    """Count the nodes before building any. Each but the root is an item of a list, and has at most seven keys."""
    if len(text) < 2 * MAX_NODES:
        return
    most = MAX_NODES - 1
    for opening in islice(_OTHER_LISTS.finditer(text), 2):
        entries = 1 + text.count(",", opening.end(), max(0, text.find("]", opening.end())))
        if entries > MAX_NODES and "levels" in opening[0]:
            raise too_deep()
        most += min(entries, MAX_NODES)
    items = 0
    for items, keys in json_text.running_counts(text):
        if items > most + 1 or keys > 7 * MAX_NODES + 100:
            raise too_many_nodes()
    if items > most:
        raise too_many_nodes()


def _check_header(document: object) -> None:
    """The version comes before everything else, since a newer file may hold anything."""
    header = dict(document) if isinstance(document, tuple) else {}
    version = header.get("version")
    if header.get("format", FORMAT) == FORMAT and isinstance(version, bytes) and float(version) > NEWEST_VERSION:
        raise Refusal(
            msg(
                "It was made by a newer abgui (file version {version}). Update abgui to open it.",
                version=excerpt(version.decode()),
            )
        )
    if header.get("format") != FORMAT:
        raise Refusal(msg('It is not an abgui tree file: it lacks "format": "abgui-tree".'))


class _Reader:
    def __init__(self, objects: int) -> None:
        self._objects, self._parsed = objects, 0
        self._subtrees: dict[tuple[object, ...], Node] = {}
        self._depth = 0
        self._count = 1
        self._bare_leaves: dict[object, Node] = {}
        self._node_keys: _Readers = {
            "name": _text,
            "move": _text,
            "player": _player,
            "board": _board,
            "probability": _probability,
            "estimate": _leaf_value,
            "value": _leaf_value,
            "children": self._children,
        }
        self._position_keys = self._node_keys | {"children": _built_children}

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
            with suppress(TypeError, Refusal, _Misplaced):
                return self._position(pairs)
        return tuple(pairs)

    def _position(self, pairs: list[tuple[str, object]]) -> Node:
        spelt = tuple([(key, _built_children(item)) if type(item) is list else (key, item) for key, item in pairs])
        return self._subtrees.get(spelt) or self._keep(spelt, _new_node(_fields(tuple(pairs), self._position_keys)))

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
        keys: _Readers = {
            "format": _text,
            "version": _version,
            "title": _text,
            "notes": _text,
            "levels": _levels,
            "settings": _settings,
            "game": _game,
            "tree": self._node,
        }
        fields = _fields(document, keys)
        for required in ("format", "version", "tree"):
            if required not in fields:
                raise Refusal(msg("The key “{key}” is missing.", key=required))
        del fields["format"], fields["version"]
        return Tree(fields.pop("tree"), **fields)

    def _node(self, data: object) -> Node:
        if isinstance(data, tuple):
            self._parsed += 1
            if not self._parsed & _REPORT_MASK:
                report(0)
            return _new_node(_fields(data, self._node_keys))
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
            children = _items(data, self._node)
        except _Misplaced as error:
            error.path.insert(0, error.ranks[0])
            raise
        self._depth -= 1
        return children


def _new_node(fields: dict[str, Any]) -> Node:
    if "value" in fields and "estimate" in fields:
        raise Refusal(VALUE_AND_ESTIMATE)
    if "estimate" not in fields and ("children" in fields) == ("value" in fields):
        raise Refusal(msg("A node needs either “children” or “value”, and not both."))
    return Node(**fields)


def _built_children(data: object) -> tuple[Node, ...]:
    if type(data) is not list or set(map(type, data)) != {Node}:
        raise TypeError
    return tuple(data)


def _fields(data: object, readers: _Readers) -> dict[str, Any]:
    if not isinstance(data, tuple):
        raise _expected(msg("an object in braces"), data)
    pairs: Pairs = data
    fields: dict[str, Any] = {}
    try:
        for key, item in pairs:
            if key in fields:
                raise Refusal(msg("The key “{key}” appears twice.", key=key))
            if key not in readers:
                raise _unknown_key(key, readers)
            fields[key] = readers[key](item)
    except (Refusal, _Misplaced) as error:
        raise _Misplaced.at(len(fields), error) from None
    return fields


def _items(data: list[object], read: Callable[[object], T]) -> tuple[T, ...]:
    items: list[T] = []
    try:
        for item in data:
            items.append(read(item))
    except (Refusal, _Misplaced) as error:
        raise _Misplaced.at(len(items), error) from None
    return tuple(items)


def _unknown_key(key: str, keys: Collection[str]) -> Refusal:
    from difflib import get_close_matches

    key = excerpt(key)
    if close := get_close_matches(key.lower(), keys, n=1):
        return Refusal(msg("The key “{key}” is unknown. Did you mean “{close}”?", key=key, close=close[0]))
    return Refusal(msg("The key “{key}” is unknown. The keys allowed here are {keys}.", key=key, keys=list(keys)))


def _expected(wanted: object, data: object) -> Refusal:
    match data:
        case bytes():
            found = data.decode()
        case list() | tuple() | Node():
            found = "[…]" if isinstance(data, list) else "{…}"
        case _:
            found = json_text.dump(data)
    return Refusal(msg("Expected {wanted}, but found {found}.", wanted=wanted, found=excerpt(found)))


def _text(data: object) -> str:
    if not isinstance(data, str):
        raise _expected(msg("a text in quotes"), data)
    return data


def _version(data: object) -> int:
    for version in range(1, NEWEST_VERSION + 1):
        if data == str(version).encode():
            return version
    raise _expected(msg("a version number from 1 to {newest}", newest=NEWEST_VERSION), data)


def _one_of(first: str, second: str) -> Callable[[object], str]:
    def read(data: object) -> str:
        if data not in (first, second):
            raise _expected(msg('"{first}" or "{second}"', first=first, second=second), data)
        return str(data)

    return read


def _player(data: object) -> Kind:
    if not (isinstance(data, str) and data in KINDS):
        raise _expected(msg('"max", "min" or "chance"'), data)
    return KINDS[data]


def _levels(data: object) -> tuple[Kind, ...]:
    if not isinstance(data, list) or not data:
        raise _expected(msg('a list such as ["max", "min"]'), data)
    return _items(data, _player)


def _value(data: object) -> Value:
    if isinstance(data, bytes) and data[-1:].isdigit():
        return parse_value(data.decode())
    if isinstance(data, str) and _QUOTED_VALUE.fullmatch(data):
        return parse_value(data)
    raise _expected(msg('a number without quotes, "inf", "-inf" or a fraction such as "1/3"'), data)


def _leaf_value(data: object) -> Value | None:
    return None if data is None else _value(data)


def _probability(data: object) -> Value | None:
    return None if data is None else checked_probability(_value(data))


def _range(data: object) -> tuple[Value, ...] | None:
    if data is None:
        return None
    if not isinstance(data, list) or len(data) != 2:
        raise _expected(msg("a range of two values, such as [0, 9]"), data)
    return _items(data, _value)


def _settings(data: object) -> Settings:
    readers: _Readers = {key: _one_of(*choices) for key, choices in CHOICES.items()}
    return Settings(**parse_settings(_fields(data, readers | {"range": _range, "depth": _count})))


def _count(data: object) -> int | None:
    if data is None:
        return None
    if not (isinstance(data, bytes) and data.isdigit() and data != b"0"):
        raise _expected(msg("a whole number, 1 or more"), data)
    return int(parse_value(data.decode()))


def _yes_or_no(data: object) -> bool:
    if not isinstance(data, bool):
        raise _expected(msg("true or false"), data)
    return data


def _board(data: object) -> str:
    return checked_board(_text(data))


def _game(data: object) -> GameRules:
    """Any name is kept, since a later abgui may know more games."""
    readers: _Readers = {
        "name": _text,
        "depth": _count,
        "symmetry": _yes_or_no,
        "take": _count,
        "last": lambda word: LastMatch(_one_of(*LastMatch)(word)),
    }
    fields = _fields(data, readers)
    if "name" not in fields:
        raise Refusal(msg("The key “{key}” is missing.", key="name"))
    return GameRules(**fields)
