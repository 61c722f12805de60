"""A page for one student: their marks, and their own tree where they first went wrong."""

import re
from collections.abc import Sequence
from typing import NamedTuple

from abgui.exercises.grading.follow_through import FirstMistake
from abgui.exercises.grading.marks import ClassMarks, exercise_of
from abgui.exercises.grading.scoring import ClassRow, ScoredQuestion, ScoredScript, out_of
from abgui.exercises.grading.words import box_name, remarks_on_boxes, written_in
from abgui.exercises.marking.mistakes import MISTAKE_NAMES
from abgui.exercises.questions.question import QuestionKind, Shown
from abgui.exercises.sheets.sheet import Sheet
from abgui.explain.conventions import legend
from abgui.export.marks.grades import identifier_of
from abgui.export.picture import Picture, picture_of
from abgui.export.sheets.printed import (
    PrintedExercise,
    PrintedQuestion,
    SheetText,
    blank_plan,
    on_a_phone,
    questions_called,
)
from abgui.export.templates import Templates
from abgui.formats.disk import folded
from abgui.support.message import Message, formula, joined, msg
from abgui.support.progress import one_step

_MOST_CUTS_EXPLAINED = 12
_WORDS = {
    "total": msg("Total:"),
    "so_far": msg("Some questions are not marked yet."),
    "you_wrote": msg("You wrote:"),
    "answer": msg("Right answer:"),
    "comment": msg("Comment:"),
}


class _Line(NamedTuple):
    printed: PrintedQuestion
    look: str
    points: object
    remarks: list[Message]
    written: object
    comment: str


class _Lesson(NamedTuple):
    heading: Message
    picture: Picture
    legend: object
    paragraphs: list[object]


def feedback_pages(sheet: Sheet, marks: ClassMarks, rows: Sequence[ClassRow], squares: bool) -> dict[str, bytes]:
    """A page for each script, by the name of its file."""
    text = SheetText(sheet, squares=squares)
    templates, pages, taken = Templates(".html", text.say), {}, set[str]()
    for done, row in enumerate(rows):
        if row.scored:
            with one_step(done, len(rows)):
                name = _file_name(identifier_of(row, marks, sheet), taken)
                pages[name] = _page(text, templates, marks.name_of(row.scored.script), row.scored)
    return pages


def _file_name(identifier: str, taken: set[str]) -> str:
    """A name that every system takes, whatever the student has typed as their identifier."""
    stem = name = "feedback-" + re.sub(r"[^\w@.-]+", "_", identifier)[:50].rstrip("._")
    rank = 1
    while folded(name) in taken:
        rank += 1
        name = f"{stem} ({rank})"
    taken.add(folded(name))
    return f"{name}.html"


def _page(text: SheetText, templates: Templates, name: Message, scored: ScoredScript) -> bytes:
    exercises = []
    for number in text.variants:
        exercise = text.exercise(number, scored.variant_index)
        own = [each for label, each in scored.questions.items() if exercise_of(label) == number]
        lines = [_line(*pair) for pair in zip(exercise.questions, own, strict=True)]
        lessons = [_lesson(text, exercise, mistake) for mistake in scored.review_of(number).first_mistakes]
        exercises.append((exercise, lines, lessons))
    variant = text.variant_name(scored.variant_index) if scored.script.student else ""
    return templates.output(
        "feedback.html",
        title=text.title,
        student=joined(" · ", filter(None, [name, variant])),
        total=out_of(scored.total, text.sheet.points) if text.sheet.points else "",
        is_finished=not scored.unmarked,
        exercises=exercises,
        words=_WORDS,
    ).data


def _line(printed: PrintedQuestion, scored: ScoredQuestion) -> _Line:
    look = "" if scored.share is None else "right" if scored.share == 1 else "partly" if scored.share else "wrong"
    points: object = {"": msg("Not marked yet"), "right": "✓", "partly": "", "wrong": "✗"}[look]
    if scored.points is not None and printed.points:
        points = joined(" ", [points, out_of(scored.points, printed.points)])
    return _Line(printed, look, points, list(remarks_on_boxes(scored)), written_in(scored), scored.mark.comment)


def _lesson(text: SheetText, exercise: PrintedExercise, mistake: FirstMistake) -> _Lesson:
    question, letter = mistake.question, mistake.label[-1]
    which = questions_called([letter])
    solution = msg("{question}: the solution", question=which)
    if question.shows is Shown.NOTHING or question.spec.kind is QuestionKind.UNKNOWN:
        blank = next(printed.blank for printed in exercise.questions if printed.letter == letter)
        return _Lesson(solution, blank_plan(blank, text.say, text.squares, None).drawn(), "", [*question.reasons])
    search = question.walkthrough
    step = search.last if mistake.step is None else mistake.step
    picture = picture_of(on_a_phone(question.tree, search, step, text))
    if mistake.step is None:
        cuts = [search.text(cut.number) for cut in search.trace.cuts[:_MOST_CUTS_EXPLAINED]] if search.trace else []
        return _Lesson(solution, picture, legend(question.tree), [*(question.reasons or cuts or [search.text(step)])])
    heading = msg("Your first mistake") if mistake.is_surely_first else msg("A mistake")
    said: list[object] = []
    if (diagnosis := mistake.diagnosis) and diagnosis.kind:
        said.append(formula("{name}.", name=MISTAKE_NAMES[diagnosis.kind]))
    if diagnosis:
        said.append(diagnosis.words)
    elif question.grid:
        box, answer = box_name(question, mistake.blank), question.key_in_box(mistake.blank)
        said.append(msg("The box “{box}” should hold {answer}.", box=box, answer=answer))
    here = msg("The picture shows the search at that moment. {text}", text=search.text(step))
    paragraphs = [joined(" ", said), here] if said else [here]
    return _Lesson(joined(" · ", [which, heading]), picture, legend(question.tree), [*paragraphs])
