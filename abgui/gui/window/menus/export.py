"""The Export menu."""

from collections.abc import Callable
from typing import TYPE_CHECKING, Any

from abgui.gui.document.playback import Playback
from abgui.gui.widgets.actions import Action, Menu, Standard
from abgui.support.message import Message, msg

if TYPE_CHECKING:
    from abgui.gui.dialogs.exporting import Exporting


def export_menu(playback: Playback, exporting: Callable[[], "Exporting"]) -> Menu:

    def file(name: str, label: Message, title: Message, **more: Any) -> Action:
        return Action(name, label, lambda: exporting().export(name, title), **more)

    def tree(suffix: str, label: Message) -> Action:
        return Action(f"export{suffix}", label, lambda: exporting().export_tree(suffix))

    def solved() -> object:
        return playback.trace

    return Menu(
        msg("E&xport"),
        [
            file("figure", msg("Figure…"), msg("Export a Figure"), keys=["Ctrl+E"], icon="export"),
            file("solution", msg("Worked Solution…"), msg("Export a Worked Solution"), enabled=solved),
            file("slides", msg("Slides…"), msg("Export Slides"), enabled=solved),
            None,
            Action("copy-picture", msg("Copy as Picture"), lambda: exporting().copy_as_picture(), ["Ctrl+Shift+C"]),
            Action("copy-code", msg("Copy the Code"), lambda: exporting().copy_code()),
            Action("print", msg("Print…"), lambda: exporting().print_figure(), [Standard.Print]),
            None,
            tree(".abtree", msg("Tree File (.abtree)…")),
            tree(".txt", msg("Nested List (.txt)…")),
            tree(".dot", msg("Graphviz (.dot)…")),
        ],
    )
