"""The kinds of question that a sheet can ask."""

from collections.abc import Hashable
from contextlib import suppress
from functools import cached_property

from abgui.exercises.questions.about_an_unknown import UnknownLeaf, with_leaves_chosen
from abgui.exercises.questions.about_every_node import Estimates, NodeValues, NodeWindows
from abgui.exercises.questions.about_payoffs import NodePayoffs, RootPayoffs
from abgui.exercises.questions.about_the_leaves import FewestLeaves, LeavesInOrder, LeavesSkipped
from abgui.exercises.questions.about_the_root import BestLine, BestMove, RootValue, has_a_choice
from abgui.exercises.questions.about_the_shape import ChosenValues, PrunableLeaves
from abgui.exercises.questions.question import Answer, AnswerKind, Question, QuestionKind, QuestionSpec
from abgui.explain.conventions import CHOICE_WORDS
from abgui.explain.terms import window
from abgui.search import Window
from abgui.support.message import Message, Refusal, excerpt, formula, joined, msg
from abgui.tree import Algorithm, Tree


class OwnQuestion(Question):
    """A question that the teacher writes, with its answer."""

    answer_kind = AnswerKind.TEXT
    label = msg("A question of your own")
    heading = msg("Answer")
    lines = 3

    def check(self) -> None:
        if not self.spec.text.strip():
            raise Refusal(msg("The question has no text yet."))

    @property
    def prompt(self) -> str:
        return self.spec.text

    @cached_property
    def key(self) -> Answer:
        return {None: self.spec.answer}

    def read(self, blank: Hashable, text: str) -> str:
        return text.strip()


QUESTIONS: dict[QuestionKind, type[Question]] = {
    QuestionKind.VALUE: RootValue,
    QuestionKind.BEST_MOVE: BestMove,
    QuestionKind.BEST_LINE: BestLine,
    QuestionKind.VALUES: NodeValues,
    QuestionKind.WINDOWS: NodeWindows,
    QuestionKind.SKIPPED: LeavesSkipped,
    QuestionKind.READ: LeavesInOrder,
    QuestionKind.BEST_ORDER: FewestLeaves,
    QuestionKind.UNKNOWN: UnknownLeaf,
    QuestionKind.PRUNABLE: PrunableLeaves,
    QuestionKind.CHOOSE_VALUES: ChosenValues,
    QuestionKind.ESTIMATES: Estimates,
    QuestionKind.TEXT: OwnQuestion,
}
_ON_PAYOFFS: dict[QuestionKind, type[Question]] = {
    QuestionKind.VALUE: RootPayoffs,
    QuestionKind.BEST_MOVE: BestMove,
    QuestionKind.BEST_LINE: BestLine,
    QuestionKind.VALUES: NodePayoffs,
    QuestionKind.TEXT: OwnQuestion,
}
_UNDER_A_LIMIT = {  # The search then reads other nodes than the leaves as drawn.
    QuestionKind.SKIPPED: msg("The nodes never read"),
    QuestionKind.READ: msg("The nodes read, in order"),
    QuestionKind.BEST_ORDER: msg("How few nodes the best order reads"),
    QuestionKind.PRUNABLE: msg("The nodes that could be skipped"),
}
WINDOWS_RECEIVED = msg("α and β as every node receives them")


def questions_for(tree: Tree) -> dict[QuestionKind, type[Question]]:
    return _ON_PAYOFFS if tree.players else QUESTIONS


def question_on(spec: QuestionSpec, tree: Tree) -> Question:
    """The question on this tree, or a refusal if it has no answer there."""
    if spec.kind not in questions_for(tree):
        raise Refusal(msg("On a tree of payoffs nothing is cut or estimated, so this cannot be asked."))
    chosen = {key for key, value in spec.settings.items() if value and value != Algorithm.MINIMAX}
    if tree.players and chosen - {"order"}:
        raise Refusal(msg("On a tree of payoffs, a question can choose the reading order, and no other convention."))
    question = questions_for(tree)[spec.kind](spec, tree)
    question.check()
    return question


def can_be_asked(spec: QuestionSpec, tree: Tree) -> bool:
    try:
        question_on(spec, tree)
    except Refusal:
        return False
    return True


def new_question(kind: QuestionKind, tree: Tree) -> QuestionSpec:
    """A question of this kind for the tree. The one on x is refused if no two leaves will do for it."""
    if kind is QuestionKind.UNKNOWN and not tree.players:
        return with_leaves_chosen(QuestionSpec(kind), tree)
    return QuestionSpec(kind)


def has_no_value(tree: Tree) -> bool:
    return all(root.empty == root.leaves for root in (tree.root, tree.searched.root))


def usual_questions(tree: Tree) -> list[QuestionSpec]:
    """The questions that a new exercise starts with."""
    if has_no_value(tree) and can_be_asked(QuestionSpec(QuestionKind.PRUNABLE), tree):
        return [QuestionSpec(QuestionKind.PRUNABLE)]
    if tree.searched.root.empty == 1 and not tree.players:
        with suppress(Refusal):
            return [new_question(QuestionKind.UNKNOWN, tree)]
    kinds = [QuestionKind.VALUE]
    if has_a_choice(tree) and not tree.settings.has_first_window:  # That search may choose none.
        kinds.append(QuestionKind.BEST_MOVE)
    if tree.settings.prunes:
        kinds.append(QuestionKind.SKIPPED)
    return [QuestionSpec(kind) for kind in kinds]


def summary_of(spec: QuestionSpec, tree: Tree) -> Message:
    """A question in a few words, with the settings that it changes, for a list of questions."""
    if spec.kind is QuestionKind.TEXT and spec.text.strip():
        return formula("{text}", text=excerpt(" ".join(spec.text.split()), 80))
    depth = spec.settings.get("depth", tree.settings.depth)
    is_cut_off = depth is not None and depth < tree.root.height
    label = (QUESTIONS | questions_for(tree))[spec.kind].label
    parts: list[object] = [_UNDER_A_LIMIT.get(spec.kind, label) if is_cut_off else label]
    if spec.received:
        parts = [WINDOWS_RECEIVED]
    for key, value in spec.settings.items():
        if key == "depth":
            parts.append(msg("depth {depth}", depth=value) if value else msg("no depth limit"))
        elif key == "range":
            parts.append(msg("another range") if value else msg("no known range"))
        elif key == "window" and (ends := spec.settings["window"]):
            parts.append(msg("first window {window}", window=window(Window(*ends)).content))
        elif key == "window":
            parts.append(msg("no first window"))
        else:
            parts.append(CHOICE_WORDS[str(value)].label)
    return joined(" · ", parts)
