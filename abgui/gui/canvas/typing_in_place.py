"""What can be typed on the current node, and the edit that each makes."""

import re

from PySide6.QtGui import QKeyEvent

from abgui.drawing.painter import Qt
from abgui.formats.rows import parse_row
from abgui.gui.canvas.entry import Entry
from abgui.gui.canvas.view import TreeView
from abgui.gui.document.editor import Editor
from abgui.support.message import Refusal, msg
from abgui.tree.probabilities import parse_probabilities, probability_at
from abgui.tree.values import parse_value

_KINDS = {"~": True, "≈": True, "=": False}  # Whether each makes an estimate.
_STARTS_A_VALUE = {*"0123456789+-−.,∞", *_KINDS}
_BETWEEN_VALUES = re.compile(r"[\s;]")


class Typing:
    def __init__(self, view: TreeView, editor: Editor, entry: Entry) -> None:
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
        is_estimate = bool(node.children) or node.estimate is not None

        def commit(text: str, by_enter: bool) -> bool:
            sign, text = (text[0], text[1:].strip()) if text[:1] in _KINDS else ("", text)
            if sign == "=" and node.children:
                raise Refusal(msg("Only leaves take a true value. Without =, this will be an estimate."))
            is_row = _BETWEEN_VALUES.search(text) and not sign
            values = parse_row(text, decimal_comma=say.has_decimal_comma) if is_row else []
            if len(values) > 1:
                return (
                    self._editor.estimate_from(path, values) if node.children else self._editor.fill_from(path, values)
                )
            set_it = self._editor.set_estimate if _KINDS.get(sign, is_estimate) else self._editor.set_value
            return set_it(path, parse_value(text) if text else None, advance=by_enter)

        number = node.estimate if is_estimate else node.value
        now = "" if number is None else say.typed(number)
        purpose = msg("Estimate") if is_estimate else msg("Value")
        self._entry.begin(path, purpose, first_key or now, commit, "≈" if is_estimate else "")
        if first_key:
            self._entry.end(False)

    def edit_name(self) -> None:
        path = self._view.document.current
        name, shown = self._view.document.tree[path].name, self._view.playback.names.shown(path)
        self._entry.begin(path, msg("Name"), name, lambda text, _: self._editor.rename(path, text), shown)

    def edit_move(self) -> None:
        path = self._view.document.current
        self._entry.begin(
            path,
            msg("Move label"),
            self._view.document.tree[path].move,
            lambda text, _: self._editor.label_move(path, text),
            on_edge=True,
        )

    def edit_probability(self, first_key: str = "") -> None:
        """A row of them goes on to the next outcomes. An empty field gives the edge its equal share again."""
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
        elif event.text() in _STARTS_A_VALUE and held != Qt.KeyboardModifier.ControlModifier:
            edit = self.edit_probability if self._goes_on_weighing else self.edit_value
            edit(event.text())  # The text, not the key: AZERTY shifts its digits.
        else:
            return False
        return True
