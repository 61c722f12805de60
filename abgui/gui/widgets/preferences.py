"""What the user has chosen, such as the language and theme that every window follows, and where it is kept."""

from collections.abc import Callable, Mapping
from pathlib import Path
from typing import TypeVar

from PySide6.QtCore import QLibraryInfo, QLocale, QObject, QSettings, QSize, QStandardPaths, Qt, QTranslator, Signal
from PySide6.QtWidgets import QApplication, QLabel, QWidget

from abgui.drawing.scene import Scene
from abgui.drawing.theme import CONTRAST, DARK, LIGHT, THEMES, Theme
from abgui.explain.code.languages import CodeLanguage
from abgui.explain.language import LOCALES, first_supported, language
from abgui.gui.widgets.controls import plain_label
from abgui.gui.widgets.style import apply_theme
from abgui.search import Trace
from abgui.tree import Names, Tree

W = TypeVar("W", bound=QWidget)

_TEXT_SIZES = {"small": 0.85, "normal": 1, "large": 1.25, "larger": 1.5}

# The sizes of window above which the side panel grows. A full screen is seen from further off.
_AT_A_DESK, _IN_A_HALL = QSize(1440, 860), QSize(1100, 620)


def growth(widget: QWidget) -> float:
    """How much larger than usual to draw, in a large window."""
    window = widget.window()
    usual = _IN_A_HALL if window.isFullScreen() else _AT_A_DESK
    return max(1, min(window.width() / usual.width(), window.height() / usual.height()))


def system_theme(scheme: Qt.ColorScheme, contrast: Qt.ContrastPreference) -> Theme:
    if scheme == Qt.ColorScheme.Dark:
        return DARK
    return CONTRAST if contrast == Qt.ContrastPreference.HighContrast else LIGHT


class Appearance(QObject):
    changed = Signal()

    chose = Signal(str, str)  # a key and its new value

    def __init__(self, wanted: Mapping[str, object]) -> None:
        """Whatever is missing from `wanted`, or is not an option, takes the default."""
        super().__init__()
        self._qt_words = QTranslator(self)

        options = {
            "language": ("system", *LOCALES),
            "theme": ("system", *THEMES),
            "nodes": ("triangles", "squares"),
            "text": ("normal", *_TEXT_SIZES),
            "code-language": tuple(each.value for each in CodeLanguage),
        }
        self.chosen = {
            key: str(wanted[key]) if wanted.get(key) in values else values[0] for key, values in options.items()
        }
        self._apply()
        hints = QApplication.styleHints()
        hints.colorSchemeChanged.connect(self._apply)
        hints.accessibility().contrastPreferenceChanged.connect(self._apply)

    def follow(self, refresh: Callable[[], None]) -> None:
        """Call `refresh` now, and after every change."""
        self.changed.connect(refresh)
        refresh()

    def translated(self, widget: W, **properties: object) -> W:
        """Keep these Qt properties of a widget, such as `text` or `accessibleName`, in the language in use."""
        self.follow(_Translation(widget, self, properties).apply)
        return widget

    def label(self, words: object, role: str = "", *, wrap: bool = False) -> QLabel:
        return self.translated(plain_label(role=role, wrap=wrap), text=words)

    def choose(self, key: str, value: str) -> None:
        self.chosen[key] = value
        self.chose.emit(key, value)
        self._apply()

    @property
    def squares(self) -> bool:
        return self.chosen["nodes"] == "squares"

    @property
    def code_language(self) -> CodeLanguage:
        return CodeLanguage(self.chosen["code-language"])

    @property
    def text_size(self) -> float:
        return _TEXT_SIZES[self.chosen["text"]]

    def zoom(self, widget: QWidget) -> float:
        """How much larger than usual the text of explanations is, in this widget's window."""
        return self.text_size * growth(widget)

    def scene(self, tree: Tree, names: Names, trace: Trace | None = None, number: int = 0) -> Scene:
        return Scene(tree, names, self.theme, self.say, trace, number, squares=self.squares, is_on_screen=True)

    def _apply(self) -> None:
        code, hints = self.chosen["language"], QApplication.styleHints()
        if code == "system":  # Apps started from the macOS Finder get no locale variables, so Qt is asked.
            code = first_supported(QLocale.system().uiLanguages())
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


class _Translation(QObject):
    """It is the widget's child, so that it stops following the language when the widget goes."""

    def __init__(self, widget: QWidget, appearance: Appearance, properties: Mapping[str, object]) -> None:
        super().__init__(widget)
        self._widget, self._appearance, self._properties = widget, appearance, properties

    def apply(self) -> None:
        for name, words in self._properties.items():
            self._widget.setProperty(name, self._appearance.say(words))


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
