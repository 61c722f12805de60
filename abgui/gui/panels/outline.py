"""The tree as an outline. A painted canvas is invisible to screen readers; this is not."""

from collections.abc import Callable
from typing import Any, overload

from PySide6.QtCore import (
    QAbstractItemModel,
    QItemSelection,
    QItemSelectionModel,
    QModelIndex,
    QObject,
    QPoint,
    Qt,
    Signal,
)
from PySide6.QtGui import QColor, QContextMenuEvent, QKeyEvent, QShowEvent
from PySide6.QtWidgets import QTreeView

from abgui.drawing.scene import Scene
from abgui.gui.document.playback import Playback
from abgui.gui.panels.step_list import Index
from abgui.gui.widgets.controls import set_role
from abgui.support.message import excerpt, formula, msg
from abgui.tree import NodePath

_TOP = QModelIndex()
_ROWS_AT_A_TIME = 200
_OPEN_AT_FIRST = 150  # nodes
_MOST_HIGHLIGHTED = 1000  # Qt compares every selected row with every other.
_LONGEST_NAME = 100  # characters
Role = Qt.ItemDataRole


class _Nodes(QAbstractItemModel):
    """A row is made when it is first asked for, and a node with very many children lists them as you scroll."""

    def __init__(self, view: QTreeView, scene: Callable[[], Scene]) -> None:
        super().__init__(view)
        self._current_scene = scene
        self.reload()

    def reload(self) -> None:
        self.beginResetModel()
        self._scene = self._current_scene()
        self.paths: list[NodePath] = []
        self._ids: dict[NodePath, int] = {}
        self._listed: dict[NodePath, int] = {}
        self.endResetModel()

    def follow_step(self) -> None:
        self._scene = self._current_scene()

    def path_of(self, index: Index) -> NodePath:
        return self.paths[index.internalId()]

    def index_of(self, path: NodePath) -> QModelIndex:
        if path not in self._ids:
            self._ids[path] = len(self.paths)
            self.paths.append(path)
        return self.createIndex(path[-1] if path else 0, 0, self._ids[path])

    def list_down_to(self, path: NodePath) -> None:
        for depth, rank in enumerate(path):
            self._list(path[:depth], rank + 1)

    def _list(self, path: NodePath, count: int) -> None:
        parent = self.index_of(path)
        listed, count = self.rowCount(parent), min(count, len(self._scene.tree[path].children))
        if count > listed:
            self.beginInsertRows(parent, listed, count - 1)
            self._listed[path] = count
            self.endInsertRows()

    def index(self, row: int, column: int, parent: Index = _TOP) -> QModelIndex:
        if column or not 0 <= row < self.rowCount(parent):
            return _TOP
        return self.index_of((*self.path_of(parent), row) if parent.isValid() else ())

    @overload
    def parent(self, /) -> QObject: ...
    @overload
    def parent(self, child: Index, /) -> QModelIndex: ...
    def parent(self, child: Index | None = None, /) -> Any:
        if child is None:
            return super().parent()
        path = self.path_of(child) if child.isValid() else ()
        return self.index_of(path[:-1]) if path else _TOP

    def rowCount(self, parent: Index = _TOP) -> int:
        if not parent.isValid():
            return 1
        path = self.path_of(parent)
        return min(len(self._scene.tree[path].children), self._listed.get(path, _ROWS_AT_A_TIME))

    def columnCount(self, parent: Index = _TOP) -> int:
        return 1

    def canFetchMore(self, parent: Index) -> bool:
        return parent.isValid() and self.rowCount(parent) < len(self._scene.tree[self.path_of(parent)].children)

    def fetchMore(self, parent: Index) -> None:
        self._list(self.path_of(parent), self.rowCount(parent) + _ROWS_AT_A_TIME)

    def data(self, index: Index, role: int = Role.DisplayRole) -> object:
        scene, path = self._scene, self.path_of(index)
        if role == Role.DisplayRole:
            state = scene.in_brief(path)
            name = excerpt(scene.names.shown(path), _LONGEST_NAME)
            return scene.say(formula("{name}   {state}", name=name, state=state))
        if role == Role.AccessibleTextRole:
            return scene.say(scene.about(path))
        if role == Role.ForegroundRole and scene.tree[path].children:
            return QColor(scene.theme.of(scene.tree.turn(path)))
        if role == Role.BackgroundRole and scene.number and scene.place == path:
            return QColor(scene.theme.halo_wash)
        return None


class Outline(QTreeView):
    menu_wanted = Signal(str, QPoint)  # which menu, and where

    def __init__(self, playback: Playback, starts_typing: Callable[[QKeyEvent], bool]) -> None:
        """`starts_typing` is offered each key first, and says whether it began an edit."""
        super().__init__(headerHidden=True, uniformRowHeights=True, indentation=16)

        set_role(self, "outline")
        self._document = playback.document
        playback.appearance.translated(self, accessibleName=msg("Outline"))
        self._starts_typing = starts_typing
        self.nodes = _Nodes(self, lambda: playback.scene)
        self._syncing = False
        self._open: set[NodePath] = set()
        self.setModel(self.nodes)
        self.setSelectionMode(QTreeView.SelectionMode.ExtendedSelection)
        self.expanded.connect(self._note_open)
        self.collapsed.connect(self._note_open)
        self.selectionModel().selectionChanged.connect(self._select_in_document)
        self._document.replaced.connect(self._open.clear)
        self._document.selected.connect(self._show_selection)
        playback.solved.connect(self._reload)
        playback.changed.connect(self._refresh)
        playback.appearance.changed.connect(self._refresh)

    def showEvent(self, event: QShowEvent) -> None:
        self._reload()
        self._show_selection()

    def _note_open(self, index: QModelIndex) -> None:
        if self.isExpanded(index):
            self._open.add(self.nodes.path_of(index))
        else:
            self._open.discard(self.nodes.path_of(index))

    def _reload(self) -> None:
        if not self.isVisible():
            return
        self._syncing = True
        self.nodes.reload()
        tree = self._document.tree
        if tree.root.size <= _OPEN_AT_FIRST:
            self.expandAll()
        else:
            for path in sorted(filter(tree.has, self._open | {()})):
                self.nodes.list_down_to(path)
                self.expand(self.nodes.index_of(path))
        self._syncing = False
        self._refresh()

    def _refresh(self) -> None:

        if self.isVisible():
            self.nodes.follow_step()
            self.viewport().update()

    def _show_selection(self) -> None:
        if self._syncing or not self.isVisible():
            return
        self._syncing = True
        chosen = QItemSelection()
        shown = self._document.selection
        if len(shown) > _MOST_HIGHLIGHTED:
            shown = tuple(sorted(shown)[:_MOST_HIGHLIGHTED])
        for path in shown:
            self.nodes.list_down_to(path)
            chosen.select(self.nodes.index_of(path), self.nodes.index_of(path))
        current = self.nodes.index_of(self._document.current if self._document.current in shown else shown[0])
        self.selectionModel().select(chosen, QItemSelectionModel.SelectionFlag.ClearAndSelect)
        self.selectionModel().setCurrentIndex(current, QItemSelectionModel.SelectionFlag.NoUpdate)
        self.scrollTo(current)
        self._syncing = False

    def _select_in_document(self) -> None:
        paths = [self.nodes.path_of(index) for index in self.selectedIndexes()]
        if paths and not self._syncing:
            current = self.nodes.path_of(self.currentIndex()) if self.currentIndex().isValid() else None
            self._syncing = True
            self._document.select(*sorted(paths, key=lambda path: path == current))
            self._syncing = False

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if not self._starts_typing(event):
            super().keyPressEvent(event)

    def contextMenuEvent(self, event: QContextMenuEvent) -> None:
        self.menu_wanted.emit("node", event.globalPos())
