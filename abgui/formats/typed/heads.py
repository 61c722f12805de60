"""What stands at the start of a list: a node's name, its player, or a word such as `Node` that says neither."""

import re
from typing import NamedTuple

from abgui.formats.typed.brackets import Group, Word
from abgui.formats.typed.errors import ParseError, name_or_value
from abgui.formats.typed.page import Source
from abgui.formats.typed.words import kind_of, leaf_of, player_of
from abgui.support.message import excerpt, msg
from abgui.tree.players import CHANCE, Kind

_SEQUENCE = re.compile(r"(?i)list|dict|tuple|(?:np\.|numpy\.)?array|(?:list|\w*array)Of")
_CONSTRUCTOR = re.compile(
    r"(?i:node|leaf|tree|n(?:œ|oe)ud|feuille|arbre)|\w*[a-z](?:Node|Leaf|Tree|State)|Branch|Terminal"
)
_PLAINLY_A_NAME = re.compile(
    r"(?i)[^\W\d]{1,2}'?|\w*[0-9]'?|root|racine|start|top|left|right|middle|mid|centre|center|gauche|droite|milieu"
)
_QUOTED_PLAYER = re.compile(r'(?i)\("(?:max|min)",')


class Head(NamedTuple):
    name: str
    player: Kind | None
    size: int  # how many of the list's items it takes


def is_constructor(word: str) -> bool:
    """Such as Node or list, which says nothing of the node."""
    return bool(_SEQUENCE.fullmatch(word) or _CONSTRUCTOR.fullmatch(word))


def bare_list(group: Group) -> Group:
    """The list in `array([3, 5])`. Any other group is given back."""
    is_wrapped = _SEQUENCE.fullmatch(group.prefix) and len(group.items) == 1 and not group.keys
    return inner if is_wrapped and isinstance(inner := group.items[0], Group) else group


def says_nothing(prefix: str) -> bool:
    """Of what stands before a bracket."""
    return not prefix or _SEQUENCE.fullmatch(prefix) is not None


def makes_a_node(group: Group) -> bool:
    """Whether its first number is the node's own value, as in Node(0, […]), and not a child."""
    if not group.prefix:  # Lisp has (node 0 …).
        head = group.items[0] if group.items else None
        return isinstance(head, Word) and not head.quoted and _CONSTRUCTOR.fullmatch(head.text) is not None
    if kind_of(group.prefix) or _SEQUENCE.fullmatch(group.prefix):
        return False
    inner = (each for item in group.items[:3] if isinstance(item, Group) for each in (item, *item.items[:1]))
    return is_constructor(group.prefix) or any(
        isinstance(each, Group) and each.prefix == group.prefix for each in inner
    )


def starts_with_a_name(group: Group) -> bool:
    if not group.items or not isinstance(head := group.items[0], Word) or 0 in group.keys:
        return False
    if not head.quoted:
        return head.text[0].isalpha() and head.text.lower() not in ("nan", "true", "false")
    if not (leaf := leaf_of(head.text, group.offsets[0])):
        return True
    # JSON has to quote infinities and fractions. Any other number is quoted for a reason, unless all are.
    if "/" in head.text or isinstance(leaf.value, float) or all(isinstance(item, Word) for item in group.items):
        return False
    raise name_or_value(head.text, group.offsets[0])


class Heads:
    """Some ways of writing are clear alone and ambiguous together, so it notes where each was first seen."""

    def __init__(self, page: Source) -> None:
        self._page = page
        self._has_operators = False  # such as max(…) or (min …)
        self._strange: tuple[str, int] | None = None  # a word that is a name only if there are no operators
        self.bare_names: dict[str, tuple[str, int]] = {}  # by their bracket

    def of(self, group: Group) -> Head:
        name, player = self._prefix(group)
        is_an_operator = player is not None
        size = 0
        for word in group.items[:2]:
            if not isinstance(word, Word) or size in group.keys or (is_an_operator and not word.quoted):
                break
            if not player and (player := self._player(group, word)):
                self._has_operators |= size == 0
            elif name or not (leaf_of(word.text, group.offset) is None if size else starts_with_a_name(group)):
                break
            elif word.quoted or size or not is_constructor(word.text):
                name = word.text
                if not word.quoted:
                    self.bare_names.setdefault(group.bracket, (name, group.offsets[size]))
            size += 1
        if size == 1 and name.islower() and not player and group.items[0] == Word(name, quoted=False):
            self._note_strange(name, group.offsets[0])
        return Head(name, player, size)

    def _prefix(self, group: Group) -> tuple[str, Kind | None]:
        prefix, offset = group.prefix, group.offset - len(group.prefix)
        if player := kind_of(prefix):
            self._has_operators = True
            return "", player
        if not prefix or is_constructor(prefix) or makes_a_node(group):
            return "", None
        if group.bracket == "(" and prefix.islower() and not _PLAINLY_A_NAME.fullmatch(prefix):
            raise _unknown(prefix, offset)
        self._note_strange(prefix, offset)
        return prefix, None

    def _player(self, group: Group, word: Word) -> Kind | None:
        player = player_of(word.text) if word.quoted or not word.text.islower() else kind_of(word.text)
        # `("Chance", […])` is how the first release wrote a node of that name. It never wrote `("max", […])`.
        is_as_written = self._page.text.startswith(f'("{word.text}", ', group.offset)
        return None if player is CHANCE and is_as_written and not self._page.has(_QUOTED_PLAYER) else player

    def _note_strange(self, word: str, offset: int) -> None:
        if self._strange is None and not _PLAINLY_A_NAME.fullmatch(word):
            self._strange = word, offset

    def check(self) -> None:
        if self._strange and self._has_operators:
            raise _unknown(*self._strange)


def _unknown(word: str, offset: int) -> ParseError:
    cause = msg('“{word}” is not max, min or chance. If it is a name, put it in quotes, as in ("{word}", [3, 5]).')
    return ParseError(offset, cause.fill(word=excerpt(word)))
