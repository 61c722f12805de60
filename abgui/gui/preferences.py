"""What belongs to the user rather than to a tree, and is remembered between runs."""

from collections.abc import Callable
from pathlib import Path

from PySide6.QtCore import QLibraryInfo, QLocale, QObject, QSettings, QTranslator, Signal
from PySide6.QtWidgets import QApplication

from abgui.drawing.theme import LIGHT
from abgui.explain.language import LOCALES, first_supported, language
from abgui.gui.style import apply_theme

_RECENT_FILES = 8


class Preferences(QObject):
    changed = Signal()

    def __init__(self, language_code: str | None = None) -> None:
        super().__init__()
        self.store = QSettings(QSettings.Format.IniFormat, QSettings.Scope.UserScope, "abgui", "abgui")
        self._qt_words = QTranslator(self)
        stored = str(self.store.value("language"))
        # Apps started from the macOS Finder get no locale variables, so Qt is asked.
        system = first_supported(QLocale.system().uiLanguages())
        self._speak(language_code or (stored if stored in LOCALES else system))
        self.theme = LIGHT
        apply_theme(self.theme)

    def follow(self, refresh: Callable[[], None]) -> None:
        """Call `refresh` now, and after every change."""
        self.changed.connect(refresh)
        refresh()

    def set_language(self, code: str) -> None:
        self.store.setValue("language", code)
        self._speak(code)
        self.changed.emit()

    def _speak(self, code: str) -> None:
        self.say = language(code)
        QLocale.setDefault(QLocale(code))
        QApplication.removeTranslator(self._qt_words)
        if self._qt_words.load(f"qtbase_{code}", QLibraryInfo.path(QLibraryInfo.LibraryPath.TranslationsPath)):
            QApplication.installTranslator(self._qt_words)

    @property
    def recent_files(self) -> list[Path]:
        stored = self.store.value("recent", [])
        return [Path(name) for name in (stored if isinstance(stored, list) else [stored]) if isinstance(name, str)]

    def remember_file(self, path: Path) -> None:
        paths = [path, *(other for other in self.recent_files if other != path)]
        self.store.setValue("recent", [str(each) for each in paths[:_RECENT_FILES]])
