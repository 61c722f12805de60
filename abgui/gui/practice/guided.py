"""Guided practice: the student makes each move of the search, and hears at once whether it is right."""

from collections.abc import Callable
from functools import partial
from typing import Any

from abgui.exercises.marking.mistakes import MISTAKE_NAMES, Diagnosis, MistakeKind
from abgui.exercises.marking.other_courses import other_courses
from abgui.exercises.marking.typed_answers import OtherNames, parse_relation
from abgui.exercises.questions.guided import (
    CutOrGoOn,
    Prompt,
    WhichLeaf,
    WhichNumbers,
    WhichSum,
    prompts,
    steps_filled_in,
)
from abgui.explain.steps import step_text
from abgui.explain.terms import LETTERS
from abgui.gui.practice.tutor import NumberField, Tutor
from abgui.gui.practice.view import PracticeView
from abgui.gui.widgets.layouts import row
from abgui.gui.widgets.rich_text import RichText, TextBlock
from abgui.search import Trace
from abgui.support.message import Refusal, msg, msg_n
from abgui.tree import NodePath, Player

_PROMPT_HEIGHT = 104


class GuidedTutor(Tutor):
    def __init__(self, view: PracticeView, questions_of: Callable[[Trace], list[Prompt[Any]]] = prompts) -> None:
        super().__init__(view)
        self.questions = questions_of(self.trace)
        self.rank = 0
        self._courses = other_courses(self.trace)
        self._conventions_told: set[MistakeKind | None] = set()
        self._hints = 0
        self._missed: set[int] = set()
        self._helped: set[int] = set()
        self.prompt = RichText(view.appearance)
        self.prompt.setFixedHeight(_PROMPT_HEIGHT)
        prunes = self.trace.tree.settings.prunes
        self.fields = {
            player: self.field(LETTERS[player] if prunes else msg("Value"), self._entered) for player in Player
        }
        self.sum = self.field(msg("Sum"), self._entered)
        self.ok = self.button(msg("Check"), self._answer_numbers)
        self.cut = self.button(msg("Cut Here"), partial(self._answer_cut, True))
        self.go_on = self.button(msg("Go On"), partial(self._answer_cut, False))
        self.hint = self.button(msg("Hint"), self._hint)
        self.back = self.undo_button()
        answers = row(*self.fields.values(), self.sum, self.ok, self.go_on, self.cut)
        self.lay_out(self.prompt, answers, row(self.hint, self.back))
        view.node_chosen.connect(self._node_chosen)
        view.edge_chosen.connect(self._edge_chosen)
        view.typed.connect(self._typed)

    @property
    def question(self) -> Prompt[Any] | None:
        return self.questions[self.rank] if self.rank < len(self.questions) else None

    @property
    def is_under_way(self) -> bool:
        return 0 < self.rank < len(self.questions)

    def begin(self) -> None:
        self._ask()

    def _fit(self) -> None:
        super()._fit()
        self.prompt.setFixedHeight(round(_PROMPT_HEIGHT * self.view.appearance.zoom(self)))

    def undo(self) -> None:
        self.rank = max(self.rank - 1, 0)
        self._ask()

    def _ask(self, *said: TextBlock) -> None:
        question, view = self.question, self.view
        self._hints = 0
        view.withholds_cut = question is not None and question.withholds_cut
        view.playback.go_to(question.shown if question else self.trace.last)
        if question and not isinstance(question, WhichLeaf):
            view.document.select(question.step.visit.path)
        asked = self._fields_asked()
        for field in (*self.fields.values(), self.sum):
            field.setVisible(field in asked)
            field.edit.setEnabled(field in asked)
            field.edit.clear()
        if isinstance(question, WhichNumbers):
            for player, value in question.filled_in.items():
                self.fields[player].show()
                self.fields[player].edit.setText(self.say.number(value))
        self.ok.setVisible(bool(asked))
        for button in (self.cut, self.go_on):
            button.setVisible(isinstance(question, CutOrGoOn))
        self.hint.setEnabled(question is not None)
        self.back.setEnabled(self.rank > 0)
        if question is None:
            self._conclude()
            return
        prompt = [TextBlock(question.prompt, heading=True)]
        if isinstance(question, WhichLeaf):
            prompt.append(TextBlock(msg("Click it on the tree, or use the arrows and Enter."), self.theme.muted))
        elif isinstance(question, WhichNumbers):
            prompt.append(TextBlock(msg("Type inf for ∞."), self.theme.muted))
        self.prompt.display(prompt)
        blocks = list(said)
        if self.rank and (passed := steps_filled_in(self.questions[self.rank - 1], question)):
            blocks.append(TextBlock(passed, self.theme.muted))
        self.tell(*blocks)
        self._focus_on_the_answer()

    def _focus_on_the_answer(self) -> None:
        if asked := self._fields_asked():
            asked[0].edit.setFocus()
        elif isinstance(self.question, CutOrGoOn):
            self.go_on.setFocus()
        else:
            self.view.setFocus()

    def _fields_asked(self) -> list[NumberField]:
        if isinstance(self.question, WhichNumbers):
            return [self.fields[player] for player in self.question.players]
        return [self.sum] if isinstance(self.question, WhichSum) else []

    def _conclude(self) -> None:
        total = len(self.questions)
        alone = total - len(self._missed | self._helped)
        score = msg_n(
            "{count} answer of {total} was right first time, with no hint.",
            "{count} answers of {total} were right first time, with no hint.",
            alone,
            total=total,
        )
        self.prompt.display(
            [TextBlock(msg("You have finished the search."), self.theme.best, heading=True), TextBlock(score)]
        )
        self.tell(TextBlock(step_text(self.trace, self.trace.steps[-1])))
        self.another.setFocus()

    def _judge(self, answer: object) -> None:
        question = self.question
        assert question
        if diagnosis := question.check(answer, self._courses):
            self.tell(*self._correction(diagnosis), *self.record([diagnosis.kind]), example=diagnosis.counter_example)
        else:
            self.rank += 1
            self._ask(TextBlock(msg("Right."), self.theme.best, heading=True), TextBlock(question.confirmation))

    def _correction(self, diagnosis: Diagnosis) -> list[TextBlock]:
        """Another convention is explained once, and costs no point that time."""
        if diagnosis.is_convention and diagnosis.kind not in self._conventions_told:
            self._conventions_told.add(diagnosis.kind)
            heading = TextBlock(msg("Right in another course, but not in this one."), heading=True)
            return [heading, TextBlock(diagnosis.words), TextBlock(msg("Answer again, as this course does."))]
        self._missed.add(self.rank)
        words = diagnosis.words
        if diagnosis.is_convention and diagnosis.kind:
            words = msg("It is the same difference as before. {kind}.", kind=MISTAKE_NAMES[diagnosis.kind])
        return [TextBlock(msg("Not quite."), self.theme.cut, heading=True), TextBlock(words)]

    def _hint(self) -> None:
        if question := self.question:
            self._helped.add(self.rank)
            self._hints = min(self._hints + 1, len(question.hints))
            self.tell(TextBlock(msg("Hint"), heading=True), *map(TextBlock, question.hints[: self._hints]))
            if self._hints > 1:  # It names nodes, so their names must be legible.
                path = question.step.visit.path
                self.view.reveal(path[:-1] if isinstance(question, WhichLeaf) else path, enlarge=True)
            if not isinstance(question, CutOrGoOn):  # There, Enter on Hint must not turn into an answer.
                self._focus_on_the_answer()

    def _node_chosen(self, path: NodePath) -> None:
        if isinstance(self.question, WhichLeaf):
            self._judge(path)

    def _edge_chosen(self, path: NodePath) -> None:
        if isinstance(self.question, CutOrGoOn):
            step = self.question.step
            if path[:-1] == step.visit.path and path[-1] in step.remaining:
                self._answer_cut(True)

    def _typed(self, text: str) -> None:
        if asked := self._fields_asked():
            field = asked[0].edit
            field.setFocus()
            field.setText(text)

    def _answer_cut(self, cut: bool) -> None:
        if isinstance(self.question, CutOrGoOn):
            self._judge(cut)

    def _entered(self) -> None:
        """Enter goes on to a field that is still empty, before it answers."""
        empty = [field.edit for field in self._fields_asked() if not field.edit.text()]
        if empty and not empty[0].hasFocus():
            empty[0].setFocus()
        else:
            self._answer_numbers()

    def _answer_numbers(self) -> None:
        question = self.question
        if not isinstance(question, WhichNumbers | WhichSum):
            return
        fields = [field.edit for field in self._fields_asked()]
        try:
            others, path = OtherNames(self.trace.tree, self.trace.names), question.step.visit.path
            players = question.players if isinstance(question, WhichNumbers) else [None]
            numbers = [
                parse_relation(field.text(), others.than(path, player))
                for field, player in zip(fields, players, strict=True)
            ]
            self._judge(numbers[0].value if isinstance(question, WhichSum) else numbers)
        except Refusal as refusal:
            self.tell(TextBlock(refusal.message, self.theme.cut))
        if self.question is question:
            fields[0].setFocus()
            fields[0].selectAll()
