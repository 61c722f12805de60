"""What belongs to the user rather than to a tree, and is remembered between runs."""

from PySide6.QtCore import QSettings

from abgui.gui.widgets.appearance import Appearance


class Preferences:
    def __init__(self, language_code: str | None = None) -> None:
        self.store = QSettings(QSettings.Format.IniFormat, QSettings.Scope.UserScope, "abgui", "abgui")
        wanted = {key: self.store.value(key) for key in ("language", "theme", "nodes")}
        if language_code:
            wanted["language"] = language_code
        self.appearance = Appearance(wanted)
        self.appearance.chose.connect(self.store.setValue)
