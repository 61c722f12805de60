"""One student's exercise: its tree and its questions, grouped by the search that answers them."""

from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import replace
from functools import cached_property, lru_cache

from abgui.exercises.questions.catalogue import pose
from abgui.exercises.questions.question import Question, QuestionKind, QuestionSpec
from abgui.exercises.sheets.sheet import Exercise, Sheet, letter_of
from abgui.explain.conventions import conventions_in_full
from abgui.explain.language import joined
from abgui.explain.notations.choice import wording_of
from abgui.explain.positions import about_the_game
from abgui.explain.terms import plain_search
from abgui.search.solving import is_solvable, solve
from abgui.search.trace import Trace
from abgui.support.message import Message, Refusal, msg, msg_n
from abgui.tree.settings import NotationName, ReadingOrder, Settings
from abgui.tree.tree import NodePath, Tree

_LEAVE_OUT = msg("Leave out the nodes that are never visited.")
_READ_AGAIN = {
    ReadingOrder.LTR: msg("Read from left to right again."),
    ReadingOrder.RTL: msg("Read from right to left again."),
}


class Variant:
    def __init__(self, tree: Tree, questions: Sequence[QuestionSpec], unknown: NodePath | None) -> None:
        self.tree = tree
        self.unknown = unknown
        self.posed: list[Question] = []
        for index, spec in enumerate(questions):
            try:
                self.posed.append(pose(spec, tree))
            except Refusal as refusal:
                raise NoAnswer(index, refusal.message) from None

    @cached_property
    def conventions(self) -> Message:
        """Without the rules of its game, which belong with the statement."""
        rules = about_the_game(self.tree)
        return joined(" ", [sentence for sentence in conventions_in_full(self.tree) if sentence not in rules])

    @property
    def rule_for_equal_moves(self) -> list[Message]:
        """It follows the conventions, where a question needs it to have one right answer."""
        is_needed = any(posed.spec.ask in (QuestionKind.BEST_MOVE, QuestionKind.BEST_LINE) for posed in self.posed)
        return [msg("Of equally good moves, the search keeps the first that it reads.")] if is_needed else []

    def prompt(self, index: int, for_unvisited: Message = _LEAVE_OUT) -> list[object]:
        """In paragraphs. The tree shows x in the place of a value, so the other questions give it."""
        posed = self.posed[index]
        if posed.spec.ask is QuestionKind.TEXT:
            return list(paragraphs(posed.spec.text))
        prompt = posed.prompt
        if posed.grid and posed.tree.settings.prunes:
            prompt = joined(" ", [prompt, for_unvisited])
        if self.unknown is None or posed.spec.ask is QuestionKind.UNKNOWN:
            return [prompt]
        node = self.tree[self.unknown]
        value = node.value if node.estimate is None else node.estimate
        return [prompt] if value is None else [msg("Take x = {value}.", value=value), prompt]

    @cached_property
    def remarks(self) -> list[Message]:
        """For each question, how its conventions differ."""
        return self.remarks_in_turn(range(len(self.posed)))

    def remarks_in_turn(self, indexes: Iterable[int]) -> list[Message]:
        """For these questions, where they follow one another."""
        remarks, before = [], None
        for posed in (self.posed[index] for index in indexes):
            said = posed.other_conventions()
            if posed.spec.ask is not QuestionKind.TEXT:
                said, before = [*self._way_back(before, posed), *said], posed
            remarks.append(joined(" ", said))
        return remarks

    def _way_back(self, before: Question | None, posed: Question) -> list[Message]:
        """A student could think that the last question's conventions still hold."""
        if before is None or not before.other_conventions() or before.tree.settings == posed.tree.settings:
            return []
        usual_order = self.tree.settings.order
        if before.tree.settings == replace(self.tree.settings, order=before.tree.settings.order):
            return [_READ_AGAIN[usual_order]] if posed.tree.settings.order == usual_order else []
        return [msg("Go back to the conventions of the statement.")]


class NoAnswer(Refusal):
    """A question cannot be asked of a tree."""

    def __init__(self, question: int, cause: Message) -> None:
        super().__init__(msg("Question {letter}: {cause}", letter=letter_of(question), cause=cause))
        self.letter, self.cause = letter_of(question), cause


_version = lru_cache(maxsize=4000)(Variant)  # The window asks for all of them again at each edit.


def version_of(exercise: Exercise, variant: int) -> Variant:
    return _version(exercise.tree_for(variant), exercise.questions, exercise.unknown)


def usual_heading(sheet: Sheet) -> Message:
    trees = [tree for exercise in sheet.exercises for tree in exercise.variants]
    prunes = {tree.settings.prunes for tree in trees}
    if len(sheet.exercises) != 1 or len(prunes) > 1:
        return msg("Minimax and alpha-beta exercises")
    if prunes == {True}:
        return msg("Alpha-beta exercise")
    return msg("{search} exercise", search=plain_search(trees[0]))


def usual_statement(exercise: Exercise, variant: int) -> Message:
    tree = exercise.tree_for(variant)
    if exercise.unknown is not None and tree.has(exercise.unknown) and tree[exercise.unknown].children:
        return msg("In this tree, one node has an unknown estimate, x.")
    if exercise.unknown is not None and tree.settings.prunes:
        return msg("We run alpha-beta on this tree, in which one leaf has an unknown value, x.")
    if exercise.unknown is not None:
        return msg("In this tree, one leaf has an unknown value, x.")
    where = [msg("Where a node holds a board, write beside it.")] if tree.root.boards else []
    return joined(" ", [wording_of(tree.settings).task, *where])


def paragraphs(text: str) -> list[str]:
    return [line for line in text.splitlines() if line.strip()]


def exercise_place(number: int, variant: int) -> Message:
    if variant:
        return msg("Exercise {number}, variant {variant}", number=number, variant=variant + 1)
    return msg("Exercise {number}", number=number)


@contextmanager
def placed(place: Message) -> Iterator[None]:
    """Gives a refusal its place."""
    try:
        yield
    except NoAnswer as refusal:
        question = msg("{exercise}, question {letter}", exercise=place, letter=refusal.letter)
        raise Refusal(msg("{source}: {cause}", source=question, cause=refusal.cause)) from None
    except Refusal as refusal:
        raise Refusal(msg("{source}: {cause}", source=place, cause=refusal.message)) from None


class QuestionGroup:
    def __init__(self, version: Variant, indexes: list[int]) -> None:
        self.version = version
        self.questions: dict[int, Question] = {index: version.posed[index] for index in indexes}
        on_the_tree = [posed for posed in self.questions.values() if posed.spec.ask is not QuestionKind.TEXT]
        in_window_notation = [posed for posed in on_the_tree if posed.spec.ask is QuestionKind.WINDOWS]
        self.tree = next((posed.tree for posed in in_window_notation + on_the_tree), version.tree)

    @cached_property
    def trace(self) -> Trace | None:
        """None where the student cannot run it: x has no value, or a leaf is empty."""
        gives_x = any(
            posed.spec.ask not in (QuestionKind.UNKNOWN, QuestionKind.TEXT) for posed in self.questions.values()
        )
        if (self.version.unknown is None or gives_x) and is_solvable(self.tree):
            return solve(self.tree)
        return None

    @property
    def name(self) -> Message:
        return questions_called(list(self.questions))


def searches_of(version: Variant) -> list[QuestionGroup]:
    """The notation changes no cut and no value. A teacher's own question stays with the one before it."""
    groups: dict[Settings, list[int]] = {}
    waiting: list[int] = []
    group = waiting
    for index, posed in enumerate(version.posed):
        if posed.spec.ask is not QuestionKind.TEXT:
            settings = replace(posed.tree.settings, notation=NotationName.WINDOW)
            group = groups.setdefault(settings, [] if groups else waiting)
        group.append(index)
    return [QuestionGroup(version, indexes) for indexes in list(groups.values()) or [waiting]]


def questions_called(indexes: list[int]) -> Message:
    return msg_n("Question {letters}", "Questions {letters}", len(indexes), letters=list(map(letter_of, indexes)))
