"""The dialog for one question, which shows its answer on the variant that is on show."""

from contextlib import suppress
from dataclasses import replace

from PySide6.QtWidgets import QComboBox, QWidget

from abgui.exercises.questions.asked import Ask, Asked
from abgui.exercises.questions.catalogue import QUESTIONS, new_question, pose
from abgui.exercises.sheets.sheet import Exercise
from abgui.explain.conventions import CHOICE_WORDS, SETTING_NAMES
from abgui.explain.language import Language
from abgui.gui.dialogs.form import Form
from abgui.gui.sheets.fields import SheetText
from abgui.support.message import Message, Refusal, excerpt, msg
from abgui.tree.names import Names
from abgui.tree.navigation import leaf_paths
from abgui.tree.settings import CHOICES, SettingChanges, parse_settings
from abgui.tree.tree import dotted

_MOST_LEAVES_LISTED = 300


class QuestionForm(Form[Asked]):
    def __init__(self, parent: QWidget, say: Language, exercise: Exercise, variant: int, asked: Asked) -> None:
        super().__init__(parent, say, msg("Question"), msg("Apply"))
        tree = self._tree = exercise.model
        self._exercise, self._variant, self._asked = exercise, variant, asked
        kinds = {ask.value: kind.label for ask, kind in QUESTIONS.items()}
        self.kind = self.row(msg("Asked"), self.combo(kinds, asked.ask.value))
        self.kind.currentIndexChanged.connect(self._change_kind)

        names = Names(tree)
        self._leaves = {dotted(path): path for path in leaf_paths(tree.searched)[:_MOST_LEAVES_LISTED]}
        leaves = {key: names.spoken(path) for key, path in self._leaves.items()}
        self.leaf = self.choice(msg("Leaf shown as x"), leaves, dotted(asked.leaf or ()))
        self.skipped = self.choice(msg("Leaf that may be skipped"), leaves, dotted(asked.skipped or ()))
        self.text, self.answer = (
            self._text(*each) for each in ((msg("Question"), asked.text), (msg("Answer"), asked.answer))
        )

        self.conventions = {key: self._convention(key) for key in ("order", "cut")}
        self.moves_ahead = self.number(msg("Moves ahead"), asked.settings.get("depth") or 0, 0, tree.root.height)
        self.moves_ahead.setSpecialValueText(say(msg("As in the tree")))
        self._depth_at_first = self.moves_ahead.value()
        self._arrange()

    def _text(self, label: Message, text: str) -> SheetText:
        field = self.row(label, SheetText(84))
        field.setUndoRedoEnabled(True)
        field.display(text)
        field.edited.connect(self.check)
        return field

    def _convention(self, key: str) -> QComboBox:
        options = {"": msg("As in the tree")} | {each.value: CHOICE_WORDS[each].label for each in CHOICES[key]}
        return self.choice(SETTING_NAMES[key], options, str(self._asked.settings.get(key, "")))

    @property
    def _ask(self) -> Ask:
        return Ask(self.kind.currentData())

    def _change_kind(self) -> None:
        if self._ask is Ask.UNKNOWN and self.leaf.currentIndex() == self.skipped.currentIndex():
            with suppress(Refusal):
                likely = new_question(Ask.UNKNOWN, self._tree)
                for field, path in ((self.leaf, likely.leaf), (self.skipped, likely.skipped)):
                    field.setCurrentIndex(max(field.findData(dotted(path or ())), 0))
        self._arrange()
        self.check()
        self.adjustSize()

    def _arrange(self) -> None:
        is_own = self._ask is Ask.TEXT
        shown: dict[QWidget, bool] = {
            **dict.fromkeys((self.leaf, self.skipped), self._ask is Ask.UNKNOWN),
            **dict.fromkeys((self.text, self.answer), is_own),
            **dict.fromkeys(self.conventions.values(), not is_own),
            self.moves_ahead: not is_own and self._tree.root.estimates > 0,
        }
        for field, is_shown in shown.items():
            self.fields.setRowVisible(field, is_shown)

    def read(self) -> Asked:
        asked = Asked(self._ask, self._asked.points)
        if asked.ask is Ask.TEXT:
            asked = replace(asked, text=self.text.text, answer=self.answer.text)
            pose(asked, self._tree)
            return asked
        asked = replace(asked, settings=self._settings())
        if asked.ask is Ask.UNKNOWN:
            asked = replace(
                asked, leaf=self._leaves[self.leaf.currentData()], skipped=self._leaves[self.skipped.currentData()]
            )
        pose(asked, self._tree)
        answer = excerpt(self.say(pose(asked, self._exercise.tree_for(self._variant)).key_in_words), 200)
        if self._exercise.is_varied:
            self.tell(msg("Answer on variant {number}: {answer}", number=self._variant + 1, answer=answer))
        else:
            self.tell(msg("Answer: {answer}", answer=answer))
        return asked

    def _settings(self) -> SettingChanges:
        """Those that only a file can give are kept."""
        settings = {key: value for key, value in self._asked.settings.items() if key not in self.conventions}
        settings |= {key: field.currentData() for key, field in self.conventions.items() if field.currentData()}
        if self.moves_ahead.value() != self._depth_at_first:
            settings.pop("depth", None)
            if self.moves_ahead.value():
                settings["depth"] = self.moves_ahead.value()
        return parse_settings(settings)
