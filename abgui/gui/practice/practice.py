"""Starting practice (which kind, and on which tree), and the page that takes over the window while it lasts."""

from collections.abc import Callable
from functools import partial
from typing import NamedTuple

from PySide6.QtGui import QKeySequence, QShortcut
from PySide6.QtWidgets import QWidget

from abgui.exercises.generating.payoffs import PayoffRefiller
from abgui.exercises.generating.request import SeededRandom, new_seed
from abgui.exercises.practice.topics import TOPIC_NAMES, Topic, settings_for, tree_about, tree_of_difficulty
from abgui.exercises.questions.guided import decisions
from abgui.explain.conventions import conventions_line
from abgui.gui.dialogs.form import Form
from abgui.gui.dialogs.generating import DIFFICULTIES
from abgui.gui.practice.exam import ExamTutor
from abgui.gui.practice.guided import GuidedTutor
from abgui.gui.practice.mistakes import MistakesForm, weakest_topic
from abgui.gui.practice.payoffs import PayoffTutor
from abgui.gui.practice.tutor import Tutor
from abgui.gui.practice.view import PracticeView
from abgui.gui.widgets.actions import REDO_KEYS
from abgui.gui.widgets.controls import plain_label
from abgui.gui.widgets.host import Host
from abgui.gui.widgets.layouts import NO_MARGINS, Stretch, column, row
from abgui.support.message import Refusal, msg
from abgui.tree import Tree
from abgui.tree.bulk_edits import fix_letters, shuffle_leaves

_MOST_NODES = 300
_OPEN = "open"
_SHUFFLED = "shuffled"  # The generator makes no chance nodes, so such a tree comes again with its leaves mixed.
_MODES = {
    "guided": msg("Guided: one move at a time"),
    "exam": msg("Exam: fill in the whole tree"),
    "decisions": msg("Decisions only: cut, or go on"),
}
_TUTORS: dict[str, Callable[[PracticeView], Tutor]] = {
    "guided": GuidedTutor,
    "exam": ExamTutor,
    "decisions": partial(GuidedTutor, prompts_of=decisions),
}


class _Choice(NamedTuple):
    mode: str
    source: str  # the open tree, a difficulty or a topic


class PracticePage(QWidget):
    def __init__(self, tree: Tree, tutor: Callable[[PracticeView], Tutor], host: Host) -> None:
        super().__init__()
        self.view = PracticeView(tree, host)
        self.tutor = tutor(self.view)
        conventions = plain_label(host.say(conventions_line(tree)), "inspector")
        conventions.setFixedHeight(30)
        conventions.setMinimumWidth(1)  # On a small screen it is cut short, rather than widen the window.
        left = column(Stretch(self.view), conventions, spacing=0)
        row(Stretch(left), self.tutor, on=self, margins=NO_MARGINS, spacing=1)
        QShortcut(QKeySequence("Ctrl+F"), self, self.view.fit)
        QShortcut(QKeySequence.StandardKey.Undo, self, self.tutor.undo)
        for keys in REDO_KEYS:
            QShortcut(QKeySequence(keys), self, self.tutor.redo)

    def may_close(self) -> bool:
        return self.tutor.may_give_up()


class Practice:
    def __init__(
        self, host: Host, open_tree: Tree, show_page: Callable[[PracticePage | None], None], *, is_solved: bool
    ) -> None:
        self._host = host
        # What lies beyond a depth limit would only mislead. The letters stay as the student has seen them.
        self._open_tree = fix_letters(open_tree).searched if open_tree.limit else open_tree
        self._show_page = show_page
        self._is_solved = is_solved

    def start(self, topic: Topic | None = None) -> None:
        is_of_payoffs = self._open_tree.players and self._is_solved and 1 < self._open_tree.root.size <= _MOST_NODES
        if is_of_payoffs and topic is None:  # With no cut and no bound, there is only one kind of practice.
            self._practise("exam", _OPEN)
        elif choice := self._ask(topic):
            self._practise(choice.mode, choice.source)

    def show_mistakes(self) -> None:
        if topic := MistakesForm(self._host).choose():
            self.start(topic)

    def _practise(self, mode: str, source: str) -> None:
        tree = self._host.busy.run(msg("Searching…"), lambda: self._tree_from(source))
        if tree is None:
            return
        if source == _OPEN:
            source = _SHUFFLED if tree.has_chance or tree.players else "medium"
        page = PracticePage(tree, PayoffTutor if tree.players else _TUTORS[mode], self._host)
        page.tutor.leaving.connect(lambda: self._show_page(None))
        page.tutor.another_wanted.connect(lambda: self._practise(mode, source))
        self._show_page(page)
        page.tutor.begin()

    def _tree_from(self, source: str) -> Tree:
        if source == _OPEN:
            return self._open_tree
        if source == _SHUFFLED and self._open_tree.players:
            return PayoffRefiller(self._open_tree, SeededRandom(new_seed())).fresh()
        if source == _SHUFFLED:
            return shuffle_leaves(self._open_tree)
        if source in TOPIC_NAMES:
            return tree_about(Topic(source), self._open_tree.conventions, new_seed())
        return tree_of_difficulty(source, self._open_tree, new_seed())

    def _ask(self, topic: Topic | None) -> _Choice | None:
        form: Form[_Choice] = Form(self._host, msg("Practise"), msg("Start"))
        mode = form.choice(msg("Kind"), _MODES)
        topics = {each.value: words for each, words in TOPIC_NAMES.items()}
        if weakest := weakest_topic():
            topics[weakest] = msg("{topic} (your weak point)", topic=topics[weakest])
        usual = _OPEN if self._is_solved else "easy"
        source = form.choice(msg("Tree"), {_OPEN: msg("The open tree"), **DIFFICULTIES, **topics}, usual)
        if self._is_solved:
            form.remember("practice", mode=mode, source=source)
        else:  # A choice made for want of an open tree must not outlast it.
            form.remember("practice", mode=mode, preset=source)
        if topic:
            source.setCurrentIndex(source.findData(topic.value))

        def read() -> _Choice:
            choice = _Choice(mode.currentData(), source.currentData())
            form.tell(conventions_line(self._model_for(choice)))
            return choice

        return form.ask(read)

    def _model_for(self, choice: _Choice) -> Tree:
        """A tree with the conventions that the exercise will have."""
        tree = self._open_tree
        if choice.source in TOPIC_NAMES:
            tree = Tree(settings=settings_for(Topic(choice.source), tree.conventions))
        elif choice.source != _OPEN:
            tree = Tree(settings=tree.conventions.for_another_tree())
        elif not (self._is_solved and 1 < tree.root.size <= _MOST_NODES):
            said = msg("To practise on the open tree, it needs all its values, and from 2 to {limit} nodes.")
            raise Refusal(said.fill(limit=_MOST_NODES))
        has_no_choice = choice.source == _OPEN and tree.root.leaves == 1
        if choice.mode == "decisions" and (has_no_choice or not tree.settings.prunes):
            raise Refusal(msg("This search never cuts, so there is nothing to decide."))
        return tree
