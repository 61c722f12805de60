"""The worked solution: the lesson, written for any tree."""

from typing import TYPE_CHECKING, NamedTuple
from urllib.parse import quote

from abgui.core.message import Message, msg
from abgui.core.trace import Backup, Step, Trace
from abgui.drawing.theme import PRINT
from abgui.explain.conventions import conventions_in_full, legend
from abgui.explain.language import joined
from abgui.explain.steps import step_text, step_title
from abgui.explain.table import TRACE_COLUMNS, trace_rows
from abgui.export.order import Order, Output
from abgui.export.picture import Picture, picture_of
from abgui.export.svg import svg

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


class Told(NamedTuple):
    number: int
    title: Message
    text: Message
    is_cut: bool


def told(trace: Trace, step: Step) -> Told:
    return Told(step.number, step_title(trace, step), step_text(trace, step), isinstance(step, Backup) and step.is_cut)


class Solution:
    """What every format says, in the order that they say it."""

    def __init__(self, order: Order) -> None:
        self.picture: Picture = picture_of(order.at(order.trace.last))
        order.require_at_most(MOST_STEPS)
        trace = order.trace
        self.title = order.title
        self.notes = [line for line in order.tree.notes.splitlines() if line.strip()]
        self.conventions = joined(" ", conventions_in_full(order.tree.settings))
        self.legend = joined(" · ", [legend(order.tree.settings), msg("thick line: best line")])
        *self.steps, self.conclusion = (told(trace, step) for step in trace.steps)
        self.shares = (0.09, 0.22, 0.16, 0.16, 0.13, 0.24)
        self.columns, self.rows = TRACE_COLUMNS, trace_rows(trace)


def flow_steps(flow: "Flow", steps: list[Told]) -> None:
    for step in steps:
        flow.item(f"{step.number}.", step.title, step.text, PRINT.cut if step.is_cut else PRINT.ink)


def solution_pages(order: Order) -> list["Page"]:
    from abgui.export.flow import Flow

    solution, flow = Solution(order), Flow(order.say, order.paper)
    landscape = solution.picture.goes_landscape(order.paper)
    flow.new_page(landscape=landscape)
    flow.title(solution.title)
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


def solution(order: Order, suffix: str) -> Output:
    if suffix == ".pdf":
        from abgui.export.pages import pdf

        return Output(pdf(solution_pages(order), order.title))
    from abgui.export.templates import render

    content, figure = Solution(order), f"{order.stem}-figure.svg"
    if suffix == ".tex":
        content.picture.require_page(order.paper)
    output = render(
        f"solution{suffix}", order.say, solution=content, headings=HEADINGS, paper=order.paper, figure=quote(figure)
    )
    if suffix == ".md":
        output.beside[figure] = svg(content.picture, order.title).encode()
    return output
