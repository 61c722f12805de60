"""The dialog for one question: what is asked, and under which conventions."""

from contextlib import suppress
from dataclasses import replace
from typing import NamedTuple

from PySide6.QtCore import QSignalBlocker
from PySide6.QtWidgets import QWidget

from abgui.analysis.possible_cuts import BareShape, usual_skips, with_values_that_skip
from abgui.exercises.questions.about_the_leaves import LeavesSkipped
from abgui.exercises.questions.catalogue import QUESTIONS, WINDOWS_RECEIVED, new_question, question_on, questions_for
from abgui.exercises.questions.question import QuestionKind, QuestionSpec
from abgui.exercises.sheets.sheet import Exercise, with_question
from abgui.exercises.sheets.variant import refuse_giveaways
from abgui.explain.conventions import SETTING_NAMES
from abgui.gui.dialogs.form import Form
from abgui.gui.dialogs.tree_forms import choices_of
from abgui.gui.sheets.fields import SheetParagraphs
from abgui.gui.widgets.controls import LineEdit
from abgui.gui.widgets.host import Host
from abgui.gui.widgets.layouts import NO_MARGINS, Stretch, row
from abgui.search.solving import solve_if_possible
from abgui.support.message import Message, Refusal, excerpt, joined, msg
from abgui.tree import INF, Algorithm, Names, NodePath, SettingChanges, Tree, Value
from abgui.tree.navigation import leaf_paths
from abgui.tree.settings import CHOICES, NotationName, parse_settings
from abgui.tree.tree import dotted
from abgui.tree.values import parse_value

_MOST_LEAVES_LISTED = 300
_AS_IN_THE_TREE = msg("As in the tree")


class Asking(NamedTuple):
    """Something that a teacher can choose to ask."""

    label: Message
    spec: QuestionSpec


def askings_for(exercise: Exercise) -> dict[str, Asking]:
    """What can be asked in an exercise, by a name for each. Estimates are offered only where there are boards."""
    askings = {}
    for kind, question in questions_for(exercise.model).items():
        if kind is QuestionKind.TEXT or exercise.has_a_tree:
            askings[kind.value] = Asking(question.label, QuestionSpec(kind))
        if kind is QuestionKind.WINDOWS and exercise.has_a_tree:
            askings["received"] = Asking(WINDOWS_RECEIVED, QuestionSpec(kind, received=True))
    if not (exercise.model.root.boards or any(spec.kind is QuestionKind.ESTIMATES for spec in exercise.questions)):
        askings.pop(QuestionKind.ESTIMATES, None)
    return askings


class EndsField(QWidget):
    """For a setting of two values, such as the first window: as in the tree, none, or those that are typed."""

    def __init__(
        self, form: "QuestionForm", key: str, settings: SettingChanges, none: Message, labels: tuple[Message, Message]
    ) -> None:
        super().__init__()
        self._key, ends = key, dict(settings).get(key)
        chosen = "own" if ends else "none" if key in settings else ""
        self.choice = form.combo({"": _AS_IN_THE_TREE, "none": none, "own": msg("From … to …")}, chosen)
        self.ends = LineEdit(), LineEdit()
        for rank, (field, label) in enumerate(zip(self.ends, labels, strict=True)):
            field.setText(form.say.typed(ends[rank]) if isinstance(ends, tuple) else "")
            field.setPlaceholderText(form.say((-INF, INF)[rank]))
            field.setAccessibleName(form.say(label))
            field.setFixedWidth(64)
            field.textChanged.connect(form.check)
        row(Stretch(self.choice), *self.ends, on=self, margins=NO_MARGINS, spacing=6)
        self.setFocusProxy(self.choice)
        self.choice.currentIndexChanged.connect(self._show_ends)
        self.choice.currentIndexChanged.connect(form.check)
        self._show_ends()

    def _show_ends(self) -> None:
        for field in self.ends:
            field.setVisible(self.choice.currentData() == "own")

    def changes(self) -> dict[str, tuple[Value, Value] | None]:
        if self.choice.currentData() != "own":
            return {self._key: None} if self.choice.currentData() else {}
        low, high = (field.text().strip() for field in self.ends)
        return {self._key: (parse_value(low or "-inf"), parse_value(high or "inf"))}


class EditedQuestion(NamedTuple):
    spec: QuestionSpec
    exercise: Exercise  # without it. Its tree has new values if the question has asked for other cuts.


class QuestionForm(Form[EditedQuestion]):
    def __init__(self, host: Host, exercise: Exercise, variant: int, index: int, spec: QuestionSpec) -> None:
        super().__init__(host, msg("Question"), msg("Apply"))
        tree = self._tree = exercise.model
        self._exercise, self._variant, self._index, self._spec = exercise, variant, index, spec
        self._askings = askings_for(exercise)
        labels = {name: asking.label for name, asking in self._askings.items()}
        self.kind = self.add_row(msg("Asked"), self.combo(labels, "received" if spec.received else spec.kind.value))
        self.kind.currentIndexChanged.connect(self._change_kind)

        self._names = Names(tree)
        self._leaves = {dotted(path): path for path in leaf_paths(tree.searched)[:_MOST_LEAVES_LISTED]}
        leaves = {key: self._names.spoken(path) for key, path in self._leaves.items()}
        self.leaf = self.choice(msg("Leaf shown as x"), leaves, dotted(spec.leaf or ()))
        self.skipped = self.choice(msg("Leaf that may be skipped"), leaves, dotted(spec.skipped or ()))
        self.cut_off = self.line(msg("Leaves cut off"), hint=msg("no leaf"))
        self.text = self._text(msg("Question"), spec.text)
        self.answer = self._text(msg("Answer"), spec.answer)

        self.conventions = {
            key: self.choice(
                SETTING_NAMES[key], {"": _AS_IN_THE_TREE} | choices_of(key), str(spec.settings.get(key, ""))
            )
            for key in sorted(CHOICES, key=lambda key: key not in ("algorithm", "order"))
        }
        window = EndsField(
            self, "window", spec.settings, msg("No first window"), (msg("α at the root"), msg("β at the root"))
        )
        known = EndsField(
            self, "range", spec.settings, msg("No known range"), (msg("Lowest value"), msg("Highest value"))
        )
        self.ends = {
            "window": self.add_row(msg("First window"), window),
            "range": self.add_row(msg("Known range"), known),
        }
        self.moves_ahead = self.number(msg("Moves ahead"), spec.settings.get("depth") or 0, 0, tree.root.height)
        self.moves_ahead.setSpecialValueText(self.say(_AS_IN_THE_TREE))
        self._depth_at_first = self.moves_ahead.value()
        self._arrange()

    def _text(self, label: Message, text: str) -> SheetParagraphs:
        field = self.add_row(label, SheetParagraphs(84))
        field.setUndoRedoEnabled(True)
        field.display(text)
        field.edited.connect(self.check)
        return field

    @property
    def _asked(self) -> QuestionSpec:
        return self._askings[self.kind.currentData()].spec

    def _change_kind(self) -> None:
        if self._asked.kind is QuestionKind.UNKNOWN and self.leaf.currentIndex() == self.skipped.currentIndex():
            with suppress(Refusal):
                likely = new_question(QuestionKind.UNKNOWN, self._tree)
                for field, path in ((self.leaf, likely.leaf), (self.skipped, likely.skipped)):
                    field.setCurrentIndex(max(field.findData(dotted(path or ())), 0))
        self.check()

    def check(self) -> None:
        self._arrange()
        super().check()

    def _settings_of_use(self) -> set[str]:
        """The conventions that could change this question's answer or its words, and that it leaves to the teacher."""
        kind = self._asked.kind
        needs = QUESTIONS[kind].needs
        if kind is QuestionKind.TEXT:
            return set()
        if self._tree.players:
            return {"order"}

        def in_force(key: str) -> object:
            return dict(needs).get(key) or self.conventions[key].currentData() or getattr(self._tree.settings, key)

        keys = {"algorithm", "order", *(["notation"] if in_force("notation") == NotationName.NEGAMAX else [])}
        if in_force("algorithm") == Algorithm.ALPHABETA:
            keys |= {"notation", "cut", "window", "range"}
            has_a_window = self.ends["window"].choice.currentData() == "own" or self._tree.settings.window
            if in_force("notation") != NotationName.BOUNDS or has_a_window:
                keys |= {"returns", "test"}
        return keys - set(needs)

    @property
    def _chooses_the_cuts(self) -> bool:
        is_possible = not (self._exercise.is_varied or self._tree.searched.has_chance or self._tree.root.boards)
        return self._asked.kind is QuestionKind.CHOOSE_VALUES and is_possible

    def _arrange(self) -> None:
        kind, of_use = self._asked.kind, self._settings_of_use()
        shown: dict[QWidget, bool] = {
            **dict.fromkeys((self.leaf, self.skipped), kind is QuestionKind.UNKNOWN),
            **dict.fromkeys((self.text, self.answer), kind is QuestionKind.TEXT),
            **{field: key in of_use for key, field in (*self.conventions.items(), *self.ends.items())},
            self.cut_off: self._chooses_the_cuts,
            self.moves_ahead: kind is not QuestionKind.TEXT and self._tree.root.estimates > 0,
        }
        shown[self.kind] = len(self._askings) > 1
        if any(self.fields.isRowVisible(field) != is_shown for field, is_shown in shown.items()):
            for field, is_shown in shown.items():
                self.fields.setRowVisible(field, is_shown)
            self.column.activate()
            self.resize(self.width(), self.sizeHint().height())

    def read(self) -> EditedQuestion:
        spec, exercise = replace(self._asked, points=self._spec.points), self._exercise
        if spec.kind is QuestionKind.TEXT:
            spec = replace(spec, text=self.text.text, answer=self.answer.text)
            question_on(spec, self._tree)
            return EditedQuestion(spec, exercise)
        spec = replace(spec, settings=self._settings())
        if spec.kind is QuestionKind.UNKNOWN:
            spec = replace(
                spec, leaf=self._leaves[self.leaf.currentData()], skipped=self._leaves[self.skipped.currentData()]
            )
        refuse_giveaways(with_question(exercise, self._index, spec).questions)
        notes = []
        if self._chooses_the_cuts and (tree := self._with_the_cuts_typed(spec)):
            exercise = replace(exercise, variants=(tree,))
            notes = [msg("The tree gets these values, which students do not see.")]
        question_on(spec, exercise.model)
        answer = excerpt(self.say(question_on(spec, exercise.tree_for(self._variant)).key_in_words), 200)
        said = msg("Answer on variant {number}: {answer}") if exercise.is_varied else msg("Answer: {answer}")
        self.tell(joined("\n", [said.fill(number=self._variant + 1, answer=answer), *notes]))
        return EditedQuestion(spec, exercise)

    def _with_the_cuts_typed(self, spec: QuestionSpec) -> Tree | None:
        """The tree with values that cut off the leaves typed. None if its own values do."""
        skipped = LeavesSkipped(replace(spec, settings=spec.settings | QUESTIONS[spec.kind].needs), self._tree)
        shape = BareShape(skipped.tree)
        own = skipped.leaves if solve_if_possible(skipped.tree) else None
        if not self.cut_off.isModified():
            not_all = any(each.kind is QuestionKind.PRUNABLE for each in self._exercise.questions)
            self._propose(usual_skips(shape, not_all=not_all) if own is None else own)
        typed = list(skipped.read(None, self.cut_off.text()))
        return None if typed == own else replace(with_values_that_skip(shape, typed), settings=self._tree.settings)

    def _propose(self, leaves: list[NodePath]) -> None:
        with QSignalBlocker(self.cut_off):
            self.cut_off.setText(" ".join(map(self._names.unambiguous, leaves)))

    def _settings(self) -> SettingChanges:
        settings: dict[str, object] = {
            key: field.currentData() for key, field in self.conventions.items() if field.currentData()
        }
        of_use = self._settings_of_use()
        for key, ends in self.ends.items():
            settings |= ends.changes() if key in of_use else {}
        settings = {key: value for key, value in settings.items() if key in of_use}
        if self.moves_ahead.value():
            settings["depth"] = self.moves_ahead.value()
        elif "depth" in self._spec.settings and not self._depth_at_first:  # A file can take the limit away.
            settings["depth"] = None
        return parse_settings(settings)
