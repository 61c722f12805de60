"""Which files a command may replace without being told to: exports, and never somebody's work."""

import hashlib
import os
import re
from collections.abc import Iterable
from itertools import product
from pathlib import Path

from abgui.formats.disk import read_file
from abgui.formats.in_place import is_a_tree_with_more
from abgui.formats.paths import is_same_file
from abgui.formats.sheet_signs import SHEET_SUFFIX
from abgui.formats.tree_writer import SUFFIX
from abgui.support.message import Refusal, msg

_SAVED_BY_ABGUI = re.compile(rb'\s*\{\s*"format"\s*:\s*"abgui-')
_SEAL = "<!-- Made by abgui, which replaces it unless it has been edited. {digest} -->\n"


def refuse_to_replace(sources: Iterable[Path], outputs: Iterable[Path]) -> None:
    for output, source in product(outputs, sources):
        if is_same_file(output, source):
            raise Refusal(msg("{path} is the file that the tree was read from. Choose another name.", path=str(output)))


def refuse_to_lose_work(path: Path, data: bytes) -> None:
    """A tree or a sheet, known by its name or by its content, is replaced only by the same bytes.

    So is a tree that was typed with comments or notes.
    """
    there = _content(path)
    has_the_name = any(Path(name).suffix.lower() in (SUFFIX, SHEET_SUFFIX) for name in (path, os.path.realpath(path)))
    if not there or there == data:
        return
    if (
        has_the_name
        or _SAVED_BY_ABGUI.match(there)
        or (path.suffix.lower() in (".txt", ".dot") and is_a_tree_with_more(there, path.suffix))
    ):
        raise Refusal(msg("{path} already exists. Choose another name, or use --force to replace it.", path=str(path)))


def sealed(svg: bytes) -> bytes:
    """The picture with a last line that shows later whether it is still as abgui wrote it."""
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
    """Empty if there is no file. One that cannot be read is refused, since it may hold anything."""
    if not os.path.isfile(path):  # noqa: PTH113 - unlike Path.is_file, it never raises
        return b""
    try:
        return read_file(path)
    except Refusal as refusal:
        raise Refusal(msg("{source}: {cause}", source=str(path), cause=refusal.message)) from None
