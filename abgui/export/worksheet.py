"""Exercise sheets, one page for each variant, and their key."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple

from abgui.drawing.theme import PRINT
from abgui.explain.closing import best_moves
from abgui.explain.conventions import conventions_in_full, legend
from abgui.explain.cuts import cut_title
from abgui.explain.language import Language, Mark, joined
from abgui.explain.notations.choice import wording_of
from abgui.explain.result import result_value
from abgui.explain.terms import name, plain_search
from abgui.export.origins import origins
from abgui.export.picture import Picture, picture_of
from abgui.export.request import ExportRequest, Output
from abgui.export.solution import MOST_STEPS, WordedStep, flow_steps, worded
from abgui.support.message import Message, Refusal, formula, msg
from abgui.support.progress import report
from abgui.tree.navigation import leaf_paths
from abgui.tree.settings import ReadingOrder, Settings
from abgui.tree.tree import Tree

if TYPE_CHECKING:
    from abgui.export.pages import Page

_SUMMARY_COLUMNS = [msg("Variant"), msg("Value"), msg("Best line"), msg("Cuts"), msg("Read"), msg("Not read")]
_SUMMARY_SHARES = (0.11, 0.1, 0.19, 0.125, 0.095, 0.38)


@dataclass(frozen=True)
class Worksheet:
    trees: Sequence[Tree]
    say: Language
    title: str = ""  # A tree's own title and notes are never on its sheet: they may give the answer away.
    instructions: str = ""  # They take the place of the task. The conventions always follow, from each page's tree.
    explain: bool = False
    paper: str = "a4"
    squares: bool = False
    sources: Sequence[Path] = ()  # the file of each tree, if they came from files

    @property
    def heading(self) -> str:
        """Of the whole set."""
        if len({tree.settings.prunes for tree in self.trees}) == 1:
            return self.heading_for(self.trees[0])
        return self.title.strip() or self.say(msg("Minimax and alpha-beta exercises"))

    def heading_for(self, tree: Tree) -> str:
        usual = msg("Alpha-beta exercise") if tree.settings.prunes else msg("Minimax exercise")
        if tree.searched.has_chance and not tree.settings.prunes:
            usual = msg("{search} exercise", search=plain_search(tree))
        return self.title.strip() or self.say(usual)


def usual_task(settings: Settings) -> Message:
    return wording_of(settings).task


def _rules(tree: Tree) -> Message:
    """All that it takes for every question to have one right answer."""
    ties = {
        ReadingOrder.LTR: msg("Where moves are equally good, the best line takes the leftmost."),
        ReadingOrder.RTL: msg("Where moves are equally good, the best line takes the rightmost."),
    }
    where = [msg("Where a node holds a board, write beside it.")] if tree.root.boards else []
    line_ends = [msg("It ends at the first chance node.")] if tree.searched.has_chance else []
    return joined(" ", [*where, *conventions_in_full(tree), ties[tree.settings.order], *line_ends])


class _Exercise(NamedTuple):
    title: str
    number: Message
    instructions: list[object]
    picture: Picture
    questions: list[Message]


class _Answer(NamedTuple):
    number: Message
    picture: Picture
    legend: Message
    lines: list[Message]
    steps: list[WordedStep]
    summary: list[object]


def require_printable(sheet: Worksheet) -> None:
    """Refuse, naming its file, a tree that cannot be solved or does not fit."""
    _requests(sheet)


def _requests(sheet: Worksheet) -> dict[int, ExportRequest]:
    """By the number of each variant."""
    requests = {
        number: ExportRequest(tree, sheet.say, sheet.paper, sheet.squares) for number, tree in enumerate(sheet.trees, 1)
    }
    for number, request in requests.items():
        report(number, len(requests))
        try:
            picture_of(request.subject(), request.page_width).require_page(sheet.paper)
            if sheet.explain:
                request.require_at_most(MOST_STEPS)
        except Refusal as refusal:
            source = str(sheet.sources[number - 1]) if sheet.sources else _variant(number)
            raise Refusal(msg("{source}: {cause}", source=source, cause=refusal.message)) from None
    return requests


def _variant(number: int) -> Message:
    return msg("Variant {number}", number=number)


def _exercise(sheet: Worksheet, number: int, request: ExportRequest) -> _Exercise:
    settings = request.tree.settings
    own: list[object] = [line for line in sheet.instructions.splitlines() if line.strip()]
    questions = [msg("Value of the root:"), msg("Best line:")]
    if settings.prunes:
        questions.append(msg("Leaves not read:"))
    picture = picture_of(replace(request, blank=True).subject(), request.page_width)
    instructions = [*(own or [usual_task(settings)]), _rules(request.tree)]
    return _Exercise(sheet.heading_for(request.tree), _variant(number), instructions, picture, questions)


def _answer(sheet: Worksheet, number: int, request: ExportRequest) -> _Answer:
    trace = request.trace
    line = joined("–", [name(trace, trace.best_line[:depth]) for depth in range(len(trace.best_line) + 1)])
    if trace.tree.game and (moves := best_moves(trace)):
        line = formula("{nodes} ({moves})", nodes=line, moves=joined(", ", moves))
    read = joined(" ", [name(trace, leaf).content for leaf in trace.leaves_read])
    unread = [name(trace, path).content for path in leaf_paths(trace.tree) if not trace.visit_at(path, trace.last)]
    lines = [
        msg("Value of the root: {value}. Best line: {line}.", value=Mark(result_value(trace)), line=line),
        *(cut_title(trace, cut) for cut in trace.cuts),
        msg(
            "Leaves read ({count} of {total}): {leaves}",
            count=len(trace.leaves_read),
            total=trace.root.node.leaves,
            leaves=read,
        ),
        msg("Leaves not read: {leaves}", leaves=joined(" ", unread)) if unread else msg("There is no cut."),
    ]
    steps = [worded(trace, step) for step in trace.steps] if sheet.explain else []
    summary: list[object] = [
        number,
        Mark(result_value(trace)),
        line,
        len(trace.cuts),
        len(trace.leaves_read),
        joined(" ", unread),
    ]
    return _Answer(
        _variant(number), picture_of(request.subject(), request.page_width), legend(request.tree), lines, steps, summary
    )


def sheet_pages(sheet: Worksheet) -> list["Page"]:
    from abgui.export.flow import Flow

    flow = Flow(sheet.say, sheet.paper)
    for exercise in (_exercise(sheet, number, request) for number, request in _requests(sheet).items()):
        landscape = exercise.picture.goes_landscape(sheet.paper, least=0.5)
        flow.new_page(landscape=landscape)
        flow.title(joined(" · ", [exercise.title, exercise.number]))
        flow.blank_line(msg("Name:"))
        flow.space(6)
        for paragraph in exercise.instructions:
            flow.text(paragraph)
        # A page on its side is short of height, which the tree needs.
        rows = [exercise.questions] if landscape else [[question] for question in exercise.questions]
        flow.picture(exercise.picture, leave=24 * len(rows) + 8, largest=0.9)
        for row in rows:
            flow.blank_line(*row)
    return flow.pages(numbered=False)


def key_pages(sheet: Worksheet) -> list["Page"]:
    from abgui.export.flow import Flow

    flow = Flow(sheet.say, sheet.paper)
    answers = [_answer(sheet, number, request) for number, request in _requests(sheet).items()]
    flow.new_page()
    flow.title(_key_title(sheet))
    for origin in origins(sheet.trees):
        flow.text(origin.said, size=8, colour=PRINT.muted)
        flow.text(origin.request, size=8)
    flow.table(_SUMMARY_COLUMNS, [answer.summary for answer in answers], _SUMMARY_SHARES)
    for answer in answers:
        flow.new_page(landscape=answer.picture.goes_landscape(sheet.paper))
        flow.heading(answer.number)
        flow.picture(answer.picture, leave=min(18 * len(answer.lines) + 20, 150))
        flow.text(answer.legend, size=8, colour=PRINT.muted)
        for line in answer.lines:
            flow.text(line)
        flow.space(8)
        flow_steps(flow, answer.steps)
    return flow.pages()


def _key_title(sheet: Worksheet) -> Message:
    return msg("{title} (key)", title=sheet.heading)


def sheet_output(sheet: Worksheet, suffix: str) -> Output:
    if suffix == ".pdf":
        from abgui.export.pages import pdf

        return Output(pdf(sheet_pages(sheet), sheet.heading))
    from abgui.export.templates import render

    exercises = [_exercise(sheet, number, request) for number, request in _requests(sheet).items()]
    return render("sheet.tex", sheet.say, name=msg("Name:"), exercises=exercises, paper=sheet.paper)


def key_output(sheet: Worksheet, suffix: str) -> Output:
    if suffix == ".pdf":
        from abgui.export.pages import pdf

        return Output(pdf(key_pages(sheet), sheet.say(_key_title(sheet))))
    from abgui.export.templates import render

    answers = [_answer(sheet, number, request) for number, request in _requests(sheet).items()]
    return render(
        "key.tex",
        sheet.say,
        title=_key_title(sheet),
        columns=_SUMMARY_COLUMNS,
        shares=_SUMMARY_SHARES,
        answers=answers,
        origins=origins(sheet.trees),
        paper=sheet.paper,
    )
