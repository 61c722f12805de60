"""The smallest parts of a typed tree: values, quoted texts, players, and the labels that are made of them."""

import re
from functools import lru_cache
from typing import NamedTuple

from abgui.formats.rows import doubtful_space
from abgui.formats.typed import errors
from abgui.formats.typed.errors import ParseError
from abgui.support.limits import too_many_digits
from abgui.support.message import Refusal, excerpt, msg
from abgui.tree import CHANCE, KINDS, Kind, Node, Player, Seat, Value
from abgui.tree.probabilities import as_typed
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
    rf"|(?=[.,]?[0-9])[0-9]*+(?:[.,][0-9]*+)?(?:e{SIGN}?[0-9]++)?)"
)
_PYTHON_INFINITY = re.compile(rf"""(?i)({SIGN}?)(?:(?:math|np|numpy)\.inf|float\(\W({SIGN}?)inf(?:inity)?\W\))""")
_HEX = "[0-9a-fA-F]"
_ESCAPE = re.compile(rf"\\(?:u([dD][89abAB]{_HEX}{{2}})\\u([dD][c-fC-F]{_HEX}{{2}})|u({_HEX}{{4}})|(.))")
_ESCAPED = {"n": "\n", "t": "\t", "r": "\r", "b": "\b", "f": "\f", "\\": "\\", "/": "/", '"': '"', "'": "'"}
_LONGEST_VALUE = 1000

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
_ANOTHER_NUMBER = re.compile(rf"[=:]\s*+{SIGN}?[0-9]")  # as in “v=3 alpha=5”, where either could be the value
_ENDS_IN_NUMBER = re.compile(rf"(?:^|[\s,;(\[{{]){SIGN}?[0-9.]++[,;]?$")

DECIMAL_COMMA = re.compile(rf"{SIGN}?[0-9]++,[0-9]++")
_DECIMAL_COMMAS = re.compile(rf"\s*+({DECIMAL_COMMA.pattern})(?:,?\s++{DECIMAL_COMMA.pattern})++\s*+")
_THOUSANDS = re.compile(r"(?<![0-9])[0-9]{1,3},0[0-9]++")
_SPACED = re.compile(rf"(?<![0-9])[0-9]++[^\S\n]++(?:{SIGN}[^\S\n]*+)?[0-9]++")
_COMMA_BETWEEN = re.compile(r"[0-9]\s*+,\s++\S")
_SEMICOLON_BETWEEN = re.compile(rf";\s*+{SIGN}?[0-9]")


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
        raise ParseError(offset, refusal.message) from None
    return None


@lru_cache(4096)
def _leaf(word: str) -> Node | None:
    if _VALUE.fullmatch(word):
        value = parse_value(word)
        return Node(value=as_typed(value, word) if "/" in word else value)  # It may turn out to be a probability.
    if word.lower() in _EMPTY:
        return Node()
    if match := _PYTHON_INFINITY.fullmatch(word):
        minus_signs = sum(sign not in ("", "+") for sign in match.groups(""))
        return Node(value=parse_value("-inf" if minus_signs == 1 else "inf"))
    return None


def value_of(word: str, offset: int) -> Value | None:
    """Read a word that has to be a value. None stands for an empty leaf, such as `?`."""
    if not (leaf := leaf_of(word, offset)):
        raise errors.not_a_value(word, offset)
    return leaf.value


def player_of(word: str) -> Kind | None:
    return _PLAIN_KINDS.get(word.lower()) if len(word) <= len("chance") else None


def seat_named(word: str) -> Seat | None:
    """A player of payoffs, where nothing but a player can stand."""
    return Seat(int(word)) if word in map(str, Seat) else None


def kind_of(word: str) -> Kind | None:
    """Read a word that can only be a mark, being in brackets or before them, such as MinNode, maximizer or avg."""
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
        raise ParseError(offset, errors.BOTH_PLAYERS)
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
        raise errors.not_a_value(text[number.start() :].strip(), offset + number.start())
    if parts[1].endswith((",", ";")) or _ANOTHER_NUMBER.search(parts[1]):
        raise errors.not_a_value(text, offset)
    return Node((), leaf.value, *label_of(parts[1], offset))


def check_separators(text: str, start: int, end: int, offset: int = 0, *, has_decimal_commas: bool) -> None:
    """Refuse a row of values whose commas may not be what separates them: `0,5 1,5`, `1,000`, `1 000, 2`."""
    if text.find(",", start, end) < 0:
        return
    if has_decimal_commas:  # `3, 5; 2, 9` is two rows to some.
        if (found := _SEMICOLON_BETWEEN.search(text, start, end)) and _COMMA_BETWEEN.search(text, start, end):
            cause = msg(
                "Both commas and semicolons separate this list. For rows, use brackets, as in [[3, 5], [2, 9]]."
            )
            raise ParseError(offset + found.start(), cause)
    elif found := _DECIMAL_COMMAS.fullmatch(text, start, end) or _THOUSANDS.search(text, start, end):
        group = found.lastindex or 0
        raise errors.one_value_or_two(found[group], offset + found.start(group))
    elif found := _SPACED.search(text, start, end):
        cause = msg("Commas separate the other values here, but not “{text}”. Add a comma, or remove the space.")
        raise ParseError(offset + found.start(), cause.fill(text=excerpt(found[0])))


def check_spaces(text: str, start: int, end: int, offset: int = 0) -> None:
    if doubt := doubtful_space(text, start, end):
        raise ParseError(offset + doubt[0], doubt[1])
