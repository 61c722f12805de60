"""A question of a sheet: as the teacher sets it, and as it is put about one tree, with its prompt and its key."""

import re
from abc import ABC, abstractmethod
from collections.abc import Hashable, Iterable, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from enum import Enum, StrEnum, auto
from fractions import Fraction
from functools import cached_property
from typing import ClassVar, NamedTuple

from abgui.exercises.marking.rule import is_as_good
from abgui.exercises.marking.typed_answers import OtherNames
from abgui.explain.conventions import conventions_in_full
from abgui.explain.payoffs import PayoffWalkthrough
from abgui.explain.walkthrough import MinimaxWalkthrough, Walkthrough
from abgui.search import Trace
from abgui.search.payoffs import PayoffTrace
from abgui.search.solving import solve, unsound_numbers
from abgui.support.message import Count, Message, Refusal, joined, msg, msg_n
from abgui.tree import CutRule, Names, NodePath, ReadingOrder, Returns, SettingChanges, Settings, Tree, Value
from abgui.tree.edits import change_settings
from abgui.tree.folding import fold_depth
from abgui.tree.navigation import leaf_paths
from abgui.tree.settings import NotationName
from abgui.tree.tree import dotted
from abgui.tree.values import spelt_like

# What is written in each blank. Most questions have one blank, called None. A blank that is left empty is not listed,
# and one with a dash holds None.
Answer = Mapping[Hashable, Hashable]

_MOST_POINTS = 1000
_OTHER_ORDER = {
    ReadingOrder.LTR: msg("This time, read from left to right."),
    ReadingOrder.RTL: msg("This time, read from right to left."),
}


class QuestionKind(StrEnum):
    VALUE = "value"
    BEST_MOVE = "best-move"
    BEST_LINE = "best-line"
    VALUES = "values"
    WINDOWS = "windows"
    SKIPPED = "skipped"
    READ = "read"
    BEST_ORDER = "best-order"
    UNKNOWN = "unknown"
    PRUNABLE = "prunable"
    CHOOSE_VALUES = "choose-values"
    ESTIMATES = "estimates"
    TEXT = "text"


@dataclass(frozen=True)
class QuestionSpec:
    """A question as a sheet file stores it, apart from any tree."""

    kind: QuestionKind
    points: Value = 1
    settings: SettingChanges = field(default_factory=SettingChanges, hash=False)  # They override the tree's.
    leaf: NodePath | None = None  # For `unknown`: the leaf that is shown as x,
    skipped: NodePath | None = None  # and the one that it may cause to be skipped.
    text: str = ""  # For `text`: the teacher's own question,
    answer: str = ""  # and its answer.
    received: bool = False  # For `windows`: those that the nodes receive, and not those that they end with.


def checked_points(points: Value) -> Value:
    if not 0 <= points <= _MOST_POINTS:
        raise Refusal(msg("A question is worth from 0 to {limit} points.", limit=Count(_MOST_POINTS)))
    return points


def total_points(questions: Iterable[QuestionSpec]) -> Value:
    points = [question.points for question in questions]
    return spelt_like(sum((Fraction(each) for each in points), Fraction()), *points)


def points_in_words(points: Value) -> Message:
    if isinstance(points, int) and points < 1000:  # Typed into Moodle, a mark of 1,000 could be read as 1.
        return msg_n("{count} point", "{count} points", points)
    # French keeps the singular below 2.
    return msg("{less_than_two} points", less_than_two=points) if points < 2 else msg("{amount} points", amount=points)


class AnswerGrid(NamedTuple):
    """Blanks in a table: a column for each node, and a row for each thing that is asked of it."""

    nodes: list[NodePath]
    rows: list[object]


class AnswerKind(StrEnum):
    """What goes in a question's blanks. The practice page's script knows each by its value."""

    NUMBER = "number"
    VALUE_OR_BOUND = "claim"
    INTERVALS = "intervals"
    PAYOFFS = "payoffs"
    CHOICE = "choice"  # one of its options
    LEAF_SET = "leaf-set"  # some of its options
    LEAF_ORDER = "leaf-order"  # some of its options, in order
    LEAF_PICK = "leaf-pick"  # some of its options, which no one search skips
    VALUE_LIST = "value-list"  # Marking it takes a search, which neither the page nor Moodle can run.
    TEXT = "text"  # Only a person can mark it.

    @property
    def is_marked_on_a_screen(self) -> bool:
        return self not in (AnswerKind.VALUE_LIST, AnswerKind.TEXT)

    @property
    def has_numbers(self) -> bool:
        return self in (AnswerKind.NUMBER, AnswerKind.VALUE_OR_BOUND, AnswerKind.INTERVALS, AnswerKind.PAYOFFS)


class Shown(Enum):
    """What a question's tree shows the student, besides its shape."""

    VALUES = auto()
    NOTHING = auto()
    CUTS = auto()


class Question(ABC):
    """A question on one tree. It knows its right answers, which `mark_question.py` compares a student's with."""

    answer_kind: AnswerKind
    label: ClassVar[Message]  # in a list of questions
    heading: ClassVar[Message]  # of its column in the key
    needs: ClassVar[SettingChanges] = {}  # without which the question would mean nothing
    needs_quotes: ClassVar[re.Pattern[str]] = re.compile(r'\s|^"')  # matches a name that `key_as_data` must quote
    shows: ClassVar[Shown] = Shown.VALUES
    lines = 1  # of handwriting that its box has room for

    def __init__(self, spec: QuestionSpec, drawn: Tree) -> None:
        self.spec = spec
        self.drawn = drawn  # as the student sees it, with the exercise's own settings
        changes = spec.settings | self.needs
        if "notation" in self.needs and spec.settings.get("notation", drawn.settings.notation) is NotationName.NEGAMAX:
            changes["notation"] = NotationName.NEGAMAX  # It has a window too.
        if changes.get("cut") is CutRule.GT and "returns" not in changes:  # Fail-hard cannot go with it.
            changes["returns"] = Returns.SOFT
        self.tree = change_settings(drawn, **changes)

    @property
    def search(self) -> tuple[Settings, Shown]:
        """What the questions that can be worked out on one tree share."""
        return self.tree.settings.for_its_numbers(), self.shows

    @cached_property
    def trace(self) -> Trace:
        return solve(self.tree)

    @cached_property
    def payoffs(self) -> PayoffTrace:
        return PayoffTrace(self.tree)

    @cached_property
    def walkthrough(self) -> Walkthrough:
        return PayoffWalkthrough(self.payoffs) if self.tree.players else MinimaxWalkthrough(self.trace)

    @cached_property
    def names(self) -> Names:
        return Names(self.drawn)

    @cached_property
    def other_names(self) -> OtherNames:
        return OtherNames(self.tree.searched, self.names)

    def check(self) -> None:
        """Refuse a question that has no answer on this tree."""
        if self.tree.players:
            PayoffTrace(self.tree)  # It refuses an empty leaf, or probabilities that do not add up.
        elif self.tree.searched.root.empty:
            solve(self.tree)  # It refuses if one of the empty leaves is needed.
        elif refusal := unsound_numbers(self.tree):
            raise Refusal(refusal)
        self._check_depth()

    def _check_depth(self) -> None:
        if fold_depth(self.drawn) is not None and self.tree.depth_in_force > self.drawn.depth_in_force:
            raise Refusal(msg("This question looks deeper than the tree is drawn."))

    @property
    @abstractmethod
    def prompt(self) -> object: ...

    @cached_property
    @abstractmethod
    def key(self) -> Answer: ...

    @property
    def key_in_words(self) -> object:
        return self.key[None]

    @property
    def key_as_data(self) -> str:
        """The key for programs: the same in every language, with values spelt as in the tree file."""
        return str(self.key[None])

    def key_in_box(self, blank: Hashable) -> object:
        """The right answer as a student would write it in one box."""
        return self.key_in_words

    def as_typed(self, picked: Sequence[NodePath]) -> str:
        """Some of its options as text that `read` gives them back from."""
        paths = self._nodes_named_for(picked)
        plain = " ".join(map(self._named, paths)) if paths else "–"
        if len(paths) == 1 and self.answer_kind is AnswerKind.CHOICE:
            plain = self.names.unambiguous(paths[0])
        with suppress(Refusal):
            if self.read(None, plain) in (tuple(picked), *picked[:1], tuple(sorted(picked))):
                return plain
        return " ".join(f"{self.names.shown(path)} ({dotted(path)})" for path in paths)

    def _nodes_named_for(self, picked: Sequence[NodePath]) -> Sequence[NodePath]:
        return picked

    @property
    def grid(self) -> AnswerGrid | None:
        return None

    @property
    def example_line(self) -> str:
        """How its grid is typed on one line."""
        if self.tree.players:
            return f"B=({','.join('123456'[: len(self.tree.players)])})"
        return "B=(3,inf)" if self.grid and len(self.grid.rows) > 1 else "B=3 C<=2"

    @property
    def has_unvisited_boxes(self) -> bool:
        """True if its grid may have boxes for nodes that the search never comes to."""
        return False

    @property
    def is_trivial(self) -> bool:
        """True if the answer is the dull one, such as that no leaf is skipped."""
        return False

    @property
    def options(self) -> Mapping[NodePath, object]:
        """What an answer is chosen from, with the words for each."""
        return {}

    @property
    def reasons(self) -> list[Message]:
        """The explanation of an answer that the steps of the search do not explain."""
        return []

    def right_answers(self, blank: Hashable) -> list[Hashable]:
        """The key's answer for a blank, then any that is as right. Empty for a blank that must stay empty."""
        return [self.key[blank]] if blank in self.key else []

    def accepts(self, blank: Hashable, given: Hashable) -> bool:
        return any(is_as_good(given, each, may_be_rounded=self.may_be_rounded) for each in self.right_answers(blank))

    @property
    def may_be_rounded(self) -> bool:
        return self.tree.searched.has_chance

    @property
    def also_right(self) -> list[Message]:
        """What a person who marks must accept, besides what the key shows."""
        if self.may_be_rounded and self.answer_kind.has_numbers:
            return [msg("A number may be rounded to two decimals or more.")]
        return []

    @property
    def blanks(self) -> list[Hashable]:
        return [None]

    @abstractmethod
    def read(self, blank: Hashable, text: str) -> Hashable:
        """The answer that is typed in a blank, or a refusal that says why it cannot be read."""

    def other_conventions(self) -> list[Message]:
        """How this question's conventions differ from those that are stated for its tree."""
        own, usual = self.tree.settings, self.drawn.settings
        if own == usual:
            return []
        said = []
        if own.prunes and not usual.prunes:
            said.append(msg("This time, use alpha-beta."))
        if own.order != usual.order:
            said.append(_OTHER_ORDER[own.order])
        if usual.range and own.range != usual.range and own.prunes:
            said.append(msg("Forget the range of values given above."))
        if usual.has_first_window and own.window != usual.window and own.prunes:
            said.append(msg("Forget the first window given above."))
        if self.drawn.limit and not self.tree.limit:
            said.append(msg("This time, search the whole tree."))
        stated = conventions_in_full(change_settings(self.drawn, order=own.order))
        if new := [sentence for sentence in conventions_in_full(self.tree) if sentence not in stated]:
            said += [msg("Here the conventions differ from those above."), *new]
        return said

    def _about_leaves(self, plain: Message, under_a_limit: Message) -> Message:
        """The prompt about leaves. Under a depth limit it first says which nodes the search reads in their place."""
        if not (depth := self.tree.limit):
            return plain
        if all(len(path) == depth for path in leaf_paths(self.tree.searched)):
            which = msg_n(
                "The search stops at the nodes {count} move from the root.",
                "The search stops at the nodes {count} moves from the root.",
                depth,
            )
        else:
            which = msg(
                "The search stops at the nodes {moves} moves from the root, and at the leaves above them.", moves=depth
            )
        return joined(" ", [which, under_a_limit])

    def _spoken(self, paths: Iterable[NodePath], separator: str = "\N{EN SPACE}") -> Message:
        return joined(separator, map(self.names.spoken, paths))

    def _named(self, path: NodePath) -> str:
        name = self.names.unambiguous(path)
        return '"' + name.replace('"', '""') + '"' if self.needs_quotes.search(name) else name

    def ways_to_name(self, paths: Iterable[NodePath]) -> list[tuple[str, NodePath]]:
        """Each name that a node may be given: as the key for programs has it, and as a sentence does."""
        return [
            (name, path)
            for path in paths
            for name in (
                self.names.unambiguous(path),
                self.names.shown(path),
                f"{self.names.shown(path)} ({dotted(path)})",
            )
        ]
