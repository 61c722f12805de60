"""The question on a leaf that is shown as x: for which values of it is another leaf skipped?"""

from collections.abc import Hashable
from dataclasses import replace
from functools import cached_property
from itertools import groupby, product
from typing import ClassVar

from abgui.analysis.what_if import Case, between, case_sentences, cases, some_value
from abgui.exercises.marking.typed_answers import ANY_X, Interval, X, parse_intervals
from abgui.exercises.questions.question import Answer, AnswerKind, Question, QuestionSpec
from abgui.explain.steps import step_text
from abgui.search.solving import require_values, solve
from abgui.support.message import Message, Refusal, joined, msg
from abgui.tree import Algorithm, NodePath, SettingChanges, Tree, Value
from abgui.tree.edits import set_score
from abgui.tree.navigation import column, leaf_paths
from abgui.tree.values import is_finite, spell

_LEAVES_TRIED = 60


class UnknownLeaf(Question):
    answer_kind = AnswerKind.INTERVALS
    label = msg("The values of x that skip a leaf")
    heading = msg("Values of x")
    needs: ClassVar[SettingChanges] = {"algorithm": Algorithm.ALPHABETA}

    @property
    def x(self) -> NodePath:
        assert self.spec.leaf is not None
        return self.spec.leaf

    @property
    def skipped(self) -> NodePath:
        assert self.spec.skipped is not None
        return self.spec.skipped

    def check(self) -> None:
        leaves = set(leaf_paths(self.tree.searched)) & set(leaf_paths(self.drawn.searched))
        if not (self.spec.leaf in leaves and self.spec.skipped in leaves and self.x != self.skipped):
            raise Refusal(msg("Choose two leaves that the search can come to: x, and the one that may be skipped."))
        require_values(with_any_value(self.tree, self.x))

    @property
    def prompt(self) -> Message:
        name = self.names.spoken(self.skipped)
        if self.tree[self.skipped].children:  # It stands at the depth limit.
            return msg("For which values of x is the node {node} never read?", node=name)
        return msg("For which values of x is the leaf {leaf} never read?", leaf=name)

    @cached_property
    def cases(self) -> list[Case]:
        return cases(self.tree, self.x)

    @property
    def reasons(self) -> list[Message]:
        return [*self._an_example(), *case_sentences(self.tree, self.x, self.cases, X)]

    def _an_example(self) -> list[Message]:
        """Explain the cut for one value of x, at the edge of the answer if that belongs to it."""
        if not self.intervals:
            return []
        interval, settings = self.intervals[0], self.tree.settings
        low = settings.low if interval.low is None else interval.low
        high = settings.high if interval.high is None else interval.high
        if interval.high_included or low == high:
            value = high
        elif interval.low_included:
            value = low
        else:
            value = between(low, high)
        trace = solve(set_score(self.tree, self.x, value))
        cut = trace.skipping_cut(self.skipped, trace.last)
        assert cut
        return [msg("For example, take x = {value}. {step}", value=value, step=step_text(trace, cut))]

    @cached_property
    def intervals(self) -> tuple[Interval, ...]:
        found, skipped_column = _for_numbers(self.cases), column(self.tree.searched, self.skipped)
        intervals = []
        for is_skipped, group in groupby(found, lambda case: skipped_column not in case.leaves_read):
            run = list(group)
            first, last = run[0], run[-1]
            interval = Interval(first.low, first.low_included, last.high, last.high_included)
            if first is found[0] and (first.low != last.high or last is found[-1]):
                interval = interval._replace(low=None, low_included=False)
            if last is found[-1] and (first.low != last.high or first is found[0]):
                interval = interval._replace(high=None, high_included=False)
            if is_skipped:
                intervals.append(interval)
        return tuple(intervals)

    @cached_property
    def key(self) -> Answer:
        return {None: self.intervals}

    def right_answers(self, blank: Hashable) -> list[Hashable]:
        return list(product(*map(self._ways_to_give, self.intervals)))

    @property
    def also_right(self) -> list[Message]:
        said = [msg("An interval may be written in brackets.")]
        if self.tree.settings.range:
            said.append(msg("An end of the known range may be written, or left out."))
        return [*said, *super().also_right]

    def read(self, blank: Hashable, text: str) -> tuple[Interval, ...]:
        return parse_intervals(text)

    def _ways_to_give(self, interval: Interval) -> list[Interval]:
        """The interval with each end of the known range written out, and left out: both are right."""
        settings, ways = self.tree.settings, [interval]
        if is_finite(settings.low) and interval.low is None:
            ways += [way._replace(low=settings.low, low_included=True) for way in ways]
        elif interval.low == settings.low and interval.low_included:
            ways += [way._replace(low=None, low_included=False) for way in ways]
        if is_finite(settings.high) and interval.high is None:
            ways += [way._replace(high=settings.high, high_included=True) for way in ways]
        elif interval.high == settings.high and interval.high_included:
            ways += [way._replace(high=None, high_included=False) for way in ways]
        return ways

    @property
    def is_trivial(self) -> bool:
        return self.intervals in ((), (ANY_X,))

    @property
    def key_in_words(self) -> Message:
        if self.is_trivial:
            return msg("any x") if self.intervals else msg("no x")
        said, *others = (joined(" ", interval.written("≤", "≥")) for interval in self.intervals)
        for other in others:
            said = msg("{one} or {other}", one=said, other=other)
        return said

    @property
    def key_as_data(self) -> str:
        if self.is_trivial:
            return "all" if self.intervals else "none"
        return " ".join("".join(map(_as_data, interval.written("<=", ">="))) for interval in self.intervals)


def _as_data(part: object) -> str:
    return spell(part) if isinstance(part, Value) else str(part)


def _for_numbers(found: list[Case]) -> list[Case]:
    """The cases without those that happen only at ±∞, since x is a number."""
    return [case for case in found if case.low != case.high or is_finite(case.low)] or found


def with_any_value(tree: Tree, leaf: NodePath) -> Tree:
    """The tree with some value at this leaf if it has none, as the leaf that is shown as x may not."""
    return tree if tree.searched[leaf].score is not None else set_score(tree, leaf, some_value(tree.settings))


def with_leaves_chosen(spec: QuestionSpec, tree: Tree, x: NodePath | None = None) -> QuestionSpec:
    """The question with a leaf for x, unless one is given, and a leaf that x decides whether to skip."""
    tree = UnknownLeaf(spec, tree).tree
    paths = leaf_paths(tree.searched)
    for leaf in [x] if x in paths else _likely_unknowns(tree)[:_LEAVES_TRIED]:
        assert leaf is not None
        read = [set(case.leaves_read) for case in _for_numbers(cases(tree, leaf))]
        if decided := set.union(*read) - set.intersection(*read):
            own = paths.index(leaf)
            return replace(spec, leaf=leaf, skipped=paths[min(decided, key=lambda other: abs(other - own))])
    raise Refusal(msg("In this tree, no value of x would change which leaves are read."))


def _likely_unknowns(tree: Tree) -> list[NodePath]:
    """The leaves to try as x: an empty one alone, or else one called x, then those read, from the last cut back."""
    searched = tree.searched
    paths = leaf_paths(searched)
    if meant := [path for path in paths if searched[path].score is None]:
        return meant[:1]
    trace = solve(tree)
    before_a_cut = [trace.leaves_read[trace.counts_at(cut.number).leaves_read - 1].path for cut in trace.cuts]
    called_x = [path for path in paths if searched[path].name == X]
    return [*called_x, *reversed(before_a_cut), *(paths[column] for column in trace.columns_read())]
