"""Nested lists in any brackets, bare or named: `[[3, 5], 4]`, `(A (B 3 5) 4)`, `max(min(3, 5), 4)`."""

import re
from collections.abc import Iterator
from fractions import Fraction
from typing import NamedTuple

from abgui.formats.doubts import DoubtKind
from abgui.formats.typed import errors, objects
from abgui.formats.typed.brackets import GAP, Group, Item, Word, groups_in, is_nothing, scan, value_from
from abgui.formats.typed.builder import Child, ParsedNode, ParsedTree, parentless
from abgui.formats.typed.directives import Directives
from abgui.formats.typed.errors import ParseError
from abgui.formats.typed.first_lines import FLAT, ROW, is_a_letter, opening_of
from abgui.formats.typed.source import Source, SourceLine
from abgui.formats.typed.words import SIGN, kind_of, leaf_of, player_of
from abgui.support.message import excerpt, msg, msg_n, some_of
from abgui.tree import CHANCE, Kind, Node, Value

_STATED_RESULT = re.compile(rf"(?:\s*+=\s*+{SIGN}?[0-9][0-9./]*+)?{GAP}(?:[;.,]|$)?")
_ROOT_KEYS = {"tree", "arbre", "game", "root", "racine", "nodes"}
_LEAF_KEYS = ("leaves", "feuilles")
# LaTeX puts an inner node's own value where a first leaf would be.
_BACKED_UP = re.compile(rf"\[\.[0-9]++\s|\[\s*+{SIGN}?[0-9]++\s*+\[\s*+{SIGN}?[0-9]++\s*+\]")
_COMMA = re.compile(",")
_UNKNOWN = re.compile(r"\b[xyz]\b")

_SEQUENCE = re.compile(r"(?i)list|dict|tuple|(?:np\.|numpy\.)?array|(?:list|\w*array)Of")
_CONSTRUCTOR = re.compile(
    r"(?i:node|leaf|tree|n(?:œ|oe)ud|feuille|arbre)|\w*[a-z](?:Node|Leaf|Tree|State)|Branch|Terminal"
)
_PLAINLY_A_NAME = re.compile(
    r"(?i)[^\W\d]{1,2}'?|\w*[0-9]'?|root|racine|start|top|left|right|middle|mid|centre|center|gauche|droite|milieu"
)
_QUOTED_PLAYER = re.compile(r'(?i)\("(?:max|min)",')


def starts(source: Source, lines: list[SourceLine]) -> bool:
    """Whether a nested list starts here. `B = [4, 7]` before another row, and `A: [B, C]`, are rows of a table."""
    if not opening_of(lines[0]):
        return False
    row = ROW.match(lines[0].text)
    rest = lines[0].text[row.end() :] if row else ""
    next_is_row = len(lines) > 1 and ROW.match(lines[1].text) is not None
    return not (FLAT.fullmatch(rest) and (next_is_row or not any(map(str.isdigit, rest))))


def read(source: Source, line: SourceLine, parsed: ParsedTree) -> None:
    opening = opening_of(line)
    assert opening
    top = scan(Source(source.text, line.offset + opening.start("list"), source.end))
    after = _STATED_RESULT.match(source.text, top.end, source.end)
    parsed.end = top.end
    parsed.rest = after.end() if after else top.end
    variable, title = (opening["variable"] or "").strip(), (opening["title"] or "").strip()
    has_separators = source.has(_COMMA) or ";" in source.text
    if not has_separators and (found := _BACKED_UP.search(source.text, top.offset, top.end)):
        raise errors.not_read(errors.QTREE, found.start())
    read_group(source, top, parsed)
    root = None if parsed.root is None else parsed.nodes[parsed.root]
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


def read_group(source: Source, top: Group, parsed: ParsedTree, values: Group | None = None) -> None:
    """Read scanned brackets as a tree. `values` is a second dictionary, of the leaves of a table."""
    reader, (top, root_name) = _Reader(source, parsed), _unwrapped(top, parsed.directives)
    objects.standardise(top)
    top = objects.as_table(top)
    if values or objects.is_table(top):
        objects.read_dictionary(top, parsed, lambda item, offset: reader.node(item, offset, 1), values)
        reader.check(None)
        if root_name in parsed.nodes:
            parentless(parsed.nodes)  # It checks the edges.
            parsed.root = root_name
        return
    root = reader.node(top, top.offset, 0)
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
        text = objects.text_of(item, offset)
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
    """Find the tree under a usual key, or as the one object beside texts. A row of a table is neither."""
    groups = [(key.lower(), item) for key, item, _ in objects.pairs_of(top) if isinstance(item, Group)]
    names, has_texts = set(top.keys.values()), any(isinstance(item, Word) for item in top.items)
    for key, tree in groups:
        refers_to_a_key = any(isinstance(item, Word) and item.text in names for item in tree.items if not tree.keys)
        is_beside_texts = len(groups) == 1 and objects.is_object(tree) and has_texts
        is_a_node = key in ("root", "racine") and len(top.items) == 1 and not objects.is_object(tree)
        is_named_so = key in (*_ROOT_KEYS, *_LEAF_KEYS) or (is_constructor(key) and len(top.items) == 1)
        holds_its_own_key = any(key in map(str.lower, each.keys.values()) for each in groups_in(tree))
        if (is_named_so or is_beside_texts) and not (refers_to_a_key or is_a_node or holds_its_own_key):
            return tree
    return None


def _fields_beside(group: Group, tree: Group) -> Iterator[tuple[str, Item, int]]:
    """Yield the fields beside the tree, even within "meta". A list of numbers could belong to it, so is refused."""
    for key, item, offset in objects.pairs_of(group):
        if not isinstance(item, Group):
            yield key, item, offset
        elif item is not tree and item.keys and len(item.keys) == len(item.items):
            yield from _fields_beside(item, tree)
        elif item is not tree and all(isinstance(each, Word) for each in item.items):
            yield key, Word(" ".join(objects.text_of(each, offset) for each in item.items), quoted=True), offset
        elif item is not tree:
            raise errors.unknown_key(key, ["title", "root", "depth", "tree"], offset)


class _Reader:
    def __init__(self, source: Source, parsed: ParsedTree) -> None:
        self._source = source
        self._parsed = parsed
        self._heads = _Heads(source)
        self._lone_keys: set[str] = set()
        self._tuples: list[Group] = []  # flat, round, and in square brackets
        self._leaves = 0
        self._unknowns: dict[str, int] = {}  # words in the place of a value
        # By their bracket, the ways of writing that have been seen.
        self._wrapped: dict[str, int] = {}  # (A (1 2))
        self._spread: set[str] = set()  # (A 1 2)
        self._unnamed: set[str] = set()  # (1 2)

    def check(self, root: ParsedNode | None) -> None:
        """Refuse ways of writing that are each clear alone, but ambiguous in one text."""
        self._heads.check()
        lengths = {len(group.items) for group in self._tuples}
        if len(lengths) == 1 and lengths != {1} and self._leaves == len(self._tuples) * min(lengths):
            self._parsed.directives.doubt(DoubtKind.PAYOFFS, self._tuples[0].offset)
        # The books' x, y and z are empty leaves, unless the text has another use for one, such as giving it a value.
        if self._unknowns and sorted(self._unknowns) != sorted(_UNKNOWN.findall(self._source.text)):
            cause = msg_n(
                "{words} has no value. Write a number in its place, or ? for a leaf to fill in later.",
                "{words} have no value. Write numbers in their place, or ? for leaves to fill in later.",
                len(self._unknowns),
                words=some_of(list(self._unknowns)[:5], len(self._unknowns)),
            )
            raise ParseError(min(self._unknowns.values()), cause)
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
                raise errors.name_or_value(word, offset)

    def node(self, item: Item, offset: int, depth: int, key: str = "") -> ParsedNode:
        errors.check_depth(depth if isinstance(item, Group) else 0, offset)
        if not isinstance(item, Group):
            node = ParsedNode(offset, value=self._value(item, offset))
            if isinstance(item, Word) and item.text in self._unknowns and not key:
                node.name = item.text
        elif item.keys and (objects.is_object(item) or objects.with_own_fields(item)):
            node = objects.read_object(item, lambda group: self._children(group, depth))
        elif objects.is_dictionary(item) and len(item.items) == 1 and not key:  # `{"B": [3, 5]}` is the node B.
            node = self.node(item.items[0], item.offsets[0], depth, self._only_name(item))
        else:
            node = self._list(item, depth)
        if player := player_of(key):
            node.player = player
        elif key and node.name:
            node.move = key
        elif key:
            node.name = key
        return node

    def _only_name(self, group: Group) -> str:
        """Take a dictionary's one key as a name. One that recurs, as in `{"payoffs": [3, 8]}`, is an unknown field."""
        key, listed = group.keys[0], group.items[0]
        if isinstance(listed, Group) and listed.is_flat and not player_of(key) and len(key) > 2:
            if key in self._lone_keys:
                raise errors.unknown_key(key, ["name", "children", "value"], group.offsets[0])
            self._lone_keys.add(key)
        return key

    def _value(self, item: Node | Word, offset: int) -> Value | None:
        if isinstance(item, Word) and not item.quoted and item.text.isidentifier() and len(item.text) <= 2:
            self._unknowns.setdefault(item.text, offset)
            return None
        return value_from(item, offset)

    def _children(self, group: Group, depth: int, first: int = 0) -> list[Child]:
        if first == len(group.items):
            raise ParseError(group.offset, errors.CHILDLESS)
        children: list[Child] = []
        for rank in range(first, len(group.items)):
            item = group.items[rank]
            if isinstance(item, Node) and rank not in group.keys:
                children.append(item)
                self._leaves += 1
                continue
            if group.bracket == "[" and isinstance(item, Group) and item.bracket == "(" and _is_bare_and_flat(item):
                self._tuples.append(item)
            node = self.node(item, group.offsets[rank], depth + 1, group.keys.get(rank, ""))
            children.append(self._parsed.add(node))
        return children

    def _list(self, group: Group, depth: int) -> ParsedNode:
        if not (group.prefix or _starts_with_a_name(group)):
            if group.items and isinstance(group.items[0], Node):
                self._unnamed.add(group.bracket)
            return ParsedNode(group.offset, children=self._children(group, depth))
        name, player, first = self._heads.of(group)
        node = ParsedNode(group.offset, name, player=player)
        if not group.keys and _has_own_value(group, first):
            own, rest = group.items[first], group.items[first + 1 :]
            assert not isinstance(own, Group)
            if all(map(is_nothing, rest)):
                node.value = self._value(own, group.offsets[first])
                return node
            if value_from(own, group.offsets[first]):  # 0 and None only keep the place.
                raise ParseError(group.offset, errors.VALUE_AND_CHILDREN)
            first += 1
        self._fill(node, group, first, depth)
        return node

    def _fill(self, node: ParsedNode, group: Group, first: int, depth: int) -> None:
        """Give a node the value or the children that follow the head of its list."""
        only = group.items[first] if len(group.items) == first + 1 and first not in group.keys else None
        if isinstance(only, Node | Word) and (node.name or not node.player):
            node.value = self._value(only, group.offsets[first])
            return
        if isinstance(only, Group) and not (only.prefix or _starts_with_a_name(only) or _has_fields(only)):
            if only.bracket == group.bracket and not _makes_a_node(group):
                self._wrapped.setdefault(group.bracket, only.offset)
            group, first = only, 0
        elif len(group.items) > first + 1:
            self._spread.add(group.bracket)
        if node.player is CHANCE and (outcomes := _as_outcomes(group, first)):
            group, first = outcomes, 0
        elif node.name and first > 0 and group.bracket == "[" and not self._source.has(_COMMA):
            group, first = _with_leaves_unwrapped(group, first), 0
        node.children = self._children(group, depth, first)


def _has_fields(group: Group) -> bool:
    return bool(group.keys) and objects.is_object(group)


def _is_bare_and_flat(group: Group) -> bool:
    return group.is_flat and not group.prefix


def _has_own_value(group: Group, first: int) -> bool:
    """Whether a value comes before the children, as in `Node(0, […])`, `("A", None, (…), (…))` or `("x", 4, [])`."""
    if len(group.items) < first + 2 or isinstance(group.items[first], Group):
        return False
    own, following = group.items[first : first + 2]
    if _makes_a_node(group):
        return isinstance(following, Group) or is_nothing(following)
    if not isinstance(following, Group):
        return False
    is_a_named_tuple = first > 0 and isinstance(group.items[0], Word) and group.items[0].quoted
    holds_the_children = is_a_named_tuple and (group.bracket, following.bracket) == ("(", "[")
    if holds_the_children or not following.items:
        return len(group.items) == first + 2
    return is_nothing(own)


def _with_leaves_unwrapped(group: Group, first: int) -> Group:
    """Take the items from `first` on out of the brackets that LaTeX's forest puts around each leaf: `[B [3] [5]]`."""
    items = [
        item.items[0] if isinstance(item, Group) and _is_bare_and_flat(item) and len(item.items) == 1 else item
        for item in group.items[first:]
    ]
    keys = {rank - first: key for rank, key in group.keys.items()}
    return Group(group.offset, group.bracket, items=items, offsets=group.offsets[first:], keys=keys)


def _as_outcomes(group: Group, first: int) -> Group | None:
    """Turn pairs of a probability and a child into children keyed by probability. None if they are no such pairs."""
    items = group.items[first:]
    if group.keys:
        return None
    lists = [item for item in items if isinstance(item, Group)]
    pairs = [each for each in lists if len(each.items) == 2 and not (each.prefix or each.keys)]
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
        outcomes.keys[rank] = objects.text_of(pair.items[side], pair.offset)
    return outcomes


def _total(items: list[Item]) -> Fraction | None:
    """Add the items up if they could all be probabilities, and otherwise return None."""
    shares = [item.value for item in items if isinstance(item, Node) and item.value is not None and 0 < item.value < 1]
    return sum((Fraction(share) for share in shares), Fraction()) if len(shares) == len(items) else None


def _unclear(offset: int) -> ParseError:
    cause = msg(
        "Some of these numbers could be probabilities, or leaves. Write probabilities as in chance(0.9: 2, 0.1: 3)."
    )
    return ParseError(offset, cause)


class _Head(NamedTuple):
    name: str
    player: Kind | None
    size: int  # how many of the list's items it takes


def is_constructor(word: str) -> bool:
    """Whether a word, such as Node or list, only builds a node and says nothing of it."""
    return bool(_SEQUENCE.fullmatch(word) or _CONSTRUCTOR.fullmatch(word))


def bare_list(group: Group) -> Group:
    """The list in `array([3, 5])`. Any other group is given back."""
    is_wrapped = _SEQUENCE.fullmatch(group.prefix) and len(group.items) == 1 and not group.keys
    return inner if is_wrapped and isinstance(inner := group.items[0], Group) else group


def says_nothing(prefix: str) -> bool:
    """Whether what stands before a bracket is nothing, or only a word such as `list` or `array`."""
    return not prefix or _SEQUENCE.fullmatch(prefix) is not None


def _makes_a_node(group: Group) -> bool:
    """Whether its first number is the node's own value, as in Node(0, […]), and not a child."""
    if not group.prefix:  # Lisp has (node 0 …).
        head = group.items[0] if group.items else None
        return isinstance(head, Word) and not head.quoted and _CONSTRUCTOR.fullmatch(head.text) is not None
    if kind_of(group.prefix) or _SEQUENCE.fullmatch(group.prefix):
        return False
    inner = (each for item in group.items[:3] if isinstance(item, Group) for each in (item, *item.items[:1]))
    calls_itself = any(isinstance(each, Group) and each.prefix == group.prefix for each in inner)
    return is_constructor(group.prefix) or calls_itself


def _starts_with_a_name(group: Group) -> bool:
    if not group.items or not isinstance(head := group.items[0], Word) or 0 in group.keys:
        return False
    if not head.quoted:
        return head.text[0].isalpha() and head.text.lower() not in ("nan", "true", "false")
    if not (leaf := leaf_of(head.text, group.offsets[0])):
        return True
    # JSON has to quote infinities and fractions. Any other number is quoted for a reason, unless all are.
    if "/" in head.text or isinstance(leaf.value, float) or all(isinstance(item, Word) for item in group.items):
        return False
    raise errors.name_or_value(head.text, group.offsets[0])


class _Heads:
    """Reads the name or the player at the head of each list, noting the ways of writing that may clash later."""

    def __init__(self, source: Source) -> None:
        self._source = source
        self._has_operators = False  # such as max(…) or (min …)
        self._strange: tuple[str, int] | None = None  # a word that is a name only if there are no operators
        self.bare_names: dict[str, tuple[str, int]] = {}  # by their bracket

    def of(self, group: Group) -> _Head:
        name, player = self._prefix(group)
        is_an_operator = player is not None
        size = 0
        for word in group.items[:2]:
            if not isinstance(word, Word) or size in group.keys or (is_an_operator and not word.quoted):
                break
            if not player and (player := self._player(group, word)):
                self._has_operators |= size == 0
            elif name or not (leaf_of(word.text, group.offset) is None if size else _starts_with_a_name(group)):
                break
            elif word.quoted or size or not is_constructor(word.text):
                name = word.text
                if not word.quoted:
                    self.bare_names.setdefault(group.bracket, (name, group.offsets[size]))
            size += 1
        if size == 1 and name.islower() and not player and group.items[0] == Word(name, quoted=False):
            self._note_strange(name, group.offsets[0])
        return _Head(name, player, size)

    def _prefix(self, group: Group) -> tuple[str, Kind | None]:
        prefix, offset = group.prefix, group.offset - len(group.prefix)
        if player := kind_of(prefix):
            self._has_operators = True
            return "", player
        if not prefix or is_constructor(prefix) or _makes_a_node(group):
            return "", None
        if group.bracket == "(" and prefix.islower() and not _PLAINLY_A_NAME.fullmatch(prefix):
            raise _unknown(prefix, offset)
        self._note_strange(prefix, offset)
        return prefix, None

    def _player(self, group: Group, word: Word) -> Kind | None:
        player = player_of(word.text) if word.quoted or not word.text.islower() else kind_of(word.text)
        # Saved files may have `("Chance", […])` for a node of that name, but never `("max", […])`.
        is_as_written = self._source.text.startswith(f'("{word.text}", ', group.offset)
        return None if player is CHANCE and is_as_written and not self._source.has(_QUOTED_PLAYER) else player

    def _note_strange(self, word: str, offset: int) -> None:
        if self._strange is None and not _PLAINLY_A_NAME.fullmatch(word):
            self._strange = word, offset

    def check(self) -> None:
        if self._strange and self._has_operators:
            raise _unknown(*self._strange)


def _unknown(word: str, offset: int) -> ParseError:
    cause = msg('“{word}” is not max, min or chance. If it is a name, put it in quotes, as in ("{word}", [3, 5]).')
    return ParseError(offset, cause.fill(word=excerpt(word)))
