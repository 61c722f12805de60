"""Starting practice, and the page that takes over the window while it lasts."""

from dataclasses import replace

from PySide6.QtGui import QKeySequence, QShortcut
from PySide6.QtWidgets import QHBoxLayout, QVBoxLayout, QWidget

from abgui.exercises.generating.generator import generate
from abgui.exercises.generating.reach import with_preset
from abgui.exercises.generating.request import PRESETS, Request, new_seed
from abgui.exercises.generating.tree_shape import parse_tree_shape
from abgui.explain.conventions import conventions_line
from abgui.gui.dialogs.form import Form
from abgui.gui.dialogs.generate_form import DIFFICULTIES
from abgui.gui.menus.parts import Parts
from abgui.gui.practice.exam import ExamTutor
from abgui.gui.practice.guided import GuidedTutor
from abgui.gui.practice.view import PracticeView
from abgui.gui.widgets import plain_label
from abgui.support.message import Refusal, msg
from abgui.tree.tree import Tree

_MOST_NODES = 300
_MODES = {"guided": msg("Guided: one move at a time"), "exam": msg("Exam: fill in the whole tree")}


class PracticePage(QWidget):
    def __init__(self, parts: Parts, mode: str, tree: Tree) -> None:
        super().__init__()
        self.view = PracticeView(tree, parts.preferences, parts.busy)
        self.tutor = GuidedTutor(self.view) if mode == "guided" else ExamTutor(self.view)
        conventions = plain_label(parts.preferences.say(conventions_line(tree.settings)), "inspector")
        conventions.setFixedHeight(30)
        left, row = QVBoxLayout(), QHBoxLayout(self)
        left.addWidget(self.view, 1)
        left.addWidget(conventions)
        left.setSpacing(0)
        row.setContentsMargins(0, 0, 0, 0)
        row.setSpacing(1)
        row.addLayout(left, 1)
        row.addWidget(self.tutor)
        QShortcut(QKeySequence("Ctrl+F"), self, self.view.fit)
        if isinstance(self.tutor, GuidedTutor):
            QShortcut(QKeySequence("Ctrl+Z"), self, self.tutor.undo)


def start_practice(parts: Parts) -> None:
    form: Form[tuple[str, str]] = Form(parts.window, parts.preferences.say, msg("Practise"), msg("Start"))
    open_tree = parts.document.tree
    mode = form.choice(msg("Kind"), _MODES)
    source = form.choice(
        msg("Tree"), {"open": msg("The open tree"), **DIFFICULTIES}, "open" if parts.playback.trace else "easy"
    )

    def read() -> tuple[str, str]:
        if source.currentData() == "open" and not (parts.playback.trace and 1 < open_tree.root.size <= _MOST_NODES):
            raise Refusal(
                msg(
                    "To practise on the open tree, it needs all its values, and from 2 to {limit} nodes.",
                    limit=_MOST_NODES,
                )
            )
        form.tell(
            conventions_line(
                open_tree.settings if source.currentData() == "open" else replace(open_tree.settings, range=None)
            )
        )
        return mode.currentData(), source.currentData()

    if answer := form.ask(read):
        _practise(parts, *answer)


def _practise(parts: Parts, mode: str, source: str) -> None:
    tree: Tree | None = parts.document.tree
    if source in PRESETS:
        model, preset = parts.document.tree, PRESETS[source]
        settings = replace(model.settings, range=None)
        request = Request(parse_tree_shape(preset.shape), preset.values, (model.player(()),), settings, seed=new_seed())
        tree = parts.busy.run(msg("Searching…"), lambda: generate(with_preset(request, preset))[0])
    if tree is None:
        return
    page = PracticePage(parts, mode, tree)
    page.tutor.leaving.connect(lambda: parts.stage.host(None))
    page.tutor.another_wanted.connect(lambda: _practise(parts, mode, source if source in PRESETS else "medium"))
    parts.playback.go_to(parts.playback.number)  # Pauses a run.
    parts.stage.host(page)
    page.tutor.begin()
