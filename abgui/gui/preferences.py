"""What belongs to the user rather than to a tree, and is remembered between runs."""

from collections.abc import Callable
from pathlib import Path

from PySide6.QtCore import QLibraryInfo, QLocale, QObject, QSettings, Qt, QTranslator, Signal
from PySide6.QtWidgets import QApplication

from abgui.drawing.subject import Subject
from abgui.drawing.theme import CONTRAST, DARK, LIGHT, THEMES, Theme
from abgui.explain.language import LOCALES, first_supported, language
from abgui.gui.style import apply_theme
from abgui.search.trace import Trace
from abgui.tree.names import Names
from abgui.tree.tree import Tree

_RECENT_FILES = 8


def system_theme(scheme: Qt.ColorScheme, contrast: Qt.ContrastPreference) -> Theme:
    if scheme == Qt.ColorScheme.Dark:
        return DARK
    return CONTRAST if contrast == Qt.ContrastPreference.HighContrast else LIGHT


class Preferences(QObject):
    changed = Signal()

    def __init__(self, language_code: str | None = None) -> None:
        super().__init__()
        self.store = QSettings(QSettings.Format.IniFormat, QSettings.Scope.UserScope, "abgui", "abgui")
        self._qt_words = QTranslator(self)
        # Apps started from the macOS Finder get no locale variables, so Qt is asked.
        system = first_supported(QLocale.system().uiLanguages())
        options = {"language": (system, *LOCALES), "theme": ("system", *THEMES), "nodes": ("triangles", "squares")}
        stored = {key: str(self.store.value(key)) for key in options}
        self.chosen = {key: value if value in options[key] else options[key][0] for key, value in stored.items()}
        self.chosen["language"] = language_code or self.chosen["language"]
        self._apply()
        hints = QApplication.styleHints()
        hints.colorSchemeChanged.connect(self._apply)
        hints.accessibility().contrastPreferenceChanged.connect(self._apply)

    def follow(self, refresh: Callable[[], None]) -> None:
        """Call `refresh` now, and after every change."""
        self.changed.connect(refresh)
        refresh()

    def choose(self, key: str, value: str) -> None:
        self.chosen[key] = value
        self.store.setValue(key, value)
        self._apply()

    @property
    def squares(self) -> bool:
        return self.chosen["nodes"] == "squares"

    def subject(self, tree: Tree, names: Names, trace: Trace | None = None, number: int = 0) -> Subject:
        return Subject(tree, names, self.theme, self.say, trace, number, squares=self.squares)

    def _apply(self) -> None:
        code, hints = self.chosen["language"], QApplication.styleHints()
        self.say = language(code)
        QLocale.setDefault(QLocale(code))
        QApplication.removeTranslator(self._qt_words)
        if self._qt_words.load(f"qtbase_{code}", QLibraryInfo.path(QLibraryInfo.LibraryPath.TranslationsPath)):
            QApplication.installTranslator(self._qt_words)
        self.theme = THEMES.get(self.chosen["theme"]) or system_theme(
            hints.colorScheme(), hints.accessibility().contrastPreference()
        )
        apply_theme(self.theme)
        self.changed.emit()

    @property
    def recent_files(self) -> list[Path]:
        stored = self.store.value("recent", [])
        return [Path(name) for name in (stored if isinstance(stored, list) else [stored]) if isinstance(name, str)]

    def remember_file(self, path: Path) -> None:
        paths = [path, *(other for other in self.recent_files if other != path)]
        self.store.setValue("recent", [str(each) for each in paths[:_RECENT_FILES]])
