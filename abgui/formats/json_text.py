"""JSON with exact numbers, repeated keys kept, and places that can be found again.

The standard parser is used because its hooks show every key: faster ones silently keep the last of two.
"""

import json
import re
from collections.abc import Callable, Iterator, Sequence
from decimal import Decimal
from fractions import Fraction
from functools import partial

from abgui.support.limits import too_deep
from abgui.support.message import Message, Refusal, excerpt, msg
from abgui.support.progress import report
from abgui.tree.values import spell

# An object comes as a tuple of (key, value) pairs, and a number as the bytes that spell it.
Pairs = tuple[tuple[str, object], ...]
_decoder = partial(json.JSONDecoder, parse_int=str.encode, parse_float=str.encode, parse_constant=str.encode)
_DECODER = _decoder(object_pairs_hook=len)  # Only for stepping over items.
_encode = json.JSONEncoder(ensure_ascii=False).encode
_PUNCTUATION = re.compile(r"[\s,:]*")
_NOT_STRUCTURE = bytes(set(range(256)) - set(b'",:[{'))
_CHUNK = 2**20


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


def offset_of(text: str, place: Sequence[int]) -> int:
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
