"""The questions of the exercise that is open, and the dialog for one of them."""

from collections.abc import Callable
from contextlib import suppress
from dataclasses import replace
from functools import partial
from typing import NamedTuple

from PySide6.QtWidgets import QComboBox, QToolButton, QWidget

from abgui.exercises.questions.about_an_unknown import with_leaves_chosen
from abgui.exercises.questions.catalogue import QUESTIONS, can_be_asked, new_question, question_on, summary_of
from abgui.exercises.questions.question import QuestionKind, QuestionSpec
from abgui.exercises.sheets.sheet import Exercise, letter_of, moved, with_question
from abgui.explain.conventions import SETTING_NAMES
from abgui.gui.dialogs.form import Form
from abgui.gui.dialogs.tree_forms import choices_of
from abgui.gui.sheets.document import SheetEditor
from abgui.gui.sheets.fields import MenuItem, PointsField, SheetParagraphs, give_menu, link
from abgui.gui.widgets.controls import menu_text, plain_label, set_role, tooltip
from abgui.gui.widgets.host import Host
from abgui.gui.widgets.layouts import NO_MARGINS, Stretch, column, row
from abgui.support.message import Message, Refusal, excerpt, msg
from abgui.tree import Names, SettingChanges, Value
from abgui.tree.navigation import leaf_paths
from abgui.tree.settings import parse_settings
from abgui.tree.tree import dotted

_MOST_LEAVES_LISTED = 300
_NEED_THE_DIALOG = (QuestionKind.UNKNOWN, QuestionKind.TEXT)


class QuestionForm(Form[QuestionSpec]):
    def __init__(self, host: Host, exercise: Exercise, variant: int, spec: QuestionSpec) -> None:
        super().__init__(host, msg("Question"), msg("Apply"))
        tree = self._tree = exercise.model
        self._exercise, self._variant, self._spec = exercise, variant, spec
        kinds = {ask.value: kind.label for ask, kind in QUESTIONS.items()}
        self.kind = self.add_row(msg("Asked"), self.combo(kinds, spec.kind.value))
        self.kind.currentIndexChanged.connect(self._change_kind)

        names = Names(tree)
        self._leaves = {dotted(path): path for path in leaf_paths(tree.searched)[:_MOST_LEAVES_LISTED]}
        leaves = {key: names.spoken(path) for key, path in self._leaves.items()}
        self.leaf = self.choice(msg("Leaf shown as x"), leaves, dotted(spec.leaf or ()))
        self.skipped = self.choice(msg("Leaf that may be skipped"), leaves, dotted(spec.skipped or ()))
        self.text = self._text(msg("Question"), spec.text)
        self.answer = self._text(msg("Answer"), spec.answer)

        self.conventions = {key: self._convention(key) for key in ("order", "cut")}
        self.moves_ahead = self.number(msg("Moves ahead"), spec.settings.get("depth") or 0, 0, tree.root.height)
        self.moves_ahead.setSpecialValueText(self.say(msg("As in the tree")))
        self._depth_at_first = self.moves_ahead.value()
        self._arrange()

    def _text(self, label: Message, text: str) -> SheetParagraphs:
        field = self.add_row(label, SheetParagraphs(84))
        field.setUndoRedoEnabled(True)
        field.display(text)
        field.edited.connect(self.check)
        return field

    def _convention(self, key: str) -> QComboBox:
        options = {"": msg("As in the tree")} | choices_of(key)
        return self.choice(SETTING_NAMES[key], options, str(self._spec.settings.get(key, "")))

    @property
    def _ask(self) -> QuestionKind:
        return QuestionKind(self.kind.currentData())

    def _change_kind(self) -> None:
        if self._ask is QuestionKind.UNKNOWN and self.leaf.currentIndex() == self.skipped.currentIndex():
            with suppress(Refusal):
                likely = new_question(QuestionKind.UNKNOWN, self._tree)
                for field, path in ((self.leaf, likely.leaf), (self.skipped, likely.skipped)):
                    field.setCurrentIndex(max(field.findData(dotted(path or ())), 0))
        self._arrange()
        self.check()
        self.adjustSize()

    def _arrange(self) -> None:
        is_own = self._ask is QuestionKind.TEXT
        shown: dict[QWidget, bool] = {
            **dict.fromkeys((self.leaf, self.skipped), self._ask is QuestionKind.UNKNOWN),
            **dict.fromkeys((self.text, self.answer), is_own),
            **dict.fromkeys(self.conventions.values(), not is_own),
            self.moves_ahead: not is_own and self._tree.root.estimates > 0,
        }
        for field, is_shown in shown.items():
            self.fields.setRowVisible(field, is_shown)

    def read(self) -> QuestionSpec:
        spec = QuestionSpec(self._ask, self._spec.points)
        if spec.kind is QuestionKind.TEXT:
            spec = replace(spec, text=self.text.text, answer=self.answer.text)
            question_on(spec, self._tree)
            return spec
        spec = replace(spec, settings=self._settings())
        if spec.kind is QuestionKind.UNKNOWN:
            spec = replace(
                spec, leaf=self._leaves[self.leaf.currentData()], skipped=self._leaves[self.skipped.currentData()]
            )
        question_on(spec, self._tree)
        answer = excerpt(self.say(question_on(spec, self._exercise.tree_for(self._variant)).key_in_words), 200)
        if self._exercise.is_varied:
            self.tell(msg("Answer on variant {number}: {answer}", number=self._variant + 1, answer=answer))
        else:
            self.tell(msg("Answer: {answer}", answer=answer))
        return spec

    def _settings(self) -> SettingChanges:
        """The settings as chosen, with those of the question that the dialog has no field for."""
        settings = {key: value for key, value in self._spec.settings.items() if key not in self.conventions}
        settings |= {key: field.currentData() for key, field in self.conventions.items() if field.currentData()}
        if self.moves_ahead.value() != self._depth_at_first:
            settings.pop("depth", None)
            if self.moves_ahead.value():
                settings["depth"] = self.moves_ahead.value()
        return parse_settings(settings)


class _Row(NamedTuple):
    words: QToolButton
    points: PointsField


class QuestionList(QWidget):
    def __init__(self, exercise: Exercise, editor: SheetEditor) -> None:
        super().__init__()
        self._exercise = exercise
        self._editor, self._document, self._appearance = editor, editor.document, editor.host.appearance
        self.rows: list[_Row] = []
        self._lines: list[QWidget] = []

        self.adder = link("+ " + self._appearance.say(msg("Add a Question")))
        give_menu(self.adder, self._appearance, self._kinds)
        self._column = column(row(self.adder, Stretch()), on=self, margins=NO_MARGINS, spacing=2)

    def display(self, exercise: Exercise) -> None:
        self._exercise = exercise
        while len(self.rows) < len(exercise.questions):
            self._add_row(len(self.rows))
        for index, line in enumerate(self._lines):
            line.setVisible(index < len(exercise.questions))
        for (words, points), spec in zip(self.rows, exercise.questions, strict=False):
            summary = self._appearance.say(summary_of(spec, exercise.model))
            words.setText(menu_text(summary))
            words.setToolTip(tooltip(summary))
            points.display_points(spec.points)

    def _add_row(self, index: int) -> None:
        say, letter = self._appearance.say, letter_of(index)
        words, points, more = link(run=partial(self._edit, index)), PointsField(say), link("⋯")
        set_role(words, "question")
        words.setMinimumWidth(60)
        points.setAccessibleName(say(msg("Points for question {letter}", letter=letter)))
        points.edited.connect(partial(self._set_points, index))
        more.setAccessibleName(say(msg("More for question {letter}", letter=letter)))
        give_menu(more, self._appearance, partial(self._more, index))
        line, caption, unit = QWidget(), plain_label(letter, "note"), plain_label(say(msg("pt")), "note")
        caption.setFixedWidth(12)
        row(caption, words, Stretch(), points, unit, more, on=line, margins=(4, 0, 0, 0), spacing=4)
        self._column.insertWidget(index, line)
        self.rows.append(_Row(words, points))
        self._lines.append(line)

    def _kinds(self) -> list[MenuItem]:
        """The kinds of question to add, greyed where this tree has no answer."""
        tree = self._exercise.model
        possible = [ask for ask in QUESTIONS if ask in _NEED_THE_DIALOG or can_be_asked(QuestionSpec(ask), tree)]
        return [MenuItem(kind.label, partial(self._add, ask), ask in possible) for ask, kind in QUESTIONS.items()]

    def _add(self, ask: QuestionKind) -> None:
        """The dialog opens only if there is more to say, or if the same is already asked."""
        exercise, spec = self._exercise, QuestionSpec(ask)
        if ask is QuestionKind.UNKNOWN:
            with suppress(Refusal):
                spec = with_leaves_chosen(spec, exercise.model, exercise.unknown)
        if ask in _NEED_THE_DIALOG or any(each.kind is ask for each in exercise.questions):
            self._ask_then_set(len(exercise.questions), spec)
        else:
            self._editor.set_question(exercise, len(exercise.questions), spec)

    def _edit(self, index: int) -> None:
        self._ask_then_set(index, self._exercise.questions[index])

    def _ask_then_set(self, index: int, spec: QuestionSpec) -> None:
        form = QuestionForm(self._editor.host, self._exercise, self._document.variant_on_show, spec)
        if answer := form.ask(form.read):
            self._editor.set_question(self._exercise, index, answer)

    def _set_points(self, index: int, points: Value) -> None:
        spec = replace(self._exercise.questions[index], points=points)
        self._editor.change(msg("Points"), with_question(self._exercise, index, spec), self.rows[index].points)

    def _more(self, index: int) -> list[MenuItem]:
        questions = self._exercise.questions

        def become(name: Message, others: tuple[QuestionSpec, ...]) -> Callable[[], None]:
            return partial(self._editor.change, name, replace(self._exercise, questions=others))

        moving, removing = msg("Move the Question"), msg("Remove the Question")
        return [
            MenuItem(msg("Edit the Question…"), partial(self._edit, index)),
            MenuItem(msg("Move Up"), become(moving, moved(questions, index, -1)), index > 0),
            MenuItem(msg("Move Down"), become(moving, moved(questions, index, 1)), index < len(questions) - 1),
            MenuItem(removing, become(removing, questions[:index] + questions[index + 1 :])),
        ]
