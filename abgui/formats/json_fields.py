"""Reads the items of parsed JSON, refusing by cause and place whatever a file's format does not allow."""

import re
from collections.abc import Callable, Collection, Iterator
from contextlib import contextmanager
from typing import Any, TypeVar

from abgui.formats import json_text
from abgui.formats.json_text import Pairs
from abgui.support.message import Message, Refusal, excerpt, msg
from abgui.support.progress import report
from abgui.tree.tree import Node, dotted
from abgui.tree.values import Value, parse_value

T = TypeVar("T")
Readers = dict[str, Callable[[Any], Any]]  # by key
_QUOTED_VALUE = re.compile(r"[+-]?(inf|[0-9]+/[0-9]+)")


class Misplaced(Exception):
    """A refusal on its way up from the item at fault, gathering its place as it goes."""

    def __init__(self, cause: Message) -> None:
        self.cause = cause
        self.ranks: list[int] = []
        self.path: list[int] = []

    @staticmethod
    def at(rank: int, error: "Refusal | Misplaced") -> "Misplaced":
        found = Misplaced(error.message) if isinstance(error, Refusal) else error
        found.ranks.insert(0, rank)
        return found


@contextmanager
def placed_in(text: str) -> Iterator[None]:
    """Gives a refusal its line and column in the text that was parsed."""
    try:
        yield
    except Misplaced as error:
        cause = error.cause
        if error.path:
            cause = msg("{cause} (node {path})", cause=cause, path=excerpt(dotted(tuple(error.path))))
        raise Refusal(json_text.at_offset(text, json_text.offset_of(text, error.ranks), cause)) from None


def format_of(document: object) -> object:
    return dict(document).get("format") if isinstance(document, tuple) else None


def _version_of(document: object) -> bytes:
    version = dict(document).get("version") if isinstance(document, tuple) else None
    return version if isinstance(version, bytes) else b"0"


def is_newer(document: object, format_name: str, newest: int) -> bool:
    return format_of(document) in (format_name, None) and float(_version_of(document)) > newest


def refuse_newer(document: object, format_name: str, newest: int) -> None:
    """The version comes before everything else, since a newer file may hold anything."""
    if is_newer(document, format_name, newest):
        said = msg("It was made by a newer abgui (file version {version}). Update abgui to open it.")
        raise Refusal(said.fill(version=excerpt(_version_of(document).decode())))


def require_keys(fields: Collection[str], *keys: str) -> None:
    for key in keys:
        if key not in fields:
            raise Refusal(msg("The key “{key}” is missing.", key=key))


def fields_in(data: object, readers: Readers) -> dict[str, Any]:
    if not isinstance(data, tuple):
        raise expected(msg("an object in braces"), data)
    pairs: Pairs = data
    fields: dict[str, Any] = {}
    try:
        for key, item in pairs:
            if key in fields:
                raise Refusal(msg("The key “{key}” appears twice.", key=key))
            if key not in readers:
                raise _unknown_key(key, readers)
            fields[key] = readers[key](item)
    except (Refusal, Misplaced) as error:
        raise Misplaced.at(len(fields), error) from None
    return fields


def items_in(data: list[object], read: Callable[[object], T]) -> tuple[T, ...]:
    items: list[T] = []
    try:
        for item in data:
            items.append(read(item))
    except (Refusal, Misplaced) as error:
        raise Misplaced.at(len(items), error) from None
    return tuple(items)


def list_of(read: Callable[[object], object]) -> Callable[[object], tuple[object, ...]]:
    def read_all(data: object) -> tuple[object, ...]:
        if not isinstance(data, list):
            raise expected(msg("a list in brackets"), data)
        report(0)
        return items_in(data, read)

    return read_all


def _unknown_key(key: str, keys: Collection[str]) -> Refusal:
    from difflib import get_close_matches

    key = excerpt(key)
    if close := get_close_matches(key.lower(), keys, n=1):
        return Refusal(msg("The key “{key}” is unknown. Did you mean “{close}”?", key=key, close=close[0]))
    return Refusal(msg("The key “{key}” is unknown. The keys allowed here are {keys}.", key=key, keys=list(keys)))


def expected(wanted: object, data: object) -> Refusal:
    match data:
        case bytes():
            found = data.decode()
        case list() | tuple() | Node():
            found = "[…]" if isinstance(data, list) else "{…}"
        case _:
            found = json_text.dump(data)
    return Refusal(msg("Expected {wanted}, but found {found}.", wanted=wanted, found=excerpt(found)))


def text_in(data: object) -> str:
    if not isinstance(data, str):
        raise expected(msg("a text in quotes"), data)
    return data


def version_up_to(newest: int) -> Callable[[object], int]:
    def read(data: object) -> int:
        for version in range(1, newest + 1):
            if data == str(version).encode():
                return version
        raise expected(msg("a version number from 1 to {newest}", newest=newest), data)

    return read


def one_of(*words: str) -> Callable[[object], str]:
    def read(data: object) -> str:
        if data not in words:
            raise expected(msg('"{first}" or "{second}"', first='", "'.join(words[:-1]), second=words[-1]), data)
        return str(data)

    return read


def value_in(data: object) -> Value:
    if isinstance(data, bytes) and data[-1:].isdigit():
        return parse_value(data.decode())
    if isinstance(data, str) and _QUOTED_VALUE.fullmatch(data):
        return parse_value(data)
    raise expected(msg('a number without quotes, "inf", "-inf" or a fraction such as "1/3"'), data)


def count_in(data: object) -> int | None:
    if data is None:
        return None
    if not (isinstance(data, bytes) and data.isdigit() and data != b"0"):
        raise expected(msg("a whole number, 1 or more"), data)
    return int(parse_value(data.decode()))


def flag_in(data: object) -> bool:
    if not isinstance(data, bool):
        raise expected(msg("true or false"), data)
    return data
