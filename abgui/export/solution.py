"""The worked solution: the lesson, written for any tree."""

from typing import TYPE_CHECKING
from urllib.parse import quote

from abgui.drawing.theme import PRINT
from abgui.explain.conventions import conventions_in_full, legend
from abgui.explain.walkthrough import WordedStep
from abgui.export.columns import column_shares
from abgui.export.picture import Picture, picture_of
from abgui.export.request import ExportRequest, Output
from abgui.export.svg import svg
from abgui.formats.replacing import sealed
from abgui.support.message import joined, msg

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


class Solution:
    """The parts of a worked solution, in the order that every format has them."""

    def __init__(self, request: ExportRequest) -> None:
        self.picture: Picture = picture_of(request.at(request.walkthrough.last), request.page_width)
        request.require_at_most(MOST_STEPS)
        walkthrough = request.walkthrough
        self.title = request.title
        self.notes = paragraphs(request.tree.notes)
        self.conventions = joined(" ", conventions_in_full(request.tree))
        thick = msg("thick lines: best strategy") if request.tree.searched.has_chance else msg("thick line: best line")
        if request.tree.players:
            thick = msg("thick lines: each player’s choices")
        self.legend = joined(" · ", [legend(request.tree), thick])
        *self.steps, self.conclusion = walkthrough.worded_steps()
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
    flow_steps(flow, solution.steps)
    if solution.rows:
        flow.keep(min(60 + 17.5 * len(solution.rows), 380))  # A short table is not split.
        flow.heading(HEADINGS["table"])
        flow.table(solution.columns, solution.rows, solution.shares)
    flow.heading(HEADINGS["conclusion"])
    flow.text(solution.conclusion.text)
    return flow.pages()


def solution(request: ExportRequest, suffix: str) -> Output:
    from abgui.export.templates import render

    content, figure = Solution(request), f"{request.stem}-figure.svg"
    if suffix == ".tex":
        content.picture.require_page(request.paper)
    output = render(
        f"solution{suffix}", request.say, solution=content, headings=HEADINGS, paper=request.paper, figure=quote(figure)
    )
    if suffix == ".md":
        output.beside[figure] = sealed(svg(content.picture, request.title).encode())
    return output
