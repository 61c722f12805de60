"""Builds rows and columns of widgets."""

from collections.abc import Sequence
from typing import NamedTuple, TypedDict, TypeVar, Unpack

from PySide6.QtWidgets import QBoxLayout, QFrame, QHBoxLayout, QLayout, QVBoxLayout, QWidget

from abgui.gui.widgets.controls import set_role

W = TypeVar("W", bound=QWidget)
B = TypeVar("B", bound=QBoxLayout)
NO_MARGINS = (0, 0, 0, 0)


class Stretch(NamedTuple):
    """Takes the room that is to spare, for what it holds or else as empty space."""

    content: QWidget | QLayout | None = None


Part = QWidget | QLayout | Stretch | int  # A number is a gap, in pixels.


class BoxStyle(TypedDict, total=False):
    on: QWidget  # the widget to lay out, if the box is not to go inside another
    margins: tuple[int, int, int, int]  # left, top, right, bottom
    spacing: int


def row(*parts: Part, **style: Unpack[BoxStyle]) -> QHBoxLayout:
    return _filled(QHBoxLayout(), parts, style)


def column(*parts: Part, **style: Unpack[BoxStyle]) -> QVBoxLayout:
    return _filled(QVBoxLayout(), parts, style)


def _filled(box: B, parts: Sequence[Part], style: BoxStyle) -> B:
    if "on" in style:
        style["on"].setLayout(box)
    if "margins" in style:
        box.setContentsMargins(*style["margins"])
    if "spacing" in style:
        box.setSpacing(style["spacing"])
    for part in parts:
        content, stretch = (part.content, 1) if isinstance(part, Stretch) else (part, 0)
        match content:
            case None:
                box.addStretch()
            case int():
                box.addSpacing(content)
            case QLayout():
                box.addLayout(content, stretch)
            case _:
                box.addWidget(content, stretch)
    return box


class Stack(QFrame):
    """Widgets one above the other, with no gaps. Fill it once it is in place: Qt restyles whatever changes parent."""

    def __init__(self, role: str = "") -> None:
        super().__init__()
        set_role(self, role)
        self._column = column(on=self, margins=NO_MARGINS, spacing=0)

    def add(self, widget: W, stretch: int = 0) -> W:
        self._column.addWidget(widget, stretch)
        return widget

    def swap_in(self, usual: QWidget, old: QWidget | None, new: QWidget | None) -> None:
        """Show `new` in the place of the usual widget, or the usual one again. `old` is what stood there."""
        if old:
            old.hide()
            old.deleteLater()
        usual.setVisible(new is None)
        if new:
            self.add(new).show()
