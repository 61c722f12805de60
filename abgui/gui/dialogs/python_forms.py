"""The dialogs that run a file of the user's own: their program, or their game. Nothing runs until they say so."""

import ast
import os
from dataclasses import replace
from pathlib import Path
from typing import NamedTuple, TypeVar

from PySide6.QtWidgets import QComboBox, QDialogButtonBox, QPlainTextEdit, QPushButton, QWidget

from abgui.formats.disk import read_file, write_file
from abgui.gui.dialogs.form import Form
from abgui.gui.widgets.controls import LineEdit, plain_label, set_role
from abgui.gui.widgets.host import Host
from abgui.gui.widgets.layouts import Stretch, row
from abgui.gui.widgets.preferences import user_store
from abgui.programs.calls import (
    Invocation,
    checked,
    is_a_cs50_module,
    is_unreadable,
    parse_set,
    parsed,
    proposals,
    why_no_call,
)
from abgui.programs.guest import usual_python
from abgui.programs.program import ProgramToCheck
from abgui.programs.python_game import GameSource, PythonGame
from abgui.resources import resource
from abgui.support.limits import MAX_LEVELS
from abgui.support.message import Message, Refusal, msg
from abgui.tree import Settings, Tree

T = TypeVar("T")
_MOST_SOURCE_BYTES = 2**20  # that are looked into for what to propose


class _PythonForm(Form[T]):
    def __init__(self, host: Host, folder: Path, title: Message, verb: Message) -> None:
        super().__init__(host, title, verb)
        self._folder = folder
        self.setMinimumWidth(700)
        self.file = LineEdit()
        self.file.setAccessibleName(self.say(msg("Python file")))
        self.browse = QPushButton(self.say(msg("Choose…")), autoDefault=False)
        both = QWidget()
        both.setFocusProxy(self.file)
        row(Stretch(self.file), self.browse, on=both, margins=(0, 0, 0, 0))
        self.add_row(msg("Python file"), both)
        self.browse.clicked.connect(self._choose)
        self.file.textChanged.connect(self._look_into_the_file)

    def add_python(self) -> None:
        """Add the last row. Both dialogs remember the same Python."""
        self.python = self.line(msg("Run it with"), str(user_store().value("python", "")))
        self.python.setPlaceholderText(usual_python())
        self.accepted.connect(lambda: user_store().setValue("python", self.python.text()))
        warning = msg(
            "abgui will run this file, with limits on time and memory. That is no sandbox: the file can do whatever "
            "you can, so run only code that you trust."
        )
        self.fields.addRow(plain_label(self.say(warning), "note", wrap=True))

    def add_button(self, label: Message) -> QPushButton:
        button = self.buttons.addButton(self.say(label), QDialogButtonBox.ButtonRole.ResetRole)
        button.setAutoDefault(False)
        return button

    @property
    def path(self) -> Path:
        return Path(os.path.expanduser(self.file.text().strip().strip('"')))  # noqa: PTH111 - it never raises

    @property
    def chosen_python(self) -> str | None:
        return os.path.expanduser(self.python.text().strip().strip('"')) or None  # noqa: PTH111

    def source(self) -> bytes:
        return read_file(self.path) if self.file.text().strip() else b""

    def _choose(self) -> None:
        folder = self.path.parent if self.file.text().strip() else self._folder
        for path in self.host.choose_files(msg("Choose a Python File"), msg("Python files"), [".py"], folder):
            self.file.setText(str(path))

    def _look_into_the_file(self) -> None:
        try:
            source = self.source()
        except Refusal:
            source = b""
        self.propose(source if len(source) <= _MOST_SOURCE_BYTES else b"")
        self.check()

    def propose(self, source: bytes) -> None:
        """Fill the other fields from the file's text."""


class CheckForm(_PythonForm[ProgramToCheck]):
    def __init__(self, host: Host, folder: Path) -> None:
        super().__init__(host, folder, msg("Check My Program"), msg("Run It"))
        self.wants_a_printout = False
        self._proposals: dict[str, Invocation] = {}
        self.function = self.add_row(msg("Function"), self.combo({}, ""))
        self.call = self.line(msg("Call"))
        self.sets = self.add_row(msg("Replace"), QPlainTextEdit(tabChangesFocus=True))
        self.sets.setPlaceholderText(self.say(msg("Optional. A line for each name of yours, such as score=evaluate")))
        self.sets.setFixedHeight(52)
        set_role(self.sets, "field")
        names = msg(
            "In the call, position is the root of a tree, with the usual methods. tree is the same as nested lists, "
            "and game a textbook’s game. evaluate gives a leaf’s value, depth is the tree’s height, and inf is ∞."
        )
        self.add_row(None, plain_label(self.say(names), "note", wrap=True))
        self.add_python()
        self.printout = self.add_button(msg("Not in Python? Paste Its Printout"))
        self.printout.clicked.connect(self._ask_for_a_printout)
        self.function.currentIndexChanged.connect(self._fill_the_call)
        self.sets.textChanged.connect(self.check)
        self.remember("check-code", file=self.file, function=self.function, call=self.call, sets=self.sets)
        if not any(name.rpartition(".")[2] in self.call.text() for name in self._proposals):  # The file has changed.
            self._fill_the_call()

    def _ask_for_a_printout(self) -> None:
        self.wants_a_printout = True
        self.reject()

    def propose(self, source: bytes) -> None:
        self._proposals = proposals(source)
        self.function.clear()
        for name in self._proposals:
            self.function.addItem(name, name)

    def _fill_the_call(self) -> None:
        call, sets = self._proposals.get(self.function.currentData(), Invocation())
        self.call.setText(call)
        self.sets.setPlainText("\n".join(map("=".join, sets)))

    def read(self) -> ProgramToCheck | None:
        source = self.source()
        if not self.file.text().strip():
            self.tell(msg("Choose the file that has your search. abgui will try it on many small trees."))
            return None
        sets = tuple(parse_set(line) for line in self.sets.toPlainText().splitlines() if line.strip())
        if self.call.text().strip():
            return ProgramToCheck(self.path, checked(Invocation(self.call.text(), sets)), self.chosen_python)
        source = source[:_MOST_SOURCE_BYTES]
        if is_unreadable(source):
            self.tell(msg("This file seems to have a mistake of syntax. Run it to see where."))
        elif is_a_cs50_module(source):
            self.tell(msg("This is a CS50 module. It needs no call: its minimax is tried on its own game."))
        else:
            raise Refusal(why_no_call(source))
        return ProgramToCheck(self.path, Invocation(), self.chosen_python)


class WantedGame(NamedTuple):
    source: GameSource
    depth: int | None


class PythonGameForm(_PythonForm[WantedGame]):
    def __init__(self, host: Host, folder: Path, settings: Settings) -> None:
        """The new tree keeps the course's conventions."""
        super().__init__(host, folder, msg("New from a Python File"), msg("Run It"))
        self._settings = settings
        self.built: tuple[PythonGame, Tree] | None = None
        self.name = self._names(msg("Game or tree"), msg("The file’s only game"))
        self.whole = self.tick(msg("To the end of the game"), on=True)
        self.moves_ahead = self.number(msg("Moves ahead"), 2, 1, MAX_LEVELS)
        self.estimate = self._names(msg("Estimate"), msg("The game’s own, or else 0"))
        self.add_python()
        self.starter = self.add_button(msg("Save a Game to Start From…"))
        self.starter.clicked.connect(self._save_the_starter)
        name, estimate = self.name.lineEdit(), self.estimate.lineEdit()
        assert name is not None
        assert estimate is not None
        self.remember(
            "python-game", file=self.file, name=name, estimate=estimate, whole=self.whole, moves_ahead=self.moves_ahead
        )

    def _names(self, label: Message, hint: Message) -> QComboBox:
        field, line = QComboBox(editable=True), LineEdit()
        line.setPlaceholderText(self.say(hint))
        field.setLineEdit(line)
        field.setCompleter(None)  # type: ignore[arg-type]
        field.setInsertPolicy(QComboBox.InsertPolicy.NoInsert)
        field.currentTextChanged.connect(self.check)
        return self.add_row(label, field)

    def propose(self, source: bytes) -> None:
        games, functions = [""], [""]
        for node in parsed(source).body:
            if isinstance(node, ast.FunctionDef) and len(node.args.args) == 1:
                functions.append(node.name)
            elif isinstance(node, ast.ClassDef):
                games.append(node.name)
            elif isinstance(node, ast.Assign) and not isinstance(node.value, ast.Constant):
                games += [target.id for target in node.targets if isinstance(target, ast.Name)]
        for field, names in ((self.name, games), (self.estimate, functions)):
            field.clear()
            field.addItems(list(dict.fromkeys(names)))

    def _save_the_starter(self) -> None:
        path = self.host.choose_where_to_save(msg("Save a Game"), msg("Python files"), self._folder / "my_game.py")
        if path:
            try:
                write_file(path, resource("examples", "my_game.py").read_bytes())
            except Refusal as refusal:
                self.tell(refusal.message, problem=True)
            else:
                self.file.setText(str(path))

    def read(self) -> WantedGame | None:
        is_whole = self.whole.isChecked()
        for field in (self.moves_ahead, self.estimate):
            field.setDisabled(is_whole)
        self.source()
        if not self.file.text().strip():
            self.tell(msg("It can hold a game for aima-python, easyAI or CS50, or a variable with a tree."))
            return None
        estimate = "" if is_whole else self.estimate.currentText().strip()
        source = GameSource(self.path, self.name.currentText().strip(), estimate, self.chosen_python)
        return WantedGame(source, None if is_whole else self.moves_ahead.value())

    def build(self, wanted: WantedGame) -> bool:
        def work() -> tuple[PythonGame, Tree]:
            game = PythonGame(wanted.source, wanted.depth, self.say)
            try:
                tree = game.tree()
            except BaseException:
                game.close()
                raise
            return game, replace(tree, settings=replace(self._settings.for_another_tree(), depth=tree.settings.depth))

        self.built = self.host.busy.run(msg("Building the tree…"), work)
        return self.built is not None
