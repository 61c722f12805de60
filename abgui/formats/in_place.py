"""Whether a tree can be written over the very text that it was read from."""

import re
from collections.abc import Sequence

from abgui.formats.disk import decode
from abgui.formats.doubts import Topic
from abgui.formats.reading import read_any
from abgui.formats.tree_writer import SUFFIX
from abgui.formats.writing import write_as
from abgui.support.message import Message, Refusal, excerpt, msg

# Quoted text is matched only to be passed over.
_COMMENT_MARK = re.compile(r'"(?:[^"\\\n]|\\.)*+"|(#|//|/\*|;;|(?<!\S)[%;]|```|~~~)')
_WORD = re.compile(r"[^\W\d_]+")


def refuse_to_lose_text(data: bytes, suffix: str, shape: Sequence[int] | None) -> None:
    if lost := _lost_by_rewriting(data, suffix, shape):
        raise Refusal(msg("Writing over this file would lose {lost}. Name another output.", lost=lost))


def is_a_tree_with_more(data: bytes, suffix: str) -> bool:
    """Whether the text is a tree with something that no export has, such as a comment: so somebody typed it."""
    try:
        return bool(_lost_by_rewriting(data, suffix, None))
    except Refusal:
        return False


def _lost_by_rewriting(data: bytes, suffix: str, shape: Sequence[int] | None) -> list[Message]:
    reading = read_any(data, shape, settled=list(Topic))
    if reading.is_tree_file and suffix.lower() == SUFFIX:
        return []
    if reading.holds_more:
        return [msg("all that is not its tree")]
    rewritten, lost = write_as(reading.tree, suffix)
    text = decode(data)
    if any(found[1] for found in _COMMENT_MARK.finditer(text)):
        lost.append(msg("the comments"))
    if lost:
        return lost
    # Readers pass over what does not change the tree, such as a line “Output: 5”, or a colour in DOT.
    kept = set(_WORD.findall(decode(rewritten).casefold()))
    for word in _WORD.findall(text):
        if word.casefold() not in kept:
            return [msg("words such as “{word}”", word=excerpt(word))]
    return []
