"""Typing a value or a name on the current node, with a bad one explained right there."""

import re
from collections.abc import Callable

from PySide6.QtCore import QEvent, QPoint, Qt
from PySide6.QtGui import QFocusEvent, QKeyEvent
from PySide6.QtWidgets import QWidget

from abgui.drawing.layout import LEAF_SIZE
from abgui.formats.rows import parse_payoff_row, parse_row
from abgui.gui.canvas.view import TreeView
from abgui.gui.document.editor import Editor
from abgui.gui.widgets.controls import LineEdit, plain_label, set_role
from abgui.support.message import Message, Refusal, msg
from abgui.tree import NodePath
from abgui.tree.probabilities import parse_probabilities, probability_at
from abgui.tree.values import parse_value

# Takes the text and whether Enter ended it. It raises Refusal, or gives False, to keep the field open.
Commit = Callable[[str, bool], bool]
# With any modifier, these are for the text. Otherwise Ctrl+Backspace would delete the node instead of a word.
_ERASING = (Qt.Key.Key_Backspace, Qt.Key.Key_Delete)
_KINDS = {"~": True, "≈": True, "=": False}  # Whether each makes an estimate.
_STARTS_A_VALUE = {*"0123456789+-−.,∞", *_KINDS}
_BETWEEN_VALUES = re.compile(r"[\s;]")


class NodeEntry(LineEdit):
    def __init__(self, view: TreeView) -> None:
        super().__init__(view)
        self._view = view
        self._path: NodePath = ()
        self._commit: Commit | None = None
        self._on_edge = False
        self._came_from: QWidget | None = None
        self.error = plain_label(role="bubble-error", wrap=True, parent=view)
        self.setAlignment(Qt.AlignmentFlag.AlignCenter)
        self.hide()
        self.error.hide()
        self.textEdited.connect(self._edited)
        view.view_moved.connect(self._place)
        view.document.changed.connect(self.cancel)

    def begin(
        self, path: NodePath, purpose: Message, text: str, commit: Commit, hint: str = "", *, on_edge: bool = False
    ) -> None:
        self._view.reveal(path, enlarge=True)
        self._path = path
        self._commit = commit
        self._on_edge = on_edge
        self._came_from = self.window().focusWidget() if self.isHidden() else self._came_from
        self.setAccessibleName(self._view.appearance.say(purpose))
        self.setPlaceholderText(hint)
        self.setText(text)
        self._edited()
        self.show()
        self.setFocus()
        self.selectAll()

    def finish(self, *, by_enter: bool = False) -> bool:
        """Commit whatever is being typed. False if it has to be put right first."""
        commit, self._commit = self._commit, None  # A dialog may take the focus meanwhile.
        if commit is None:
            return True
        try:
            accepted = commit(self.text().strip(), by_enter)
        except Refusal as refusal:
            self._explain(refusal.message)
            accepted = False
        if accepted:
            self.cancel()
        else:
            self._commit = commit
            self.setFocus()
        return accepted

    def cancel(self) -> None:
        self._commit = None
        self.error.hide()
        if not self.isHidden():
            if self.window().focusWidget() is self:
                (self._came_from or self._view).setFocus()
            self.hide()

    def _edited(self) -> None:
        self.error.hide()
        set_role(self, "entry")
        self._place()

    def _explain(self, cause: Message) -> None:
        self.error.setText(self._view.appearance.say(msg("{cause} Esc cancels.", cause=cause)))
        self.setAccessibleDescription(self.error.text())
        set_role(self, "entry-error")
        self.error.show()
        self._place(anyway=True)

    def _place(self, *, anyway: bool = False) -> None:
        view = self._view
        if not (self._commit or anyway) or not view.document.tree.has(self._path):
            return
        place = view.place_of(self._path)
        self.ensurePolished()
        width = min(max(72, self.fontMetrics().horizontalAdvance(self.text()[:1000]) + 34), view.width())
        height = max(40, round(LEAF_SIZE * place.scale) + 4)
        self.resize(width, height)
        y = place.y - 54 * place.scale if self._on_edge else place.y
        self.move(self._inside(place.x - width / 2, y - height / 2, width, height))
        bubble = min(300, view.width())
        self.error.resize(bubble, self.error.heightForWidth(bubble))
        above = self.y() - self.error.height() - 6
        top = above if above >= 0 else self.geometry().bottom() + 6
        self.error.move(self._inside(place.x - bubble / 2, top, bubble, self.error.height()))

    def _inside(self, left: float, top: float, width: int, height: int) -> QPoint:
        view = self._view
        return QPoint(round(min(max(left, 0), view.width() - width)), round(min(max(top, 0), view.height() - height)))

    def event(self, event: QEvent) -> bool:
        if isinstance(event, QKeyEvent) and event.type() == QEvent.Type.KeyPress and event.key() == Qt.Key.Key_Tab:
            self.finish(by_enter=True)
            return True
        if isinstance(event, QKeyEvent) and event.type() == QEvent.Type.ShortcutOverride and event.key() in _ERASING:
            event.accept()
            return True
        return super().event(event)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() in (Qt.Key.Key_Return, Qt.Key.Key_Enter):
            self.finish(by_enter=True)
        elif event.key() == Qt.Key.Key_Escape:
            self.cancel()
        else:
            super().keyPressEvent(event)
        event.accept()

    def focusOutEvent(self, event: QFocusEvent) -> None:
        super().focusOutEvent(event)
        if event.reason() not in (Qt.FocusReason.PopupFocusReason, Qt.FocusReason.ActiveWindowFocusReason):
            self.finish()


class Typing:
    def __init__(self, view: TreeView, editor: Editor, entry: NodeEntry) -> None:
        self._view = view
        self._editor = editor
        self._entry = entry
        self._goes_on_weighing = False  # Enter has left a probability, so the next number typed is one too.
        view.document.selected.connect(self._stop_weighing)

    def _stop_weighing(self) -> None:
        self._goes_on_weighing = False

    def edit_value(self, first_key: str = "") -> None:
        """On a leaf, ~ before the number makes it an estimate, and = a true value. Otherwise it keeps its kind."""
        path, say = self._view.document.current, self._view.appearance.say
        node = self._view.document.tree[path]
        if self._view.document.tree.players:
            self._edit_payoffs(first_key)
            return
        is_estimate = bool(node.children) or node.estimate is not None

        def commit(text: str, by_enter: bool) -> bool:
            sign, text = (text[0], text[1:].strip()) if text[:1] in _KINDS else ("", text)
            if sign == "=" and node.children:
                raise Refusal(msg("Only leaves take a true value. Without =, this will be an estimate."))
            is_row = _BETWEEN_VALUES.search(text) and not sign
            values = parse_row(text, decimal_comma=say.has_decimal_comma) if is_row else []
            if len(values) > 1:
                fill = self._editor.estimate_from if node.children else self._editor.fill_from
                return fill(path, values)
            set_it = self._editor.set_estimate if _KINDS.get(sign, is_estimate) else self._editor.set_value
            return set_it(path, parse_value(text) if text else None, advance=by_enter)

        number = node.estimate if is_estimate else node.value
        now = "" if number is None else say.typed(number)
        purpose = msg("Estimate") if is_estimate else msg("Value")
        self._entry.begin(path, purpose, first_key or now, commit, "≈" if is_estimate else "")
        if first_key:
            self._entry.end(False)

    def _edit_payoffs(self, first_key: str) -> None:
        tree, path, say = self._view.document.tree, self._view.document.current, self._view.appearance.say
        if tree[path].children:
            self._editor.host.tell(msg("Only leaves take payoffs."))
            return

        def commit(text: str, by_enter: bool) -> bool:
            if rows := parse_payoff_row(text, len(tree.players), decimal_comma=say.has_decimal_comma):
                return self._editor.fill_payoffs_from(path, rows, advance=by_enter or len(rows) > 1)
            return self._editor.set_value(path, None, advance=by_enter)

        self._entry.begin(path, msg("Payoffs"), first_key or " ".join(map(say.typed, tree[path].payoffs)), commit)
        if first_key:
            self._entry.end(False)

    def edit_name(self) -> None:
        path = self._view.document.current
        name, shown = self._view.document.tree[path].name, self._view.playback.names.shown(path)
        self._entry.begin(path, msg("Name"), name, lambda text, _: self._editor.rename(path, text), shown)

    def edit_move(self) -> None:
        path = self._view.document.current
        move = self._view.document.tree[path].move
        self._entry.begin(
            path, msg("Move label"), move, lambda text, _: self._editor.label_move(path, text), on_edge=True
        )

    def edit_probability(self, first_key: str = "") -> None:
        """Type an outcome's probability, or a row for the next ones. An empty field restores its equal share."""
        tree, path, say = self._view.document.tree, self._view.document.current, self._view.appearance.say
        typed, share = tree[path].probability, probability_at(tree, path)
        assert share is not None

        def commit(text: str, by_enter: bool) -> bool:
            is_done = self._editor.set_probabilities(path, parse_probabilities(text) or [None], advance=by_enter)
            self._goes_on_weighing = is_done and by_enter
            return is_done

        now = "" if typed is None else say.typed(typed)
        self._entry.begin(path, msg("Probability"), first_key or now, commit, say.typed(share), on_edge=True)
        if first_key:
            self._entry.end(False)

    def edit_current(self) -> None:
        tree, path = self._view.document.tree, self._view.document.current
        if tree.is_searched_as_leaf(path):
            self.edit_value()
        else:
            self.edit_name()

    def starts_with(self, event: QKeyEvent) -> bool:
        """Open the field on the current node if this key asks for it."""
        held = event.modifiers() & ~Qt.KeyboardModifier.KeypadModifier
        if self._view.is_locked:
            return False
        if event.key() in (Qt.Key.Key_Return, Qt.Key.Key_Enter) and not held:
            self.edit_current()
        elif event.text() == "(" and self._view.document.tree.players:
            self.edit_value("(")
        elif event.text() in _STARTS_A_VALUE and held != Qt.KeyboardModifier.ControlModifier:
            edit = self.edit_probability if self._goes_on_weighing else self.edit_value
            edit(event.text())  # The text, not the key: AZERTY shifts its digits.
        else:
            return False
        return True
