"""What the LaTeX template needs for each student's pages. Lengths are in points."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from abgui.exercises.sheets.sheet import letter_of
from abgui.exercises.sheets.variant import paragraphs
from abgui.export.picture import Picture
from abgui.export.request import Output
from abgui.export.sheets.blanks import LINE, Strip, has_box_beside, strips_of
from abgui.export.sheets.handout import COMFORTABLE_SCALE, SHEET_MARGIN, SheetLayout
from abgui.export.sheets.wording import Part
from abgui.export.templates import render
from abgui.export.tikz import POINTS
from abgui.support.message import Message, excerpt, msg
from abgui.support.progress import report

_MOST_FOR_A_TREE = 0.42  # of the page's height, unless it would then be too small
_FOR_THE_OPENING = 90


class _Question(NamedTuple):
    letter: str
    prompt: list[object]
    remark: str
    has_box_beside: bool
    box_height: float
    strips: list[Strip]


class _Exercise(NamedTuple):
    heading: object
    statement: Sequence[object]
    conventions: Message
    picture: Picture
    picture_height: int  # the same on every variant
    magnification: str
    room_needed: int
    questions: list[_Question]


def student_latex(handout: SheetLayout) -> Output:
    def papers() -> Iterator[tuple[object, list[_Exercise]]]:
        for variant in range(handout.sheet.variant_count):
            report(variant, handout.sheet.variant_count)
            yield handout.variant_name(variant), [_exercise(handout, part, variant) for part in handout.parts]

    return render(
        "sheet.tex",
        handout.say,
        **page_setup(handout),
        title=handout.title,
        short_title=excerpt(handout.title, 60),
        instructions=paragraphs(handout.sheet.instructions),
        name=msg("Name:"),
        number=msg("Number:"),
        two_sided=handout.sheet.two_sided,
        papers=papers(),
    )


def page_setup(handout: SheetLayout) -> dict[str, object]:
    return {"paper": handout.sheet.paper, "landscape": handout.landscape, "margin": SHEET_MARGIN}


def _exercise(handout: SheetLayout, part: Part, variant: int) -> _Exercise:
    plan = handout.plans(part)[part.own(variant)]
    usual = min(handout.picture_height(part), _MOST_FOR_A_TREE * handout.height)
    height = min(max(usual, handout.picture_height(part, COMFORTABLE_SCALE)), handout.height - 20)
    questions = [_question(handout, part, variant, index) for index in range(len(part.exercise.questions))]
    with_questions = _FOR_THE_OPENING + height + 32 * len(questions)
    return _Exercise(
        handout.heading(part),
        handout.statement(part, variant),
        handout.conventions(part, variant),
        plan.drawn(),
        round(height),
        f"{0.995 * handout.scale_of(plan, height) / POINTS:.3f}",
        round(min(with_questions, 0.9 * handout.height)) if part.number > 1 else 0,
        questions,
    )


def _question(handout: SheetLayout, part: Part, variant: int, index: int) -> _Question:
    version = part.versions[part.own(variant)]
    posed, remark = version.posed[index], handout.say(version.remarks[index])
    return _Question(
        letter_of(index),
        handout.prompt(part, variant, index),
        remark,
        has_box_beside(part.versions[0], index, handout.say),
        posed.lines * (LINE - 4),
        strips_of(posed, handout.say, handout.width - 8),
    )
