"""A set of variants as files in a folder."""

import re
from collections.abc import Sequence
from pathlib import Path

from abgui.formats.disk import make_folder, names_in, write_files
from abgui.formats.replacing import refuse_to_lose_work
from abgui.formats.tree_writer import SUFFIX, write_tree
from abgui.support.message import Message, msg_n, some_of
from abgui.tree import Tree

_VARIANT = re.compile(rf"variant-[0-9]+{re.escape(SUFFIX)}")
_MOST_NAMED = 12


def variant_paths(folder: Path, count: int) -> list[Path]:
    """Name the files of this many variants, numbered so that they sort in order."""
    digits = max(2, len(str(count)))
    return [folder / f"variant-{number:0{digits}}{SUFFIX}" for number in range(1, count + 1)]


def write_variants(folder: Path, trees: Sequence[Tree], *, force: bool) -> Message | None:
    """Write a file for each tree. Return a warning if an earlier set's are left, which would pass for this one's."""
    paths = variant_paths(folder, len(trees))
    files = list(zip(paths, map(write_tree, trees), strict=True))
    if not force:
        for path, data in files:
            refuse_to_lose_work(path, data)
    make_folder(folder)
    write_files(files)
    written = {path.name for path in paths}
    older = [name for name in names_in(folder) if _VARIANT.fullmatch(name) and name not in written]
    if not older:
        return None
    return msg_n(
        "{names} is left from an earlier set. Remove it before you make a worksheet from this folder.",
        "{names} are left from an earlier set. Remove them before you make a worksheet from this folder.",
        len(older),
        names=some_of(list(older[:_MOST_NAMED]), len(older)),
    )
