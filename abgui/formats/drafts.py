"""The temporary files that are written beside a file before they replace it, and clearing those of a killed process.

A batch of drafts has a guard file, which its writer keeps locked. The system drops the lock however the writer ends,
so a guard that can be taken is abandoned, whatever its age and whichever machine made it.
"""

import os
import re
import sys
from contextlib import suppress
from pathlib import Path
from typing import BinaryIO

from abgui.formats.paths import names_in

_GUARD = re.compile(r"(\.abgui-[0-9a-f]{12})\.tmp")


class Drafts:
    """One batch, in one folder. Closing it removes whatever is left of it."""

    def __init__(self, folder: Path) -> None:
        clear_abandoned(folder)
        self._folder, self._stem = folder, f".abgui-{os.urandom(6).hex()}"
        self._paths: list[Path] = []
        self._guard_path = folder / f"{self._stem}.tmp"
        self._guard = self._guard_path.open("xb")
        with suppress(OSError):  # On a disk with no locks, nobody else can take it either.
            _lock(self._guard)

    def new_path(self) -> Path:
        self._paths.append(self._folder / f"{self._stem}-{len(self._paths)}.tmp")
        return self._paths[-1]

    def close(self) -> None:
        self._guard.close()
        for path in (*self._paths, self._guard_path):
            with suppress(OSError):
                path.unlink()


def clear_abandoned(folder: Path) -> None:
    names = names_in(folder)
    for guard in filter(None, map(_GUARD.fullmatch, names)):
        with suppress(OSError):  # Its writer is alive, or it is somebody else's.
            _remove_guard(folder / guard[0])
            for name in names:
                if re.fullmatch(re.escape(guard[1]) + r"-[0-9]+\.tmp", name):
                    (folder / name).unlink()


def _remove_guard(path: Path) -> None:
    with path.open("r+b") as guard:
        _lock(guard)
    path.unlink()


def _lock(guard: BinaryIO) -> None:
    """Windows needs none: there, a file that is open cannot be removed."""
    if sys.platform != "win32":
        import fcntl

        fcntl.flock(guard, fcntl.LOCK_EX | fcntl.LOCK_NB)
