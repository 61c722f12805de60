"""Questions whose answers are payoffs: those of the root, or of every inner node."""

from collections.abc import Hashable
from functools import cached_property
from typing import ClassVar

from abgui.exercises.marking.typed_answers import parse_payoffs
from abgui.exercises.questions.about_every_node import ForEachNode
from abgui.exercises.questions.question import Answer, AnswerKind, Question
from abgui.explain.language import Mark
from abgui.explain.terms import tuple_of
from abgui.support.message import Message, formula, joined, msg
from abgui.tree.values import Payoffs, spell


def _as_data(payoffs: Payoffs) -> str:
    return f"({','.join(map(spell, payoffs))})"


class RootPayoffs(Question):
    answer_kind = AnswerKind.PAYOFFS
    label = msg("The root’s payoffs")
    heading = msg("Payoffs")
    prompt = msg("Which payoffs does the root get?")

    @cached_property
    def key(self) -> Answer:
        return {None: self.payoffs.result}

    @property
    def key_in_words(self) -> Message:
        return tuple_of(self.payoffs.result)

    @property
    def key_as_data(self) -> str:
        return _as_data(self.payoffs.result)

    def read(self, blank: Hashable, text: str) -> Payoffs:
        return parse_payoffs(text, len(self.tree.players), self.other_names.than(()))


class NodePayoffs(ForEachNode):
    answer_kind = AnswerKind.PAYOFFS
    label = msg("Every node’s payoffs")
    heading = msg("Payoffs")
    prompt = msg("Give the payoffs of each node.")
    rows: ClassVar[list[object]] = [""]

    @cached_property
    def key(self) -> Answer:
        return {path: self.payoffs.payoffs(path) for path in self._nodes}

    @property
    def blanks(self) -> list[Hashable]:
        return [*self._nodes]

    def key_in_box(self, blank: Hashable) -> Message:
        assert isinstance(blank, tuple)
        return tuple_of(self.payoffs.payoffs(blank))

    @property
    def key_in_words(self) -> Message:
        said = (
            formula("{node} = {payoffs}", node=self.names.spoken(path), payoffs=self.key_in_box(path))
            for path in self._nodes
        )
        return joined(" · ", map(Mark, said))

    @property
    def key_as_data(self) -> str:
        return " ".join(f"{self._named(path)}={_as_data(self.payoffs.payoffs(path))}" for path in self._nodes)

    def read(self, blank: Hashable, text: str) -> Payoffs:
        assert isinstance(blank, tuple)
        return parse_payoffs(text, len(self.tree.players), self.other_names.than(blank))
