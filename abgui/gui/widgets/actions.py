"""Turns the table of actions into menus, keys and buttons, and keeps them up to date."""

import sys
from collections.abc import Callable, Iterator, Sequence
from functools import partial
from typing import NamedTuple

from PySide6.QtCore import QEvent, QObject, QPoint, Qt
from PySide6.QtGui import QAction, QActionGroup, QKeySequence
from PySide6.QtWidgets import QApplication, QMainWindow, QMenu, QMenuBar, QWidget

from abgui.gui.widgets.controls import menu_text
from abgui.gui.widgets.preferences import Appearance
from abgui.gui.widgets.style import icon
from abgui.gui.widgets.waiting_input import waiting_input
from abgui.support.message import Message

Standard = QKeySequence.StandardKey
Role = QAction.MenuRole
Key = str | Standard
REDO_KEYS = ("Ctrl+Shift+Z", "Ctrl+Y")
_ON_A_MAC = sys.platform == "darwin"


def key_name(keys: Key) -> str:
    """A key as menus write it: Ctrl+T is ⌘T on a Mac, and Shift is Maj in French."""
    return QKeySequence(keys).toString(QKeySequence.SequenceFormat.NativeText)


def with_enter(modifiers: str) -> list[str]:
    """Both Enter keys, with these modifiers. Menus name the keypad's: Qt's French for the other reads as Backspace."""
    return or_on_a_laptop(f"{modifiers}+Enter", f"{modifiers}+Return")


def or_on_a_laptop(usual: str, compact: str) -> list[str]:
    """Two keys for one action, with the one that menus name first. Most Macs lack the usual one."""
    return [compact, usual] if _ON_A_MAC else [usual, compact]


class Action(NamedTuple):
    name: str
    label: Message | str | Callable[[], Message | str]
    run: Callable[[], object]
    keys: Sequence[Key] = ()
    icon: str | Callable[[], str] = ""
    enabled: Callable[[], object] = lambda: True
    checked: Callable[[], bool] | None = None
    applies: Callable[[], bool] = lambda: True  # to the open tree. Otherwise it is out of sight.
    edits: bool = False  # Such an action is off while presenting.
    on_canvas: bool = False  # Its keys mean something else in other widgets.
    help_label: Message | None = None  # For a label that changes.
    role: Role = Role.NoRole  # Left to itself, macOS guesses one from the label.

    def current_label(self) -> Message | str:
        return self.label() if callable(self.label) else self.label


class Menu(NamedTuple):
    """A menu, in which None separates groups. Items given as a function are listed anew each time that it opens."""

    label: Message
    items: Sequence["Action | Menu | None"] | Callable[[], Sequence[Action]]
    one_of: bool = False
    name: str = ""
    enabled: Callable[[], object] = lambda: True
    edits: bool = False
    applies: Callable[[], bool] = lambda: True

    def actions(self) -> Iterator[Action]:
        for item in () if callable(self.items) else self.items:
            if item:
                yield from item.actions() if isinstance(item, Menu) else [item]


Item = Action | Menu | None


def _key_sequences(action: Action) -> list[QKeySequence]:
    sequences: list[QKeySequence] = []
    for key in action.keys:
        forms = [QKeySequence.fromString(key)] if isinstance(key, str) else QKeySequence.keyBindings(key)
        sequences += [form for form in forms if form not in sequences]
    return sequences


class _MenuBar(QMenuBar):
    def event(self, event: QEvent) -> bool:
        """An open menu passes Left and Right on to the bar, where the canvas's own keys must not take them."""
        if event.type() == QEvent.Type.ShortcutOverride and QApplication.activePopupWidget():
            event.accept()
            return True
        return super().event(event)


class Actions(QObject):
    def __init__(
        self,
        window: QMainWindow,
        canvas: QWidget,
        appearance: Appearance,
        menus: Sequence[Menu],
        ready: Callable[[], bool],
        is_locked: Callable[[], bool] = lambda: False,
    ) -> None:
        """`ready` is asked before any action runs, so that half-typed text is never left behind."""
        super().__init__(window)
        self._window = window
        self._canvas = canvas
        self._appearance = appearance
        self._ready = ready
        self._is_locked = is_locked
        self.is_suspended = False
        self.named: dict[str, QAction] = {}
        self._actions: dict[QAction, Action] = {}
        self._menus: dict[QMenu, Menu] = {}
        window.setMenuBar(_MenuBar())
        for menu in menus:
            window.menuBar().addMenu(self._menu(menu, window))
        appearance.follow(self._retranslate)

    def pop_up(self, names: str, at: QPoint) -> None:
        menu = QMenu(self._window)
        menu.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        for name in names.split():
            if name == "-":
                menu.addSeparator()
            else:
                menu.addAction(self.named[name])
        menu.popup(at)

    def _menu(self, menu: Menu, parent: QWidget) -> QMenu:
        widget = QMenu(parent)
        widget.menuAction().setMenuRole(Role.NoRole)
        self._menus[widget] = menu
        if menu.name:
            self.named[menu.name] = widget.menuAction()
        if callable(menu.items):
            widget.aboutToShow.connect(partial(self._refill, widget, menu.items))
            return widget
        group = QActionGroup(widget) if menu.one_of else None
        for item in menu.items:
            if item is None:
                widget.addSeparator()
            elif isinstance(item, Menu):
                widget.addMenu(self._menu(item, widget))
            else:
                action = self.named[item.name] = self._action(item, self)
                self._actions[action] = item
                widget.addAction(action)
                # On the window as well as in the menu, so that its keys work when the menu bar is hidden.
                owner = self._canvas if item.on_canvas else self._window
                owner.addAction(action)
                if group:
                    group.addAction(action)
        return widget

    def _refill(self, widget: QMenu, items: Callable[[], Sequence[Action]]) -> None:
        widget.clear()
        for item in items():
            action = self._action(item, widget)
            self._reword(action, item)
            action.setEnabled(bool(item.enabled()))
            widget.addAction(action)

    def _action(self, item: Action, parent: QObject) -> QAction:
        action = QAction(parent)
        action.setMenuRole(item.role)
        action.setShortcuts(_key_sequences(item))
        action.setCheckable(item.checked is not None)
        action.setIconVisibleInMenu(False)
        action.setShortcutVisibleInContextMenu(True)
        if item.on_canvas:
            action.setShortcutContext(Qt.ShortcutContext.WidgetShortcut)
        action.triggered.connect(lambda: waiting_input().when_free(self, partial(self._run, item)))
        return action

    def _run(self, item: Action) -> None:
        if self._ready() and self._is_open(item):
            item.run()
        self.refresh()

    def _retranslate(self) -> None:
        for widget, menu in self._menus.items():
            widget.setTitle(self._appearance.say(menu.label))
        for action, item in self._actions.items():
            self._reword(action, item)
        self.refresh()

    def _is_open(self, item: Action | Menu) -> bool:
        if self.is_suspended or (item.edits and self._is_locked()):
            return False
        return bool(item.enabled())

    def refresh(self) -> None:
        closed = {widget: not self._is_open(menu) for widget, menu in self._menus.items()}
        off = {item.name for widget, menu in self._menus.items() if closed[widget] for item in menu.actions()}
        for widget, is_closed in closed.items():
            widget.menuAction().setEnabled(not is_closed)
            widget.menuAction().setVisible(self._menus[widget].applies())
        for action, item in self._actions.items():
            action.setVisible(item.applies())
            action.setEnabled(item.name not in off and self._is_open(item))
            if item.checked:
                action.setChecked(item.checked())
            if callable(item.label):
                self._reword(action, item)

    def _reword(self, action: QAction, item: Action) -> None:
        theme = self._appearance.theme
        words = self._appearance.say(item.current_label())
        keys = action.shortcut().toString(QKeySequence.SequenceFormat.NativeText)
        action.setText(menu_text(words))
        action.setIconText(words.removesuffix("…"))
        action.setToolTip(f"{action.iconText()} ({keys})" if keys else action.iconText())
        if callable(item.icon):  # Only the run button's icon changes, and it sits on the accent colour.
            action.setIcon(icon(item.icon(), theme.paper))
        elif item.icon:
            action.setIcon(icon(item.icon, theme.ink, theme.faded))
