"""Finds, in a script's answers to one exercise, those that only follow from a mistake, and the first mistake.

The answers to one search are put on a tree, which is then marked as in practice, by `mark_tree`.
"""

from collections.abc import Hashable, Iterator, Sequence
from contextlib import suppress
from dataclasses import replace
from functools import cached_property
from typing import Any, NamedTuple

from abgui.exercises.grading.marks import QuestionMark
from abgui.exercises.marking.mark_tree import mark_tree, mark_without_words
from abgui.exercises.marking.mistakes import Diagnosis, MistakeKind
from abgui.exercises.marking.payoffs import line_by, mark_payoffs
from abgui.exercises.marking.tree_answer import Marks, Mistake, NodePart, TreeAnswer
from abgui.exercises.questions.about_every_node import NodeWindows
from abgui.exercises.questions.catalogue import question_on
from abgui.exercises.questions.mark_question import UNREADABLE, is_right_in_blank, read_answer
from abgui.exercises.questions.question import AnswerKind, Question, QuestionKind
from abgui.search import Relation, Sign
from abgui.search.sides import Side, side_on_level
from abgui.support.message import Refusal
from abgui.tree import CHANCE, NodePath, Player, Value
from abgui.tree.edits import set_estimate
from abgui.tree.navigation import leaf_paths
from abgui.tree.values import Payoffs

_ON_THE_RESULT = (QuestionKind.VALUE, QuestionKind.BEST_MOVE, QuestionKind.BEST_LINE)
_ON_THE_CUTS = (QuestionKind.SKIPPED, QuestionKind.READ)
_ON_A_SEARCH = (*_ON_THE_RESULT, *_ON_THE_CUTS, QuestionKind.VALUES, QuestionKind.WINDOWS)


class MarkedAnswer(NamedTuple):
    """A student's answer to one question, as far as the marks tell it."""

    label: str
    question: Question
    given: dict[Hashable, Any]  # by blank. It lacks those that are empty, or whose content is not known.
    wrong: list[Hashable]
    unknown: list[Hashable]  # Those of the wrong blanks that are only ticked so, or cannot be read.

    @staticmethod
    def of(label: str, question: Question, mark: QuestionMark) -> "MarkedAnswer":
        boxes = dict(zip(question.blanks, mark.boxes, strict=True))
        read = read_answer(question, {blank: box for blank, box in boxes.items() if isinstance(box, str)})
        unknown = [blank for blank, box in boxes.items() if box is False or read.get(blank) is UNREADABLE]
        given = {blank: question.key.get(blank) for blank, box in boxes.items() if box is True} | dict(read)
        given = {blank: answer for blank, answer in given.items() if blank not in unknown}
        return MarkedAnswer(label, question, given, [], unknown).put_to(question)

    def put_to(self, question: Question) -> "MarkedAnswer":
        """The same answer to a question that may be on another tree. One that is left untouched is wrong all over."""
        wrong = [
            blank
            for blank in question.blanks
            if blank in self.unknown
            or not (self.is_touched and is_right_in_blank(question, blank, self.given.get(blank)))
        ]
        return self._replace(question=question, wrong=wrong)

    @property
    def is_touched(self) -> bool:
        return bool(self.given or self.unknown)

    @property
    def kind(self) -> QuestionKind:
        return self.question.spec.kind


class FirstMistake(NamedTuple):
    label: str
    question: Question
    step: int | None = None  # of the question's search. None if the marks do not tell where it went wrong.
    blank: Hashable = None
    diagnosis: Diagnosis | None = None
    is_surely_first: bool = True  # False if another answer is wrong at a place that is not known


class Review:
    """What the answers to one exercise show. The words for mistakes take longer, and are found only if asked for."""

    def __init__(self, attempts: Sequence[MarkedAnswer]) -> None:
        self._attempts = attempts
        self._estimates = next((each for each in attempts if each.kind is QuestionKind.ESTIMATES and each.wrong), None)
        self._judged = _on_their_own_estimates(attempts, self._estimates) if self._estimates else attempts
        searches: dict[object, list[MarkedAnswer]] = {}
        for attempt in self._judged:
            if attempt.kind in _ON_A_SEARCH:
                searches.setdefault(attempt.question.search, []).append(attempt)
        self._searches = [
            _SearchOfPayoffs(each) if each[0].question.tree.players else _OneSearch(each)
            for each in searches.values()
            if any(attempt.wrong for attempt in each)
        ]

    @cached_property
    def following(self) -> set[tuple[str, Hashable]]:
        """The labels and blanks that are wrong only because of an earlier mistake."""
        still_wrong = {each.label: each.wrong for each in self._judged}
        return {
            (attempt.label, blank)
            for attempt in self._attempts
            for blank in attempt.wrong
            if blank not in still_wrong.get(attempt.label, attempt.wrong)
        }.union(*(search.following for search in self._searches))

    @cached_property
    def mistake_kinds(self) -> set[MistakeKind]:
        if self._estimates and len(self._estimates.given) < len(self._estimates.question.blanks):
            return set()  # What they searched is not known.
        return {kind for search in self._searches for kind in search.mistake_kinds}

    @cached_property
    def first_mistakes(self) -> list[FirstMistake]:
        """One for each search, and for each other question that is wrong. After a wrong estimate, that alone."""
        if self._estimates:
            return [_first_wrong_estimate(self._estimates)]
        others = [each for each in self._attempts if each.wrong and each.kind not in (*_ON_A_SEARCH, QuestionKind.TEXT)]
        found = [FirstMistake(each.label, each.question) for each in others]
        return sorted([*found, *(search.first_mistake for search in self._searches)], key=lambda each: each.label)


def _first_wrong_estimate(attempt: MarkedAnswer) -> FirstMistake:
    step, blank = min((_step_of(attempt.question, blank), blank) for blank in attempt.wrong)
    return FirstMistake(attempt.label, attempt.question, step if attempt.is_touched else None, blank)


def _on_their_own_estimates(attempts: Sequence[MarkedAnswer], estimates: MarkedAnswer) -> list[MarkedAnswer]:
    """The answers, put to the tree that has the student's estimates."""
    tree, on_their_tree = estimates.question.drawn, []
    for path, estimate in estimates.given.items():
        assert isinstance(path, tuple)
        tree = set_estimate(tree, path, estimate)
    for attempt in attempts:
        if attempt.kind not in (QuestionKind.ESTIMATES, QuestionKind.TEXT):
            with suppress(Refusal):  # Such as an estimate outside the known range.
                on_their_tree.append(attempt.put_to(question_on(attempt.question.spec, tree)))
    return on_their_tree


def _step_of(question: Question, blank: Any) -> int:
    """The step of the search that settles a blank."""
    trace = question.trace
    if not question.grid:
        return trace.last
    if not isinstance(question, NodeWindows):
        return trace.nearest_visit(blank).end  # where it is left, or else cut off
    path, player = blank
    visit = trace.nearest_visit(path)
    if visit.path != path:
        return visit.end
    return question.moment_at(visit) if visit.kind is visit.side.end(player) else visit.start


class _SearchOfPayoffs:
    def __init__(self, attempts: Sequence[MarkedAnswer]) -> None:
        self._attempts, self._trace = attempts, attempts[0].question.payoffs
        self.mistake_kinds: set[MistakeKind] = set()
        written: dict[NodePath, Payoffs] = {}
        for attempt in sorted(attempts, key=lambda each: each.kind is QuestionKind.VALUES):  # The grid prevails.
            if attempt.question.answer_kind is AnswerKind.PAYOFFS:
                written |= {_node_in(blank): given for blank, given in attempt.given.items()}
        self._marks = mark_payoffs(self._trace, written, asks_for_all=False)

    @cached_property
    def following(self) -> set[tuple[str, Hashable]]:
        wrong = ((attempt, blank) for attempt in self._attempts for blank in attempt.wrong if blank in attempt.given)
        return {(attempt.label, blank) for attempt, blank in wrong if self._follows(attempt, blank)}

    def _follows(self, attempt: MarkedAnswer, blank: Hashable) -> bool:
        marks, given = self._marks, attempt.given[blank]
        if attempt.kind is QuestionKind.VALUES:
            return blank in marks.following
        if attempt.kind is QuestionKind.VALUE:  # It may also be copied from the grid.
            is_in_a_grid = any(each.kind is QuestionKind.VALUES and () in each.given for each in self._attempts)
            return (is_in_a_grid or () in marks.following) and bool(given == marks.taken[()])
        line = line_by(self._trace, marks.taken)
        return bool(given == (line[:1] if attempt.kind is QuestionKind.BEST_MOVE else line))

    @property
    def first_mistake(self) -> FirstMistake:
        found = []
        for attempt in self._attempts:
            for blank in attempt.wrong if attempt.is_touched else []:
                if (attempt.label, blank) not in self.following:
                    step = self._trace.end(_node_in(blank)) if attempt.question.grid else self._trace.last
                    # Without the grid, nothing tells what they took the root's children for.
                    diagnosis = self._marks.mistakes.get(_node_in(blank)) if attempt.question.grid else None
                    found.append(FirstMistake(attempt.label, attempt.question, step, blank, diagnosis))
        left_out = (FirstMistake(each.label, each.question) for each in self._attempts if each.wrong)
        return min(found, key=lambda mistake: mistake.step or 0, default=None) or next(left_out)


def _node_in(blank: Hashable) -> NodePath:
    """The one blank of a question on the root is called None."""
    return blank if isinstance(blank, tuple) else ()


class _OneSearch:
    def __init__(self, attempts: Sequence[MarkedAnswer]) -> None:
        self._attempts = attempts
        in_window_notation = [each for each in attempts if each.kind is QuestionKind.WINDOWS]
        self._trace = [*in_window_notation, *attempts][0].question.trace
        self._tree = self._trace.tree
        self._answer = TreeAnswer(is_from_a_sheet=True, has_cuts=False)
        self._on_the_cuts: MarkedAnswer | None = None  # the answer that tells the student's cuts
        for attempt in sorted(attempts, key=lambda each: each.kind is QuestionKind.READ):
            self._write(attempt)
        self._answer = self._answer.from_the_other_side(self._tree)
        if not self._answer.has_cuts:
            self._cut_off_what_is_left_empty()

    def _write(self, attempt: MarkedAnswer) -> None:
        answer, question = self._answer, attempt.question
        for blank, given in attempt.given.items():
            if given is None:
                continue
            if attempt.kind is QuestionKind.VALUES:
                assert isinstance(blank, tuple)
                answer.values[blank] = given
            elif attempt.kind is QuestionKind.VALUE and self._tree.root.children:
                answer.values.setdefault((), given if isinstance(given, tuple) else (Relation(Sign.NONE, given),))
            elif attempt.kind is QuestionKind.WINDOWS:
                assert isinstance(blank, tuple)
                # A node's own end moves, so only the other is the same on coming in and on leaving.
                if not (question.spec.received and self._tree.player(blank[0]) is self._side(blank[0]).end(blank[1])):
                    answer.ends.setdefault(blank, given)
            elif attempt.kind in _ON_THE_CUTS and not answer.has_cuts:
                skipped = set(given) if attempt.kind is QuestionKind.SKIPPED else set(self._leaves) - set(given)
                if (cuts := self._cuts_that_skip(skipped)) is not None:
                    answer.cuts, answer.has_cuts, self._on_the_cuts = cuts, True, attempt

    def _side(self, path: NodePath) -> Side:
        return side_on_level(self._tree, len(path))

    @cached_property
    def _leaves(self) -> list[NodePath]:
        """The leaves in reading order."""
        return leaf_paths(self._tree)[:: self._tree.settings.way]

    def _cuts_that_skip(self, skipped: set[NodePath]) -> set[NodePath] | None:
        """The cuts that skip exactly these leaves. None if there are none such."""
        visited = {leaf[:depth] for leaf in self._leaves if leaf not in skipped for depth in range(len(leaf) + 1)}
        if not visited:
            return None
        cuts = {next(leaf[:depth] for depth in range(len(leaf) + 1) if leaf[:depth] not in visited) for leaf in skipped}
        return None if TreeAnswer(cuts=cuts).skipped(self._tree) & visited else cuts

    def _cut_off_what_is_left_empty(self) -> None:
        """In a grid of values, the last children of a node that is filled in are cut off if they are left empty."""
        for attempt in self._attempts:
            if attempt.kind is QuestionKind.VALUES:
                empty = set(attempt.question.blanks) - set(attempt.unknown) - set(self._answer.values)
                for path in self._answer.values:
                    children = [(*path, index) for index in range(len(self._tree[path].children))]
                    for child in reversed(children[:: self._tree.settings.way][1:]):
                        if child not in empty:
                            break
                        self._answer.cuts.add(child)

    @cached_property
    def _marks(self) -> Marks:
        return mark_without_words(self._trace, self._answer)

    @cached_property
    def _explained(self) -> Marks:
        return mark_tree(self._trace, self._answer)

    @cached_property
    def following(self) -> set[tuple[str, Hashable]]:
        """As in practice, nothing follows from a whole other search, nor in a node that is never visited."""
        if self._marks.has_one_cause:
            return set()
        return {
            (attempt.label, blank)
            for attempt in self._attempts
            for blank in attempt.wrong
            if attempt.given.get(blank) is not None
            and attempt.question.right_answers(blank)
            and self._follows(attempt, blank, attempt.given[blank])
        }

    def _follows(self, attempt: MarkedAnswer, blank: Any, given: Any) -> bool:
        marks, kind = self._marks, attempt.kind
        if attempt.question.grid and (blank[0] if kind is QuestionKind.WINDOWS else blank) not in marks.taken:
            return False  # They have cut this node off, so no figure of theirs leads to it.
        if kind is QuestionKind.WINDOWS and attempt.question.spec.received:
            return self._is_handed_down(attempt, blank[0], blank[1], given)
        if kind is QuestionKind.WINDOWS:
            return (
                blank[0],
                self._side(blank[0]).end(blank[1]).pick(NodePart.ALPHA, NodePart.BETA),
            ) in marks.consequences
        if kind is QuestionKind.VALUES:
            return (blank, NodePart.VALUE) in marks.consequences
        if not marks.mistakes:
            return False
        if kind is QuestionKind.VALUE:  # It may also be copied from the grid.
            is_in_a_grid = any(each.kind is QuestionKind.VALUES and each.given.get(()) for each in self._attempts)
            number = self._side(()).value(given[-1].value if isinstance(given, tuple) else given)
            is_carried = is_in_a_grid or ((), NodePart.VALUE) in marks.consequences
            return is_carried and number == marks.taken.get(()) != self._trace.root.value
        if kind in _ON_THE_RESULT:
            line = self._their_line()
            return bool(given == (line[:1] if kind is QuestionKind.BEST_MOVE else line))
        read = tuple(leaf for leaf in self._leaves if leaf in marks.taken)
        is_their_own = given == (read if kind is QuestionKind.READ else tuple(sorted(set(self._leaves) - set(read))))
        are_cuts_carried = not any(mistake.part is NodePart.CUT for mistake in marks.mistakes)
        return bool(is_their_own and (are_cuts_carried or attempt is not self._on_the_cuts))

    def _is_handed_down(self, attempt: MarkedAnswer, path: NodePath, player: Player, given: Value) -> bool:
        """True if a wrong end of a received window is the one that the student's own figures hand to that node."""
        side, down = self._side(path), Side(self._tree.settings.is_negamax)
        key: dict[Hashable, Any] = dict(attempt.question.key)
        above = path[:-1], down.end(player)
        is_copied = path and (attempt.given.get(above), key.get(above)) == (
            down.value(given),
            down.value(key[path, player]),
        )
        received = self._marks.received.get(path)
        return bool(is_copied) or (received is not None and side.window(received).end(player) == given)

    def _their_line(self) -> NodePath:
        """The best line by the student's own numbers."""
        line: NodePath = ()
        while self._tree[line].children and (player := self._tree.player(line)) is not CHANCE:
            children = [(*line, index) for index in range(len(self._tree[line].children))][:: self._tree.settings.way]
            taken = {child: self._marks.taken[child] for child in children if child in self._marks.taken}
            if not taken:
                break
            line = player.pick(max, min)(taken, key=taken.__getitem__)
        return line

    def _is_lost_somewhere(self, attempt: MarkedAnswer) -> bool:
        """True if an answer on the cuts is wrong, and does not tell which cut."""
        return attempt.kind in _ON_THE_CUTS and bool(attempt.unknown or (attempt.given and not self._answer.has_cuts))

    @cached_property
    def _mistakes(self) -> list[Mistake]:
        """The mistakes that are sure to be the student's own: a later one may follow from what is only ticked wrong."""
        unknown = [
            0 if self._is_lost_somewhere(attempt) else _step_of(attempt.question, blank)
            for attempt in self._in_one_notation
            for blank in attempt.wrong
            if blank in attempt.unknown or self._is_lost_somewhere(attempt)
        ]
        latest = min(unknown, default=self._trace.last)
        return [mistake for mistake in self._explained.mistakes if self._step_at(mistake) <= latest]

    @cached_property
    def _in_one_notation(self) -> list[MarkedAnswer]:
        """The attempts, with their questions on the one trace, since notations number their steps differently."""
        notation = self._tree.settings.notation
        attempts = []
        for attempt in self._attempts:
            spec, question = attempt.question.spec, attempt.question
            if question.tree.settings.notation is not notation:
                question = question_on(replace(spec, settings=spec.settings | {"notation": notation}), question.drawn)
            attempts.append(attempt._replace(question=question))
        return attempts

    def _step_at(self, mistake: Mistake) -> int:
        if mistake.part is NodePart.CUT:
            parent = self._trace.nearest_visit(mistake.path[:-1])
            return parent.step_after(min(parent.index_at(mistake.path[-1]), parent.searched))
        visit = self._trace.nearest_visit(mistake.path)
        own_end = None if visit.kind is CHANCE else visit.kind.pick(NodePart.ALPHA, NodePart.BETA)
        return visit.end if mistake.part in (NodePart.VALUE, own_end) else visit.start

    @property
    def mistake_kinds(self) -> set[MistakeKind]:
        if len(self._mistakes) == len(self._explained.mistakes):
            return self._explained.mistake_kinds
        return Marks(mistakes=self._mistakes).mistake_kinds

    @property
    def first_mistake(self) -> FirstMistake:
        wrong = [attempt for attempt in self._in_one_notation if attempt.wrong and attempt.is_touched]
        if not wrong:  # To leave a question out is no mistake in the search.
            return next(FirstMistake(each.label, each.question) for each in self._attempts if each.wrong)
        placed = list(self._placed_mistakes(wrong))
        lost = [attempt for attempt in wrong if attempt.kind in _ON_THE_CUTS and not self._answer.has_cuts]
        first = min(placed, key=lambda mistake: mistake.step or 0, default=None)
        if first is None or (lost and first.step == self._trace.last):
            attempt = [*lost, *wrong][0]
            return FirstMistake(attempt.label, attempt.question)
        return first._replace(is_surely_first=not lost)

    def _placed_mistakes(self, wrong: Sequence[MarkedAnswer]) -> Iterator[FirstMistake]:
        """Each mistake whose step is known. Those that have a diagnosis come first, so as to win a tie."""
        kinds = {
            NodePart.CUT: (*_ON_THE_CUTS, QuestionKind.VALUES),
            NodePart.VALUE: (QuestionKind.VALUES, QuestionKind.VALUE),
        }
        for mistake in self._mistakes:
            concerned = [
                each for kind in kinds.get(mistake.part, [QuestionKind.WINDOWS]) for each in wrong if each.kind is kind
            ]
            attempt = [*concerned, *wrong][0]
            yield FirstMistake(attempt.label, attempt.question, self._step_at(mistake), diagnosis=mistake.diagnosis)
        for attempt in wrong:
            for blank in attempt.wrong if attempt.kind not in _ON_THE_CUTS else []:
                if (attempt.label, blank) not in self.following:
                    yield FirstMistake(attempt.label, attempt.question, _step_of(attempt.question, blank), blank)
