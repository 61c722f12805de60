"""Beside the paper: whose script it is, what the question in hand expects, and the buttons and fields that mark it."""

from collections.abc import Callable, Iterator
from functools import partial

from PySide6.QtCore import Qt
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QApplication, QFormLayout, QGridLayout, QToolButton, QWidget

from abgui.exercises.grading.marks import QuestionMark, exercise_of
from abgui.exercises.grading.scoring import ScoredQuestion, ScoredScript, Verdict, out_of, rounded_points
from abgui.exercises.grading.words import box_name, remarks_on_boxes, written_in
from abgui.exercises.marking.mistakes import MISTAKE_NAMES
from abgui.exercises.questions.catalogue import summary_of
from abgui.exercises.questions.question import QuestionKind
from abgui.explain.language import Mark
from abgui.gui.marking.marker import Marker
from abgui.gui.widgets.actions import key_name
from abgui.gui.widgets.controls import LineEdit, announce, menu_text, plain_label, set_role, tool_button, tooltip
from abgui.gui.widgets.layouts import NO_MARGINS, Stretch, column, row
from abgui.gui.widgets.preferences import Appearance
from abgui.gui.widgets.rich_text import RichText, TextBlock
from abgui.support.message import Message, Refusal, excerpt, formula, joined, msg


class _Field(LineEdit):
    """What is typed is taken on Enter or on leaving, and dropped on Esc. The keys then go back to the paper."""

    def __init__(self, take: Callable[[str, bool], None], panel: "ScriptPanel") -> None:
        """`take` is given the text, and whether to go on to the next question. It may refuse."""
        super().__init__()
        self._take, self._panel = take, panel
        self.editingFinished.connect(self.finish)

    def finish(self, goes_on: bool = False) -> bool:
        if not self.isModified():
            return True
        self.setModified(False)
        try:
            self._take(self.text(), goes_on)
        except Refusal as refusal:
            self.setModified(True)
            set_role(self, "wrong")
            self._panel.complain(refusal.message)
            return False
        return True

    def display(self, text: str, hint: str = "") -> None:
        self.setText(text)
        self.setCursorPosition(0)
        self.setPlaceholderText(hint)
        set_role(self, "")

    def begin(self, text: str = "") -> None:
        if self.isEnabled():
            self.setFocus()
            self.selectAll()
            if text:
                self.insert(text)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() == Qt.Key.Key_Escape:
            self.setModified(False)
            self._panel.refresh()
            self._panel.give_the_keys_back()
        elif event.key() == Qt.Key.Key_F2:
            if self.finish():
                self._panel.comment.begin()
        elif self is self._panel.points and event.text() in ("=", "*", " "):  # They do what they do on the paper.
            if self.finish():
                self._panel.give_the_keys_back()
                QApplication.sendEvent(self.window().focusWidget(), event)
        elif event.key() not in (Qt.Key.Key_Return, Qt.Key.Key_Enter):
            super().keyPressEvent(event)
        elif self.finish(goes_on=True):
            self._panel.give_the_keys_back()


class ScriptPanel(QWidget):
    def __init__(self, marker: Marker, appearance: Appearance, give_the_keys_back: Callable[[], None]) -> None:
        super().__init__()
        self._marker, self._appearance, self.give_the_keys_back = marker, appearance, give_the_keys_back
        self.name, self.total = plain_label(role="title", wrap=True), plain_label(role="title")
        self.details = plain_label(role="note")
        self.details.setMinimumWidth(1)
        self.text = RichText(appearance)
        self.text.document().setDocumentMargin(8)
        self.problem = plain_label(role="error", wrap=True)
        self.points = _Field(lambda text, goes_on: marker.set_points(text, goes_on=goes_on), self)
        self.written = _Field(lambda text, goes_on: marker.set_written(text, goes_on=goes_on), self)
        self.comment = _Field(lambda text, _: marker.set_comment(text), self)
        self.choices: list[QToolButton] = []
        self._choices = column(spacing=4)

        self.right, self.wrong = (self._plain_button(partial(marker.tick, each)) for each in (True, False))
        self.next = self._button(msg("Keep this mark, and go on"), "Space", marker.accept)
        self.rest = self._button(msg("All the rest right"), "=", marker.rest_right)
        self.rest_of_it = self._button(
            msg("Rest of the exercise right"), "Tab", partial(marker.rest_right, of_the_exercise=True)
        )
        self.back = self._button(msg("List"), "Esc", marker.finish)
        buttons = QGridLayout()
        buttons.setSpacing(4)
        buttons.addWidget(self.right, 0, 0)
        buttons.addWidget(self.wrong, 0, 1)
        for line, button in enumerate((self.next, self.rest_of_it, self.rest), 1):
            buttons.addWidget(button, line, 0, 1, 2)
        set_role(self.back, "small")
        fields = QFormLayout()
        fields.setVerticalSpacing(4)
        for words, field in (
            (msg("Points"), self.points),
            (msg("They wrote"), self.written),
            (msg("Comment"), self.comment),
        ):
            fields.addRow(appearance.label(words), appearance.translated(field, accessibleName=words))
        top = row(Stretch(self.name), self.total)
        under = row(Stretch(self.details), self.back)
        column(
            top,
            under,
            Stretch(self.text),
            self._choices,
            buttons,
            fields,
            self.problem,
            on=self,
            margins=NO_MARGINS,
            spacing=5,
        )

    def _button(self, words: Message, key: str, act: Callable[[], None]) -> QToolButton:
        button = self._plain_button(act)

        def word_it() -> None:
            button.setText(f"{self._appearance.say(words)}  ({key_name(key)})")

        self._appearance.follow(word_it)
        return button

    def _plain_button(self, act: Callable[[], None]) -> QToolButton:
        button = tool_button("")
        button.setSizePolicy(self.text.sizePolicy().horizontalPolicy(), button.sizePolicy().verticalPolicy())

        def clicked() -> None:
            if self.finish():
                act()
                self.give_the_keys_back()

        button.clicked.connect(clicked)
        return button

    def finish(self) -> bool:
        """Take what is half typed. False if it is refused."""
        return self._marker.script is None or all(each.finish() for each in (self.points, self.written, self.comment))

    def complain(self, cause: Message) -> None:
        self.problem.setText(self._appearance.say(cause))
        self.problem.show()

    def refresh(self) -> None:
        marker, say = self._marker, self._appearance.say
        if marker.script is None:
            return
        scored, current, sheet = marker.scored, marker.current, marker.document.sheet
        student = marker.document.marks.class_list.find(marker.script.student)
        self.name.setText(excerpt(say(marker.document.marks.name_of(marker.script)), 60))
        self.total.setText(say(out_of(scored.total, sheet.points)) if sheet.points else "")
        details: list[object] = (
            [excerpt(student.identifier)] if student and student.name and student.identifiers else []
        )
        if marker.script.student and sheet.variant_count > 1:
            details.insert(0, msg("Variant {number}", number=scored.variant_index + 1))
        self.details.setText(say(joined(" · ", details)))
        self.text.display(self._blocks(scored, current))
        announce(self, self.text.toPlainText)
        self.rest_of_it.setVisible(len(sheet.exercises) > 1 and marker.exercise is None)
        self._word_the_ticks(current)
        self.problem.hide()
        self._fill_the_fields(current)
        self._offer(marker.script.disputes.get(marker.label, ()))

    def _word_the_ticks(self, current: ScoredQuestion) -> None:
        marker, right, wrong = self._marker, msg("Right"), msg("Wrong")
        if marker.cell is not None and marker.ticks_a_cell:
            box = box_name(current.question, current.question.blanks[marker.cell])
            right, wrong = msg("{box} right", box=box), msg("{box} wrong", box=box)
        key = "Space" if current.share is None and not marker.ticks_a_cell else "+"
        for button, words, own_key in ((self.right, right, key), (self.wrong, wrong, "-")):
            button.setText(f"{menu_text(excerpt(self._appearance.say(words), 16))}  ({key_name(own_key)})")
        self.next.setVisible(current.share is not None)

    def _fill_the_fields(self, current: ScoredQuestion) -> None:
        say, cell, (question, mark, _, _) = self._appearance.say, self._marker.cell, current
        chosen = "" if mark.share is None or current.points is None else say.typed(rounded_points(current.points, 6))
        self.points.display(chosen, say(msg("Type a number, up to {most}", most=question.spec.points)))
        self.points.setEnabled(bool(question.spec.points))
        box = mark.boxes[cell or 0] if mark.boxes and (cell is not None or not question.grid) else ""
        hint = formula("{key}", key=key_name("Enter"))
        if cell is not None:
            hint = msg("{key} to type {box}", key=key_name("Enter"), box=box_name(question, question.blanks[cell]))
        elif question.grid:
            hint = msg("{key}, then e.g. {example}", key=key_name("Enter"), example=question.example_line)
        is_own = question.spec.kind is QuestionKind.TEXT
        self.written.display(box if isinstance(box, str) and not is_own else "", "" if is_own else say(hint))
        self.written.setEnabled(not is_own)
        self.comment.display(mark.comment, key_name("F2"))

    def _blocks(self, scored: ScoredScript, current: ScoredQuestion) -> Iterator[TextBlock]:
        theme, label, question = self._appearance.theme, self._marker.label, current.question
        heading: list[object] = [label, summary_of(question.spec, question.drawn)]
        if current.points is not None and question.spec.points:
            heading.append(out_of(current.points, question.spec.points))
        yield TextBlock(Mark(joined(" · ", heading)))
        if label in scored.script.disputes:
            yield TextBlock(msg("The markers disagree. Choose a mark, or give another."), ground=theme.halo_wash)
        yield from map(TextBlock, remarks_on_boxes(current))
        if Verdict.WRONG in current.verdicts and current.mark.has_writing:
            for mistake in scored.review_of(exercise_of(label)).first_mistakes:
                if mistake.label == label and mistake.diagnosis and mistake.diagnosis.kind:
                    yield TextBlock(Mark(MISTAKE_NAMES[mistake.diagnosis.kind]), theme.cut)
        if question.grid and not current.mark.has_writing:
            yield TextBlock(
                msg("Type the letter of each wrong node, or click its cell. The others are right."), theme.muted
            )
        if written := written_in(current):
            yield TextBlock(msg("They wrote: {text}", text=written))
        if self._appearance.say(question.key_in_words):
            yield TextBlock(msg("Answer: {answer}", answer=question.key_in_words))
        yield from (TextBlock(rule, theme.muted) for rule in question.also_right)

    def _offer(self, rivals: tuple[QuestionMark, ...]) -> None:
        marker = self._marker
        for button in self.choices:
            button.hide()
            button.deleteLater()
        self.choices = []
        for mark in rivals:
            script = marker.scored.script.with_mark(marker.label, mark)
            theirs = ScoredScript(marker.document.sheet, script, marker.document.marks.follow_through).questions[
                marker.label
            ]
            points = msg("no mark") if theirs.points is None else out_of(theirs.points, theirs.question.spec.points)
            about = filter(None, [written_in(theirs), *remarks_on_boxes(theirs), mark.comment])
            words = self._appearance.say(joined(" · ", [msg("Keep {points}", points=points), *about]))
            button = self._plain_button(partial(marker.choose, mark))
            button.setText(menu_text(excerpt(words, 44)))
            button.setToolTip(tooltip(words))
            self.choices.append(button)
            self._choices.addWidget(button)
