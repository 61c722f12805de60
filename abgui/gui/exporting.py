"""The Export menu's work: ask, make, write, and say how it went."""

from collections.abc import Callable
from pathlib import Path

from PySide6.QtCore import QMimeData, QRectF
from PySide6.QtGui import QPageLayout, QPainter
from PySide6.QtWidgets import QApplication

from abgui.core.message import Message, Refusal, formula, msg
from abgui.explain.language import joined
from abgui.export.figure import figure, figure_pages
from abgui.export.kinds import make, write
from abgui.export.order import Order
from abgui.export.pages import image_of, paint_page
from abgui.export.picture import require_legible
from abgui.gui.dialogs.export_form import FORMAT_NAMES, ask_export
from abgui.gui.dialogs.prompts import ask, choose_where_to_save, run
from abgui.gui.menus.parts import Parts


class Exporting:
    def __init__(self, parts: Parts) -> None:
        self._parts = parts

    def _order(self) -> Order:
        playback, preferences = self._parts.playback, self._parts.preferences
        return Order(
            self._parts.document.tree,
            preferences.say,
            squares=preferences.squares,
            blank=playback.trace is None,
            step=playback.number,
        )

    def attempt(self, work: Callable[[], Message | None]) -> Message | None:
        """Do it with progress, and tell what it gives or why it failed."""
        try:
            done = self._parts.busy.run(msg("Exporting…"), work)
        except Refusal as refusal:
            ask(self._parts.window, self._parts.preferences.say, msg("Nothing was exported."), refusal.message, {})
            return None
        if done:
            self._parts.canvas.tell(done)
        return done

    def export(self, kind: str, title: Message) -> None:
        if answer := ask_export(self._parts.window, self._parts.preferences, kind, title, self._order()):
            self._save(kind, title, *answer)

    def export_tree(self, suffix: str) -> None:
        self._save("tree", msg("Export the Tree"), self._order(), suffix)

    def _save(self, kind: str, title: Message, order: Order, suffix: str) -> None:
        window, say = self._parts.window, self._parts.preferences.say
        kind_name = formula("{name}", name=FORMAT_NAMES[suffix])
        path: Path | None = choose_where_to_save(window, say, title, kind_name, self._parts.files.proposal(suffix))
        if path is None:
            return
        notices: list[Message] = []

        def work() -> Message:
            output = make(kind, order, path)
            write(output, path)
            notices.extend(output.notices)
            return msg("Exported: {names}", names=[path.name, *output.beside])

        self.attempt(work)
        if notices:
            ask(window, say, msg("Exported: {names}", names=path.name), joined(" ", notices), {})

    def copy_as_picture(self) -> None:
        def work() -> Message:
            order, content = self._order(), QMimeData()
            content.setImageData(image_of(figure_pages(order)[0], 200))
            content.setData("image/svg+xml", figure(order, ".svg").data)
            QApplication.clipboard().setMimeData(content)
            return msg("The picture is on the clipboard.")

        self.attempt(work)

    def print_figure(self) -> None:
        from PySide6.QtPrintSupport import QPrintDialog, QPrinter

        answer = ask_export(
            self._parts.window, self._parts.preferences, "figure", msg("Print"), self._order(), printing=True
        )
        if answer is None:
            return
        (page,) = figure_pages(answer[0])
        printer = QPrinter(QPrinter.PrinterMode.HighResolution)
        printer.setDocName(answer[0].title)
        printer.setPageOrientation(
            QPageLayout.Orientation.Landscape if page.width > page.height else QPageLayout.Orientation.Portrait
        )

        def work() -> None:
            paper = printer.pageRect(QPrinter.Unit.Point)
            require_legible(0.6 * 0.94 * min(paper.width() / page.width, paper.height() / page.height))
            painter = QPainter()
            if not painter.begin(printer):
                raise Refusal(msg("The printer could not be reached."))
            with painter:
                width, height = printer.width(), printer.height()
                paint_page(painter, page, QRectF(0.03 * width, 0.03 * height, 0.94 * width, 0.94 * height))

        if run(QPrintDialog(printer, self._parts.window)):
            self.attempt(work)
