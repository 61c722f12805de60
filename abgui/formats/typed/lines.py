"""Text read line by line, and the children listed on one line."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from abgui.formats.rows import doubtful_space
from abgui.formats.typed.faults import (
    Fault,
    check_ahead,
    check_count,
    childless,
    never_closed,
    not_a_value,
    one_value_or_two,
    unexpected,
)
from abgui.formats.typed.words import BLOCK_COMMENT, QUOTED, SIGN, leaf_of, unquoted
from abgui.support import progress
from abgui.support.limits import MAX_NODES
from abgui.support.message import excerpt, msg
from abgui.tree.tree import Node

_INVISIBLE = r"(?:[\u200b\ufeff]++[^\S\n]*+)*+"
# Besides comments, the rules under a heading and the bare uprights of a drawn outline say nothing.
_SILENT = rf"(?: *+[^\S\n]*+{_INVISIBLE}(?:\n++|(?:#|//|%|;)[^\n]*+|{BLOCK_COMMENT}|[-=|│┃:+\t\xa0 ]++$))*+"
_LINE = re.compile(rf"(?m){_SILENT}[\u200b\ufeff]*+( *+[^\S\n]*+){_INVISIBLE}(\S[^\n]*+)?")
# A match for each line, and one for each leaf of a row as plain as `B: 4, 7`.
_NUMBER = r"-?[0-9][0-9.]*+"
_COUNTED_LINE = re.compile(
    rf"(?m)(?<=[:0-9]),? ({_NUMBER})|{_SILENT} *+[^\S\n]*+{_INVISIBLE}"
    rf"([-\w │├└─]{{1,500}}+:(?= {_NUMBER}(?:,? {_NUMBER}){{1,1000}}+$)|\S[^\n]*+)?"
)
_COMMENT = re.compile(rf"(?<!\w)(?:{QUOTED})|\s(#(?![0-9])|//)")
_SPACED_SLASHES = re.compile(r"//(?<=\s//)")  # Found much faster than _COMMENT, as it starts with a literal.
_SEMICOLONS = re.compile(r"(?m)^(?![^\S\n]*+(?://|%))[^#;\n]++;[^\S\n]*+[^\s#/]")
_TIGHT_COMMAS = re.compile(r",(?:[^\W\d]|[0-9]++,[0-9])")
_DECIMAL_COMMA = re.compile(rf"{SIGN}?[0-9]++,[0-9]++")
_DECIMAL_COMMAS = re.compile(rf"\s*+({_DECIMAL_COMMA.pattern})(?:,?\s++{_DECIMAL_COMMA.pattern})++\s*+")
_THOUSANDS = re.compile(r"(?<![0-9])[0-9]{1,3},0[0-9]++")
_SPACED = re.compile(rf"(?<![0-9])[0-9]++[^\S\n]++{SIGN}?[0-9]++")
_BRACKETS = {"[": "]", "(": ")", "{": "}"}
_PLAIN = r"""[^\s,;|=:()\[\]{}"“”«»]"""


def _child_pattern(decimals: str) -> re.Pattern[str]:
    word = rf"{QUOTED}|(?:{SIGN}\s)?{decimals}{_PLAIN}++(?:\s/\s[0-9]++)?"
    return re.compile(rf"[\s|]*+({word})(?:\s*+[=:]\s*+({word})|\s*+\(({word})\))?\s*+[,;]?")


_CHILD = {False: _child_pattern(""), True: _child_pattern(rf"(?:{SIGN}?[0-9]++,(?=[0-9]))?")}
_COUNTED_CHILD = re.compile(_CHILD[True].pattern + r"|(?s:.*+)")


class Line(NamedTuple):
    indent: str
    text: str
    offset: int


class Page:
    """The part of a text that holds the tree."""

    def __init__(self, text: str, start: int, end: int) -> None:
        self.text = text
        self.start = start
        self.end = end
        self._habits: dict[re.Pattern[str], bool] = {}

    def lines(self) -> Iterator[Line]:
        """The lines that say something, without their comments."""
        for count, match in enumerate(_LINE.finditer(self.text, self.start, self.end)):
            indent, text = match.groups()
            if not text:
                return
            if not count % 2048:
                progress.report(match.start(), self.end)
            if text.startswith("/*"):
                raise unexpected(self.text, match.start(2))
            if "#" in text or ("//" in text and _SPACED_SLASHES.search(text)):
                text = text[: next((found.start() for found in _COMMENT.finditer(text) if found[1]), None)]
            yield Line(indent, text.rstrip(), match.start(2))

    def check_lines(self) -> None:
        """In a table or an outline, each line stands for at least one node."""
        lines = self.text.count("\n", self.start, self.end)
        if lines >= MAX_NODES or (lines > MAX_NODES // 1000 and self.text.find(": ", self.start, self.end) >= 0):
            check_ahead(_COUNTED_LINE, self.text, self.start, self.end)

    def has(self, habit: re.Pattern[str]) -> bool:
        """Whether a pattern occurs anywhere. Many lines may ask, but the text is searched once."""
        if habit not in self._habits:
            self._habits[habit] = habit.search(self.text, self.start, self.end) is not None
        return self._habits[habit]

    def has_after(self, pattern: re.Pattern[str], line: Line) -> bool:
        """Whether a pattern occurs from the line end above a line onwards."""
        return pattern.search(self.text, self.text.rfind("\n", 0, line.offset), self.end) is not None

    def value(self, text: str, offset: int) -> Node | None:
        """The leaf, if the text is one value. Whether `4,7` is one depends on the habits of the other lines."""
        if text.count(",", 0, 4096) > 1:
            return None
        if "," in text and not self.has(_SEMICOLONS):
            if _DECIMAL_COMMA.fullmatch(text) and not self.has(_TIGHT_COMMAS):
                raise one_value_or_two(text, offset)
            return None
        return leaf_of(text, offset)

    def children(self, text: str, offset: int) -> Iterator[tuple[Node | str, int]]:
        """The leaves, and the names of other nodes, in `[B, C]`, `4 7` or `D=4, E=7`, each with its offset."""
        position, end = 0, len(text)
        if closing := _BRACKETS.get(text[:1]):
            if closing not in text:
                raise never_closed(self.text, offset)
            position, end = 1, end - text.endswith(closing)
        # With decimal commas, there are as many children or fewer.
        check_ahead(_COUNTED_CHILD, text, position, end, offset)
        decimal_commas = "," in text and self.has(_SEMICOLONS)
        if not decimal_commas:
            check_commas(text, position, end, offset)
        check_spaces(text, position, end, offset)
        end = len(text[:end].rstrip())
        if position >= end:
            raise childless(offset)
        count = 0
        next_child = _CHILD[decimal_commas].match
        while position < end:
            match = next_child(text, position, end)
            if not match:
                raise unexpected(self.text, offset + end - len(text[position:end].lstrip()))
            yield _child(match, offset), offset + match.start(1)
            position = match.end()
            count += 1
            if not count % 4096:
                check_count(count, offset)
                progress.report(offset + position, self.end)


def _child(match: re.Match[str], offset: int) -> Node | str:
    word = match[match.lastindex or 1]
    place = offset + match.start(match.lastindex or 1)
    leaf = leaf_of(name_of(word), place)
    if match.lastindex == 1 and (leaf or not (word[0].isdigit() or word[0] in "+-−.")):
        return leaf or name_of(word)
    if not leaf:
        raise not_a_value(word, place)
    return leaf.copy_with(name=name_of(match[1]))


def name_of(word: str) -> str:
    return unquoted(word) if word[0] in "\"'“”„‘’«" and len(word) > 1 and word[-1] in "\"'“”‘’»" else word


def check_commas(text: str, start: int, end: int, offset: int = 0) -> None:
    """Refuse a row of values whose commas may not be what separates them: `0,5 1,5`, `1,000`, `1 000, 2`."""
    if text.find(",", start, end) < 0:
        return
    if found := _DECIMAL_COMMAS.fullmatch(text, start, end) or _THOUSANDS.search(text, start, end):
        group = found.lastindex or 0
        raise one_value_or_two(found[group], offset + found.start(group))
    if found := _SPACED.search(text, start, end):
        cause = msg("Commas separate the other values here, but not “{text}”. Add a comma, or remove the space.")
        raise Fault(offset + found.start(), cause.fill(text=excerpt(found[0])))


def check_spaces(text: str, start: int, end: int, offset: int = 0) -> None:
    if doubt := doubtful_space(text, start, end):
        raise Fault(offset + doubt[0], doubt[1])
