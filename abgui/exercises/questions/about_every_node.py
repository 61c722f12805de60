"""Questions with a blank for each inner node. All are listed, so as not to give away which are visited."""

from collections.abc import Hashable, Iterable
from functools import cached_property
from typing import ClassVar

from abgui.exercises.marking.grading import is_right
from abgui.exercises.questions.posed import Answer, Entry, Grid, Posed
from abgui.explain.language import Mark, joined
from abgui.explain.terms import LETTERS, statement, window
from abgui.search.bounds import Relation, Sign
from abgui.search.rules import Window
from abgui.search.visit import Visit
from abgui.support.message import Message, Refusal, formula, msg
from abgui.tree.players import Player
from abgui.tree.settings import Algorithm, NotationName, SettingChanges
from abgui.tree.tree import NodePath
from abgui.tree.values import spell


class _ForEachNode(Posed):
    rows: ClassVar[list[object]]

    def check(self) -> None:
        if not self.tree.root.children:
            raise Refusal(msg("This tree has no inner node."))
        super().check()

    @cached_property
    def _nodes(self) -> list[NodePath]:
        """Level by level, as they are lettered."""
        inner = self.tree.searched.root.walk(lambda node: node.children)
        return sorted((path for path, _ in inner), key=len)

    @property
    def grid(self) -> Grid:
        return Grid(self._nodes, self.rows)

    @cached_property
    def _visits(self) -> dict[NodePath, Visit]:
        trace = self.trace
        return {path: visit for path in self._nodes if (visit := trace.visit_at(path, trace.last))}


class NodeValues(_ForEachNode):
    entry = Entry.CLAIM
    label = msg("Every node’s value or bound")
    heading = msg("Values")
    rows: ClassVar[list[object]] = [""]

    @property
    def prompt(self) -> Message:
        if not self.tree.settings.prunes:
            return msg("Give the value of each node.")
        return msg("Give the value of each node or, where the search finds only a bound, that bound (≥ or ≤).")

    @cached_property
    def key(self) -> Answer:
        return {path: tuple(visit.known.relations()) for path, visit in self._visits.items()}

    def right_answers(self, blank: Hashable) -> list[Hashable]:
        """Of two bounds, the one that the search acts on is enough. A bare number says that the value is exact."""
        if not (isinstance(blank, tuple) and blank in self._visits):
            return []
        visit = self._visits[blank]
        known = tuple(visit.known.relations())
        claims = [known, known[::-1]]
        if visit.known.exact is not None:
            claims.append((Relation(Sign.NONE, visit.value),))
        for sign in (Sign.AT_LEAST, Sign.AT_MOST):
            if is_right(visit, (Relation(sign, visit.value),)):
                claims.append((Relation(sign, visit.value),))
        if visit.returned != visit.value:  # Fail-hard finds a weaker bound.
            sign = Sign.AT_LEAST if visit.returned < visit.value else Sign.AT_MOST
            claims.append((Relation(sign, visit.returned),))
        return list(dict.fromkeys(claims))

    @property
    def key_in_words(self) -> Message:
        return _listed(statement(self.trace, visit, visit.known) for visit in self._visits.values())

    @property
    def key_as_data(self) -> str:
        return " ".join(
            self._named(path) + "".join(sign + spell(value) for sign, value in visit.known.relations())
            for path, visit in self._visits.items()
        )


class NodeWindows(_ForEachNode):
    entry = Entry.NUMBER
    label = msg("α and β at every node")
    heading = msg("α and β")
    needs: ClassVar[SettingChanges] = {"algorithm": Algorithm.ALPHABETA, "notation": NotationName.WINDOW}
    rows: ClassVar[list[object]] = list(LETTERS.values())

    @property
    def prompt(self) -> Message:
        return msg("Give α and β as they stand when the search leaves each node.")

    @cached_property
    def _windows(self) -> dict[NodePath, Window]:
        return {path: visit.window_at(visit.end) for path, visit in self._visits.items()}

    @cached_property
    def key(self) -> Answer:
        return {(path, player): ends.end(player) for path, ends in self._windows.items() for player in Player}

    @property
    def key_in_words(self) -> Message:
        return _listed(
            Mark(formula("{node} {window}", node=self.names.spoken(path), window=window(ends)))
            for path, ends in self._windows.items()
        )

    @property
    def key_as_data(self) -> str:
        return " ".join(
            f"{self._named(path)}=({spell(ends.alpha)},{spell(ends.beta)})" for path, ends in self._windows.items()
        )


def _listed(items: Iterable[Mark]) -> Message:
    """Not with commas, which are decimal marks in French."""
    return joined(" · ", items)
