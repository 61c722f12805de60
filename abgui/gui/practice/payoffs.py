"""Exam practice on a tree of payoffs: the student fills in each inner node, then has the tree marked."""

from abgui.drawing.scene import written_payoffs
from abgui.drawing.shapes import Shape
from abgui.exercises.marking.payoffs import PayoffMarks, mark_payoffs
from abgui.explain.terms import mention
from abgui.formats.rows import payoffs_in
from abgui.gui.canvas.marks import verdict
from abgui.gui.practice.tutor import Tutor
from abgui.gui.practice.view import PracticeView
from abgui.gui.widgets.controls import plain_label
from abgui.gui.widgets.layouts import row
from abgui.gui.widgets.rich_text import TextBlock
from abgui.support.history import Change, History
from abgui.support.message import Refusal, msg, msg_n
from abgui.tree import NodePath
from abgui.tree.values import Payoffs

Written = dict[NodePath, Payoffs]


class PayoffTutor(Tutor):
    def __init__(self, view: PracticeView) -> None:
        super().__init__(view)
        assert view.playback.payoffs
        self._trace = view.playback.payoffs
        self._in_search_order = sorted(self._trace.inner_nodes(), key=self._trace.end)
        self.written: Written = {}
        self._history: History[tuple[Written, NodePath]] = History()
        self.marks: PayoffMarks | None = None
        self._on_show, self._warned = 0, False
        self._heading = plain_label(role="heading")
        field = self.field(msg("Payoffs"), self._next_node)
        self.value = field.edit
        self.check = self.button(msg("Check My Answers"), self._check)
        self.next = self.button(msg("Next Mistake"), lambda: self._show_mistake(self._on_show + 1))
        self.key = self.button(msg("Show the Right Tree"), lambda: view.show_key(not view.shows_key))
        self.back = self.undo_button()
        self.lay_out(row(self._heading, self.back), field, row(self.check, self.next), self.key)
        self.value.textEdited.connect(self._read)
        view.decorate = self._verdicts
        view.view_moved.connect(self._label_the_key)
        view.document.selected.connect(self._show_node)
        view.node_chosen.connect(lambda: self.value.setFocus())
        view.typed.connect(self._typed)

    @property
    def is_under_way(self) -> bool:
        return bool(self.written) and self.marks is None

    def begin(self) -> None:
        self._come_to(self.written, self._in_search_order[0])

    def undo(self) -> None:
        if self._history.done:
            self._come_to(*self._history.undo())

    def redo(self) -> None:
        if self._history.undone:
            self._come_to(*self._history.redo())

    def _come_to(self, written: Written, path: NodePath) -> None:
        self.written = written
        self.view.document.select(path)
        self._instruct()
        self.value.setFocus()

    def _instruct(self) -> None:
        """Show the answers as they stand, with the instructions. Any marks go, since they no longer hold."""
        self.marks = None
        self.view.handwriting = written_payoffs(self.written)
        self.back.setEnabled(bool(self._history.done))
        self.next.setEnabled(False)
        self.key.hide()
        said = msg("Click a node and type its payoffs, with spaces between them, for {players}. Enter moves on.")
        self.tell(TextBlock(said.fill(players=list(self._trace.tree.players))))

    def _show_node(self) -> None:
        trace, path = self._trace, self.view.document.current
        self._heading.setText(self.say(msg("Node {name}", name=mention(trace.tree, trace.names, path))))
        self.value.setText(" ".join(map(self.say.number, self.written.get(path, ()))))
        self.value.setEnabled(bool(trace.tree[path].children))
        self.value.selectAll()

    def _read(self) -> Refusal | None:
        """What can be read goes on the tree at once. The rest waits for more typing."""
        path, problem = self.view.document.current, None
        written = {other: payoffs for other, payoffs in self.written.items() if other != path}
        try:
            if self.value.text().strip():
                written[path] = payoffs_in(self.value.text(), len(self._trace.tree.players))
        except Refusal as refusal:
            problem = refusal
        if written != self.written:
            self._history.add(Change(msg("Answer"), (self.written, path), (written, path)))
            self.written = written
        self._instruct()
        return problem

    def _typed(self, text: str) -> None:
        if self.value.isEnabled():
            self.value.setFocus()
            self.value.setText(text)

    def _next_node(self) -> None:
        order, path = self._in_search_order, self.view.document.current
        if problem := self._read():
            self.tell(TextBlock(problem.message, self.theme.cut))
        elif path in order[:-1]:
            self.view.document.select(order[order.index(path) + 1])
        else:
            self.check.setFocus()

    def _check(self) -> None:
        empty = len(self._in_search_order) - len(self.written)
        if empty and not self._warned:  # Marking shows the answers.
            self._warned = True
            warning = msg_n(
                "{count} node is not filled in. Press again to be marked anyway.",
                "{count} nodes are not filled in. Press again to be marked anyway.",
                empty,
            )
            self.tell(TextBlock(warning))
            return
        self.marks = mark_payoffs(self._trace, self.written)
        self.next.setEnabled(len(self.marks.mistakes) > 1)
        self.key.setVisible(bool(self.marks.mistakes))
        if self.marks.mistakes:
            self._show_mistake(0)
        else:
            self.tell(
                TextBlock(msg("Everything is right."), self.theme.best, heading=True), TextBlock(self.marks.score)
            )
            self.another.setFocus()

    def _show_mistake(self, rank: int) -> None:
        assert self.marks
        mistakes, trace = list(self.marks.mistakes.items()), self._trace
        self._on_show = rank % len(mistakes)
        path, diagnosis = mistakes[self._on_show]
        self.view.document.select(path)
        self.view.reveal(path, enlarge=True)
        heading = msg("Mistake {number} of {total}, at {node}", number=self._on_show + 1, total=len(mistakes))
        self.tell(
            TextBlock(heading.fill(node=mention(trace.tree, trace.names, path)), self.theme.cut, heading=True),
            TextBlock(diagnosis.words),
            TextBlock(self.marks.score, ground=self.theme.halo_wash),
        )

    def _label_the_key(self) -> None:
        self.key.setText(self.say(msg("Show My Answers") if self.view.shows_key else msg("Show the Right Tree")))

    def _verdicts(self) -> list[Shape]:
        shapes, theme = [], self.theme
        for path in (*self.marks.mistakes, *self.marks.following) if self.marks else ():
            place = self.view.place_of(path)
            sign, colour = ("✗", theme.cut) if self.marks and path in self.marks.mistakes else ("→", theme.muted)
            shapes += verdict((place.body.right, place.body.top + 14 * place.scale), sign, colour, theme, place.scale)
        return shapes
