"""Questions on a tree whose values are not shown: which leaves could be skipped, and which values skip given ones."""

from collections.abc import Hashable
from functools import cached_property
from typing import ClassVar

from abgui.analysis.possible_cuts import BareShape, about_prunable, prunable_leaves
from abgui.exercises.marking.typed_answers import parse_list_of_values
from abgui.exercises.questions.about_the_leaves import SetOfLeaves
from abgui.exercises.questions.question import Answer, AnswerKind, Question, Shown
from abgui.search.solving import solve_if_possible
from abgui.support.message import Message, Refusal, joined, msg, msg_n
from abgui.tree import Algorithm, NodePath, SettingChanges, Value
from abgui.tree.bulk_edits import change_leaves, with_no_empty_leaf
from abgui.tree.values import spell


class PrunableLeaves(SetOfLeaves):
    answer_kind = AnswerKind.LEAF_PICK
    label = msg("The leaves that could be skipped")
    heading = msg("Could be skipped")
    needs: ClassVar[SettingChanges] = {"algorithm": Algorithm.ALPHABETA, "range": None}
    shows = Shown.NOTHING

    def check(self) -> None:
        BareShape(self.tree)  # It refuses chance.
        self._check_depth()

    @property
    def prompt(self) -> Message:
        return self._about_leaves(
            msg("Which leaves could be skipped, for some finite values of the leaves?"),
            msg("Which of these nodes could be skipped, for some finite values?"),
        )

    @cached_property
    def leaves(self) -> list[NodePath]:
        return prunable_leaves(BareShape(self.tree))

    @property
    def is_trivial(self) -> bool:
        return not self.leaves

    @property
    def reasons(self) -> list[Message]:
        return about_prunable(BareShape(self.tree), self.leaves)


class ChosenValues(Question):
    """The cuts that are drawn are those of the tree's own values, which the student does not see."""

    answer_kind = AnswerKind.VALUE_LIST
    label = msg("Values that give the cuts drawn")
    heading = msg("Values that will do")
    needs: ClassVar[SettingChanges] = {"algorithm": Algorithm.ALPHABETA}
    shows = Shown.CUTS
    lines = 2

    def check(self) -> None:
        root = self.tree.searched.root
        if not root.children:
            raise Refusal(msg("This tree has no inner node."))
        if root.empty == root.leaves:
            raise Refusal(msg("The cuts that are drawn are those of the tree’s own values, and it has none yet."))
        super().check()

    @property
    def prompt(self) -> Message:
        return self._about_leaves(
            msg("Choose values for the leaves that give the cuts drawn, and no other. List them from the left."),
            msg("Choose estimates for them that give the cuts drawn, and no other. List them from the left."),
        )

    @cached_property
    def cut_branches(self) -> frozenset[NodePath]:
        return frozenset((*cut.visit.path, index) for cut in self.trace.cuts for index in cut.remaining)

    @cached_property
    def _own_values(self) -> tuple[Value, ...]:
        leaves = with_no_empty_leaf(self.tree.searched).root.walk()
        return tuple(node.score for _, node in leaves if node.score is not None)

    @cached_property
    def key(self) -> Answer:
        return {None: self._own_values}

    @property
    def key_in_words(self) -> Message:
        return msg("such as {values}", values=joined("\N{EN SPACE}", self._own_values))

    @property
    def key_as_data(self) -> str:
        return " ".join(map(spell, self._own_values))

    @property
    def is_trivial(self) -> bool:
        return not self.trace.cuts

    @property
    def also_right(self) -> list[Message]:
        return [msg("Any values are right if the search then skips the same leaves. A skipped leaf needs no value.")]

    def read(self, blank: Hashable, text: str) -> tuple[Value | None, ...]:
        values, leaves = parse_list_of_values(text), self.tree.searched.root.leaves
        if len(values) != leaves:
            said = msg_n(
                "There is {count} value, for {leaves} leaves.",
                "There are {count} values, for {leaves} leaves.",
                len(values),
            )
            raise Refusal(said.fill(leaves=leaves))
        return values

    def accepts(self, blank: Hashable, given: Hashable) -> bool:
        if not (isinstance(given, tuple) and len(given) == self.tree.searched.root.leaves):
            return False
        values = iter(given)
        theirs = solve_if_possible(change_leaves(self.tree.searched, [()], lambda _: next(values)))
        return theirs is not None and theirs.columns_read() == self.trace.columns_read()
