"""Finding the tree in a program, from what `python` or `declarations` has seen in it. Nothing is ever run."""

import re
from dataclasses import dataclass, field
from enum import IntEnum
from itertools import islice
from math import prod
from typing import NamedTuple

from abgui.formats.typed.builder import parentless
from abgui.formats.typed.comments import inside_the_tree
from abgui.formats.typed.faults import Fault, check_count, second_tree
from abgui.formats.typed.first_player import plain_words
from abgui.formats.typed.flat_rows import is_only_a_row, names_the_leaves
from abgui.formats.typed.forms.brackets import Group, Word, is_nothing, scan
from abgui.formats.typed.forms.calls import Call, read_the_depth, read_who_starts
from abgui.formats.typed.forms.dictionaries import is_dictionary, is_table, pairs_of
from abgui.formats.typed.forms.heads import bare_list
from abgui.formats.typed.forms.nested import check_not_edges, read_group
from abgui.formats.typed.forms.objects import text_of
from abgui.formats.typed.lines import Page
from abgui.formats.typed.lookalikes import EDGES, not_read
from abgui.formats.typed.remarks import SETTING, Remarks
from abgui.formats.typed.sketch import Sketch
from abgui.formats.typed.words import kind_of
from abgui.support.message import excerpt, msg
from abgui.tree.tree import Node

MOST_CHARACTERS = 2**20  # A longer text is taken for data, and not for a program.
_NO_TREE = re.compile(
    r"\b(?:board|grid|plateau|grille|win\w*|lines|directions?|moves list|pruned|expected|result\w*)\b"
)
_LIKE_DATA = re.compile(r"[\[({][\s\[({]*+[-+]?[0-9]")
_OF_A_TREE = re.compile(r"\b(?:tree|arbre|game|succs?|root)\b")


class Literal(NamedTuple):
    """A list, a dictionary or a nest of calls that is written out."""

    variable: str  # none for the argument of a call
    start: int
    end: int
    is_in_main: bool  # and not in one of the program's functions
    dimensions: tuple[int, ...] = ()  # as in `int leaves[2][4]`


@dataclass
class Program:
    text: str  # with blanks in the place of whatever the scanner of brackets must not see
    literals: list[Literal] = field(default_factory=list)
    changed: dict[str, int] = field(default_factory=dict)  # the variables that a statement changes, and where
    statements: list[tuple[str, int]] = field(default_factory=list)  # such as `depth = 3`, outside the functions
    comments: list[tuple[str, int]] = field(default_factory=list)  # likewise
    calls: list[Call] = field(default_factory=list)


class _Found(NamedTuple):
    literal: Literal
    group: Group
    parts: frozenset[str]  # the variables that it is made of
    size: int


def read_program(program: Program, sketch: Sketch, start: int) -> None:
    sketch.has_own_comments = True
    found = _Literals(program).all()
    used = {part for each in found for part in each.parts}
    tops = [each for each in found if each.literal.variable not in used]
    tree = _the_tree(tops, start)
    check_not_edges(tree.literal.variable, tree.group)
    if not is_dictionary(tree.group) and any(map(_gives_values_by_number, tops)):
        raise not_read(EDGES, tree.literal.start)
    values = _dictionaries_beside(tree, tops) if is_dictionary(tree.group) else {}
    for name in (tree.literal.variable, *tree.parts, *(each.literal.variable for each in values.values())):
        if name in program.changed:
            cause = msg(
                "The program changes “{name}” here, and abgui runs no code. Write the whole tree out in one place."
            )
            raise Fault(program.changed[name], cause.fill(name=excerpt(name)))

    page = Page(program.text, tree.literal.start, tree.literal.end)
    read_group(page, tree.group, sketch, values["values"].group if "values" in values else None)
    for key, item, offset in pairs_of(values["players"].group) if "players" in values else ():
        if key in sketch.entries:
            sketch.entries[key].player = kind_of(text_of(item, offset))
    _check_dimensions(tree, sketch)
    if tree.group.is_flat:
        sketch.is_only_a_row = bool(program.calls) or is_only_a_row(tree.literal.variable, len(tree.group.items))
    _read_remarks(program, tree.literal, sketch.remarks)
    branches = {entry.name for entry in sketch.entries.values()} - {_root_name(sketch)}
    read_who_starts(program.calls, program.text, tree.literal.variable, branches, sketch.remarks)
    read_the_depth(program.calls, program.text, sketch.remarks)


def _root_name(sketch: Sketch) -> str:
    roots = parentless(sketch.entries) if sketch.root is None else [sketch.root]
    return sketch.entries[roots[0]].name if roots else ""


def _read_remarks(program: Program, tree: Literal, remarks: Remarks) -> None:
    for statement, offset in program.statements:
        if (setting := SETTING.match(statement)) and setting["title"]:
            remarks.add_prose(statement, offset)
        else:
            remarks.understand(statement, offset)
    inside = inside_the_tree(program.text, tree.start, tree.end)
    for comment, offset in program.comments:
        lines_away = program.text.count("\n", offset, tree.start) + program.text.count("\n", tree.end, offset)
        remarks.understand(comment, offset, is_outside_the_tree=lines_away <= 1 and offset not in inside)


class _Literals:
    """Scans each literal, and puts the earlier ones in the place of their variables."""

    def __init__(self, program: Program) -> None:
        self._program = program
        self._known: dict[str, _Found] = {}

    def all(self) -> list[_Found]:
        found = []
        for literal in self._program.literals:
            try:
                group = bare_list(scan(Page(self._program.text, literal.start, literal.end)))
            except Fault:
                if literal.is_in_main and literal.variable and _LIKE_DATA.match(self._program.text, literal.start):
                    raise
                continue
            parts: set[str] = set()
            size = self._fill(group, parts)
            each = _Found(literal, group, frozenset(parts), size)
            check_count(each.size // 4, literal.start)
            found.append(each)
            if literal.variable:
                self._known[literal.variable] = each
        return found

    def _fill(self, group: Group, parts: set[str]) -> int:
        """Gives how many items it then holds."""
        size = 1
        for rank, item in enumerate(group.items):
            if isinstance(item, Word) and not item.quoted and (part := self._known.get(item.text)):
                group.items[rank] = part.group
                parts |= {item.text, *part.parts}
                size += part.size
            else:
                size += self._fill(item, parts) if isinstance(item, Group) else 1
        return size


class _Likeness(IntEnum):
    NO_TREE = 0
    ROW = 1
    TREE = 2


def _likeness(found: _Found) -> _Likeness:
    """In a function, a list is mostly the search's own, such as `best = [None, -inf]`."""
    group, variable = found.group, plain_words(found.literal.variable)
    if _NO_TREE.search(variable) or not (found.literal.is_in_main or _OF_A_TREE.search(variable)):
        return _Likeness.NO_TREE
    if group.is_flat and len(group.items) > 1 and not any(map(is_nothing, group.items)):
        if is_dictionary(group):
            return _Likeness.NO_TREE
        return _Likeness.TREE if names_the_leaves(variable) else _Likeness.ROW
    is_nested = any(isinstance(item, Group) for item in group.items)
    return _Likeness.TREE if is_nested and (is_table(group) or _has_numbers(group)) else _Likeness.NO_TREE


def _has_numbers(group: Group) -> bool:
    items = islice(group.items, 4)
    return any(
        _has_numbers(item) if isinstance(item, Group) else isinstance(item, Node) and item.value is not None
        for item in items
    )


def _the_tree(tops: list[_Found], start: int) -> _Found:
    best = max(map(_likeness, tops), default=_Likeness.NO_TREE)
    if best is _Likeness.NO_TREE:
        cause = msg(
            "This is a program, but no tree is written out in it, and abgui runs no code. "
            "Write the tree as a nested list, such as tree = [[3, 5], [2, 9]]."
        )
        raise Fault(start, cause)
    tree, *others = (each for each in tops if _likeness(each) is best)
    if others:
        raise second_tree(others[0].literal.start)
    return tree


def _gives_values_by_number(found: _Found) -> bool:
    """Beside `{3: 7, 4: 8}`, the numbers in a list are nodes and not values."""
    group = found.group
    return found.literal.is_in_main and is_dictionary(group) and all(map(str.isdigit, group.keys.values()))


def _dictionaries_beside(tree: _Found, tops: list[_Found]) -> dict[str, _Found]:
    """Those that speak of the same nodes: one of "values", and perhaps one of "players"."""
    if not is_table(tree.group):
        return {}
    lists = [item for item in tree.group.items if isinstance(item, Group)]
    names = {text_of(item, 0) for group in lists for item in group.items if not isinstance(item, Group)}
    names |= set(tree.group.keys.values())
    beside: dict[str, _Found] = {}
    for other in tops:
        if other is not tree and is_dictionary(other.group) and names.intersection(other.group.keys.values()):
            holds_players = all(isinstance(item, Word) and kind_of(item.text) for item in other.group.items)
            if beside.setdefault("players" if holds_players else "values", other) is not other:
                cause = msg("This is a third dictionary for the same nodes. Keep only their children and their values.")
                raise Fault(other.literal.start, cause)
    return beside


def _check_dimensions(tree: _Found, sketch: Sketch) -> None:
    """C lays a flat list out over an array's dimensions, and fills what is missing with zeros."""
    dimensions, leaves = tree.literal.dimensions, _leaves_in(tree.group)
    if dimensions and prod(dimensions) != leaves:
        cause = msg("This array has room for {room} values, but {count} are written.")
        raise Fault(tree.literal.start, cause.fill(room=prod(dimensions), count=leaves))
    if len(dimensions) > 1:
        sketch.remarks.shape = list(dimensions)


def _leaves_in(group: Group) -> int:
    return sum(_leaves_in(item) if isinstance(item, Group) else 1 for item in group.items)
