"""Cut, copy and paste of subtrees, and paste of rows of values."""

from PySide6.QtCore import QMimeData
from PySide6.QtWidgets import QApplication

from abgui.core import edits
from abgui.core.message import Refusal, msg
from abgui.core.tree import Node, Tree
from abgui.formats.rows import parse_row
from abgui.formats.tree_reader import read_tree
from abgui.formats.tree_writer import write_tree
from abgui.gui.busy import Busy
from abgui.gui.document import Document
from abgui.gui.editor import Editor
from abgui.gui.preferences import Preferences

# A tree file for each copied subtree, with a zero byte between them.
_SUBTREES = "application/x-abgui-subtrees"


class Clipboard:
    def __init__(self, document: Document, editor: Editor, preferences: Preferences, busy: Busy) -> None:
        self._busy = busy
        self._document, self._editor, self._preferences = document, editor, preferences

    def copy(self) -> None:
        tree = self._document.tree
        files = [
            write_tree(Tree(tree[path], (tree.level(len(path)),))) for path in edits.topmost(self._document.selection)
        ]
        content = QMimeData()
        content.setData(_SUBTREES, b"\0".join(files))
        content.setText(b"".join(files).decode())
        QApplication.clipboard().setMimeData(content)

    def cut(self) -> None:
        self.copy()
        self._editor.delete(msg("Cut"))

    def paste(self) -> None:
        content = QApplication.clipboard().mimeData()
        try:
            if content and content.hasFormat(_SUBTREES):
                self._paste_nodes([read_tree(file).root for file in bytes(content.data(_SUBTREES).data()).split(b"\0")])
            else:
                self._paste_text(content.text() if content else "")
        except Refusal as refusal:
            self._editor.refused.emit(msg("Nothing was pasted. {cause}", cause=refusal.message))

    def _paste_text(self, text: str) -> None:
        values = parse_row(text, decimal_comma=self._preferences.say.has_decimal_comma)
        if not values:
            raise Refusal(msg("The clipboard holds no tree and no values."))
        self._editor.fill_from(self._document.current, values)

    def _paste_nodes(self, nodes: list[Node]) -> None:
        path = self._document.current
        landed = edits.grafted_paths(self._document.tree, path, len(nodes))
        self._editor.apply(msg("Paste"), lambda tree: edits.graft(tree, path, nodes), landed)
