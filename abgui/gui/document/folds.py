"""Which subtrees of the open tree are folded. It is no part of the tree, its file or its history."""

from PySide6.QtCore import QObject, Signal

from abgui.gui.document.document import Document
from abgui.tree import NodePath, Tree
from abgui.tree.edits import topmost
from abgui.tree.folding import fold_depth, folded, followed, for_a_screen, in_sight


class Folds(QObject):
    changed = Signal()

    def __init__(self, document: Document) -> None:
        super().__init__(document)
        self._document = document
        self._tree = document.tree
        self._paths: frozenset[NodePath] = frozenset()

        document.replaced.connect(self._forget)
        document.selected.connect(self._uncover_current)

    @property
    def paths(self) -> frozenset[NodePath]:
        self._catch_up()
        return self._paths

    @property
    def laid_out(self) -> Tree:
        return for_a_screen(folded(self._document.tree, self.paths))

    @property
    def can_fold_current(self) -> bool:
        tree, current = self._document.tree, self._document.current
        return bool(tree[current].children) and len(current) != fold_depth(tree)

    @property
    def current_is_folded(self) -> bool:
        return self._document.current in self.paths

    def is_folded(self, path: NodePath) -> bool:
        return path in self.paths or len(path) == fold_depth(self._document.tree)

    def in_sight(self, path: NodePath) -> NodePath:
        return in_sight(self._document.tree, path, self.paths)

    def toggle_selected(self) -> None:
        document = self._document
        if self.current_is_folded:
            self._change(self.paths - set(document.selection))
            return
        tops = [path for path in topmost(document.selection) if document.tree[path].children]
        document.select(*tops)
        self._change(self.paths | set(tops))

    def unfold(self, path: NodePath) -> None:
        self._change(self.paths - {path})

    def unfold_all(self) -> None:
        self._change(frozenset())

    def _catch_up(self) -> None:
        """Move the folds along with an edit. It is done on demand, since others may hear of the edit first."""
        tree = self._document.tree
        if tree is not self._tree:
            self._paths = followed(self._paths, self._tree, tree)
            self._tree = tree

    def _change(self, paths: frozenset[NodePath]) -> None:
        if paths != self.paths:
            self._paths = paths
            self.changed.emit()

    def _forget(self) -> None:
        self._paths = frozenset()

    def _uncover_current(self) -> None:
        """Keys must never act on a node that cannot be seen."""
        document = self._document
        depth = fold_depth(document.tree)
        if depth and any(len(path) > depth for path in document.selection):
            document.select(*dict.fromkeys(path[:depth] for path in document.selection))
        current = document.current
        self._change(self.paths - {current[:depth] for depth in range(len(current))})
