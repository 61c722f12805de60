"""Tells from its first lines which kind of typed tree a text holds, and where the tree starts."""

import re
from collections.abc import Iterator
from dataclasses import replace
from itertools import accumulate, islice

from abgui.formats.json_text import at_offset
from abgui.formats.typed import dot_syntax
from abgui.formats.typed.dot import read_dot
from abgui.formats.typed.faults import Fault, both_players, second_tree
from abgui.formats.typed.heading import FIRST_PLAYER, SETTING, Heading
from abgui.formats.typed.labels import LONGEST_LABEL, label_of
from abgui.formats.typed.lines import Line, Page
from abgui.formats.typed.nested import read_nested
from abgui.formats.typed.outcomes import with_probabilities
from abgui.formats.typed.outline import item_of, read_outline
from abgui.formats.typed.players import with_levels
from abgui.formats.typed.table import ROW, is_title_row, read_table
from abgui.formats.typed.words import SIGN, leaf_of, player_of
from abgui.support import progress
from abgui.support.limits import MAX_NODES
from abgui.support.memory import collector_paused
from abgui.support.message import Count, Refusal, msg
from abgui.tree.tree import Node, Tree

_MOST_HEADING_LINES = 20
_LONGEST_SEEN = 2 * LONGEST_LABEL
_MOST_MARKS = 10 * MAX_NODES
_COMMENT_WEIGHT = 40
_CHUNK = 2**20
_KINDS = bytes.maketrans(b"123456789\t;[({>", b"000000000 ,,,,,")
_LIST = re.compile(
    r"(?:(?P<variable>[^\W\d][\w .:\[\]]{0,80}?)\s*+=\s*+"
    r"|(?P<title>[^\W\d](?:[^:=\[\]{}(]|\([^:=\[\]{}()]{0,80}+\)){0,80}+):\s*+)?"
    r"(?P<list>(?:['’‘`]|[^\W\d][\w.]*+)?[\[({])"
)
# Lines that start with a bracket and are no list: `[MAX] A`, `A(MIN)`, `(b) Second tree`, `Tree: (10 points)`.
_NOT_LIST = re.compile(
    r"(?i)\w*+[\[(](?:max|min|chance|hasard)[\])]|[\[(]\w++[\])]\s++\w|\([0-9]++ (?:points?|pts?|marks?)\)"
)
_FLAT = re.compile(r"[\[({][^\[\](){}]*+[\])}][,;]?")
_TREE_LIKE = re.compile(
    rf"[\[({{]\s*+{SIGN}?[0-9.]++[,;\s]++{SIGN}?[0-9]|[0-9]\s*+\]\s*+[,\]]|[0-9]\)\)|[{{}}]|->|[├└]"
)
_COLUMNS = re.compile(r"(?i)\W*+(?:parent|node|nœud|noeud|père)s?\W++(?:child|children|fils|enfants)\b[^0-9]*+")
_CHILD_NAME = re.compile(r"(?i)[\[({]?['\"“‘]?(?!(?:max|min|inf|none|null)\b)[^\W\d]\w*+(?!\s*+[=:(])")
_BLANK_LINE = re.compile(r"\n[^\S\n]*+\n|\n[-=]{3}")


def read_typed(text: str, start: int, end: int) -> Tree:
    """The tree is between `start` and `end`. Outside them is the prose around a code fence, if there is one."""
    _check_length(text)
    try:
        with collector_paused():
            return _tree(text, start, end)
    except Fault as fault:
        raise Refusal(at_offset(text, fault.offset, fault.cause)) from None


def _tree(text: str, start: int, end: int) -> Tree:
    heading = Heading()
    above = _first_lines(Page(text, 0, text.rfind("\n", 0, start) + 1), _MOST_HEADING_LINES + 1)
    heading.add_comments(text, start)
    _add_prose(heading, above)
    root = _root(Page(text, start, end), heading)
    after_fence = text.find("\n", end + 1)
    if after_fence > 0 and (below := text[after_fence:].strip()):
        if found := _TREE_LIKE.search(below):
            raise second_tree(text.index(below, after_fence) + found.start())
        heading.notes.append(below)
    if heading.first and heading.first.other in (root.player, heading.levels and heading.levels[0]):
        raise both_players(heading.first_offset)
    tree = Tree(root, heading.levels) if heading.levels else with_levels(root, heading.first)
    return replace(with_probabilities(tree), title=heading.title, notes="\n".join(heading.notes))


def _first_lines(page: Page, count: int) -> list[Line]:
    """Both ends of a very long line are enough to tell its kind."""
    return [
        line._replace(text=line.text[:_LONGEST_SEEN] + line.text[-10:])
        if len(line.text) > _LONGEST_SEEN + 10 and not SETTING.match(line.text)
        else line
        for line in islice(page.lines(), count)
    ]


def _check_length(text: str) -> None:
    """Counting is a hundred times faster than scanning as far as the limit on nodes."""
    if len(text) > _MOST_MARKS and any(marks > _MOST_MARKS for marks in accumulate(_marks(text))):
        raise Refusal(
            msg("It has too many lines or items. A tree can have at most {limit} nodes.", limit=Count(MAX_NODES))
        )


def _marks(text: str) -> Iterator[int]:
    """How many line ends, separators and comments there are, piece by piece so that the count can stop early."""
    # Punctuation in quotes may be part of a name, so it is not counted then.
    has_quotes = '"' in text
    for start in range(0, len(text), _CHUNK):
        progress.report(0)
        piece = text[start : start + _CHUNK].encode("ascii", "replace")
        yield piece.count(b"\n") + (_COMMENT_WEIGHT * piece.count(b"/*") if b"*" in piece else 0)
        if not has_quotes:
            kinds = piece.translate(_KINDS)
            yield kinds.count(b",") + kinds.count(b"0 ")


def _add_prose(heading: Heading, lines: list[Line]) -> None:
    for rank, line in enumerate(lines):
        if not _is_prose(line) or rank == _MOST_HEADING_LINES:
            raise _no_tree(line)
        if not _COLUMNS.fullmatch(line.text):
            heading.add(line)


def _no_tree(line: Line) -> Fault:
    return Fault(
        line.offset,
        msg(
            "This is not the start of a tree. Write a nested list such as [[3, 5], [2, 9]], a table, an outline or DOT."
        ),
    )


def _is_prose(line: Line) -> bool:
    text = line.text
    if SETTING.match(text):
        return True
    return len(text) <= LONGEST_LABEL and any(map(str.isalpha, text)) and not _TREE_LIKE.search(text)


def _root(page: Page, heading: Heading) -> Node:
    lines = _first_lines(page, _MOST_HEADING_LINES + 3)
    if not lines:
        raise Refusal(msg("It is empty: there is no tree in it."))
    for rank, line in enumerate(lines[: _MOST_HEADING_LINES + 1]):
        if kind := _kind(page, lines[rank:]):
            heading.add_comments(page.text, line.offset)
            _add_prose(heading, lines[:rank])
            return _read(kind, page, line, heading)
        if not _is_prose(line):
            raise _no_tree(line)
    raise _no_tree(lines[0])


def _read(kind: str, page: Page, line: Line, heading: Heading) -> Node:
    if kind == "dot":
        return read_dot(Page(page.text, line.offset, page.end), heading)
    if kind == "list" and (opening := _LIST.match(line.text)):
        root = read_nested(Page(page.text, line.offset + opening.start("list"), page.end))
        before = (opening["title"] or opening["variable"] or "").strip()
        if opening["title"] and before.isalnum() and len(before) <= 2 and not root.name:
            return root.copy_with(name=before)
        if opening["title"] or player_of(before):
            heading.add(Line("", before, line.offset))
        return root
    rest = Page(page.text, line.offset - len(line.indent), page.end)
    if line.indent and not page.text.startswith(line.indent, rest.start):
        rest.start = line.offset
    return read_table(rest) if kind == "table" else read_outline(rest)


def _kind(page: Page, lines: list[Line]) -> str | None:
    """The kind of tree that starts on the first of these lines, if one does."""
    line = lines[0]
    following = lines[1] if len(lines) > 1 else None
    if dot_syntax.START.match(page.text, line.offset, page.end):
        return "dot"
    if SETTING.match(line.text) or _COLUMNS.fullmatch(line.text):
        return None
    row = ROW.match(line.text)
    rest = line.text[row.end() :] if row else ""
    next_is_row = following is not None and ROW.match(following.text) is not None
    if (opening := _LIST.match(line.text)) and not _NOT_LIST.match(line.text, opening.start("list")):
        is_flat_row = _FLAT.fullmatch(rest) and (next_is_row or not any(map(str.isdigit, rest)))
        return "table" if is_flat_row else "list"
    if not following:
        if rest and not player_of(rest):
            return "table"
        return "outline" if leaf_of(line.text, line.offset) else None
    is_parent = item_of(following).is_below(item_of(line))
    has_rows_of_leaves = is_parent and len(lines) > 2 and _FLAT.fullmatch(following.text)
    if _is_prose(line) and _starts_in_brackets(page, following) and not has_rows_of_leaves:
        return None
    could_be_title = rest and (not is_parent or (next_is_row and _CHILD_NAME.match(rest)))
    if could_be_title and _is_prose(line) and is_title_row(page, line, lines[1:]):
        return None
    if rest and not player_of(rest) and (not is_parent or _CHILD_NAME.match(rest)):
        is_title = not next_is_row or _BLANK_LINE.search(page.text, line.offset, following.offset)
        return None if is_title and _is_prose(line) and _no_row_follows(page, lines[1:]) else "table"
    return "outline" if is_parent and not _is_title(page, lines) else None


def _starts_in_brackets(page: Page, line: Line) -> bool:
    if dot_syntax.START.match(page.text, line.offset, page.end):
        return True
    opening = _LIST.match(line.text)
    if not opening or _NOT_LIST.match(line.text, opening.start("list")):
        return False
    # An indented `B: [4, 7]` or `B(4)` belongs to an outline or a table.
    is_bare = not opening.start("list") and not line.text[0].isalpha()
    return is_bare or not _FLAT.fullmatch(line.text, opening.end() - 1)


def _no_row_follows(page: Page, lines: list[Line]) -> bool:
    """Whether the next tree is something other than a table, so that a line such as `Source: Smith` is no row of it."""
    for rank, line in enumerate(lines[:_MOST_HEADING_LINES]):
        if _starts_in_brackets(page, line):
            return True
        if ROW.match(line.text) and not line.text.endswith(":"):
            return False
        if rank + 1 < len(lines) and item_of(lines[rank + 1]).is_below(item_of(line)):
            return True
    return False


def _is_title(page: Page, lines: list[Line]) -> bool:
    """Whether a line with others below it is a title, not a root. Taking one for the other would swap the players."""
    top, child = item_of(lines[0]), item_of(lines[1])
    if top.bullet or (child.bullet and child.bullet[0] not in "-–—*+•" and not child.bullet[0].isdigit()):
        return False
    if (row := ROW.match(child.text)) and _CHILD_NAME.match(child.text, row.end()):
        return len(lines) > 2 and ROW.match(lines[2].text) is not None and not item_of(lines[2]).is_below(child)
    label = label_of(top.text.rstrip(":"), top.offset)
    is_indented = child.indent != top.indent
    says_who_starts = bool(label.name and not is_indented and FIRST_PLAYER.search(top.text[:LONGEST_LABEL]))
    is_phrase = " " in label.name or says_who_starts
    if (label.player and not says_who_starts) or len(lines) == 2 or (is_indented and not is_phrase):
        return False
    others = islice(Page(page.text, lines[1].offset, page.end).lines(), 1, MAX_NODES)
    if not all(item_of(other).is_below(child) for other in others):
        return False
    if _BLANK_LINE.search(page.text, top.offset, child.offset) or (is_phrase and not is_indented):
        return True
    raise Fault(
        top.offset,
        msg("This line could be a title or the root. Put “Title:” before a title, or MAX or MIN after a root."),
    )
