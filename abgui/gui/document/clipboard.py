"""Cut, copy and paste of subtrees, and paste of typed trees and rows of values."""

import re
from dataclasses import dataclass, replace

from PySide6.QtCore import QMimeData
from PySide6.QtWidgets import QApplication

from abgui.explain.description import understood
from abgui.formats.reading import read_text
from abgui.formats.rows import A_TUPLE, parse_payoff_row, parse_row
from abgui.formats.tree_reader import read_tree
from abgui.formats.tree_writer import write_tree
from abgui.gui.document.document import Document
from abgui.gui.document.editor import Editor
from abgui.gui.document.files import ReadAsking
from abgui.gui.widgets.host import Host
from abgui.support.message import Refusal, msg
from abgui.tree import Settings, Tree, edits
from abgui.tree.bulk_edits import as_placed

# A tree file for each copied subtree, with a zero byte between them.
_SUBTREES = "application/x-abgui-subtrees"
_ROW = re.compile(r"(?:[-+−–∞0-9.,;/\s]++|inf(?:inity|ini)?|(?<=[0-9])e)++", re.IGNORECASE)
_NAMES_PLAYERS = re.compile("(?i)players|joueurs")


@dataclass
class Clipboard:
    host: Host
    document: Document
    editor: Editor
    read_asking: ReadAsking

    def copy(self) -> bool:
        tree, subtrees = self.document.tree, []
        for path in edits.topmost(self.document.selection):
            levels = tree.levels_from(len(path)) if tree.has_chance else (tree.turn_on(len(path)),)
            subtrees.append(Tree(tree[path], levels, game=tree.game, players=tree.players))
        try:
            files = self.host.busy.run(msg("Copy"), lambda: [write_tree(subtree) for subtree in subtrees])
        except Refusal as refusal:
            self.host.tell(refusal.message)
            return False
        if files:
            content = QMimeData()
            content.setData(_SUBTREES, b"\0".join(files))
            content.setText(b"".join(files).decode())
            QApplication.clipboard().setMimeData(content)
        return bool(files)

    def cut(self) -> None:
        if self.copy():
            self.editor.delete(msg("Cut"))

    def paste(self, *, whole: bool = False) -> None:
        """Paste onto the current node or, if `whole` or the document is empty, as the whole tree with its players."""
        root, content = self.document.tree.root, QApplication.clipboard().mimeData()
        whole = whole or root.size == root.empty
        try:
            if content and content.hasFormat(_SUBTREES):
                files = bytes(content.data(_SUBTREES).data()).split(b"\0")
                if subtrees := self.host.busy.run(msg("Paste"), lambda: [read_tree(file) for file in files]):
                    self._paste_trees(subtrees, whole)
            else:
                self._paste_text(content.text() if content else "", whole)
        except Refusal as refusal:
            self.host.tell(msg("Nothing was pasted. {cause}", cause=refusal.message))

    def _paste_text(self, text: str, whole: bool) -> None:
        if not text.strip():
            raise Refusal(msg("The clipboard holds no tree and no values."))
        players, has_decimal_comma = len(self.document.tree.players), self.host.say.has_decimal_comma
        if players and self.document.tree.root.children and _ROW.fullmatch(A_TUPLE.sub(" ", text)):
            rows = parse_payoff_row(text, players, decimal_comma=has_decimal_comma)
            self.editor.fill_payoffs_from(self.document.current, rows)
            return
        if players and A_TUPLE.search(text) and not _NAMES_PLAYERS.search(text):
            text = f"{text}\nplayers = {players}"
        if not whole and _ROW.fullmatch(text):
            if values := self.host.busy.run(msg("Paste"), lambda: parse_row(text, decimal_comma=has_decimal_comma)):
                self.editor.fill_from(self.document.current, values)
            return
        reading = self.read_asking(msg("Paste"), lambda: read_text(text))
        if reading is None or not self._paste_trees([reading.tree], whole) or reading.syntax is None:
            return
        # On a node, the players may be those of the levels that it lands on.
        landed = edits.make_root(self.document.tree, self.document.current)
        self.host.tell(understood(landed, reading.syntax))

    def _paste_trees(self, trees: list[Tree], whole: bool) -> bool:
        return self._paste_whole(trees[0]) if whole and len(trees) == 1 else self._paste_nodes(trees)

    def _paste_whole(self, pasted: Tree) -> bool:
        """Text says nothing of the conventions or notes, so the document keeps its own where the text has none."""
        now = self.document.tree
        is_the_users = self.document.origin is not None or self.document.is_modified
        if not is_the_users:  # An example's words and range go with its tree.
            now = Tree(settings=replace(now.settings, range=None, window=None))
        settings = replace(now.settings, depth=None) if pasted.settings == Settings() else pasted.settings
        tree = replace(pasted, settings=settings, title=pasted.title or now.title, notes=pasted.notes or now.notes)
        if len(now.players) == len(tree.players) and tree.players[:1] == ("P1",):  # The text has only counted them.
            tree = replace(tree, players=now.players)
        return self.editor.apply(msg("Paste"), lambda _: tree, [()])

    def _paste_nodes(self, subtrees: list[Tree]) -> bool:
        path, players = self.document.current, len(self.document.tree.players)
        if any(len(subtree.players) != players for subtree in subtrees):
            raise Refusal(msg("Those nodes have other players than this tree. Paste them as the whole tree instead."))
        landed = edits.grafted_paths(self.document.tree, path, len(subtrees))
        nodes = [as_placed(subtree, self.document.tree, len(landed[0])) for subtree in subtrees]
        return self.editor.apply(msg("Paste"), lambda tree: edits.graft(tree, path, nodes), landed)
