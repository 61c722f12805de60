"""The dialog for an error that nobody expected."""

import platform

import PySide6
from PySide6.QtWidgets import QApplication, QDialog, QDialogButtonBox, QPlainTextEdit, QWidget

from abgui import __version__
from abgui.explain.language import Language
from abgui.gui.widgets.controls import plain_label
from abgui.gui.widgets.host import run
from abgui.gui.widgets.layouts import column
from abgui.support.message import msg


def show_failure(parent: QWidget | None, say: Language, details: str, safe: bool) -> None:
    details = f"abgui {__version__}, PySide {PySide6.__version__}, {platform.platform()}\n\n{details}"
    dialog = QDialog(parent)
    dialog.setWindowTitle(say(msg("Unexpected Error")))
    if safe:
        advice = msg(
            "abgui ran into an unexpected error. Any unsaved work is in a recovery copy, and you can carry on."
        )
    else:
        advice = msg("abgui ran into an unexpected error, and could not make a recovery copy. Save your work now.")
    buttons = QDialogButtonBox()
    copy = buttons.addButton(say(msg("Copy the Details")), QDialogButtonBox.ButtonRole.ActionRole)
    copy.clicked.connect(lambda: QApplication.clipboard().setText(details))
    buttons.addButton(say(msg("Close")), QDialogButtonBox.ButtonRole.RejectRole).setDefault(True)
    buttons.rejected.connect(dialog.reject)
    text = QPlainTextEdit(details, readOnly=True, tabChangesFocus=True)
    column(plain_label(say(advice), wrap=True), text, buttons, on=dialog)
    dialog.resize(640, 380)
    run(dialog)
