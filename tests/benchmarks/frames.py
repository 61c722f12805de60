"""Stepping and drawing in the real window, at 1366x768."""

import random
import tempfile
from functools import partial
from statistics import median

from PySide6.QtCore import QSettings, Qt
from PySide6.QtWidgets import QApplication

from abgui.gui.widgets.preferences import Preferences
from abgui.gui.widgets.waiting_input import waiting_input
from abgui.gui.window.window import MainWindow
from tests.benchmarks.timing import best_of, seconds
from tests.support.games import game, tic_tac_toe
from tests.support.trees import lesson, regular, tree_of

MOVES = 40


def window_on(tree, preferences):
    window = MainWindow(preferences.appearance, preferences.store)
    window.document.load(tree)
    window.setWindowState(Qt.WindowState.WindowNoState)
    window.resize(1366, 768)
    window.show()
    QApplication.processEvents()
    return window


def moves(window, jump):
    last, rng = window.playback.last, random.Random(1)
    for number in [rng.randrange(last) if jump else (last // 2 + rank) % last for rank in range(MOVES)]:
        window.playback.go_to(number)
        window.canvas.reveal(window.playback.step.visit.path)  # Without waiting for the glide.
        window.repaint()


def edit_a_leaf(window, rng):
    tree, path = window.document.tree, ()
    while tree[path].children:
        path = (*path, rng.randrange(len(tree[path].children)))
    window.editor.set_value(path, rng.choice([value for value in range(100) if value != tree[path].value]))
    QApplication.processEvents()
    window.repaint()


def median_edits(*windows):
    """They take turns, at the result, where every node in view shows a value."""
    rng, times = random.Random(1), [[] for _ in windows]
    for window in windows:
        window.playback.go_to(window.playback.last)
    for _ in range(MOVES):
        for window, taken in zip(windows, times, strict=True):
            taken.append(seconds(partial(edit_a_leaf, window, rng))[0])
    return [median(taken) for taken in times]


def frame(canvas):
    canvas.pan(0, 0)
    canvas.repaint()


def worst_frame(window):
    """At the result, zooming from the whole tree to the closest view, at three places along the leaves."""
    canvas, worst = window.canvas, 0
    window.playback.go_to(window.playback.last)
    for x in (130, 520, 900):
        canvas.fit()
        while canvas.tree_layout.zoom < 3.9:
            worst = max(worst, *best_of(partial(frame, canvas), rounds=3))
            canvas.zoom(1.3, (x, canvas.height() - 60))
    return worst


def rows():
    application = QApplication([])
    with tempfile.TemporaryDirectory() as folder:
        QSettings.setPath(QSettings.Format.IniFormat, QSettings.Scope.UserScope, folder)
        preferences = Preferences("en")
        large, small, first = (
            window_on(tree, preferences) for tree in (tic_tac_toe(), tree_of(regular([3] * 6)), lesson())
        )
        for name, jump in (("step", False), ("jump", True)):
            ours, beside = best_of(partial(moves, large, jump), partial(moves, small, jump), rounds=3)
            yield f"{name} with repaint, tic-tac-toe", ours / MOVES, "the same on 1,093 nodes", beside / MOVES, 2
        boards = window_on(game("connect4", depth=6), preferences)
        ours, usual = best_of(partial(moves, boards, False), partial(moves, first, False), rounds=3)
        assert sum(spot.place.shows_board for spot in boards.canvas.layers.spots.values()) > 7
        yield "step with repaint, Connect Four at depth 6, with boards", ours / MOVES, "the lesson", usual / MOVES, 2
        first.playback.go_to(first.playback.last)
        worst, (usual,) = worst_frame(large), best_of(partial(frame, first.canvas), rounds=20)
        yield "worst frame over all zooms, tic-tac-toe", worst, "a frame of the lesson", usual, 5
        huge = window_on(tree_of(regular([10] * 6), algorithm="minimax"), preferences)
        ours, usual = median_edits(huge, first)
        yield "edit a leaf and repaint, 1,111,111 nodes, nothing cut (median)", ours, "the lesson", usual, 3
    application.shutdown()
    waiting_input.cache_clear()  # It went with the application.
