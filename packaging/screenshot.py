"""Remake the manual's pictures from the real windows and page: `.venv/bin/python packaging/screenshot.py`."""

import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

from playwright.sync_api import sync_playwright
from PySide6.QtCore import QSettings, Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QWidget

from abgui.exercises.questions.question import QuestionKind, QuestionSpec
from abgui.exercises.sheets.make_variants import make_variants
from abgui.exercises.sheets.sheet import Exercise, Sheet
from abgui.exercises.sheets.sheet_file import write_sheet
from abgui.formats.reading import read_text
from abgui.gui.app.workspace import Workspace
from abgui.gui.document.saving import origin_of
from abgui.gui.sheets.window import SheetWindow
from abgui.gui.widgets.preferences import Preferences

DOCS = Path(__file__).resolve().parent.parent / "docs"
THE_CUT = 13
SETTLING_MILLISECONDS = 1000  # The layout and the sheet's preview follow a change after a pause.
QUIET = ["--disable-gpu", "--disable-quic", "--disable-background-networking", "--disable-component-update"]


def show_at_laptop_size(window: QWidget) -> None:
    window.setWindowState(Qt.WindowState.WindowNoState)
    window.resize(1366, 768)
    window.show()
    QTest.qWait(SETTLING_MILLISECONDS)


def save_picture(window: QWidget, name: str) -> None:
    QTest.qWait(SETTLING_MILLISECONDS)
    window.grab().save(str(DOCS / name))


def picture_the_windows(folder: Path) -> None:
    workspace = Workspace(Preferences("en"))
    window = workspace.new_window()
    window.files.open_example("tictactoe")
    show_at_laptop_size(window)
    window.playback.go_to(THE_CUT)
    save_picture(window, "window.png")

    window.example_sheet_wanted.emit()
    sheet_window = workspace.sheet_windows[0]
    show_at_laptop_size(sheet_window)
    sheet_window.document.select(sheet_window.document.sheet.exercises[1].identity)
    save_picture(sheet_window, "sheet.png")
    picture_the_marking(sheet_window, folder)


def picture_the_marking(window: SheetWindow, folder: Path) -> None:
    questions = [
        QuestionSpec(QuestionKind(kind), points) for kind, points in (("values", 4), ("best-move", 1), ("skipped", 2))
    ]
    exercise = Exercise(
        (read_text("[[[4, 8], [12, 7]], [[6, 3], [15, 2]], [[1, 20], [9, 5]]]").tree,), tuple(questions)
    )
    sheet = Sheet((make_variants(exercise, 30, 1, Sheet()),), title="Midterm")
    path, data = folder / "midterm.absheet", write_sheet(sheet)
    path.write_bytes(data)
    window.files.show(sheet, origin_of(path, data))
    window.marking.turn_on()
    assert window.marking.view
    QTest.keyClicks(window.marking.view.roster.search, "12")
    QTest.keyClick(window.marking.view.roster.search, Qt.Key.Key_Return)
    QTest.keyClicks(window.marking.view.paper, "f  ")
    save_picture(window, "marking.png")


def export_practice_page(folder: Path) -> Path:
    """Run the example of docs/online.md, and return the page that it writes."""
    (folder / "tree.txt").write_text("[[3, 5], [2, 9]]")
    for command in (
        "sheet make tree.txt --ask value,skipped --title Pruning --lang en --out quiz.absheet",
        "sheet export quiz.absheet quiz.html",
    ):
        subprocess.run([sys.executable, "-m", "abgui", *command.split()], cwd=folder, check=True)
    return folder / "quiz.html"


def picture_the_phone(practice_page: Path) -> None:
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=shutil.which("chromium"), args=QUIET)
        page = browser.new_page(viewport={"width": 390, "height": 844}, is_mobile=True, has_touch=True, offline=True)
        page.goto(practice_page.as_uri())
        page.get_by_label("Value of B (").fill("3")
        page.locator("[data-letter=a]").get_by_role("textbox").fill("3")
        page.get_by_label("There is no cut").tap()
        page.locator("[data-do=check]").tap()
        page.locator("form svg").first.evaluate("tree => tree.scrollIntoView()")
        page.screenshot(path=DOCS / "phone.png")


def main() -> None:
    application = QApplication([])
    with tempfile.TemporaryDirectory() as folder:
        QSettings.setPath(QSettings.Format.IniFormat, QSettings.Scope.UserScope, folder)
        picture_the_windows(Path(folder))
        picture_the_phone(export_practice_page(Path(folder)))
    application.quit()


if __name__ == "__main__":
    main()
