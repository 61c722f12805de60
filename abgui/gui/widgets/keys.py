"""Keys as they are on this system's keyboard."""

import sys
from typing import NamedTuple

from PySide6.QtGui import QKeySequence

ON_A_MAC = sys.platform == "darwin"


def key_name(keys: str) -> str:
    """As menus write it: Ctrl+T is ⌘T on a Mac, and Shift is Maj in French."""
    return QKeySequence(keys).toString(QKeySequence.SequenceFormat.NativeText)


def with_enter(modifiers: str) -> list[str]:
    """Qt has two Enter keys, and the first is the one named. Its French name for the main one reads as Backspace."""
    return or_on_a_laptop(f"{modifiers}+Enter", f"{modifiers}+Return")


def or_on_a_laptop(usual: str, compact: str) -> list[str]:
    """Both work everywhere. The first is the one named, and most Macs lack the usual one."""
    return [compact, usual] if ON_A_MAC else [usual, compact]


class KeyRow(NamedTuple):
    does: str
    keys: str


class KeyGroup(NamedTuple):
    """A section of the page of keys."""

    heading: str
    rows: list[KeyRow]
