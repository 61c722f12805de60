"""Short typed lists: a row of leaf values, and a shape."""

import re

from abgui.core.message import Refusal, excerpt, msg
from abgui.core.values import Value, parse_value

_DECIMAL_COMMA = re.compile(r"[^,]*[0-9],[0-9]+")


def parse_row(text: str, *, decimal_comma: bool) -> list[Value]:
    """Values apart by spaces, commas, semicolons, tabs or lines. `decimal_comma` is the reader's own habit."""
    words = re.sub(r"(?<![^\s;,])([-+−–]) ", r"\1", text).replace(";", " ").split()
    with_comma = [word for word in words if "," in word]
    if with_comma and all(map(_DECIMAL_COMMA.fullmatch, with_comma)):
        if not (decimal_comma or len(words) == 1 or ";" in text or "\t" in text):
            raise Refusal(
                msg(
                    "“{text}” could be one value or two. Put semicolons between the values, or use a decimal point.",
                    text=excerpt(with_comma[0]),
                )
            )
    elif ";" in text or (decimal_comma and any(word.endswith(",") for word in words)):
        words = [word.rstrip(",") for word in words]
    else:
        words = " ".join(words).replace(",", " ").split()
    return [parse_value(word) for word in words if word]


def parse_shape(text: str) -> list[int]:
    """How many children each node has, level by level: `3,2,2`."""
    words = re.sub(r"[,;x×*]", " ", text.lower()).split()
    if not words or not all(re.fullmatch(r"0*[1-9][0-9]{0,8}", word) for word in words):
        raise Refusal(msg("A shape is the number of children at each level, such as 3,2,2."))
    return [int(word) for word in words]
