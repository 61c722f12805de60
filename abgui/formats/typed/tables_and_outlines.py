"""Trees that are written a line at a time: tables, outlines, and a bare row of leaves."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from itertools import islice

from abgui.formats.typed import errors, first_lines, words
from abgui.formats.typed.builder import Child, Edge, ParsedNode, ParsedTree, mark_from_hints
from abgui.formats.typed.directives import is_a_directive
from abgui.formats.typed.errors import ParseError
from abgui.formats.typed.first_lines import MOST_HEADING_LINES, RESULT, ROW, Margin, is_prose, margin_of, opening_of
from abgui.formats.typed.source import Source, SourceLine, check_ahead
from abgui.support import progress
from abgui.support.message import excerpt, msg
from abgui.tree import Node

# Whether `4,7` is one value depends on these habits of the other lines.
_SEMICOLONS = re.compile(r"(?m)^(?![^\S\n]*+(?://|%))[^#;\n]++;[^\S\n]*+[^\s#/]")
_TIGHT_COMMAS = re.compile(r",(?:[^\W\d]|[0-9]++,[0-9])")

_EMPTY_CELL = re.compile(r"[\t|](?= *+[\t|][\s|]*+[^\s|])")
_LETTER = r"""[^\s,;|=:()\[\]{}"“”«»]"""


def _child_pattern(whole_part: str) -> re.Pattern[str]:
    """A pattern for one child, as `B`, `4`, `D=4` or `D (4)`, with the separator after it."""
    word = rf"{words.QUOTED}|(?:{words.SIGN}\s)?{whole_part}{_LETTER}++(?:\s/\s[0-9]++)?"
    return re.compile(rf"[\s|]*+({word})(?:\s*+[=:]\s*+({word})|\s*+\(({word})\))?\s*+[,;]?")


_CHILD = _child_pattern("")
_CHILD_WITH_DECIMAL_COMMA = _child_pattern(rf"(?:{words.SIGN}?[0-9]++,(?=[0-9]))?")
_COUNTED_CHILD = re.compile(_CHILD_WITH_DECIMAL_COMMA.pattern + r"|(?s:.*+)")


def _one_value(source: Source, text: str, offset: int) -> Node | None:
    """Read a text as a leaf if it is one value, and otherwise return None."""
    if text.count(",", 0, 4096) > 1:
        return None
    if "," in text and not source.has(_SEMICOLONS):
        if words.DECIMAL_COMMA.fullmatch(text) and not source.has(_TIGHT_COMMAS):
            raise errors.one_value_or_two(text, offset)
        return None
    return words.leaf_of(text, offset)


def _children_in(source: Source, text: str, offset: int) -> Iterator[Child]:
    """The leaves, and the edges to other nodes, in `[B, C]`, `4 7` or `D=4, E=7`."""
    position, end = 0, len(text)
    if closing := errors.CLOSING.get(text[:1]):
        if closing not in text:
            raise errors.never_closed(source.text, offset)
        position, end = 1, end - text.endswith(closing)
    if cell := _EMPTY_CELL.search(text, position, end):
        cause = msg("This cell is empty. Write ? for a leaf to fill in later, or close up the row.")
        raise ParseError(offset + cell.end(), cause)
    # With decimal commas, there are as many children or fewer.
    check_ahead(_COUNTED_CHILD, text, position, end, offset)
    has_decimal_commas = "," in text and source.has(_SEMICOLONS)
    words.check_separators(text, position, end, offset, has_decimal_commas=has_decimal_commas)
    words.check_spaces(text, position, end, offset)
    end = len(text[:end].rstrip())
    if position >= end:
        raise ParseError(offset, errors.CHILDLESS)
    count, pattern = 0, _CHILD_WITH_DECIMAL_COMMA if has_decimal_commas else _CHILD
    while position < end:
        match = pattern.match(text, position, end)
        if not match:
            raise errors.unexpected(source.text, offset + end - len(text[position:end].lstrip()))
        yield _child(match, offset)
        position = match.end()
        count += 1
        if not count % 4096:
            errors.check_count(count, offset)
            progress.report(offset + position, source.end)


def _child(match: re.Match[str], offset: int) -> Child:
    first, after_a_sign, in_brackets = match.groups()
    word, place = match[match.lastindex or 1], offset + match.start(match.lastindex or 1)
    if in_brackets and words.leaf_of(first, place):
        cause = msg("“{text}” could be one leaf or two. Remove the brackets, or write a name before them.")
        raise ParseError(offset + match.start(1), cause.fill(text=excerpt(match[0].strip(" |,;\t"))))
    leaf = words.leaf_of(words.name_of(word), place)
    is_named = after_a_sign or in_brackets
    if leaf:
        return leaf.copy_with(name=words.name_of(first)) if is_named else leaf
    if is_named or word[0].isdigit() or word[0] in "+-−.":
        raise errors.not_a_value(word, place)
    return Edge(words.name_of(word), place)


def starts_a_table(source: Source, lines: list[SourceLine]) -> bool:
    if opening_of(lines[0]):  # It is no nested list, since that is tried first.
        return True
    if not first_lines.is_first_row(lines):
        return False
    return not (first_lines.introduces(source, lines) or first_lines.stands_apart(source, lines))


def read_table(source: Source, line: SourceLine, parsed: ParsedTree) -> None:
    source, count = source.from_line(line), 0
    source.check_lines()
    for _, text, offset in source.lines():
        row = ROW.match(text)
        if not row:
            raise ParseError(offset, msg("This line is not a row of the table. A row is like “A: B, C” or “B = 4”."))
        node = _node_of_a_row(source, row, offset)
        count += len(node.children)
        errors.check_count(count, offset)
        earlier = parsed.nodes.get(node.name)
        if row["arrow"] and earlier and earlier.children and node.player in (None, earlier.player):
            earlier.children += node.children  # Arrows may come one to a line.
        else:
            parsed.define(node.name, node)
    only, *others = islice(parsed.nodes.values(), 2)
    could_be_leaves = not (others or only.player or first_lines.is_a_letter(only.name))  # as in `leaves: 3 5 2 9`
    if could_be_leaves and len(only.children) > 3:
        parsed.directives.note_doubts(only.name, only.offset)
        parsed.is_only_a_row, only.name = True, ""
    mark_from_hints(parsed)


def _node_of_a_row(source: Source, row: re.Match[str], offset: int) -> ParsedNode:
    key = words.name_of(row["key"])
    if words.leaf_of(key, offset):
        raise errors.numbered(key, offset)
    node = ParsedNode(offset, key, player=words.player_of(row["mark"] or ""))
    rest, start = row.string[row.end() :].rstrip(" \t|,;"), offset + row.end()
    if not row["arrow"] and (leaf := _one_value(source, rest, start)):
        node.value = leaf.value
    else:
        node.children = list(_children_in(source, rest, start))
    return node


_SEPARATOR = re.compile(
    rf"(?<!\w)(?:{words.QUOTED})|\((?i:move|action|coup)[^()]*+\)|([:=])|(?<!-)((?:->|→)(?=\s*+\[?{words.SIGN}?[0-9])"
    rf"|(?=\[{words.SIGN}?[0-9][^\]]*+\]?$|\({words.SIGN}?[0-9][0-9./]*+[,;\s]++{words.SIGN}?[0-9][^()]*+\)?$))"
)
_NUMBER = re.compile(rf"{words.SIGN}?[0-9]")


def starts_an_outline(source: Source, lines: list[SourceLine]) -> bool:
    if len(lines) == 1:
        return words.leaf_of(lines[0].text, lines[0].offset) is not None
    if first_lines.is_first_row(lines) or not first_lines.is_parent(lines):
        return False
    return not first_lines.introduces(source, lines) and not first_lines.is_title_of_an_outline(source, lines)


@dataclass(slots=True)
class _Open:
    """A line, waiting for the lines below it."""

    margin: Margin
    children: list[Child] = field(default_factory=list)


def read_outline(source: Source, first: SourceLine, parsed: ParsedTree) -> None:
    source, count = source.from_line(first), 0
    source.check_lines()
    trail: list[_Open] = []

    def close() -> Margin:
        nonlocal count
        line = trail.pop()
        node = _node_of_a_line(source, line.margin, line.children)
        count += 1 if line.children else 1 + len(node.children)
        trail[-1].children.append(parsed.add(node))
        return line.margin

    for margin in map(margin_of, source.lines()):
        sibling = None
        while trail and not margin.is_below(trail[-1].margin):
            if len(trail) == 1 and trail[0].margin.indent.startswith(margin.indent):
                raise ParseError(margin.offset, errors.SECOND_TREE)
            if len(trail) == 1:
                raise _misaligned(margin)
            sibling = close()
        if sibling and (sibling.indent != margin.indent or bool(sibling.bullet) != bool(margin.bullet)):
            raise _misaligned(margin)
        errors.check_depth(len(trail), margin.offset)
        errors.check_count(count, margin.offset)
        trail.append(_Open(margin))
    while len(trail) > 1:
        close()
    parsed.root = parsed.add(_node_of_a_line(source, trail[0].margin, trail[0].children)).to
    mark_from_hints(parsed)


def _misaligned(margin: Margin) -> ParseError:
    cause = msg("This line does not line up with those above it. Check its spaces, tabs and bullet.")
    return ParseError(margin.offset, cause)


def _node_of_a_line(source: Source, margin: Margin, children: list[Child]) -> ParsedNode:
    text, offset = margin.text.rstrip(",;"), margin.offset
    if not children and (leaf := _one_value(source, text, offset)):
        return ParsedNode(offset, value=leaf.value)
    found = _SEPARATOR.search(text, 0, words.LONGEST_LABEL)
    while found and not found.lastindex:
        found = _SEPARATOR.search(text, found.end(), words.LONGEST_LABEL)
    if found:
        node = ParsedNode(offset, *words.label_of(text[: found.start()].rstrip(), offset), children=children)
        rest = text[found.end() :].lstrip()
        _read_rest(source, node, rest, offset + len(text) - len(rest))
        return node
    if children and words.leaf_of(text, offset):
        raise ParseError(offset, errors.VALUE_AND_CHILDREN)
    if children:
        return ParsedNode(offset, *words.label_of(text, offset), children=children)
    if leaf := words.leaf_in(text, offset):
        return ParsedNode(offset, leaf.name, leaf.move, leaf.player, leaf.value)
    raise errors.not_a_value(text, offset) if _NUMBER.match(text) else errors.valueless(text, offset)


def _read_rest(source: Source, node: ParsedNode, rest: str, start: int) -> None:
    """Read what follows the name on a line of an outline: a value, a player or some leaves."""
    leaf = _one_value(source, rest, start)
    if node.children:
        if player := words.player_of(rest):
            node.player = player
        elif rest and not (leaf and leaf.value is None):
            raise ParseError(node.offset, errors.VALUE_AND_CHILDREN) if leaf else errors.unexpected(source.text, start)
    elif leaf:
        node.value = leaf.value
    elif not rest:
        raise errors.valueless(node.name, node.offset)
    else:
        node.children = list(_children_in(source, rest, start))
        for child in node.children:
            _require_a_leaf(child)


def _require_a_leaf(child: Child) -> Node:
    if isinstance(child, Edge):
        raise errors.not_a_value(str(child.to), child.offset)
    return child


_VALUE = rf'"?{words.SIGN}?(?:[0-9.,/]++(?:[eE][-+]?[0-9]++)?|∞|inf\b)(?:",?)?[\s;]*+'  # A spreadsheet may quote it.
_VALUES = re.compile(f"(?:{_VALUE})++")
_CELLS = re.compile(r"[^\s;,]++")
_SECOND_VALUE = re.compile(r'[0-9f∞]"?[\s;,]++\S')
_AFTER_A_PHRASE = re.compile(rf"[^\W\d][^:=]{{0,100}}+[:=]\s*+(?P<values>(?:{_VALUE}){{4,}}+)")
_FIRST_NUMBER = re.compile(rf'"?{words.SIGN}?(?:[0-9.∞]|inf\b)')


def starts_a_row(source: Source, lines: list[SourceLine]) -> bool:
    """Whether the lines are a row of leaves. Numbers with indents are not: they may draw a tree's inner nodes."""
    if len({line.indent for line in lines}) > 1:
        return False
    text = " ".join(line.text for line in lines)
    if _VALUES.fullmatch(text) and _SECOND_VALUE.search(text):
        return True
    others = [line for line in lines if _values_start(line) is None]
    return len(others) == len(lines) - 1 < MOST_HEADING_LINES and all(map(_is_about_the_row, others))


def _values_start(line: SourceLine) -> int | None:
    """The offset of the values on a line, if they follow a phrase. After a single name, they are a row of a table."""
    found = None if ROW.match(line.text) else _AFTER_A_PHRASE.fullmatch(line.text)
    return found.start("values") if found else None


def _is_about_the_row(line: SourceLine) -> bool:
    if not is_prose(line) or _FIRST_NUMBER.match(line.text) or margin_of(line).bullet or opening_of(line):
        return False
    return not ROW.match(line.text) or bool(RESULT.fullmatch(line.text)) or is_a_directive(line.text)


def _refuse_a_heading(source: Source, first: SourceLine) -> None:
    """Refuse a row under column headings, as some columns may be no leaves, or whose short first line may be a shape.

    A first line with one bad cell must not pass for a title, or its leaves would be lost.
    """
    if not _FIRST_NUMBER.match(first.text):
        return
    row, *below = [_CELLS.findall(line.text, 0, words.LONGEST_LABEL) for line in islice(source.lines(), 2)]
    before = source.text[max(first.offset - words.LONGEST_LABEL, 0) : first.offset].rstrip()
    above = before.rpartition("\n")[2]
    cells = _CELLS.findall(above)
    strays = [cell for cell in cells if not _FIRST_NUMBER.match(cell)]
    is_one_more_row = len(strays) == 1 and len(cells) > 2 and len(cells) - len(row) in (0, 1)
    if is_one_more_row and not is_a_directive(above.lstrip("#/ ")):
        raise errors.not_a_value(strays[0], source.text.rfind(strays[0], 0, first.offset))
    if not below or len(row) < 2:
        return
    if len(re.split(r"[;,\t]", above)) == len(row) == len(below[0]) and not re.search(", |^#|=", above):
        raise errors.not_read(errors.OTHER_TABLE, first.offset)
    if len(row) < len(below[0]):
        cause = msg("This short line could be leaves, or say their shape. Remove it, or join it to the next line.")
        raise ParseError(first.offset, cause)


def read_row(source: Source, first: SourceLine, parsed: ParsedTree) -> None:
    source, root = source.from_line(first), ParsedNode(first.offset)
    source.check_lines()
    _refuse_a_heading(source, first)
    has_words = not _FIRST_NUMBER.match(first.text)
    for line in source.lines():
        start = _values_start(line) if has_words else 0
        if start is None:
            if not RESULT.fullmatch(line.text):
                parsed.directives.add_line(line.text, line.offset)
            continue
        parsed.directives.note_doubts(line.text[:start], line.offset)
        root.children += map(_require_a_leaf, _children_in(source, line.text[start:], line.offset + start))
        errors.check_count(len(root.children), line.offset)
    parsed.root, parsed.is_only_a_row = parsed.add(root).to, True
