"""A seeded stream of real clicks and keys, with the window checked against a fresh solve after each."""

import random
import re
from contextlib import suppress
from dataclasses import replace

from PySide6.QtCore import QPoint, Qt
from PySide6.QtWidgets import QApplication, QPlainTextEdit

from abgui.drawing.levels import draw_leaves_chip
from abgui.drawing.shapes import Rect
from abgui.drawing.tree_artist import draw
from abgui.explain.steps import step_paragraphs
from abgui.formats.tree_reader import read_tree
from abgui.formats.tree_writer import write_tree
from abgui.search.solving import search_so_far
from abgui.support.message import Refusal
from abgui.tree.edits import change_settings
from abgui.tree.names import Names
from tests.support.chance import random_chance_tree
from tests.support.games import game
from tests.support.trees import random_position, regular, tree_of
from tests.support.user import click

KEYS = [
    "Up",
    "Down",
    "Down",
    "Left",
    "Right",
    "Shift+Right",
    "Ctrl+A",
    "Insert",
    "Shift+Return",
    "Delete",
    "Ctrl+Left",
    "Ctrl+Right",
    "Ctrl+Up",
    "Ctrl+Delete",
    "Ctrl+D",
    "Ctrl+X",
    "Ctrl+C",
    "Ctrl+V",
    "Ctrl+Shift+M",
    "Ctrl+L",
    "Ctrl+Shift+L",
    "Ctrl+Z",
    "Ctrl+Z",
    "Ctrl+Y",
    "Backspace",
    "Ctrl+S",
    "F6",
    "F8",
    "Ctrl+Shift+F",
    "Ctrl+Shift+A",
    "Ctrl+F",
    "Esc",
    "Space",
    "Space",
    "Space",
    "PgUp",
    "Ctrl+End",
    "Ctrl+Home",
    "Ctrl+PgDown",
    "Ctrl+PgUp",
]
ROUNDS, ACTIONS_A_ROUND = 3, 200


def some_words(rng, length):
    return "".join(rng.choice(["mot ", "élagage ", "α ", "W" * 30]) for _ in range(length))[:length].strip()


def present(user, rng):
    user.press("F11")
    for _ in range(6):
        user.press(rng.choice(["PgDown", "PgDown", "PgUp", "Ctrl+Home", "Ctrl+End"]))
        if trace := user.playback.trace:
            last = user.window.appearance.say(step_paragraphs(trace, user.playback.step)[-1])
            assert plain(last) in plain(user.window.panels.caption.toPlainText())
    user.press("Esc")


def write_notes(user, rng):
    def paste(form):
        form.findChild(QPlainTextEdit).setFocus()
        QApplication.clipboard().setText(some_words(rng, rng.choice([1, 300, 1100, 4000])))
        user.press("Ctrl+A Ctrl+V Tab Return")

    with user.answering(paste):
        user.menu("File", "Title and Notes")
    user.press("Ctrl+Home")


def change_the_view_or_the_words(user, rng):
    match rng.choice(["resize", "resize", "present", "notes", "name"]):
        case "resize":
            user.resize(rng.randint(800, 1400), rng.randint(480, 780))
        case "present":
            present(user, rng)
        case "notes":
            write_notes(user, rng)
        case "name":
            QApplication.clipboard().setText(some_words(rng, rng.choice([30, 90, 20_000])))
            user.press("F2 Ctrl+V Return")
    QApplication.clipboard().clear()


def plain(text):
    return text.replace("\u00a0", " ")


def act(user, rng, saves=True):
    tree, spots = user.document.tree, list(user.canvas.layers.spots)
    path, roll = rng.choice(spots), rng.random()
    if tree.root.size > 70:
        user.document.select(max(spots, key=lambda path: tree[path].size if path else 0))
        user.press("Delete")
    elif roll < 0.12 or (tree.root.empty and roll < 0.5):
        leaves = [path for path, node in tree.root.walk() if not node.children]
        user.document.select(next((leaf for leaf in leaves if tree[leaf].value is None), rng.choice(leaves)))
        user.type(rng.choice(["0", "1", "2", "3", "-2,5", "1/3", "+inf", "-inf"]) + "\n")
    elif roll < 0.7:
        user.press(rng.choice([key for key in KEYS if saves or key != "Ctrl+S"]))
    elif roll < 0.8:
        change_the_view_or_the_words(user, rng)
    elif roll < 0.87:
        user.click(path, rng.choice([Qt.KeyboardModifier.NoModifier, Qt.KeyboardModifier.ControlModifier]))
    elif roll < 0.95:
        user.drag(user.at(path), user.at(rng.choice(spots)) + QPoint(rng.randint(-60, 60), rng.choice([0, 0, 120])))
    else:
        click(rng.choice(list(user.single_settings().buttons.values())))
        user.press("Esc")
    if menu := QApplication.activePopupWidget():  # A node that has slid under the gutter may lie behind a chip.
        assert menu.actions()[0].text() == "Flip This Level"
        user.press("Esc")


def assert_display_is_fresh(user):
    tree, canvas, trace = read_tree(write_tree(user.document.tree)), user.canvas, None
    with suppress(Refusal):
        trace = search_so_far(tree)
    trace = trace if trace and trace.leaves_read else None
    is_solved = trace is not None and trace.needed is None
    scene = user.window.appearance.scene(tree, Names(tree), trace, user.playback.number)
    scene = replace(scene, folds=canvas.folds.paths, asks_for_values=not is_solved)
    assert all(tree[path].children for path in scene.folds)
    assert canvas.folds.in_sight(user.document.current) == user.document.current
    fresh = draw(scene, canvas.tree_layout, Rect(0, 0, canvas.width(), canvas.height()))
    draw_leaves_chip(scene, canvas.tree_layout, fresh)
    assert canvas.layers.shapes == fresh.shapes
    assert user.window.panels.side.step_list.model().rowCount() == (len(trace.steps) if trace else 0)
    assert all(map(tree.has, user.document.selection))
    if is_solved or (trace and 0 < scene.number < trace.last):
        notes = [tree.notes] if tree.notes and not scene.number else []
        said, shown = "\n".join(map(scene.say, [*step_paragraphs(trace, scene.step), *notes])), user.explanation
        if trace.tree.has_chance:  # A sum has a line of its own, and no full stop.
            said, shown = (re.sub(r"\s|\.(?!\d)", "", text) for text in (said, shown))
        assert shown.endswith(said)


def test_random_actions_are_shown_undone_redone_and_saved(user, tmp_path):
    rng, path = random.Random(2026), tmp_path / "tree.abtree"
    path.write_bytes(write_tree(tree_of(regular([3, 2, 2], values=range(5)))))
    user.window.files.open(path)
    for _ in range(ROUNDS):
        start = user.document.tree
        for _ in range(ACTIONS_A_ROUND):
            act(user, rng)
            assert_display_is_fresh(user)
        end, steps = user.document.tree, len(user.document.history.done)
        user.press("Ctrl+Z " * steps)
        assert user.document.tree is start
        user.press("Ctrl+Y " * steps + "Ctrl+S")
        with user.answering(path):
            user.press("Ctrl+O")
        assert user.document.tree.same_as(end)


def test_random_actions_on_games(user):
    rng = random.Random(14)
    keys = ["F3", "F3", "F4", "Ctrl+Down", "Ctrl+J", "Ctrl+Shift+J", "Ctrl+Shift+D", "Ctrl+I"]
    for tree in (
        game("tictactoe", "X../.O./...", depth=2, symmetry=True),
        game("nim", "1,2,2", depth=3),
        random_position(5),
    ):
        user.document.load(tree)
        user.press("Ctrl+Home")
        for _ in range(60):
            if rng.random() < 0.3:
                user.press(rng.choice(keys))
                if panel := user.window.panels.side.aside:
                    user.press("Right")
                    click(rng.choice([panel.keep, panel.drop]))
            else:
                act(user, rng, saves=False)
            assert_display_is_fresh(user)
        user.press("Ctrl+Z " * len(user.document.history.done))
        assert user.document.tree is tree


def test_random_actions_on_trees_with_chance(user):
    rng = random.Random(15)
    for seed in (3, 8, 21):
        user.document.load(tree := change_settings(random_chance_tree(seed, depth=3), range=None))  # It would ask.
        for _ in range(60):
            roll = rng.random()
            if roll < 0.06:
                user.window.commands.named[rng.choice(["level-chance", "player-chance"])].trigger()
            elif roll < 0.15 and user.window.commands.named["probability"].isVisible():
                user.press("P Backspace")
                user.type(rng.choice(["", "", "1/6", "0,5", "25%"]) + "\n")
            else:
                act(user, rng, saves=False)
            assert_display_is_fresh(user)
        user.press("Ctrl+Z " * len(user.document.history.done))
        assert user.document.tree is tree
