"""Text read line by line."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from abgui.formats.typed.counting import check_ahead
from abgui.formats.typed.faults import (
    unexpected,
)
from abgui.formats.typed.words import BLOCK_COMMENT, QUOTED
from abgui.support import progress
from abgui.support.limits import MAX_NODES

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

    def from_line(self, line: Line) -> "Page":
        """The rest of the page, from the indent of one of its lines."""
        start = line.offset - len(line.indent)
        return Page(self.text, start if self.text.startswith(line.indent, start) else line.offset, self.end)

    def end_of_last_line(self) -> int:
        """Of the last one that says something. Comments may follow it."""
        end = self.end
        for _ in range(1000):
            start = max(self.text.rfind("\n", self.start, end), self.start)
            if start == self.start or next(Page(self.text, start, end).lines(), None):
                break
            end = start
        return end
