"""What follows a node's name on its line, in a table or an outline: one value, or its children."""

import re
from collections.abc import Iterator

from abgui.formats.typed.counting import check_ahead
from abgui.formats.typed.faults import (
    CLOSING,
    Fault,
    check_count,
    childless,
    never_closed,
    not_a_value,
    one_value_or_two,
    unexpected,
)
from abgui.formats.typed.lines import Page
from abgui.formats.typed.separators import DECIMAL_COMMA, check_commas, check_semicolons, check_spaces
from abgui.formats.typed.sketch import Child, Edge
from abgui.formats.typed.words import QUOTED, SIGN, leaf_of, name_of
from abgui.support import progress
from abgui.support.message import excerpt, msg
from abgui.tree.tree import Node

# Whether `4,7` is one value depends on these habits of the other lines.
_SEMICOLONS = re.compile(r"(?m)^(?![^\S\n]*+(?://|%))[^#;\n]++;[^\S\n]*+[^\s#/]")
_TIGHT_COMMAS = re.compile(r",(?:[^\W\d]|[0-9]++,[0-9])")

_LETTER = r"""[^\s,;|=:()\[\]{}"“”«»]"""


def _child_pattern(whole_part: str) -> re.Pattern[str]:
    """`B`, `4`, `D=4` or `D (4)`, with the separator after it."""
    word = rf"{QUOTED}|(?:{SIGN}\s)?{whole_part}{_LETTER}++(?:\s/\s[0-9]++)?"
    return re.compile(rf"[\s|]*+({word})(?:\s*+[=:]\s*+({word})|\s*+\(({word})\))?\s*+[,;]?")


_CHILD = _child_pattern("")
_CHILD_WITH_DECIMAL_COMMA = _child_pattern(rf"(?:{SIGN}?[0-9]++,(?=[0-9]))?")
_COUNTED_CHILD = re.compile(_CHILD_WITH_DECIMAL_COMMA.pattern + r"|(?s:.*+)")


def one_value(page: Page, text: str, offset: int) -> Node | None:
    """The leaf, if the text is one value."""
    if text.count(",", 0, 4096) > 1:
        return None
    if "," in text and not page.has(_SEMICOLONS):
        if DECIMAL_COMMA.fullmatch(text) and not page.has(_TIGHT_COMMAS):
            raise one_value_or_two(text, offset)
        return None
    return leaf_of(text, offset)


def children_in(page: Page, text: str, offset: int) -> Iterator[Child]:
    """The leaves, and the edges to other nodes, in `[B, C]`, `4 7` or `D=4, E=7`."""
    position, end = 0, len(text)
    if closing := CLOSING.get(text[:1]):
        if closing not in text:
            raise never_closed(page.text, offset)
        position, end = 1, end - text.endswith(closing)
    # With decimal commas, there are as many children or fewer.
    check_ahead(_COUNTED_CHILD, text, position, end, offset)
    has_decimal_commas = "," in text and page.has(_SEMICOLONS)
    if has_decimal_commas:
        check_semicolons(text, position, end, offset)
    else:
        check_commas(text, position, end, offset)
    check_spaces(text, position, end, offset)
    end = len(text[:end].rstrip())
    if position >= end:
        raise childless(offset)
    count, pattern = 0, _CHILD_WITH_DECIMAL_COMMA if has_decimal_commas else _CHILD
    while position < end:
        match = pattern.match(text, position, end)
        if not match:
            raise unexpected(page.text, offset + end - len(text[position:end].lstrip()))
        yield _child(match, offset)
        position = match.end()
        count += 1
        if not count % 4096:
            check_count(count, offset)
            progress.report(offset + position, page.end)


def _child(match: re.Match[str], offset: int) -> Child:
    first, after_a_sign, in_brackets = match.groups()
    word, place = match[match.lastindex or 1], offset + match.start(match.lastindex or 1)
    if in_brackets and leaf_of(first, place):
        cause = msg("“{text}” could be one leaf or two. Remove the brackets, or write a name before them.")
        raise Fault(offset + match.start(1), cause.fill(text=excerpt(match[0].strip(" |,;\t"))))
    leaf = leaf_of(name_of(word), place)
    is_named = after_a_sign or in_brackets
    if leaf:
        return leaf.copy_with(name=name_of(first)) if is_named else leaf
    if is_named or word[0].isdigit() or word[0] in "+-−.":
        raise not_a_value(word, place)
    return Edge(name_of(word), place)
