"""Generating trees: the dialog, then opening one, saving them all, or putting them on a sheet."""

import os
from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import partial
from pathlib import Path

from PySide6.QtCore import QSignalBlocker
from PySide6.QtWidgets import QCheckBox, QDialogButtonBox, QPushButton, QSpinBox

from abgui.exercises.generating.difficulty import Solved
from abgui.exercises.generating.generator import generate
from abgui.exercises.generating.request import (
    MOST_VARIANTS,
    PRESETS,
    Request,
    levels_of_players,
    new_seed,
    parse_tree_shape,
    shape_of,
)
from abgui.exercises.generating.spreading import too_alike
from abgui.explain.conventions import SETTING_NAMES
from abgui.formats.variant_files import variant_paths, write_variants
from abgui.gui.dialogs.export_flow import attempt_export
from abgui.gui.dialogs.form import Background, Field, Form
from abgui.gui.dialogs.previews import TreePreview
from abgui.gui.dialogs.tree_forms import PLAYERS, choices_of
from abgui.gui.document.files import Files
from abgui.gui.widgets.host import Host
from abgui.gui.widgets.layouts import Stretch, column, row
from abgui.search.solving import solve
from abgui.support.message import Count, Message, joined, msg, msg_n
from abgui.support.progress import watched_by
from abgui.tree import Algorithm, CutRule, Player, Returns, Tree
from abgui.tree.edits import swap_players
from abgui.tree.settings import parse_settings
from abgui.tree.values import parse_value, whole_range

DIFFICULTIES = {"easy": msg("Easy"), "medium": msg("Medium"), "hard": msg("Hard")}
_VALUE_RULES = {
    "plain": msg("No tie that matters"),
    "tie": msg("A tie that tells the rules apart"),
    "distinct": msg("All values distinct"),
}


class GenerateForm(Form[Request]):
    """The trees are made between keystrokes, and given up as soon as a field changes."""

    def __init__(self, host: Host, model: Tree, verb: Message, *, is_a_model: bool = False) -> None:
        """With `is_a_model`, even a lone tree is made at a difficulty that has room for variants."""
        super().__init__(host, msg("Generate Exercises"), verb)
        self._is_a_model = is_a_model
        self._model = model
        self.trees: list[Tree] = []
        self._patterns = 0
        self._likeness: list[Message] = []
        self._background = Background(self, self._tell_progress)
        self.fields.setVerticalSpacing(4)
        self._add_fields()
        self._preview = TreePreview()
        another = QPushButton(self.say(msg("Other Trees")), autoDefault=False)
        another.clicked.connect(lambda: self.seed.setValue(new_seed()))

        self.spread = QCheckBox(self.say(msg("Spread the cuts and best moves")))
        self.spread.setChecked(True)
        self.spread.toggled.connect(self.check)
        self.middle.addLayout(column(Stretch(self._preview), row(self.spread, Stretch(), another)), 1)
        self._finishers = [self.go]

        self._fill_in_preset()
        # Not the seed, so that the trees are new, nor the conventions, which are the open tree's.
        kept: dict[str, Field] = {"difficulty": self.preset, "shape": self.shape, "low": self.low, "high": self.high}
        kept |= {"cuts": self.cuts, "deep_cuts": self.deep_cuts, "leaves_read": self.leaves_read}
        self.remember("generate", ties=self.rule, count=self.count, **kept)

    def _add_fields(self) -> None:
        settings = self._model.settings
        self.preset = self.add_row(msg("Difficulty"), self.combo(DIFFICULTIES, "medium"))
        self.preset.activated.connect(self._fill_in_preset)
        self.shape = self.line(msg("Children per level"))
        self.as_drawn = self.tick(msg("Same shape as the open tree"))
        self.as_drawn.toggled.connect(self.shape.setDisabled)
        self.low, self.high = self.line(msg("Lowest value")), self.line(msg("Highest value"))
        self.starts = self.choice(msg("Who starts"), PLAYERS, self._model.first_player.value)
        self.conventions = {
            key: self.choice(SETTING_NAMES[key], choices_of(key), getattr(settings, key).value)
            for key in ("notation", "cut", "order")
        }
        self.cuts, self.deep_cuts, self.leaves_read = map(
            self._optional, (msg("Cuts"), msg("Deep cuts"), msg("Leaves read"))
        )
        self.rule = self.choice(msg("Ties"), _VALUE_RULES)
        self.count = self.number(msg("Variants"), 1, 1, MOST_VARIANTS)
        self.seed = self.number(msg("Seed"), new_seed(), 0, 2**31 - 1)
        self.on_show = self.add_row(msg("Variant on show"), QSpinBox(minimum=1, maximum=1))
        self.on_show.valueChanged.connect(self._show)

    def _optional(self, label: Message) -> QSpinBox:
        field = self.number(label, -1, -1, 9999)
        field.setSpecialValueText(self.say(msg("any")))
        return field

    def _fill_in_preset(self) -> None:
        preset = PRESETS[self.preset.currentData()]
        self.as_drawn.setChecked(False)
        for field, text in ((self.shape, preset.shape), (self.low, preset.values[0]), (self.high, preset.values[1])):
            field.setText(str(text))
        for spinner, value in ((self.cuts, preset.cuts), (self.deep_cuts, preset.deep_cuts), (self.leaves_read, -1)):
            spinner.setValue(value)

    def read(self) -> Request:
        self.trees = []
        self._background.soon(None)
        model = self._model if self.as_drawn.isChecked() else Tree()
        model = model if model.first_player is Player(self.starts.currentData()) else swap_players(model)
        changes = parse_settings({key: field.currentData() for key, field in self.conventions.items()})
        changes |= {"algorithm": Algorithm.ALPHABETA, "range": None, "depth": None, "window": None}
        if changes["cut"] is CutRule.GT:
            changes["returns"] = Returns.SOFT
        cuts, deep_cuts, leaves_read = (
            None if field.value() < 0 else field.value() for field in (self.cuts, self.deep_cuts, self.leaves_read)
        )
        request = Request(
            shape_of(model) if self.as_drawn.isChecked() else parse_tree_shape(self.shape.text()),
            whole_range(parse_value(self.low.text()), parse_value(self.high.text())),
            levels_of_players(model),
            replace(self._model.settings, **changes),
            cuts,
            deep_cuts,
            leaves_read,
            tie=self.rule.currentData() == "tie",
            distinct=self.rule.currentData() == "distinct",
            count=self.count.value(),
            seed=self.seed.value(),
            spread=self.spread.isChecked() and (self._is_a_model or self.count.value() > 1),
        )
        self.tell(msg("Searching…"))
        self._background.soon(partial(self._generate, request))
        return request

    def check(self) -> None:
        self.spread.setVisible(self.count.value() > 1)
        super().check()
        self._show()

    def _tell_progress(self, done: int, total: int) -> None:
        if done:
            self.tell(msg("Searching… {done} of {total}", done=done, total=total))

    def _generate(self, request: Request) -> None:
        trees = generate(request)
        solved = list(map(Solved, trees))
        self._patterns, self._likeness = len({each.pattern.read for each in solved}), too_alike(solved)
        self.trees = trees
        with QSignalBlocker(self.on_show):
            self.on_show.setMaximum(len(trees))
        with watched_by(None):
            self._show()

    @property
    def tree_on_show(self) -> Tree:
        return self.trees[self.on_show.value() - 1]

    def _show(self) -> None:
        for button in self._finishers:
            button.setEnabled(bool(self.trees))
        if not self.trees:
            self._preview.display(None)
            return
        trace = solve(self.tree_on_show)
        self._preview.display(self.host.appearance.scene(trace.tree, trace.names, trace, trace.last))
        read = msg_n("{count} leaf read of {total}", "{count} leaves read of {total}", len(trace.leaves_read))
        parts = [
            msg("value {value}", value=trace.root.value),
            read.fill(total=Count(trace.root.node.leaves)),
            msg_n("{count} cut", "{count} cuts", len(trace.cuts)),
            msg_n("{count} deep cut", "{count} deep cuts", trace.deep_cut_count()),
        ]
        if len(self.trees) > 1 and not self._likeness:
            patterns = msg_n(
                "{count} pattern of cuts among the variants",
                "{count} patterns of cuts among the variants",
                self._patterns,
            )
            parts.append(patterns)
        summary = joined(" · ", parts)
        self.tell(joined(". ", [summary, joined(" ", self._likeness)]) if self._likeness else summary)

    def offer(self, words: Message, run: Callable[[], None]) -> None:
        """One more button, which works once there are trees."""
        button = self.buttons.addButton(self.say(words), QDialogButtonBox.ButtonRole.ActionRole)
        button.clicked.connect(run)
        button.setAutoDefault(False)
        self._finishers.append(button)


def generate_exercises(host: Host, files: Files, model: Tree, add_to_a_sheet: Callable[[list[Tree]], None]) -> None:
    if model.players:
        model = Tree(settings=model.conventions)
    form = GenerateForm(host, model, msg("Open This Tree"))
    is_for_a_sheet = False

    def save() -> None:
        """The dialog stays open, since the same variants are often wanted on a sheet too."""
        folder = host.choose_folder(msg("Folder for the Variants"), files.folder())
        if folder and (done := _save_variants(host, form.trees, folder)):
            assert form.memory
            form.memory.keep()
            form.tell(done)
            host.tell(done)

    def leave_for_a_sheet() -> None:
        nonlocal is_for_a_sheet
        is_for_a_sheet = True
        form.accept()

    form.offer(msg("Save the Variants…"), save)
    form.offer(msg("Add to a Sheet"), leave_for_a_sheet)
    if not (form.ask(form.read) and form.trees):
        return
    if is_for_a_sheet:
        add_to_a_sheet(form.trees)
    else:
        files.replace_with(form.tree_on_show, unsaved=True)


def _save_variants(host: Host, trees: Sequence[Tree], folder: Path) -> Message | None:
    if there := [path.name for path in variant_paths(folder, len(trees)) if os.path.lexists(path)]:
        exists = msg_n(
            "“{name}” is already there.", "{count} files are already there, starting with “{name}”.", len(there)
        )
        details = msg("The new variants would replace what is there.")
        if not host.ask(exists.fill(name=there[0]), details, yes=msg("Replace")):
            return None

    def work() -> Message:
        warning = write_variants(folder, trees, force=True)  # The user has been asked.
        saved = msg_n("{count} variant saved in {folder}", "{count} variants saved in {folder}", len(trees))
        return joined("\n", filter(None, [saved.fill(folder=str(folder)), warning]))

    return attempt_export(host, work)
