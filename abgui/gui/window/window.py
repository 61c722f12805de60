"""The window of a tree. It only wires the parts together."""

from collections.abc import Callable
from pathlib import Path
from typing import TYPE_CHECKING

from PySide6.QtCore import QSettings, Signal
from PySide6.QtGui import QCloseEvent

from abgui.gui.canvas.canvas import Canvas
from abgui.gui.dialogs.help_menu import help_menu
from abgui.gui.document.any_window import DocumentWindow
from abgui.gui.document.document import Document
from abgui.gui.document.editor import Editor
from abgui.gui.document.files import Borrower, Files, Loan
from abgui.gui.document.lookahead import Lookahead
from abgui.gui.document.playback import Playback
from abgui.gui.panels.conventions import ConventionsButton
from abgui.gui.widgets.actions import Actions
from abgui.gui.widgets.controls import announce
from abgui.gui.widgets.preferences import Appearance
from abgui.gui.window import menus
from abgui.gui.window.layout import Panels
from abgui.gui.window.tools import Tools
from abgui.support.message import Message
from abgui.tree import Tree

if TYPE_CHECKING:
    from abgui.formats.reading import ReadTree


class MainWindow(DocumentWindow):
    window_wanted = Signal()
    sheet_wanted = Signal()
    example_sheet_wanted = Signal()
    exercise_made = Signal(object)  # its variants, for a sheet

    def __init__(self, appearance: Appearance, store: QSettings) -> None:
        super().__init__(appearance)
        host = self.host
        document = self.document = Document(self)
        playback = self.playback = Playback(host, document)
        editor = self.editor = Editor(host, document)
        self.files = Files(host, document, self._read_asking)
        canvas = self.canvas = Canvas(playback, editor)
        self.conventions = ConventionsButton(editor)
        lookahead = Lookahead(document, editor, playback)
        self.panels = Panels(self, canvas, lookahead, store)
        tools = Tools(host, document, playback, editor, lookahead, self.files, canvas, self.panels)
        menu_bar = [
            menus.file_menu(tools, self.window_wanted.emit, self.sheet_wanted.emit, self.example_sheet_wanted.emit),
            menus.edit_menu(tools),
            menus.tree_menu(tools),
            menus.solve_menu(tools, self.conventions.open),
            menus.learn_menu(tools),
            menus.teach_menu(tools, self.exercise_made.emit),
            menus.export_menu(tools),
            menus.view_menu(tools),
        ]
        menu_bar.append(help_menu(host, menu_bar))
        self.commands = Actions(self, canvas, appearance, menu_bar, canvas.entry.finish, lambda: canvas.is_locked)
        self.panels.add_buttons(self.commands.named, self.conventions)
        for signal in (document.selected, playback.changed, canvas.folds.changed):
            signal.connect(self.commands.refresh)
        for signal in (document.changed, document.saved):
            signal.connect(self._retitle)
        self.panels.page_changed.connect(self._suspend)

        canvas.menu_wanted.connect(lambda menu, at: self.commands.pop_up(menus.CONTEXT_MENUS[menu], at))
        playback.moved.connect(self._announce)
        appearance.follow(self._retitle)

        canvas.setFocus()

    def _read_asking(self, doing: Message, read: Callable[[], "ReadTree"]) -> "ReadTree | None":
        from abgui.gui.dialogs.doubts_form import read_asking

        return read_asking(self.host, doing, read)

    def borrow(self, tree: Tree, loan: Loan) -> Borrower:
        """Edit the tree of a sheet's exercise."""
        from abgui.gui.panels.toolbar import LoanBar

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

    def _suspend(self) -> None:
        if self.playback.is_running:
            self.playback.toggle_run()
        self.commands.is_suspended = self.panels.page_on_top is not None
        self.setAcceptDrops(self.panels.page_on_top is None)
        self.commands.refresh()

    def _retitle(self) -> None:
        self.set_title(self.files.name, self.document.is_modified)

    def _announce(self) -> None:
        if walkthrough := self.playback.walkthrough:
            announce(self.canvas, lambda: self.appearance.say(walkthrough.text(self.playback.number)))

    def take_dropped(self, paths: list[Path]) -> None:
        if self.canvas.entry.finish():
            self.files.open(paths[0])

    def closeEvent(self, event: QCloseEvent) -> None:
        if not self.canvas.entry.finish():
            self.canvas.entry.cancel()
        page = self.panels.page_on_top
        event.setAccepted((page is None or page.may_close()) and self.files.may_drop())
        if event.isAccepted():
            self.playback.go_to(0)
            self.document.stop_the_game()
            self.panels.remember()
            self.closed.emit(self)
