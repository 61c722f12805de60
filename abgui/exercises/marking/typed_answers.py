"""Reads answers as students type them. `resources/web/typed.js` follows it, and a test checks that they agree."""

import re
from collections.abc import Callable, Collection, Iterable
from contextlib import suppress
from functools import lru_cache
from typing import NamedTuple

from abgui.exercises.marking.rule import ValueAnswer, is_rounding
from abgui.formats.rows import NOT_PAYOFFS, payoffs_in
from abgui.search import Relation, Sign
from abgui.support.message import Message, Refusal, excerpt, msg
from abgui.tree import CHANCE, INF, Names, NodePath, Player, Tree, Value
from abgui.tree.values import Payoffs, parse_value

X = "x"
LONGEST_ANSWER = 200  # characters of a number, a bound or a condition on x
DASHES = ("-", "–", "—", "−")  # for a node that is never visited
WORDS_FOR_ALL = ("all", "any", "always", "tout", "tous", "toute", "toutes", "toujours", "r", "ℝ")
WORDS_FOR_NONE = ("none", "no", "never", "aucun", "aucune", "jamais", "∅")
WORDS_FOR_NO_NODE = (*DASHES, "none", "no leaf", "no node", "aucun", "aucune", "aucune feuille", "aucun nœud", "∅")
LETTER_SPELLINGS = {Player.MAX: ("α", "alpha", "a"), Player.MIN: ("β", "beta", "bêta", "b")}

NOT_A_NUMBER = msg("“{text}” is not a value. Examples: 3, -2.5, 1/3, +inf.")
NOT_A_VALUE_OR_BOUND = msg("“{text}” is neither a value nor a bound with ≥ or ≤. Examples: 3, -2.5, >=5, <=1/3.")
NOT_INTERVALS = msg("“{text}” is not a condition on x. Examples: x <= 3, 2 < x <= 4, x < 1 or x > 5.")
HOW_TO_TYPE_PAYOFFS = msg("Type a number for each player, in their order, with spaces between them.")
ANOTHER_NAME = msg("“{text}” speaks of another node, or of the other letter. Check it, or leave the name out.")
_NO_SUCH_NODE = msg("“{text}” is not the name of one of the nodes to choose from.")

_SIGNS = {"=>": ">=", "≥": ">=", "⩾": ">=", "=<": "<=", "≤": "<=", "⩽": "<="}
_TURNED = {">=": "<=", "<=": ">=", "<": ">", ">": "<", "=": "="}  # with the two sides swapped
_DECIMAL = r"-?[0-9]+(?:[.,][0-9]+)?"
_WITH_ITS_DECIMAL = re.compile(
    rf"(-?[0-9]+ ?/ ?[0-9]+) ?(?:\((?:[≈~=]|about|environ)? ?({_DECIMAL})\)|[≈~=] ?({_DECIMAL}))"
)
_BRACKETS = re.compile(r"(?:([^\W\d_]\w*?) ?(?:∈|in|dans) ?)?([\[\](])(.+)([\[\])])")
_BETWEEN_NAMES = re.compile(r"\s(?:and|et)\s|[\s,;·>→–—-]")
_QUOTED = re.compile(r'"((?:[^"]|"")*)"|“([^”]*)”|«\s*([^»]*?)\s*»')


class Interval(NamedTuple):
    """Some values of x. An end is None where x goes as far as values can."""

    low: Value | None
    low_included: bool
    high: Value | None
    high_included: bool

    def written(self, at_most: str, at_least: str) -> list[object]:
        """The interval as a condition on x, in pieces: `[2, "<", "x", "≤", 4]`."""
        if self.low is not None and self.low == self.high:
            return [X, "=", self.low]
        if self.high is None:
            return [X, at_least if self.low_included else ">", self.low]
        up_to: list[object] = [X, at_most if self.high_included else "<", self.high]
        if self.low is None:
            return up_to
        return [self.low, at_most if self.low_included else "<", *up_to]


ANY_X = Interval(None, False, None, False)


class _Condition(NamedTuple):
    sign: str  # Unlike a Relation's, it may be strict.
    value: Value


class OtherNames:
    """Tells which names may stand before an answer: not that of another node, nor β for α."""

    def __init__(self, tree: Tree, names: Names) -> None:
        self._tree, self._names = tree, names
        nodes = {names.shown(path).lower() for path, _ in tree.root.walk()}
        self.in_use = nodes.union(*LETTER_SPELLINGS.values())

    def own(self, path: NodePath, player: Player | None = None) -> set[str]:
        """The names that may stand before a node's value or, with a `player`, before that end of its window."""
        kind = player or self._tree.player(path)
        return {self._names.shown(path).lower(), *(() if kind is CHANCE else LETTER_SPELLINGS[kind])}

    def than(self, path: NodePath, player: Player | None = None) -> set[str]:
        return self.in_use - self.own(path, player)


def is_a_dash(text: str) -> bool:
    return text.strip() in DASHES


def parse_number(text: str, others: Collection[str] = ()) -> Value:
    """Read a number, which may be named as in `A = 3,5` or `D ≈ 1`, but not by one of the `others`."""
    match _said_in(text, others):
        case [_Condition("" | "=", value)]:
            return value
    raise _refusal(NOT_A_NUMBER, text)


def parse_value_answer(text: str, others: Collection[str] = ()) -> ValueAnswer:
    """Read `5`, `α ≥ 1` or `2 ≤ C ≤ 4`. The search never finds a strict bound, so `< 5` is refused."""
    conditions = [each for each in _said_in(text, others) if each not in ((">", -INF), ("<", INF))]
    if not conditions or any(sign in ("<", ">") for sign, _ in conditions):
        raise _refusal(NOT_A_VALUE_OR_BOUND, text)
    return tuple(Relation(Sign(sign), value) for sign, value in conditions)


def parse_payoffs(text: str, count: int, others: Collection[str] = ()) -> Payoffs:
    """Read `1 2 3` or `(1, 2, 3)`, which may be named as in `A = (1, 2, 3)`, but not by one of the `others`."""
    name, _, numbers = _tidy(text).rpartition("=")
    if name.strip() in others:
        raise _refusal(ANOTHER_NAME, text)
    with suppress(Refusal):
        if not name or (name[0].isalpha() and not re.search("[<>=]", name)):
            return payoffs_in(numbers, count)
    raise _refusal(NOT_PAYOFFS.fill(count=count), text)


def parse_relation(text: str, others: Collection[str] = ()) -> Relation:
    """Read one number, with a sign or without."""
    first, *more = parse_value_answer(text, others)
    if more:
        raise _refusal(NOT_A_NUMBER, text)
    return first


def parse_window_end(text: str, player: Player, others: Collection[str] = ()) -> Value:
    """Read α or β. α may also be written with ≥, and β with ≤."""
    match _said_in(text, others):
        case [_Condition(sign, value)] if sign in ("", "=", Sign.assuring(player)):
            return value
    raise _refusal(NOT_A_NUMBER, text)


def parse_pair(text: str) -> list[str]:
    """Cut `(3, inf)` or `[2,5 ; 4]` in two. A dash stands for both."""
    inside = text.strip("()[] ")
    mark = next((mark for mark in (";", ", ", ",", " ") if inside.count(mark) == 1), None)
    if mark is None and not is_a_dash(inside):
        raise Refusal(msg("“{text}” is not a window. Example: (3, +inf).", text=excerpt(text)))
    return [end.strip() for end in inside.split(mark)] if mark else [inside, inside]


def parse_list_of_values(text: str) -> tuple[Value | None, ...]:
    """Read `3 5 ?`, `3, 5, -`, `[3,5,2]` or `2,5 ; 3`. None stands for a question mark or a dash."""
    typed = re.sub(r"[][()]", "", re.sub(r"(?<=[])])(?=[\[(])", " ", text)).strip()
    has_decimal_commas = ";" in typed or re.search(r"(?<!,)\s", typed)  # Otherwise only commas part the values.
    words = re.split(r"(?:[\s;]|,(?![0-9]))+" if has_decimal_commas else r"[\s,]+", typed)
    return tuple(None if word in ("?", *DASHES) else parse_value(word) for word in words if word)


def parse_intervals(text: str) -> tuple[Interval, ...]:
    """Read `2 < x <= 4`, `]2 ; 4]`, `x < 1 or x > 5`, `all` or `none` as intervals, from the lowest."""
    typed = _tidy(text)
    if typed.removesuffix(" x") in WORDS_FOR_ALL:
        return (ANY_X,)
    if typed.removesuffix(" x") in WORDS_FOR_NONE:
        return ()
    intervals = []
    for part in re.split(" ?(?:or|ou|∪|u) ?", typed):
        interval = _interval(_conditions(part, lambda name: name == X))
        if interval is None:
            raise _refusal(NOT_INTERVALS, text)
        intervals.append(interval)
    return tuple(sorted(intervals, key=lambda each: -INF if each.low is None else each.low))


def _refusal(cause: Message, text: str) -> Refusal:
    return Refusal(cause.fill(text=excerpt(text.strip())))


def _tidy(text: str) -> str:
    """The text in lower case, with plain signs. `≈` is an equals sign after a name, and says nothing elsewhere."""
    if len(text) > LONGEST_ANSWER:
        return ""
    typed = " ".join(re.sub("[−–—‑‒]", "-", text.lower()).split())
    typed = re.sub("=>|=<|[≥⩾≤⩽]", lambda found: _SIGNS[found[0]], typed)
    typed = _WITH_ITS_DECIMAL.sub(_without_its_decimal, typed)
    return re.sub("[≈~]", "=", re.sub("(^|[<>=]) ?[≈~]+", r"\1", typed)).strip()


def _without_its_decimal(found: re.Match[str]) -> str:
    """Drop the decimal from an average as abgui writes it, 23/3 (≈ 7.67), if the two agree."""
    exact, near = _number(found[1]), _number(found[2] or found[3])
    is_true = exact is not None and near is not None and (near == exact or is_rounding(near, exact))
    return found[1] if is_true else found[0]


@lru_cache(maxsize=4096)  # A class writes the same few numbers over and over.
def _number(text: str) -> Value | None:
    try:
        return parse_value(re.sub("^([-+]? ?)oo$", r"\1∞", text.strip()))
    except Refusal:
        return None


def _said_in(text: str, others: Collection[str]) -> list[_Condition]:
    typed = _tidy(text)
    conditions = _conditions(typed, lambda name: name[:1].isalpha() and name not in others)
    if not conditions and _conditions(typed, lambda name: name[:1].isalpha()):
        raise _refusal(ANOTHER_NAME, text)
    return conditions


def _conditions(text: str, is_its_name: Callable[[str], bool]) -> list[_Condition]:
    """Read conditions on one thing, joined by "and". Empty if any of them cannot be read."""
    said = [_in_brackets(part, is_its_name) or _with_signs(part, is_its_name) for part in re.split(" and | et ", text)]
    return [condition for each in said for condition in each] if all(said) else []


def _with_signs(text: str, is_its_name: Callable[[str], bool]) -> list[_Condition]:
    """Read `3`, `>= 5`, `>=2 <=4` or `2 < x <= 4`. A sign that stands before the name is turned round."""
    parts = [part.strip() for part in re.split("([<>]=?|=)", text)]
    terms, signs = parts[::2], parts[1::2]
    numbers = [number for term in terms if (number := _number(term)) is not None]
    if not signs:
        return [_Condition("", number) for number in numbers]
    if len(numbers) != len(signs):
        return []
    named = [_number(term) for term in terms].index(None)
    if not (is_its_name(terms[named]) or (named == 0 and not terms[0])):
        return []
    return [
        _Condition(_TURNED[sign] if rank < named else sign, number)
        for rank, (sign, number) in enumerate(zip(signs, numbers, strict=True))
    ]


def _in_brackets(text: str, is_its_name: Callable[[str], bool]) -> list[_Condition]:
    """Read `]2 ; 4]`, `x ∈ [2,5 ; +inf[` or `(-inf, 3]`."""
    found = _BRACKETS.fullmatch(text)
    if not found or (found[1] and not is_its_name(found[1])):
        return []
    _, opening, inside, closing = found.groups()
    mark = next((mark for mark in (";", ", ", ",") if inside.count(mark) == 1), ";")
    low, _, high = map(_number, inside.partition(mark))
    if low is None or high is None:
        return []
    return [_Condition(">=" if opening == "[" else ">", low), _Condition("<=" if closing == "]" else "<", high)]


def _interval(conditions: list[_Condition]) -> Interval | None:
    """The interval that these conditions describe, where a bare value is both ends. None if an end comes twice."""
    lows = [each for each in conditions if not each.sign.startswith("<")]
    highs = [each for each in conditions if not each.sign.startswith(">")]
    if not conditions or len(lows) > 1 or len(highs) > 1:
        return None
    interval = ANY_X
    if lows and lows[0].value != -INF:
        interval = interval._replace(low=lows[0].value, low_included=lows[0].sign != ">")
    if highs and highs[0].value != INF:
        interval = interval._replace(high=highs[0].value, high_included=highs[0].sign != "<")
    return interval


class NameReader:
    """Reads the names of nodes. Letter case counts only where it tells two names apart."""

    def __init__(self, names: Iterable[tuple[str, NodePath]]) -> None:
        self._paths: dict[str, set[NodePath]] = {}
        self._in_any_case: dict[str, set[NodePath]] = {}
        for name, path in names:
            self._paths.setdefault(name, set()).add(path)
            self._in_any_case.setdefault(name.lower(), set()).add(path)
        self._lengths = sorted(set(map(len, self._paths)) - {0})
        self._may_run_together = all(len(name) == 1 for name in self._paths if name.isalnum())

    def one(self, text: str) -> NodePath:
        paths = self._called(text) or self._called(text.strip())
        if len(paths) != 1:
            raise _refusal(_NO_SUCH_NODE, text)
        return min(paths)

    def listed(self, text: str) -> list[NodePath]:
        """Read a list of names. One with spaces may go without its quotes, unless its words are names too."""
        text = text.strip()
        if text.lower() in WORDS_FOR_NO_NODE and not self._called(text):
            return []
        try:
            return self._listed(text, self._lengths)
        except Refusal:
            return self._listed(text, self._lengths[::-1])

    def _called(self, name: str) -> set[NodePath]:
        return self._paths.get(name) or self._in_any_case.get(name.lower(), set())

    def _listed(self, text: str, lengths: list[int]) -> list[NodePath]:
        paths, start = [], 0
        while start < len(text):
            if quoted := _QUOTED.match(text, start):
                name, start = quoted[quoted.lastindex or 0].replace('""', '"'), quoted.end()
            elif name := self._name_at(text, start, lengths):
                start += len(name)
            elif between := _BETWEEN_NAMES.match(text, start):
                start = between.end()
                continue
            else:
                raise _refusal(_NO_SUCH_NODE, text[start:].split()[0])
            paths.append(self.one(name))
        return paths

    def _name_at(self, text: str, start: int, lengths: list[int]) -> str:
        """The name that starts here, or "" if none does. Names of one letter may be run together."""
        for length in lengths:
            name, following = text[start : start + length], text[start + length : start + length + 1]
            if name.strip() and self._called(name) and (self._may_run_together or not following.isalnum()):
                return name
        return ""
