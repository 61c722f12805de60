"""The Marking view: the list or the script in hand on the left, and the key or the class on the right."""

from collections.abc import Mapping
from functools import partial

from PySide6.QtCore import Qt
from PySide6.QtGui import QAction
from PySide6.QtWidgets import QFormLayout, QFrame, QLabel, QMenu, QSplitter, QStackedWidget, QToolButton, QWidget

from abgui.exercises.grading.marks import Script
from abgui.exercises.grading.scoring import out_of
from abgui.exercises.grading.summary import ClassSummary
from abgui.export.sheets.student_pdf import StudentPages
from abgui.gui.marking.class_view import ClassView
from abgui.gui.marking.marker import Marker
from abgui.gui.marking.paper import MarkedPaper
from abgui.gui.marking.roster import Roster
from abgui.gui.marking.script_panel import ScriptPanel
from abgui.gui.widgets.actions import key_name
from abgui.gui.widgets.controls import action_button, plain_label, set_role, tool_button
from abgui.gui.widgets.host import Host
from abgui.gui.widgets.layouts import NO_MARGINS, Stretch, column, row
from abgui.gui.widgets.preferences import Appearance
from abgui.support.message import excerpt, msg

_SIDE_WIDTH = 350


def _page_of_keys(appearance: Appearance) -> QWidget:
    """What stands in the place of the paper until a script is called for."""
    keys = {
        "12 =": msg("The paper of variant 12 is all right. You can type part of a name instead."),
        "12 Enter": msg("Open it, to mark it question by question."),
        "Space": msg("This question is right."),
        "-": msg("It is wrong."),
        "B": msg("In a grid, the cell of node B is wrong."),
        "1": msg("A number gives the question that many points."),
        "Enter": msg("Type what the student wrote, for follow-through credit and the name of the mistake."),
        "F2": msg("Add a comment."),
        "Tab": msg("The rest of the exercise is right."),
        "=": msg("All the rest is right. On to the next paper."),
    }
    page, lines = QFrame(), QFormLayout()
    set_role(page, "side")
    lines.setHorizontalSpacing(18)
    lines.setVerticalSpacing(9)
    for typed, meaning in keys.items():
        key = plain_label(role="heading")
        appearance.follow(partial(_name_the_keys, key, typed))
        lines.addRow(key, appearance.label(meaning, wrap=True))
    column(
        appearance.label(msg("Marking by keyboard"), "title"), 6, lines, Stretch(), on=page, margins=(28, 22, 28, 20)
    )
    return page


def _name_the_keys(label: QLabel, typed: str) -> None:
    label.setText("  ".join(key_name(word) if word.isalpha() else word for word in typed.split()))


class MarkingView(QSplitter):
    def __init__(self, host: Host, marker: Marker, actions: Mapping[str, QAction], laid_out: StudentPages) -> None:
        super().__init__(Qt.Orientation.Horizontal, childrenCollapsible=False, handleWidth=1)
        self._host, self._marker, self._document, self.laid_out = host, marker, marker.document, laid_out
        appearance = host.appearance
        self.roster, self.paper = Roster(marker, appearance), MarkedPaper(marker, appearance)
        self.panel, self.class_view = ScriptPanel(marker, appearance, self.take_the_keys), ClassView(appearance)
        self.keys = _page_of_keys(appearance)
        self._left, self.pages = QStackedWidget(), QStackedWidget()
        for stack, pages in (
            (self._left, (self.roster, self.panel)),
            (self.pages, (self.paper, self.class_view, self.keys)),
        ):
            for page in pages:
                stack.addWidget(page)
        self.script_button, self.class_button = (tool_button("flat", checkable=True) for _ in range(2))
        for button, words in ((self.script_button, msg("Script")), (self.class_button, msg("The Class"))):
            appearance.translated(button, text=words).setAutoExclusive(True)
        self.script_button.setChecked(True)
        self._last_script: Script | None = None
        self.last = plain_label(role="note")
        self.last.setMinimumWidth(1)  # A long name must not widen the window.
        self.last.setAlignment(Qt.AlignmentFlag.AlignRight | Qt.AlignmentFlag.AlignVCenter)
        self._lay_out(actions)

        self.class_button.toggled.connect(self._turn)
        self.roster.pointed.connect(self._show_the_paper)
        self.paper.points_begun.connect(self.panel.points.begin)
        self.paper.writing_wanted.connect(self.panel.written.begin)
        self.paper.comment_wanted.connect(self.panel.comment.begin)
        self.roster.comment_wanted.connect(self._comment_on_the_last)
        self._document.changed.connect(self._forget_the_last)
        marker.moved.connect(self._follow)
        marker.finished.connect(self._tell_the_total)
        self._document.changed.connect(self.refresh)
        appearance.changed.connect(self.refresh)

    def _lay_out(self, actions: Mapping[str, QAction]) -> None:
        appearance, left, right = self._host.appearance, QWidget(), QFrame()
        self.back = appearance.translated(tool_button("flat"), text=msg("‹ The Sheet"))
        self.back.clicked.connect(actions["mark"].trigger)
        history = [action_button(actions[name], role="flat") for name in ("undo", "redo")]
        self.export_button = appearance.translated(tool_button("primary"), text=msg("Export"))
        menu = QMenu(self.export_button)
        menu.addActions([actions[name] for name in ("grades", "grades-csv", "gradebook", "feedback")])
        self.export_button.clicked.connect(
            lambda: menu.popup(self.export_button.mapToGlobal(self.export_button.rect().bottomLeft()))
        )
        self.class_list_button = appearance.translated(QToolButton(), text=msg("Class…"))
        self.class_list_button.clicked.connect(actions["class-list"].trigger)
        self.add_button = appearance.translated(QToolButton(), text=msg("Add Files…"))
        self.add_button.clicked.connect(actions["add-answers"].trigger)
        self.roster.add_at_the_foot(row(self.class_list_button, self.add_button, Stretch(), self.export_button))
        column(row(self.back, Stretch(), *history), Stretch(self._left), on=left, margins=(12, 6, 12, 10), spacing=6)
        left.setMinimumWidth(_SIDE_WIDTH)
        set_role(right, "preview")
        bar = row(self.script_button, self.class_button, Stretch(self.last), margins=(14, 6, 14, 6), spacing=6)
        column(bar, Stretch(self.pages), on=right, margins=NO_MARGINS, spacing=0)
        self.addWidget(left)
        self.addWidget(right)
        self.setStretchFactor(1, 1)
        self.setSizes([_SIDE_WIDTH, 600])

    def begin(self) -> None:
        """Show the list, ready for the first paper."""
        self._forget_the_last()
        self._marker.put_down()

    def _forget_the_last(self) -> None:
        """Its total may no longer hold."""
        said = msg("Marks are saved as you go, in “{name}”.", name=excerpt(self._host.say(self._document.name)))
        self.last.setText(self._host.say(said))
        set_role(self.last, "note")
        self._last_script = None

    def _comment_on_the_last(self) -> None:
        """The last question of a script closes it, but a comment on that question may still follow."""
        if self._last_script:
            self._marker.take_up(self._last_script, self._marker.label)
            self.panel.comment.begin()

    def take_the_keys(self) -> None:
        (self.paper if self._marker.script else self.roster.search).setFocus()

    def refresh(self) -> None:
        if not self.isVisible():
            return
        if self._marker.script:
            self.panel.refresh()
            self._show_the_paper()
        else:
            self.roster.refresh()
        if self.class_button.isChecked():
            self._show_the_class()

    def _follow(self) -> None:
        is_marking, was_marking = self._marker.script is not None, self._left.currentWidget() is self.panel
        self._left.setCurrentWidget(self.panel if is_marking else self.roster)
        if is_marking:
            self.script_button.setChecked(True)
            self.refresh()
        else:
            self.roster.start_afresh()
        if not (is_marking and was_marking):
            self.take_the_keys()
        self.paper.follow()

    def _show_the_paper(self) -> None:
        pointed = self.roster.current
        script = self._marker.script or (pointed.script if pointed else None)
        self.paper.show_script(self.laid_out, script)
        self.pages.setCurrentWidget(
            self.class_view if self.class_button.isChecked() else self.paper if script else self.keys
        )

    def _turn(self, shows_the_class: bool) -> None:
        self._show_the_paper()
        if shows_the_class:
            self.panel.finish()
            self._marker.put_down()
            self._show_the_class()

    def _show_the_class(self) -> None:
        sheet, rows = self._document.sheet, self._document.rows
        if summary := self._host.busy.run(msg("Looking at the class…"), lambda: ClassSummary(sheet, rows)):
            self.class_view.display(sheet, summary)

    def _tell_the_total(self, script: Script) -> None:
        """Keep the last script's total in view, to be copied onto the paper."""
        if script.marks:
            scored, name = self._document.scored(script), excerpt(self._host.say(self._document.marks.name_of(script)))
            said = msg("{name}: {total} so far. Saved.") if scored.unmarked else msg("{name}: {total}. Saved.")
            self.last.setText(
                self._host.say(said.fill(name=name, total=out_of(scored.total, self._document.sheet.points)))
            )
            set_role(self.last, "heading")
            self._last_script = script
