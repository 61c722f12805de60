"""The smallest parts of a typed tree: values, quoted texts and players."""

import re
from functools import lru_cache

from abgui.formats.typed.faults import Fault
from abgui.support.limits import too_many_digits
from abgui.support.message import Refusal
from abgui.tree.players import CHANCE, KINDS, Kind, Player
from abgui.tree.tree import Node
from abgui.tree.values import parse_value

SPACE = r"\s\u200b\ufeff"
SIGN = "[-+−–—‑‒]"
# Word processors curl quotes either way round.
QUOTED = (
    r'"(?:[^"\\\n]++|\\.)*+"'
    r"|'(?!\()(?:[^'\\\n]++|\\.)*+'"
    r'|[“”„][^“”"\n]*+[“”"]|[‘’](?!\()[^‘’\n]*+[‘’]|«[^»\n]*+»'
)
# Each star costs a step of the scanner, hence the bound.
BLOCK_COMMENT = r"/\*[^*]*+(?:\*(?!/)[^*]*+){0,100000}+\*/"
PLAYERS = {"max": Player.MAX, "min": Player.MIN}

_PLAIN_KINDS: dict[str, Kind] = {**PLAYERS, "chance": CHANCE, "hasard": CHANCE}

_KIND = re.compile(
    r"(?i)(?:n(?:œ|oe)ud[ _]?(?:de )?)?"
    r"(?:(?P<max>max(?:imum|imi[sz](?:er|eur|ing))?)|(?P<min>min(?:imum|imi[sz](?:er|eur|ing))?)"
    r"|(?P<chance>chance|hasard|avg|average|mean|moyenne|exp|expect(?:ed|ation|i)?|esp[ée]rance|nature|al[ée]atoire))"
    r"(?:[ _]?(?:node|player))?"
)

_EMPTY = {"?", "_", "none", "null", "nil"}
_VALUE = re.compile(
    rf"(?i){SIGN}?\s*+(?:∞|inf(?:ini(?:ty)?)?|[0-9]++\s*+/\s*+[0-9]++"
    rf"|(?=[.,]?[0-9])[0-9]*+(?:[.,][0-9]*+)?(?:e{SIGN}?[0-9]++)?)",
)
_PYTHON_INFINITY = re.compile(rf"""(?i)({SIGN}?)(?:(?:math|np|numpy)\.inf|float\(\W({SIGN}?)inf(?:inity)?\W\))""")
_ESCAPE = re.compile(
    r"\\(?:u([dD][89abAB]\w\w)\\u([dD][c-fC-F]\w\w)|u([0-9a-fA-F]{4})|(.))".replace(r"\w", "[0-9a-fA-F]")
)
_ESCAPED = {"n": "\n", "t": "\t", "r": "\r", "b": "\b", "f": "\f", "\\": "\\", "/": "/", '"': '"', "'": "'"}
_LONGEST_VALUE = 1000


def leaf_of(word: str, offset: int) -> Node | None:
    """The unnamed leaf that a word stands for, if it is a value or the lack of one."""
    # Names such as n17 are many, and would push the values out of the cache.
    if word[-1:].isdigit() and word[0].isalpha():
        return None
    try:
        if len(word) <= _LONGEST_VALUE:
            return _leaf(word)
        if _VALUE.fullmatch(word):
            raise too_many_digits()
    except Refusal as refusal:
        raise Fault(offset, refusal.message) from None
    return None


@lru_cache(4096)
def _leaf(word: str) -> Node | None:
    if _VALUE.fullmatch(word):
        return Node(value=parse_value(word))
    if word.lower() in _EMPTY:
        return Node()
    if match := _PYTHON_INFINITY.fullmatch(word):
        minus_signs = sum(sign not in ("", "+") for sign in match.groups(""))
        return Node(value=parse_value("-inf" if minus_signs == 1 else "inf"))
    return None


def player_of(word: str) -> Kind | None:
    return _PLAIN_KINDS.get(word.lower()) if len(word) <= len("chance") else None


def kind_of(word: str) -> Kind | None:
    """For a word that can only be a mark, such as one in brackets or before them: MinNode, maximizer, avg."""
    found = _KIND.fullmatch(word)
    return KINDS[found.lastgroup] if found and found.lastgroup else None


def name_of(word: str) -> str:
    return unquoted(word) if word[0] in "\"'“”„‘’«" and len(word) > 1 and word[-1] in "\"'“”‘’»" else word


def unquoted(quoted: str) -> str:
    inside = quoted[1:-1]
    if quoted[0] == "«":
        return inside.strip()
    return _ESCAPE.sub(_unescaped, inside) if "\\" in inside else inside


def _unescaped(match: re.Match[str]) -> str:
    high, low, code, letter = match.groups()
    if high:
        return bytes.fromhex(high + low).decode("utf-16-be")
    return chr(int(code, 16)) if code else _ESCAPED.get(letter, match[0])
