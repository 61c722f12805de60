"""What belongs to the user rather than to a tree, and where it is kept between runs."""

from pathlib import Path

from PySide6.QtCore import QSettings, QStandardPaths

from abgui.gui.widgets.appearance import Appearance


def user_store() -> QSettings:
    return QSettings(QSettings.Format.IniFormat, QSettings.Scope.UserScope, "abgui", "abgui")


def data_folder() -> Path:
    return Path(QStandardPaths.writableLocation(QStandardPaths.StandardLocation.GenericDataLocation), "abgui")


class Preferences:
    def __init__(self, language_code: str | None = None) -> None:
        self.store = user_store()
        wanted = {key: self.store.value(key) for key in ("language", "theme", "nodes", "text", "code-language")}
        if language_code:
            wanted["language"] = language_code
        self.appearance = Appearance(wanted)
        self.appearance.chose.connect(self.store.setValue)
