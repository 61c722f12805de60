"""Reads a tree in any format, recognised by its content."""

import re
from collections.abc import Collection, Sequence
from typing import NamedTuple

from abgui.formats.disk import decode
from abgui.formats.doubts import DoubtKind, shaped
from abgui.formats.exact_json import at_offset
from abgui.formats.tree_reader import read_tree, tree_in_text
from abgui.formats.tree_writer import FORMAT, encoded
from abgui.support.limits import MAX_BYTES, too_many_bytes
from abgui.support.message import Message, Refusal, msg
from abgui.tree import Tree

_AS_SAVED = re.compile(rb'\s*+\{\s*+"format": "' + FORMAT.encode())
# Loose, so that a damaged tree file is refused by its own reader, which can say what is wrong with it.
_TREE_FILE_KEY = re.compile(
    r"""(?imx) (?: ^ | \A\s*+\{.*[,{] ) [^\S\n]*+ \{? [^\S\n]*+
    (?: ["'“]?format["'”]? \s*+:?\s*+ ["'“]abgui | "version"\s*+:\s*+[0-9] )"""
)
_LAST_KEY = re.compile(rf'"format"\s*+:\s*+"{FORMAT}"')
_HEADER_LENGTH = 2000
_FENCE = re.compile(r"\n[^\S\n]*+(?:```|~~~)[`~]*+[^\n`]*+(?![^\n])")
_FIRST_FENCE = re.compile(_FENCE.pattern.removeprefix(r"\n"))


class ReadTree(NamedTuple):
    tree: Tree
    # Whether the text is a tree file and nothing else, so that saving over it loses nothing.
    is_tree_file: bool
    syntax: Message | None = None  # that typed text was read as
    holds_more: bool = False  # The text is a program or a test, of which the tree is only a part.


def read_any(data: bytes, shape: Sequence[int] | None = None, settled: Collection[DoubtKind] = ()) -> ReadTree:
    """Read a tree. `shape` is for a row of leaves. A doubt raises `Unsettled`, unless its kind is `settled`."""
    if len(data) > MAX_BYTES:
        raise too_many_bytes()
    if _AS_SAVED.match(data):
        return ReadTree(_in_shape(read_tree(data), shape), True)
    return _read(decode(data), shape, settled)


def read_text(text: str) -> ReadTree:
    if len(text) > MAX_BYTES or (len(text) > MAX_BYTES // 4 and len(encoded(text)) > MAX_BYTES):
        raise too_many_bytes()
    return _read(text.removeprefix("\ufeff").replace("\r\n", "\n").replace("\r", "\n"), None, ())


def _in_shape(tree: Tree, shape: Sequence[int] | None) -> Tree:
    return shaped(tree, shape) if shape else tree


def _read(text: str, shape: Sequence[int] | None, settled: Collection[DoubtKind]) -> ReadTree:
    fence = _fenced(text)
    start, end = fence or (0, len(text))
    if _is_tree_file(text, start, end):
        # Blank lines stand in for those above the fence, to keep the line numbers of a refusal true.
        tree = tree_in_text("\n" * text.count("\n", 0, start) + text[start:end])
        return ReadTree(_in_shape(tree, shape), not fence)
    from abgui.formats.typed.recognition import read_typed

    tree, syntax = read_typed(text, start, end, shape, settled)
    return ReadTree(tree, False, syntax.name, syntax.holds_more)


def _is_tree_file(text: str, start: int, end: int) -> bool:
    top = text[start : min(end, start + _HEADER_LENGTH)]
    if _TREE_FILE_KEY.search(top):
        return True
    return top.lstrip()[:1] in ("{", "") and _LAST_KEY.search(text, start, end) is not None


def _fenced(text: str) -> tuple[int, int] | None:
    """Where the inside of a Markdown code fence starts and ends."""
    # One character is found much faster than three.
    if not any(mark in text and mark * 3 in text for mark in "`~"):
        return None
    opening = _FIRST_FENCE.match(text) or _FENCE.search(text)
    if not opening:
        return None
    closing = _FENCE.search(text, opening.end())
    if closing and (second := _FENCE.search(text, closing.end())):
        raise Refusal(at_offset(text, second.start() + 1, msg("A second block of code starts here. Keep only one.")))
    return opening.end(), closing.start() if closing else len(text)
