"""The kinds of question that a sheet can ask."""

from collections.abc import Hashable
from contextlib import suppress
from functools import cached_property

from abgui.exercises.questions.about_an_unknown import UnknownLeaf, with_leaves_chosen
from abgui.exercises.questions.about_every_node import NodeValues, NodeWindows
from abgui.exercises.questions.about_the_leaves import FewestLeaves, LeavesInOrder, LeavesSkipped
from abgui.exercises.questions.about_the_root import BestLine, BestMove, RootValue, has_a_choice
from abgui.exercises.questions.asked import Ask, Asked
from abgui.exercises.questions.posed import Answer, Entry, Posed
from abgui.explain.conventions import CHOICE_WORDS
from abgui.explain.language import joined
from abgui.support.message import Message, Refusal, excerpt, formula, msg
from abgui.tree.tree import Tree


class OwnQuestion(Posed):
    """The teacher writes it, and its answer."""

    entry = Entry.TEXT
    label = msg("A question of your own")
    heading = msg("Answer")
    lines = 3

    def check(self) -> None:
        if not self.asked.text.strip():
            raise Refusal(msg("The question has no text yet."))

    @property
    def prompt(self) -> str:
        return self.asked.text

    @cached_property
    def key(self) -> Answer:
        return {None: self.asked.answer}

    @property
    def key_in_words(self) -> str:
        return self.asked.answer

    @property
    def key_as_data(self) -> str:
        return self.asked.answer

    def read(self, blank: Hashable, text: str) -> str:
        return text.strip()


QUESTIONS: dict[Ask, type[Posed]] = {
    Ask.VALUE: RootValue,
    Ask.BEST_MOVE: BestMove,
    Ask.BEST_LINE: BestLine,
    Ask.VALUES: NodeValues,
    Ask.WINDOWS: NodeWindows,
    Ask.SKIPPED: LeavesSkipped,
    Ask.READ: LeavesInOrder,
    Ask.BEST_ORDER: FewestLeaves,
    Ask.UNKNOWN: UnknownLeaf,
    Ask.TEXT: OwnQuestion,
}
_UNDER_A_LIMIT = {  # The search then reads other nodes than the leaves as drawn.
    Ask.SKIPPED: msg("The nodes never read"),
    Ask.READ: msg("The nodes read, in order"),
    Ask.BEST_ORDER: msg("How few nodes the best order reads"),
}


def pose(asked: Asked, tree: Tree) -> Posed:
    """Or refuse, if the question has no answer on this tree."""
    posed = QUESTIONS[asked.ask](asked, tree)
    posed.check()
    return posed


def can_be_asked(asked: Asked, tree: Tree) -> bool:
    try:
        pose(asked, tree)
    except Refusal:
        return False
    return True


def new_question(ask: Ask, tree: Tree) -> Asked:
    """Refused if it needs two leaves, and none will do."""
    return with_leaves_chosen(Asked(ask), tree) if ask is Ask.UNKNOWN else Asked(ask)


def usual_questions(tree: Tree) -> list[Asked]:
    """What a new exercise starts with."""
    if tree.searched.root.empty == 1:
        with suppress(Refusal):
            return [new_question(Ask.UNKNOWN, tree)]
    asks = [Ask.VALUE]
    if has_a_choice(tree):
        asks.append(Ask.BEST_MOVE)
    if tree.settings.prunes:
        asks.append(Ask.SKIPPED)
    return [Asked(ask) for ask in asks]


def summary_of(asked: Asked, tree: Tree) -> Message:
    """For a list of questions."""
    if asked.ask is Ask.TEXT and asked.text.strip():
        return formula("{text}", text=excerpt(" ".join(asked.text.split()), 80))
    depth = asked.settings.get("depth", tree.settings.depth)
    is_cut_off = depth is not None and depth < tree.root.height
    parts: list[object] = [
        _UNDER_A_LIMIT[asked.ask] if is_cut_off and asked.ask in _UNDER_A_LIMIT else QUESTIONS[asked.ask].label
    ]
    for key, value in asked.settings.items():
        if key == "depth":
            parts.append(msg("depth {depth}", depth=value) if value else msg("no depth limit"))
        elif key == "range":
            parts.append(msg("another range") if value else msg("no known range"))
        else:
            parts.append(CHOICE_WORDS[str(value)].label)
    return joined(" · ", parts)
