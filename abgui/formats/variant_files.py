"""A set of variants as files in a folder."""

from collections.abc import Sequence
from pathlib import Path

from abgui.core.tree import Tree
from abgui.formats.disk import make_folder, write_files
from abgui.formats.tree_writer import SUFFIX, write_tree


def variant_paths(folder: Path, count: int) -> list[Path]:
    """Numbered so that they sort in order."""
    digits = max(2, len(str(count)))
    return [folder / f"variant-{number:0{digits}}{SUFFIX}" for number in range(1, count + 1)]


def write_variants(folder: Path, trees: Sequence[Tree]) -> None:
    make_folder(folder)
    write_files(dict(zip(variant_paths(folder, len(trees)), map(write_tree, trees), strict=True)))
