"""What Qt needs from a Linux system, and what to tell someone who lacks it.

The launcher uses this before anything is installed, so it needs only the standard library.
"""

import ctypes
import os
import sys

from abgui.support.message import Message, msg

# Each shared library, and its package on Debian and Ubuntu.
_LIBRARIES = {
    "libEGL.so.1": "libegl1",
    "libGL.so.1": "libgl1",
    "libglib-2.0.so.0": "libglib2.0-0",
    "libdbus-1.so.3": "libdbus-1-3",
    "libfontconfig.so.1": "libfontconfig1",
    "libX11.so.6": "libx11-6",
    "libX11-xcb.so.1": "libx11-xcb1",
    "libxkbcommon.so.0": "libxkbcommon0",
    "libxkbcommon-x11.so.0": "libxkbcommon-x11-0",
    "libxcb-cursor.so.0": "libxcb-cursor0",
    "libxcb-icccm.so.4": "libxcb-icccm4",
    "libxcb-image.so.0": "libxcb-image0",
    "libxcb-keysyms.so.1": "libxcb-keysyms1",
    "libxcb-randr.so.0": "libxcb-randr0",
    "libxcb-render.so.0": "libxcb-render0",
    "libxcb-render-util.so.0": "libxcb-render-util0",
    "libxcb-shape.so.0": "libxcb-shape0",
    "libxcb-shm.so.0": "libxcb-shm0",
    "libxcb-sync.so.1": "libxcb-sync1",
    "libxcb-util.so.1": "libxcb-util1",
    "libxcb-xfixes.so.0": "libxcb-xfixes0",
    "libxcb-xkb.so.1": "libxcb-xkb1",
}


def _loads(library: str) -> bool:
    try:
        ctypes.CDLL(library)
    except OSError:
        return False
    return True


def missing_packages() -> list[str]:
    on_linux = sys.platform == "linux"
    return [package for library, package in _LIBRARIES.items() if on_linux and not _loads(library)]


def why_no_window(details: str) -> Message:
    """What to do when Qt cannot start, given what Qt itself said."""
    if packages := missing_packages():
        return msg(
            "The window needs system libraries that are missing. On Debian or Ubuntu, install them with:\n"
            "  sudo apt-get install {packages}\nOn other systems, install the packages of similar names.",
            packages=" ".join(packages),
        )
    chosen = os.environ.get("QT_QPA_PLATFORM", "xcb")
    if sys.platform == "linux" and chosen.startswith(("xcb", "wayland")):
        return msg(
            "No display could be reached to open the window on. Start abgui from a desktop session, "
            "or connect with “ssh -X”. Commands such as “abgui solve FILE” need no display."
        )
    return msg("The window could not be opened. Qt reports: {details}", details=details)
