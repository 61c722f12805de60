"""What a window offers to the work done in it: questions, file choosers, progress, and a word in passing."""

import os
from collections.abc import Callable, Mapping, Sequence
from functools import partial
from pathlib import Path
from typing import TypeVar

from PySide6 import QtCore, QtGui, QtWidgets  # Their classes are built when first named, which slows the start.
from PySide6.QtCore import QObject, Qt, QTimer, Signal
from PySide6.QtWidgets import QDialog, QFrame, QMessageBox, QPushButton, QWidget

from abgui.explain.language import Language
from abgui.formats.sheet_format import MARKS_SUFFIX, SHEET_SUFFIX
from abgui.formats.tree_writer import SUFFIX
from abgui.gui.widgets.busy import Busy
from abgui.gui.widgets.controls import AfterResize, in_front, menu_text, plain_label, set_role
from abgui.gui.widgets.layouts import Stretch, column, row
from abgui.gui.widgets.preferences import Appearance
from abgui.support.message import Message, Refusal, excerpt, msg

T = TypeVar("T")

_MILLISECONDS, _MILLISECONDS_WITH_FILES = 5000, 20_000  # that a notice stays
_OPENABLE = f"{SUFFIX} {SHEET_SUFFIX} {MARKS_SUFFIX} .txt .dot .gv .json .md .mmd .test .py .c .cpp .java .js .ts"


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
    """Show a message box, and give the key of the choice made, or None for Cancel. With no choices, it only tells.

    The first choice is the default, unless it `loses_work`.
    """
    box = QMessageBox(in_front(parent))
    box.setWindowTitle("abgui")
    box.setTextFormat(Qt.TextFormat.PlainText)
    box.setText(f"{say(headline)}\n\n{say(details)}")
    box.setIcon(QMessageBox.Icon.Information if is_good_news else QMessageBox.Icon.Warning)
    buttons = {
        key: box.addButton(menu_text(say(words)), QMessageBox.ButtonRole.AcceptRole) for key, words in choices.items()
    }
    escape = box.addButton(
        say(way_out or (msg("Cancel") if choices else msg("Close"))), QMessageBox.ButtonRole.RejectRole
    )
    box.setDefaultButton(escape if loses_work else next(iter(buttons.values()), escape))
    box.setEscapeButton(escape)
    run(box)
    return next((key for key, button in buttons.items() if button is box.clickedButton()), None)


class Host(QObject):
    told = Signal(Message, list)  # with the files that it offers to open

    def __init__(self, window: QWidget, appearance: Appearance) -> None:
        super().__init__(window)
        self.window = window
        self.appearance = appearance
        self.busy = Busy(window, appearance)

    @property
    def say(self) -> Language:
        return self.appearance.say

    def tell(self, message: Message, files: Sequence[Path] = ()) -> None:
        """Say something that needs no answer, in the corner of the window."""
        self.told.emit(message, list(files))

    def open_outside(self, path: Path) -> None:
        """Open a file in the program that the system has for its type."""
        if not QtGui.QDesktopServices.openUrl(QtCore.QUrl.fromLocalFile(path)):
            self.ask(msg("No program could open “{name}”.", name=path.name), msg("The file is {path}", path=str(path)))

    def ask(self, headline: Message, details: Message, **choices: Message) -> str | None:
        return ask(self.window, self.say, headline, details, choices)

    def report(self, headline: Message, lines: Sequence[Message]) -> None:
        """Say how some work went. Lines to be read, however many, come in a box that scrolls."""
        if not lines:
            self.tell(headline)
            return
        dialog = QDialog(self.window)
        dialog.setWindowTitle("abgui")
        text = QtWidgets.QPlainTextEdit("\n\n".join(map(self.say, lines)), readOnly=True, tabChangesFocus=True)
        close = QPushButton(self.say(msg("Close")), default=True)
        close.clicked.connect(dialog.accept)
        column(
            plain_label(self.say(headline), "title"), text, row(Stretch(), close), on=dialog, margins=(16, 16, 16, 14)
        )
        dialog.resize(640, 380)
        close.setFocus()
        run(dialog)

    def attempt(self, doing: Message, work: Callable[[], T], failure: Message) -> T | None:
        """Do work with progress. None if it is cancelled, or refused, which is then explained under `failure`."""
        try:
            return self.busy.run(doing, work)
        except Refusal as refusal:
            self.ask(failure, refusal.message)
            return None

    def choose_folder(self, title: Message, folder: Path) -> Path | None:
        dialog = self._chooser(title, folder)
        dialog.setFileMode(dialog.FileMode.Directory)
        return Path(dialog.selectedFiles()[0]) if run(dialog) else None

    def choose_files_to_open(self, folder: Path, *, several: bool = False) -> list[Path]:
        title = msg("Add Exercises") if several else msg("Open a Tree or a Sheet")
        return self.choose_files(title, msg("Trees, sheets and programs"), _OPENABLE.split(), folder, several=several)

    def choose_files(
        self,
        title: Message,
        kind: Message,
        suffixes: Sequence[str],
        folder: Path,
        *,
        several: bool = False,
        may_be_new: bool = False,
    ) -> list[Path]:
        dialog = self._chooser(title, folder)
        modes = dialog.FileMode
        dialog.setFileMode(modes.AnyFile if may_be_new else modes.ExistingFiles if several else modes.ExistingFile)
        if may_be_new:  # The systems' own choosers take a new name only when saving.
            dialog.setAcceptMode(dialog.AcceptMode.AcceptSave)
            dialog.setOption(dialog.Option.DontConfirmOverwrite)
            dialog.setLabelText(dialog.DialogLabel.Accept, self.say(msg("Use")))
        dialog.setOption(dialog.Option.HideNameFilterDetails)
        patterns = " ".join(f"*{suffix}" for suffix in suffixes)
        dialog.setNameFilters([f"{self.say(kind)} ({patterns})", f"{self.say(msg('All files'))} (*)"])
        return sorted(map(Path, dialog.selectedFiles())) if run(dialog) else []

    def choose_where_to_save(self, title: Message, kind: Message | str, proposal: Path) -> Path | None:
        """Ask for a path with the suffix of `proposal`, and for consent if it would replace a file."""
        dialog = self._chooser(title, proposal.parent)
        dialog.setNameFilter(f"{self.say(kind)} (*{proposal.suffix})")
        dialog.setAcceptMode(dialog.AcceptMode.AcceptSave)
        dialog.setDefaultSuffix(proposal.suffix)
        dialog.selectFile(proposal.name)
        if not run(dialog):
            return None
        path = Path(dialog.selectedFiles()[0])
        if path.suffix.lower() == proposal.suffix:
            return path
        # Qt adds no suffix to a name with a dot in it, such as "sheet 2.1", and so has not asked about this file.
        path = path.with_name(path.name + proposal.suffix)
        return path if self.may_replace(path, msg("Do you want to replace it?")) else None

    def may_replace(self, path: Path, question: Message) -> bool:
        """True if there is no such file, or if the user agrees to replace it."""
        if not os.path.lexists(path):
            return True
        return bool(self.ask(msg("“{name}” already exists.", name=path.name), question, yes=msg("Replace")))

    def _chooser(self, title: Message, folder: Path) -> "QtWidgets.QFileDialog":
        dialog = QtWidgets.QFileDialog(in_front(self.window), self.say(title), str(folder))
        # Qt's own French lacks these two.
        dialog.setLabelText(dialog.DialogLabel.LookIn, self.say(msg("Folder:")))
        dialog.setLabelText(dialog.DialogLabel.FileType, self.say(msg("File type:")))
        return dialog


def open_label(path: Path) -> Message:
    return msg("Open “{name}”", name=excerpt(path.name))


class Notice(QFrame):
    """A word in the corner of a view, which soon goes. After an export, it offers to open the files."""

    def __init__(self, view: QWidget, host: Host) -> None:
        super().__init__(view)
        self._view, self._host = view, host
        set_role(self, "bubble")
        self._words = plain_label(wrap=True)
        self.buttons: list[QPushButton] = []
        self._column = column(self._words, on=self, margins=(12, 8, 12, 8))
        self.hide()
        self._timer = QTimer(self, singleShot=True)
        self._timer.timeout.connect(self._time_out)
        AfterResize(view, self._place)
        host.told.connect(self._tell)

    def text(self) -> str:
        return self._words.text()

    def _tell(self, message: Message, files: Sequence[Path]) -> None:
        for button in self.buttons:
            button.hide()
            button.deleteLater()
        self.buttons = [QPushButton(menu_text(self._host.say(open_label(path)))) for path in files]
        for button, path in zip(self.buttons, files, strict=True):
            button.setFocusPolicy(Qt.FocusPolicy.TabFocus)
            button.setAutoDefault(True)  # so that Enter presses it
            button.clicked.connect(partial(self._host.open_outside, path))
            if len(files) == 1:  # Otherwise the other file may be wanted too.
                button.clicked.connect(self.hide)
            self._column.addWidget(button)
            button.show()
        self._words.setText(self._host.say(message))
        self._place()
        self.show()
        self.raise_()
        self._timer.start(_MILLISECONDS_WITH_FILES if files else _MILLISECONDS)

    def _time_out(self) -> None:
        if self.buttons and (self.underMouse() or any(button.hasFocus() for button in self.buttons)):
            self._timer.start(_MILLISECONDS)
        else:
            self.hide()

    def _place(self) -> None:
        self.ensurePolished()
        room = self._view.width()
        width = min(self.fontMetrics().horizontalAdvance(self.text()) + 40, max(240, room // 2 - 100))
        width = max(width, self.minimumSizeHint().width())
        self.setGeometry(room - width - 10, 10, width, self.heightForWidth(width))
