"""Pictures of a tree that is too wide for its page. Each has in full what a step is about, and the rest folded."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import cache
from itertools import groupby

from abgui.drawing.layout import LEAF_SIZE
from abgui.drawing.scene import Scene
from abgui.explain.walkthrough import Walkthrough
from abgui.export.picture import MOST_LEAVES, Picture, Plan, plan_of
from abgui.support.progress import report
from abgui.tree import NodePath

_WORTH_FOLDING = 0.85  # of the whole tree's width


class CloseUps:
    def __init__(self, scene: Scene, walkthrough: Walkthrough, across: float, least_scale: float) -> None:
        """The pictures will be `across` points wide, and should not have to shrink below `least_scale` for that."""
        self._scene, self._walkthrough = scene, walkthrough
        self._across, self._least_scale, self._widest = across, least_scale, across / least_scale
        self._fitting = cache(self._plan_if_it_fits)
        self._squeezed = cache(self._plan_whatever_its_width)

    def plan_at(self, number: int) -> Plan:
        """As much around this step as fits. Steps in one subtree get the very same plan, so nothing moves."""
        report(0)
        path = self._about(number)
        for depth in range(len(path) + 1):
            if plan := self._fitting(self._beside(path[:depth])):
                return plan
        folds = self._beside(path) | self._under(path)
        return self._fitting(folds) or self._squeezed(folds)

    def runs(self, numbers: Sequence[int]) -> Iterator[tuple[Plan, list[int]]]:
        """The steps that follow each other with one plan, each run with that plan."""
        return ((plan, list(run)) for plan, run in groupby(numbers, self.plan_at))

    def _about(self, number: int) -> NodePath:
        search = self._walkthrough
        if number == search.last:
            return search.best_line
        return search.child(number or 1) or search.place(number or 1)

    def _under(self, path: NodePath) -> frozenset[NodePath]:
        children = self._scene.tree.searched[path].children
        return frozenset((*path, index) for index, child in enumerate(children) if child.children)

    def _beside(self, path: NodePath) -> frozenset[NodePath]:
        """The inner nodes that branch off the way down to a node."""
        return frozenset[NodePath]().union(*(self._under(path[:at]) - {path[: at + 1]} for at in range(len(path))))

    def _plan_if_it_fits(self, folds: frozenset[NodePath]) -> Plan | None:
        scene = replace(self._scene, folds=folds)
        if scene.laid_out.root.leaves * LEAF_SIZE > self._widest:
            return None
        plan = plan_of(scene, None)
        return plan if plan.view.width <= self._widest else None

    def _plan_whatever_its_width(self, folds: frozenset[NodePath]) -> Plan:
        """Some node has too many children. Boards may give way, and the caller sees whether it can still be read."""
        plan = plan_of(replace(self._scene, folds=folds), self._across, least_scale=self._least_scale)
        if not folds or self._scene.laid_out.root.leaves > MOST_LEAVES:
            return plan
        whole = self._squeezed(frozenset())
        return plan if plan.view.width < _WORTH_FOLDING * whole.view.width else whole


class Frames:
    """The pictures of several steps, all of one size, so that the tree keeps its scale from slide to slide."""

    def __init__(self, runs: Sequence[tuple[Plan, list[int]]]) -> None:
        self.width = max(plan.view.width for plan, _ in runs)
        self.height = max(plan.view.height for plan, _ in runs)
        self.runs = [(plan.centred_in(self.width, self.height), numbers) for plan, numbers in runs]
        self._plans = {number: plan for plan, numbers in self.runs for number in numbers}

    def at(self, number: int) -> Picture:
        return self._plans[number].at(number).drawn()

    def scale_in(self, width: float, height: float) -> float:
        return min(width / self.width, height / self.height, 1)
