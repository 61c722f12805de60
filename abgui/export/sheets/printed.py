"""What a student reads of each exercise. The PDF, LaTeX, the practice page, Moodle and the key all start from it."""

from collections.abc import Iterable, Sequence
from dataclasses import replace
from functools import lru_cache
from typing import NamedTuple

from abgui.drawing.layout import ROW
from abgui.drawing.scene import Scene
from abgui.drawing.theme import LIGHT, PRINT
from abgui.exercises.questions.question import Question, QuestionKind, points_in_words, total_points
from abgui.exercises.sheets.sheet import Exercise, Sheet, letter_of
from abgui.exercises.sheets.variant import Variant, exercise_place, placed, usual_statement, variant_of
from abgui.explain.conventions import conventions_in_full, legend
from abgui.explain.language import Language, language
from abgui.explain.positions import about_the_game
from abgui.explain.terms import plain_search
from abgui.export.picture import Plan, plan_of
from abgui.export.solution import WordedStep, paragraphs, worded_steps
from abgui.games.catalogue import game_of
from abgui.search.solving import solve_if_possible
from abgui.support.message import Message, formula, joined, msg, msg_n
from abgui.support.progress import report
from abgui.tree import Names, NodePath, ReadingOrder, Settings, Tree, Value
from abgui.tree.edits import set_score
from abgui.tree.settings import NotationName

_SHORT_ROW, _MOST_LEAVES_FOR_SHORT_ROWS = 115, 18
_LEAVE_OUT = msg("Leave out the nodes that are never visited.")
_TYPE_A_DASH = msg("For a node that is never visited, type a dash (-).")
_READ_AGAIN = {
    ReadingOrder.LTR: msg("Read from left to right again."),
    ReadingOrder.RTL: msg("Read from right to left again."),
}


class PrintedQuestion(NamedTuple):
    letter: str
    prompt: list[object]  # in paragraphs
    remark: Message  # on how its conventions differ from the exercise's
    points: Value
    question: Question

    def prompt_with_points(self, say: Language) -> list[object]:
        *first, last = self.prompt
        return [*first, with_points(last, self.points, say)]


class PrintedExercise(NamedTuple):
    """One variant of one exercise."""

    number: int  # from 1
    variant_index: int  # from 0, which is the only one if the exercise is the same for everybody
    title: str  # the teacher's, if any
    heading: Message | str  # with its number, title and points
    statement: Sequence[object]  # in paragraphs
    conventions: Message
    tree: Tree
    unknown: NodePath | None  # the leaf that is shown as x
    questions: list[PrintedQuestion]
    source: Exercise

    @property
    def place(self) -> Message:
        return exercise_place(self.number, self.variant_index)


class SheetText:
    """A sheet in words, or a refusal that names the first question with no answer."""

    def __init__(self, sheet: Sheet, *, squares: bool = False, wants_dashes: bool = False) -> None:
        """With `wants_dashes`, students are told to type a dash where they would leave a box empty."""
        self.sheet = sheet
        self.say = language(sheet.language)
        self.squares = squares
        self._wants_dashes = wants_dashes
        self._usual_title = self.say(_usual_title(sheet))
        self.variants = {  # by the number of their exercise
            number: [self._printed(number, exercise, index) for index in range(len(exercise.variants))]
            for number, exercise in enumerate(sheet.exercises, 1)
        }
        self.models = [variants[0] for variants in self.variants.values()]
        self.every_variant = [exercise for variants in self.variants.values() for exercise in variants]

    @property
    def title(self) -> str:
        return " ".join(self.sheet.title.split()) or self._usual_title

    def variant_name(self, variant_index: int) -> Message | str:
        return msg("Variant {number}", number=variant_index + 1) if self.sheet.variant_count > 1 else ""

    def exercise(self, number: int, variant_index: int) -> PrintedExercise:
        """An exercise as one variant of the sheet has it."""
        variants = self.variants[number]
        return variants[variant_index if len(variants) > 1 else 0]

    def on_paper(self, number: int, variant_index: int) -> PrintedExercise:
        """An exercise for a printed page, where conventions that an earlier one has stated are not repeated."""
        exercise = self.exercise(number, variant_index)
        for earlier in range(1, number):
            if _conventions(self.exercise(earlier, variant_index).tree) == _conventions(exercise.tree):
                said = msg("The conventions are those of exercise {number}.", number=earlier)
                return exercise._replace(conventions=joined(" ", [said, *_rule_for_equal_moves(exercise.source)]))
        return exercise

    def _printed(self, number: int, exercise: Exercise, variant_index: int) -> PrintedExercise:
        report(0)
        with placed(exercise_place(number, variant_index)):
            variant = variant_of(exercise, variant_index)
        title = " ".join(exercise.title.split())
        statement: list[object] = [*paragraphs(exercise.statement)] or [usual_statement(exercise, variant_index)]
        if game := game_of(variant.tree):
            statement.insert(0, joined(" ", [formula("{name}.", name=game.title), *about_the_game(variant.tree)]))
        return PrintedExercise(
            number=number,
            variant_index=variant_index,
            title=title,
            heading=self._heading(number, title, total_points(exercise.questions)),
            statement=statement,
            conventions=joined(" ", [_conventions(variant.tree), *_rule_for_equal_moves(exercise)]),
            tree=variant.tree,
            unknown=variant.unknown,
            questions=_printed_questions(variant, self._wants_dashes),
            source=exercise,
        )

    def _heading(self, number: int, title: str, points: Value) -> Message | str:
        """Empty for a lone exercise with no title and no points."""
        if len(self.sheet.exercises) == 1 and not (title or points):
            return ""
        heading = msg("Exercise {number}", number=number)
        if title:
            heading = formula("{heading} · {title}", heading=heading, title=title)
        return with_points(heading, points, self.say)


def with_points(words: object, points: Value, say: Language) -> Message:
    if not points:
        return formula("{words}", words=words)
    unbroken = say(points_in_words(points)).replace(" ", "\N{NO-BREAK SPACE}")
    return formula("{words} ({points})", words=words, points=unbroken)


def _usual_title(sheet: Sheet) -> Message:
    trees = [tree for exercise in sheet.exercises for tree in exercise.variants]
    prunes = {tree.settings.prunes for tree in trees}
    if len(sheet.exercises) != 1 or len(prunes) > 1:
        return msg("Minimax and alpha-beta exercises")
    if prunes == {True}:
        return msg("Alpha-beta exercise")
    return msg("{search} exercise", search=plain_search(trees[0]))


@lru_cache(maxsize=4000)  # The window asks for all of them again at each edit.
def _conventions(tree: Tree) -> Message:
    """A tree's conventions, without the rules of its game, which belong with the statement."""
    rules = about_the_game(tree)
    return joined(" ", [sentence for sentence in conventions_in_full(tree) if sentence not in rules])


def _rule_for_equal_moves(exercise: Exercise) -> list[Message]:
    """The sentence that follows the conventions, where a question needs it to have one right answer."""
    is_needed = any(spec.kind in (QuestionKind.BEST_MOVE, QuestionKind.BEST_LINE) for spec in exercise.questions)
    return [msg("Of equally good moves, the search keeps the first that it reads.")] if is_needed else []


@lru_cache(maxsize=4000)
def _printed_questions(variant: Variant, wants_dashes: bool) -> list[PrintedQuestion]:
    printed = []
    for index, (question, remark) in enumerate(zip(variant.questions, remarks_on(variant.questions), strict=True)):
        prompt = _prompt(variant, question, wants_dashes)
        printed.append(PrintedQuestion(letter_of(index), prompt, remark, question.spec.points, question))
    return printed


def _prompt(variant: Variant, question: Question, wants_dashes: bool) -> list[object]:
    """A question's paragraphs. Where the tree shows x in the place of a value, the other questions give it."""
    if question.spec.kind is QuestionKind.TEXT:
        return list(paragraphs(question.spec.text))
    prompt = question.prompt
    if question.grid and question.tree.settings.prunes:
        prompt = joined(" ", [prompt, _TYPE_A_DASH if wants_dashes else _LEAVE_OUT])
    if variant.unknown is None or question.spec.kind is QuestionKind.UNKNOWN:
        return [prompt]
    node = variant.tree[variant.unknown]
    value = node.value if node.estimate is None else node.estimate
    return [prompt] if value is None else [msg("Take x = {value}.", value=value), prompt]


def remarks_on(questions: Iterable[Question]) -> list[Message]:
    """For each of these questions, read in this order, how its conventions differ from the exercise's."""
    remarks, before = [], None
    for question in questions:
        said = question.other_conventions()
        if question.spec.kind is not QuestionKind.TEXT:
            said, before = [*_way_back(before, question), *said], question
        remarks.append(joined(" ", said))
    return remarks


def _way_back(before: Question | None, question: Question) -> list[Message]:
    """Say that the conventions of the question before are over, or a student could think that they still hold."""
    if before is None or not before.other_conventions() or before.tree.settings == question.tree.settings:
        return []
    usual = question.drawn.settings
    if before.tree.settings == replace(usual, order=before.tree.settings.order):
        return [_READ_AGAIN[usual.order]] if question.tree.settings.order == usual.order else []
    return [msg("Go back to the conventions of the statement.")]


def blank_plan(tree: Tree, unknown: NodePath | None, say: Language, squares: bool, across: float | None) -> Plan:
    """The tree as a student gets it: for a page that is `across` points wide or, with None, for a phone's screen."""
    shown = tree
    if unknown is not None and tree.searched.has(unknown):  # The width of x must not hint at its value.
        shown = set_score(tree, unknown, 0)
    scene = Scene(shown, Names(tree), PRINT, say, squares=squares, unknown=unknown, large_letters=True)
    if across is None:
        scene = replace(scene, theme=LIGHT, is_narrow=True)
    root = scene.laid_out.root
    is_small = root.leaves <= _MOST_LEAVES_FOR_SHORT_ROWS
    has_bare_edges = not (shown.has_chance or any(node.move for _, node in root.walk()))
    return plan_of(scene, across, _SHORT_ROW if is_small and has_bare_edges else ROW)


class SolvedSearch(NamedTuple):
    plan: Plan  # for a phone's screen
    legend: Message
    steps: list[WordedStep]


class QuestionGroup:
    """The questions of an exercise that one search answers. A screen shows a solution for each group."""

    def __init__(self, exercise: PrintedExercise, questions: list[PrintedQuestion]) -> None:
        self.questions = questions
        self.unknown = exercise.unknown
        self.name = questions_called([printed.letter for printed in questions])
        self.question_kinds = {printed.question.spec.kind for printed in questions}
        on_the_tree = [each.question for each in questions if each.question.spec.kind is not QuestionKind.TEXT]
        in_window_notation = [question for question in on_the_tree if question.spec.kind is QuestionKind.WINDOWS]
        self.tree = next((question.tree for question in in_window_notation + on_the_tree), exercise.tree)
        # There is no trace where the student cannot run the search: x has no value, or a leaf is empty.
        has_every_value = self.unknown is None or self.question_kinds - {QuestionKind.UNKNOWN, QuestionKind.TEXT}
        self.trace = solve_if_possible(self.tree) if has_every_value else None

    def solved(self, text: SheetText) -> SolvedSearch | None:
        if (trace := self.trace) is None:
            return None
        scene = Scene(self.tree, trace.names, LIGHT, text.say, trace, trace.last, text.squares, is_narrow=True)
        return SolvedSearch(plan_of(scene, None), legend(self.tree), worded_steps(trace))


def question_groups(exercise: PrintedExercise) -> list[QuestionGroup]:
    """Group questions by their settings, but for the notation, which changes no cut and no value.

    A teacher's own question stays with the one before it.
    """
    groups: dict[Settings, list[PrintedQuestion]] = {}
    group = first = list[PrintedQuestion]()
    for printed in exercise.questions:
        if printed.question.spec.kind is not QuestionKind.TEXT:
            settings = replace(printed.question.tree.settings, notation=NotationName.WINDOW)
            group = groups.setdefault(settings, [] if groups else first)
        group.append(printed)
    return [QuestionGroup(exercise, questions) for questions in list(groups.values()) or [first]]


def questions_called(letters: list[str]) -> Message:
    return msg_n("Question {letters}", "Questions {letters}", len(letters), letters=letters)
