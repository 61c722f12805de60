"""Starting practice: which kind, and on which tree."""

from collections.abc import Callable
from typing import NamedTuple

from PySide6.QtWidgets import QWidget

from abgui.exercises.generating.generator import generate
from abgui.exercises.generating.reach import with_preset
from abgui.exercises.generating.request import PRESETS, Request, new_seed
from abgui.exercises.generating.tree_shape import parse_tree_shape
from abgui.explain.conventions import conventions_line
from abgui.gui.dialogs.form import Form
from abgui.gui.dialogs.generate_form import DIFFICULTIES
from abgui.gui.practice.exam import ExamTutor
from abgui.gui.practice.guided import GuidedTutor
from abgui.gui.practice.page import PracticePage
from abgui.gui.widgets.appearance import Appearance
from abgui.gui.widgets.busy import Busy
from abgui.support.message import Refusal, msg
from abgui.tree.bulk_edits import fix_letters, shuffle_leaves
from abgui.tree.tree import Tree

_MOST_NODES = 300
_SHUFFLED = "shuffled"  # The generator makes no chance nodes, so such a tree comes again with its leaves mixed.
_MODES = {"guided": msg("Guided: one move at a time"), "exam": msg("Exam: fill in the whole tree")}
_TUTORS: dict[str, type[GuidedTutor | ExamTutor]] = {"guided": GuidedTutor, "exam": ExamTutor}


class _Choice(NamedTuple):
    mode: str
    source: str  # "open" for the open tree, or the name of a preset


def start_practice(
    window: QWidget,
    appearance: Appearance,
    busy: Busy,
    open_tree: Tree,
    show_page: Callable[[QWidget | None], None],
    *,
    is_solved: bool,
) -> None:
    if open_tree.limit:  # What lies beyond it would only mislead. The letters stay as the student has seen them.
        open_tree = fix_letters(open_tree).searched

    after_the_open_tree = _SHUFFLED if open_tree.has_chance else "medium"

    def practise(mode: str, source: str) -> None:
        tree = open_tree if source == "open" else busy.run(msg("Searching…"), lambda: _new_tree(open_tree, source))
        if tree is None:
            return
        page = PracticePage(tree, _TUTORS[mode], appearance, busy)
        page.tutor.leaving.connect(lambda: show_page(None))
        page.tutor.another_wanted.connect(lambda: practise(mode, after_the_open_tree if source == "open" else source))
        show_page(page)
        page.tutor.begin()

    if choice := _ask(window, appearance, open_tree, is_solved):
        practise(choice.mode, choice.source)


def _ask(window: QWidget, appearance: Appearance, open_tree: Tree, is_solved: bool) -> _Choice | None:
    form: Form[_Choice] = Form(window, appearance.say, msg("Practise"), msg("Start"))
    mode = form.choice(msg("Kind"), _MODES)
    source = form.choice(msg("Tree"), {"open": msg("The open tree"), **DIFFICULTIES}, "open" if is_solved else "easy")

    if is_solved:
        form.remember("practice", mode=mode, source=source)
    else:  # A choice made for want of an open tree must not outlast it.
        form.remember("practice", mode=mode, preset=source)

    def read() -> _Choice:
        if source.currentData() != "open":
            form.tell(conventions_line(Tree(settings=open_tree.settings.for_another_tree())))
        elif is_solved and 1 < open_tree.root.size <= _MOST_NODES:
            form.tell(conventions_line(open_tree))
        else:
            said = msg("To practise on the open tree, it needs all its values, and from 2 to {limit} nodes.")
            raise Refusal(said.fill(limit=_MOST_NODES))
        return _Choice(mode.currentData(), source.currentData())

    return form.ask(read)


def _new_tree(model: Tree, difficulty: str) -> Tree:
    if difficulty == _SHUFFLED:
        return shuffle_leaves(model)
    preset, settings = PRESETS[difficulty], model.settings.for_another_tree()
    request = Request(parse_tree_shape(preset.shape), preset.values, (model.first_player,), settings, seed=new_seed())
    return generate(with_preset(request, preset))[0]
