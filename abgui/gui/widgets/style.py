"""Dresses the widgets and their icons in a theme."""

from functools import cache
from string import Template

from PySide6.QtCore import QByteArray, Qt
from PySide6.QtGui import QColor, QIcon, QPainter, QPalette, QPixmap
from PySide6.QtSvg import QSvgRenderer
from PySide6.QtWidgets import QApplication

from abgui.drawing.theme import Theme
from abgui.resources import resource

Role = QPalette.ColorRole


def apply_theme(theme: Theme) -> None:
    application = QApplication.instance()
    assert isinstance(application, QApplication)
    sheet = Template(resource("window.qss").read_text(encoding="utf-8")).substitute(theme._asdict())
    if application.styleSheet() == sheet:
        return
    palette = QPalette(QColor(theme.chrome))
    for colour, roles in (
        (theme.paper, (Role.Base, Role.Button, Role.HighlightedText, Role.ToolTipBase)),
        (theme.chrome, (Role.Window, Role.AlternateBase)),
        (theme.ink, (Role.WindowText, Role.Text, Role.ButtonText, Role.ToolTipText)),
        (theme.max, (Role.Highlight, Role.Link, Role.Accent)),
        (theme.muted, (Role.PlaceholderText,)),
    ):
        for role in roles:
            palette.setColor(role, QColor(colour))
    for role in (Role.WindowText, Role.Text, Role.ButtonText):
        palette.setColor(QPalette.ColorGroup.Disabled, role, QColor(theme.faded))

    application.setPalette(palette)
    application.setStyleSheet(sheet)


@cache
def icon(name: str, colour: str, disabled: str | None = None) -> QIcon:
    drawing = resource("icons", f"{name}.svg").read_text(encoding="utf-8")
    result = QIcon()
    # The large size is for the window's own icon, which has no colour to fill in, and for screens with small pixels.
    is_fine = not colour or any(screen.devicePixelRatio() > 1 for screen in QApplication.screens())
    for mode, ink in ((QIcon.Mode.Normal, colour), (QIcon.Mode.Disabled, disabled or colour)):
        renderer = QSvgRenderer(QByteArray(drawing.replace("currentColor", ink).encode()))
        for size in (20, 60) if is_fine else (20,):
            pixmap = QPixmap(size, size)
            pixmap.fill(Qt.GlobalColor.transparent)
            with QPainter(pixmap) as painter:
                renderer.render(painter)
            result.addPixmap(pixmap, mode)
    return result
