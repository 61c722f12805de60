"""The parts of a tree's window, and the dialogs and panels that its menus open.

Each of those is imported when it is first used, to keep it out of the start-up.
"""

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from typing import TYPE_CHECKING

from abgui.gui.canvas.canvas import Canvas
from abgui.gui.canvas.marks import Flag
from abgui.gui.document.document import Document
from abgui.gui.document.editor import Editor
from abgui.gui.document.files import Files
from abgui.gui.document.lookahead import Lookahead
from abgui.gui.document.playback import Playback
from abgui.gui.panels.side import Aside
from abgui.gui.widgets.host import Host
from abgui.gui.window.layout import Panels
from abgui.search.solving import NOT_FOR_PAYOFFS
from abgui.support.message import Refusal, msg
from abgui.tree import NodePath, Tree, bulk_edits

if TYPE_CHECKING:
    from abgui.gui.dialogs.exporting import Exporting
    from abgui.gui.dialogs.ordering import Ordering
    from abgui.gui.document.clipboard import Clipboard
    from abgui.gui.panels.code_check import CodeCheckPanel
    from abgui.gui.practice.practice import Practice
    from abgui.programs.program import ProgramToCheck


@dataclass(eq=False, repr=False)
class Tools:
    host: Host
    document: Document
    playback: Playback
    editor: Editor
    lookahead: Lookahead
    files: Files
    canvas: Canvas
    panels: Panels
    program: "ProgramToCheck | None" = None  # that was last checked

    def build_tree(self) -> None:
        from abgui.gui.dialogs.tree_forms import ask_new_tree

        if tree := ask_new_tree(self.host, self.document.tree.conventions):
            self.files.replace_with(tree, unsaved=True)

    def new_game(self) -> None:
        from abgui.gui.dialogs.game_forms import GameForm

        form = GameForm(self.host, self.document.tree.conventions)
        if form.ask(form.read) and form.tree:
            self.files.replace_with(form.tree, unsaved=True)

    def new_python_game(self) -> None:
        from abgui.gui.dialogs.python_forms import PythonGameForm

        form = PythonGameForm(self.host, self.files.folder(), self.document.tree.conventions)
        if form.ask(form.read, form.build) and form.built:
            game, tree = form.built
            if not self.files.may_drop():
                game.close()
                return
            self.document.load(tree, unsaved=True, game=game if game.is_running else None)
            for notice in game.notices(tree):
                self.host.tell(notice)

    def title_and_notes(self) -> None:
        from abgui.gui.dialogs.tree_forms import ask_title_and_notes

        if tree := ask_title_and_notes(self.host, self.document.tree):
            self.document.edit(msg("Title and Notes"), tree)

    def players(self) -> None:
        from abgui.gui.dialogs.tree_forms import ask_players

        if tree := ask_players(self.host, self.document.tree):
            self.document.edit(msg("Players and Payoffs"), tree)

    def draw_board(self) -> None:
        from abgui.gui.dialogs.game_forms import ask_board

        path = self.document.current
        if (board := ask_board(self.host, self.document.tree, path)) is not None:
            self.editor.set_board(path, board)

    def grow_level(self) -> None:
        from abgui.gui.dialogs.tree_forms import ask_child_count

        if count := ask_child_count(self.host):
            grow = partial(bulk_edits.add_children_to_level, depth=len(self.document.current), count=count)
            self.editor.apply(msg("Add Children to the Whole Level"), grow)

    def fill_at_random(self) -> None:
        from abgui.gui.dialogs.tree_forms import ask_random_fill

        if edit := ask_random_fill(self.host, self.document.tree, self.document.selection):
            self.editor.apply(msg("Fill at Random"), edit)

    def clipboard(self) -> "Clipboard":
        from abgui.gui.document.clipboard import Clipboard

        return Clipboard(self.host, self.document, self.editor, self.files.read_asking)

    def ordering(self) -> "Ordering":
        from abgui.gui.dialogs.ordering import Ordering

        return Ordering(self.host, self.document, self.editor)

    def exporting(self) -> "Exporting":
        from abgui.gui.dialogs.exporting import Exporting

        return Exporting(self.host, self.document, self.playback, self.files, shows_code=self.panels.shown["code"])

    def generate(self, add_to_a_sheet: Callable[[list[Tree]], None]) -> None:
        from abgui.gui.dialogs.generating import generate_exercises

        generate_exercises(self.host, self.files, self.document.tree, add_to_a_sheet)

    def practice(self) -> "Practice":
        from abgui.gui.practice.practice import Practice

        return Practice(self.host, self.document.tree, self.panels.show_page, is_solved=self.playback.has_a_result)

    def check_program(self) -> None:
        from abgui.gui.dialogs.python_forms import CheckForm

        form = CheckForm(self.host, self.files.folder())
        if form.ask(form.read, self._check_code) is None and form.wants_a_printout:
            self._check_a_printout()

    def run_again(self) -> None:
        if program := self.program:
            try:
                self._check_code(program)
            except Refusal as refusal:
                self._code_panel().display(program, refusal.message)

    def _check_code(self, program: "ProgramToCheck") -> bool:
        """Run the program, and open the tree that it fails on. False if that is cancelled."""
        from abgui.gui.panels.code_check import tree_to_show

        report = self.host.busy.run(msg("Running your program…"), program.check)
        if report is None:
            return False
        self.program = program
        if tree := tree_to_show(report, program.file, self.document.tree.settings, self.host.say):
            self.files.replace_with(tree)
        self._code_panel().display(program, report, tree)
        return True

    def _code_panel(self) -> "CodeCheckPanel":
        from abgui.gui.panels.code_check import CodeCheckPanel

        panel = self.panels.side.aside
        if not isinstance(panel, CodeCheckPanel):
            panel = CodeCheckPanel(self.playback)
            panel.flagged.connect(self._flag)
            panel.again.clicked.connect(self.run_again)
            panel.change.clicked.connect(self.check_program)
            self._set_aside(panel)
        return panel

    def _check_a_printout(self) -> None:
        from abgui.gui.panels.program_check import ProgramCheckPanel

        if self.document.tree.players:
            self.host.tell(NOT_FOR_PAYOFFS)
            return
        panel = self.panels.side.aside
        if not isinstance(panel, ProgramCheckPanel):
            panel = ProgramCheckPanel(self.playback)
            panel.flagged.connect(self._flag)
            self._set_aside(panel)
        panel.printout.setFocus()

    def _set_aside(self, panel: Aside, *, is_about_a_leaf: bool = False) -> None:
        if self.panels.side.aside:
            self.panels.side.aside.close()
        panel.finished.connect(lambda: self.panels.set_aside(None))
        self.panels.set_aside(panel, is_about_a_leaf=is_about_a_leaf)

    def _flag(self, right: NodePath | None, wrong: NodePath | None) -> None:
        flags = {right: Flag(msg("the search"), is_right=True), wrong: Flag(msg("your program"), is_right=False)}
        self.canvas.flag({path: flag for path, flag in flags.items() if path is not None})

    def play(self) -> None:
        from abgui.gui.panels.play import PlayPanel

        panel = PlayPanel(self.lookahead)
        panel.replied.connect(lambda path: self.canvas.flag({path: Flag(msg("played"), is_right=True)} if path else {}))
        self.files.about_to_save.connect(panel.put_the_board_at_the_root)
        self._set_aside(panel)
        panel.start()

    def deepen(self) -> None:
        from abgui.gui.panels.deepening import DeepeningPanel

        if self.panels.side.aside:
            self.panels.side.aside.close()
        elif self.panels.side.deepening:
            self.panels.set_deepening(None)
            return
        panel = DeepeningPanel(self.lookahead)
        panel.closing.connect(lambda: self.panels.set_deepening(None))
        self.panels.set_deepening(panel)

    def prunable(self) -> None:
        from abgui.gui.panels.prunable import PrunablePanel

        panel = PrunablePanel(self.playback)
        self._set_aside(panel, is_about_a_leaf=True)
        panel.found.connect(lambda leaves: self.canvas.flag(dict.fromkeys(leaves, Flag("", is_right=True))))
        panel.refresh()

    def what_if(self) -> None:
        from abgui.gui.panels.what_if import WhatIfPanel

        playback, step = self.playback, self.playback.step
        if playback.trace and self.panels.is_presenting:  # No selection is on show: start from the last leaf read.
            read = playback.trace.counts_at(playback.number).leaves_read
            self.document.select(playback.trace.leaves_read[max(read - 1, 0)].path)
        playback.go_to(playback.last)

        def finish() -> None:
            self.panels.set_aside(None)
            if step:  # The stepping goes on from where it was.
                playback.go_back_to(step)

        panel = WhatIfPanel(playback)
        panel.finished.connect(finish)
        self.panels.set_aside(panel)
        if panel.line.isVisible():
            panel.line.setFocus()
