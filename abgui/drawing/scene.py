"""What a picture shows: a tree, at a step of its search or blank, and how."""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from typing import TYPE_CHECKING, NamedTuple

from abgui.drawing.theme import Theme
from abgui.explain.description import about_node, node_state
from abgui.explain.language import Language
from abgui.explain.positions import why_scored
from abgui.explain.terms import tuple_of
from abgui.explain.walkthrough import Walkthrough
from abgui.search import Closing, Relation, Sign, Step, Trace
from abgui.support.message import Message, joined
from abgui.tree import Names, NodePath, Player, Tree, Value
from abgui.tree.folding import folded, for_a_screen
from abgui.tree.values import Payoffs

if TYPE_CHECKING:
    from abgui.search.payoffs import PayoffTrace


class Trimmings(NamedTuple):
    """The parts that a figure may go without."""

    letters: bool = True
    bands: bool = True
    chips: bool = True


class Handwriting(NamedTuple):
    """What a student has put on a blank tree."""

    values: Mapping[NodePath, Sequence[Relation]]
    ends: Mapping[tuple[NodePath, Player], Value]
    skipped: Collection[NodePath]  # the branches that they have cut


def written_payoffs(payoffs: Mapping[NodePath, Payoffs]) -> Handwriting:
    values = {path: [Relation(Sign.NONE, payoff) for payoff in own] for path, own in payoffs.items()}
    return Handwriting(values, {}, ())


@dataclass(frozen=True, eq=False)
class Scene:
    tree: Tree
    names: Names
    theme: Theme
    say: Language
    trace: Trace | None = None
    number: int = 0
    squares: bool = False  # Squares and circles instead of triangles.
    hides_unread: bool = False
    withholds_cut: bool = False  # For asking whether this step cuts.
    trimmings: Trimmings = Trimmings()  # noqa: RUF009 - it is a tuple
    folds: frozenset[NodePath] = frozenset()
    unknown: NodePath | None = None  # a leaf to show as x
    handwriting: Handwriting | None = None
    asks_for_values: bool = False  # Empty leaves stand out, since the search is waiting for them.
    large_letters: bool = False  # for a small picture, where answers are given by letter
    is_narrow: bool = False  # for a phone, where each level is named in its corner and not by a chip
    is_on_screen: bool = False  # Its columns shrink to fit the view.
    payoffs: "PayoffTrace | None" = None  # the search of a tree of payoffs, which has no `trace`

    @property
    def has_chips(self) -> bool:
        return self.trimmings.chips and not self.is_narrow

    @cached_property
    def laid_out(self) -> Tree:
        """The tree that has the picture's columns and rows."""
        tree = folded(self.tree, self.folds)
        return for_a_screen(tree) if self.is_on_screen else tree

    @cached_property
    def step(self) -> Step | None:
        return self.trace.steps[self.number] if self.trace else None

    def searched_by(self, walkthrough: Walkthrough | None, number: int) -> "Scene":
        trace, payoffs = (walkthrough.trace, walkthrough.payoffs) if walkthrough else (None, None)
        return replace(self, trace=trace, payoffs=payoffs, number=number)

    @property
    def place(self) -> NodePath | None:
        """The node that the search is at."""
        if self.payoffs:
            return self.payoffs.step(self.number).path if 0 < self.number < self.payoffs.last else ()
        return self.step.visit.path if self.step else None

    @property
    def is_at_the_result(self) -> bool:
        return self.number == self.payoffs.last if self.payoffs else isinstance(self.step, Closing)

    @property
    def decided(self) -> int:
        """The last step whose cut, or lack of one, may be shown."""
        return self.number - 1 if self.withholds_cut else self.number

    def own_estimate(self, path: NodePath) -> Value | None:
        """An inner node's estimate, unless it is hidden or only the game's usual one: those would crowd the tree."""
        estimate = self.tree[path].estimate
        return None if estimate is None or self.hides_unread or why_scored(self.tree, path) else estimate

    def _is_hidden(self, path: NodePath) -> bool:
        """True if a value may be kept back. For a two-player search, it is so only until it is read."""
        return self.hides_unread and (self.number < self.payoffs.start(path) if self.payoffs else bool(self.trace))

    def about(self, path: NodePath) -> Message:
        said = about_node(self.tree, self.names, self.trace, self.number, path, self._is_hidden(path))
        if self.payoffs is None:
            return said
        from abgui.explain.payoffs import payoff_progress  # here, to keep it out of the start-up

        return joined(" ", [said, payoff_progress(self.payoffs, self.number, path)])

    def in_brief(self, path: NodePath) -> object:
        """A node in a word or two, for a row of the outline."""
        said = node_state(self.tree, self.trace, self.number, path, self._is_hidden(path))
        is_found = self.payoffs and self.tree[path].children and self.payoffs.end(path) <= self.number
        return joined(" ", [said, tuple_of(self.payoffs.payoffs(path))]) if self.payoffs and is_found else said
