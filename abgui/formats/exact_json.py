"""Reads JSON with exact numbers, refusing by cause and place what a format does not allow, and writes it in a line."""

import json
import re
from collections.abc import Callable, Collection, Iterator, Sequence
from contextlib import contextmanager
from decimal import Decimal
from fractions import Fraction
from functools import partial
from typing import Any, TypeVar

from abgui.support.limits import too_deep
from abgui.support.message import Message, Refusal, excerpt, msg
from abgui.support.progress import report
from abgui.tree import Node, Value
from abgui.tree.tree import dotted
from abgui.tree.values import parse_value, spell

# An object comes as a tuple of (key, value) pairs, and a number as the bytes that spell it.
Pairs = tuple[tuple[str, object], ...]
_decoder = partial(json.JSONDecoder, parse_int=str.encode, parse_float=str.encode, parse_constant=str.encode)
_DECODER = _decoder(object_pairs_hook=len)  # Only for stepping over items.
_encode = json.JSONEncoder(ensure_ascii=False).encode
_PUNCTUATION = re.compile(r"[\s,:]*")
_NOT_STRUCTURE = bytes(set(range(256)) - set(b'",:[{'))
_CHUNK = 2**20

T = TypeVar("T")
Readers = dict[str, Callable[[Any], Any]]  # by key
_QUOTED_VALUE = re.compile(r"[+-]?(inf|[0-9]+/[0-9]+)")


def parse(text: str, make_object: Callable[[list[tuple[str, object]]], object]) -> object:
    try:
        return _decoder(object_pairs_hook=make_object).decode(text)
    except RecursionError:
        raise too_deep() from None
    except json.JSONDecodeError as error:
        raise Refusal(at_offset(text, error.pos, _syntax_cause(error))) from None


def running_counts(text: str) -> Iterator[tuple[int, int]]:
    """How many list items and how many keys there are so far, from the punctuation alone and in little memory.

    Until the end of the text, the items may be one too many.
    """
    items = keys = in_string = 0
    escape = b""
    for start in range(0, len(text), _CHUNK):
        report(0)
        chunk = escape + text[start : start + _CHUNK].encode("ascii", "ignore")
        if b"\\" in chunk:
            chunk = chunk.replace(b"\\\\", b"").replace(b'\\"', b"")
        escape = b"\\" if chunk.endswith(b"\\") else b""
        pieces = chunk.translate(None, _NOT_STRUCTURE).replace(b'""', b"").split(b'"')
        marks = b"".join(pieces[in_string::2])
        in_string = (in_string + len(pieces) - 1) % 2
        # Every item and every key follows an opening bracket or a comma.
        colons = marks.count(b":")
        items, keys = items + len(marks) - 2 * colons, keys + colons
        yield items, keys


def _syntax_cause(error: json.JSONDecodeError) -> Message:
    found = error.doc[error.pos : error.pos + 200].strip().split("\n")[0]
    if not found:
        return msg("The text ends too soon: a closing bracket or brace is missing.")
    if error.msg.startswith(("Unterminated string", "Invalid control")):
        return msg("A text in quotes is not closed, or holds a line break or a tab.")
    if (found[0] in "]}" and error.doc[: error.pos].rstrip().endswith(",")) or "trailing comma" in error.msg:
        return msg("There is a comma too many before the closing bracket or brace.")
    if error.msg.startswith("Extra data"):
        cause = msg("There is more text after the end of the tree: “{found}”.")
    elif error.msg.startswith("Expecting ','"):
        cause = msg("A comma, or a closing bracket or brace, is missing before “{found}”.")
    elif error.msg.startswith("Expecting property"):
        cause = msg("A key in straight double quotes is expected instead of “{found}”.")
    else:
        cause = msg("“{found}” is not valid JSON here.")
    return cause.fill(found=excerpt(found, 20))


def at_offset(text: str, offset: int, cause: Message) -> Message:
    line, column = text.count("\n", 0, offset) + 1, offset - text.rfind("\n", 0, offset)
    return msg("Line {line}, column {column}: {cause}", line=line, column=column, cause=cause)


def _offset_of(text: str, place: Sequence[int]) -> int:
    """Where an item starts, given its rank in each enclosing list or object, outermost first."""

    def past_punctuation(offset: int) -> int:
        match = _PUNCTUATION.match(text, offset)
        return match.end() if match else offset

    def past_value(offset: int) -> int:
        return past_punctuation(_DECODER.raw_decode(text, offset)[1])

    item = value = past_punctuation(0)
    for rank in place:
        keyed = text[value] == "{"
        item = past_punctuation(value + 1)
        for _ in range(2 * rank if keyed else rank):
            item = past_value(item)
        value = past_value(item) if keyed else item
    return item


def dump(data: object) -> str:
    """One line of JSON, with values spelt as in the tree file."""
    if type(data) is int:
        return str(data)
    match data:
        case dict():
            return "{" + ", ".join(f'"{key}": {dump(item)}' for key, item in data.items()) + "}"
        case list() | tuple():
            return "[" + ", ".join(map(dump, data)) + "]"
        case Decimal():
            return spell(data)
        case float() | Fraction():
            return f'"{spell(data)}"'
    return _encode(data)


class RefusedItem(Exception):
    """A refusal on its way up from the item at fault, gathering its place as it goes."""

    def __init__(self, cause: Message) -> None:
        self.cause = cause
        self.ranks: list[int] = []
        self.path: list[int] = []

    @staticmethod
    def at(rank: int, error: "Refusal | RefusedItem") -> "RefusedItem":
        found = RefusedItem(error.message) if isinstance(error, Refusal) else error
        found.ranks.insert(0, rank)
        return found


@contextmanager
def placed_in(text: str) -> Iterator[None]:
    """Gives a refusal its line and column in the text that was parsed."""
    try:
        yield
    except RefusedItem as error:
        cause = error.cause
        if error.path:
            cause = msg("{cause} (node {path})", cause=cause, path=excerpt(dotted(tuple(error.path))))
        raise Refusal(at_offset(text, _offset_of(text, error.ranks), cause)) from None


def format_of(document: object) -> object:
    return dict(document).get("format") if isinstance(document, tuple) else None


def _version_of(document: object) -> bytes:
    version = dict(document).get("version") if isinstance(document, tuple) else None
    return version if isinstance(version, bytes) else b"0"


def is_newer(document: object, format_name: str, newest: int) -> bool:
    return format_of(document) in (format_name, None) and float(_version_of(document)) > newest


def refuse_newer(document: object, format_name: str, newest: int) -> None:
    """Refuse a file from a newer abgui. This comes before every other check, since such a file may hold anything."""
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
    except (Refusal, RefusedItem) as error:
        raise RefusedItem.at(len(fields), error) from None
    return fields


def items_in(data: list[object], read: Callable[[object], T]) -> tuple[T, ...]:
    items: list[T] = []
    try:
        for item in data:
            items.append(read(item))
    except (Refusal, RefusedItem) as error:
        raise RefusedItem.at(len(items), error) from None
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
            found = dump(data)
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
