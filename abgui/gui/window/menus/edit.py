"""The Edit menu."""

from collections.abc import Callable
from functools import partial

from abgui.gui.canvas.canvas import Canvas
from abgui.gui.document import selector
from abgui.gui.document.any_window import undo_and_redo
from abgui.gui.document.clipboard import Clipboard
from abgui.gui.document.document import Document
from abgui.gui.document.editor import Editor
from abgui.gui.widgets.actions import Action, Menu, Standard, or_on_a_laptop
from abgui.support.message import Count, Message, msg
from abgui.tree.probabilities import is_an_outcome


def edit_menu(document: Document, editor: Editor, clipboard: Clipboard, canvas: Canvas) -> Menu:

    def select(name: str, label: Message, key: str, how: Callable[..., None], *way: int) -> Action:
        return Action(name, label, partial(how, document, *way), [key], on_canvas=True)

    def select_level() -> None:
        if not selector.select_level(document):
            said = msg(
                "Only the {limit} nearest nodes of this level are selected.", limit=Count(selector.MOST_SELECTED)
            )
            canvas.tell(said)

    selecting = [
        select("up", msg("Select the Parent"), "Up", selector.select_parent),
        select("down", msg("Select the First Child"), "Down", selector.select_child),
        select("left", msg("Select to the Left"), "Left", selector.select_neighbour, -1),
        select("right", msg("Select to the Right"), "Right", selector.select_neighbour, 1),
        None,
        select("extend-left", msg("Extend to the Left"), "Shift+Left", selector.extend, -1),
        select("extend-right", msg("Extend to the Right"), "Shift+Right", selector.extend, 1),
        Action("level", msg("Select the Whole Level"), select_level, ["Ctrl+A"], on_canvas=True),
    ]
    return Menu(
        msg("&Edit"),
        [
            *undo_and_redo(document),
            None,
            Action("cut", msg("Cut"), clipboard.cut, [Standard.Cut]),
            Action("copy", msg("Copy"), clipboard.copy, [Standard.Copy]),
            Action("paste", msg("Paste"), clipboard.paste, [Standard.Paste]),
            Action(
                "paste-whole", msg("Paste as the Whole Tree"), partial(clipboard.paste, whole=True), ["Ctrl+Shift+V"]
            ),
            Action(
                "duplicate", msg("Duplicate"), editor.duplicate, ["Ctrl+D"], enabled=lambda: all(document.selection)
            ),
            Action("delete", msg("Delete"), editor.delete, or_on_a_laptop("Delete", "Ctrl+Backspace")),
            None,
            Action(
                "probability",
                msg("Edit the Probability"),
                canvas.typing.edit_probability,
                ["P"],
                applies=lambda: is_an_outcome(document.tree, document.current),
            ),
            Menu(msg("Select"), selecting),
        ],
        edits=True,
    )
