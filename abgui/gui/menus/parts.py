"""What the actions act on."""

from collections.abc import Callable
from dataclasses import dataclass

from PySide6.QtWidgets import QWidget

from abgui.gui.busy import Busy
from abgui.gui.canvas.canvas import Canvas
from abgui.gui.clipboard import Clipboard
from abgui.gui.document import Document
from abgui.gui.editor import Editor
from abgui.gui.files import Files
from abgui.gui.panels.conventions import ConventionsButton
from abgui.gui.playback import Playback
from abgui.gui.preferences import Preferences
from abgui.gui.stage import Stage


@dataclass(frozen=True)
class Parts:
    window: QWidget
    document: Document
    playback: Playback
    preferences: Preferences
    editor: Editor
    clipboard: Clipboard
    files: Files
    busy: Busy
    canvas: Canvas
    conventions: ConventionsButton
    stage: Stage
    new_window: Callable[[], None]

    def unlocked(self) -> bool:
        return not self.canvas.is_locked
