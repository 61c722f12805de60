"""Trees that are written a line at a time: tables, outlines, and a bare row of leaves."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from itertools import islice

from abgui.formats.typed.builder import Child, Edge, ParsedNode, ParsedTree, mark_from_hints
from abgui.formats.typed.directives import is_a_directive
from abgui.formats.typed.errors import (
    CLOSING,
    OTHER_TABLE,
    ParseError,
    check_count,
    check_depth,
    childless,
    never_closed,
    not_a_value,
    not_read,
    numbered,
    one_value_or_two,
    second_tree,
    unexpected,
    value_and_children,
    valueless,
)
from abgui.formats.typed.lines import (
    MOST_HEADING_LINES,
    RESULT,
    ROW,
    Margin,
    introduces,
    is_a_letter,
    is_first_row,
    is_parent,
    is_prose,
    is_title_of_an_outline,
    margin_of,
    opening_of,
    stands_apart,
)
from abgui.formats.typed.page import Source, SourceLine, check_ahead
from abgui.formats.typed.words import (
    DECIMAL_COMMA,
    LONGEST_LABEL,
    QUOTED,
    SIGN,
    check_commas,
    check_semicolons,
    check_spaces,
    label_of,
    leaf_in,
    leaf_of,
    name_of,
    player_of,
)
from abgui.support import progress
from abgui.support.message import excerpt, msg
from abgui.tree.tree import Node

# Whether `4,7` is one value depends on these habits of the other lines.
_SEMICOLONS = re.compile(r"(?m)^(?![^\S\n]*+(?://|%))[^#;\n]++;[^\S\n]*+[^\s#/]")
_TIGHT_COMMAS = re.compile(r",(?:[^\W\d]|[0-9]++,[0-9])")

_EMPTY_CELL = re.compile(r"[\t|](?= *+[\t|][\s|]*+[^\s|])")
_LETTER = r"""[^\s,;|=:()\[\]{}"“”«»]"""


def _child_pattern(whole_part: str) -> re.Pattern[str]:
    """`B`, `4`, `D=4` or `D (4)`, with the separator after it."""
    word = rf"{QUOTED}|(?:{SIGN}\s)?{whole_part}{_LETTER}++(?:\s/\s[0-9]++)?"
    return re.compile(rf"[\s|]*+({word})(?:\s*+[=:]\s*+({word})|\s*+\(({word})\))?\s*+[,;]?")


_CHILD = _child_pattern("")
_CHILD_WITH_DECIMAL_COMMA = _child_pattern(rf"(?:{SIGN}?[0-9]++,(?=[0-9]))?")
_COUNTED_CHILD = re.compile(_CHILD_WITH_DECIMAL_COMMA.pattern + r"|(?s:.*+)")


def one_value(page: Source, text: str, offset: int) -> Node | None:
    """The leaf, if the text is one value."""
    if text.count(",", 0, 4096) > 1:
        return None
    if "," in text and not page.has(_SEMICOLONS):
        if DECIMAL_COMMA.fullmatch(text) and not page.has(_TIGHT_COMMAS):
            raise one_value_or_two(text, offset)
        return None
    return leaf_of(text, offset)


def children_in(page: Source, text: str, offset: int) -> Iterator[Child]:
    """The leaves, and the edges to other nodes, in `[B, C]`, `4 7` or `D=4, E=7`."""
    position, end = 0, len(text)
    if closing := CLOSING.get(text[:1]):
        if closing not in text:
            raise never_closed(page.text, offset)
        position, end = 1, end - text.endswith(closing)
    if cell := _EMPTY_CELL.search(text, position, end):
        cause = msg("This cell is empty. Write ? for a leaf to fill in later, or close up the row.")
        raise ParseError(offset + cell.end(), cause)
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
        raise ParseError(offset + match.start(1), cause.fill(text=excerpt(match[0].strip(" |,;\t"))))
    leaf = leaf_of(name_of(word), place)
    is_named = after_a_sign or in_brackets
    if leaf:
        return leaf.copy_with(name=name_of(first)) if is_named else leaf
    if is_named or word[0].isdigit() or word[0] in "+-−.":
        raise not_a_value(word, place)
    return Edge(name_of(word), place)


def starts_a_table(page: Source, lines: list[SourceLine]) -> bool:
    if opening_of(lines[0]):  # It is no nested list, since that is tried first.
        return True
    return is_first_row(lines) and not introduces(page, lines) and not stands_apart(page, lines)


def read_table(page: Source, line: SourceLine, parsed: ParsedTree) -> None:
    page, count = page.from_line(line), 0
    page.check_lines()
    for _, text, offset in page.lines():
        row = ROW.match(text)
        if not row:
            raise ParseError(offset, msg("This line is not a row of the table. A row is like “A: B, C” or “B = 4”."))
        entry = _node_of_a_row(page, row, offset)
        count += len(entry.children)
        check_count(count, offset)
        earlier = parsed.entries.get(entry.name)
        if row["arrow"] and earlier and earlier.children and entry.player in (None, earlier.player):
            earlier.children += entry.children  # Arrows may come one to a line.
        else:
            parsed.define(entry.name, entry)
    only, *others = islice(parsed.entries.values(), 2)
    if not (others or only.player or is_a_letter(only.name)) and len(only.children) > 3:  # as in `leaves: 3 5 2 9`
        parsed.directives.note_doubts(only.name, only.offset)
        parsed.is_only_a_row, only.name = True, ""
    mark_from_hints(parsed)


def _node_of_a_row(page: Source, row: re.Match[str], offset: int) -> ParsedNode:
    key = name_of(row["key"])
    if leaf_of(key, offset):
        raise numbered(key, offset)
    entry = ParsedNode(offset, key, player=player_of(row["mark"] or ""))
    rest, start = row.string[row.end() :].rstrip(" \t|,;"), offset + row.end()
    if not row["arrow"] and (leaf := one_value(page, rest, start)):
        entry.value = leaf.value
    else:
        entry.children = list(children_in(page, rest, start))
    return entry


_SEPARATOR = re.compile(
    rf"(?<!\w)(?:{QUOTED})|\((?i:move|action|coup)[^()]*+\)|([:=])|(?<!-)((?:->|→)(?=\s*+\[?{SIGN}?[0-9])"
    rf"|(?=\[{SIGN}?[0-9][^\]]*+\]?$|\({SIGN}?[0-9][0-9./]*+[,;\s]++{SIGN}?[0-9][^()]*+\)?$))"
)
_NUMBER = re.compile(rf"{SIGN}?[0-9]")


def starts_an_outline(page: Source, lines: list[SourceLine]) -> bool:
    if len(lines) == 1:
        return leaf_of(lines[0].text, lines[0].offset) is not None
    if is_first_row(lines) or not is_parent(lines):
        return False
    return not introduces(page, lines) and not is_title_of_an_outline(page, lines)


@dataclass(slots=True)
class _Open:
    """A line, waiting for the lines below it."""

    margin: Margin
    children: list[Child] = field(default_factory=list)


def read_outline(page: Source, first: SourceLine, parsed: ParsedTree) -> None:
    page, count = page.from_line(first), 0
    page.check_lines()
    trail: list[_Open] = []

    def close() -> Margin:
        nonlocal count
        line = trail.pop()
        entry = _node_of_a_line(page, line.margin, line.children)
        count += 1 if line.children else 1 + len(entry.children)
        trail[-1].children.append(parsed.add(entry))
        return line.margin

    for margin in map(margin_of, page.lines()):
        sibling = None
        while trail and not margin.is_below(trail[-1].margin):
            if len(trail) == 1:
                raise (
                    second_tree(margin.offset)
                    if trail[0].margin.indent.startswith(margin.indent)
                    else _misaligned(margin)
                )
            sibling = close()
        if sibling and (sibling.indent != margin.indent or bool(sibling.bullet) != bool(margin.bullet)):
            raise _misaligned(margin)
        check_depth(len(trail), margin.offset)
        check_count(count, margin.offset)
        trail.append(_Open(margin))
    while len(trail) > 1:
        close()
    parsed.root = parsed.add(_node_of_a_line(page, trail[0].margin, trail[0].children)).to
    mark_from_hints(parsed)


def _misaligned(margin: Margin) -> ParseError:
    cause = msg("This line does not line up with those above it. Check its spaces, tabs and bullet.")
    return ParseError(margin.offset, cause)


def _node_of_a_line(page: Source, margin: Margin, children: list[Child]) -> ParsedNode:
    text, offset = margin.text.rstrip(",;"), margin.offset
    if not children and (leaf := one_value(page, text, offset)):
        return ParsedNode(offset, value=leaf.value)
    found = _SEPARATOR.search(text, 0, LONGEST_LABEL)
    while found and not found.lastindex:
        found = _SEPARATOR.search(text, found.end(), LONGEST_LABEL)
    if found:
        entry = ParsedNode(offset, *label_of(text[: found.start()].rstrip(), offset), children=children)
        rest = text[found.end() :].lstrip()
        _read_rest(page, entry, rest, offset + len(text) - len(rest))
        return entry
    if children and leaf_of(text, offset):
        raise value_and_children(offset)
    if children:
        return ParsedNode(offset, *label_of(text, offset), children=children)
    if leaf := leaf_in(text, offset):
        return ParsedNode(offset, leaf.name, leaf.move, leaf.player, leaf.value)
    raise not_a_value(text, offset) if _NUMBER.match(text) else valueless(text, offset)


def _read_rest(page: Source, entry: ParsedNode, rest: str, start: int) -> None:
    """Of a line that goes on after its name, with a value, a player or some leaves."""
    leaf = one_value(page, rest, start)
    if entry.children:
        if player := player_of(rest):
            entry.player = player
        elif rest and not (leaf and leaf.value is None):
            raise value_and_children(entry.offset) if leaf else unexpected(page.text, start)
    elif leaf:
        entry.value = leaf.value
    elif not rest:
        raise valueless(entry.name, entry.offset)
    else:
        entry.children = list(children_in(page, rest, start))
        if edge := next((child for child in entry.children if isinstance(child, Edge)), None):
            raise not_a_value(str(edge.to), edge.offset)


_VALUE = rf'"?{SIGN}?(?:[0-9.,/]++(?:[eE][-+]?[0-9]++)?|∞|inf\b)(?:",?)?[\s;]*+'  # A spreadsheet may quote it.
_VALUES = re.compile(f"(?:{_VALUE})++")
_CELLS = re.compile(r"[^\s;,]++")
_SECOND_VALUE = re.compile(r'[0-9f∞]"?[\s;,]++\S')
_AFTER_A_PHRASE = re.compile(rf"[^\W\d][^:=]{{0,100}}+[:=]\s*+(?P<values>(?:{_VALUE}){{4,}}+)")
_FIRST_NUMBER = re.compile(rf'"?{SIGN}?(?:[0-9.∞]|inf\b)')


def starts_a_row(page: Source, lines: list[SourceLine]) -> bool:
    """Numbers that are laid out with indents may be a drawing of a tree, with its inner nodes."""
    if len({line.indent for line in lines}) > 1:
        return False
    text = " ".join(line.text for line in lines)
    if _VALUES.fullmatch(text) and _SECOND_VALUE.search(text):
        return True
    others = [line for line in lines if _values_start(line) is None]
    return len(others) == len(lines) - 1 < MOST_HEADING_LINES and all(map(_is_about_the_row, others))


def _values_start(line: SourceLine) -> int | None:
    """If they follow a phrase. After a single name, they are a row of a table."""
    found = None if ROW.match(line.text) else _AFTER_A_PHRASE.fullmatch(line.text)
    return found.start("values") if found else None


def _is_about_the_row(line: SourceLine) -> bool:
    if not is_prose(line) or _FIRST_NUMBER.match(line.text) or margin_of(line).bullet or opening_of(line):
        return False
    return not ROW.match(line.text) or bool(RESULT.fullmatch(line.text)) or is_a_directive(line.text)


def _refuse_a_heading(page: Source, first: SourceLine) -> None:
    """Under headings, some columns may be no leaves. A short first line may give the shape.

    A first line with one bad cell must not pass for a title, or its leaves would be lost.
    """
    if not _FIRST_NUMBER.match(first.text):
        return
    row, *below = [_CELLS.findall(line.text, 0, LONGEST_LABEL) for line in islice(page.lines(), 2)]
    before = page.text[max(first.offset - LONGEST_LABEL, 0) : first.offset].rstrip()
    above = before.rpartition("\n")[2]
    cells = _CELLS.findall(above)
    words = [cell for cell in cells if not _FIRST_NUMBER.match(cell)]
    if (
        len(words) == 1
        and len(cells) > 2
        and len(cells) - len(row) in (0, 1)
        and not is_a_directive(above.lstrip("#/ "))
    ):
        raise not_a_value(words[0], page.text.rfind(words[0], 0, first.offset))
    if not below or len(row) < 2:
        return
    if len(re.split(r"[;,\t]", above)) == len(row) == len(below[0]) and not re.search(", |^#|=", above):
        raise not_read(OTHER_TABLE, first.offset)
    if len(row) < len(below[0]):
        cause = msg("This short line could be leaves, or say their shape. Remove it, or join it to the next line.")
        raise ParseError(first.offset, cause)


def read_row(page: Source, first: SourceLine, parsed: ParsedTree) -> None:
    page, root = page.from_line(first), ParsedNode(first.offset)
    page.check_lines()
    _refuse_a_heading(page, first)
    has_words = not _FIRST_NUMBER.match(first.text)
    for line in page.lines():
        start = _values_start(line) if has_words else 0
        if start is None:
            if not RESULT.fullmatch(line.text):
                parsed.directives.add_line(line.text, line.offset)
            continue
        parsed.directives.note_doubts(line.text[:start], line.offset)
        for child in children_in(page, line.text[start:], line.offset + start):
            if isinstance(child, Edge):
                raise not_a_value(str(child.to), child.offset)
            root.children.append(child)
        check_count(len(root.children), line.offset)
    parsed.root, parsed.is_only_a_row = parsed.add(root).to, True
