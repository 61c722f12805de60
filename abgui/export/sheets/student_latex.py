"""Each student's pages in LaTeX, through the template `sheet.tex`. Lengths are in points."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from abgui.export.latex import POINTS
from abgui.export.picture import Picture
from abgui.export.request import Output
from abgui.export.sheets.layout import COMFORTABLE_SCALE, LINE, SectionPlace, SheetLayout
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


def student_latex(layout: SheetLayout, variant_indexes: Sequence[int]) -> Output:
    def students() -> Iterator[tuple[object, list[tuple[PrintedExercise, list[_Sized]]]]]:
        for done, index in enumerate(variant_indexes):
            report(done, len(variant_indexes))
            exercises = [layout.on_paper(number, index) for number in layout.variants]
            yield layout.variant_name(index), [(each, _sections(layout, each)) for each in exercises]

    return render(
        "sheet.tex",
        layout.say,
        **layout.page_setup,
        layout=layout,
        short_title=excerpt(layout.title, 60),
        instructions=paragraphs(layout.sheet.instructions),
        name=msg("Name:"),
        number=msg("Number:"),
        line_height=LINE - 4,
        students=students(),
    )


def _sections(layout: SheetLayout, exercise: PrintedExercise) -> list[_Sized]:
    return [
        _sized(layout, SectionPlace(exercise.number, rank), section) for rank, section in enumerate(exercise.sections)
    ]


def _sized(layout: SheetLayout, place: SectionPlace, section: Section) -> _Sized:
    usual = min(layout.picture_height(place), _MOST_FOR_A_TREE * layout.height)
    height = min(max(usual, layout.picture_height(place, COMFORTABLE_SCALE)), layout.height - 20)
    with_questions = (_FOR_A_HEADING if place.rank else _FOR_THE_OPENING) + height + 32 * len(section.questions)
    room_needed = 0 if place == (1, 0) else round(min(with_questions, 0.9 * layout.height))
    if section.blank is None:
        return _Sized(place, section, None, 0, "", room_needed)
    plan = layout.plan_for(section.blank)
    magnification = f"{0.995 * layout.scale_of(plan, height) / POINTS:.3f}"
    return _Sized(place, section, plan.drawn(), round(height), magnification, room_needed)
