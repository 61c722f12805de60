"""Which files a command may replace without being told to: exports, and never somebody's work."""

import hashlib
import os
import re
from collections.abc import Iterable, Sequence
from itertools import product
from pathlib import Path

from abgui.formats.disk import decode, is_same_file, read_file
from abgui.formats.doubts import DoubtKind
from abgui.formats.reading import read_any
from abgui.formats.sheet_format import MARKS_SUFFIX, SHEET_SUFFIX
from abgui.formats.tree_writer import SUFFIX
from abgui.formats.writing import write_as
from abgui.support.message import Message, Refusal, excerpt, msg

# Quoted text is matched only to be passed over.
_COMMENT_MARK = re.compile(r'"(?:[^"\\\n]|\\.)*+"|(#|//|/\*|;;|(?<!\S)[%;]|```|~~~)')
_WORD = re.compile(r"[^\W\d_]+")

_SAVED_BY_ABGUI = re.compile(rb'\s*\{\s*"format"\s*:\s*"abgui-')
_SEAL = "<!-- Made by abgui, which replaces it unless it has been edited. {digest} -->\n"


def refuse_to_replace(sources: Iterable[Path], outputs: Iterable[Path]) -> None:
    for output, source in product(outputs, sources):
        if is_same_file(output, source):
            raise Refusal(msg("{path} is the file that the tree was read from. Choose another name.", path=str(output)))


def refuse_to_lose_work(path: Path, data: bytes) -> None:
    """Trees, sheets and marks, known by their names or by their content, are replaced only by the same bytes.

    So is a tree that was typed with comments or notes.
    """
    there = _content(path)
    has_the_name = any(
        Path(name).suffix.lower() in (SUFFIX, SHEET_SUFFIX, MARKS_SUFFIX) for name in (path, os.path.realpath(path))
    )
    if not there or there == data:
        return
    could_be_typed = path.suffix.lower() in (".txt", ".dot")
    if has_the_name or _SAVED_BY_ABGUI.match(there) or (could_be_typed and _is_a_tree_with_more(there, path.suffix)):
        raise Refusal(msg("{path} already exists. Choose another name, or use --force to replace it.", path=str(path)))


def refuse_to_lose_text(data: bytes, suffix: str, shape: Sequence[int] | None) -> None:
    if lost := _lost_by_rewriting(data, suffix, shape):
        raise Refusal(msg("Writing over this file would lose {lost}. Name another output.", lost=lost))


def _is_a_tree_with_more(data: bytes, suffix: str) -> bool:
    """Whether the text is a tree with something that no export has, such as a comment: so somebody typed it."""
    try:
        return bool(_lost_by_rewriting(data, suffix, None))
    except Refusal:
        return False


def _lost_by_rewriting(data: bytes, suffix: str, shape: Sequence[int] | None) -> list[Message]:
    read = read_any(data, shape, settled=list(DoubtKind))
    if read.is_tree_file and suffix.lower() == SUFFIX:
        return []
    if read.holds_more:
        return [msg("all that is not its tree")]
    rewritten, lost = write_as(read.tree, suffix)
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


def sealed(svg: bytes) -> bytes:
    """Add to a picture a last line that shows later whether it is still as abgui wrote it."""
    return svg + _SEAL.format(digest=hashlib.sha256(svg).hexdigest()[:16]).encode()


def refuse_unless_sealed(path: Path, beside: Path) -> None:
    """A file that goes `beside` an export was not named by the user, so it replaces only one of its own kind."""
    there = _content(path)
    without_its_last_line = b"".join(there.splitlines(keepends=True)[:-1])
    if there and there != sealed(without_its_last_line):
        said = msg(
            "The figure of {document} would replace {path}, which has been edited or comes from elsewhere. "
            "Choose another name, or use --force to replace it."
        )
        raise Refusal(said.fill(document=str(beside), path=str(path)))


def _content(path: Path) -> bytes:
    """Read what is at a path, if anything. A file that cannot be read is refused, since it may hold anything."""
    if not os.path.isfile(path):  # noqa: PTH113 - unlike Path.is_file, it never raises
        return b""
    try:
        return read_file(path)
    except Refusal as refusal:
        raise Refusal(msg("{source}: {cause}", source=str(path), cause=refusal.message)) from None
