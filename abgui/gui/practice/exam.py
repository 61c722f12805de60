"""Exam practice: the student fills in the whole tree, then has it marked."""

from collections.abc import Iterator
from typing import NamedTuple

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QCheckBox, QSizePolicy

from abgui.drawing.scene import Handwriting
from abgui.drawing.shapes import Point, Shape
from abgui.drawing.theme import Theme
from abgui.exercises.marking.mark_tree import mark_tree
from abgui.exercises.marking.mistakes import MISTAKE_NAMES
from abgui.exercises.marking.tree_answer import Consequence, Marks, Mistake, NodePart, TreeAnswer, score_of
from abgui.exercises.marking.typed_answers import OtherNames, is_a_dash, parse_value_answer, parse_window_end
from abgui.explain.terms import LETTERS, SIGNS, name
from abgui.gui.canvas.marks import verdict
from abgui.gui.practice.tutor import Tutor
from abgui.gui.practice.view import PracticeView
from abgui.gui.widgets.controls import plain_label
from abgui.gui.widgets.layouts import row
from abgui.gui.widgets.rich_text import TextBlock
from abgui.search import Trace
from abgui.search.sides import side_on_level
from abgui.support.history import Change, History
from abgui.support.message import Message, Refusal, msg, msg_n
from abgui.tree import NodePath


def _all_right(trace: Trace, marks: Marks, checks: int, theme: Theme) -> list[TextBlock]:
    return [
        TextBlock(msg("Everything is right."), theme.best, heading=True),
        TextBlock(_score(trace, marks)),
        TextBlock(msg_n("It took {count} check.", "It took {count} checks.", checks)),
        *map(TextBlock, marks.remarks[:1]),
    ]


def _about_mistake(trace: Trace, marks: Marks, rank: int, theme: Theme) -> list[TextBlock]:
    mistake = marks.mistakes[rank]
    heading = msg("Mistake {number} of {total}, at {node}", number=rank + 1, total=len(marks.mistakes))
    colour = theme.cut
    if marks.has_one_cause:
        heading = msg("One misunderstanding")
    elif mistake.diagnosis.is_convention:
        heading, colour = msg("Another convention, at {node}"), theme.ink
    blocks = [
        TextBlock(heading.fill(node=name(trace, mistake.path)), colour, heading=True),
        TextBlock(mistake.diagnosis.words),
        TextBlock(_score(trace, marks), ground=theme.halo_wash),
    ]
    if marks.common_kind:
        said = msg("All {count} mistakes are of one kind. {kind}.", count=len(marks.mistakes))
        blocks.insert(0, TextBlock(said.fill(kind=MISTAKE_NAMES[marks.common_kind])))
    if marks.consequences and marks.has_one_cause:
        note = msg_n(
            "{count} other answer, marked →, is wrong for the same reason.",
            "{count} other answers, marked →, are wrong for the same reason.",
            len(marks.consequences),
        )
        blocks.append(TextBlock(note, theme.muted))
    elif marks.consequences:
        note = msg_n(
            "{count} other answer, marked →, only follows, and is no new mistake.",
            "{count} other answers, marked →, only follow, and are no new mistakes.",
            len(marks.consequences),
        )
        blocks.append(TextBlock(note, theme.muted))
    return blocks


def _score(trace: Trace, marks: Marks) -> Message:
    score = score_of(trace, marks)
    said = msg("Score: {right} / {total}.")
    if score.carried > score.right:
        said = msg("Score: {right} / {total}, or {carried} / {total} with mistakes carried forward.")
    return said.fill(**score._asdict())


def _on_the_tree(marks: Marks, view: PracticeView) -> list[Shape]:
    theme = view.appearance.theme
    signs: list[tuple[Mistake | Consequence, str, str]] = [(each, "→", theme.muted) for each in marks.consequences]
    signs += [(each, "✗", theme.cut) for each in marks.mistakes]
    shapes = []
    for answer, sign, colour in signs:
        shapes += verdict(_beside(answer, view), sign, colour, theme, view.place_of(answer.path).scale)
    return shapes


def _beside(answer: Mistake | Consequence, view: PracticeView) -> Point:
    """Where an answer's mark goes: clear of what is written, and of the name, which is on the side read first."""
    body, side = view.place_of(answer.path).body, view.document.tree.settings.way
    if answer.part is NodePart.CUT and (plate := view.layers.probability_rects.get(answer.path)):
        return plate.right + 12, plate.centre[1]
    if answer.part is NodePart.CUT:
        return view.edge(answer.path).at_height(body.top - 10)
    if answer.part is not NodePart.VALUE and (badge := view.layers.badge_rects.get(answer.path)):
        is_negated = side_on_level(view.document.tree, len(answer.path)).is_negated
        line = -1 if (answer.part is NodePart.ALPHA) != is_negated else 1
        return badge.centre[0] + side * (badge.width / 2 + 8), badge.centre[1] + line * badge.height / 4
    if plate := view.layers.value_rects.get(answer.path):  # beside a board
        return plate.centre[0] + side * (plate.width / 2 + 9), plate.centre[1]
    return body.centre[0] + side * (body.width / 2 + 3), body.centre[1] + body.height / 5


class _Draft(NamedTuple):
    answer: TreeAnswer
    path: NodePath  # of the node that was changed


class ExamTutor(Tutor):
    def __init__(self, view: PracticeView) -> None:
        super().__init__(view)
        self.answer = TreeAnswer()
        self._history: History[_Draft] = History()
        self._is_typing = False  # What is typed on one node is one undo step.
        self.marks: Marks | None = None
        self._checks = self._on_show = 0
        self._warned = False

        self._heading = plain_label(role="heading")
        value_field = self.field(msg("Value"), self._next_field)
        self.value = value_field.edit
        self.ends = {
            player: self.field(LETTERS[player], self._next_field) for player in self.trace.notation.ends_written
        }
        self._inputs = [self.value, *(field.edit for field in self.ends.values())]
        self.is_cut = QCheckBox(self.say(msg("Cut the branch above it")))
        self.check = self.button(msg("Check My Answers"), self._check)
        self.next = self.button(msg("Next Mistake"), self._next_mistake)
        self.key = self.button(msg("Show the Right Tree"), lambda: view.show_key(not view.shows_key))
        view.view_moved.connect(self._label_the_key)
        self.back = self.undo_button()

        self.back.setSizePolicy(QSizePolicy.Policy.Fixed, QSizePolicy.Policy.Fixed)
        self.back.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        fields = row(value_field, *self.ends.values())
        self.lay_out(row(self._heading, self.back), fields, self.is_cut, row(self.check, self.next), self.key)
        for field in self._inputs:
            field.textEdited.connect(self._written)
        self.is_cut.clicked.connect(lambda: self._toggle_cut(view.document.current))
        view.decorate = self._verdicts
        view.document.selected.connect(self._show_node)
        view.node_chosen.connect(lambda: self.value.setFocus())
        view.edge_chosen.connect(self._toggle_cut)
        view.typed.connect(self._typed)

    @property
    def is_under_way(self) -> bool:
        return self.answer != TreeAnswer() and self.marks is None

    def begin(self) -> None:
        self._instruct()
        self.view.document.select(next(iter(self._in_search_order()), ()))
        self._show_node()
        self.value.setFocus()

    def undo(self) -> None:
        if self._history.done:
            self._come_back_to(self._history.undo())

    def redo(self) -> None:
        if self._history.undone:
            self._come_back_to(self._history.redo())

    def _come_back_to(self, draft: _Draft) -> None:
        self.answer = draft.answer
        self.view.document.select(draft.path)
        self._instruct()
        self.value.setFocus()

    def _write(self, answer: TreeAnswer, path: NodePath, *, is_typing: bool = False) -> None:
        if answer != self.answer:
            before = self._history.reopen() if is_typing and self._is_typing else _Draft(self.answer, path)
            self._history.add(Change(msg("Answer"), before, _Draft(answer, path)))
            self.answer, self._is_typing = answer, is_typing

    def _instruct(self) -> None:
        """Show the answer as it stands, with the instructions. Any marks go, since they no longer hold."""
        answer, self.marks = self.answer, None
        self.view.handwriting = Handwriting(answer.values, answer.ends, answer.skipped(self.trace.tree))
        self.back.setEnabled(bool(self._history.done))
        self.next.setEnabled(False)
        self.key.hide()
        said = [msg("Click a node and type its value, or a bound such as >=5 or <=2. Enter moves on.")]
        if self.trace.tree.settings.is_negamax:
            said.append(msg("Write each node’s numbers from the side of its player."))
        if self.ends:
            said.append(msg("Give α and β as they stand when the search leaves the node. Type inf for ∞."))
        said.append(
            msg("Click a branch to cut it and the later ones, and again to restore them. Leave skipped nodes empty.")
        )
        self.tell(*map(TextBlock, said))

    def _in_search_order(self) -> list[NodePath]:
        """The inner nodes that the student has not cut, children first."""
        tree, in_order = self.trace.tree, self.trace.recording.rules.in_order
        skipped = self.answer.skipped(tree)

        def under(path: NodePath) -> Iterator[NodePath]:
            if tree[path].children and path not in skipped:
                for index in in_order(range(len(tree[path].children))):
                    yield from under((*path, index))
                yield path

        return list(under(()))

    def _claim_text(self, path: NodePath) -> str:
        return " ".join(SIGNS[sign] + self.say.number(value) for sign, value in self.answer.values.get(path, ()))

    def _show_node(self) -> None:
        path = self.view.document.current
        self._is_typing = False
        self._heading.setText(self.say(msg("Node {name}", name=name(self.trace, path))))
        self.value.setText(self._claim_text(path))
        for player, field in self.ends.items():
            written = self.answer.ends.get((path, player))
            field.edit.setText("" if written is None else self.say.number(written))
        for edit in self._inputs:
            edit.setEnabled(bool(self.trace.tree[path].children))
        self.value.selectAll()
        self._show_cut()

    def _show_cut(self) -> None:
        """A branch that is skipped by the cut before it cannot be restored alone."""
        path = self.view.document.current
        is_skipped = path in self.answer.skipped(self.trace.tree)
        self.is_cut.setChecked(is_skipped)
        self.is_cut.setEnabled(bool(path) and (path in self.answer.cuts or not is_skipped))

    def _written(self) -> Refusal | None:
        """What can be read so far goes on the tree at once. The rest waits for more typing."""
        path, answer = self.view.document.current, self.answer.copy()
        problems, others = [], OtherNames(self.trace.tree, self.trace.names)
        answer.values.pop(path, None)
        try:
            if self.value.text().strip() and not is_a_dash(self.value.text()):
                answer.values[path] = parse_value_answer(self.value.text(), others.than(path))
        except Refusal as refusal:
            problems.append(refusal)
        for player, field in self.ends.items():
            answer.ends.pop((path, player), None)
            try:
                if field.edit.text().strip() and not is_a_dash(field.edit.text()):
                    answer.ends[path, player] = parse_window_end(field.edit.text(), player, others.than(path, player))
            except Refusal as refusal:
                problems.append(refusal)
        self._write(answer, path, is_typing=True)
        self._instruct()
        return problems[0] if problems else None

    def _typed(self, text: str) -> None:
        if self.value.isEnabled():
            self.value.setFocus()
            self.value.setText(text)
            self._written()

    def _next_field(self) -> None:
        if problem := self._written():
            self.tell(TextBlock(problem.message, self.theme.cut))
            return
        focused = next((rank for rank, field in enumerate(self._inputs) if field.hasFocus()), 0)
        later = self._inputs[focused + 1 :]
        order, path = self._in_search_order(), self.view.document.current
        if later:
            later[0].setFocus()
            later[0].selectAll()
        elif path in order[:-1]:
            self.view.document.select(order[order.index(path) + 1])
            self.value.setFocus()
        else:
            self.check.setFocus()

    def _toggle_cut(self, path: NodePath) -> None:
        answer = self.answer.with_branch_toggled(self.trace.tree, path)
        if answer == self.answer:
            self.tell(TextBlock(msg("The cut before it already skips this branch. To restore both, click that cut.")))
            return
        self._write(answer, path)
        self._show_cut()
        self._instruct()

    def _check(self) -> None:
        empty = [path for path in self._in_search_order() if path not in self.answer.values]
        if empty and not self._warned:  # Marking shows the answers.
            self._warned = True
            warning = msg_n(
                "{count} node is neither filled in nor cut. Press again to be marked anyway.",
                "{count} nodes are neither filled in nor cut. Press again to be marked anyway.",
                len(empty),
            )
            self.tell(TextBlock(warning))
            return
        self.marks, self._on_show = mark_tree(self.trace, self.answer.from_the_other_side(self.trace.tree)), 0
        self._checks += 1
        self.next.setEnabled(len(self.marks.mistakes) > 1)
        self.key.setVisible(bool(self.marks.mistakes))
        if self.marks.mistakes:
            self._show_mistake(*self.record(self.marks.mistake_kinds))
        else:
            self.tell(*_all_right(self.trace, self.marks, self._checks, self.theme))
            self.another.setFocus()

    def _next_mistake(self) -> None:
        assert self.marks
        self._on_show = (self._on_show + 1) % len(self.marks.mistakes)
        self._show_mistake()

    def _show_mistake(self, *more: TextBlock) -> None:
        assert self.marks
        mistake = self.marks.mistakes[self._on_show]
        self.view.document.select(mistake.path)
        self.view.reveal(mistake.path, enlarge=True)  # The feedback names nodes, so their names must be legible.
        blocks = _about_mistake(self.trace, self.marks, self._on_show, self.theme)
        self.tell(*blocks, *more, example=mistake.diagnosis.counter_example)

    def _label_the_key(self) -> None:
        self.key.setText(self.say(msg("Show My Answers") if self.view.shows_key else msg("Show the Right Tree")))

    def _verdicts(self) -> list[Shape]:
        return _on_the_tree(self.marks, self.view) if self.marks else []
