"""Comments are no part of a tree, but one may say who starts."""

import re
from collections.abc import Iterator

from abgui.formats.typed.remarks import Remarks
from abgui.formats.typed.words import BLOCK_COMMENT, QUOTED

_READ_AT_EACH_END = 100_000  # characters
_LISP = r';++(?=[^\n"=;\[\](){}>]*+(?:\n|\Z))'  # Elsewhere, a semicolon separates.
# Quoted text is matched only to be passed over.
_COMMENT = re.compile(rf"(?<!\w)(?:{QUOTED})|(?:#++|//|(?<!\S)%++|{_LISP})(?P<line>[^\n]*+)|(?P<block>{BLOCK_COMMENT})")
_DIGIT = re.compile("[0-9]")


def read_comments(text: str, tree_start: int, tree_end: int, remarks: Remarks) -> None:
    inside = inside_the_tree(text, tree_start, tree_end)
    for comment, offset in _comments_in(text):
        remarks.understand(comment, offset, is_outside_the_tree=offset not in inside)


def inside_the_tree(text: str, start: int, end: int) -> range:
    """There, “# MIN” is about one branch. Around the tree, or before its first number, it is about the root."""
    first_line_end, last_line_end = text.find("\n", start, end), text.find("\n", end)
    if first_line_end < 0:
        return range(0)
    opens_bare = not _DIGIT.search(text[start:first_line_end].partition("#")[0].partition("//")[0])
    if last_line_end < 0:
        last_line_end = len(text)
    return range(first_line_end if opens_bare else start, last_line_end)


def _comments_in(text: str) -> Iterator[tuple[str, int]]:
    """Each with its offset. Of a long text, only the whole lines at its two ends are looked at."""
    parts = [(0, len(text))]
    if len(text) > 2 * _READ_AT_EACH_END:
        head_end, tail_start = text.rfind("\n", 0, _READ_AT_EACH_END), text.find("\n", -_READ_AT_EACH_END)
        parts = [(0, max(head_end, 0)), (tail_start if tail_start > 0 else len(text), len(text))]
    for start, end in parts:
        for found in _COMMENT.finditer(text, start, end):
            if found.lastgroup and (comment := found[found.lastgroup].strip("/* \t\n")):
                yield comment, found.start(found.lastgroup)
