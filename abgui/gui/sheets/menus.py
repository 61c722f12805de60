"""The menus of a sheet's window."""

from collections.abc import Callable
from functools import partial
from typing import Any

from abgui.exercises.sheets.make_variants import why_not_varied
from abgui.exercises.sheets.sheet import Exercise
from abgui.gui.document.any_window import close_items, recent_menu, save_items
from abgui.gui.sheets.canvases import Canvases, Desk
from abgui.gui.sheets.document import SheetDocument, SheetEditor
from abgui.gui.sheets.exporting import SheetExporting
from abgui.gui.sheets.files import SheetFiles
from abgui.gui.sheets.header import ask_paper
from abgui.gui.sheets.sources import Sources
from abgui.gui.widgets.actions import Action, Menu, Standard, with_enter
from abgui.gui.widgets.host import Host
from abgui.support.message import Message, formula, msg


def file_menu(host: Host, document: SheetDocument, files: SheetFiles, canvases: Canvases, desk: Desk) -> Menu:
    def choose_and_open() -> None:
        for path in host.choose_files_to_open(files.folder()):
            desk.show_file(path)

    def paper() -> None:
        if sheet := ask_paper(host, document.sheet):
            document.edit(msg("Language and Paper"), sheet)

    return Menu(
        msg("&File"),
        [
            Action("new-window", msg("New Tree"), desk.new_window, ["Ctrl+Shift+N"]),
            Action("new", msg("New Sheet or Exam"), desk.new_sheet, [Standard.New]),
            None,
            Action("open", msg("Open…"), choose_and_open, [Standard.Open]),
            recent_menu(desk.show_file),
            None,
            *save_items(files, canvases.settle),
            Action("paper", msg("Language and Paper…"), paper),
            None,
            *close_items(host.window),
        ],
    )


def exercise_menu(document: SheetDocument, editor: SheetEditor, sources: Sources, canvases: Canvases) -> Menu:
    def on_the_open_one(
        name: str, label: Message, run: Callable[[Exercise], object], only_if: Callable[[Exercise], object], **more: Any
    ) -> Action:
        def is_enabled() -> object:
            return document.current and only_if(document.current)

        return Action(name, label, lambda: document.current and run(document.current), enabled=is_enabled, **more)

    def always(_: Exercise) -> bool:
        return True

    def ways_to_add() -> list[Action]:
        return [Action("", formula("{words}", words=item.words), item.run) for item in sources.items()]

    return Menu(
        msg("Exe&rcises"),
        [
            Menu(msg("Add an Exercise"), ways_to_add),
            Action("build", msg("Build a Tree…"), sources.build, ["Ctrl+T"]),
            None,
            on_the_open_one("edit-tree", msg("Edit the Tree"), canvases.edit, always, keys=with_enter("Ctrl")),
            on_the_open_one(
                "varied",
                msg("Different for Each Student"),
                lambda exercise: editor.set_varied(exercise, not exercise.is_varied),
                lambda exercise: exercise.is_varied or why_not_varied(exercise) is None,
                checked=lambda: bool(document.current and document.current.is_varied),
            ),
            on_the_open_one(
                "draw-again", msg("Other Variants…"), editor.draw_again, lambda exercise: exercise.is_varied
            ),
            None,
            on_the_open_one(
                "move-up",
                msg("Move Up"),
                partial(editor.move, way=-1),
                lambda exercise: exercise is not document.sheet.exercises[0],
                keys=["Alt+Up"],
                icon="up",
            ),
            on_the_open_one(
                "move-down",
                msg("Move Down"),
                partial(editor.move, way=1),
                lambda exercise: exercise is not document.sheet.exercises[-1],
                keys=["Alt+Down"],
                icon="down",
            ),
            on_the_open_one("remove", msg("Remove the Exercise"), editor.remove, always, icon="remove"),
        ],
    )


def export_menu(document: SheetDocument, exporting: SheetExporting) -> Menu:
    return Menu(
        msg("E&xport"),
        [
            Action("pdf", msg("Sheets and Key as PDF…"), partial(exporting.pages_and_key, ".pdf"), ["Ctrl+E"]),
            Action("latex", msg("Sheets and Key as LaTeX…"), partial(exporting.pages_and_key, ".tex")),
            Action("xlsx", msg("Key for a Spreadsheet…"), partial(exporting.key_alone, ".xlsx")),
            Action("csv", msg("Key as CSV, for a Program…"), partial(exporting.key_alone, ".csv")),
            None,
            Action("web", msg("Practice Page for the Web…"), exporting.practice_page),
            Action("moodle", msg("Question Bank for Moodle…"), exporting.question_bank),
        ],
        enabled=lambda: document.sheet.exercises,
    )
