"""The work of a tree's Export menu: files, the clipboard and the printer."""

import sys
from dataclasses import dataclass
from functools import partial

from PySide6.QtCore import QMimeData, QRectF
from PySide6.QtGui import QPageLayout, QPainter
from PySide6.QtWidgets import QApplication

from abgui.explain.code.program import code_text
from abgui.export.figure import figure, figure_pages
from abgui.export.kinds import make, write
from abgui.export.pages import image_of, paint_page
from abgui.export.picture import require_legible
from abgui.export.request import ExportRequest
from abgui.gui.dialogs.export_flow import attempt_export, choose_export, may_write_beside, write_export
from abgui.gui.dialogs.export_form import ask_export
from abgui.gui.document.document import Document
from abgui.gui.document.files import Files
from abgui.gui.document.playback import Playback
from abgui.gui.widgets.controls import in_front
from abgui.gui.widgets.host import Host, run
from abgui.support.message import Message, Refusal, msg


@dataclass
class Exporting:
    host: Host
    document: Document
    playback: Playback
    files: Files
    shows_code: bool

    def _request(self) -> ExportRequest:
        playback, appearance = self.playback, self.host.appearance
        return ExportRequest(
            self.document.tree,
            appearance.say,
            squares=appearance.squares,
            blank=playback.trace is None,
            step=playback.number,
            hides_unread=playback.hides_unread,
            code=self.host.appearance.code_language if self.shows_code else None,
        )

    def export(self, kind: str, title: Message) -> None:
        ask_export(self.host, kind, title, self._request(), partial(self._save, kind, title))

    def export_tree(self, suffix: str) -> None:
        self._save("tree", msg("Export the Tree"), self._request(), suffix)

    def _save(self, kind: str, title: Message, request: ExportRequest, suffix: str) -> bool:
        path = choose_export(self.host, title, self.files.proposal(suffix))
        output = attempt_export(self.host, partial(make, kind, request, path)) if path else None
        if path is None or output is None:
            return False

        def work() -> list[Message]:
            source = self.document.typed_source
            write(output, path, [source] if source else [], force=True)  # The user has been asked.
            return output.notices

        beside = [path.with_name(name) for name in output.beside]
        return may_write_beside(self.host, path, beside) and write_export(self.host, [path, *beside], work)

    def copy_as_picture(self) -> None:
        def work() -> QMimeData:
            request, content = self._request(), QMimeData()
            content.setImageData(image_of(figure_pages(request)[0], 200))
            content.setData("image/svg+xml", figure(request, ".svg").data)
            return content

        if content := attempt_export(self.host, work):
            QApplication.clipboard().setMimeData(content)
            self.host.tell(msg("The picture is on the clipboard."))

    def copy_code(self) -> None:
        work = partial(code_text, self.document.tree, self.host.appearance.code_language, self.host.say)
        if code := attempt_export(self.host, work):
            QApplication.clipboard().setText(code)
            self.host.tell(msg("The code is on the clipboard."))

    def print_figure(self) -> None:
        ask_export(self.host, "figure", msg("Print"), self._request(), self._print, printing=True)

    def _print(self, request: ExportRequest, _suffix: str) -> bool:
        from PySide6.QtPrintSupport import QPrintDialog, QPrinter

        (page,) = figure_pages(request)
        printer = QPrinter(QPrinter.PrinterMode.HighResolution)
        if sys.platform != "linux" and printer.outputFormat() != QPrinter.OutputFormat.NativeFormat:
            # The system's own dialog would not open, and would not say why.
            advice = msg("Add one in the system’s settings, or export the figure as a PDF.")
            self.host.ask(msg("No printer is installed."), advice)
            return False
        printer.setDocName(request.title)
        printer.setPageOrientation(
            QPageLayout.Orientation.Landscape if page.width > page.height else QPageLayout.Orientation.Portrait
        )

        def work() -> bool:
            paper = printer.pageRect(QPrinter.Unit.Point)
            require_legible(0.6 * 0.94 * min(paper.width() / page.width, paper.height() / page.height))
            painter = QPainter()
            if not painter.begin(printer):
                raise Refusal(msg("The printer could not be reached."))
            with painter:
                width, height = printer.width(), printer.height()
                paint_page(painter, page, QRectF(0.03 * width, 0.03 * height, 0.94 * width, 0.94 * height))
            return True

        dialog = QPrintDialog(printer, in_front(self.host.window))
        return run(dialog) and attempt_export(self.host, work) is not None
