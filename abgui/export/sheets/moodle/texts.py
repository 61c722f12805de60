"""The HTML of a Moodle question and of its feedback, with their pictures."""

from collections.abc import Sequence
from dataclasses import replace
from typing import NamedTuple

from abgui.drawing.scene import Scene
from abgui.drawing.theme import LIGHT
from abgui.exercises.questions.question import AnswerKind, Question
from abgui.exercises.sheets.sheet import letter_of
from abgui.exercises.sheets.variant import QuestionGroup, Variant, paragraphs, searches_of
from abgui.explain.conventions import legend
from abgui.explain.description import IN_WORDS, description
from abgui.export.picture import Plan, plan_of
from abgui.export.sheets.blank_tree import blank_row, blank_scene
from abgui.export.sheets.moodle.fields import Blanks, blanks_of
from abgui.export.sheets.moodle.marks import Weights
from abgui.export.sheets.wording import Part, SheetText
from abgui.export.solution import WordedStep, worded
from abgui.export.svg import svg
from abgui.export.templates import Templates
from abgui.support.message import Message, msg

_SMALLEST_SCALE = 0.65  # Rather than shrink any further, a picture scrolls.
_TYPE_A_DASH = msg("For a node that is never visited, type a dash (-).")  # Moodle gives nothing for an empty field.


class Attachment(NamedTuple):
    name: str
    data: bytes
    width: int
    least_width: int
    alternative: Message


class MoodleText(NamedTuple):
    markup: str
    pictures: list[Attachment]


class _Question(NamedTuple):
    letter: str
    prompt: list[object]
    remark: Message | str = ""
    blanks: Blanks = Blanks([], [])
    weights: Sequence[int] = ()  # of its fields


class _Solution(NamedTuple):
    name: Message | str
    picture: Attachment
    legend: Message
    steps: list[WordedStep]


class MoodleTexts:
    def __init__(self, wording: SheetText, marks: Weights) -> None:
        self._wording = wording
        self._marks = marks
        self._templates = Templates(".moodle", wording.say)

    def plain(self, lines: Sequence[str]) -> MoodleText:
        return MoodleText("".join(f"<p>{self._templates.written(line)}</p>" for line in lines), [])

    def question(self, part: Part, variant: int) -> MoodleText:
        wording, version = self._wording, part.versions[variant]
        marked = _marked(version.posed)
        is_unscored = not any(posed.spec.points for posed in marked.values())  # Moodle divides by the weights.
        questions = [
            _Question(
                letter_of(index),
                self._prompt(version, index),
                version.remarks[index],
                blanks_of(posed, wording.say),
                [1] * len(posed.blanks) if is_unscored else self._marks.of_its_fields(posed),
            )
            for index, posed in marked.items()
        ]
        return self._with_its_tree(part, variant, questions)

    def essay(self, part: Part, index: int) -> MoodleText:
        prompt = self._prompt(part.versions[0], index)
        return self._with_its_tree(part, 0, [_Question(letter_of(index), prompt)])

    def _prompt(self, version: Variant, index: int) -> list[object]:
        *first, last = version.prompt(index, _TYPE_A_DASH)
        return [*first, self._wording.with_points(last, self._marks.of(version.posed[index]))]

    def _with_its_tree(self, part: Part, variant: int, questions: list[_Question]) -> MoodleText:
        wording, version = self._wording, part.versions[variant]
        scene = blank_scene(version.tree, version.unknown, LIGHT, wording.say, wording.squares)
        scene = replace(scene, is_narrow=True)
        alternative = msg("The game tree of this exercise. It is described in words just below.")
        picture = _attached("tree.svg", plan_of(scene, None, blank_row(scene)), alternative)
        statement = list(wording.statement(part, variant))
        has_the_usual_task = version.unknown is None and not paragraphs(part.exercise.statement)
        if has_the_usual_task:  # It is to write on the tree.
            statement.insert(0, msg("Copy the tree onto rough paper first."))
        markup = self._templates.filled(
            "question.moodle",
            title=" ".join(part.exercise.title.split()),
            statement=statement,
            conventions=wording.conventions(part, variant),
            picture=picture,
            in_words=IN_WORDS,
            description=description(version.tree, version.unknown),
            questions=questions,
        )
        return MoodleText(markup, [picture])

    def solution(self, part: Part, variant: int) -> MoodleText:
        version = part.versions[variant]
        searches = searches_of(version)
        solutions = [
            self._solved(search, f"solution-{rank}.svg", search.name if len(searches) > 1 else "")
            for rank, search in enumerate(searches, 1)
            if search.trace
        ]
        markup = self._templates.filled(
            "feedback.moodle",
            answers={letter_of(index): posed for index, posed in _marked(version.posed).items()},
            solutions=solutions,
            heading=msg("The solution, step by step"),
        )
        return MoodleText(markup, [solution.picture for solution in solutions])

    def _solved(self, search: QuestionGroup, file: str, name: Message | str) -> _Solution:
        trace, wording = search.trace, self._wording
        assert trace
        scene = Scene(search.tree, trace.names, LIGHT, wording.say, trace, trace.last, wording.squares, is_narrow=True)
        alternative = msg("The solved tree. The steps below say all that it shows.")
        picture = _attached(file, plan_of(scene, None), alternative)
        return _Solution(name, picture, legend(search.tree), [worded(trace, step) for step in trace.steps])


def _marked(questions: list[Question]) -> dict[int, Question]:
    return {index: posed for index, posed in enumerate(questions) if posed.answer_kind is not AnswerKind.TEXT}


def _attached(name: str, plan: Plan, alternative: Message) -> Attachment:
    picture = plan.drawn()
    data = svg(picture, "").encode()
    return Attachment(name, data, round(picture.width), round(picture.width * _SMALLEST_SCALE), alternative)
