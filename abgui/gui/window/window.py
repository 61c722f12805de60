"""The main window. It only wires the parts together."""

from pathlib import Path
from typing import TYPE_CHECKING

from PySide6.QtCore import QPoint, QSettings, QTimer, Signal
from PySide6.QtGui import QCloseEvent, QDragEnterEvent, QDropEvent
from PySide6.QtWidgets import QMainWindow

from abgui.explain.steps import step_text
from abgui.gui.canvas.canvas import Canvas
from abgui.gui.dialogs.export_runner import ExportRunner
from abgui.gui.document.any_window import dropped_files, set_title
from abgui.gui.document.clipboard import Clipboard
from abgui.gui.document.document import Document
from abgui.gui.document.editor import Editor
from abgui.gui.document.files import Files
from abgui.gui.document.loan import Borrower, Loan
from abgui.gui.document.lookahead import Lookahead
from abgui.gui.document.playback import Playback
from abgui.gui.document.recent_files import RecentFiles
from abgui.gui.panels.conventions import ConventionsButton
from abgui.gui.widgets.actions import Actions, Menu
from abgui.gui.widgets.appearance import Appearance
from abgui.gui.widgets.busy import Busy
from abgui.gui.widgets.controls import announce
from abgui.gui.widgets.style import icon
from abgui.gui.widgets.waiting_input import waiting_input
from abgui.gui.window.layout import Panels
from abgui.gui.window.menus.context import CONTEXT_MENUS
from abgui.gui.window.menus.edit import edit_menu
from abgui.gui.window.menus.exercises import exercises_menu
from abgui.gui.window.menus.export import export_menu
from abgui.gui.window.menus.file import file_menu
from abgui.gui.window.menus.help import help_menu
from abgui.gui.window.menus.solve import lookahead_items, solve_menu
from abgui.gui.window.menus.tree import level_and_leaf_items, node_items, order_items, tree_menu
from abgui.gui.window.menus.view import view_menu
from abgui.tree.tree import Tree

if TYPE_CHECKING:
    from abgui.formats.doubts import Unsettled
    from abgui.gui.dialogs.exporting import Exporting
    from abgui.gui.dialogs.ordering import Ordering
    from abgui.gui.practice.practice import Practice


class MainWindow(QMainWindow):
    window_wanted = Signal()
    sheet_wanted = Signal()
    example_sheet_wanted = Signal()
    exercise_made = Signal(object)  # its variants, for a sheet
    closed = Signal(QMainWindow)

    def __init__(self, appearance: Appearance, store: QSettings) -> None:
        super().__init__()
        self.appearance = appearance
        document = self.document = Document(self)
        busy = self._busy = Busy(self, appearance)
        playback = self.playback = Playback(document, busy)
        self.editor = Editor(self, document, appearance, busy)
        self.files = Files(self, document, appearance, busy, RecentFiles(store), self._settle)
        canvas = self.canvas = Canvas(document, playback, appearance, self.editor)
        self.conventions = ConventionsButton(document, self.editor, appearance)
        self._lookahead = Lookahead(document, self.editor, playback)
        self.panels = Panels(self, canvas, document, playback, self._lookahead, appearance, store)
        self.commands = Actions(self, canvas, appearance, self._menus(), canvas.entry.finish, lambda: canvas.is_locked)
        self.panels.add_buttons(self.commands.named, self.conventions)
        for signal in (document.selected, playback.changed, canvas.folds.changed):
            signal.connect(self.commands.refresh)
        for signal in (document.changed, document.saved):
            signal.connect(self._retitle)
        self.panels.page_changed.connect(self._suspend)
        self.files.told.connect(canvas.tell)
        canvas.menu_wanted.connect(self._pop_up)
        playback.moved.connect(self._announce)
        appearance.follow(self._retitle)
        self.setWindowIcon(icon("abgui", ""))
        self.setAcceptDrops(True)
        canvas.setFocus()

    def _menus(self) -> list[Menu]:
        appearance = self.appearance
        document = self.document
        playback = self.playback
        editor = self.editor
        menus = [
            file_menu(self, appearance, document, self.files, self.window_wanted.emit, self.example_sheet_wanted.emit),
            edit_menu(document, editor, Clipboard(document, editor, appearance, self._busy, self._settle), self.canvas),
            tree_menu(
                node_items(appearance, document, editor, self.canvas),
                level_and_leaf_items(self, appearance, document, editor, self.canvas.tell),
                order_items(playback, self._ordering),
            ),
            solve_menu(
                document,
                editor,
                playback,
                self.conventions.open,
                lookahead_items(document, self._lookahead, self._deepen),
            ),
            exercises_menu(
                playback,
                practise=lambda: self._practice().start(),
                show_mistakes=lambda: self._practice().show_mistakes(),
                check_program=self._check_program,
                what_if=self._what_if,
                generate=self._generate,
                add_to_a_sheet=lambda: self.exercise_made.emit([document.tree]),
                new_sheet=self.sheet_wanted.emit,
            ),
            export_menu(playback, self._exporting),
            view_menu(appearance, playback, self.canvas, self.panels),
        ]
        return [*menus, help_menu(self, appearance, menus)]

    # What follows is imported when it is first used, to keep it out of the start-up.

    def _settle(self, unsettled: "Unsettled") -> Tree | None:
        from abgui.gui.dialogs.doubts_form import ask_about

        return ask_about(self, self.appearance, unsettled)

    def _ordering(self) -> "Ordering":
        from abgui.gui.dialogs.ordering import Ordering

        return Ordering(self, self.appearance, self._busy, self.document, self.editor, self.canvas.tell)

    def _export_runner(self) -> ExportRunner:
        return ExportRunner(self, self.appearance, self._busy, self.canvas.tell)

    def _exporting(self) -> "Exporting":
        from abgui.gui.dialogs.exporting import Exporting

        return Exporting(
            self,
            self.appearance,
            self.document,
            self.playback,
            self.files,
            self._export_runner(),
            shows_code=self.panels.shown["code"],
        )

    def _generate(self) -> None:
        from abgui.gui.dialogs.generating import Generating

        Generating(self, self.appearance, self.files, self._export_runner()).run(
            self.document.tree, self.exercise_made.emit
        )

    def borrow(self, tree: Tree, loan: Loan) -> Borrower:
        """Edit the tree of a sheet's exercise."""
        from abgui.gui.panels.loan_bar import LoanBar

        def has_changes() -> bool:
            return not self.canvas.entry.finish() or self.files.has_more_to_give

        def finish() -> bool:
            is_given = self.canvas.entry.finish() and self.files.give_back()
            if is_given:
                self.close()
            return is_given

        self.files.borrow(tree, loan)
        bar = LoanBar(loan, self.appearance)
        bar.cancel.clicked.connect(self.close)
        bar.done.clicked.connect(finish)
        self.document.changed.connect(bar.retranslate)
        self.panels.add_bar(bar)
        return Borrower(self, has_changes, finish)

    def _practice(self) -> "Practice":
        from abgui.gui.practice.practice import Practice

        is_solved = self.playback.trace is not None
        return Practice(
            self, self.appearance, self._busy, self.document.tree, self.panels.show_page, is_solved=is_solved
        )

    def _check_program(self) -> None:
        from abgui.gui.window.program_check import open_program_check

        open_program_check(self.panels, self.canvas, self._busy)

    def _deepen(self) -> None:
        from abgui.gui.panels.deepening import DeepeningPanel

        if self.panels.side.aside:
            self.panels.side.aside.close()
        elif self.panels.side.deepening:
            self.panels.set_deepening(None)
            return
        panel = DeepeningPanel(self.document, self._lookahead, self.appearance, self._busy)
        panel.closing.connect(lambda: self.panels.set_deepening(None))
        self.panels.set_deepening(panel)

    def _what_if(self) -> None:
        from abgui.gui.panels.what_if import WhatIfPanel

        playback, step = self.playback, self.playback.step
        if playback.trace and self.panels.is_presenting:  # No selection is on show: start from the last leaf read.
            read = playback.trace.counts_at(playback.number).leaves_read
            self.document.select(playback.trace.leaves_read[max(read - 1, 0)].path)
        playback.go_to(playback.last)

        def finish() -> None:
            self.panels.set_aside(None)
            if step and self.panels.is_presenting:  # The lecture goes on from where it was.
                playback.go_back_to(step)

        panel = WhatIfPanel(self.document, playback, self.appearance, self._busy)
        panel.finished.connect(finish)
        panel.told.connect(self.canvas.tell)
        self.panels.set_aside(panel)
        if panel.line.isVisible():
            panel.line.setFocus()

    def _suspend(self) -> None:
        if self.playback.is_running:
            self.playback.toggle_run()
        self.commands.is_suspended = self.panels.page_on_top is not None
        self.setAcceptDrops(self.panels.page_on_top is None)
        self.commands.refresh()

    def _pop_up(self, menu: str, at: QPoint) -> None:
        self.commands.pop_up(CONTEXT_MENUS[menu], at)

    def _retitle(self) -> None:
        set_title(self, self.appearance.say(self.files.name), self.document.is_modified)

    def _announce(self) -> None:
        trace, step = self.playback.trace, self.playback.step
        if trace and step:
            announce(self.canvas, lambda: self.appearance.say(step_text(trace, step)))

    def dragEnterEvent(self, event: QDragEnterEvent) -> None:
        event.setAccepted(bool(dropped_files(event)))

    def dropEvent(self, event: QDropEvent) -> None:
        if paths := dropped_files(event):
            event.accept()
            # A question must not hold up the other app.
            QTimer.singleShot(0, self, lambda: waiting_input().when_free(self, lambda: self._open_dropped(paths[0])))

    def _open_dropped(self, path: Path) -> None:
        if self.canvas.entry.finish():
            self.files.open(path)

    def closeEvent(self, event: QCloseEvent) -> None:
        if not self.canvas.entry.finish():
            self.canvas.entry.cancel()
        page = self.panels.page_on_top
        event.setAccepted((page is None or page.may_close()) and self.files.may_drop())
        if event.isAccepted():
            self.playback.go_to(0)
            self.panels.remember()
            self.closed.emit(self)
