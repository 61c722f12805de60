"""The page itself. Each variant is compressed, and the browser unpacks it when the student comes to it."""

import base64
import json
import zlib
from collections.abc import Callable

from abgui.exercises.marking import typed_answers
from abgui.exercises.questions.about_every_node import NodeWindows
from abgui.exercises.questions.question import AnswerKind, Question, QuestionKind, QuestionSpec, Shown
from abgui.exercises.sheets.sheet import Sheet
from abgui.exercises.sheets.variant import placed
from abgui.explain.conventions import CHOICE_WORDS, conventions_line
from abgui.explain.description import IN_WORDS
from abgui.explain.language import Language
from abgui.explain.terms import LETTERS
from abgui.export.request import Output
from abgui.export.sheets.practice import storage
from abgui.export.sheets.practice.checks import Checks, Json
from abgui.export.sheets.practice.work_tree import Branch, WorkTree, field_name
from abgui.export.sheets.printed import PrintedExercise, QuestionGroup, SheetText, in_words, question_groups, remarks_on
from abgui.export.solution import paragraphs
from abgui.export.svg import TreeFilm
from abgui.export.templates import Templates
from abgui.formats.rows import NOT_PAYOFFS
from abgui.support.message import Message, joined, msg
from abgui.support.progress import collector_paused, one_step
from abgui.tree import Algorithm, Names, NodePath, Player, Seat
from abgui.tree.navigation import leaf_paths

IN_THE_MARKUP = {
    "needs_script": msg("This page needs JavaScript. Open it in a web browser, and not in a preview."),
    "too_old": msg("This browser is too old for this page. Update it, or try another."),
    "not_kept": msg("This browser does not let the page keep your answers, so they will be lost if you leave it."),
    "variant": msg("Variant"),
    "another": msg("Another Variant"),
    "how_to_cut": msg("Tap a branch to cut it, and again to restore it."),
    "by_keyboard": msg("With the keyboard, Tab goes to each branch and node, and Space cuts."),
    "how_to_fill": msg("Tap a node to write its value."),
    "how_to_pay": msg("Tap a node to write its payoffs, with spaces between them."),
    "how_to_bound": msg("Tap a node to write its value, or a bound such as >=50 or <=20."),
    "in_words": IN_WORDS,
    "rough": msg("Note down α and β"),
    "end_at": msg("{letter} at {node}"),
    "answer": msg("Answer"),
    "any_x": msg("any x"),
    "no_x": msg("no x"),
    "no_leaf": msg("no leaf"),
    "estimate_at": msg("Estimate of {node}"),
    "no_cut": msg("There is no cut"),
    "rings": msg("On the tree, a red ring is a wrong cut, and a dashed ring a missed one."),
    "check": msg("Check My Answers"),
    "again": msg("Start Again"),
    "solution": msg("The solution, step by step"),
    "symbols": msg("Symbols"),
}

_IN_THE_SCRIPT = {
    "right": msg("Right."),
    "partly": msg("Partly right."),
    "wrong": msg("Not right."),
    "empty": msg("Not answered."),
    "unmarked": msg("This page cannot mark it: compare with the answer."),
    "allRight": msg("Everything is right."),
    "allMarkedRight": msg("All that this page can mark is right."),
    "points": msg("Points: {earned} / {out_of}"),
    "rightAnswers": msg("Right answers: {right} / {out_of}"),
    "total": msg("Total for the sheet: {earned} / {out_of}"),
    "firstMistake": msg("First mistake, at step {number}."),
    "roughWork": msg("Your rough work, which is not marked, leaves the search at step {number}."),
    "youWrote": msg("You wrote “{text}”."),
    "leftEmpty": msg("The box “{text}” is empty."),
    "clear": msg("Erase your answers to this exercise?"),
}
_FOR_ANY_WORK = {
    "answer": msg("Your answer: {answer}"),
    "anotherName": typed_answers.ANOTHER_NAME,
    AnswerKind.NUMBER: typed_answers.NOT_A_NUMBER,
    Player.MAX: typed_answers.NOT_A_NUMBER,
    Player.MIN: typed_answers.NOT_A_NUMBER,
    AnswerKind.VALUE_OR_BOUND: typed_answers.NOT_A_VALUE_OR_BOUND,
    AnswerKind.INTERVALS: typed_answers.NOT_INTERVALS,
    **{f"payoffs{count}": NOT_PAYOFFS.fill(count=count) for count in range(2, len(Seat) + 1)},
}
# The script fills these in.
_PLACEHOLDERS = {name: f"{{{name}}}" for name in ("earned", "out_of", "right", "number", "text", "answer")}


def practice_page(sheet: Sheet, squares: bool) -> Output:
    text = SheetText(sheet, squares=squares)
    templates = Templates(".html", text.say)
    with one_step(0, len(text.every_variant)):
        names, signs = storage.exercise_names(sheet), storage.signs_of(sheet)
    packed = packed_variants(text, lambda exercise: _variant(exercise, names[exercise.number - 1], text, templates))
    output = templates.output(
        "practice.html",
        title=text.title,
        instructions=paragraphs(sheet.instructions),
        exercises=zip(text.models, names, packed, strict=True),
        words=IN_THE_MARKUP,
        signs=json.dumps(signs),
        script_words=script_words(_IN_THE_SCRIPT, text.say),
    )
    output.notices.append(msg("The page holds its answers, so it is for practice, and not for an exam."))
    return output


def script_words(own: dict[str, Message], say: Language) -> str:
    words = {key: say(said.fill(**_PLACEHOLDERS)) for key, said in (own | _FOR_ANY_WORK).items()}
    return json.dumps(words, ensure_ascii=False)


def packed_variants(text: SheetText, described: Callable[[PrintedExercise], Json]) -> list[list[str]]:
    """For each exercise, each variant as it is `described`, compressed."""
    packed: dict[int, list[str]] = {number: [] for number in text.variants}
    for done, exercise in enumerate(text.every_variant):
        with one_step(done, len(text.every_variant)), placed(exercise.place), collector_paused():
            data = json.dumps(described(exercise), separators=(",", ":")).encode()
            packed[exercise.number].append(base64.b64encode(zlib.compress(data)).decode())
    return list(packed.values())


def markup_of(exercise: PrintedExercise, works: list["Work"], templates: Templates) -> str:
    helpers = {"field_name": field_name, "letters": LETTERS}
    return templates.filled("exercise.html", exercise=exercise, works=works, words=IN_THE_MARKUP, **helpers)


def _variant(exercise: PrintedExercise, exercise_name: str, text: SheetText, templates: Templates) -> Json:
    """One variant as the script gets it: its names in storage, its markup, and what to compare its fields with."""
    works = [Work(group, text) for group in question_groups(exercise)]
    markup = markup_of(exercise, works, templates)
    descriptions = {work.group: work.description for work in works}
    markings = [work.marking(Checks(work.group, templates)) for work in works]
    works.clear()  # The template still refers to them, in a cycle that only a slow collection would free.
    return {
        "name": storage.variant_name(exercise_name, exercise.tree),
        "nameInVersion1": storage.name_in_version_1(exercise.number, descriptions, text.say),
        "questionNames": storage.question_names(exercise.source),
        "markup": markup,
        "searches": markings,
    }


class Work:
    """What `exercise.html` shows of one group of questions: a tree to work on, the questions, and the solution."""

    def __init__(self, group: QuestionGroup, text: SheetText, *, has_answers: bool = True) -> None:
        self.group = group
        self.has_answers = has_answers
        self._say = text.say
        self.tree = WorkTree(group, group.blank, text.say, squares=text.squares) if group.blank else None
        self._node_names = Names(group.tree)
        self.names = typed_answers.OtherNames(group.tree.searched, self._node_names)
        algorithm = [CHOICE_WORDS[Algorithm.ALPHABETA].label] if group.tree.settings.prunes else []
        self.conventions = joined(" · ", [*algorithm, conventions_line(group.tree)])
        self.description = list(map(text.say, in_words(group.blank))) if group.blank else []
        self.remarks = remarks_on(printed.question for printed in group.questions)  # They follow one another here.
        self.rough_windows = None
        self._working = group.trace if group.shows is Shown.VALUES else None  # the search that the student runs
        if (
            self._working
            and self._working.notation.hands_window_down
            and QuestionKind.WINDOWS not in group.question_kinds
        ):
            self.rough_windows = NodeWindows(QuestionSpec(QuestionKind.WINDOWS), group.tree)
        self.solved = group.solved(text) if has_answers else None
        self.film = None
        if self.solved and group.walkthrough:
            self.film = TreeFilm([(self.solved.plan, range(group.walkthrough.last + 1))], group.walkthrough)
        # The reader in `typed.js` for what is written in a node.
        self.node_reader = f"payoffs{len(group.tree.players)}" if group.tree.players else AnswerKind.VALUE_OR_BOUND

    def own_names(self, path: NodePath, player: Player | None = None) -> str:
        """The names that may stand before the answer in a field."""
        return "\t".join(sorted(self.names.own(path, player)))

    def how_to_answer(self, question: Question) -> Message:
        if question.answer_kind is AnswerKind.VALUE_LIST and not self.has_answers:
            return msg("Put spaces between the values, and ? for a leaf that is skipped.")
        return _how_to_answer(question)

    def for_the_script(self, name: str) -> Json:
        """What the script needs to take a student's answers. There is no right one in it."""
        return {
            "name": name,
            "names": sorted(self.names.in_use),
            "branches": [_branch(branch, self.group) for branch in self.tree.branches] if self.tree else [],
            "leaves": [self._say(self._node_names.spoken(path)) for path in leaf_paths(self.group.tree.searched)],
        }

    def marking(self, checks: Checks) -> Json:
        group, trace = self.group, self._working
        questions = [
            {
                "letter": printed.letter,
                "entry": printed.question.answer_kind,
                "points": float(printed.points),
                "checks": checks.of_question(printed),
            }
            for printed in group.questions
        ]
        asks_the_order = QuestionKind.READ in group.question_kinds
        branches = [_branch(each, group) | checks.of_branch(each) for each in self.tree.branches] if self.tree else []
        return self.for_the_script(storage.search_name(group)) | {
            "mayBeRounded": group.tree.searched.has_chance,
            "questions": questions,
            "roughWork": list(checks.of_rough_work(trace) if trace else checks.of_payoffs_in_the_nodes()),
            "branches": branches,
            "outOfOrder": list(checks.of_reading_order(trace)) if trace and asks_the_order else [],
        }


def _branch(branch: Branch, group: QuestionGroup) -> Json:
    return {
        "field": branch.name,
        "line": [round(each, 1) for each in (*branch.line.start, *branch.line.end)],
        "toALeaf": not group.tree.searched[branch.path].children,
        "under": list(branch.under),
        "skips": list(branch.skips),
    }


def _how_to_answer(question: Question) -> Message:
    hints = {
        AnswerKind.VALUE_OR_BOUND: [msg("Write them in the nodes of the tree.")],
        AnswerKind.LEAF_SET: [msg("Cut the branches on the tree.")],
        AnswerKind.LEAF_PICK: [msg("Tap each one. Tap it again to take it out.")],
        AnswerKind.VALUE_LIST: [msg("This page does not mark this question, but it will show a right answer.")],
        AnswerKind.LEAF_ORDER: [msg("Tap the leaves in order. Tap one again to take it out.")],
        AnswerKind.INTERVALS: [msg("Write, for example, x <= 30 or 20 < x <= 40. x need not be a whole number.")],
    }.get(question.answer_kind, [])
    if question.answer_kind is AnswerKind.LEAF_ORDER and question.tree.limit:
        hints = [msg("Tap the nodes in order. Tap one again to take it out.")]
    if question.answer_kind is AnswerKind.VALUE_OR_BOUND and not question.grid:
        hints = [msg("Write a bound as >=50 or <=20.")]
    if question.answer_kind is AnswerKind.PAYOFFS:
        hints = [msg("Write them in the nodes of the tree.") if question.grid else typed_answers.HOW_TO_TYPE_PAYOFFS]
    if isinstance(question, NodeWindows):
        hints.append(msg("Type inf for ∞."))
    if question.may_be_rounded and question.answer_kind.has_numbers:
        hints.append(msg("Give a fraction as it is, or rounded to two decimals."))
    return joined(" ", hints)
