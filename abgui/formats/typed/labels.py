"""What a line of an outline, or a label in DOT, says about its node: `[left] B (MIN)`, `D = 4`."""

import re
from typing import NamedTuple

from abgui.formats.typed.faults import both_players, not_a_value
from abgui.formats.typed.words import PLAYERS, QUOTED, SIGN, kind_of, leaf_of, player_of, unquoted
from abgui.tree.players import CHANCE, Kind, Player
from abgui.tree.tree import Node

# No label is this long, and the searches below would be slow on a whole file taken for one.
LONGEST_LABEL = 1000

_QUOTED = re.compile(QUOTED)
_MARK = re.compile(
    r"[(\[]\s*+(?P<bracketed>[^\W\d][\w ]{0,30}+)[)\]]"
    r"|(?<![^\s,])(?P<bare>(?i:max|min)(?:imi[sz]er)?|CHANCE|HASARD)(?i:\snode)?(?![^\s,])"
    r"|(?P<sign>[▲△▼▽])"
)
_SIGNS = {"▲": Player.MAX, "△": Player.MAX, "▼": Player.MIN, "▽": Player.MIN}
_SAYS_NOTHING = re.compile(r"(?i)(?:nœud )?(?:leaf|feuille|terminal|root|racine)(?: node)?")
_MOVE = re.compile(r"(?i)^\[([^\]]++)\]|^-*+([^\s>→-][^>→-]*+)(?:-++>|→)|\((?:move|action|coup)\s*+[:=]?([^()]++)\)")
_LAST_WORD = re.compile(rf"(?s)(.*?[^\s(])(?:\s*+[=:]\s*+|\s++|(?=\())\(?((?:{SIGN}\s)?[^\s()]++)\)?")
_ENDS_IN_NUMBER = re.compile(rf"(?:^|[\s,;(\[{{]){SIGN}?[0-9.]++[,;]?$")


class Label(NamedTuple):
    name: str = ""
    move: str = ""
    player: Kind | None = None


def label_of(text: str, offset: int) -> Label:
    if text.isalnum():
        player = player_of(text) or (kind_of(text) if text.lower().endswith(("zer", "ser")) else None)
        return Label("" if player else text, "", player)
    if len(text) > LONGEST_LABEL:
        return Label(text)
    # By far the commonest form after a bare name, and worth a short cut in a large outline.
    name, _, mark = text.partition(" ")
    if (player := PLAYERS.get(mark.strip("()[]").lower())) and name.isalnum() and not PLAYERS.get(name.lower()):
        return Label(name, "", player)
    quoted = _QUOTED.match(text)
    name, rest = (unquoted(quoted[0]), text[quoted.end() :]) if quoted else ("", text.replace("**", ""))
    rest, players = _without_marks(rest)
    if len(players) > 1:
        raise both_players(offset)
    move = ""
    if found := _MOVE.search(rest):
        move = found[found.lastindex or 0].strip()
        rest = rest[: found.start()] + rest[found.end() :]
    rest = rest.strip(" ,-–—" if players else " ")
    if _QUOTED.fullmatch(rest):
        rest = unquoted(rest)
    return Label(" ".join(filter(None, (name, rest))), move, players.pop() if players else None)


def _without_marks(text: str) -> tuple[str, set[Kind]]:
    parts, players, start = [], set(), 0
    for found in _MARK.finditer(text):
        mark = found[found.lastgroup or 0].strip()
        player = _SIGNS.get(mark) or kind_of(mark) or (CHANCE if mark.lower() == "random" else None)
        if player or _SAYS_NOTHING.fullmatch(mark):
            parts.append(text[start : found.start()].strip())
            players |= {player} if player else set()
            start = found.end()
    return " ".join(filter(None, [*parts, text[start:].strip()])), players


def leaf_in(text: str, offset: int) -> Node | None:
    """The leaf that a text describes: a value, perhaps after a name."""
    if leaf := leaf_of(text, offset):
        return leaf
    parts = _LAST_WORD.fullmatch(text) if len(text) <= LONGEST_LABEL else None
    if not parts or not (leaf := leaf_of(parts[2], offset + parts.start(2))):
        return None
    # In `B 4 7`, the 4 is more likely a leaf than the end of a name.
    if (number := _ENDS_IN_NUMBER.search(parts[1])) and not {"=", ":"} & set(text[parts.end(1) :]):
        raise not_a_value(text[number.start() :].strip(), offset + number.start())
    if parts[1].endswith((",", ";")):
        raise not_a_value(text, offset)
    return Node((), leaf.value, *label_of(parts[1], offset))
