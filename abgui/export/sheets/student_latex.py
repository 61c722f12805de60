"""Each student's pages in LaTeX, through the template `sheet.tex`. Lengths are in points."""

from collections.abc import Iterator
from typing import NamedTuple

from abgui.export.latex import POINTS
from abgui.export.picture import Picture
from abgui.export.request import Output
from abgui.export.sheets.layout import COMFORTABLE_SCALE, LINE, SheetLayout
from abgui.export.sheets.printed import PrintedExercise
from abgui.export.solution import paragraphs
from abgui.export.templates import render
from abgui.support.message import excerpt, msg
from abgui.support.progress import report

_MOST_FOR_A_TREE = 0.42  # of the page's height, unless it would then be too small
_FOR_THE_OPENING = 90


class _Sized(NamedTuple):
    exercise: PrintedExercise
    picture: Picture
    picture_height: int  # the same on every variant
    magnification: str
    room_needed: int


def student_latex(layout: SheetLayout) -> Output:
    def students() -> Iterator[tuple[object, list[_Sized]]]:
        for index in range(layout.sheet.variant_count):
            report(index, layout.sheet.variant_count)
            yield layout.variant_name(index), [_sized(layout, number, index) for number in layout.variants]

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


def _sized(layout: SheetLayout, number: int, variant_index: int) -> _Sized:
    exercise = layout.on_paper(number, variant_index)
    plan = layout.plan_of(exercise)
    usual = min(layout.picture_height(number), _MOST_FOR_A_TREE * layout.height)
    height = min(max(usual, layout.picture_height(number, COMFORTABLE_SCALE)), layout.height - 20)
    magnification = f"{0.995 * layout.scale_of(plan, height) / POINTS:.3f}"
    with_questions = _FOR_THE_OPENING + height + 32 * len(exercise.questions)
    room_needed = round(min(with_questions, 0.9 * layout.height)) if number > 1 else 0
    return _Sized(exercise, plan.drawn(), round(height), magnification, room_needed)
