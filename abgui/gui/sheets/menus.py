"""The menus of a sheet's window."""

from collections.abc import Callable
from functools import partial
from typing import Any

from abgui.exercises.sheets.make_variants import why_not_varied
from abgui.exercises.sheets.sheet import Exercise
from abgui.gui.document.any_window import close_items, recent_menu, save_items
from abgui.gui.sheets.document import SheetDocument, SheetEditor
from abgui.gui.sheets.exporting import SheetExporting
from abgui.gui.sheets.files import SheetFiles
from abgui.gui.sheets.header import ask_paper
from abgui.gui.sheets.trees import Canvases, Desk, Sources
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

    def renew() -> None:
        if canvases.settle() and (path := files.write_new_edition()):
            desk.show_file(path)

    items = [
        Action("new-window", msg("New Tree"), desk.new_window, ["Ctrl+Shift+N"]),
        Action("new", msg("New Sheet or Exam"), desk.new_sheet, [Standard.New]),
        None,
        Action("open", msg("Open…"), choose_and_open, [Standard.Open]),
        recent_menu(desk.show_file),
        None,
        *save_items(files, canvases.settle),
        Action("renew", msg("New Edition, with Fresh Trees…"), renew, enabled=lambda: document.sheet.exercises),
        Action("paper", msg("Language and Paper…"), paper),
        None,
        *close_items(host.window),
    ]
    return Menu(msg("&File"), items)


def exercise_menu(editor: SheetEditor, sources: Sources, canvases: Canvases) -> Menu:
    document = editor.document

    def on_the_open_one(name: str, label: Message, run: Callable[[Exercise], object], **more: Any) -> Action:
        more.setdefault("enabled", lambda: document.current)
        return Action(name, label, lambda: document.current and run(document.current), **more)

    def move(name: str, label: Message, way: int) -> Action:
        def has_room() -> bool:
            return document.index is not None and 0 <= document.index + way < len(document.sheet.exercises)

        run = partial(editor.move, way=way)
        return on_the_open_one(f"move-{name}", label, run, keys=[f"Alt+{name}"], icon=name, enabled=has_room)

    def is_varied() -> bool:
        return bool(document.current and document.current.is_varied)

    def has_a_tree() -> bool:
        return bool(document.current and document.current.has_a_tree)

    def can_vary() -> object:
        return is_varied() or (document.current and why_not_varied(document.current) is None)

    def toggle(exercise: Exercise) -> None:
        editor.set_varied(exercise, not exercise.is_varied)

    def ways_to_add() -> list[Action]:
        return [Action("", formula("{words}", words=item.words), item.run) for item in sources.items()]

    items = [
        Menu(msg("Add an Exercise"), ways_to_add),
        Action("build", msg("Build a Tree…"), sources.build, ["Ctrl+T"]),
        None,
        on_the_open_one("edit-tree", msg("Edit the Tree"), canvases.edit, keys=with_enter("Ctrl")),
        on_the_open_one(
            "step-through",
            msg("Step Through the Tree on Show"),
            canvases.step_through,
            keys=["F5"],
            icon="run",
            enabled=has_a_tree,
        ),
        on_the_open_one("varied", msg("Different for Each Student"), toggle, enabled=can_vary, checked=is_varied),
        on_the_open_one("draw-again", msg("Other Variants…"), editor.draw_again, enabled=is_varied),
        None,
        move("up", msg("Move Up"), -1),
        move("down", msg("Move Down"), 1),
        on_the_open_one("remove", msg("Remove the Exercise"), editor.remove, icon="remove"),
    ]
    return Menu(msg("Exe&rcises"), items)


def export_menu(document: SheetDocument, exporting: SheetExporting) -> Menu:
    items = [
        Action("pdf", msg("Sheets and Key as PDF…"), partial(exporting.pages_and_key, ".pdf"), ["Ctrl+E"]),
        Action(
            "some",
            msg("Only Some Variants…"),
            exporting.some_variants,
            applies=lambda: document.sheet.variant_count > 1,
        ),
        Action("named", msg("Papers with the Students’ Names…"), exporting.named_papers),
        Action("latex", msg("Sheets and Key as LaTeX…"), partial(exporting.pages_and_key, ".tex")),
        Action("xlsx", msg("Key for a Spreadsheet…"), partial(exporting.key_alone, ".xlsx")),
        Action("csv", msg("Key as CSV, for a Program…"), partial(exporting.key_alone, ".csv")),
        None,
        Action("web", msg("Practice Page for the Web…"), exporting.practice_page),
        Action("hand-in", msg("Homework Page to Hand In…"), exporting.hand_in_page),
        Action("moodle", msg("Question Bank for Moodle…"), exporting.question_bank),
    ]
    return Menu(msg("E&xport"), items, enabled=lambda: document.sheet.exercises)
