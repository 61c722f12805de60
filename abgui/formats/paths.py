"""Questions about files and folders. One that is missing or out of reach gets an answer too, not an error."""

import os
import unicodedata
from pathlib import Path


def names_in(folder: Path) -> list[str]:
    """Sorted. A folder that is missing or out of reach has none."""
    try:
        return sorted(path.name for path in folder.iterdir())
    except OSError:
        return []


def can_enter(folder: Path) -> bool:
    try:
        os.scandir(folder).close()
    except OSError:
        return False
    return True


def is_same_file(one: Path, other: Path) -> bool:
    """Whether writing one would replace the other: through a link, or on a disk where names ignore case."""
    try:
        first, second = os.path.realpath(one), os.path.realpath(other)
        # Names are compared too, since some network disks give every file the same number.
        return first == second or (folded(first) == folded(second) and one.samefile(other))
    except OSError:
        return False


def folded(name: str) -> str:
    """As a disk that ignores case sees it."""
    return unicodedata.normalize("NFC", name).casefold()
