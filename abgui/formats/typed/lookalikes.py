"""The forms that are not read. When a text is refused and looks like one of these, the refusal says so."""

import re
from typing import NamedTuple

from abgui.formats.typed.faults import Fault
from abgui.formats.typed.lines import Page
from abgui.support.message import Message, msg

EDGES = msg("a set of edges")
_LOOKED_AT = 20_000  # characters


class Lookalike(NamedTuple):
    name: Message  # It follows "This looks like".
    sign: str  # a pattern that gives it away


_LOOKALIKES = [
    Lookalike(msg("a LaTeX forest"), r"\\begin\{forest\}|\\Forest\b"),
    Lookalike(msg("a LaTeX qtree"), r"\\Tree\s*+\[|\[\.\S++\s"),
    Lookalike(msg("a TikZ picture"), r"\\begin\{tikzpicture\}|\\node\b|\bchild\s*+\{\s*+node\b"),
    Lookalike(msg("Prolog facts"), r"(?m)^[a-z]\w*+\([^\n]*\)\.\s++[a-z]\w*+\(|:-\s"),
    Lookalike(msg("a tree drawn with slashes"), r"(?m)^[ \t_|]*+[/\\][ \t_|/\\]*+$"),
    Lookalike(msg("constructor calls"), r"\b[A-Z][a-z]{3,}+ ++[\[(]\s*+[A-Z][a-z]{3,}+ ++[-\[(0-9]"),
    Lookalike(
        msg("a list of parents in CSV"),
        r"(?im)^\W?(?:\w++\W?[,;\t]\W?){0,3}(?:parent|père|from|source)\W?[,;\t]|[,;]parent$",
    ),
    Lookalike(
        EDGES,
        r"[{\[]\s*+(?:\(\s*+['\"]?[A-Za-z]\w*+['\"]?\s*+,\s*+['\"]?[A-Za-z]\w*+['\"]?\s*+\)[,\s]*+){2}",
    ),
    Lookalike(msg("XML"), r"(?m)^\s*+<(?:\?xml|\w++[ >][^\n]*+\n\s*+<)"),
]


def lookalike_fault(page: Page) -> Fault | None:
    for name, sign in _LOOKALIKES:
        if found := re.compile(sign).search(page.text, page.start, min(page.end, page.start + _LOOKED_AT)):
            return not_read(name, found.start())
    return None


def not_read(form: Message, offset: int) -> Fault:
    cause = msg(
        "This looks like {form}, which abgui does not read. "
        "Write the tree as a nested list, such as [[3, 5], [2, 9]], or as an outline with a line for each node."
    )
    return Fault(offset, cause.fill(form=form))
