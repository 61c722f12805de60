"""The key, laid out on pages."""

from abgui.drawing.theme import PRINT
from abgui.export.flow import Flow
from abgui.export.pages import Page
from abgui.export.sheets.handout import SHEET_MARGIN, Handout
from abgui.export.sheets.key import Key
from abgui.export.solution import flow_steps
from abgui.support.progress import report

_ABOVE_A_TREE, _LARGEST_SCALE = 32, 0.45


def key_pages(handout: Handout, key: Key) -> list[Page]:
    flow = Flow(handout.say, handout.sheet.paper, landscape=handout.landscape, margin=SHEET_MARGIN)
    flow.new_page()
    flow.title(key.title)
    for table in key.tables:
        if table.heading:
            flow.heading(table.heading)
        flow.table(table.columns, table.rows, table.shares)
    for note in key.notes:
        flow.heading(note.heading)
        for paragraph in note.lines:
            flow.text(paragraph)
    for solved in key.solved:
        report(0)
        scale = solved.picture.scale_to_fit(handout.width, handout.height - _ABOVE_A_TREE, _LARGEST_SCALE)
        flow.keep(min(_ABOVE_A_TREE + solved.picture.height * scale + 18 * (len(solved.lines) + 1), handout.height))
        flow.heading(solved.heading)
        flow.picture_at(solved.picture, scale)
        flow.text(solved.legend, size=8, colour=PRINT.muted)
        for line in solved.lines:
            flow.text(line)
        flow.space(8)
        flow_steps(flow, solved.steps)
    return flow.pages()
