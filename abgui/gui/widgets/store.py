"""Where the user's choices and records are kept between runs."""

from pathlib import Path

from PySide6.QtCore import QSettings, QStandardPaths


def user_store() -> QSettings:
    return QSettings(QSettings.Format.IniFormat, QSettings.Scope.UserScope, "abgui", "abgui")


def data_folder() -> Path:
    return Path(QStandardPaths.writableLocation(QStandardPaths.StandardLocation.GenericDataLocation), "abgui")
