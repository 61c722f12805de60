"""Nested lists in any brackets, bare or named: `[[3, 5], 4]`, `(A (B 3 5) 4)`, `max(min(3, 5), 4)`."""

import re
from collections.abc import Iterator
from fractions import Fraction

from abgui.formats.doubts import DoubtKind
from abgui.formats.typed.brackets import GAP, Group, Item, Word, groups_in, is_nothing, leaf_from, scan
from abgui.formats.typed.builder import Child, ParsedNode, ParsedTree, parentless
from abgui.formats.typed.directives import Directives
from abgui.formats.typed.errors import (
    QTREE,
    ParseError,
    check_depth,
    childless,
    name_or_value,
    not_read,
    unknown_key,
    unknown_values,
    value_and_children,
)
from abgui.formats.typed.heads import (
    Heads,
    bare_list,
    is_constructor,
    makes_a_node,
    says_nothing,
    starts_with_a_name,
)
from abgui.formats.typed.lines import FLAT, ROW, is_a_letter, opening_of
from abgui.formats.typed.objects import (
    as_table,
    is_dictionary,
    is_object,
    is_table,
    pairs_of,
    read_dictionary,
    read_object,
    standardise,
    text_of,
    with_own_fields,
)
from abgui.formats.typed.page import Source, SourceLine
from abgui.formats.typed.words import SIGN, player_of
from abgui.support.message import msg
from abgui.tree.players import CHANCE
from abgui.tree.tree import Node
from abgui.tree.values import Value

_STATED_RESULT = re.compile(rf"(?:\s*+=\s*+{SIGN}?[0-9][0-9./]*+)?{GAP}(?:[;.,]|$)?")
_ROOT_KEYS = {"tree", "arbre", "game", "root", "racine", "nodes"}
_LEAF_KEYS = ("leaves", "feuilles")
# LaTeX puts an inner node's own value where a first leaf would be.
_BACKED_UP = re.compile(rf"\[\.[0-9]++\s|\[\s*+{SIGN}?[0-9]++\s*+\[\s*+{SIGN}?[0-9]++\s*+\]")
_COMMA = re.compile(",")


def starts(page: Source, lines: list[SourceLine]) -> bool:
    """`B = [4, 7]` is the row of a table if another follows, and so is `A: [B, C]`."""
    if not opening_of(lines[0]):
        return False
    row = ROW.match(lines[0].text)
    rest = lines[0].text[row.end() :] if row else ""
    next_is_row = len(lines) > 1 and ROW.match(lines[1].text) is not None
    return not (FLAT.fullmatch(rest) and (next_is_row or not any(map(str.isdigit, rest))))


def read(page: Source, line: SourceLine, parsed: ParsedTree) -> None:
    opening = opening_of(line)
    assert opening
    top = scan(Source(page.text, line.offset + opening.start("list"), page.end))
    after = _STATED_RESULT.match(page.text, top.end, page.end)
    parsed.end = top.end
    parsed.rest = after.end() if after else top.end
    variable, title = (opening["variable"] or "").strip(), (opening["title"] or "").strip()
    if not (page.has(_COMMA) or ";" in page.text) and (found := _BACKED_UP.search(page.text, top.offset, top.end)):
        raise not_read(QTREE, found.start())
    read_group(page, top, parsed)
    root = None if parsed.root is None else parsed.entries[parsed.root]
    if root and title.isalnum() and len(title) <= 2 and not root.name:
        root.name = title
    elif root and (player := player_of(variable or title)):
        root.player = root.player or player
    elif title:
        parsed.directives.add_line(title, line.offset)
    row = bare_list(top)
    name = variable or title
    if name and row.is_flat and says_nothing(row.prefix):
        parsed.is_only_a_row = not (player_of(name) or is_a_letter(name))


def read_group(page: Source, top: Group, parsed: ParsedTree, values: Group | None = None) -> None:
    """`values` is a second dictionary, of the leaves of a table."""
    reader, (top, root_name) = _Reader(page, parsed), _unwrapped(top, parsed.directives)
    standardise(top)
    top = as_table(top)
    if values or is_table(top):
        read_dictionary(top, parsed, lambda item, offset: reader.entry(item, offset, 1), values)
        reader.check(None)
        if root_name in parsed.entries:
            parentless(parsed.entries)  # It checks the edges.
            parsed.root = root_name
        return
    root = reader.entry(top, top.offset, 0)
    reader.check(root)
    parsed.root = parsed.add(root).to


def _unwrapped(top: Group, directives: Directives) -> tuple[Group, str]:
    """The tree in `(define tree …)`, or in `{"title": "Quiz", "root": "MIN", "tree": …}`, and any name for its root."""
    match top.items:
        case [Word("define" | "defvar" | "defparameter" | "setq" | "setf", False), Word(), Group() as defined]:
            return defined, ""
    tree = _tree_among_other_keys(top) if len(top.keys) == len(top.items) and not top.prefix else None
    if tree is None:
        return top, ""
    root_name = ""
    if any(key.lower() in _LEAF_KEYS for key in top.keys.values()):
        directives.doubt(DoubtKind.SHAPE, top.offset)
    for key, item, offset in _fields_beside(top, tree):
        text = text_of(item, offset)
        if key.lower() in ("name", "title", "nom", "titre"):
            directives.title = directives.title or text
        elif key.lower() in ("root", "racine", "start") and text in tree.keys.values() and not player_of(text):
            root_name = text
        elif not directives.follow(f"{key}: {text}", offset):
            directives.note_doubts(f"{key}: {text}", offset)
            if text.lower() == "false":
                directives.doubt(DoubtKind.FIRST_PLAYER, offset)
    return tree, root_name


def _tree_among_other_keys(top: Group) -> Group | None:
    """It is under one of the usual keys, or is the one object beside texts. A row of a table is neither."""
    groups = [(key.lower(), item) for key, item, _ in pairs_of(top) if isinstance(item, Group)]
    names = set(top.keys.values())
    for key, tree in groups:
        refers_to_a_key = any(isinstance(item, Word) and item.text in names for item in tree.items if not tree.keys)
        is_beside_texts = len(groups) == 1 and is_object(tree) and any(isinstance(item, Word) for item in top.items)
        is_a_node = key in ("root", "racine") and len(top.items) == 1 and not is_object(tree)
        is_named_so = key in (*_ROOT_KEYS, *_LEAF_KEYS) or (is_constructor(key) and len(top.items) == 1)
        holds_its_own_key = any(key in map(str.lower, each.keys.values()) for each in groups_in(tree))
        if (is_named_so or is_beside_texts) and not (refers_to_a_key or is_a_node or holds_its_own_key):
            return tree
    return None


def _fields_beside(group: Group, tree: Group) -> Iterator[tuple[str, Item, int]]:
    """Also those of an object such as "meta". A list of numbers could belong to the tree, so it is refused."""
    for key, item, offset in pairs_of(group):
        if not isinstance(item, Group):
            yield key, item, offset
        elif item is not tree and item.keys and len(item.keys) == len(item.items):
            yield from _fields_beside(item, tree)
        elif item is not tree and all(isinstance(each, Word) for each in item.items):
            yield key, Word(" ".join(text_of(each, offset) for each in item.items), quoted=True), offset
        elif item is not tree:
            raise unknown_key(key, ["title", "root", "depth", "tree"], offset)


class _Reader:
    def __init__(self, page: Source, parsed: ParsedTree) -> None:
        self._page = page
        self._parsed = parsed
        self._heads = Heads(page)
        self._lone_keys: set[str] = set()
        self._tuples: list[Group] = []  # flat, round, and in square brackets
        self._leaves = 0
        self._unknowns: dict[str, int] = {}  # words in the place of a value
        # By their bracket, the ways of writing that have been seen.
        self._wrapped: dict[str, int] = {}  # (A (1 2))
        self._spread: set[str] = set()  # (A 1 2)
        self._unnamed: set[str] = set()  # (1 2)

    def check(self, root: ParsedNode | None) -> None:
        """Some ways of writing are clear alone, and ambiguous together."""
        self._heads.check()
        lengths = {len(group.items) for group in self._tuples}
        if len(lengths) == 1 and lengths != {1} and self._leaves == len(self._tuples) * min(lengths):
            self._parsed.directives.doubt(DoubtKind.PAYOFFS, self._tuples[0].offset)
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
                raise ParseError(offset, cause)
        for bracket, (word, offset) in self._heads.bare_names.items():
            if bracket in self._unnamed and not (root.name or root.player):
                raise name_or_value(word, offset)

    def entry(self, item: Item, offset: int, depth: int, key: str = "") -> ParsedNode:
        check_depth(depth if isinstance(item, Group) else 0, offset)
        if not isinstance(item, Group):
            entry = ParsedNode(offset, value=self._value(item, offset))
        elif item.keys and (is_object(item) or with_own_fields(item)):
            entry = read_object(item, lambda group: self._children(group, depth))
        elif is_dictionary(item) and len(item.items) == 1 and not key:  # `{"B": [3, 5]}` is the node B.
            entry = self.entry(item.items[0], item.offsets[0], depth, self._only_name(item))
        else:
            entry = self._list(item, depth)
        if player := player_of(key):
            entry.player = player
        elif key and entry.name:
            entry.move = key
        elif key:
            entry.name = key
        return entry

    def _only_name(self, group: Group) -> str:
        """A key that is on every list of numbers, as in `{"payoffs": [3, 8]}`, is a field that is not understood."""
        key, listed = group.keys[0], group.items[0]
        if isinstance(listed, Group) and listed.is_flat and not player_of(key) and len(key) > 2:
            if key in self._lone_keys:
                raise unknown_key(key, ["name", "children", "value"], group.offsets[0])
            self._lone_keys.add(key)
        return key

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
                self._leaves += 1
            else:
                if (
                    isinstance(item, Group)
                    and item.is_flat
                    and (group.bracket, item.prefix, item.bracket) == ("[", "", "(")
                ):
                    self._tuples.append(item)
                entry = self.entry(item, group.offsets[rank], depth + 1, group.keys.get(rank, ""))
                children.append(self._parsed.add(entry))
        return children

    def _list(self, group: Group, depth: int) -> ParsedNode:
        if not (group.prefix or starts_with_a_name(group)):
            if group.items and isinstance(group.items[0], Node):
                self._unnamed.add(group.bracket)
            return ParsedNode(group.offset, children=self._children(group, depth))
        name, player, first = self._heads.of(group)
        entry = ParsedNode(group.offset, name, player=player)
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

    def _fill(self, entry: ParsedNode, group: Group, first: int, depth: int) -> None:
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


def as_outcomes(group: Group, first: int) -> Group | None:
    """The same with each probability as a key, if the items from `first` on are such pairs."""
    items = group.items[first:]
    if group.keys:
        return None
    pairs = [
        item for item in items if isinstance(item, Group) and len(item.items) == 2 and not (item.prefix or item.keys)
    ]
    if len(pairs) < len(items):
        if len(items) > 2 and len(items) % 2 == 0 and 1 in (_total(items[::2]), _total(items[1::2])):
            raise _unclear(group.offset)
        return None
    totals = [_total([pair.items[side] for pair in pairs]) for side in (0, 1)]
    if totals == [None, None]:
        return None
    if totals.count(Fraction(1)) != 1:  # Both sides could be the probabilities, or neither adds up.
        raise _unclear(group.offset)
    side = totals.index(Fraction(1))
    outcomes = Group(group.offset, group.bracket)
    for rank, pair in enumerate(pairs):
        outcomes.items.append(pair.items[1 - side])
        outcomes.offsets.append(pair.offsets[1 - side])
        outcomes.keys[rank] = text_of(pair.items[side], pair.offset)
    return outcomes


def _total(items: list[Item]) -> Fraction | None:
    """If they could all be probabilities."""
    shares = [item.value for item in items if isinstance(item, Node) and item.value is not None and 0 < item.value < 1]
    return sum((Fraction(share) for share in shares), Fraction()) if len(shares) == len(items) else None


def _unclear(offset: int) -> ParseError:
    cause = msg(
        "Some of these numbers could be probabilities, or leaves. Write probabilities as in chance(0.9: 2, 0.1: 3)."
    )
    return ParseError(offset, cause)
