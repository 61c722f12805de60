"""An exam's marks, in words and on the tree."""

from abgui.drawing.shapes import Point, Shape
from abgui.drawing.theme import Theme
from abgui.exercises.marking.marks import Consequence, Marks, Mistake, Part
from abgui.exercises.marking.score import score_of
from abgui.exercises.marking.slips import SLIP_NAMES
from abgui.explain.terms import name
from abgui.gui.canvas.marks import verdict
from abgui.gui.practice.view import PracticeView
from abgui.gui.widgets.rich_text import Block
from abgui.search.trace import Trace
from abgui.support.message import Message, msg, msg_n


def all_right(trace: Trace, marks: Marks, checks: int, theme: Theme) -> list[Block]:
    return [
        Block(msg("Everything is right."), theme.best, heading=True),
        Block(_score(trace, marks)),
        Block(msg_n("It took {count} check.", "It took {count} checks.", checks)),
        *map(Block, marks.remarks[:1]),
    ]


def about_mistake(trace: Trace, marks: Marks, rank: int, theme: Theme) -> list[Block]:
    mistake = marks.mistakes[rank]
    heading = msg("Mistake {number} of {total}, at {node}", number=rank + 1, total=len(marks.mistakes))
    colour = theme.cut
    if marks.has_one_cause:
        heading = msg("One misunderstanding")
    elif mistake.diagnosis.is_convention:
        heading, colour = msg("Another convention, at {node}"), theme.ink
    blocks = [
        Block(heading.fill(node=name(trace, mistake.path)), colour, heading=True),
        Block(mistake.diagnosis.words),
        Block(_score(trace, marks), ground=theme.halo_wash),
    ]
    if marks.common_slip:
        said = msg("All {count} mistakes are of one kind. {kind}.", count=len(marks.mistakes))
        blocks.insert(0, Block(said.fill(kind=SLIP_NAMES[marks.common_slip])))
    if marks.consequences and marks.has_one_cause:
        note = msg_n(
            "{count} other answer, marked →, is wrong for the same reason.",
            "{count} other answers, marked →, are wrong for the same reason.",
            len(marks.consequences),
        )
        blocks.append(Block(note, theme.muted))
    elif marks.consequences:
        note = msg_n(
            "{count} other answer, marked →, only follows, and is no new mistake.",
            "{count} other answers, marked →, only follow, and are no new mistakes.",
            len(marks.consequences),
        )
        blocks.append(Block(note, theme.muted))
    return blocks


def _score(trace: Trace, marks: Marks) -> Message:
    score = score_of(trace, marks)
    said = msg("Score: {right} / {total}.")
    if score.carried > score.right:
        said = msg("Score: {right} / {total}, or {carried} / {total} with mistakes carried forward.")
    return said.fill(**score._asdict())


def on_the_tree(marks: Marks, view: PracticeView) -> list[Shape]:
    theme = view.appearance.theme
    signs: list[tuple[Mistake | Consequence, str, str]] = [(each, "→", theme.muted) for each in marks.consequences]
    signs += [(each, "✗", theme.cut) for each in marks.mistakes]
    shapes = []
    for answer, sign, colour in signs:
        shapes += verdict(_beside(answer, view), sign, colour, theme, view.place_of(answer.path).scale)
    return shapes


def _beside(answer: Mistake | Consequence, view: PracticeView) -> Point:
    """Clear of the node's name, which is on the side that the search comes from, and of what is written in it."""
    body, side = view.place_of(answer.path).body, view.document.tree.settings.way
    if answer.part is Part.CUT and (plate := view.layers.probability_rects.get(answer.path)):
        return plate.right + 12, plate.centre[1]
    if answer.part is Part.CUT:
        return view.edge(answer.path).at_height(body.top - 10)
    if answer.part is not Part.VALUE and (badge := view.layers.badge_rects.get(answer.path)):
        line = -1 if answer.part is Part.ALPHA else 1
        return badge.centre[0] + side * (badge.width / 2 + 8), badge.centre[1] + line * badge.height / 4
    if plate := view.layers.value_rects.get(answer.path):  # beside a board
        return plate.centre[0] + side * (plate.width / 2 + 9), plate.centre[1]
    return body.centre[0] + side * (body.width / 2 + 3), body.centre[1] + body.height / 5
