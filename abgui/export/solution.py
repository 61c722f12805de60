"""The worked solution: the lesson, written for any tree."""

from dataclasses import replace
from itertools import pairwise
from typing import TYPE_CHECKING, NamedTuple
from urllib.parse import quote

from abgui.drawing.theme import PRINT
from abgui.explain.conventions import conventions_in_full, legend
from abgui.explain.walkthrough import WordedStep
from abgui.export.close_ups import CloseUps
from abgui.export.columns import column_shares
from abgui.export.picture import EVERY_LABEL_LEGIBLE, Picture, TooBigForAPage, require_legible
from abgui.export.request import ExportRequest, Output
from abgui.export.svg import svg
from abgui.formats.replacing import sealed
from abgui.support.message import Message, joined, msg

if TYPE_CHECKING:
    from abgui.export.flow import Flow
    from abgui.export.pages import Page

MOST_STEPS = 500
HEADINGS = {
    "conventions": msg("Conventions"),
    "steps": msg("Step by step"),
    "table": msg("Trace table"),
    "conclusion": msg("Conclusion"),
}


def paragraphs(text: str) -> list[str]:
    return [line for line in text.splitlines() if line.strip()]


class SolutionPart(NamedTuple):
    """Some steps, with a picture of their own if the tree is too wide to be shown whole."""

    picture: Picture | None
    caption: Message | str
    steps: list[WordedStep]


def _pictures(request: ExportRequest, may_turn_the_page: bool) -> tuple[Picture, dict[int, tuple[Picture, Message]]]:
    """The solved tree, and any close-ups, by the step that each comes before."""
    search, scene = request.walkthrough, request.at(request.walkthrough.last)
    upright = request.line_width
    across = request.page_width if may_turn_the_page else upright
    plan = CloseUps(scene, search, across, EVERY_LABEL_LEGIBLE).plan_at(search.last)
    if not plan.scene.folds:
        return plan.drawn(), {}
    close_ups, pictures = CloseUps(replace(scene, is_narrow=True), search, upright, EVERY_LABEL_LEGIBLE), {}
    narrower = close_ups.plan_at(search.last)
    if narrower.view.width * EVERY_LABEL_LEGIBLE <= upright:
        plan = narrower
    for part, numbers in close_ups.runs(range(1, search.last)):
        first, last = numbers[0], numbers[-1]
        if search.leaves_read(last) > search.leaves_read(first - 1):
            caption = msg("The tree after step {number}. A wedge stands for a subtree that is folded.", number=last)
            pictures[first] = part.at(last).drawn(), caption
    return plan.drawn(), pictures


class Solution:
    """The parts of a worked solution, in the order that every format has them."""

    def __init__(self, request: ExportRequest, *, may_turn_the_page: bool = True) -> None:
        request.require_at_most(MOST_STEPS)
        walkthrough = request.walkthrough
        self.picture, close_ups = _pictures(request, may_turn_the_page)
        self.title = request.title
        self.notes = paragraphs(request.tree.notes)
        opening = request.say(walkthrough.text(0))
        unsaid = (sentence for sentence in conventions_in_full(request.tree) if request.say(sentence) not in opening)
        self.conventions = joined(" ", unsaid)
        thick = msg("thick lines: best strategy") if request.tree.searched.has_chance else msg("thick line: best line")
        if request.tree.players:
            thick = msg("thick lines: each player’s choices")
        wedge = [msg("wedge: a folded subtree")] if close_ups else []
        self.legend = joined(" · ", [legend(request.tree), thick, *wedge])
        *steps, self.conclusion = walkthrough.worded_steps()
        self.parts = []
        for start, end in pairwise([*sorted({0, *close_ups}), len(steps)]):
            picture, caption = close_ups.get(start, (None, ""))
            self.parts.append(SolutionPart(picture, caption, steps[start:end]))
        self.columns, self.rows = walkthrough.table()
        self.shares = column_shares([self.columns, *self.rows], request.say)


def flow_steps(flow: "Flow", steps: list[WordedStep]) -> None:
    for step in steps:
        flow.item(f"{step.number}.", step.title, step.text, PRINT.cut if step.is_cut else PRINT.ink)


def solution_pages(request: ExportRequest) -> list["Page"]:
    from abgui.export.flow import Flow

    solution, flow = Solution(request), Flow(request.say, request.paper)
    landscape = solution.picture.goes_landscape(request.paper)
    flow.new_page(landscape=landscape)
    flow.text(solution.title, size=17, bold=True)
    for line in solution.notes:
        flow.text(line)
    flow.heading(HEADINGS["conventions"])
    flow.text(solution.conventions)
    flow.space(6)
    flow.picture(solution.picture)
    flow.text(solution.legend, size=8, colour=PRINT.muted)
    if landscape:
        flow.new_page()
    flow.heading(HEADINGS["steps"])
    for part in solution.parts:
        if part.picture:
            flow.picture(part.picture)
            flow.text(part.caption, size=8, colour=PRINT.muted)
        flow_steps(flow, part.steps)
    if solution.rows:
        flow.keep(min(60 + 17.5 * len(solution.rows), 380))  # A short table is not split.
        flow.heading(HEADINGS["table"])
        flow.table(solution.columns, solution.rows, solution.shares)
    flow.heading(HEADINGS["conclusion"])
    flow.text(solution.conclusion.text)
    return flow.pages()


def solution(request: ExportRequest, suffix: str) -> Output:
    from abgui.export.templates import render

    content = Solution(request, may_turn_the_page=suffix == ".tex")
    close_ups = [part.picture for part in content.parts if part.picture]
    pictures = {f"{request.stem}-figure.svg": content.picture}
    pictures |= {f"{request.stem}-figure-{rank}.svg": picture for rank, picture in enumerate(close_ups, 2)}
    fields = {"solution": content, "headings": HEADINGS, "paper": request.paper, "figures": [*map(quote, pictures)]}
    output = render(f"solution{suffix}", request.say, **fields)
    if suffix == ".md":
        output.beside = {name: sealed(svg(picture, request.title).encode()) for name, picture in pictures.items()}
    try:
        for picture in pictures.values():
            if suffix == ".tex" and picture is content.picture:
                picture.require_page(request.paper)
            else:
                require_legible(request.line_width / picture.width)
    except TooBigForAPage:
        if suffix == ".tex":
            raise
        output.notices.append(msg("A node has too many children for this tree to be legible in print."))
    return output
