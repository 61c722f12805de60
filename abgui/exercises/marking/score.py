"""A paper's score. What it is out of depends on the tree alone."""

from typing import NamedTuple

from abgui.exercises.marking.marks import Marks, Part
from abgui.search.trace import Trace
from abgui.tree.tree import NodePath


class Score(NamedTuple):
    right: int
    carried: int  # with the answers that only follow from a mistake
    total: int


def score_of(trace: Trace, marks: Marks) -> Score:
    """Each answer of the right paper earns a point. A cut, or a value, that it does not have costs one."""
    expected = _answers(trace)
    following = sum((each.path, each.part) in expected for each in marks.consequences)
    uncalled_for = sum((each.path, each.part) not in expected for each in marks.mistakes)
    if marks.has_one_cause:  # It is another search, and not this one with a slip.
        following = 0
    points = marks.right - uncalled_for
    return Score(max(points, 0), max(points + following, 0), len(expected))


def _answers(trace: Trace) -> set[tuple[NodePath, Part]]:
    parts = [Part.VALUE, *(player.pick(Part.ALPHA, Part.BETA) for player in trace.notation.ends_written)]
    inner = (path for path, _ in trace.tree.root.walk(lambda node: node.children))
    at_nodes = {(path, part) for path in inner if trace.visit_at(path, trace.last) for part in parts}
    return at_nodes | {((*cut.visit.path, cut.remaining[0]), Part.CUT) for cut in trace.cuts}
