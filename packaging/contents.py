"""Which of the files that PyInstaller finds go into the frozen app."""

import re
import sys
from importlib.metadata import distribution
from pathlib import Path, PurePath

from abgui.explain.language import LOCALES

# The only format that Pillow writes is GIF. The rest is for networks, terminals and development.
UNUSED_MODULES = [
    *("PySide6.QtNetwork", "PySide6.QtDBus", "PySide6.QtOpenGL"),
    *("PIL._avif", "PIL._webp", "PIL._imagingcms", "PIL._imagingft", "PIL._imagingtk", "PIL.ImageQt"),
    *("ssl", "_ssl", "_hashlib", "readline", "curses", "tkinter", "sqlite3", "_uuid"),
    *("numpy", "setuptools", "packaging", "typing_extensions", "pydoc", "unittest", "multiprocessing"),
]

# For each kind of Qt plug-in that is kept, words of which its file name must have one.
_PLUGINS = {
    "platforms": ("xcb", "wayland", "offscreen", "windows", "cocoa"),
    "platforminputcontexts": ("compose", "ibus"),  # Dead keys, as in “ê”.
    "platformthemes": ("xdgdesktopportal",),
    "wayland-shell-integration": ("xdg-shell",),
    "wayland-decoration-client": ("adwaita", "bradient"),
    "imageformats": ("svg",),
    "iconengines": ("svg",),
    "printsupport": ("cups",),
    "styles": ("windows", "mac"),
}
# Libraries that only the other plug-ins need.
_UNUSED_LIBRARY = re.compile(r"Qt6?(Network|Qml|Quick|Pdf|VirtualKeyboard|Egl|WlShell)|opengl32sw")


def _is_the_systems(source: Path) -> bool:
    """Linux's own libraries must match its fonts and drivers, so they are depended on rather than copied."""
    ours = {"site-packages", "lib-dynload"} & set(source.parts) or source.name.startswith("libpython")
    return sys.platform == "linux" and ".so" in source.suffixes and not ours


def is_needed(name: str, source: str, kind: str) -> bool:
    """For an entry of one of PyInstaller's tables."""
    path = PurePath(name)
    if path.parent.parent.name == "plugins":
        return any(word in path.name for word in _PLUGINS.get(path.parent.name, ()))
    if path.suffix == ".qm":
        return path.stem in {f"qtbase_{code}" for code in LOCALES}
    return not (_UNUSED_LIBRARY.search(name) or (kind == "BINARY" and _is_the_systems(Path(source))))


def oldest_macos() -> str:
    """The least version that the bundled Qt runs on, which the tag of its wheel gives."""
    tag = re.search(r"macosx_([0-9]+)_([0-9]+)", distribution("PySide6-Essentials").read_text("WHEEL") or "")
    if not tag:
        raise SystemExit("abgui: the installed Qt does not say which macOS it needs.")
    return f"{tag[1]}.{tag[2]}"
