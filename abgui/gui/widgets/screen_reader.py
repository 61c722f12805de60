"""Telling a screen reader what has just happened."""

from collections.abc import Callable

from PySide6 import QtGui
from PySide6.QtWidgets import QWidget


def announce(widget: QWidget, words: Callable[[], str]) -> None:
    """The words are made only if someone is listening."""
    if QtGui.QAccessible.isActive():
        QtGui.QAccessible.updateAccessibility(QtGui.QAccessibleAnnouncementEvent(widget, words()))
