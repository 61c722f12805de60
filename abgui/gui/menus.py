"""The table of actions: each one's label, keys, and when it is enabled."""

from dataclasses import dataclass
from functools import partial

from PySide6.QtGui import QKeySequence
from PySide6.QtWidgets import QWidget

from abgui import __version__
from abgui.core.message import Message, msg
from abgui.explain.language import LOCALES
from abgui.gui.actions import Action, Menu
from abgui.gui.canvas.canvas import Canvas
from abgui.gui.dialogs.prompts import ask
from abgui.gui.document import Change, Document
from abgui.gui.editor import Editor
from abgui.gui.examples import EXAMPLES
from abgui.gui.files import Files
from abgui.gui.panels.conventions import ConventionsButton
from abgui.gui.panels.transport import speed_label
from abgui.gui.playback import SPEEDS, Playback
from abgui.gui.preferences import Preferences

Standard = QKeySequence.StandardKey

TOOLBAR = ("new", "open", "save", None, "undo", "redo", None, "fit", "swap")
CONTEXT_MENUS = {
    "node": ("add-child", "add-sibling", None, "value", "rename", None, "move-left", "move-right", None, "delete"),
    "canvas": ("undo", "redo", None, "swap", "conventions", None, "fit"),
}


@dataclass(frozen=True)
class Parts:
    window: QWidget
    document: Document
    playback: Playback
    preferences: Preferences
    editor: Editor
    files: Files
    canvas: Canvas
    conventions: ConventionsButton


def menu_table(parts: Parts) -> list[Menu]:
    return [menu(parts) for menu in (_file, _edit, _tree, _solve, _view, _help)]


def _file(parts: Parts) -> Menu:
    files = parts.files

    def recent() -> list[Action]:
        paths = parts.preferences.recent_files
        listed = [Action("", f"{path.name}  —  {path.parent}", partial(files.open, path)) for path in paths]
        return listed or [Action("", msg("No recent files"), lambda: None, enabled=lambda: False)]

    examples = [Action(f"example-{name}", title, partial(files.open_example, name)) for name, title in EXAMPLES.items()]
    return Menu(
        msg("&File"),
        [
            Action("new", msg("New"), files.new, [Standard.New], "new"),
            Action("open", msg("Open…"), files.choose_and_open, [Standard.Open], "open"),
            Menu(msg("Open Recent"), recent),
            Menu(msg("Examples"), examples),
            None,
            Action("save", msg("Save"), files.save, [Standard.Save], "save"),
            Action("save-as", msg("Save As…"), files.save_as, ["Ctrl+Shift+S"]),
            None,
            Action("quit", msg("Quit"), parts.window.close, ["Ctrl+Q"]),
        ],
    )


def _edit(parts: Parts) -> Menu:
    document, editor = parts.document, parts.editor

    def named(plain: Message, full: Message, changes: list[Change]) -> Message:
        return full.fill(change=changes[-1].name) if changes else plain

    return Menu(
        msg("&Edit"),
        [
            Action(
                "undo",
                lambda: named(msg("Undo"), msg("Undo: {change}"), document.done),
                document.undo,
                ["Ctrl+Z", Standard.Undo],
                "undo",
                lambda: document.done,
            ),
            Action(
                "redo",
                lambda: named(msg("Redo"), msg("Redo: {change}"), document.undone),
                document.redo,
                ["Ctrl+Shift+Z", "Ctrl+Y"],
                "redo",
                lambda: document.undone,
            ),
            None,
            Action("delete", msg("Delete"), editor.delete, ["Delete"]),
            None,
            Menu(
                msg("Select"),
                [
                    Action("up", msg("Parent"), editor.select_parent, ["Up"], on_canvas=True),
                    Action("down", msg("First Child"), editor.select_child, ["Down"], on_canvas=True),
                    Action(
                        "left", msg("Left Neighbour"), partial(editor.select_neighbour, -1), ["Left"], on_canvas=True
                    ),
                    Action(
                        "right", msg("Right Neighbour"), partial(editor.select_neighbour, 1), ["Right"], on_canvas=True
                    ),
                ],
            ),
        ],
    )


def _tree(parts: Parts) -> Menu:
    document, editor, canvas = parts.document, parts.editor, parts.canvas

    def shift(name: str, label: Message, key: str, way: int) -> Action:
        return Action(name, label, partial(editor.shift, way), [key], enabled=partial(editor.can_shift, way))

    return Menu(
        msg("&Tree"),
        [
            Action("add-child", msg("Add a Child"), editor.add_child, ["Ctrl+Return", "Ctrl+Enter", "Insert"]),
            Action(
                "add-sibling",
                msg("Add a Sibling"),
                editor.add_sibling,
                ["Shift+Return", "Shift+Enter"],
                enabled=lambda: document.current,
            ),
            None,
            Action(
                "value",
                msg("Edit the Value"),
                canvas.edit_value,
                enabled=lambda: not document.tree[document.current].children,
            ),
            Action("rename", msg("Rename"), canvas.edit_name, ["F2"]),
            None,
            shift("move-left", msg("Move Left"), "Ctrl+Left", -1),
            shift("move-right", msg("Move Right"), "Ctrl+Right", 1),
            None,
            Action("flip", msg("Flip This Level"), lambda: editor.flip_level(len(document.current)), ["Ctrl+L"]),
            Action("swap", msg("Swap MAX and MIN"), editor.swap_players, ["Ctrl+Shift+L"], "swap"),
        ],
    )


def _solve(parts: Parts) -> Menu:
    playback = parts.playback

    def ahead() -> bool:
        return playback.number < playback.last

    def behind() -> bool:
        return playback.number > 0

    def speed(value: float) -> Action:
        run = partial(playback.set_speed, value)
        return Action(f"speed-{value}", speed_label(value), run, checked=lambda: playback.speed == value)

    return Menu(
        msg("&Solve"),
        [
            Action(
                "run",
                lambda: msg("Pause") if playback.is_running else msg("Run"),
                playback.toggle_run,
                ["F5"],
                lambda: "pause" if playback.is_running else "run",
                lambda: playback.trace,
            ),
            Menu(msg("Speed"), [speed(value) for value in SPEEDS], one_of=True),
            None,
            Action(
                "forward",
                msg("Step Forward"),
                lambda: playback.go_to(playback.number + 1),
                ["PgDown", "Space"],
                "forward",
                ahead,
            ),
            Action("back", msg("Step Back"), lambda: playback.go_to(playback.number - 1), ["PgUp"], "back", behind),
            Action("start", msg("To the Start"), lambda: playback.go_to(0), ["Ctrl+Home"], "start", behind),
            Action(
                "result", msg("To the Result"), lambda: playback.go_to(playback.last), ["Ctrl+End"], "result", ahead
            ),
            None,
            Action("conventions", msg("Conventions…"), parts.conventions.open, ["Ctrl+K"]),
        ],
    )


def _view(parts: Parts) -> Menu:
    canvas, preferences = parts.canvas, parts.preferences

    def speak(code: str) -> Action:
        run = partial(preferences.set_language, code)
        return Action(f"language-{code}", LOCALES[code].name, run, checked=lambda: preferences.say.code == code)

    return Menu(
        msg("&View"),
        [
            Action("zoom-in", msg("Zoom In"), partial(canvas.zoom, 1.25), [Standard.ZoomIn, "Ctrl+="]),
            Action("zoom-out", msg("Zoom Out"), partial(canvas.zoom, 0.8), [Standard.ZoomOut]),
            Action("fit", msg("Fit"), canvas.fit, ["Ctrl+F"], "fit"),
            None,
            Menu(msg("Language / Langue"), [speak(code) for code in LOCALES], one_of=True),
        ],
    )


def _help(parts: Parts) -> Menu:
    def about() -> None:
        purpose = msg("Draw a game tree and step through alpha-beta pruning. Made with Qt for Python.")
        ask(parts.window, parts.preferences.say, Message(f"abgui {__version__}"), purpose, {})

    return Menu(msg("&Help"), [Action("about", msg("About abgui"), about)])
