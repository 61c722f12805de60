"""The canvas: turns clicks and keys on the picture into selections and edits."""

from PySide6.QtCore import QEvent, QPoint, Qt, Signal
from PySide6.QtGui import QContextMenuEvent, QHelpEvent, QKeyEvent, QMouseEvent, QNativeGestureEvent
from PySide6.QtWidgets import QToolTip

from abgui.drawing.levels import GUTTER
from abgui.drawing.shapes import Point, Shape
from abgui.gui.canvas import gestures, marks
from abgui.gui.canvas.gestures import Chip, OnNode, Target, target_at
from abgui.gui.canvas.marks import Flag, SwapOffer, rearrangement
from abgui.gui.canvas.typing_in_place import NodeEntry, Typing
from abgui.gui.canvas.view import TreeView
from abgui.gui.document.editor import Editor
from abgui.gui.document.lookahead import looks_ahead
from abgui.gui.document.playback import Playback
from abgui.gui.widgets.actions import key_name, with_enter
from abgui.gui.widgets.controls import point_of, tooltip
from abgui.gui.widgets.host import Notice
from abgui.support.message import Message, msg
from abgui.tree import CHANCE, NodePath
from abgui.tree.navigation import first_on_level

_ADDS_TO_SELECTION = Qt.KeyboardModifier.ControlModifier | Qt.KeyboardModifier.ShiftModifier
# Some remotes send arrows instead of Page Down and Page Up.
_REMOTE = {Qt.Key.Key_Right: 1, Qt.Key.Key_Down: 1, Qt.Key.Key_Left: -1, Qt.Key.Key_Up: -1}


def _how_to_start() -> list[Message]:
    return [
        msg("Click + or press {keys} to add a child.", keys=key_name(with_enter("Ctrl")[0])),
        msg("Or press {keys} for a whole tree at once.", keys=key_name("Ctrl+T")),
    ]


class Canvas(TreeView):
    menu_wanted = Signal(str, QPoint)  # which menu, and where
    hover_changed = Signal()

    def __init__(self, playback: Playback, editor: Editor) -> None:
        super().__init__(playback)
        self._editor = editor
        self._gesture: gestures.Gesture | None = None
        self._pointer: Point | None = None
        self._highlighted: NodePath | None = None
        self._flags: dict[NodePath, Flag] = {}
        self._selection_is_fresh = True  # It is drawn fainter once stepping starts.
        self.entry = NodeEntry(self)
        self.notice = Notice(self, editor.host)
        self.typing = Typing(self, editor, self.entry)
        self.offer = SwapOffer(self, editor)
        self.has_leaf_panel = False  # True while a panel, such as What If, is about the selected leaf.
        self._held: gestures.HeldHandle | None = None
        self._moved: list[NodePath] = []
        self.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
        self.setMouseTracking(True)

        editor.rearranged.connect(self._show_what_moved)
        self.document.changed.connect(self._edited)
        self.document.forgot.connect(
            lambda: self.playback.host.tell(msg("To save memory, the oldest edits can no longer be undone."))
        )
        playback.moved.connect(self._stepped)
        self.document.selected.connect(self._selected)
        self.appearance.translated(self, accessibleName=msg("Game tree. F6 shows it as an outline."))

    @property
    def takes_selection(self) -> bool:
        """Whether a click selects even during a presentation: for a panel, or for playing on from a node."""
        return self.has_leaf_panel or looks_ahead(self.document)

    def _show_what_moved(self, paths: list[NodePath]) -> None:
        trace = self.playback.finished
        self._moved = paths
        self.playback.host.tell(
            rearrangement(self.playback.read_before_edit, len(trace.leaves_read) if trace else None)
        )
        self.update()

    def _edited(self) -> None:
        self._drop_gesture()
        self.notice.hide()
        self._held, self._moved, self._flags = None, [], {}

    def highlight(self, path: NodePath | None) -> None:
        self._highlighted = path
        self.update()

    def flag(self, flags: dict[NodePath, Flag]) -> None:
        self._flags = flags
        self.update()

    def hovered_node(self) -> NodePath | None:
        target = self._hovered()
        return target.path if isinstance(target, OnNode) and self.document.tree.has(target.path) else None

    def underlay(self) -> list[Shape]:
        paths = self.document.selection
        if self.is_locked and not (self.has_leaf_panel or (self.takes_selection and self.document.current)):
            paths = ()
        selected = filter(None, map(self.layers.spots.get, paths))
        return [marks.selection_mark(spot, self.appearance.theme, strong=self._selection_is_fresh) for spot in selected]

    def under_the_labels(self) -> list[Shape]:
        theme = self.appearance.theme
        return [marks.flag_ring(self.place_of(path), flag.is_right, theme) for path, flag in self._flags.items()]

    def overlay(self) -> list[Shape]:
        theme, tree, spots = self.appearance.theme, self.document.tree, self.layers.spots
        if self._gesture and self._gesture.is_drag:
            return self._gesture.preview()
        shapes = [marks.moved_mark(spots[path].place, theme) for path in self._moved if path in spots]
        if self._highlighted is not None and tree.has(self._highlighted):
            shapes.append(marks.ring(self.place_of(self._highlighted), theme.ink))
        for path, flag in self._flags.items():
            shapes += marks.flag_label(self.place_of(path), self.appearance.say(flag.words), flag.is_right, theme)
        if self.is_locked or not self.entry.isHidden():
            return shapes
        target, blank = self._hovered(), tree.root.size == tree.root.empty
        if blank and () in spots:
            lines = [self.appearance.say(line) for line in _how_to_start()]
            shapes += marks.first_steps(lines, spots[()].place, self.width() - GUTTER - 20, theme)
            target = target if isinstance(target, OnNode) else OnNode((), "near")
        if self._held:
            shapes += marks.held_plus(self._held.rect, self.place_of(self._held.path), theme)
        elif (
            isinstance(target, OnNode)
            and target.part != "probability"
            and (handle := gestures.handle_rect(spots[target.path]))
        ):
            shapes += marks.plus(handle, theme, lit=target.part == "handle")
        return shapes

    def _hovered(self) -> Target:
        if self._held:
            return OnNode(self._held.path, "handle")
        return target_at(self.layers, self._pointer) if self._pointer else None

    def _point_at(self, point: Point | None) -> None:
        self._pointer = point
        if self._held and not (point and self._held.rect.grown(4).contains(point)):
            self._held = None
            self.update()

    def _stepped(self) -> None:
        self.notice.hide()
        self._moved = []
        self._selection_is_fresh = False

    def _selected(self) -> None:
        self._selection_is_fresh = True

    def _drop_gesture(self) -> None:
        self._gesture = None
        self.unsetCursor()
        self.update()

    def mousePressEvent(self, event: QMouseEvent) -> None:
        point = point_of(event)
        self._point_at(point)
        self._drop_gesture()
        self.offer.withdraw()
        if not self.entry.finish():
            return
        target = self._hovered()
        on_node = isinstance(target, OnNode) and target.part != "near"
        adding = event.modifiers() & _ADDS_TO_SELECTION
        is_left = event.button() == Qt.MouseButton.LeftButton
        if is_left and isinstance(target, OnNode) and target.part == "fold":
            self.folds.unfold(target.path)
        elif is_left and self.is_locked and self.takes_selection and isinstance(target, OnNode) and on_node:
            self.document.select(target.path)
        elif event.button() == Qt.MouseButton.MiddleButton or self.is_locked:
            self._gesture = gestures.Pan(self, point)
        elif not is_left:
            return
        elif isinstance(target, Chip) and self._editor.can_flip(target.depth):
            self._editor.flip_level(target.depth)
        elif isinstance(target, Chip):
            self._level_menu(target.depth, event.globalPosition().toPoint())
        elif target and target.part == "probability":
            self.document.select(target.path)
            self.typing.edit_probability()
        elif target and on_node and adding:
            self.document.toggle_selected(target.path)
        elif target and on_node:
            self.document.select(target.path)
            gesture = gestures.Sprout if target.part == "handle" else gestures.Carry
            self._gesture = gesture(self, point, self._editor, target.path)
        elif adding:
            self._gesture = gestures.Lasso(self, point)
        else:
            self._gesture = gestures.Pan(self, point)

    def _level_menu(self, depth: int, at: QPoint) -> None:
        if len(self.document.current) != depth:
            self.document.select(first_on_level(self.document.tree, depth))
        self.menu_wanted.emit("level", at)

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        before = self._hovered()
        self._point_at(point_of(event))
        if self._gesture:
            self._gesture.move(point_of(event))
            if self._gesture.is_drag:
                self.setCursor(Qt.CursorShape.ClosedHandCursor)
                self.update()
        elif (target := self._hovered()) != before:
            on_a_button = isinstance(target, OnNode) and target.part in ("handle", "fold", "probability")
            is_clickable = (on_a_button or isinstance(target, Chip)) and not self.is_locked
            self.setCursor(Qt.CursorShape.PointingHandCursor if is_clickable else Qt.CursorShape.ArrowCursor)
            self.hover_changed.emit()
            self.update()

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        gesture, handle = self._gesture, self._handle_under_pointer()
        self._drop_gesture()
        if gesture:
            gesture.move(point_of(event))
            gesture.finish()
            if isinstance(gesture, gestures.Sprout) and not gesture.is_drag:
                self._held = handle

    def _handle_under_pointer(self) -> gestures.HeldHandle | None:
        target = self._hovered()
        if self._held or not (isinstance(target, OnNode) and target.part == "handle"):
            return self._held
        rect = gestures.handle_rect(self.layers.spots[target.path])
        return gestures.HeldHandle(target.path, rect) if rect else None

    def mouseDoubleClickEvent(self, event: QMouseEvent) -> None:
        self._point_at(point_of(event))
        target = self._hovered()
        on_node = isinstance(target, OnNode) and target.part in ("body", "name")
        on_node = on_node and not self.is_locked and not event.modifiers() & _ADDS_TO_SELECTION
        if not (on_node and event.button() == Qt.MouseButton.LeftButton and self.entry.isHidden()):
            self.mousePressEvent(event)
            return
        assert isinstance(target, OnNode)
        self.document.select(target.path)
        if target.part == "name":
            self.typing.edit_name()
        else:
            self.typing.edit_current()

    def leaveEvent(self, event: QEvent) -> None:
        self._point_at(None)
        self.hover_changed.emit()
        self.update()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() == Qt.Key.Key_Escape and self._gesture:
            self._drop_gesture()
        elif event.key() == Qt.Key.Key_Escape:
            self.offer.withdraw()
            self._moved = []
            self.document.select(self.document.current)
        elif self.is_locked and event.key() in _REMOTE:
            self.playback.go_to(self.playback.number + _REMOTE[Qt.Key(event.key())])
        elif event.text().isalpha() and not (self.is_locked or event.modifiers() & Qt.KeyboardModifier.AltModifier):
            self.playback.host.tell(msg("A value starts with a digit or a sign. To rename the node, press F2."))
        elif not self.typing.starts_with(event):
            super().keyPressEvent(event)

    def contextMenuEvent(self, event: QContextMenuEvent) -> None:
        if self.is_locked or not self.entry.finish():
            return
        if event.reason() == QContextMenuEvent.Reason.Keyboard:
            self.reveal(self.document.current)
            place = self.place_of(self.document.current)
            self.menu_wanted.emit("node", self.mapToGlobal(QPoint(round(place.x), round(place.y))))
            return
        target = target_at(self.layers, (event.x(), event.y()))
        if isinstance(target, Chip):
            self._level_menu(target.depth, event.globalPos())
            return
        if isinstance(target, OnNode) and target.path not in self.document.selection:
            self.document.select(target.path)
        self.menu_wanted.emit("node" if isinstance(target, OnNode) else "canvas", event.globalPos())

    def event(self, event: QEvent) -> bool:
        if isinstance(event, QHelpEvent):
            tip = self._tip(target_at(self.layers, (event.x(), event.y())))
            QToolTip.showText(event.globalPos(), tooltip(self.appearance.say(tip)) if tip else "", self)
            return True
        if isinstance(event, QNativeGestureEvent) and event.gestureType() == Qt.NativeGestureType.ZoomNativeGesture:
            self.zoom(1 + event.value(), point_of(event))
            return True
        return super().event(event)

    def _tip(self, target: Target) -> Message | None:
        tree = self.document.tree
        if isinstance(target, OnNode):
            if target.part == "fold":
                return msg("Unfold the Subtree")
            if self.is_locked:  # At the desk, the line under the canvas says it.
                return self.scene.about(target.path)
            if target.part == "probability":
                return msg("Click to type this probability")
            return msg("Add a Child") if target.part == "handle" else None
        if target is None or self.is_locked or not self._editor.has_level(target.depth):
            return None
        kind = tree.level(target.depth)
        if kind is CHANCE:
            return msg("Click to choose who plays at this level")
        return msg("Click to give this level to {player}, or right-click for more", player=kind.other.name)
