"""Exam practice: the student fills in the whole tree, then has it marked."""

from collections.abc import Iterator

from PySide6.QtWidgets import QCheckBox

from abgui.drawing.shapes import Point, Shape
from abgui.exercises.marking.grading import Consequence, Marks, Mistake, Part, grade
from abgui.exercises.marking.paper import Paper, parse_answer, parse_claim
from abgui.explain.language import joined
from abgui.explain.terms import LETTERS, SIGNS, name
from abgui.gui.canvas import marks
from abgui.gui.practice.tutor import Tutor
from abgui.gui.practice.view import PracticeView
from abgui.gui.widgets.controls import plain_label
from abgui.gui.widgets.rich_text import Block
from abgui.support.message import Refusal, formula, msg, msg_n
from abgui.tree.players import Player
from abgui.tree.tree import NodePath


class ExamTutor(Tutor):
    def __init__(self, view: PracticeView) -> None:
        super().__init__(view)
        self.paper = Paper()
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
        self.column.addWidget(self._heading)
        self.row(value_field, *self.ends.values())
        self.column.addWidget(self.is_cut)
        self.row(self.check, self.next)
        self.finish_layout()
        for field in self._inputs:
            field.textEdited.connect(self._written)
        self.is_cut.clicked.connect(lambda: self._toggle_cut(view.document.current))
        view.is_blank, view.decorate = True, self._shapes
        view.document.selected.connect(self._show_node)
        view.node_chosen.connect(lambda: self.value.setFocus())
        view.edge_chosen.connect(self._toggle_cut)
        view.typed.connect(self._typed)

    @property
    def is_under_way(self) -> bool:
        return self.paper != Paper() and not (self.marks and not self.marks.mistakes)

    def begin(self) -> None:
        self._instruct()
        self.view.document.select(next(iter(self._in_search_order()), ()))
        self.value.setFocus()

    def _instruct(self) -> None:
        self.marks = None
        self.next.setEnabled(False)
        said = [msg("Click a node and type its value, or a bound such as >=5 or <=2. Enter moves on.")]
        if self.ends:
            said.append(msg("Give α and β as they stand when the search leaves the node. Type inf for ∞."))
        said.append(msg("Click a branch to cut it, and again to restore it. Leave skipped nodes empty."))
        self.tell(*map(Block, said))

    def _in_search_order(self) -> list[NodePath]:
        """The inner nodes that the student has not cut, children first."""
        tree, in_order = self.trace.tree, self.trace.recording.rules.in_order

        def under(path: NodePath) -> Iterator[NodePath]:
            if tree[path].children and path not in self.paper.cuts:
                for index in in_order(range(len(tree[path].children))):
                    yield from under((*path, index))
                yield path

        return list(under(()))

    def _claim_text(self, path: NodePath) -> str:
        return " ".join(SIGNS[sign] + self.say.number(value) for sign, value in self.paper.claims.get(path, ()))

    def _show_node(self) -> None:
        path = self.view.document.current
        self._heading.setText(self.say(msg("Node {name}", name=name(self.trace, path))))
        self.value.setText(self._claim_text(path))
        for player, field in self.ends.items():
            written = self.paper.ends.get((path, player))
            field.edit.setText("" if written is None else self.say.number(written))
        for edit in self._inputs:
            edit.setEnabled(bool(self.trace.tree[path].children))
        self.value.selectAll()
        self.is_cut.setEnabled(bool(path))
        self.is_cut.setChecked(path in self.paper.cuts)

    def _written(self) -> Refusal | None:
        """What can be read so far goes on the tree at once. The rest waits for more typing."""
        path = self.view.document.current
        problems = []
        self.paper.claims.pop(path, None)
        try:
            if self.value.text().strip():
                self.paper.claims[path] = parse_claim(self.value.text())
        except Refusal as refusal:
            problems.append(refusal)
        for player, field in self.ends.items():
            self.paper.ends.pop((path, player), None)
            try:
                if field.edit.text().strip():
                    self.paper.ends[path, player] = parse_answer(field.edit.text())
            except Refusal as refusal:
                problems.append(refusal)
        self._instruct()
        return problems[0] if problems else None

    def _typed(self, text: str) -> None:
        if self.value.isEnabled():
            self.value.setFocus()
            self.value.setText(text)
            self._written()

    def _next_field(self) -> None:
        if problem := self._written():
            self.tell(Block(problem.message, self.theme.cut))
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
        self.paper.cuts ^= {path}
        self.is_cut.setChecked(self.view.document.current in self.paper.cuts)
        self._instruct()

    def _check(self) -> None:
        empty = [path for path in self._in_search_order() if path not in self.paper.claims]
        if empty and not self._warned:  # Marking shows the answers.
            self._warned = True
            warning = msg_n(
                "{count} node is neither filled in nor cut. Press again to be marked anyway.",
                "{count} nodes are neither filled in nor cut. Press again to be marked anyway.",
                len(empty),
            )
            self.tell(Block(warning))
            return
        self.marks, self._on_show = grade(self.trace, self.paper), 0
        self._checks += 1
        self.next.setEnabled(len(self.marks.mistakes) > 1)
        if self.marks.mistakes:
            self._show_mistake()
            return
        tries = msg_n("It took {count} check.", "It took {count} checks.", self._checks)
        self.tell(
            Block(msg("Everything is right."), self.theme.best, heading=True),
            Block(tries),
            *map(Block, self.marks.remarks[:1]),
        )
        self.another.setFocus()

    def _next_mistake(self) -> None:
        assert self.marks
        self._on_show = (self._on_show + 1) % len(self.marks.mistakes)
        self._show_mistake()

    def _show_mistake(self) -> None:
        assert self.marks
        mistake, follow = self.marks.mistakes[self._on_show], len(self.marks.consequences)
        self.view.document.select(mistake.path)
        heading = msg(
            "Mistake {number} of {total}, at {node}",
            number=self._on_show + 1,
            total=len(self.marks.mistakes),
            node=name(self.trace, mistake.path),
        )
        blocks = [Block(heading, self.theme.cut, heading=True), Block(mistake.diagnosis.words)]
        if follow:
            note = msg_n(
                "{count} other answer, marked →, only follows from a mistake, and is not counted.",
                "{count} other answers, marked →, only follow from a mistake, and are not counted.",
                follow,
            )
            blocks.append(Block(note, self.theme.muted))
        self.tell(*blocks, example=mistake.diagnosis.counter_example)

    def _shapes(self) -> list[Shape]:
        view, theme = self.view, self.theme
        shapes = [shape for path in self.paper.cuts for shape in marks.cut_mark(view.edge(path), theme.cut)]
        for path, spot in view.layers.spots.items():
            shapes += marks.written(spot.place, self._claim_text(path), theme.ink, theme)
            ends = [
                formula("{letter}={value}", letter=LETTERS[player], value=self.paper.ends[path, player])
                for player in Player
                if (path, player) in self.paper.ends
            ]
            shapes += marks.written(spot.place, self.say(joined(" ", ends)), theme.ink, theme, below=True)
        if self.marks:
            for consequence in self.marks.consequences:
                shapes += marks.verdict(self._beside(consequence), "→", theme.muted, theme)
            for mistake in self.marks.mistakes:
                shapes += marks.verdict(self._beside(mistake), "✗", theme.cut, theme)
        return shapes

    def _beside(self, answer: Mistake | Consequence) -> Point:
        body = self.view.tree_layout.locate(self.trace.tree, answer.path).body
        if answer.part is Part.CUT and (plate := self.view.layers.probability_rects.get(answer.path)):
            return plate.right + 12, plate.centre[1]
        if answer.part is Part.CUT:
            return self.view.edge(answer.path).at_height(body.top - 14)
        return body.right - 4, body.top + 6
