"""What differs on a Mac, a laptop or a touchpad, as far as it can be tried without one."""

import re

import pytest
from PySide6.QtCore import QPoint, QPointF, Qt
from PySide6.QtGui import QAction, QInputDevice, QKeySequence, QPointingDevice, QWheelEvent
from PySide6.QtWidgets import QApplication

from tests.support.catalogue import source_messages

Phase, Device = Qt.ScrollPhase, QInputDevice.DeviceType


def test_only_quit_and_about_go_to_the_macos_application_menu(user):
    def entries(menu):
        for action in menu.actions():
            if not action.isSeparator():
                yield action
                yield from entries(action.menu()) if action.menu() else ()

    user.menu("View", "Language", "Français")
    roles = {action.text(): action.menuRole() for action in entries(user.window.menuBar())}
    assert roles["Quitter la présentation"] == QAction.MenuRole.NoRole
    assert {text: role.name for text, role in roles.items() if role != QAction.MenuRole.NoRole} == {
        "Quitter": "QuitRole",
        "À propos d’abgui": "AboutRole",
    }


def test_no_message_spells_a_modifier_key_itself():
    assert [text for text in source_messages() if re.search(r"Ctrl|Shift|Alt\+", text)] == []


def test_every_action_has_a_key_that_a_laptop_has(user):
    for name, action in user.window.commands.named.items():
        keys = [key.toString() for key in action.shortcuts()]
        assert not keys or not all(re.search(r"Pg|Home|End$|Del|Ins|Enter", key) for key in keys), name


def test_stepping_and_deleting_on_a_laptop(user):
    numbers = []
    for keys in ("Space Space Shift+Space", "Alt+Right Alt+Right", "Alt+Down Alt+Left", "Alt+Up"):
        user.press(keys)
        numbers.append(user.playback.number)
    assert numbers == [1, 12, 18, 0]
    user.press("Down Ctrl+Backspace")
    assert len(user.values) == 2


@pytest.mark.parametrize(
    ("system", "device", "phase", "turns", "zooms"),
    [
        ("xcb", Device.Mouse, Phase.NoScrollPhase, [15], True),
        ("xcb", Device.TouchPad, Phase.NoScrollPhase, [120], False),
        ("wayland", Device.TouchPad, Phase.NoScrollPhase, [120], True),
        ("wayland", Device.TouchPad, Phase.ScrollUpdate, [24], False),
        ("cocoa", Device.Mouse, Phase.ScrollMomentum, [24], False),
        ("windows", Device.Mouse, Phase.NoScrollPhase, [120, 240], True),
        ("windows", Device.Mouse, Phase.NoScrollPhase, [37, 120], False),
    ],
)
def test_a_wheel_zooms_and_two_fingers_pan(user, system, device, phase, turns, zooms):
    user.canvas.touchpad.system = system
    pointer = QPointingDevice(
        "test", 1, device, QPointingDevice.PointerType.Generic, QInputDevice.Capability.Scroll, 1, 3
    )
    before, at = user.canvas.tree_layout, QPointF(300, 200)
    for turn in turns:
        unpressed = Qt.MouseButton.NoButton, Qt.KeyboardModifier.NoModifier
        event = QWheelEvent(
            at,
            at,
            QPoint(),
            QPoint(0, turn),
            *unpressed,
            phase,
            False,
            Qt.MouseEventSource.MouseEventNotSynthesized,
            pointer,
        )
        QApplication.sendEvent(user.canvas, event)
    after = user.canvas.tree_layout
    assert (after.zoom != before.zoom, after != before) == (zooms, True)


def test_in_a_field_the_keys_that_delete_a_word_leave_the_tree_alone(user):
    before = user.values
    user.press("Down F2")
    user.type("one two three")
    user.press("Ctrl+Backspace Ctrl+Shift+Backspace Shift+Space Ctrl+Delete")
    assert (user.values, user.canvas.entry.isVisible(), user.playback.number) == (before, True, 0)


def test_the_keys_that_the_hint_names_do_what_it_says(user):
    user.press("Ctrl+N")
    for_child, for_sibling = re.search(r"(\S+) adds a child and (\S+) a sibling", user.explanation).groups()
    for name in (for_child, for_sibling):
        user.press(QKeySequence.fromString(name, QKeySequence.SequenceFormat.NativeText).toString())
    assert user.values == [None, None]
