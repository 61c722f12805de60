"""A large exam: its practice page and its Moodle bank beside its PDF and key, and typing in its window."""

import json
import subprocess
import sys
import tempfile
from dataclasses import replace
from functools import partial
from pathlib import Path

from PySide6.QtCore import QSettings
from PySide6.QtWidgets import QApplication

from abgui.exercises.sheets.make_variants import make_variants
from abgui.exercises.sheets.sheet import Sheet
from abgui.gui.sheets.trees import Desk
from abgui.gui.sheets.window import SheetWindow
from abgui.gui.widgets.preferences import Preferences
from abgui.support.message import msg
from tests.benchmarks.timing import best_of
from tests.support.sheets import HARD, exercise
from tests.support.trees import tree_of

PROJECT = Path(__file__).parent.parent.parent


def run(*arguments):
    subprocess.run([sys.executable, "-m", "abgui", *map(str, arguments)], cwd=PROJECT, capture_output=True, check=True)


def type_a_title(window, document):
    """With the preview that follows each key."""
    for letter in "Midterm":
        document.edit(
            msg("Title"), replace(document.sheet, title=document.sheet.title + letter), field=window.header.title
        )
        window.preview.refresh()
        window.exercises.judge()
        window.repaint()


def typing():
    QApplication.instance() or QApplication([])
    QSettings.setPath(QSettings.Format.IniFormat, QSettings.Scope.UserScope, tempfile.mkdtemp())
    preferences, model = Preferences(), exercise(tree_of(HARD), "value", "best-move", "skipped")
    jobs = []
    for count in (300, 30):
        window = SheetWindow(preferences.appearance, preferences.store, Desk._make(list for _ in Desk._fields))
        window.document.load(Sheet((make_variants(model, count, 1, Sheet()),)))
        window.show()
        QApplication.processEvents()
        jobs.append(partial(type_a_title, window, window.document))
    many, few = best_of(*jobs)
    return "type in the title of a sheet of 300 variants", many, "one of 30", few, 1.5


def rows():
    with tempfile.TemporaryDirectory() as folder:
        out = Path(folder)
        (out / "model.txt").write_text(json.dumps(HARD))
        sheet = out / "exam.absheet"
        export = partial(run, "sheet", "export", sheet)
        making, paper, page, bank = best_of(
            partial(run, "sheet", "make", out / "model.txt", "--variants", 120, "--seed", 1, "--out", sheet),
            partial(export, out / "exam.pdf", "--key", out / "key.pdf"),
            partial(export, out / "page.html"),
            partial(export, out / "bank.xml"),
            rounds=5,
        )
        sizes = [(out / name).stat().st_size / 1024 for name in ("bank.xml", "page.html", "exam.pdf")]
    yield typing()
    yield "make 120 variants of 24 leaves", making, "exporting their PDF and key", paper, None
    yield "export their practice page", page, "the same", paper, 4
    yield "export their Moodle bank", bank, "the same", paper, 4
    yield "size of that bank", sizes[0], "the PDF", sizes[2], None, "KiB"
    yield "size of that page", sizes[1], "the PDF", sizes[2], None, "KiB"
