"""Marks a whole tree filled in by a student, carrying each mistake forward as a teacher does."""

import re
from dataclasses import dataclass, field
from typing import NamedTuple

from abgui.exercises.marking.diagnosis import Diagnosis, extra_cut, missed_cut, wrong_value, wrong_window_end
from abgui.explain.language import joined
from abgui.explain.terms import LETTERS, name, statement, window_end
from abgui.search.trace import Trace, Visit
from abgui.support.message import Message, msg
from abgui.tree.tree import NodePath, Player, is_within
from abgui.tree.values import INF, Value, parse_value

# What is written in a node: one or two of ("=", 3), (">=", 5), ("<=", 2), or ("", 5) for a bare number.
Claim = tuple[tuple[str, Value], ...]
_SIGNS = {"≥": ">=", ">=": ">=", "=>": ">=", ">": ">=", "≤": "<=", "<=": "<=", "=<": "<=", "<": "<=", "=": "="}


def parse_claim(text: str) -> Claim:
    bare, *rest = re.split(r"(>=|<=|=>|=<|[≥≤<>=])", text)
    if bare.strip() or not rest:
        return (("", parse_value(text)),)
    return tuple((_SIGNS[sign], parse_value(number)) for sign, number in zip(rest[::2], rest[1::2], strict=True))


@dataclass
class Paper:
    """α and β are those that a node ends with. A cut is marked by the path of the child that it skips."""

    claims: dict[NodePath, Claim] = field(default_factory=dict)
    ends: dict[tuple[NodePath, Player], Value] = field(default_factory=dict)
    cuts: set[NodePath] = field(default_factory=set)


class Mistake(NamedTuple):
    path: NodePath
    part: str  # "value", "max" for α, "min" for β, or "cut" for the edge into the node
    diagnosis: Diagnosis


@dataclass
class Marks:
    mistakes: list[Mistake] = field(default_factory=list)  # in search order
    consequences: list[tuple[NodePath, str]] = field(default_factory=list)
    remarks: list[Message] = field(default_factory=list)


def grade(trace: Trace, paper: Paper) -> Marks:
    grader = _Grader(trace, paper)
    grader.walk((), -INF, INF)
    return grader.marks


def is_right(trace: Trace, visit: Visit, claim: Claim) -> bool:
    """A number, bare or as the bound that it is; or just what is known. Only an exact value may be called one."""
    allowed = {("", visit.value), ("", trace.returned(visit)), *visit.known.relations()}
    if trace.tree.settings.prunes:  # Outside its window, the algorithm itself has only a bound.
        allowed |= {("<=", visit.value)} if visit.value <= visit.alpha != -INF else set()
        allowed |= {(">=", visit.value)} if visit.value >= visit.beta != INF else set()
    return allowed.issuperset(claim) and any(value in (visit.value, trace.returned(visit)) for _, value in claim)


class _Grader:
    """Searches as the student did. What is wrong, but follows from their own figures, is no new mistake."""

    def __init__(self, trace: Trace, paper: Paper) -> None:
        self._trace, self._paper, self._tree, self._settings = trace, paper, trace.tree, trace.tree.settings
        self.marks = Marks()

    def walk(self, path: NodePath, alpha: Value, beta: Value) -> Value:
        node, player, settings = self._tree[path], self._tree.player(path), self._settings
        if node.value is not None:
            return node.value
        visit = self._trace.visit_at(path, self._trace.last)
        better = max if player is Player.MAX else min
        window, given = {Player.MAX: alpha, Player.MIN: beta}, (alpha, beta)
        window[player.other] = self._end(path, visit, player.other, window[player.other])
        best: Value = -INF if player is Player.MAX else INF
        stopped = slipped = False
        children = [(*path, index) for index in range(len(node.children))[:: settings.way]]
        for child in children:
            slipped = self._edge(child, visit, children, stopped, slipped)
            if child in self._paper.cuts:
                self._under_a_cut(child)
                continue
            best = better(best, self.walk(child, *window.values()))
            window[player] = better(window[player], best)
            unbeatable = settings.range is not None and best == (
                settings.high if player is Player.MAX else settings.low
            )
            stopped = settings.prunes and (settings.crossed(*window.values()) or unbeatable)
        value = self._claim(path, visit, best, given)
        self._end(
            path, visit, player, window[player], better(given[player is Player.MIN], value), given[player is Player.MAX]
        )
        return value

    def _note(self, path: NodePath, part: str, diagnosis: Diagnosis | None) -> None:
        if diagnosis:
            self.marks.mistakes.append(Mistake(path, part, diagnosis))
        else:
            self.marks.consequences.append((path, part))

    def _plain(self, path: NodePath, *sentences: Message) -> Diagnosis:
        return Diagnosis(
            frozenset(), joined(" ", [sentence.fill(node=name(self._trace, path)) for sentence in sentences])
        )

    def _edge(
        self, child: NodePath, visit: Visit | None, siblings: list[NodePath], stopped: bool, slipped: bool
    ) -> bool:
        """Gives whether a cut has gone wrong at this node: one wrong cut is one mistake, however many edges it has."""
        marked = child in self._paper.cuts
        if visit is None or marked == (visit.child(child[-1]) is None):
            return slipped
        if slipped or marked == stopped:
            self._note(child, "cut", None)
        elif marked:
            wrong = [each for each in siblings[siblings.index(child) :] if each in self._paper.cuts]
            self._note(child, "cut", extra_cut(self._trace, visit, wrong))
        else:
            self._note(child, "cut", missed_cut(self._trace, visit.backup(visit.searched - 1)))
        return True

    def _under_a_cut(self, top: NodePath) -> None:
        written = {*self._paper.claims, *(path for path, _ in self._paper.ends)}
        if inside := sorted(path for path in written if is_within(path, top)):
            rightly_cut = self._trace.visit_at(top, self._trace.last) is None
            said = msg("{node} is skipped, so nothing is known of it: leave it empty.")
            self._note(inside[0], "value", self._plain(inside[0], said) if rightly_cut else None)

    def _claim(self, path: NodePath, visit: Visit | None, carried: Value, given: tuple[Value, Value]) -> Value:
        claim, trace = self._paper.claims.get(path), self._trace
        if visit is None:
            if claim:
                self._note(path, "value", None)
            return claim[-1][1] if claim else carried
        right = msg("The answer is {known}.", known=statement(trace, visit, visit.known))
        if not claim:
            self._note(path, "value", self._plain(path, msg("{node} is not filled in."), right))
            return carried
        if is_right(trace, visit, claim):
            if visit.known.exact is None:
                self.marks.remarks.append(self._both_are_right(visit))
            return visit.value
        number = next((value for _, value in claim if ("", value) == claim[0] or value != visit.value), visit.value)
        clamped = min(max(carried, given[0]), given[1]) if self._settings.returns == "hard" else carried
        if (
            self.marks.mistakes
            and number in (carried, clamped)
            and (carried, given) != (visit.value, (visit.alpha, visit.beta))
        ):
            self._note(path, "value", None)
        elif number == visit.value:
            said = msg("{node} has the right number, but not the right sign.")
            self._note(path, "value", self._plain(path, said, right))
        else:
            diagnosis = wrong_value(trace, visit.backup(visit.searched - 1), number)
            self._note(path, "value", diagnosis._replace(words=joined(" ", [diagnosis.words, right])))
        return number

    def _both_are_right(self, visit: Visit) -> Message:
        return msg(
            "At {node}, both {known} and the bare {returned} are right: the first is what we know of its value, "
            "and the second only the number that the search returns.",
            node=name(self._trace, visit),
            known=statement(self._trace, visit, visit.known),
            returned=self._trace.returned(visit),
        )

    def _end(self, path: NodePath, visit: Visit | None, player: Player, carried: Value, *also: Value) -> Value:
        """Checks α or β, and gives the one that the student went on with."""
        if not self._settings.shows_window:
            return carried
        written = self._paper.ends.get((path, player))
        if visit is None:
            return carried if written is None else written
        truth = visit.window_at(visit.end)[player is Player.MIN]
        right = msg("The answer is {known}.", known=window_end(player, truth))
        if written is None:
            self._note(
                path, player.value, self._plain(path, msg("{node} has no {letter}.", letter=LETTERS[player]), right)
            )
        elif (
            written != truth
            and self.marks.mistakes
            and written in (carried, *also[: 1 + (self._settings.returns == "hard")])
        ):
            self._note(path, player.value, None)
        elif written != truth:
            diagnosis = wrong_window_end(self._trace, visit, visit.end, player, written)
            self._note(path, player.value, diagnosis._replace(words=joined(" ", [diagnosis.words, right])))
        return carried if written is None else written
