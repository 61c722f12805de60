"""What a student reads of each exercise. The PDF, LaTeX, the practice page, Moodle and the key all start from it."""

from collections.abc import Iterable, Sequence
from dataclasses import replace
from functools import lru_cache
from itertools import pairwise
from typing import NamedTuple

from abgui.drawing.layout import ROW
from abgui.drawing.scene import Handwriting, Scene
from abgui.drawing.theme import LIGHT, PRINT
from abgui.exercises.questions.about_every_node import Estimates
from abgui.exercises.questions.question import Question, QuestionKind, Shown, points_in_words, total_points
from abgui.exercises.sheets.sheet import NO_TREE, Exercise, Sheet, letter_of
from abgui.exercises.sheets.variant import BlankTree, Variant, exercise_place, placed, usual_statement, variant_of
from abgui.explain.conventions import CHOICE_WORDS, ORDERS_IN_BRIEF, conventions_in_full, first_window_in_brief, legend
from abgui.explain.description import description
from abgui.explain.language import Language, language
from abgui.explain.payoffs import walkthrough_if_possible
from abgui.explain.positions import about_the_game
from abgui.explain.terms import plain_search
from abgui.explain.walkthrough import Walkthrough, WordedStep
from abgui.export.picture import Plan, plan_of
from abgui.export.solution import paragraphs
from abgui.games.catalogue import game_of
from abgui.support.message import Message, Refusal, formula, joined, msg, msg_n
from abgui.support.progress import report
from abgui.tree import Algorithm, Names, NodePath, ReadingOrder, Tree, Value
from abgui.tree.edits import set_score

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
    blank: BlankTree  # on which to work it out

    def prompt_with_points(self, say: Language) -> list[object]:
        *first, last = self.prompt
        return [*first, with_points(last, self.points, say)]


class Section(NamedTuple):
    """On paper, a tree to write on and the questions that follow it. Each search has a section of its own."""

    heading: Message | str  # Empty if there is no other section.
    remark: Message | str  # on how its conventions differ from the exercise's
    blank: BlankTree | None  # None in an exercise with no tree
    questions: list[PrintedQuestion]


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
    sections: list[Section]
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
            number: self._each_variant(number, exercise) for number, exercise in enumerate(sheet.exercises, 1)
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
        if not exercise.source.has_a_tree:
            return exercise
        is_asked = any(each.question.spec.kind is not QuestionKind.TEXT for each in exercise.questions)
        if is_asked and not exercise.source.statement.strip():
            *first, task = exercise.statement
            where = msg_n(
                "Work on the tree, and give your answers in the boxes.",
                "Work on the trees, and give your answers in the boxes.",
                len(exercise.sections),
            )
            exercise = exercise._replace(statement=[*first, joined(" ", [task, where])])
        for earlier in range(1, number):
            if _conventions(self.exercise(earlier, variant_index).tree) == _conventions(exercise.tree):
                said = msg("The conventions are those of exercise {number}.", number=earlier)
                if len(self.exercise(earlier, variant_index).sections) > 1:  # Its searches have others too.
                    said = msg("The conventions are those at the head of exercise {number}.", number=earlier)
                return exercise._replace(conventions=joined(" ", [said, *_rule_for_equal_moves(exercise.source)]))
        return exercise

    def _each_variant(self, number: int, exercise: Exercise) -> list[PrintedExercise]:
        starts: set[int] = set()  # All variants have the same sections, even if their conventions differ.
        for index in range(len(exercise.variants)):
            report(0)
            with placed(exercise_place(number, index)):
                starts.update(variant_of(exercise, index).first_of_each_search[1:])
        return [self._printed(number, exercise, index, (0, *sorted(starts))) for index in range(len(exercise.variants))]

    def _printed(self, number: int, exercise: Exercise, variant_index: int, starts: tuple[int, ...]) -> PrintedExercise:
        report(0)
        variant, title = variant_of(exercise, variant_index), " ".join(exercise.title.split())
        statement: list[object] = [*paragraphs(exercise.statement)]
        if exercise.has_a_tree and not statement:
            statement = [usual_statement(exercise, variant_index)]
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
            sections=_sections(variant, starts),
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
    for spec in (spec for exercise in sheet.exercises for spec in exercise.questions):
        if "algorithm" in spec.settings:
            prunes.add(spec.settings["algorithm"] is Algorithm.ALPHABETA)
    if len(sheet.exercises) != 1 and any(tree.players for tree in trees):
        return msg("Exercises on game trees")
    if len(sheet.exercises) != 1 or len(prunes) > 1:
        return msg("Minimax and alpha-beta exercises")
    if prunes == {True}:
        return msg("Alpha-beta exercise")
    return msg("{search} exercise", search=plain_search(trees[0]))


@lru_cache(maxsize=4000)  # The window asks for all of them again at each edit.
def _conventions(tree: Tree) -> Message:
    """A tree's conventions, without the rules of its game, which belong with the statement."""
    if tree is NO_TREE:
        return formula("")
    rules = about_the_game(tree)
    return joined(" ", [sentence for sentence in conventions_in_full(tree) if sentence not in rules])


def _rule_for_equal_moves(exercise: Exercise) -> list[Message]:
    """The sentence that follows the conventions, where a question needs it to have one right answer."""
    is_needed = any(spec.kind in (QuestionKind.BEST_MOVE, QuestionKind.BEST_LINE) for spec in exercise.questions)
    said = msg("Of equally good moves, the search keeps the first that it reads.")
    return [said] if is_needed and not exercise.model.players else []  # The rules of payoffs have it.


@lru_cache(maxsize=4000)
def _printed_questions(variant: Variant, wants_dashes: bool) -> list[PrintedQuestion]:
    printed = []
    for index, (question, remark) in enumerate(zip(variant.questions, remarks_on(variant.questions), strict=True)):
        prompt = _prompt(variant, question, wants_dashes)
        blank = variant.blank_for(variant.computed.get(index) or next(iter(variant.computed.values()), None))
        printed.append(PrintedQuestion(letter_of(index), prompt, remark, question.spec.points, question, blank))
    return printed


@lru_cache(maxsize=4000)
def _sections(variant: Variant, starts: tuple[int, ...]) -> list[Section]:
    """The questions in their order, with a tree before each of those that `starts` has the index of."""
    questions = _printed_questions(variant, False)
    if variant.tree is NO_TREE:
        return [Section("", "", None, questions)]
    if len(starts) == 1:
        return [Section("", "", questions[0].blank if questions else variant.blank_for(None), questions)]
    return [_one_of_several(variant, questions[start:end]) for start, end in pairwise([*starts, len(questions)])]


def _one_of_several(variant: Variant, questions: list[PrintedQuestion]) -> Section:
    """A section under a heading, which gives the conventions once for the questions that first follow it."""
    first = next(each for each in questions if each.question.spec.kind is not QuestionKind.TEXT)
    search, settings = first.question.search, first.question.tree.settings
    letters = [letter_of(index) for index, question in variant.computed.items() if question.search == search]
    printed, is_covered = [], True
    for each in questions:
        question = each.question
        if question.spec.kind is not QuestionKind.TEXT:
            is_covered = is_covered and (question.search, question.tree.settings) == (search, settings)
            remark = [] if is_covered else [each.remark, *_way_to_its_tree(variant, question, search)]
            each = each._replace(remark=joined(" ", remark))
        printed.append(each)
    heading = joined(" · ", [questions_called(letters), *_search_in_brief(first.question)])
    return Section(heading, joined(" ", first.question.other_conventions()), first.blank, printed)


def _way_to_its_tree(variant: Variant, question: Question, nearest_search: object) -> list[Message]:
    if question.search == nearest_search:
        return []
    first = next(index for index, other in variant.computed.items() if other.search == question.search)
    return [msg("Use the tree of question {letter}.", letter=letter_of(first))]


def _search_in_brief(question: Question) -> list[Message]:
    tree = question.tree
    if question.shows is not Shown.VALUES:
        return []
    said = (
        [CHOICE_WORDS[Algorithm.ALPHABETA].label, ORDERS_IN_BRIEF[tree.settings.order]]
        if tree.settings.prunes
        else [plain_search(tree)]
    )
    if tree.limit != question.drawn.limit:
        said.append(msg("depth {depth}", depth=tree.depth_in_force))
    if tree.players:
        said.append(ORDERS_IN_BRIEF[tree.settings.order])
    return [*said, first_window_in_brief(tree.settings)] if tree.settings.has_first_window else said


def _prompt(variant: Variant, question: Question, wants_dashes: bool) -> list[object]:
    """A question's paragraphs. Where the tree shows x in the place of a value, the other questions give it."""
    if question.spec.kind is QuestionKind.TEXT:
        return list(paragraphs(question.spec.text))
    prompt = question.prompt
    if question.has_unvisited_boxes:
        prompt = joined(" ", [prompt, _TYPE_A_DASH if wants_dashes else _LEAVE_OUT])
    if variant.unknown is None or question.spec.kind is QuestionKind.UNKNOWN or question.shows is not Shown.VALUES:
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


def blank_plan(blank: BlankTree, say: Language, squares: bool, across: float | None) -> Plan:
    """The tree as a student gets it: for a page that is `across` points wide or, with None, for a phone's screen."""
    tree, unknown, cuts = blank
    shown = tree
    if unknown is not None and tree.searched.has(unknown):  # The width of x must not hint at its value.
        shown = set_score(tree, unknown, 0)
    scene = Scene(shown, Names(tree), PRINT, say, squares=squares, unknown=unknown, large_letters=True)
    if cuts:
        scene = replace(scene, handwriting=Handwriting({}, {}, cuts))
    if across is None:
        scene = replace(scene, theme=LIGHT, is_narrow=True)
    root = scene.laid_out.root
    is_small = root.leaves <= _MOST_LEAVES_FOR_SHORT_ROWS
    has_bare_edges = not (shown.has_chance or shown.players or any(node.move for _, node in root.walk()))
    return plan_of(scene, across, _SHORT_ROW if is_small and has_bare_edges else ROW)


def in_words(blank: BlankTree) -> list[Message]:
    """All that the picture of a blank tree shows, for someone who cannot see it."""
    lines = description(blank.tree, blank.unknown)
    if blank.cuts:
        names = Names(blank.tree)
        lines.append(
            msg(
                "The branches that are cut lead to: {nodes}.", nodes=[names.spoken(path) for path in sorted(blank.cuts)]
            )
        )
    return lines


def require_boards(plan: Plan, questions: Iterable[PrintedQuestion]) -> None:
    """Refuse a picture whose boards have given way, if the student has to work from them."""
    for printed in questions:
        question = printed.question
        if isinstance(question, Estimates) and not all(plan.place_of(path).shows_board for path in question.estimates):
            raise Refusal(msg("The boards would be too small to estimate. Use fewer, or merge symmetric moves."))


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
        self.shows = on_the_tree[0].shows if on_the_tree else Shown.VALUES
        own = (each.blank for each in questions if each.question.spec.kind is not QuestionKind.TEXT)
        self.blank = next(own, exercise.sections[0].blank)
        # The student cannot run the search where x has no value, or no value is shown.
        has_every_value = self.unknown is None or self.question_kinds - {QuestionKind.UNKNOWN, QuestionKind.TEXT}
        can_be_run = has_every_value and self.shows is not Shown.NOTHING
        self.walkthrough = walkthrough_if_possible(self.tree) if can_be_run else None
        self.trace = self.walkthrough.trace if self.walkthrough else None

    def solved(self, text: SheetText) -> SolvedSearch | None:
        if (search := self.walkthrough) is None:
            return None
        scene = on_a_phone(self.tree, search, search.last, text)
        return SolvedSearch(plan_of(scene, None), legend(self.tree), search.worded_steps())


def on_a_phone(tree: Tree, search: Walkthrough, step: int, text: SheetText) -> Scene:
    return Scene(tree, search.names, LIGHT, text.say, squares=text.squares, is_narrow=True).searched_by(search, step)


def question_groups(exercise: PrintedExercise) -> list[QuestionGroup]:
    """Group questions by their search. A teacher's own question stays with the one before it."""
    groups: dict[object, list[PrintedQuestion]] = {}
    group = first = list[PrintedQuestion]()
    for printed in exercise.questions:
        if printed.question.spec.kind is not QuestionKind.TEXT:
            group = groups.setdefault(printed.question.search, [] if groups else first)
        group.append(printed)
    return [QuestionGroup(exercise, questions) for questions in list(groups.values()) or [first]]


def questions_called(letters: list[str]) -> Message:
    return msg_n("Question {letters}", "Questions {letters}", len(letters), letters=letters)
