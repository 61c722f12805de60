"""A whole tree as a student has filled it in, the marks that it gets, and its score."""

from dataclasses import dataclass, field, replace
from enum import StrEnum
from typing import NamedTuple

from abgui.exercises.marking.mistakes import Diagnosis, MistakeKind
from abgui.exercises.marking.rule import ValueAnswer
from abgui.search import Trace, Window
from abgui.search.sides import side_on_level
from abgui.support.message import Message
from abgui.tree import NodePath, Player, Tree, Value


@dataclass
class TreeAnswer:
    """What a student has written on a tree. A cut is noted by the path of the first child that it skips."""

    values: dict[NodePath, ValueAnswer] = field(default_factory=dict)
    ends: dict[tuple[NodePath, Player], Value] = field(default_factory=dict)  # each node's last α and β
    cuts: set[NodePath] = field(default_factory=set)
    # A sheet asks for only some of the tree. What is missing is then taken to follow from the rest,
    is_from_a_sheet: bool = False
    has_cuts: bool = True  # and so are any other cuts, if it does not ask for those.

    def copy(self) -> "TreeAnswer":
        return replace(self, values=dict(self.values), ends=dict(self.ends), cuts=set(self.cuts))

    def from_the_other_side(self, tree: Tree) -> "TreeAnswer":
        """What is written under negamax, as the search has it. In any other notation, that is the same."""
        turned = replace(self, values={}, ends={}, cuts=set(self.cuts))
        for path, answer in self.values.items():
            turned.values[path] = side_on_level(tree, len(path)).relations(answer)
        for (path, player), end in self.ends.items():
            side = side_on_level(tree, len(path))
            turned.ends[path, side.end(player)] = side.value(end)
        return turned

    def with_branch_toggled(self, tree: Tree, path: NodePath) -> "TreeAnswer":
        """A copy with this branch cut, or restored. A node has one cut, so crossing out a later branch does nothing."""
        toggled = self.copy()
        if path in self.cuts:
            toggled.cuts.remove(path)
        elif path not in self.skipped(tree):
            toggled.cuts = {path, *(cut for cut in self.cuts if cut[:-1] != path[:-1])}
        return toggled

    def skipped(self, tree: Tree) -> set[NodePath]:
        """The children that the cuts skip. A cut also skips all the later children, whether marked or not."""
        skipped = set()
        for *parent, index in self.cuts:
            indexes = range(len(tree[tuple(parent)].children))[:: tree.settings.way]
            skipped |= {(*parent, later) for later in indexes[indexes.index(index) :]}
        return skipped


class NodePart(StrEnum):
    VALUE = "value"
    ALPHA = "alpha"
    BETA = "beta"
    CUT = "cut"  # of the edge into the node


class Mistake(NamedTuple):
    path: NodePath
    part: NodePart
    diagnosis: Diagnosis


class Consequence(NamedTuple):
    """An answer that is wrong only because an earlier one was."""

    path: NodePath
    part: NodePart


@dataclass
class Marks:
    right: int = 0  # values, ends of windows, and cuts
    mistakes: list[Mistake] = field(default_factory=list)  # in search order
    consequences: list[Consequence] = field(default_factory=list)
    remarks: list[Message] = field(default_factory=list)
    has_one_cause: bool = False  # The tree is right for another search, which its only mistake tells of.
    common_kind: MistakeKind | None = None  # of all its mistakes, if it has several
    # By the student's own figures, for each node that they come to:
    received: dict[NodePath, Window] = field(default_factory=dict)
    taken: dict[NodePath, Value] = field(default_factory=dict)  # the number that they went on with

    @property
    def wrong(self) -> int:
        return len(self.mistakes) + len(self.consequences)

    @property
    def mistake_kinds(self) -> set[MistakeKind]:
        """The kinds of mistake that the student has been told of."""
        if self.common_kind:
            return {self.common_kind}
        return {mistake.diagnosis.kind for mistake in self.mistakes if mistake.diagnosis.kind}


class Score(NamedTuple):
    right: int
    carried: int  # with the answers that only follow from a mistake
    total: int


def score_of(trace: Trace, marks: Marks) -> Score:
    """A point for each right answer, less one for each cut or value that the right tree does not have."""
    expected = _answers(trace)
    following = sum((each.path, each.part) in expected for each in marks.consequences)
    uncalled_for = sum((each.path, each.part) not in expected for each in marks.mistakes)
    if marks.has_one_cause:  # It is another search, and not this one with a mistake.
        following = 0
    points = marks.right - uncalled_for
    return Score(max(points, 0), max(points + following, 0), len(expected))


def _answers(trace: Trace) -> set[tuple[NodePath, NodePart]]:
    parts = [NodePart.VALUE, *(player.pick(NodePart.ALPHA, NodePart.BETA) for player in trace.notation.ends_written)]
    inner = (path for path, _ in trace.tree.root.walk(lambda node: node.children))
    at_nodes = {(path, part) for path in inner if trace.visit_at(path, trace.last) for part in parts}
    return at_nodes | {((*cut.visit.path, cut.remaining[0]), NodePart.CUT) for cut in trace.cuts}
