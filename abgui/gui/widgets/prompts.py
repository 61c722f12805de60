"""Questions, bad news and file choosers, in the user's language."""

import os
from collections.abc import Mapping
from pathlib import Path

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QDialog, QFileDialog, QMessageBox, QWidget

from abgui.explain.language import Language
from abgui.formats.sheet_signs import SHEET_SUFFIX
from abgui.formats.tree_writer import SUFFIX
from abgui.gui.widgets.controls import in_front
from abgui.support.message import Message, msg


def run(dialog: QDialog) -> bool:
    """Show a dialog until it is answered. It can be read afterwards, until control is back in the event loop."""
    accepted = bool(dialog.exec())
    dialog.deleteLater()
    return accepted


def ask(
    parent: QWidget,
    say: Language,
    headline: Message,
    details: Message,
    choices: Mapping[str, Message],
    *,
    way_out: Message | None = None,
    is_good_news: bool = False,
    loses_work: bool = False,
) -> str | None:
    """The key of the choice made, or None for Cancel. With no choices, it only tells.

    The first is the default, unless it `loses_work`.
    """
    box = QMessageBox(in_front(parent))
    box.setWindowTitle("abgui")
    box.setTextFormat(Qt.TextFormat.PlainText)
    box.setText(f"{say(headline)}\n\n{say(details)}")
    box.setIcon(QMessageBox.Icon.Information if is_good_news else QMessageBox.Icon.Warning)
    buttons = {key: box.addButton(say(words), QMessageBox.ButtonRole.AcceptRole) for key, words in choices.items()}
    escape = box.addButton(
        say(way_out or (msg("Cancel") if choices else msg("Close"))), QMessageBox.ButtonRole.RejectRole
    )
    box.setDefaultButton(escape if loses_work else next(iter(buttons.values()), escape))
    box.setEscapeButton(escape)
    run(box)
    return next((key for key, button in buttons.items() if button is box.clickedButton()), None)


def _chooser(parent: QWidget, say: Language, title: Message, folder: Path) -> QFileDialog:
    dialog = QFileDialog(in_front(parent), say(title), str(folder))
    # Qt's own French lacks these two.
    dialog.setLabelText(QFileDialog.DialogLabel.LookIn, say(msg("Folder:")))
    dialog.setLabelText(QFileDialog.DialogLabel.FileType, say(msg("File type:")))
    return dialog


def choose_folder(parent: QWidget, say: Language, title: Message, folder: Path) -> Path | None:
    dialog = _chooser(parent, say, title, folder)
    dialog.setFileMode(QFileDialog.FileMode.Directory)
    return Path(dialog.selectedFiles()[0]) if run(dialog) else None


def choose_files_to_open(parent: QWidget, say: Language, folder: Path, *, several: bool = False) -> list[Path]:
    dialog = _chooser(parent, say, msg("Add Exercises") if several else msg("Open a Tree or a Sheet"), folder)
    dialog.setFileMode(QFileDialog.FileMode.ExistingFiles if several else QFileDialog.FileMode.ExistingFile)
    patterns = f"*{SUFFIX} *{SHEET_SUFFIX} *.txt *.dot *.gv *.json *.md *.mmd *.test *.py *.c *.cpp *.java *.js *.ts"
    dialog.setOption(QFileDialog.Option.HideNameFilterDetails)
    dialog.setNameFilters([f"{say(msg('Trees, sheets and programs'))} ({patterns})", f"{say(msg('All files'))} (*)"])
    return sorted(map(Path, dialog.selectedFiles())) if run(dialog) else []


def choose_where_to_save(parent: QWidget, say: Language, title: Message, kind: Message, proposal: Path) -> Path | None:
    """A path with the suffix of `proposal`, with consent if it replaces a file."""
    dialog = _chooser(parent, say, title, proposal.parent)
    dialog.setNameFilter(f"{say(kind)} (*{proposal.suffix})")
    dialog.setAcceptMode(QFileDialog.AcceptMode.AcceptSave)
    dialog.setDefaultSuffix(proposal.suffix)
    dialog.selectFile(proposal.name)
    if not run(dialog):
        return None
    path = Path(dialog.selectedFiles()[0])
    if path.suffix.lower() == proposal.suffix:
        return path
    # Qt adds no suffix to a name with a dot in it, such as "sheet 2.1", and so has not asked about this file.
    path = path.with_name(path.name + proposal.suffix)
    return path if may_replace(parent, say, path, msg("Do you want to replace it?")) else None


def may_replace(parent: QWidget, say: Language, path: Path, question: Message) -> bool:
    """It asks only if there is something to replace."""
    if not os.path.lexists(path):
        return True
    return bool(ask(parent, say, msg("“{name}” already exists.", name=path.name), question, {"yes": msg("Replace")}))
