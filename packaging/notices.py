"""The notices of the libraries in the frozen app, from the licence texts installed where it is built."""

import os
import re
import sys
import sysconfig
from collections.abc import Iterable, Iterator
from importlib import metadata
from pathlib import Path

_INTRODUCTION = """\
abgui comes with the software below, each part under its own terms.
These notices are about those parts, and not about abgui's own code.
"""

_QT = """\
Copyright (C) The Qt Company Ltd. and other contributors.

abgui uses Qt, PySide6 and Shiboken6, unmodified, under the GNU Lesser General Public License,
version 3. That licence follows, with the GNU General Public License that it builds on.

They are separate shared libraries, in the app's PySide6 and shiboken6 folders. You may replace
them with compatible versions of your own, and reverse engineer the app to debug such changes.

Their source code:
  https://download.qt.io/official_releases/qt/
  https://code.qt.io/cgit/pyside/pyside-setup.git/
The third-party code within Qt, and its licences:
  https://doc.qt.io/qt-6/licenses-used-in-qt.html
"""


def _read_first(paths: Iterable[Path], what: str) -> str:
    for path in paths:
        if path.is_file():
            return path.read_text(encoding="utf-8", errors="replace")
    raise SystemExit(f"abgui: the app cannot be built without the text of {what}. See docs/installing.md.")


def _distributions(sources: set[Path]) -> Iterator[tuple[str, str]]:
    """Each Python package that gave the app a file. Qt's come without their licence."""
    for package in sorted(metadata.distributions(), key=lambda each: each.name.lower()):
        files = [Path(str(file.locate())) for file in package.files or ()]
        if sources.isdisjoint(files) or re.match("abgui|pyside6|shiboken6", package.name, re.IGNORECASE):
            continue
        texts = [file for file in files if re.match("LICEN[CS]E|COPYING|NOTICE", file.name)]
        if not texts:
            raise SystemExit(f"abgui: {package.name} would be in the app, but has no licence text.")
        yield f"{package.name} {package.version}", "\n".join(_read_first([text], text.name) for text in texts)


def _sections(sources: set[Path]) -> Iterator[tuple[str, str]]:
    yield f"Qt and PySide6 {metadata.version('PySide6-Essentials')}", _QT
    common = Path(os.environ.get("ABGUI_LICENCES", "/usr/share/common-licenses"))
    for name in ("LGPL-3", "GPL-3", "Apache-2.0"):  # Parts of Python and of PyInstaller are under the last.
        yield name, _read_first([common / name], name)
    if any(source.name.startswith("libicu") for source in sources):
        found = [common / "ICU", *sorted(Path("/usr/share/doc").glob("libicu*/copyright"), reverse=True)]
        yield "ICU, which Qt uses", _read_first(found, "ICU's licence")
    folders = (sysconfig.get_path("stdlib"), sys.base_prefix)
    names = ("LICENSE.txt", "LICENSE_PYTHON.txt")  # The second is conda's.
    python = _read_first((Path(folder, name) for folder in folders for name in names), "Python's licence")
    yield f"Python {sys.version.split()[0]}", python
    yield from _distributions(sources)


def notices(sources: Iterable[str]) -> str:
    """For an app made of these files."""
    rule = "=" * 79
    sections = _sections({Path(source) for source in sources})
    return "\n".join([_INTRODUCTION, *(f"{rule}\n{title}\n{rule}\n\n{text}" for title, text in sections)])
