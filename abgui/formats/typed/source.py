"""The text of a tree, as lines or as tokens, and the quick count that refuses one with too many nodes.

Each counting pattern takes only what is sure to be a node, so that it never refuses a tree within the limit.
"""

import re
from collections.abc import Iterator
from itertools import accumulate, islice
from typing import NamedTuple

from abgui.formats.typed import errors
from abgui.formats.typed.errors import ParseError
from abgui.formats.typed.words import BLOCK_COMMENT, QUOTED
from abgui.support import progress
from abgui.support.limits import MAX_NODES, too_many_nodes
from abgui.support.message import Count, Refusal, msg

_MOST_MARKS = 10 * MAX_NODES
_COMMENT_WEIGHT = 40
_CHUNK = 2**20
_SEPARATORS_AND_DIGITS = bytes.maketrans(b"123456789\t;[({>", b"000000000 ,,,,,")

# In brackets: a number that is no key and follows none but "value", and a bracket with no name before it that opens on
# a number, on a bracket, or on a name and two numbers. Anything unusual ends the count.
_NUMBER = r"[-+]?[0-9][0-9./]*+(?:\s?/\s?[0-9]++)?+"
_BETWEEN = r"[\s,\])}]*+"
_UNCOUNTED = "|".join(
    [
        r'"value": ?',
        r'"(?:[^"\\\n]++|\\.)*+"',  # a text
        rf"[:=]\s*+(?:{_NUMBER})?",  # what another key holds
        rf"[\[({{](?![\[({{]|{_NUMBER}[\s,\])}}]|\w++ {_NUMBER} {_NUMBER}[ )])",  # a bracket that may be no node
        r"[^\W\d][\w.]*+(?![-+])[\[({]?",  # a name, with any bracket after it
        r"'\w*+'",
        rf"{_NUMBER}\s*+(?=[:=])",  # a key
        r"(?:#(?!\()|//)[^\n]*+",  # a comment
    ]
)
NODE_IN_BRACKETS = re.compile(
    rf"{_BETWEEN}(?:(?:{_UNCOUNTED}){_BETWEEN}){{0,1000}}+"
    rf"(?:(?!{_UNCOUNTED})([\[({{]|{_NUMBER}(?=[\s,\])}}]))|(?s:.*+))"
)

# In DOT: an arrow that is in no text and no comment.
_NO_ARROW = "|".join(
    [
        r"""[^-"#/<“”«]++""",
        r'"(?:[^"\\]++|\\(?s:.))*+"|[“”][^“”]*+[“”]|«[^»]*+»|<(?:[^<>]++|<[^<>]*+>)*+>',
        rf"(?:#|//)[^\n]*+|{BLOCK_COMMENT}",
        r"-(?![->])",
    ]
)
EDGE_IN_DOT = re.compile(rf"(?:{_NO_ARROW}){{0,10000}}+(?:(-[->])|(?s:.*+))")

_INVISIBLE = r"(?:[\u200b\ufeff]++[^\S\n]*+)*+"
# Besides comments, the rules under a heading, a spreadsheet's empty rows and an outline's bare uprights say nothing.
_SILENT = rf"(?: *+[^\S\n]*+{_INVISIBLE}(?:\n++|(?:#|//|%|;)[^\n]*+|{BLOCK_COMMENT}|[-=|│┃:+,\t\xa0 ]++$))*+"
_LINE = re.compile(rf"(?m){_SILENT}[\u200b\ufeff]*+( *+[^\S\n]*+){_INVISIBLE}(\S[^\n]*+)?")
# A match for each line, and one for each leaf of a row as plain as `B: 4, 7`.
_PLAIN_NUMBER = r"-?[0-9][0-9.]*+"
_COUNTED_LINE = re.compile(
    rf"(?m)(?<=[:0-9]),? ({_PLAIN_NUMBER})|{_SILENT} *+[^\S\n]*+{_INVISIBLE}"
    rf"([-\w │├└─]{{1,500}}+:(?= {_PLAIN_NUMBER}(?:,? {_PLAIN_NUMBER}){{1,1000}}+$)|\S[^\n]*+)?"
)
_COMMENT = re.compile(rf"(?<!\w)(?:{QUOTED})|\s(#(?![0-9])|//)")
_SPACED_SLASHES = re.compile(r"//(?<=\s//)")  # Found much faster than _COMMENT, as it starts with a literal.


def check_ahead(node: re.Pattern[str], text: str, start: int, end: int, base: int = 0, unseen: int = 0) -> None:
    """Refuse a text in which a pattern finds too many nodes. That is many times faster than building them.

    The pattern must match wherever its last match ended. To give up, it takes all the rest with no group.
    The text starts at `base` in the source, and has `unseen` more nodes than matches.
    """
    if end - start < 2 * MAX_NODES:
        return
    matches = node.finditer(text, start, end)
    left = MAX_NODES + 1 - unseen
    while (found := next(islice(matches, min(left, 2**15) - 1, None), None)) and found.lastindex:
        left -= min(left, 2**15)
        if not left:
            raise ParseError(base + found.start(found.lastindex), too_many_nodes().message)
        progress.report(0)


def check_length(text: str) -> None:
    """Refuse a text with far too many items. Counting is a hundred times faster than scanning up to the limit."""
    if len(text) > _MOST_MARKS and any(marks > _MOST_MARKS for marks in accumulate(_marks(text))):
        cause = msg("It has too many lines or items. A tree can have at most {limit} nodes.")
        raise Refusal(cause.fill(limit=Count(MAX_NODES)))


def _marks(text: str) -> Iterator[int]:
    """How many line ends, separators and comments there are, piece by piece so that the count can stop early."""
    # Punctuation in quotes may be part of a name, so it is not counted then.
    has_quotes = '"' in text
    for start in range(0, len(text), _CHUNK):
        progress.report(0)
        piece = text[start : start + _CHUNK].encode("ascii", "replace")
        yield piece.count(b"\n") + (_COMMENT_WEIGHT * piece.count(b"/*") if b"*" in piece else 0)
        if not has_quotes:
            kinds = piece.translate(_SEPARATORS_AND_DIGITS)
            yield kinds.count(b",") + kinds.count(b"0 ")


class SourceLine(NamedTuple):
    indent: str
    text: str
    offset: int


class Source:
    """The part of a text that holds the tree."""

    def __init__(self, text: str, start: int, end: int) -> None:
        self.text = text
        self.start = start
        self.end = end
        self._habits: dict[re.Pattern[str], bool] = {}

    def lines(self) -> Iterator[SourceLine]:
        """The lines that say something, without their comments."""
        for count, match in enumerate(_LINE.finditer(self.text, self.start, self.end)):
            indent, text = match.groups()
            if not text:
                return
            if not count % 2048:
                progress.report(match.start(), self.end)
            if text.startswith("/*"):
                raise errors.unexpected(self.text, match.start(2))
            if "#" in text or ("//" in text and _SPACED_SLASHES.search(text)):
                text = text[: next((found.start() for found in _COMMENT.finditer(text) if found[1]), None)]
            yield SourceLine(indent, text.rstrip(), match.start(2))

    def check_lines(self) -> None:
        """Refuse a table or an outline with too many lines, since each stands for at least one node."""
        lines = self.text.count("\n", self.start, self.end)
        if lines >= MAX_NODES or (lines > MAX_NODES // 1000 and self.text.find(": ", self.start, self.end) >= 0):
            check_ahead(_COUNTED_LINE, self.text, self.start, self.end)

    def has(self, habit: re.Pattern[str]) -> bool:
        """Whether a pattern occurs anywhere. Many lines may ask, but the text is searched once."""
        if habit not in self._habits:
            self._habits[habit] = habit.search(self.text, self.start, self.end) is not None
        return self._habits[habit]

    def has_after(self, pattern: re.Pattern[str], line: SourceLine) -> bool:
        """Whether a pattern occurs from the line end above a line onwards."""
        return pattern.search(self.text, self.text.rfind("\n", 0, line.offset), self.end) is not None

    def from_line(self, line: SourceLine) -> "Source":
        """The rest of the source, from the indent of one of its lines."""
        start = line.offset - len(line.indent)
        return Source(self.text, start if self.text.startswith(line.indent, start) else line.offset, self.end)

    def end_of_last_line(self) -> int:
        """The offset at which the last line that says something ends. Comments may follow it."""
        end = self.end
        for _ in range(1000):
            start = max(self.text.rfind("\n", self.start, end), self.start)
            if start == self.start or next(Source(self.text, start, end).lines(), None):
                break
            end = start
        return end


class Tokens:
    """A stream of tokens. The pattern has a named group for each kind, and skips whatever lies between them."""

    def __init__(self, pattern: re.Pattern[str], source: Source, start: int) -> None:
        self._source = source
        self._matches = pattern.finditer(source.text, start, source.end)
        self._count = 0
        self.kind = self.text = ""  # of the next token. At the end, both are empty.
        self.offset = start
        self.advance()

    def advance(self) -> str:
        """Go on to the next token, and return the text of the one left behind."""
        left, match = self.text, next(self._matches, None)
        if match and match.lastgroup:
            self.kind, self.text, self.offset = match.lastgroup, match[match.lastgroup], match.start(match.lastgroup)
        else:
            self.kind, self.text, self.offset = "", "", self._source.end
        if not self._count % 8192:
            progress.report(self.offset, self._source.end)
        self._count += 1
        return left

    def skip(self, *texts: str) -> bool:
        """Go past the next token, if it is one of these."""
        is_there = self.text in texts
        if is_there:
            self.advance()
        return is_there

    def take(self, kind: str) -> str:
        if self.kind != kind:
            raise self.unexpected()
        return self.advance()

    def unexpected(self) -> ParseError:
        return errors.unexpected(self._source.text, self.offset)
