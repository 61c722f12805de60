"""Quick refusals: a text with too many nodes is found out by counting, many times faster than by reading it.

Each pattern counts only what is sure to be a node, so that it never refuses a tree within the limit.
"""

import re
from collections.abc import Iterator
from itertools import accumulate, islice

from abgui.formats.typed.faults import Fault
from abgui.formats.typed.words import BLOCK_COMMENT
from abgui.support import progress
from abgui.support.limits import MAX_NODES, too_many_nodes
from abgui.support.message import Count, Refusal, msg

_MOST_MARKS = 10 * MAX_NODES
_COMMENT_WEIGHT = 40
_CHUNK = 2**20
_SEPARATORS_AND_DIGITS = bytes.maketrans(b"123456789\t;[({>", b"000000000 ,,,,,")

# In brackets: a number that is no key and follows none but "value", and a bracket with no name before it that opens on
# a number, on a bracket, or on a name and two numbers. Anything unusual ends the count.
_NUMBER = r"[-+]?[0-9][0-9./]*+(?:\s?/\s?[0-9]++)?+"
_BETWEEN = r"[\s,\])}]*+"
_UNCOUNTED = "|".join(
    [
        r'"value": ?',
        r'"(?:[^"\\\n]++|\\.)*+"',  # a text
        rf"[:=]\s*+(?:{_NUMBER})?",  # what another key holds
        rf"[\[({{](?![\[({{]|{_NUMBER}[\s,\])}}]|\w++ {_NUMBER} {_NUMBER}[ )])",  # a bracket that may be no node
        r"[^\W\d][\w.]*+(?![-+])[\[({]?",  # a name, with any bracket after it
        r"'\w*+'",
        rf"{_NUMBER}\s*+(?=[:=])",  # a key
        r"(?:#(?!\()|//)[^\n]*+",  # a comment
    ]
)
NODE_IN_BRACKETS = re.compile(
    rf"{_BETWEEN}(?:(?:{_UNCOUNTED}){_BETWEEN}){{0,1000}}+"
    rf"(?:(?!{_UNCOUNTED})([\[({{]|{_NUMBER}(?=[\s,\])}}]))|(?s:.*+))"
)

# In DOT: an arrow that is in no text and no comment.
_NO_ARROW = "|".join(
    [
        r"""[^-"#/<“”«]++""",
        r'"(?:[^"\\]++|\\(?s:.))*+"|[“”][^“”]*+[“”]|«[^»]*+»|<(?:[^<>]++|<[^<>]*+>)*+>',
        rf"(?:#|//)[^\n]*+|{BLOCK_COMMENT}",
        r"-(?![->])",
    ]
)
EDGE_IN_DOT = re.compile(rf"(?:{_NO_ARROW}){{0,10000}}+(?:(-[->])|(?s:.*+))")


def check_ahead(node: re.Pattern[str], text: str, start: int, end: int, base: int = 0, unseen: int = 0) -> None:
    """Refuse a text in which a pattern finds too many nodes. That is many times faster than building them.

    The pattern must match wherever its last match ended. To give up, it takes all the rest with no group.
    The text starts at `base` in the page, and has `unseen` more nodes than matches.
    """
    if end - start < 2 * MAX_NODES:
        return
    matches = node.finditer(text, start, end)
    left = MAX_NODES + 1 - unseen
    while (found := next(islice(matches, min(left, 2**15) - 1, None), None)) and found.lastindex:
        left -= min(left, 2**15)
        if not left:
            raise Fault(base + found.start(found.lastindex), too_many_nodes().message)
        progress.report(0)


def check_length(text: str) -> None:
    """Counting is a hundred times faster than scanning as far as the limit on nodes."""
    if len(text) > _MOST_MARKS and any(marks > _MOST_MARKS for marks in accumulate(_marks(text))):
        raise Refusal(
            msg("It has too many lines or items. A tree can have at most {limit} nodes.", limit=Count(MAX_NODES))
        )


def _marks(text: str) -> Iterator[int]:
    """How many line ends, separators and comments there are, piece by piece so that the count can stop early."""
    # Punctuation in quotes may be part of a name, so it is not counted then.
    has_quotes = '"' in text
    for start in range(0, len(text), _CHUNK):
        progress.report(0)
        piece = text[start : start + _CHUNK].encode("ascii", "replace")
        yield piece.count(b"\n") + (_COMMENT_WEIGHT * piece.count(b"/*") if b"*" in piece else 0)
        if not has_quotes:
            kinds = piece.translate(_SEPARATORS_AND_DIGITS)
            yield kinds.count(b",") + kinds.count(b"0 ")
