"""All the open windows, and what concerns them together: recovered work and unexpected errors."""

import os
import sys
import traceback
from collections.abc import Sequence
from functools import partial
from pathlib import Path
from types import TracebackType
from typing import TYPE_CHECKING, Any

from PySide6.QtCore import QObject, QPoint, Qt, QTimer
from PySide6.QtWidgets import QApplication, QWidget

from abgui.formats.disk import is_same_file
from abgui.formats.sheet_format import SHEET_SUFFIX, is_a_marks_file, opens_as_a_sheet
from abgui.gui.app.recovery import Copy, Recovery, abandoned_copies, offer_back
from abgui.gui.document.any_window import DocumentWindow, bring_forward
from abgui.gui.document.document import Document
from abgui.gui.document.files import Borrower, Loan
from abgui.gui.document.stored import Stored
from abgui.gui.widgets.preferences import Preferences
from abgui.gui.window.window import MainWindow
from abgui.support.message import msg
from abgui.support.progress import collector_paused, watched_by
from abgui.tree import Tree

if TYPE_CHECKING:
    from abgui.gui.sheets.window import SheetWindow


class Workspace(QObject):
    def __init__(self, preferences: Preferences) -> None:
        super().__init__()
        self._store = preferences.store
        self.appearance = preferences.appearance
        self.windows: list[MainWindow] = []
        self.sheet_windows: list[SheetWindow] = []  # The one that was last in use comes last.
        self.recoveries: dict[QWidget, Recovery] = {}
        self._reporting = False
        self._last_failure = ""

    def new_window(self) -> MainWindow:
        window = MainWindow(self.appearance, self._store)
        self._watch(window, window.document)
        window.window_wanted.connect(self._another_window)
        window.sheet_wanted.connect(self._sheet_window)
        window.example_sheet_wanted.connect(lambda: self._sheet_window().files.open_example())
        window.files.sheet_chosen.connect(partial(self._open_sheet, window))
        window.exercise_made.connect(self._add_to_a_sheet)
        self.windows.append(window)
        return window

    def _watch(self, window: DocumentWindow, document: Stored[Any]) -> None:
        self.recoveries[window] = Recovery(document)
        self.recoveries[window].failed.connect(window.host.tell)
        window.closed.connect(self._forget)

    def begin(self, file: Path | None) -> None:
        """Open the first window, on the file or else on the lesson, and offer back any recovered work."""
        with collector_paused():
            window = self.new_window()
            window.files.open_example("lesson")
        if not (file and opens_as_a_sheet(file)):
            window.show()
        if file:
            window.files.open(file)
        if self.sheet_windows:
            self._forget(window)
        else:
            window.show()
        for copy in abandoned_copies():
            self._offer(copy)

    def show_file(self, path: Path) -> None:
        """Show a file in the window that has it, or else in one that holds nobody's work."""
        if opens_as_a_sheet(path):
            active = QApplication.activeWindow()
            self._open_sheet(
                active if isinstance(active, DocumentWindow) else [*self.windows, *self.sheet_windows][0], path
            )
            return
        window = next((each for each in self.windows if each.document.path == path), None)
        if window is None:
            window = self._free_window()
            window.files.open(path)
        bring_forward(window)

    def _free_window(self) -> MainWindow:
        for window in self.windows[-1:]:
            document = window.document
            if not (document.path or document.is_modified or window.panels.page_on_top or window.files.loan):
                return window
        return self._another_window()

    def _another_window(self) -> MainWindow:
        window = self.new_window()
        window.setWindowState(Qt.WindowState.WindowNoState)
        room = window.screen().availableGeometry()
        window.resize(window.size().boundedTo(room.size() * 0.88))
        window.move(room.topLeft() + QPoint(0, 20) + QPoint(12, 12) * (1 + len(self.windows) % 3))
        window.show()
        return window

    def _sheet_window(self) -> "SheetWindow":
        from abgui.gui.sheets.trees import Desk
        from abgui.gui.sheets.window import SheetWindow

        desk = Desk(
            self.show_file, self._sheet_window, self._another_window, self._open_trees, self._lend, self._show_tree
        )
        window = SheetWindow(self.appearance, self._store, desk)
        self._watch(window, window.document)
        window.activated.connect(lambda: self.sheet_windows.sort(key=lambda each: each is window))
        self.sheet_windows.append(window)
        window.show()
        return window

    def _open_sheet(self, parent: DocumentWindow, path: Path) -> None:
        if not is_a_marks_file(path):
            self._window_on(parent, path)
        elif not os.path.lexists(sheet_path := path.with_suffix(SHEET_SUFFIX)):
            advice = msg("Marks open with their sheet. Open the sheet, then choose Marking > Add Answers or Marks.")
            parent.host.ask(msg("There is no “{name}” beside these marks.", name=sheet_path.name), advice)
        elif window := self._window_on(parent, sheet_path):
            window.marking.turn_on(path.absolute())

    def _window_on(self, parent: DocumentWindow, path: Path) -> "SheetWindow | None":
        from abgui.gui.sheets.files import read_sheet_at

        for window in self.sheet_windows:
            if window.document.path and is_same_file(window.document.path, path):
                bring_forward(window)
                return window
        if not (opened := read_sheet_at(parent.host, path)):
            return None
        window = self._sheet_window()
        window.files.show(*opened)
        return window

    def _add_to_a_sheet(self, trees: Sequence[Tree]) -> None:
        window = self.sheet_windows[-1] if self.sheet_windows else self._sheet_window()
        bring_forward(window)
        window.editor.add_trees(trees)

    def _open_trees(self) -> list[Document]:
        return [window.document for window in self.windows if not window.files.loan]

    def _lend(self, tree: Tree, loan: Loan) -> Borrower:
        return self._another_window().borrow(tree, loan)

    def _show_tree(self, tree: Tree) -> None:
        self._another_window().document.load(tree)

    def _forget(self, window: QWidget) -> None:
        self.recoveries.pop(window).stop()
        self.windows = [each for each in self.windows if each is not window]
        self.sheet_windows = [each for each in self.sheet_windows if each is not window]
        window.deleteLater()

    def _offer(self, copy: Copy) -> None:
        work = offer_back([*self.windows, *self.sheet_windows][0], self.appearance.say, copy)
        if isinstance(work, Tree):
            window = self._free_window()
            self.recoveries[window].adopt(copy)
            window.document.load(work, copy.origin(), unsaved=True)
        elif work:
            sheet_window = self._sheet_window()
            self.recoveries[sheet_window].adopt(copy)
            sheet_window.document.load(work, copy.origin(), unsaved=True)

    def make_safe(self) -> bool:
        """Write every window's recovery copy now. False if one could not be."""
        with watched_by(None):  # No event may come in between, and nothing may cancel it.
            written = [recovery.write_now() for recovery in self.recoveries.values()]
        return all(written)

    def on_failure(self, kind: type[BaseException], error: BaseException, trace: TracebackType | None) -> None:
        """For `sys.excepthook`: the work is put somewhere safe first, and the app goes on."""
        sys.__excepthook__(kind, error, trace)
        details = "".join(traceback.format_exception(kind, error, trace))
        if self._reporting or details == self._last_failure:  # A fault in painting would come back for ever.
            return
        self._reporting, self._last_failure = True, details
        safe = self.make_safe()

        def report() -> None:
            from abgui.gui.dialogs.failure import show_failure

            show_failure(QApplication.activeWindow(), self.appearance.say, details, safe)
            self._reporting = False
            QTimer.singleShot(3000, self, self._listen_again)

        QTimer.singleShot(0, self, report)

    def _listen_again(self) -> None:
        self._last_failure = ""
