"""Whole processes, from start to exit."""

import os
import subprocess
import sys
import tempfile
from pathlib import Path

from abgui.formats.tree_writer import write_tree
from tests.benchmarks.timing import best_of
from tests.support.games import tic_tac_toe

BARE_SOLVER = """
import json, sys
def search(node, alpha, beta, high):
    if not isinstance(node, dict):
        return node
    for child in node["children"]:
        value = search(child, alpha, beta, not high)
        alpha, beta = (max(alpha, value), beta) if high else (alpha, min(beta, value))
        if alpha >= beta:
            break
    return alpha if high else beta
print(search(json.load(open(sys.argv[1]))["tree"], -9, 9, True))
"""

BARE_WINDOW = """
import os
from PySide6.QtWidgets import QApplication, QMainWindow
class Window(QMainWindow):
    def paintEvent(self, event):
        os._exit(0)
application = QApplication([])
window = Window()
window.show()
application.exec()
"""

# It waits for the program to load the canvas by itself, so that loading is timed as it really happens.
OUR_WINDOW = """
import os
import sys
from abgui.cli.main import main

class Watcher:
    def find_spec(self, *arguments):
        view = sys.modules.get("abgui.gui.canvas.view")
        if hasattr(view, "TreeView") and not hasattr(self, "paint"):
            self.paint = view.TreeView.paintEvent
            view.TreeView.paintEvent = lambda canvas, event: (self.paint(canvas, event), os._exit(0))

sys.meta_path.insert(0, Watcher())
main()
"""


TREE_ALONE = """
import gc, os
gc.disable()
from PySide6.QtWidgets import QApplication
application = QApplication([])
from abgui.gui.widgets.preferences import Preferences
from abgui.gui.canvas.view import TreeView
from abgui.gui.document.document import Document
from abgui.gui.document.examples import example
from abgui.gui.document.playback import Playback
from abgui.gui.widgets.busy import Busy
appearance, document = Preferences().appearance, Document(None)
document.load(example("lesson", appearance.say))
paint = TreeView.paintEvent
TreeView.paintEvent = lambda view, event: (paint(view, event), os._exit(0))
view = TreeView(document, Playback(document, Busy(None, appearance)), appearance)
view.resize(800, 600)
view.show()
application.exec()
"""


def rows():
    with tempfile.TemporaryDirectory() as folder:
        environment = os.environ | {"XDG_CONFIG_HOME": folder, "XDG_DATA_HOME": folder}
        environment.pop("PYTHONDONTWRITEBYTECODE", None)

        def python(*arguments):
            return lambda: subprocess.run(
                [sys.executable, *arguments], env=environment, capture_output=True, check=True
            )

        file = Path(folder, "tic-tac-toe.abtree")
        file.write_bytes(write_tree(tic_tac_toe()))
        ours, bare = best_of(
            python("-m", "abgui", "solve", file, "--json", "--summary"), python("-c", BARE_SOLVER, file)
        )
        yield "`abgui solve --json --summary`, tic-tac-toe", ours, "`json.load` and a bare alpha-beta", bare, 2
        ours, alone, bare = best_of(*(python("-c", code) for code in (OUR_WINDOW, TREE_ALONE, BARE_WINDOW)), rounds=10)
        yield "start to first paint", ours, "a bare QMainWindow", bare, 2
        yield "the same with the tree alone: no menu, bar or panel", alone, "a bare QMainWindow", bare, None
