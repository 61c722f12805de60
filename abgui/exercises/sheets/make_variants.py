"""Makes the variants of an exercise, each with fair questions, and the fresh trees of a sheet's other editions."""

from collections.abc import Iterable, Sequence
from dataclasses import replace

from abgui.exercises.generating.dealing import Answers
from abgui.exercises.generating.difficulty import Difficulty, Solved
from abgui.exercises.generating.exploring import Explorer
from abgui.exercises.generating.payoffs import answers_on, payoff_variants
from abgui.exercises.generating.refilling import Refiller, has_room_to_be_distinct, numbers_in, values_spanning
from abgui.exercises.generating.request import MOST_LEAVES, MOST_VARIANTS, too_many_variants
from abgui.exercises.generating.spreading import Spreader
from abgui.exercises.questions.about_an_unknown import with_any_value
from abgui.exercises.questions.catalogue import QUESTIONS, has_no_value, question_on
from abgui.exercises.questions.question import Question, QuestionKind, QuestionSpec, Shown
from abgui.exercises.sheets.sheet import Exercise, Sheet
from abgui.exercises.sheets.variant import exercise_place, placed, variant_of
from abgui.formats.tree_writer import write_tree
from abgui.search import Trace
from abgui.search.solving import TrueValues, solve_if_possible
from abgui.support.message import Count, Message, Refusal, msg, msg_n
from abgui.support.progress import report
from abgui.tree import Algorithm, CutRule, Returns, Tree
from abgui.tree.bulk_edits import with_no_empty_leaf
from abgui.tree.edits import change_settings, set_score
from abgui.tree.navigation import leaf_paths
from abgui.tree.values import is_finite

_WHATEVER_THE_VALUES = {QuestionKind.PRUNABLE, QuestionKind.TEXT}  # Fresh numbers leave their answers alone.
_LEEWAY = 1  # leaf read, more or fewer than the model's


def why_not_varied(exercise: Exercise) -> Message | None:
    root = exercise.model.root
    if not exercise.has_a_tree:
        return msg("An exercise with no tree is the same for everybody.")
    if has_no_value(exercise.model):
        return msg("A tree with no values is the same for everybody.")
    if root.boards or exercise.model.game:
        return msg("A game’s values follow from its boards, so it is the same for everybody.")
    if root.leaves > MOST_LEAVES:
        return msg("An exercise can have at most {limit} leaves.", limit=Count(MOST_LEAVES))
    return None


def _hides_its_values(exercise: Exercise) -> bool:
    shown = {QUESTIONS[spec.kind].shows for spec in exercise.questions if spec.kind is not QuestionKind.TEXT}
    return bool(shown) and Shown.VALUES not in shown


def _stays_as_it_is(exercise: Exercise) -> bool:
    """True if another edition has no numbers to change in it that students would see."""
    kinds = {spec.kind for spec in exercise.questions}
    return why_not_varied(exercise) is not None or (QuestionKind.PRUNABLE in kinds and kinds <= _WHATEVER_THE_VALUES)


def make_variants(exercise: Exercise, count: int, seed: int, sheet: Sheet) -> Exercise:
    """The exercise with `count` variants. It keeps those that it has; new ones give no other exercise away."""
    if count > MOST_VARIANTS:
        raise too_many_variants()
    if count <= len(exercise.variants):
        return replace(exercise, variants=exercise.variants[:count])
    trees = _new_trees(exercise, exercise.variants, count, seed, sheet)
    return replace(exercise, variants=(*exercise.variants, *trees))


def _new_trees(
    exercise: Exercise, kept: Sequence[Tree], count: int, seed: int, sheet: Sheet, avoided: Iterable[Tree] = ()
) -> list[Tree]:
    """The trees that follow those `kept`, up to `count` in all: as hard as the model, and none of the `avoided`."""
    if why := why_not_varied(exercise):
        raise Refusal(why)
    others = [each for each in sheet.exercises if each.is_varied and each.identity is not exercise.identity]
    own_seed = f"{seed} {sheet.place_of(exercise)} {len(kept)}"
    avoided = [*avoided, *(tree for other in others for tree in other.variants)]
    if exercise.model.players:
        variant_of(exercise, 0)  # It refuses a question that has no answer.
        return payoff_variants(exercise.model, kept, count, own_seed, avoided, list(map(_answers_to, others)))

    fairness = _Fairness(exercise, exercise.questions)
    model = fairness.model
    difficulty = Difficulty.of(model, _LEEWAY)
    numbers = numbers_in(model.tree.root)
    values, settings = values_spanning(numbers), model.tree.settings
    if _hides_its_values(exercise) and not settings.range:  # Only their order shows, so they may take any room.
        values = values_spanning([*numbers, max(filter(is_finite, numbers), default=0) + 4 * len(numbers)])
    distinct = has_room_to_be_distinct(values, len(numbers)) and not difficulty.turns_on_a_tie
    refiller = Refiller(model.tree, values, distinct=distinct)

    explorer = Explorer(model, refiller, difficulty, fairness.suits, f"patterns {own_seed}")
    spreader = Spreader(explorer, f"variants {own_seed}", [_answers_to(other) for other in others])
    spreader.avoid(avoided)
    for tree in kept:
        spreader.take(measured(exercise, tree))
    return [fairness.as_drawn(solved) for solved in spreader.up_to(count)]


def _answers_to(exercise: Exercise) -> list[Answers]:
    """The pattern and the value of each variant. Empty if the exercise is unfinished."""
    try:
        if exercise.model.players:
            return list(map(answers_on, exercise.variants))
        solved = [measured(exercise, tree) for tree in exercise.variants]
    except Refusal:
        return []
    return [Answers(each.pattern, each.value) for each in solved]


def unfair_variants(exercise: Exercise, spec: QuestionSpec) -> int:
    """Count the variants where this question turns on a tie, or has a dull answer, unlike on the model."""
    if exercise.model.players:  # Its variants have no tie at all.
        return 0
    fairness = _Fairness(exercise, [spec])
    unfair = 0
    for done, tree in enumerate(exercise.variants[1:]):
        report(done, len(exercise.variants))
        if not fairness.suits(measured(exercise, tree)):
            unfair += 1
    return unfair


def measured(exercise: Exercise, tree: Tree) -> Solved:
    """Search a variant's tree to measure it, with alpha-beta if any question is about cuts."""
    if exercise.unknown in leaf_paths(tree.searched):
        tree = with_any_value(tree, exercise.unknown)
    if any(QUESTIONS[spec.kind](spec, tree).tree.settings.prunes for spec in exercise.questions):
        tree = change_settings(tree, algorithm=Algorithm.ALPHABETA)
    return Solved(with_no_empty_leaf(tree))


class _Fairness:
    """Tells whether a tree's questions are as fair as the model's: no duller, and with no more ties."""

    def __init__(self, exercise: Exercise, questions: Sequence[QuestionSpec]) -> None:
        self._exercise = exercise
        self._on_the_model = [
            question_on(spec, exercise.model) for spec in questions if spec.kind is not QuestionKind.TEXT
        ]
        self.model = measured(exercise, exercise.model)
        model = exercise.model.searched
        self._empty = [path for path in leaf_paths(model) if model[path].score is None]
        self._needs_none_of_them = solve_if_possible(exercise.model) is not None
        self._may_turn_on_a_tie = [_turns_on_a_tie(question) for question in self._on_the_model]

    def as_drawn(self, solved: Solved) -> Tree:
        """The tree with the model's settings and empty leaves, without its title and notes, which quote numbers."""
        tree = replace(solved.tree, settings=self._exercise.model.settings, title="", notes="")
        for leaf in self._empty:
            tree = set_score(tree, leaf, None)
        return tree

    def suits(self, solved: Solved) -> bool:
        tree = self.as_drawn(solved)
        if solved.trace.result.sign is not self.model.trace.result.sign:
            return False
        if self._empty and self._needs_none_of_them and not solve_if_possible(tree):
            return False
        for on_the_model, may_turn_on_a_tie in zip(self._on_the_model, self._may_turn_on_a_tie, strict=True):
            try:
                question = question_on(on_the_model.spec, tree)
            except Refusal:  # Such as a value outside the range that the question gives.
                return False
            if question.is_trivial and not on_the_model.is_trivial:
                return False
            if _has_one_search(question) and not _is_as_hard(question.trace, on_the_model.trace):
                return False
            if not may_turn_on_a_tie and _turns_on_a_tie(question):
                return False
            asks_the_move = question.spec.kind in (QuestionKind.BEST_MOVE, QuestionKind.BEST_LINE)
            if asks_the_move and Solved(with_no_empty_leaf(question.tree)).equally_good_moves:
                return False
        return True


def _has_one_search(question: Question) -> bool:
    return question.shows is Shown.VALUES and question.spec.kind not in (QuestionKind.UNKNOWN, QuestionKind.ESTIMATES)


def _is_as_hard(trace: Trace, model: Trace) -> bool:
    """True if a question's own search reads about as much as on the model, and ends inside its window or not alike."""
    difference = abs(len(trace.leaves_read) - len(model.leaves_read))
    leeway = max(_LEEWAY, model.tree.root.leaves // 8)  # Any less would leave a class too few patterns of cuts.
    return difference <= leeway and trace.finds_the_value == model.finds_the_value


def _turns_on_a_tie(question: Question) -> bool:
    """True if the other cut rule gives another answer. For x it always does, at the ends, so that is not counted."""
    if question.spec.kind in (QuestionKind.VALUE, QuestionKind.BEST_MOVE, QuestionKind.UNKNOWN):
        return False
    if question.spec.kind is QuestionKind.BEST_LINE:
        return not _has_one_best_line(question)
    specs = [
        replace(question.spec, settings=question.spec.settings | {"cut": rule, "returns": Returns.SOFT})
        for rule in CutRule
    ]
    try:
        one, other = (question_on(spec, question.drawn).key for spec in specs)
    except Refusal:  # The other rule needs an empty leaf.
        return True
    return one != other


def _has_one_best_line(question: Question) -> bool:
    line, tree = question.trace.best_line, with_no_empty_leaf(question.trace.tree)
    values = TrueValues(tree)
    for depth in range(len(line)):
        worth = [values.of(child, depth + 1) for child in tree[line[:depth]].children]
        if worth.count(question.trace.root.value) > 1:
            return False
    return True


def new_edition(sheet: Sheet, seed: int) -> Sheet:
    """The sheet with fresh trees of the same difficulty, variant 1 included. Those that cannot be varied stay."""
    avoided = [tree for exercise in sheet.exercises for tree in exercise.variants]
    if all(map(_stays_as_it_is, sheet.exercises)):
        raise Refusal(msg("No exercise of this sheet can have fresh trees."))
    edition = replace(sheet, exercises=(), seed=seed)
    for number, exercise in enumerate(sheet.exercises, 1):
        if not _stays_as_it_is(exercise):
            with placed(exercise_place(number, 0)):
                trees = _new_trees(exercise, (), len(exercise.variants), seed, edition, avoided)
            exercise = replace(exercise, variants=tuple(trees))
            avoided += trees
        edition = edition.with_exercise(exercise)
    return edition


def to_check_in_a_new_edition(sheet: Sheet) -> list[Message]:
    """What a new edition of this sheet keeps, and the teacher may not expect."""
    said, kept, worded = [], [], []
    for number, exercise in enumerate(sheet.exercises, 1):
        if _stays_as_it_is(exercise):
            kept.append(number)
        elif exercise.statement.strip() or any(spec.kind is QuestionKind.TEXT for spec in exercise.questions):
            worded.append(number)
    if kept:
        said.append(
            msg_n(
                "Exercise {numbers} has no numbers that can be changed, so it stays as it was.",
                "Exercises {numbers} have no numbers that can be changed, so they stay as they were.",
                len(kept),
                numbers=kept,
            )
        )
    if _asks_about_a_shape(sheet):
        said.append(msg("Which leaves could be skipped depends on the shape alone, so that answer is unchanged."))
    if worded:
        said.append(
            msg_n(
                "Read your own words in exercise {numbers} again, in case they speak of the old tree.",
                "Read your own words in exercises {numbers} again, in case they speak of the old trees.",
                len(worded),
                numbers=worded,
            )
        )
    return said


def _asks_about_a_shape(sheet: Sheet) -> bool:
    """True if an exercise that can have fresh trees also asks which leaves could be skipped."""
    exercises = (exercise for exercise in sheet.exercises if not _stays_as_it_is(exercise))
    return any(spec.kind is QuestionKind.PRUNABLE for exercise in exercises for spec in exercise.questions)


def practice_edition(sheet: Sheet) -> Sheet:
    """The sheet with fresh trees, and without the questions whose answers would still be the exam's.

    An exercise gets the same trees wherever it stands, so that students' answers outlast a new export.
    """
    avoided = [tree for exercise in sheet.exercises for tree in exercise.variants]
    fresh: dict[int, Exercise] = {}
    for number, exercise in sorted(enumerate(sheet.exercises, 1), key=lambda pair: _sorting_key(pair[1])):
        if _can_be_renewed(exercise):
            questions = tuple(spec for spec in exercise.questions if spec.kind not in _WHATEVER_THE_VALUES)
            renewed = replace(exercise, questions=questions)
            with placed(exercise_place(number, 0)):
                trees = _new_trees(renewed, (), len(exercise.variants), sheet.seed, Sheet(), avoided)
            fresh[number] = replace(renewed, variants=tuple(trees))
            avoided += trees
    if not fresh:
        raise Refusal(msg("No exercise of this sheet can have fresh trees."))
    return replace(sheet, exercises=tuple(fresh[number] for number in sorted(fresh)))


def _sorting_key(exercise: Exercise) -> list[bytes]:
    return list(map(write_tree, exercise.variants))


def _can_be_renewed(exercise: Exercise) -> bool:
    """True if it can have fresh trees. Not if it has one tree and a statement, which may speak of its numbers."""
    return not _stays_as_it_is(exercise) and (exercise.is_varied or not exercise.statement.strip())


def left_out_of_practice(sheet: Sheet) -> list[Message]:
    said = []
    if numbers := [
        number for number, each in enumerate(sheet.exercises, 1) if each.has_a_tree and not _can_be_renewed(each)
    ]:
        left_out = msg_n(
            "Exercise {numbers} is left out, since its tree cannot be replaced.",
            "Exercises {numbers} are left out, since their trees cannot be replaced.",
            len(numbers),
        )
        said.append(left_out.fill(numbers=numbers))
    if any(spec.kind is QuestionKind.TEXT for exercise in sheet.exercises for spec in exercise.questions):
        said.append(msg("Your own questions are left out, since they would be those of the exam."))
    if _asks_about_a_shape(sheet):
        said.append(msg("Which leaves could be skipped is not asked, since the answer would be that of the exam."))
    return said
