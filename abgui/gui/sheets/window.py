"""The window of a sheet. It only wires the parts together."""

from pathlib import Path

from PySide6.QtCore import QByteArray, QEvent, QSettings, QSize, Qt, QTimer, Signal
from PySide6.QtGui import QCloseEvent
from PySide6.QtWidgets import QApplication, QSplitter, QStackedWidget, QToolButton, QWidget

from abgui.exercises.generating.request import new_seed
from abgui.exercises.sheets.sheet import Sheet
from abgui.formats.sheet_format import MARKS_SUFFIX, is_for_marking
from abgui.gui.dialogs.exporting import usual_paper
from abgui.gui.dialogs.help_menu import help_menu
from abgui.gui.document.any_window import DocumentWindow, appearance_items, undo_and_redo
from abgui.gui.marking.marking import Marking
from abgui.gui.sheets.document import SheetDocument, SheetEditor
from abgui.gui.sheets.exercise_list import ExerciseList
from abgui.gui.sheets.exporting import SheetExporting
from abgui.gui.sheets.fields import MenuItem, give_menu
from abgui.gui.sheets.files import SheetFiles
from abgui.gui.sheets.header import Header
from abgui.gui.sheets.menus import exercise_menu, export_menu, file_menu
from abgui.gui.sheets.preview import Preview
from abgui.gui.sheets.trees import Canvases, Desk, Sources
from abgui.gui.widgets.actions import Actions, Menu
from abgui.gui.widgets.controls import action_button, tool_button
from abgui.gui.widgets.host import Notice
from abgui.gui.widgets.layouts import Stretch, column, row
from abgui.gui.widgets.preferences import Appearance
from abgui.gui.widgets.waiting_input import waiting_input
from abgui.support.message import msg

_PAUSE_MILLISECONDS = 120  # in typing, before the pages follow


class SheetWindow(DocumentWindow):
    activated = Signal()

    def __init__(self, appearance: Appearance, store: QSettings, desk: Desk) -> None:
        super().__init__(appearance)
        self._store, host = store, self.host
        empty = Sheet(language=appearance.say.code, paper=usual_paper(), seed=new_seed())
        document = self.document = SheetDocument(self, empty)
        editor = self.editor = SheetEditor(host, document)
        canvases = self._canvases = Canvases(host, document, editor, desk)
        self.files = SheetFiles(host, document)
        self._sources = Sources(host, document, editor, self.files, desk, canvases)
        self.preview = Preview(document, appearance)
        self.notice = Notice(self.preview.view, host)
        self._views = QStackedWidget()
        marking = self.marking = Marking(host, self._saved_sheet, lambda: self.commands)

        menus = [
            file_menu(host, document, self.files, canvases, desk),
            Menu(msg("&Edit"), undo_and_redo(lambda: marking.document if marking.is_on else document)),
            exercise_menu(editor, self._sources, canvases)._replace(enabled=lambda: not marking.is_on),
            export_menu(document, SheetExporting(host, document, self.files, canvases, marking)),
            marking.menu(lambda: any(exercise.questions for exercise in document.sheet.exercises)),
            Menu(msg("&View"), appearance_items(appearance)),
        ]
        menus.append(help_menu(host, menus, is_for_a_sheet=True))
        self.commands = Actions(self, self, appearance, menus, lambda: self.header.finish() and marking.finish())
        self.preview.offer(self.commands.named["step-through"])
        self.header = Header(editor, self.commands.named["paper"])
        self.exercises = ExerciseList(editor, self.commands.named, canvases.step_through)
        give_menu(self.exercises.adder, appearance, self._sources.items)
        self._lay_out()

        self._pause = QTimer(self, singleShot=True, interval=_PAUSE_MILLISECONDS)
        self._pause.timeout.connect(lambda: waiting_input().when_free(self, self._catch_up))
        for signal in (document.changed, document.selected, document.saved, self.preview.wanted):
            signal.connect(self._refresh)
        self.commands.named["varied"].triggered.connect(self.exercises.refresh)  # The tick may have been called off.
        for signal in (document.changed, document.replaced):
            signal.connect(marking.turn_off)  # The marks are checked against the sheet on coming back.
        marking.switched.connect(self._switch)
        for signal in (marking.document.changed, marking.marker.moved):
            signal.connect(self.commands.refresh)
        appearance.follow(self._refresh)

        self.header.title.setFocus()

    def _lay_out(self) -> None:
        actions, left = self.commands.named, QWidget()
        self.other_formats = self.appearance.translated(QToolButton(), text=msg("Other Formats"))
        self.export_button = tool_button("primary", takes_focus=True)
        self.appearance.translated(self.export_button, text=msg("Sheets and Key…"))
        self.export_button.clicked.connect(actions["pdf"].trigger)
        others = [actions[name] for name in ("named", "web", "hand-in", "moodle", "some", "latex", "xlsx", "csv")]
        give_menu(
            self.other_formats,
            self.appearance,
            lambda: [MenuItem(each.text(), each.trigger) for each in others if each.isVisible()],
        )
        history = [action_button(actions[name], role="flat") for name in ("save", "undo", "redo")]
        buttons = row(*history, Stretch(), self.other_formats, self.export_button)
        column(self.header, Stretch(self.exercises), buttons, on=left, margins=(14, 6, 12, 10))
        left.setMinimumWidth(470)
        splitter = QSplitter(Qt.Orientation.Horizontal, childrenCollapsible=False, handleWidth=1)
        splitter.addWidget(left)
        splitter.addWidget(self.preview)
        splitter.setSizes([470, 530])
        self._views.addWidget(splitter)
        self.setCentralWidget(self._views)
        geometry = self._store.value("sheet-geometry")
        if not (isinstance(geometry, QByteArray) and self.restoreGeometry(geometry)):
            self.resize((self.screen().availableSize() * 0.95).boundedTo(QSize(1280, 900)))

    def _saved_sheet(self) -> tuple[Sheet, Path] | None:
        """Marks are of no use without their sheet, so it is saved before any are given."""
        if self._canvases.settle() and self.files.save_for(self.files.export_proposal(MARKS_SUFFIX)):
            assert self.document.path
            return self.document.sheet, self.document.path
        return None

    def _switch(self) -> None:
        view = self.marking.view
        if view and self._views.indexOf(view) < 0:
            self._views.addWidget(view)
            self.marking_notice = Notice(view.pages, self.host)
        self._views.setCurrentIndex(self.marking.is_on)
        self.commands.refresh()

    def _refresh(self) -> None:
        self.set_title(self.document.name, self.document.is_modified)
        self.commands.refresh()

        for button in (self.export_button, self.other_formats):
            button.setEnabled(bool(self.document.sheet.exercises))
        self._pause.start()

    def _catch_up(self) -> None:
        """Update the preview and the verdict, which take a look at every variant."""

        def work() -> None:
            self.preview.refresh()
            self.exercises.judge()

        if QApplication.activeModalWidget():  # Its progress would cover the question.
            self._pause.start()
        elif self.isVisible():
            self.host.busy.run(msg("Laying out the pages…"), work)

    def changeEvent(self, event: QEvent) -> None:
        if event.type() == QEvent.Type.ActivationChange and self.isActiveWindow():
            self.activated.emit()
        super().changeEvent(event)

    def take_dropped(self, paths: list[Path]) -> None:
        if self.marking.is_on or any(map(is_for_marking, paths)):
            self.marking.take(paths)
        else:
            self._sources.add_files(paths)

    def closeEvent(self, event: QCloseEvent) -> None:
        event.setAccepted(self.marking.finish() and self._canvases.close() and self.files.may_drop())
        if event.isAccepted():
            self._store.setValue("sheet-geometry", self.saveGeometry())
            self.closed.emit(self)
