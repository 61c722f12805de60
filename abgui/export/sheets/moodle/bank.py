"""The bank: a category for each exercise, and in it a question with embedded answers for each variant."""

import base64
import hashlib
import re
from collections.abc import Sequence
from fractions import Fraction
from math import lcm
from typing import NamedTuple
from xml.etree.ElementTree import Element, SubElement, indent, tostring

from abgui.exercises.questions.question import AnswerKind, Question, Shown, points_in_words
from abgui.exercises.sheets.sheet import Sheet
from abgui.exercises.sheets.sheet_file import write_sheet
from abgui.exercises.sheets.variant import placed
from abgui.explain.description import IN_WORDS
from abgui.export.picture import Plan
from abgui.export.request import Output
from abgui.export.sheets.moodle.fields import fields_of, how_to_type
from abgui.export.sheets.printed import (
    PrintedExercise,
    PrintedQuestion,
    SheetText,
    blank_plan,
    in_words,
    question_groups,
    require_boards,
)
from abgui.export.solution import paragraphs
from abgui.export.svg import svg
from abgui.export.templates import Templates
from abgui.search.rules import first_window
from abgui.support.message import Message, Refusal, excerpt, formula, joined, msg
from abgui.support.progress import one_step
from abgui.support.text import for_xml

_LONGEST_NAME = 120
# Moodle strips from a name whatever could be a tag.
_LOOKALIKES = str.maketrans("<>", "＜＞")
_SMALLEST_SCALE = 0.65  # Rather than shrink any further, a picture scrolls.
_LARGEST_TOTAL = 99_999  # that Moodle's columns for marks hold
_LARGEST_EXACT_SCALE = 120
_FEWEST_FOR_A_BOX = 10  # marks, so that one more makes little difference


class _Attachment(NamedTuple):
    name: str
    data: bytes
    width: int
    least_width: int
    alternative: Message


class _ShownTree(NamedTuple):
    picture: _Attachment
    description: list[Message]


def question_bank(sheet: Sheet, squares: bool) -> Output:
    # Moodle gives nothing for an empty field, so a node that is never visited takes a dash.
    return _Bank(SheetText(sheet, squares=squares, wants_dashes=True)).output()


class _Bank:
    def __init__(self, text: SheetText) -> None:
        self._text = text
        self._weights = _Weights(text)
        self._templates = Templates(".moodle", text.say)
        self._done, self._total = 0, len(text.every_variant)
        # Moodle adds to a category of the same name, and a quiz would then draw the questions of another sheet too.
        with one_step(self._done, self._total):
            self._edition = hashlib.sha256(write_sheet(text.sheet)).hexdigest()[:6]
        self._quiz = Element("quiz")
        self._notices: list[Message] = []
        self._marks_to_set: list[Message] = []

    def output(self) -> Output:
        sheet = self._text.sheet
        if not any(exercise.questions for exercise in sheet.exercises):
            raise Refusal(msg("The sheet has no question yet."))
        if paragraphs(sheet.instructions):
            self._category()
            _add(self._question("description", msg("Instructions")), "questiontext", self._html(sheet.instructions))
        for model in self._text.models:
            self._exercise(model)
        if sheet.points:
            said = msg("In the quiz, draw one random question from each category, and set its mark: {marks}.")
            self._notices.append(said.fill(marks=joined(" · ", self._marks_to_set)))
        if sheet.points and self._weights.scale > 1:
            said = msg(
                "Moodle marks each box in whole numbers, so these marks are {scale} times the sheet’s points. "
                "Set the quiz’s maximum grade to {points}."
            )
            self._notices.append(said.fill(scale=self._weights.scale, points=sheet.points))
        indent(self._quiz)
        return Output(tostring(self._quiz, "utf-8", xml_declaration=True) + b"\n", notices=self._notices)

    def _exercise(self, model: PrintedExercise) -> None:
        if not model.questions:
            self._notices.append(msg("Exercise {number} has no question, so it is left out.", number=model.number))
        if marked := _marked(model):
            self._category(joined(" · ", [model.place, model.title]) if model.title else model.place)
            for exercise in self._text.variants[model.number]:
                with one_step(self._done, self._total), placed(exercise.place):
                    self._variant(exercise)
                self._done += 1
            self._note_mark(model.place, sum(self._weights.of(printed.question) for printed in marked))
        for index, printed in enumerate(model.questions):
            if not printed.question.answer_kind.is_marked_on_a_screen:
                self._essays(model, index)

    def _note_mark(self, name: Message, points: int) -> None:
        self._marks_to_set.append(formula("{name} ({points})", name=name, points=points_in_words(points)))

    def _variant(self, exercise: PrintedExercise) -> None:
        name, marked = exercise.place, _marked(exercise)
        if exercise.source.is_varied:
            name = msg("Exercise {number}, variant {variant}", number=exercise.number)
            name = name.fill(variant=exercise.variant_index + 1)
        is_unscored = not any(printed.points for printed in marked)  # Moodle divides by the weights.
        fields = {}
        for printed in marked:
            question = printed.question
            weights = [1] * len(question.blanks) if is_unscored else self._weights.of_its_fields(question)
            fields[printed.letter] = fields_of(question, weights, self._text.say)
        element = self._question("cloze", name)
        self._add_text(element, exercise, marked, fields)
        self._add_feedback(element, exercise)

    def _essays(self, model: PrintedExercise, index: int) -> None:
        """Add a question that Moodle cannot mark, in a category of its own so that it is not drawn for a variant."""
        first = model.questions[index]
        name = msg("{exercise}, question {letter}", exercise=model.place, letter=first.letter)
        self._category(name)
        self._note_mark(name, self._weights.of(first.question))
        is_own = first.question.answer_kind is AnswerKind.TEXT
        for exercise in [model] if is_own else self._text.variants[model.number]:
            with placed(exercise.place):
                self._essay(exercise, exercise.questions[index])
        said = [msg("{name}: Moodle cannot mark it, so it is an essay question, for you to mark.", name=name)]
        if is_own and model.source.is_varied:
            said.append(msg("It shows the tree of variant 1."))
        self._notices.append(joined(" ", said))

    def _essay(self, exercise: PrintedExercise, printed: PrintedQuestion) -> None:
        question = printed.question
        element = self._question(
            "essay", msg("{exercise}, question {letter}", exercise=exercise.place, letter=printed.letter)
        )
        remark, answer = joined(" ", []), self._html(question.spec.answer)
        if question.answer_kind is not AnswerKind.TEXT:
            remark = joined(
                " ", [*question.other_conventions(), msg("Moodle does not mark this question: your teacher will.")]
            )
            lines = [msg("Answer: {answer}", answer=question.key_in_words), *question.also_right]
            answer = "".join(f"<p>{self._templates.written(line)}</p>" for line in lines)
        self._add_text(element, exercise, [printed._replace(remark=remark)], {printed.letter: []})
        for tag in ("generalfeedback", "graderinfo"):
            _add(element, tag, answer)
        SubElement(element, "defaultgrade").text = str(self._weights.of(question))
        SubElement(element, "responsefieldlines").text = "5"

    def _add_text(
        self,
        element: Element,
        exercise: PrintedExercise,
        questions: list[PrintedQuestion],
        fields: dict[str, list[str]],
    ) -> None:
        """Add the statement, the trees and these questions, whose `fields` are listed by letter."""
        trees: dict[str, _ShownTree] = {}  # by the letter of the question that each comes before
        last_look: object = None
        for printed in questions if exercise.source.has_a_tree else []:
            tree = printed.blank.tree
            look = tree.root.empty, printed.blank.cuts, tree.limit, first_window(tree.settings)
            if look != last_look:
                trees[printed.letter] = self._shown_tree(printed, f"tree-{len(trees) + 1}.svg" if trees else "tree.svg")
            last_look = look
        statement = list(exercise.statement)
        if trees and exercise.unknown is None and not paragraphs(exercise.source.statement):
            statement.append(msg("Copy the tree onto rough paper first."))
        in_marks = [printed._replace(points=self._weights.of(printed.question)) for printed in questions]
        markup = self._templates.filled(
            "question.moodle",
            exercise=exercise._replace(statement=statement, questions=in_marks),
            trees=trees,
            in_words=IN_WORDS,
            fields=fields,
            how_to_type=how_to_type,
        )
        _add(element, "questiontext", markup, [tree.picture for tree in trees.values()])

    def _shown_tree(self, printed: PrintedQuestion, name: str) -> _ShownTree:
        plan = blank_plan(printed.blank, self._text.say, self._text.squares, None)
        require_boards(plan, [printed])
        alternative = msg("The game tree of this exercise. It is described in words just below.")
        return _ShownTree(_attached(name, plan, alternative), in_words(printed.blank))

    def _add_feedback(self, element: Element, exercise: PrintedExercise) -> None:
        groups = [group for group in question_groups(exercise) if group.shows is not Shown.CUTS]
        solutions = []
        alternative = msg("The solved tree. The steps below say all that it shows.")
        for rank, group in enumerate(groups, 1):
            if solved := group.solved(self._text):
                picture = _attached(f"solution-{rank}.svg", solved.plan, alternative)
                solutions.append((group.name if len(groups) > 1 else "", picture, solved))
        heading = msg("The solution, step by step")
        markup = self._templates.filled(
            "feedback.moodle", marked=_marked(exercise), solutions=solutions, heading=heading
        )
        _add(element, "generalfeedback", markup, [picture for _, picture, _ in solutions])

    def _html(self, text: str) -> str:
        return "".join(f"<p>{self._templates.written(line)}</p>" for line in paragraphs(text))

    def _category(self, *names: object) -> None:
        """Start a category. A slash in a name is doubled, and a space keeps one at its end from joining the next."""
        top = f"{self._name(self._text.title)} ({self._edition})"
        path = [name.replace("/", "//") for name in (top, *map(self._name, names))]
        path = [re.sub("^/", " /", re.sub("/$", "/ ", name)) for name in path]
        category = SubElement(SubElement(self._quiz, "question", type="category"), "category")
        SubElement(category, "text").text = "/".join(["$course$", "top", *path])

    def _question(self, moodle_type: str, name: Message) -> Element:
        element = SubElement(self._quiz, "question", type=moodle_type)
        SubElement(SubElement(element, "name"), "text").text = self._name(name)
        return element

    def _name(self, words: object) -> str:
        return excerpt(for_xml(self._text.say(words)), _LONGEST_NAME).translate(_LOOKALIKES)


class _Weights:
    """The marks of each question and field. Moodle shows a field's weight as its mark, and weights are whole numbers.

    So the whole sheet's points are multiplied by one number, `scale`, and the questions print those marks.
    """

    def __init__(self, text: SheetText) -> None:
        questions = [printed.question for exercise in text.every_variant for printed in exercise.questions]
        shares = {Fraction(question.spec.points) / len(question.blanks) for question in questions}
        self.scale = lcm(*(share.denominator for share in shares))
        most = _LARGEST_TOTAL // max(Fraction(text.sheet.points), Fraction(1))
        if self.scale > min(_LARGEST_EXACT_SCALE, most):  # A round number then, and boxes that are nearly equal.
            exact = lcm(*(Fraction(question.spec.points).denominator for question in questions))
            self.scale = exact if exact <= most else 1
            while self.scale * min(filter(None, shares)) < _FEWEST_FOR_A_BOX and 10 * self.scale <= most:
                self.scale *= 10

    def of(self, question: Question) -> int:
        """A question's marks. If it has points, each of its boxes is worth a mark at least."""
        points = Fraction(question.spec.points)
        return max(round(points * self.scale), len(question.blanks)) if points else 0

    def of_its_fields(self, question: Question) -> list[int]:
        each, left_over = divmod(self.of(question), len(question.blanks))
        return [each + (rank < left_over) for rank in range(len(question.blanks))]


def _marked(exercise: PrintedExercise) -> list[PrintedQuestion]:
    """The questions that Moodle can mark."""
    return [printed for printed in exercise.questions if printed.question.answer_kind.is_marked_on_a_screen]


def _attached(name: str, plan: Plan, alternative: Message) -> _Attachment:
    picture = plan.drawn()
    data = svg(picture, "").encode()
    return _Attachment(name, data, round(picture.width), round(picture.width * _SMALLEST_SCALE), alternative)


def _add(question: Element, tag: str, markup: str, pictures: Sequence[_Attachment] = ()) -> None:
    element = SubElement(question, tag, format="html")
    SubElement(element, "text").text = markup
    for picture in pictures:
        file = SubElement(element, "file", name=picture.name, path="/", encoding="base64")
        file.text = base64.b64encode(picture.data).decode()
