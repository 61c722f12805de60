"""Nested lists in any brackets, bare or named: `[[3, 5], 4]`, `(A (B 3 5) 4)`, `max(min(3, 5), 4)`."""

import re

from abgui.formats.typed.faults import (
    Fault,
    check_depth,
    childless,
    name_or_value,
    unknown_key,
    unknown_values,
    value_and_children,
)
from abgui.formats.typed.first_player import plain_words
from abgui.formats.typed.flat_rows import is_only_a_row, names_the_leaves
from abgui.formats.typed.forms.brackets import GAP, Group, Item, Word, is_nothing, leaf_from, scan
from abgui.formats.typed.forms.dictionaries import is_dictionary, is_table, pairs_of, read_dictionary
from abgui.formats.typed.forms.heads import (
    Heads,
    bare_list,
    is_constructor,
    makes_a_node,
    says_nothing,
    starts_with_a_name,
)
from abgui.formats.typed.forms.objects import is_object, read_object, text_of, with_own_fields
from abgui.formats.typed.forms.pairs import as_outcomes
from abgui.formats.typed.line_shapes import FLAT, ROW, opening_of
from abgui.formats.typed.lines import Line, Page
from abgui.formats.typed.lookalikes import EDGES, not_read
from abgui.formats.typed.remarks import Remarks
from abgui.formats.typed.sketch import Child, Entry, Sketch
from abgui.formats.typed.words import SIGN, player_of
from abgui.support.message import msg
from abgui.tree.players import CHANCE
from abgui.tree.tree import Node
from abgui.tree.values import Value

_STATED_RESULT = re.compile(rf"(?:\s*+=\s*+{SIGN}?[0-9][0-9./]*+)?{GAP}(?:[;.,]|$)?")
_WRAPPER_KEYS = {"tree", "arbre", "game"}
_OF_EDGES = re.compile(r"\b(?:edges|arcs|ar[eê]tes|adj|adjacenc[ey]|parents)\b")
_COMMA = re.compile(",")


def starts(page: Page, lines: list[Line]) -> bool:
    """`B = [4, 7]` is the row of a table if another follows, and so is `A: [B, C]`."""
    if not opening_of(lines[0]):
        return False
    row = ROW.match(lines[0].text)
    rest = lines[0].text[row.end() :] if row else ""
    next_is_row = len(lines) > 1 and ROW.match(lines[1].text) is not None
    return not (FLAT.fullmatch(rest) and (next_is_row or not any(map(str.isdigit, rest))))


def read(page: Page, line: Line, sketch: Sketch) -> None:
    opening = opening_of(line)
    assert opening
    top = scan(Page(page.text, line.offset + opening.start("list"), page.end))
    after = _STATED_RESULT.match(page.text, top.end, page.end)
    sketch.end = top.end
    sketch.rest = after.end() if after else top.end
    variable, title = (opening["variable"] or "").strip(), (opening["title"] or "").strip()
    check_not_edges(variable, top)
    read_group(page, top, sketch)
    root = None if sketch.root is None else sketch.entries[sketch.root]
    if root and title.isalnum() and len(title) <= 2 and not root.name:
        root.name = title
    elif title or player_of(variable):
        sketch.remarks.add_prose(title or variable, line.offset)
    row = bare_list(top)
    if row.is_flat and says_nothing(row.prefix) and not player_of(variable):
        sketch.is_only_a_row = is_only_a_row(variable, len(row.items)) if variable else names_the_leaves(title)


def check_not_edges(variable: str, top: Group) -> None:
    """In `edges = [(0, 1), (0, 2)]`, the numbers are nodes and not values."""
    if _OF_EDGES.search(plain_words(variable)) and not is_dictionary(top):
        raise not_read(EDGES, top.offset)


def read_group(page: Page, top: Group, sketch: Sketch, values: Group | None = None) -> None:
    """`values` is a second dictionary, of the leaves of a table."""
    reader, top = _Reader(page, sketch), _unwrapped(top, sketch)
    if values or is_table(top):
        read_dictionary(top, sketch, lambda item, offset: reader.entry(item, offset, 1), values)
        reader.check(None)
        return
    if is_dictionary(top) and isinstance(top.items[0], Group):
        root = reader.entry(top.items[0], top.offsets[0], 0, top.keys[0])
    else:
        root = reader.entry(top, top.offset, 0)
    reader.check(root)
    sketch.root = sketch.add(root).to


def _unwrapped(top: Group, sketch: Sketch) -> Group:
    """The tree in `(define tree …)`, or in `{"title": "Quiz", "root": "MIN", "tree": …}`."""
    match top.items:
        case [Word("define" | "defvar" | "defparameter" | "setq" | "setf", False), Word(), Group() as defined]:
            return defined
    inner = [rank for rank, item in enumerate(top.items[:9]) if isinstance(item, Group)]
    if len(top.keys) != len(top.items) or len(inner) != 1:
        return top
    key, tree = top.keys[inner[0]], top.items[inner[0]]
    if not (
        isinstance(tree, Group) and (key.lower() in _WRAPPER_KEYS or (is_constructor(key) and len(top.items) == 1))
    ):
        return top
    for key, item, offset in pairs_of(top):
        if item is not tree:
            _take_in(sketch.remarks, key, text_of(item, offset), offset)
    return tree


def _take_in(remarks: Remarks, key: str, text: str, offset: int) -> None:
    if key.lower() in ("name", "title", "nom", "titre"):
        remarks.title = text
    elif not remarks.understand(f"{key}: {text}", offset) and key.lower() not in ("depth", "height"):
        raise unknown_key(key, ["title", "root", "depth", "tree"], offset)


class _Reader:
    def __init__(self, page: Page, sketch: Sketch) -> None:
        self._page = page
        self._sketch = sketch
        self._heads = Heads(page)
        self._unknowns: dict[str, int] = {}  # words in the place of a value
        # By their bracket, the ways of writing that have been seen.
        self._wrapped: dict[str, int] = {}  # (A (1 2))
        self._spread: set[str] = set()  # (A 1 2)
        self._unnamed: set[str] = set()  # (1 2)

    def check(self, root: Entry | None) -> None:
        """Some ways of writing are clear alone, and ambiguous together."""
        self._heads.check()
        if self._unknowns:
            raise unknown_values(list(self._unknowns), min(self._unknowns.values()))
        if root is None:
            return
        for bracket, offset in self._wrapped.items():
            if bracket in self._spread:
                cause = msg(
                    "This list could be one child, or all the children, of the node named before it. "
                    "Give it a name, or remove its brackets."
                )
                raise Fault(offset, cause)
        for bracket, (word, offset) in self._heads.bare_names.items():
            if bracket in self._unnamed and not (root.name or root.player):
                raise name_or_value(word, offset)

    def entry(self, item: Item, offset: int, depth: int, key: str = "") -> Entry:
        check_depth(depth if isinstance(item, Group) else 0, offset)
        if not isinstance(item, Group):
            entry = Entry(offset, value=self._value(item, offset))
        elif item.keys and (is_object(item) or with_own_fields(item)):
            entry = read_object(item, lambda group: self._children(group, depth))
        else:
            entry = self._list(item, depth)
        if player := player_of(key):
            entry.player = player
        elif key and entry.name:
            entry.move = key
        elif key:
            entry.name = key
        return entry

    def _value(self, item: Node | Word, offset: int) -> Value | None:
        if isinstance(item, Word) and not item.quoted and item.text.isidentifier() and len(item.text) <= 2:
            self._unknowns.setdefault(item.text, offset)
            return None
        return leaf_from(item, offset).value

    def _children(self, group: Group, depth: int, first: int = 0) -> list[Child]:
        if first == len(group.items):
            raise childless(group.offset)
        children: list[Child] = []
        for rank in range(first, len(group.items)):
            item = group.items[rank]
            if isinstance(item, Node) and rank not in group.keys:
                children.append(item)
            else:
                entry = self.entry(item, group.offsets[rank], depth + 1, group.keys.get(rank, ""))
                children.append(self._sketch.add(entry))
        return children

    def _list(self, group: Group, depth: int) -> Entry:
        if not (group.prefix or starts_with_a_name(group)):
            if group.items and isinstance(group.items[0], Node):
                self._unnamed.add(group.bracket)
            return Entry(group.offset, children=self._children(group, depth))
        name, player, first = self._heads.of(group)
        entry = Entry(group.offset, name, player=player)
        if not group.keys and _has_own_value(group, first):
            own, rest = group.items[first], group.items[first + 1 :]
            assert not isinstance(own, Group)
            if all(map(is_nothing, rest)):
                entry.value = self._value(own, group.offsets[first])
                return entry
            if leaf_from(own, group.offsets[first]).value:  # 0 and None only keep the place.
                raise value_and_children(group.offset)
            first += 1
        self._fill(entry, group, first, depth)
        return entry

    def _fill(self, entry: Entry, group: Group, first: int, depth: int) -> None:
        """With what follows the head of a list."""
        only = group.items[first] if len(group.items) == first + 1 and first not in group.keys else None
        if isinstance(only, Node | Word) and (entry.name or not entry.player):
            entry.value = self._value(only, group.offsets[first])
            return
        if isinstance(only, Group) and not (only.prefix or starts_with_a_name(only) or (only.keys and is_object(only))):
            if only.bracket == group.bracket and not makes_a_node(group):
                self._wrapped.setdefault(group.bracket, only.offset)
            group, first = only, 0
        elif len(group.items) > first + 1:
            self._spread.add(group.bracket)
        if entry.player is CHANCE and (outcomes := as_outcomes(group, first)):
            group, first = outcomes, 0
        elif entry.name and self._is_forest(group, first):
            group, first = _with_leaves_unwrapped(group, first), 0
        entry.children = self._children(group, depth, first)

    def _is_forest(self, group: Group, first: int) -> bool:
        """LaTeX's forest puts each leaf in brackets of its own: `[B [3] [5]]`."""
        return first > 0 and group.bracket == "[" and not self._page.has(_COMMA)


def _has_own_value(group: Group, first: int) -> bool:
    """`Node(0, […])`, `("A", 0, […])`, `("A", None, (…), (…))` and `("x", 4, [])` have one before their children."""
    if len(group.items) < first + 2 or isinstance(group.items[first], Group):
        return False
    own, following = group.items[first : first + 2]
    if makes_a_node(group):
        return isinstance(following, Group) or is_nothing(following)
    if not isinstance(following, Group):
        return False
    is_a_named_tuple = first > 0 and isinstance(group.items[0], Word) and group.items[0].quoted
    holds_the_children = is_a_named_tuple and (group.bracket, following.bracket) == ("(", "[")
    if holds_the_children or not following.items:
        return len(group.items) == first + 2
    return is_nothing(own)


def _with_leaves_unwrapped(group: Group, first: int) -> Group:
    items = [
        item.items[0] if isinstance(item, Group) and item.is_flat and len(item.items) == 1 and not item.prefix else item
        for item in group.items[first:]
    ]
    keys = {rank - first: key for rank, key in group.keys.items()}
    return Group(group.offset, group.bracket, items=items, offsets=group.offsets[first:], keys=keys)
