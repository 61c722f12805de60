"""Each student's pages in LaTeX, through the template `sheet.tex`. Lengths are in points."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from abgui.export.latex import POINTS
from abgui.export.picture import Picture
from abgui.export.request import Output
from abgui.export.sheets.layout import (
    COMFORTABLE_SCALE,
    LINE,
    OnePaper,
    SectionPlace,
    SheetLayout,
    written_on_the_name_line,
)
from abgui.export.sheets.printed import PrintedExercise, Section
from abgui.export.solution import paragraphs
from abgui.export.templates import render
from abgui.support.message import excerpt, msg
from abgui.support.progress import report

_MOST_FOR_A_TREE = 0.42  # of the page's height, unless it would then be too small
_FOR_THE_OPENING, _FOR_A_HEADING = 90, 40


class _Sized(NamedTuple):
    place: SectionPlace
    section: Section
    picture: Picture | None
    picture_height: int  # the same on every variant
    magnification: str
    room_needed: int


class _Copy(NamedTuple):
    variant: object
    name: object
    number: str
    in_the_footer: str
    exercises: list[tuple[PrintedExercise, list[_Sized]]]


def student_latex(layout: SheetLayout, papers: Sequence[OnePaper]) -> Output:
    return render("sheet.tex", layout.say, **layout.page_setup, **paper_fields(layout, papers, with_answers=False))


def paper_fields(layout: SheetLayout, papers: Sequence[OnePaper], *, with_answers: bool) -> dict[str, object]:
    """The fields of `papers.tex`. `with_answers`, the papers are the key."""

    def copies() -> Iterator[_Copy]:
        for done, (index, student) in enumerate(papers):
            report(done, len(papers))
            exercises = [layout.on_paper(number, index) for number in layout.variants]
            yield _Copy(
                layout.variant_name(index),
                *written_on_the_name_line(student, with_answers),
                excerpt(student.called) if student else "",
                [(each, _sections(layout, each, with_answers)) for each in exercises],
            )

    return {
        "layout": layout,
        "short_title": excerpt(layout.title, 60),
        "instructions": paragraphs(layout.sheet.instructions),
        "name": msg("Name:"),
        "number": msg("Number:"),
        "line_height": LINE - 4,
        "with_answers": with_answers,
        "in_a_box": lambda question, rank: excerpt(layout.say(question.key_in_box(question.blanks[rank])), 400),
        "copies": copies(),
    }


def _sections(layout: SheetLayout, exercise: PrintedExercise, with_answers: bool) -> list[_Sized]:
    return [
        _sized(layout, SectionPlace(exercise.number, rank), section, with_answers)
        for rank, section in enumerate(exercise.sections)
    ]


def _sized(layout: SheetLayout, place: SectionPlace, section: Section, with_answers: bool) -> _Sized:
    usual = min(layout.picture_height(place), _MOST_FOR_A_TREE * layout.height)
    height = min(max(usual, layout.picture_height(place, COMFORTABLE_SCALE)), layout.height - 20)
    with_questions = (_FOR_A_HEADING if place.rank else _FOR_THE_OPENING) + height + 32 * len(section.questions)
    room_needed = 0 if place == (1, 0) else round(min(with_questions, 0.9 * layout.height))
    if section.blank is None:
        return _Sized(place, section, None, 0, "", room_needed)
    plan = layout.solved_by_hand(section) if with_answers else layout.plan_for(section.blank)
    magnification = f"{0.995 * layout.scale_of(plan, height) / POINTS:.3f}"
    return _Sized(place, section, plan.drawn(), round(height), magnification, room_needed)
