"""How the first line of each syntax looks, and how to tell it from a title, which would change the tree."""

import re
from itertools import islice
from typing import NamedTuple

from abgui.formats.typed.directives import SETTING, is_a_directive
from abgui.formats.typed.errors import ParseError
from abgui.formats.typed.source import Source, SourceLine
from abgui.formats.typed.words import LONGEST_LABEL, QUOTED, SIGN, Label, label_of, leaf_of, player_of
from abgui.support.limits import MAX_NODES
from abgui.support.message import msg

DOT_START = re.compile(
    r"""(?i)(?:strict\s++)?(?:di)?graph\b(?:\s|//[^\n]*+|/\*[^*]*+\*/|"[^"]*+"|[“”][^“”]*+[“”]|\w)*+\{"""
)
MERMAID_START = re.compile(r"(?i)(?:graph|flowchart)(?:\s++(?:td|tb|bt|lr|rl)\b|$)")

ROW = re.compile(
    rf"""(?ix) (?:[|*•-]\s++|\|)? (?P<key>{QUOTED}|\w(?:[\w'’′.]|-(?![->]))*+)
    (?:\s*+[(\[]?(?P<mark>max|min|chance|hasard)\b[)\]]?)?
    (?:\s*+(?:(?P<arrow>[-–—=]++>|[→⇒])|[:=|])|[ ]*+\t) [\s|]*+"""
)
_OPENING = re.compile(
    r"(?:(?P<variable>[^\W\d][\w .:\[\]]{0,80}?(?:\(\w++\))?)\s*+=\s*+"
    r"|(?P<title>[^\W\d](?:[^:=\[\]{}(]|\([^:=\[\]{}()]{0,80}+\)){0,80}+):\s*+)?"
    r"(?P<list>(?:['’‘`]|(?:max|min) (?=\()|[^\W\d][\w.]*+)?[\[({])"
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

MOST_HEADING_LINES = 20
TREE_LIKE = re.compile(rf"[\[({{]\s*+{SIGN}?[0-9.]++[,;\s]++{SIGN}?[0-9]|[0-9]\s*+\]\s*+[,\]]|[0-9]\)\)|[{{}}]|->|[├└]")
_CHILD_NAME = re.compile(r"(?i)[\[({]?['\"“‘]?(?!(?:max|min|inf|none|null)\b)[^\W\d]\w*+(?!\s*+[=:(])")
_BLANK_LINE = re.compile(r"\n[^\S\n]*+\n|\n[-=]{3}")
_HEADING_WORD = re.compile(
    r"(?i)(?:exerci[sc]e|exo|ex[ae]mple|question|problem|problème|homework|devoir|assignment|quiz|exam|examen|td|tp"
    r"|figure|source|author|auteur|course|cours|chapter|chapitre|lesson|leçon|topic|sujet|subject|date|note)s?[0-9.]*+"
)
_LONG_WORD = re.compile(r"(?i)(?!root|racine|start)[^\W\d]{4,}+")
_SHORT_NAME = re.compile(r"[^\W\d]{1,2}[0-9]*+")
_WORD = re.compile(r"\w++")


def opening_of(line: SourceLine) -> re.Match[str] | None:
    """Match the list that a line starts with, perhaps after a variable or a title."""
    opening = _OPENING.match(line.text)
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


def margin_of(line: SourceLine) -> Margin:
    indent, text, offset = line
    bullet = ""
    if (margin := _MARGIN.match(text)) and margin.end():
        indent, bullet = indent + margin[1], margin[2] or ""
        text, offset = text[margin.end() :], offset + margin.end()
    return Margin(_NOT_TAB.sub(" ", indent) if "\t" in indent else " " * len(indent), bullet, text, offset)


def _is_title_row(source: Source, line: SourceLine, below: list[SourceLine]) -> bool:
    """Whether a line such as `Exercise: pruning` only looks like a row.

    It must be worded as a title and have no tie to the rows below, so that a row with a typo in it is still refused.
    """
    row, following = ROW.match(line.text), below[0]
    if not row or row["arrow"] or row["mark"] or ":" not in row[0]:
        return False
    listed = line.text[row.end() :].replace(",", " ").split()
    if len(listed) > 1 and all(leaf_of(word, line.offset) for word in listed):
        return False
    key, words = row["key"], _WORD.findall(line.text, row.end())
    if not _HEADING_WORD.fullmatch(key):
        names = [found["key"] for other in below if (found := ROW.match(other.text))]
        has_short_names = sum(1 for name in names if _SHORT_NAME.fullmatch(name)) > 1
        if not (has_short_names and _LONG_WORD.fullmatch(key) and any(map(_LONG_WORD.fullmatch, words))):
            return False
    key_again = re.compile(rf"(?im)^[^#\n]*?\b{re.escape(key)}\b")
    if key.lower() in source.text[following.offset : source.end].lower() and source.has_after(key_again, following):
        return False
    # Among other words, the “a” of “a small tree” is not the node A.
    keys = [word if len(word) == 1 and max(map(len, words)) > 3 else f"(?i:{word})" for word in words]
    return not (keys and source.has_after(re.compile(rf"\n[^\w\n#/%;]*+(?:{'|'.join(keys)})\b"), following))


def is_a_letter(name: str) -> bool:
    """Whether a name is one capital. `A = [3, 5, 2, 9]` is a table's row, but under another name may be the leaves."""
    return len(name) == 1 and name.isupper()


def is_prose(line: SourceLine) -> bool:
    text = line.text
    if SETTING.match(text):
        return True
    return len(text) <= LONGEST_LABEL and any(map(str.isalpha, text)) and not TREE_LIKE.search(text)


def _listed_on(line: SourceLine) -> str:
    """What follows the name, if the line has the shape of a row that lists something."""
    row = ROW.match(line.text)
    rest = line.text[row.end() :] if row else ""
    return "" if player_of(rest) else rest


def is_parent(lines: list[SourceLine]) -> bool:
    return len(lines) > 1 and margin_of(lines[1]).is_below(margin_of(lines[0]))


def introduces(source: Source, lines: list[SourceLine]) -> bool:
    """Whether the first of these lines only stands above a list, or above a table that it is no row of."""
    if len(lines) < 2 or not is_prose(lines[0]):
        return False
    has_rows_of_leaves = is_parent(lines) and len(lines) > 2 and FLAT.fullmatch(lines[1].text)
    if _starts_in_brackets(source, lines[1]) and not has_rows_of_leaves:
        return True
    rest = _listed_on(lines[0])
    could_be_title = rest and (not is_parent(lines) or (ROW.match(lines[1].text) and _CHILD_NAME.match(rest)))
    return bool(could_be_title) and _is_title_row(source, lines[0], lines[1:])


def is_first_row(lines: list[SourceLine]) -> bool:
    """Whether the first of these lines starts a table, by its shape and by what is under it."""
    rest = _listed_on(lines[0])
    return bool(rest) and (not is_parent(lines) or _CHILD_NAME.match(rest) is not None)


def stands_apart(source: Source, lines: list[SourceLine]) -> bool:
    """Whether a line such as `Source: Smith` is followed by a tree that is no table."""
    if len(lines) < 2 or not is_prose(lines[0]):
        return False
    is_apart = not ROW.match(lines[1].text) or _BLANK_LINE.search(source.text, lines[0].offset, lines[1].offset)
    return bool(is_apart) and _no_row_follows(source, lines[1:])


def _starts_in_brackets(source: Source, line: SourceLine) -> bool:
    if DOT_START.match(source.text, line.offset, source.end) or MERMAID_START.match(line.text):
        return True
    if not (opening := opening_of(line)):
        return False
    # An indented `B: [4, 7]` or `B(4)` belongs to an outline or a table.
    is_bare = not opening.start("list") and not line.text[0].isalpha()
    return is_bare or not FLAT.fullmatch(line.text, opening.end() - 1)


def _no_row_follows(source: Source, lines: list[SourceLine]) -> bool:
    """Whether the next tree is something other than a table, so that a line such as `Source: Smith` is no row of it."""
    for rank, line in enumerate(lines[:MOST_HEADING_LINES]):
        if _starts_in_brackets(source, line):
            return True
        if ROW.match(line.text) and not line.text.endswith(":"):
            return False
        if rank + 1 < len(lines) and margin_of(lines[rank + 1]).is_below(margin_of(line)):
            return True
    return False


def is_title_of_an_outline(source: Source, lines: list[SourceLine]) -> bool:
    """Whether a line with others below it is a title, not a root."""
    top, child = margin_of(lines[0]), margin_of(lines[1])
    if top.bullet or (child.bullet and child.bullet[0] not in "-–—*+•" and not child.bullet[0].isdigit()):
        return False
    if (row := ROW.match(child.text)) and _CHILD_NAME.match(child.text, row.end()):
        return len(lines) > 2 and ROW.match(lines[2].text) is not None and not margin_of(lines[2]).is_below(child)
    if is_a_directive(top.text) and not re.match("(?i)root|racine", top.text):
        return True
    try:
        label = label_of(top.text.rstrip(":"), top.offset)
    except ParseError:  # It names both players, as a sentence may.
        label = Label(top.text)
    is_indented, is_set_apart = child.indent != top.indent, _BLANK_LINE.search(source.text, top.offset, child.offset)
    is_phrase = " " in label.name or bool(label.name and not is_indented and is_a_directive(top.text))
    # In a sentence, as in “MIN never starts”, a player is no mark.
    is_a_sentence = is_phrase and (not is_indented or is_set_apart)
    is_marked = label.player and not is_a_sentence
    if is_marked or len(lines) == 2 or (is_indented and not is_phrase):
        return False
    others = islice(Source(source.text, lines[1].offset, source.end).lines(), 1, MAX_NODES)
    if not all(margin_of(other).is_below(child) for other in others):
        return False
    if is_set_apart or (is_phrase and not is_indented):
        return True
    cause = msg("This line could be a title or the root. Put “Title:” before a title, or MAX or MIN after a root.")
    raise ParseError(top.offset, cause)
