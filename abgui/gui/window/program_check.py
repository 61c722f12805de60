"""Opens Check My Program beside the tree, and shows on the canvas what it finds."""

from abgui.analysis.program_check import Difference
from abgui.gui.canvas.canvas import Canvas
from abgui.gui.canvas.marks import Flag
from abgui.gui.panels.program_check import ProgramCheckPanel
from abgui.gui.widgets.busy import Busy
from abgui.gui.window.layout import Panels
from abgui.support.message import msg


def open_program_check(panels: Panels, canvas: Canvas, busy: Busy) -> None:
    def show(difference: Difference | None) -> None:
        flags = {}
        if difference and difference.expected is not None:
            flags[difference.expected] = Flag(msg("the search"), is_right=True)
        if difference and difference.theirs is not None:
            flags[difference.theirs] = Flag(msg("your program"), is_right=False)
        canvas.flag(flags)

    panel = panels.side.aside
    if not isinstance(panel, ProgramCheckPanel):
        panel = ProgramCheckPanel(canvas.playback, canvas.appearance, busy)
        panel.compared.connect(show)
        panel.finished.connect(lambda: panels.set_aside(None))
        panels.set_aside(panel, is_about_a_leaf=False)
    panel.printout.setFocus()
