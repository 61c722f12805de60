"""Short typed lists: a row of leaf values, and a shape."""

import re
from contextlib import suppress

from abgui.support.message import Message, Refusal, excerpt, msg
from abgui.tree import Value
from abgui.tree.values import Payoffs, parse_value

NOT_PAYOFFS = msg("“{text}” is not {count} payoffs, one for each player.")
_PAYOFF = r"[-+−–]? ?(?:[0-9][0-9./]*+|inf|∞)"
A_TUPLE = re.compile(rf"(?<!\w)\(\s*+{_PAYOFF}(?:[\s,;]++{_PAYOFF}){{1,20}}+\s*+\)")
_DECIMAL_COMMA = re.compile(r"[^,]*[0-9],[0-9]+")
_THOUSANDS = re.compile(r"(?<![0-9.,])[0-9]{1,3}(?:[ \xa0]0[0-9]{2}|[\u202f\u2009][0-9]{3})(?![0-9])")
_SPACED = re.compile(r"(?<![0-9])[0-9]++[ \xa0\u202f\u2009]++[-+−]?[0-9]++")


def doubtful_space(text: str, start: int, end: int) -> tuple[int, Message] | None:
    """Where a space may be grouping thousands rather than separating values: `1 000`, or `2 500; 3`."""
    pattern = _SPACED if text.find(";", start, end) >= 0 else _THOUSANDS
    found = pattern.search(text, start, end)
    if not found:
        return None
    cause = msg("“{text}” could be one value or two. Remove the space, or put a semicolon in its place.")
    return found.start(), cause.fill(text=excerpt(found[0]))


def parse_row(text: str, *, decimal_comma: bool) -> list[Value]:
    """Read values apart by spaces, commas, semicolons, tabs or lines. `decimal_comma` is the user's own habit."""
    return list(map(parse_value, _words_of_a_row(text, decimal_comma)))


def parse_row_with_gaps(text: str, *, decimal_comma: bool) -> list[Value | None]:
    """Read a row in which a question mark, or the books' x, y or z, leaves a leaf empty."""
    return [
        None if word in ("?", "x", "y", "z") else parse_value(word) for word in _words_of_a_row(text, decimal_comma)
    ]


def _words_of_a_row(text: str, decimal_comma: bool) -> list[str]:
    if doubt := doubtful_space(text, 0, len(text)):
        raise Refusal(doubt[1])
    words = re.sub(r"(?<![^\s;,])([-+−–]) ", r"\1", text).replace(";", " ").split()
    with_comma = [word for word in words if "," in word]
    if with_comma and all(map(_DECIMAL_COMMA.fullmatch, with_comma)):
        if not (decimal_comma or len(words) == 1 or ";" in text or "\t" in text):
            cause = msg("“{text}” could be one value or two. For one, use a decimal point; for two, a semicolon.")
            raise Refusal(cause.fill(text=excerpt(with_comma[0])))
    elif ";" in text or (decimal_comma and any(word.endswith(",") for word in words)):
        words = [word.rstrip(",") for word in words]
    else:
        words = " ".join(words).replace(",", " ").split()
    return [word for word in words if word]


def payoffs_in(text: str, players: int) -> Payoffs:
    """Read one leaf's payoffs, as `3 8` or `(3, 8)`. Their number tells a comma between two from a decimal one."""
    inside = text.strip().removeprefix("(").removesuffix(")").removeprefix("[").removesuffix("]")
    spaced = re.sub(r"(?<![^\s;,])([-+−–]) ", r"\1", inside).replace(";", " ")
    words = [word for each in spaced.split() if (word := each.rstrip(","))]
    if len(words) != players and ";" not in inside:
        words = spaced.replace(",", " ").split()
    if len(words) != players:
        raise Refusal(NOT_PAYOFFS.fill(text=excerpt(text.strip()), count=players))
    return tuple(map(parse_value, words))


def parse_payoff_row(text: str, players: int, *, decimal_comma: bool) -> list[Payoffs]:
    """Read the payoffs of any number of leaves: each in brackets, a line for each, or all in one row."""
    if "(" in text:
        if A_TUPLE.sub("", text).strip(" \t\r\n,;"):
            return [payoffs_in(text, players)]
        return [payoffs_in(each, players) for each in A_TUPLE.findall(text)]
    lines = [line for line in text.splitlines() if line.strip()]
    with suppress(Refusal):
        return [payoffs_in(line, players) for line in lines]
    values = parse_row(text, decimal_comma=decimal_comma)
    if len(values) % players or (len(lines) > 1 and len(lines[0].split()) % players and len(lines[0].split()) > 1):
        return [payoffs_in(line, players) for line in lines]  # It refuses the first that does not fit.
    return [tuple(values[start : start + players]) for start in range(0, len(values), players)]


def parse_shape(text: str) -> list[int]:
    """How many children each node has, level by level: `3,2,2`."""
    words = re.sub(r"[,;x×*]", " ", text.lower()).split()
    if not words or not all(re.fullmatch(r"0*[1-9][0-9]{0,8}", word) for word in words):
        raise Refusal(msg("A shape is the number of children at each level, such as 3,2,2."))
    return [int(word) for word in words]
