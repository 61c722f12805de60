"""File names as the user meant them, where no shell has expanded them.

On Windows click would expand every argument, so that `tree[1].txt` read `tree1.txt` and `%OS%` in a title was
replaced. That is turned off. Only file names are expanded, and only `*`, `?` and a leading `~`.
"""

import glob
import os
import re

import click

from abgui.cli.usage import Misuse
from abgui.support.message import msg

SHELL_EXPANDS = os.name != "nt"


def with_home(name: str) -> str:
    if SHELL_EXPANDS or not re.match(r"~(?:[\\/]|\Z)", name):
        return name
    return os.path.expanduser(name)  # noqa: PTH111 - a Path would respell the rest of the name


def matching(name: str) -> list[str]:
    """Expand * and ?, which no name on Windows can hold, so that they are always wildcards. Brackets never are."""
    name = with_home(name)
    if SHELL_EXPANDS or not re.search(r"[*?]", name):
        return [name]
    return sorted(glob.glob(name.replace("[", "[[]"), recursive=True)) or [name]  # noqa: PTH207 - it may be absolute


def one_file(_: click.Context, __: click.Parameter, name: str | None) -> str | None:
    if name is None:
        return None
    first, *others = matching(name)
    if others:
        raise Misuse(msg("{name} matches several files, and this command takes one.", name=name))
    return first


def all_files(_: click.Context, __: click.Parameter, names: tuple[str, ...]) -> list[str]:
    return [found for name in names for found in matching(name)]
