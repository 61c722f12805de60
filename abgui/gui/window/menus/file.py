"""The File menu."""

from collections.abc import Callable
from functools import partial

from PySide6.QtWidgets import QWidget

from abgui.gui.document.any_window import close_items, recent_menu, save_items
from abgui.gui.document.document import Document
from abgui.gui.document.examples import EXAMPLES
from abgui.gui.document.files import Files
from abgui.gui.widgets.actions import Action, Menu, Standard
from abgui.gui.widgets.appearance import Appearance
from abgui.support.message import msg


def file_menu(
    window: QWidget,
    appearance: Appearance,
    document: Document,
    files: Files,
    new_window: Callable[[], None],
    example_sheet: Callable[[], None],
) -> Menu:

    def new_tree() -> None:
        from abgui.gui.dialogs.tree_forms import ask_new_tree

        if tree := ask_new_tree(window, appearance, document.tree.settings):
            files.replace_with(tree, unsaved=True)

    def new_game() -> None:
        from abgui.gui.dialogs.game_form import GameForm

        form = GameForm(window, appearance, document.tree.settings)
        if form.ask(form.read) and form.tree:
            files.replace_with(form.tree, unsaved=True)

    def properties() -> None:
        from abgui.gui.dialogs.tree_forms import ask_title_and_notes

        if tree := ask_title_and_notes(window, appearance.say, document.tree):
            document.edit(msg("Title and Notes"), tree)

    examples = [
        Action(f"example-{name}", example.title, partial(files.open_example, name))
        for name, example in EXAMPLES.items()
    ]
    return Menu(
        msg("&File"),
        [
            Action("new", msg("New"), files.new, [Standard.New], "new"),
            Action("new-tree", msg("New Tree…"), new_tree, ["Ctrl+T"], "shape", edits=True),
            Action("new-game", msg("New from a Game…"), new_game, ["Ctrl+Shift+G"], edits=True),
            Action("new-window", msg("New Window"), new_window, ["Ctrl+Shift+N"]),
            None,
            Action("open", msg("Open…"), files.choose_and_open, [Standard.Open], "open"),
            recent_menu(files.recent, files.open),
            Menu(msg("Examples"), [*examples, None, Action("example-sheet", msg("A problem sheet"), example_sheet)]),
            None,
            *save_items(files),
            Action("properties", msg("Title and Notes…"), properties, edits=True),
            None,
            *close_items(window),
        ],
    )
