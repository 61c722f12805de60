"""Guided practice: the student makes each move of the search, and hears at once whether it is right."""

from collections.abc import Callable
from functools import partial
from typing import Any

from abgui.exercises.marking.mistakes import MISTAKE_NAMES, Diagnosis, MistakeKind
from abgui.exercises.marking.other_courses import other_courses
from abgui.exercises.marking.typed_answers import OtherNames, parse_relation
from abgui.exercises.questions import guided
from abgui.exercises.questions.guided import CutOrGoOn, Prompt, WhatALeafReturns, WhichLeaf, WhichNumbers, WhichSum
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
    def __init__(self, view: PracticeView, prompts_of: Callable[[Trace], list[Prompt[Any]]] = guided.prompts) -> None:
        super().__init__(view)
        self.prompts = prompts_of(self.trace)
        self.rank = 0
        self._courses = other_courses(self.trace)
        self._conventions_told: set[MistakeKind | None] = set()
        self._hints = 0
        self._missed: set[int] = set()
        self._helped: set[int] = set()
        self.asking = RichText(view.appearance)
        self.asking.setFixedHeight(_PROMPT_HEIGHT)
        prunes = self.trace.tree.settings.prunes
        self.fields = {
            player: self.field(LETTERS[player] if prunes else msg("Value"), self._entered) for player in Player
        }
        self.sum = self.field(msg("Sum"), self._entered)
        self.returned = self.field(msg("Returns"), self._entered)
        self.ok = self.button(msg("Check"), self._answer_numbers)
        self.cut = self.button(msg("Cut Here"), partial(self._answer_cut, True))
        self.go_on = self.button(msg("Go On"), partial(self._answer_cut, False))
        self.hint = self.button(msg("Hint"), self._hint)
        self.back = self.undo_button()
        answers = row(*self.fields.values(), self.sum, self.returned, self.ok, self.go_on, self.cut)
        self.lay_out(self.asking, answers, row(self.hint, self.back))
        view.node_chosen.connect(self._node_chosen)
        view.edge_chosen.connect(self._edge_chosen)
        view.typed.connect(self._typed)

    @property
    def prompt(self) -> Prompt[Any] | None:
        return self.prompts[self.rank] if self.rank < len(self.prompts) else None

    @property
    def is_under_way(self) -> bool:
        return 0 < self.rank < len(self.prompts)

    def begin(self) -> None:
        self._ask()

    def _fit(self) -> None:
        super()._fit()
        self.asking.setFixedHeight(round(_PROMPT_HEIGHT * self.view.appearance.zoom(self)))

    def undo(self) -> None:
        self.rank = max(self.rank - 1, 0)
        self._ask()

    def _ask(self, *said: TextBlock) -> None:
        prompt, view = self.prompt, self.view
        self._hints = 0
        view.withholds_cut = prompt is not None and prompt.withholds_cut
        view.playback.go_to(prompt.shown if prompt else self.trace.last)
        if prompt and not isinstance(prompt, WhichLeaf):
            view.document.select(prompt.step.visit.path)
        asked = self._fields_asked()
        for field in (*self.fields.values(), self.sum, self.returned):
            field.setVisible(field in asked)
            field.edit.setEnabled(field in asked)
            field.edit.clear()
        if isinstance(prompt, WhichNumbers):
            for player, value in prompt.filled_in.items():
                self.fields[player].show()
                self.fields[player].edit.setText(self.say.number(value))
        self.ok.setVisible(bool(asked))
        for button in (self.cut, self.go_on):
            button.setVisible(isinstance(prompt, CutOrGoOn))
        self.hint.setEnabled(prompt is not None)
        self.back.setEnabled(self.rank > 0)
        if prompt is None:
            self._conclude()
            return
        lines = [TextBlock(prompt.words, heading=True)]
        if isinstance(prompt, WhichLeaf):
            lines.append(TextBlock(msg("Click it on the tree, or use the arrows and Enter."), self.theme.muted))
        elif isinstance(prompt, WhichNumbers):
            lines.append(TextBlock(msg("Type inf for ∞."), self.theme.muted))
        self.asking.display(lines)
        blocks = list(said)
        if self.rank and (passed := guided.steps_filled_in(self.prompts[self.rank - 1], prompt)):
            blocks.append(TextBlock(passed, self.theme.muted))
        self.tell(*blocks)
        self._focus_on_the_answer()

    def _focus_on_the_answer(self) -> None:
        if asked := self._fields_asked():
            asked[0].edit.setFocus()
        elif isinstance(self.prompt, CutOrGoOn):
            self.go_on.setFocus()
        else:
            self.view.setFocus()

    def _fields_asked(self) -> list[NumberField]:
        if isinstance(self.prompt, WhichNumbers):
            return [self.fields[player] for player in self.prompt.players]
        if isinstance(self.prompt, WhatALeafReturns):
            return [self.returned]
        return [self.sum] if isinstance(self.prompt, WhichSum) else []

    def _conclude(self) -> None:
        total = len(self.prompts)
        alone = total - len(self._missed | self._helped)
        score = msg_n(
            "{count} answer of {total} was right first time, with no hint.",
            "{count} answers of {total} were right first time, with no hint.",
            alone,
            total=total,
        )
        self.asking.display(
            [TextBlock(msg("You have finished the search."), self.theme.best, heading=True), TextBlock(score)]
        )
        self.tell(TextBlock(step_text(self.trace, self.trace.steps[-1])))
        self.another.setFocus()

    def _judge(self, answer: object) -> None:
        prompt = self.prompt
        assert prompt
        if diagnosis := prompt.check(answer, self._courses):
            self.tell(*self._correction(diagnosis), *self.record([diagnosis.kind]), example=diagnosis.counter_example)
        else:
            self.rank += 1
            self._ask(TextBlock(msg("Right."), self.theme.best, heading=True), TextBlock(prompt.confirmation))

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
        if prompt := self.prompt:
            self._helped.add(self.rank)
            self._hints = min(self._hints + 1, len(prompt.hints))
            self.tell(TextBlock(msg("Hint"), heading=True), *map(TextBlock, prompt.hints[: self._hints]))
            if self._hints > 1:  # It names nodes, so their names must be legible.
                path = prompt.step.visit.path
                self.view.reveal(path[:-1] if isinstance(prompt, WhichLeaf) else path, enlarge=True)
            if not isinstance(prompt, CutOrGoOn):  # There, Enter on Hint must not turn into an answer.
                self._focus_on_the_answer()

    def _node_chosen(self, path: NodePath) -> None:
        if isinstance(self.prompt, WhichLeaf):
            self._judge(path)

    def _edge_chosen(self, path: NodePath) -> None:
        if isinstance(self.prompt, CutOrGoOn):
            step = self.prompt.step
            if path[:-1] == step.visit.path and path[-1] in step.remaining:
                self._answer_cut(True)

    def _typed(self, text: str) -> None:
        if asked := self._fields_asked():
            field = asked[0].edit
            field.setFocus()
            field.setText(text)

    def _answer_cut(self, cut: bool) -> None:
        if isinstance(self.prompt, CutOrGoOn):
            self._judge(cut)

    def _entered(self) -> None:
        """Enter goes on to a field that is still empty, before it answers."""
        empty = [field.edit for field in self._fields_asked() if not field.edit.text()]
        if empty and not empty[0].hasFocus():
            empty[0].setFocus()
        else:
            self._answer_numbers()

    def _answer_numbers(self) -> None:
        prompt = self.prompt
        if not isinstance(prompt, WhichNumbers | WhichSum | WhatALeafReturns):
            return
        fields = [field.edit for field in self._fields_asked()]
        try:
            others, path = OtherNames(self.trace.tree, self.trace.names), prompt.step.visit.path
            players = prompt.players if isinstance(prompt, WhichNumbers) else [None]
            numbers = [
                parse_relation(field.text(), others.than(path, player))
                for field, player in zip(fields, players, strict=True)
            ]
            self._judge(numbers if isinstance(prompt, WhichNumbers) else numbers[0].value)
        except Refusal as refusal:
            self.tell(TextBlock(refusal.message, self.theme.cut))
        if self.prompt is prompt:
            fields[0].setFocus()
            fields[0].selectAll()
