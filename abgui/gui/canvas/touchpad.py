"""Tells two fingers on a touchpad from a mouse wheel. Each system gives it away differently."""

from PySide6.QtCore import Qt
from PySide6.QtGui import QGuiApplication, QInputDevice, QWheelEvent

_NOTCH = 120  # A wheel turns by multiples of this.
_PAUSE_MILLISECONDS = 300


class Touchpad:
    def __init__(self) -> None:
        self.system = QGuiApplication.platformName()
        self._last_seen: int | None = None

    def sent(self, event: QWheelEvent) -> bool:
        if self.system == "xcb":
            return event.deviceType() == QInputDevice.DeviceType.TouchPad
        if self.system == "windows":
            return self._moves_finely(event)
        # Wayland has one device for both. There and on macOS, only fingers have a beginning and an end.
        return event.phase() != Qt.ScrollPhase.NoScrollPhase

    def _moves_finely(self, event: QWheelEvent) -> bool:
        """Windows calls both a mouse. A whole notch in the middle of a swipe is still part of the swipe."""
        turn, now = event.angleDelta(), event.timestamp()
        in_a_swipe = self._last_seen is not None and 0 <= now - self._last_seen < _PAUSE_MILLISECONDS
        if not (in_a_swipe or turn.x() % _NOTCH or turn.y() % _NOTCH):
            return False
        self._last_seen = now
        return True
