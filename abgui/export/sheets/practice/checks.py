"""What the page's script compares a student's fields with. Each mistake comes with the step that explains it."""

from collections.abc import Callable, Hashable, Iterable, Iterator
from decimal import Decimal
from fractions import Fraction
from functools import partial
from itertools import product
from typing import Any

from abgui.exercises.marking.mistakes import Diagnosis
from abgui.exercises.marking.negamax import wrong_negamax_end, wrong_negamax_value
from abgui.exercises.marking.rule import ValueAnswer, right_as_written
from abgui.exercises.marking.typed_answers import Interval
from abgui.exercises.questions.about_every_node import Estimates, NodeValues, NodeWindows
from abgui.exercises.questions.about_payoffs import NodePayoffs
from abgui.exercises.questions.question import AnswerKind, Question, QuestionKind, QuestionSpec
from abgui.explain.positions import why_scored
from abgui.explain.terms import name, statement, tuple_of, window_end
from abgui.export.sheets.practice.work_tree import Branch, field_name
from abgui.export.sheets.printed import PrintedQuestion, QuestionGroup
from abgui.export.templates import Templates
from abgui.search import Trace, Visit
from abgui.search.steps import last_backup
from abgui.support.message import Message, formula, joined, msg
from abgui.tree import NodePath, Player, Value
from abgui.tree.navigation import leaf_paths
from abgui.tree.values import Payoffs, negated, spell

Json = dict[str, object]


class Checks:
    """The checks for one group of questions, as `marking.js` reads them."""

    def __init__(self, group: QuestionGroup, templates: Templates) -> None:
        self._group = group
        self._templates = templates

    def of_question(self, printed: PrintedQuestion) -> list[Json]:
        question, letter, trace = printed.question, printed.letter, self._group.trace
        if not question.answer_kind.is_marked_on_a_screen:
            return []
        if isinstance(question, NodeValues) and trace:
            return list(self._values(question, trace, bare_number_will_do=False))
        if isinstance(question, NodeWindows) and trace:
            return list(self._windows(question, trace, letter))
        if isinstance(question, Estimates) and trace:
            return list(self._estimates(question, trace, letter))
        if isinstance(question, NodePayoffs):
            return list(self.of_payoffs_in_the_nodes())
        mistake = None  # It is found on the branches or the leaves, or no step explains it.
        is_on_the_result = question.spec.kind in (QuestionKind.VALUE, QuestionKind.BEST_MOVE, QuestionKind.BEST_LINE)
        if is_on_the_result and (search := self._group.walkthrough):
            said = msg("The answer to question {letter} is {answer}.", letter=letter, answer=question.key_in_words)
            mistake = self._mistake(search.last, said)
        return [_check(letter, _accepted(question, None), mistake)]

    def of_rough_work(self, trace: Trace) -> Iterator[Json]:
        """Check what is written on the way, unasked. There, the bare number that the search returns will do."""
        values = NodeValues(QuestionSpec(QuestionKind.VALUES), trace.whole)
        yield from self._values(values, trace, bare_number_will_do=True)
        if trace.notation.hands_window_down:
            yield from self._windows(NodeWindows(QuestionSpec(QuestionKind.WINDOWS), trace.whole), trace, "rough")

    def of_payoffs_in_the_nodes(self) -> Iterator[Json]:
        search = self._group.walkthrough
        if search and (trace := search.payoffs):
            for path in trace.inner_nodes():
                payoffs = trace.payoffs(path)
                known = formula("{node} = {payoffs}", node=trace.names.spoken(path), payoffs=tuple_of(payoffs))
                mistake = self._mistake(trace.end(path), msg("The search finds {known}.", known=known))
                yield _check(field_name("value", path), [spelt_payoffs(payoffs)], mistake)

    def of_branch(self, branch: Branch) -> Json:
        trace = self._group.trace
        return {
            "isSkipped": trace and not trace.visit_at(branch.path, trace.last),
            "mistake": trace and self._wrong_branch(trace, branch.path),
        }

    def of_reading_order(self, trace: Trace) -> Iterator[Json]:
        """For each leaf from the left, the mistake of a list of the leaves read that goes wrong at it."""
        for path in leaf_paths(trace.tree):
            leaf = name(trace, path)
            if visit := trace.visit_at(path, trace.last):
                said = msg("In the order of reading, leaf number {rank} is {leaf}.", leaf=leaf)
                yield self._mistake(visit.start, said.fill(rank=trace.counts_at(visit.start).leaves_read))
            else:
                yield self._at_its_cut(trace, path, msg("{leaf} is never read.", leaf=leaf))

    def _values(self, question: NodeValues, trace: Trace, *, bare_number_will_do: bool) -> Iterator[Json]:
        for path in question.grid.nodes:
            field = field_name("value", path)
            if visit := trace.visit_at(path, trace.last):
                right = right_as_written(visit, bare_number_will_do=bare_number_will_do)
                said = msg("The search finds {known}.", known=statement(trace, visit, visit.known))
                mistake = self._mistake(visit.end, said)
                mistake |= self._causes(trace, visit, partial(wrong_negamax_value, trace, last_backup(visit)))
                yield _check(field, list(map(spelt_value_answer, right)), mistake)
            else:
                yield _check(field, [], self._never_visited(trace, path))

    def _windows(self, question: NodeWindows, trace: Trace, prefix: str) -> Iterator[Json]:
        for path, player in product(question.grid.nodes, Player):
            field, right = field_name(f"{prefix}-{player}", path), _accepted(question, (path, player))
            if visit := trace.visit_at(path, trace.last):
                moment = question.moment_at(visit)
                ends = visit.side.window(visit.window_at(moment))
                said = (
                    msg("{node} receives {end}.")
                    if question.spec.received
                    else msg("The search leaves {node} with {end}.")
                )
                said = said.fill(node=name(trace, path), end=window_end(player, ends.end(player)))
                mistake = self._mistake(moment if visit.kind is visit.side.end(player) else visit.start, said)
                diagnosis = partial(wrong_negamax_end, trace, trace.steps[moment], visit.side.end(player))
                yield _check(field, right, mistake | self._causes(trace, visit, diagnosis), step_if_empty=moment)
            else:
                yield _check(field, right, self._never_visited(trace, path))

    def _causes(self, trace: Trace, visit: Visit, diagnosis_of: Callable[[Value], Diagnosis]) -> Json:
        """Under negamax, the words for each wrong number that one misunderstanding alone would give."""
        if not trace.tree.settings.is_negamax:
            return {}
        near = [*visit.received, *(visit.child_ranked(rank).returned for rank in range(visit.searched))]
        found = {number: diagnosis_of(number) for each in near for number in (each, negated(each))}
        named = {spelt_number(visit.side.value(number)): each.words for number, each in found.items() if each.kind}
        return {"causes": {number: self._templates.written(words) for number, words in named.items()}}

    def _estimates(self, question: Estimates, trace: Trace, letter: str) -> Iterator[Json]:
        for path, estimate in question.estimates.items():
            said = [msg("{node} is estimated at {value}.", node=name(trace, path), value=estimate)]
            said += filter(None, [why_scored(trace.tree, path)])
            step = trace.nearest_visit(path).end  # where it is read, or else cut off
            yield _check(field_name(letter, path), _accepted(question, path), self._mistake(step, joined(" ", said)))

    def _never_visited(self, trace: Trace, path: NodePath) -> Json:
        said = msg("{node} is skipped, so nothing is known of it: leave it empty.", node=name(trace, path))
        return self._at_its_cut(trace, path, said)

    def _wrong_branch(self, trace: Trace, path: NodePath) -> Json:
        """The mistake of cutting the branch to this node if it is searched, or of leaving it if it is not."""
        visit, node = trace.visit_at(path, trace.last), name(trace, path)
        if not (visit and visit.parent):
            return self._at_its_cut(trace, path, msg("The branch to {node} must be cut.", node=node))
        if not trace.tree.settings.prunes:
            why = msg("Without alpha-beta, the search reads every leaf.")
        elif visit.rank:
            why = msg("Back at {parent}, the rule for cuts is not met, so the search goes on to {node}.")
        else:
            why = msg("The search comes to {parent}, and cannot stop there before it has seen a first child, {node}.")
        why = why.fill(node=node, parent=name(trace, visit.parent))
        said = joined(" ", [msg("The branch to {node} must not be cut.", node=node), why])
        return self._mistake(visit.parent.step_after(visit.rank) if visit.rank else visit.start, said)

    def _at_its_cut(self, trace: Trace, skipped: NodePath, words: Message) -> Json:
        return self._mistake(trace.nearest_visit(skipped).end, words)

    def _mistake(self, step: int, words: Message) -> Json:
        return {"step": step, "markup": self._templates.written(words)}


def _check(field: str, right: list[str], mistake: Json | None, step_if_empty: int | None = None) -> Json:
    """With nothing `right`, the field must stay empty. An empty field may go wrong at a later step than a wrong one."""
    return {"field": field, "right": right, "mistake": mistake, "stepIfEmpty": step_if_empty}


def _accepted(question: Question, blank: Hashable) -> list[str]:
    return list(dict.fromkeys(_spelt(question, answer) for answer in question.right_answers(blank)))


def _spelt(question: Question, answer: Any) -> str:
    """An answer in the one spelling that `typed.js` turns what is typed into. An option is its rank."""
    match question.answer_kind:
        case AnswerKind.NUMBER:
            return spelt_number(answer)
        case AnswerKind.VALUE_OR_BOUND:
            return spelt_value_answer(answer)
        case AnswerKind.PAYOFFS:
            return spelt_payoffs(answer)
        case AnswerKind.INTERVALS:
            return spelt_intervals(answer)
        case AnswerKind.CHOICE:
            return str(list(question.options).index(answer))
        case AnswerKind.LEAF_SET | AnswerKind.LEAF_ORDER:
            leaves = list(question.options)
            return " ".join(str(leaves.index(leaf)) for leaf in answer)
        case AnswerKind.LEAF_PICK:
            return " ".join(str(rank) for rank, leaf in enumerate(question.options) if leaf in answer) or "none"
    raise AssertionError("the page does not mark it")


def spelt_number(value: Value) -> str:
    return str(Fraction(value)) if isinstance(value, Decimal) else spell(value)


def spelt_payoffs(payoffs: Payoffs) -> str:
    return " ".join(map(spelt_number, payoffs))


def spelt_value_answer(relations: ValueAnswer) -> str:
    return " ".join(sign + spelt_number(value) for sign, value in relations)


def spelt_intervals(answer: Iterable[Interval]) -> str:
    return "|".join(map(_interval, answer)) or "none"


def _interval(interval: Interval) -> str:
    ends = []
    if interval.low is not None:
        ends.append((">=" if interval.low_included else ">") + spelt_number(interval.low))
    if interval.high is not None:
        ends.append(("<=" if interval.high_included else "<") + spelt_number(interval.high))
    return " ".join(ends) or "all"
