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
        for code, name in (("en", "English"), ("fr", "French")):
            environment["LANGUAGE"] = code
            ours, bare = best_of(python("-c", OUR_WINDOW), python("-c", BARE_WINDOW), rounds=30)
            yield f"start to first paint, in {name}", ours, "a bare QMainWindow", bare, 2.6
