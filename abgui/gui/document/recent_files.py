"""The files that were last opened or saved."""

from pathlib import Path

from PySide6.QtCore import QSettings

_MOST_KEPT = 8


class RecentFiles:
    def __init__(self, store: QSettings) -> None:
        self._store = store

    @property
    def paths(self) -> list[Path]:
        """The latest first."""
        stored = self._store.value("recent", [])
        names = stored if isinstance(stored, list) else [stored]
        return [Path(name) for name in names if isinstance(name, str)]

    def remember(self, path: Path) -> None:
        paths = [path, *(other for other in self.paths if other != path)]
        self._store.setValue("recent", [str(each) for each in paths[:_MOST_KEPT]])
