"""How the lines of each form look. The readers use these, and so does the test for a title above them."""

import re
from typing import NamedTuple

from abgui.formats.typed.lines import Line
from abgui.formats.typed.words import QUOTED

DOT_START = re.compile(
    r"""(?i)(?:strict\s++)?(?:di)?graph\b(?:\s|//[^\n]*+|/\*[^*]*+\*/|"[^"]*+"|[“”][^“”]*+[“”]|\w)*+\{"""
)
MERMAID_START = re.compile(r"(?i)(?:graph|flowchart)(?:\s++(?:td|tb|bt|lr|rl)\b|$)")

ROW = re.compile(
    rf"""(?ix) (?:[|*•-]\s++|\|)? (?P<key>{QUOTED}|\w(?:[\w'’′.]|-(?![->]))*+)
    (?:\s*+[(\[]?(?P<mark>max|min|chance|hasard)\b[)\]]?)?
    (?:\s*+(?:(?P<arrow>[-–—=]++>|[→⇒])|[:=|])|[ ]*+\t) [\s|]*+"""
)
OPENING = re.compile(
    r"(?:(?P<variable>[^\W\d][\w .:\[\]]{0,80}?(?:\(\w++\))?)\s*+=\s*+"
    r"|(?P<title>[^\W\d](?:[^:=\[\]{}(]|\([^:=\[\]{}()]{0,80}+\)){0,80}+):\s*+)?"
    r"(?P<list>(?:['’‘`]|[^\W\d][\w.]*+)?[\[({])"
)
_NOT_A_LIST = re.compile(
    r"(?i)\w*+[\[(](?:max|min|chance|hasard)[\])]"  # A(MIN)
    r"|[\[(][^\[\](){},]++[\])]\s++[-+−]?\w"  # [take one] B
    r"|\([0-9]++ (?:points?|pts?|marks?)\)"
)
RESULT = re.compile(r"(?i)(?:expected )?(?:output|result|answer|sortie|résultat|réponse)\s*+[:=][^\[\]{}]*+")
FLAT = re.compile(r"[\[({][^\[\](){}]*+[\])}][,;]?")
# A dash that touches a number is its sign, unless it ends a longer line.
_MARGIN = re.compile(
    r"((?:\s|[│┃║]|\|(?![-_─]))*+)"
    r"((?:[├└┣┗╠╚╰┠┖][─━═┬]*+(?:-{2,}+|-\s)?|[|+`\\'](?:[-_─]{2,}+|[-_─]\s))[>▶►]?"
    r"|[-–—*+o](?=\s++[^\s=:(])|[-–—](?=\s++\()|[•◦▪▫‣·●○■]|[0-9]{1,7}[.)](?=\s)"
    r"|[0-9]{1,7}(?:\.[0-9]{1,7}){1,100}+\.?(?=\s++[^\W\d]))?\s*+"
)
_NOT_TAB = re.compile(r"[^\t]")


def opening_of(line: Line) -> re.Match[str] | None:
    """If the line starts with a list, perhaps after a variable or a title."""
    opening = OPENING.match(line.text)
    return opening if opening and not _NOT_A_LIST.match(line.text, opening.start("list")) else None


class Margin(NamedTuple):
    """A line of an outline, with its text apart from what comes before it."""

    indent: str
    bullet: str
    text: str
    offset: int

    def is_below(self, other: "Margin") -> bool:
        if self.indent == other.indent:
            return bool(self.bullet) and not other.bullet
        return self.indent.startswith(other.indent)


def margin_of(line: Line) -> Margin:
    indent, text, offset = line
    bullet = ""
    if (margin := _MARGIN.match(text)) and margin.end():
        indent, bullet = indent + margin[1], margin[2] or ""
        text, offset = text[margin.end() :], offset + margin.end()
    return Margin(_NOT_TAB.sub(" ", indent) if "\t" in indent else " " * len(indent), bullet, text, offset)
