"""Questions on which leaves the search reads."""

import re
from abc import abstractmethod
from collections.abc import Hashable
from functools import cached_property
from typing import ClassVar

from abgui.analysis.ordering import fewest_leaves, require_players_only
from abgui.exercises.marking.typed_answers import NameReader, parse_number
from abgui.exercises.questions.question import Answer, AnswerKind, Question
from abgui.search.solving import require_values
from abgui.support.message import Message, msg
from abgui.tree import Algorithm, NodePath, SettingChanges, Value
from abgui.tree.navigation import leaf_paths

PLAIN_NAME = re.compile(r"[^\W_]+")


class ListOfLeaves(Question):
    @cached_property
    @abstractmethod
    def leaves(self) -> list[NodePath]: ...

    @cached_property
    def key(self) -> Answer:
        return {None: tuple(self.leaves)}

    @property
    def options(self) -> dict[NodePath, object]:
        return {path: self.names.spoken(path) for path in leaf_paths(self.tree.searched)}

    @property
    def key_in_words(self) -> object:
        if self.leaves:
            return self._spoken(self.leaves)
        return msg("no node") if self.tree.limit else msg("no leaf")

    @property
    def key_as_data(self) -> str:
        return " ".join(map(self._named, self.leaves))

    @property
    def is_trivial(self) -> bool:
        return len(self.trace.leaves_read) == self.trace.tree.root.leaves

    @cached_property
    def goes_by_number(self) -> bool:
        """True if the names are so hard to type, or to tell apart, that leaves may be numbered from the left."""
        names = [self.names.unambiguous(path) for path in self.options]
        return len(set(map(str.casefold, names))) < len(names) or not all(map(PLAIN_NAME.fullmatch, names))

    def read(self, blank: Hashable, text: str) -> tuple[NodePath, ...]:
        names = self.ways_to_name(self.options)
        if self.goes_by_number:
            names += [(str(rank), path) for rank, path in enumerate(self.options, 1)]
        return tuple(NameReader(names).listed(text))


class SetOfLeaves(ListOfLeaves):
    @property
    def also_right(self) -> list[Message]:
        return [msg("The order does not count, but the list must be exact.")]

    def read(self, blank: Hashable, text: str) -> tuple[NodePath, ...]:
        return tuple(sorted(set(super().read(blank, text))))


class LeavesSkipped(SetOfLeaves):
    answer_kind = AnswerKind.LEAF_SET
    label = msg("The leaves never read")
    heading = msg("Not read")

    @property
    def prompt(self) -> Message:
        return self._about_leaves(msg("Which leaves are never read?"), msg("Which of these nodes are never read?"))

    @cached_property
    def leaves(self) -> list[NodePath]:
        """The skipped leaves from the left, whatever the reading order."""
        read = set(self.trace.columns_read())
        return [path for column, path in enumerate(leaf_paths(self.trace.tree)) if column not in read]


class LeavesInOrder(ListOfLeaves):
    answer_kind = AnswerKind.LEAF_ORDER
    label = msg("The leaves read, in order")
    heading = msg("Read")
    lines = 2

    @property
    def prompt(self) -> Message:
        return self._about_leaves(
            msg("Which leaves are read? Name them in order."), msg("Which of these nodes are read? Name them in order.")
        )

    @cached_property
    def leaves(self) -> list[NodePath]:
        paths = leaf_paths(self.trace.tree)
        return [paths[column] for column in self.trace.columns_read()]


class FewestLeaves(Question):
    answer_kind = AnswerKind.NUMBER
    label = msg("How few leaves the best order reads")
    heading = msg("Best order")
    needs: ClassVar[SettingChanges] = {"algorithm": Algorithm.ALPHABETA}

    def check(self) -> None:
        require_players_only(self.tree)
        require_values(self.tree)  # Another order may read any leaf.
        super().check()

    @property
    def prompt(self) -> Message:
        return self._about_leaves(
            msg("If the children of every node were in the best order, how many leaves would be read?"),
            msg("If the children of every node were in the best order, how many of these nodes would be read?"),
        )

    @cached_property
    def key(self) -> Answer:
        return {None: fewest_leaves(self.tree)}

    @property
    def reasons(self) -> list[Message]:
        order = msg(
            "In the best order, a node starts with the child that makes it stop at the least cost or, "
            "if no child does, with one of its best."
        )
        counts = msg("Leaves read: {fewest} in that order, and {as_drawn} as the tree is drawn.")
        return [order, counts.fill(fewest=self.key[None], as_drawn=len(self.trace.leaves_read))]

    def read(self, blank: Hashable, text: str) -> Value:
        return parse_number(text)
