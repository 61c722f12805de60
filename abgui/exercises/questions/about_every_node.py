"""Questions with a blank for each inner node, or for each estimate. All are listed, visited or not."""

import re
from collections.abc import Hashable, Iterable
from functools import cached_property
from typing import ClassVar

from abgui.exercises.marking.rule import ValueAnswer, in_order, right_as_written
from abgui.exercises.marking.typed_answers import is_a_dash, parse_number, parse_value_answer, parse_window_end
from abgui.exercises.questions.question import Answer, AnswerGrid, AnswerKind, Question
from abgui.explain.language import Mark
from abgui.explain.positions import why_scored
from abgui.explain.terms import LETTERS, about, roughly, signed, statement, window
from abgui.games.catalogue import game_of
from abgui.search import Sign, Visit, Window
from abgui.search.solving import require_values
from abgui.support.message import Message, Refusal, formula, joined, msg
from abgui.tree import Algorithm, NodePath, Player, SettingChanges, Value
from abgui.tree.settings import NotationName
from abgui.tree.values import rounded, spell

_BESIDE_A_SIGN = re.compile(r'[\s<>=]|^"')
_DASH = "–"  # in the box of a node that is never visited
_EQUAL_SHARES = msg("Each box earns an equal share. A grid that is left wholly empty earns nothing.")


class ForEachNode(Question):
    rows: ClassVar[list[object]]
    needs_quotes = _BESIDE_A_SIGN

    @property
    def has_unvisited_boxes(self) -> bool:
        return self.tree.settings.prunes

    def check(self) -> None:
        if not self.tree.root.children:
            raise Refusal(msg("This tree has no inner node."))
        super().check()

    @cached_property
    def _nodes(self) -> list[NodePath]:
        """The inner nodes, level by level, as they are lettered."""
        inner = self.tree.searched.root.walk(lambda node: node.children)
        return sorted((path for path, _ in inner), key=len)

    @property
    def grid(self) -> AnswerGrid:
        return AnswerGrid(self._nodes, self.rows)

    @property
    def also_right(self) -> list[Message]:
        said = [_EQUAL_SHARES]
        if self.tree.settings.prunes:
            said.append(msg("The box of a node that is never visited must be empty, or hold a dash."))
        return [*said, *super().also_right]

    def _with_the_unvisited(self, answers: Iterable[object]) -> Message:
        """List the answers, then the nodes never visited. Commas would not do: they are decimal marks in French."""
        unvisited = [path for path in self._nodes if path not in self._visits]
        last = [msg("never visited: {nodes}", nodes=self._spoken(unvisited))] if unvisited else []
        return joined(" · ", [*answers, *last])

    @cached_property
    def _visits(self) -> dict[NodePath, Visit]:
        trace = self.trace
        return {path: visit for path in self._nodes if (visit := trace.visit_at(path, trace.last))}


class NodeValues(ForEachNode):
    answer_kind = AnswerKind.VALUE_OR_BOUND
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
        return {path: visit.side.relations(visit.known.relations()) for path, visit in self._visits.items()}

    @property
    def blanks(self) -> list[Hashable]:
        return [*self._nodes]

    def key_in_box(self, blank: Hashable) -> object:
        if not (answers := self._right_answers.get(blank)):
            return _DASH
        known = joined(" ", [value if sign is Sign.EQUAL else signed(sign, value) for sign, value in answers[0]])
        bounds = self._bounds_as_right(blank)
        return msg("{one} or {other}", one=known, other=joined(" · ", bounds)) if bounds else known

    def _bounds_as_right(self, blank: Hashable) -> list[object]:
        _, *others = self._right_answers[blank]
        return [signed(*each[0]) for each in others if len(each) == 1 and each[0].sign is not Sign.NONE]

    def right_answers(self, blank: Hashable) -> list[Hashable]:
        return [*self._right_answers.get(blank, [])]

    @cached_property
    def _right_answers(self) -> dict[Hashable, list[ValueAnswer]]:
        return {path: right_as_written(visit, bare_number_will_do=False) for path, visit in self._visits.items()}

    def read(self, blank: Hashable, text: str) -> ValueAnswer | None:
        assert isinstance(blank, tuple)
        return None if is_a_dash(text) else in_order(parse_value_answer(text, self.other_names.than(blank)))

    @property
    def key_in_words(self) -> Message:
        return self._with_the_unvisited(map(self._with_its_alternatives, self._visits.values()))

    def _with_its_alternatives(self, visit: Visit) -> object:
        """What is known of a node, and the bounds that are as right: `2 ≤ C ≤ 4 (or ≤ 4)`."""
        known: object = statement(self.trace, visit, visit.known)
        if self.may_be_rounded and len(visit.known.relations()) == 1 and (near := rounded(visit.value)) is not None:
            known = formula("{known} ({near})", known=known, near=near if near == visit.value else roughly(near))
        bounds = list(map(Mark, self._bounds_as_right(visit.path)))
        return msg("{answer} (or {others})", answer=known, others=joined(" · ", bounds)) if bounds else known

    @property
    def also_right(self) -> list[Message]:
        said = []
        if self.tree.settings.prunes:
            said.append(msg("A bare number is right only where the key has = or ≈."))
        if self.tree.settings.prunes and self.tree.settings.range:
            said.append(msg("An end of the known range may be added to a bound."))
        return [*said, *super().also_right]

    @property
    def key_as_data(self) -> str:
        return " ".join(
            self._named(path) + "".join(sign + spell(value) for sign, value in answers[0])
            for path, answers in zip(self._visits, self._right_answers.values(), strict=True)
        )


class NodeWindows(ForEachNode):
    answer_kind = AnswerKind.NUMBER
    label = msg("α and β at every node")
    heading = msg("α and β")
    needs: ClassVar[SettingChanges] = {"algorithm": Algorithm.ALPHABETA, "notation": NotationName.WINDOW}
    rows: ClassVar[list[object]] = list(LETTERS.values())

    @property
    def prompt(self) -> Message:
        if self.spec.received:
            return msg("Give α and β as each node receives them.")
        return msg("Give α and β as they stand when the search leaves each node.")

    def moment_at(self, visit: Visit) -> int:
        """The step at which a node has the window that is asked for."""
        return visit.start if self.spec.received else visit.end

    @cached_property
    def _windows(self) -> dict[NodePath, Window]:
        return {path: each.side.window(each.window_at(self.moment_at(each))) for path, each in self._visits.items()}

    @cached_property
    def key(self) -> Answer:
        return {(path, player): ends.end(player) for path, ends in self._windows.items() for player in Player}

    def key_in_box(self, blank: Hashable) -> object:
        return self.key.get(blank, _DASH)

    @property
    def blanks(self) -> list[Hashable]:
        return [(path, player) for path in self._nodes for player in Player]

    @property
    def also_right(self) -> list[Message]:
        said = msg("α and β are a box each. They may be written with a sign, as in α ≥ 3 or β ≤ 3.")
        return [said, *super().also_right]

    def read(self, blank: Hashable, text: str) -> Value | None:
        assert isinstance(blank, tuple)
        path, player = blank
        return None if is_a_dash(text) else parse_window_end(text, player, self.other_names.than(path, player))

    @property
    def key_in_words(self) -> Message:
        return self._with_the_unvisited(
            Mark(formula("{node} {window}", node=self.names.spoken(path), window=window(ends)))
            for path, ends in self._windows.items()
        )

    @property
    def key_as_data(self) -> str:
        return " ".join(
            f"{self._named(path)}=({spell(ends.alpha)},{spell(ends.beta)})" for path, ends in self._windows.items()
        )


class Estimates(Question):
    """The student works the estimates out from the boards, so no tree of the exercise prints them."""

    answer_kind = AnswerKind.NUMBER
    label = msg("The estimate of each board")
    heading = msg("Estimates")
    needs_quotes = _BESIDE_A_SIGN

    def check(self) -> None:
        require_values(self.tree)
        self._check_depth()
        if not self.estimates:
            raise Refusal(
                msg("The search reads no estimate in this tree. Build a game to a depth, or set a depth limit.")
            )
        if bare := [path for path in self.estimates if not self.tree[path].board]:
            raise Refusal(msg("{node} has no board to work its estimate out from.", node=self.names.spoken(bare[0])))

    @cached_property
    def estimates(self) -> dict[NodePath, Value]:
        read = self.tree.searched.root.walk(lambda node: node.estimates)
        return {path: node.estimate for path, node in read if not node.children and node.estimate is not None}

    @property
    def rule(self) -> Message | None:
        """How the game estimates a board. None if there is no game, or if some estimate is the teacher's own."""
        game = game_of(self.tree)
        return game.estimate_in_words if game and all(why_scored(self.tree, path) for path in self.estimates) else None

    @property
    def prompt(self) -> Message:
        return joined(" ", filter(None, [self.rule, msg("Give the estimate of each of these boards.")]))

    @property
    def grid(self) -> AnswerGrid:
        return AnswerGrid(list(self.estimates), [""])

    @property
    def blanks(self) -> list[Hashable]:
        return [*self.estimates]

    @cached_property
    def key(self) -> Answer:
        return dict[Hashable, Hashable](self.estimates.items())

    def key_in_box(self, blank: Hashable) -> object:
        return self.key[blank]

    @property
    def may_be_rounded(self) -> bool:
        return False

    @property
    def also_right(self) -> list[Message]:
        return [_EQUAL_SHARES]

    def read(self, blank: Hashable, text: str) -> Value:
        assert isinstance(blank, tuple)
        return parse_number(text, self.other_names.than(blank))

    @property
    def key_in_words(self) -> Message:
        said = (
            formula("{node} {about}", node=self.names.spoken(path), about=about(estimate))
            for path, estimate in self.estimates.items()
        )
        return joined(" · ", map(Mark, said))

    @property
    def reasons(self) -> list[Message]:
        whys = ((self.names.spoken(path), why_scored(self.tree, path)) for path in self.estimates)
        return [msg("{source}: {cause}", source=Mark(node), cause=why) for node, why in whys if why]

    @property
    def key_as_data(self) -> str:
        return " ".join(f"{self._named(path)}={spell(estimate)}" for path, estimate in self.estimates.items())
