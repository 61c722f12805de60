"""The Export menu's work: ask, make, write, and say how it went."""

import sys
from functools import partial

from PySide6.QtCore import QMimeData, QRectF
from PySide6.QtGui import QPageLayout, QPainter
from PySide6.QtWidgets import QApplication, QWidget

from abgui.explain.code.program import code_text
from abgui.explain.language import joined
from abgui.export.figure import figure, figure_pages
from abgui.export.kinds import make, write
from abgui.export.pages import image_of, paint_page
from abgui.export.picture import require_legible
from abgui.export.request import ExportRequest
from abgui.gui.dialogs.export_form import FORMAT_NAMES, ask_export
from abgui.gui.dialogs.export_runner import ExportRunner
from abgui.gui.document.document import Document
from abgui.gui.document.files import Files
from abgui.gui.document.playback import Playback
from abgui.gui.widgets.appearance import Appearance
from abgui.gui.widgets.controls import in_front
from abgui.gui.widgets.prompts import ask, choose_where_to_save, may_replace, run
from abgui.support.message import Message, Refusal, formula, msg


class Exporting:
    def __init__(
        self,
        window: QWidget,
        appearance: Appearance,
        document: Document,
        playback: Playback,
        files: Files,
        runner: ExportRunner,
        *,
        shows_code: bool,
    ) -> None:
        self._window = window
        self._appearance = appearance
        self._document = document
        self._playback = playback
        self._files = files
        self._runner = runner
        self._shows_code = shows_code

    def _request(self) -> ExportRequest:
        playback, appearance = self._playback, self._appearance
        return ExportRequest(
            self._document.tree,
            appearance.say,
            squares=appearance.squares,
            blank=playback.trace is None,
            step=playback.number,
            hides_unread=playback.hides_unread,
            code=self._appearance.code_language if self._shows_code else None,
        )

    def export(self, kind: str, title: Message) -> None:
        ask_export(self._window, self._appearance, kind, title, self._request(), partial(self._save, kind, title))

    def export_tree(self, suffix: str) -> None:
        self._save("tree", msg("Export the Tree"), self._request(), suffix)

    def _save(self, kind: str, title: Message, request: ExportRequest, suffix: str) -> bool:
        window = self._window
        say = self._appearance.say
        files = self._files
        kind_name = formula("{name}", name=FORMAT_NAMES[suffix])
        path = choose_where_to_save(window, say, title, kind_name, files.proposal(suffix))
        if path is None:
            return False
        output = self._runner.attempt(lambda: make(kind, request, path))
        if output is None:
            return False
        question = msg("It goes with “{name}”. Do you want to replace it?", name=path.name)
        if not all(may_replace(window, say, path.with_name(name), question) for name in output.beside):
            return False

        def work() -> Message:
            source = self._document.typed_source
            write(output, path, [source] if source else [], force=True)  # The user has been asked.
            return msg("Exported: {names}", names=[path.name, *output.beside])

        done = self._runner.attempt_and_tell(work)
        if done and output.notices:
            ask(window, say, done, joined(" ", output.notices), {})
        return done is not None

    def copy_as_picture(self) -> None:
        def work() -> Message:
            request, content = self._request(), QMimeData()
            content.setImageData(image_of(figure_pages(request)[0], 200))
            content.setData("image/svg+xml", figure(request, ".svg").data)
            QApplication.clipboard().setMimeData(content)
            return msg("The picture is on the clipboard.")

        self._runner.attempt_and_tell(work)

    def copy_code(self) -> None:
        def work() -> Message:
            QApplication.clipboard().setText(
                code_text(self._document.tree, self._appearance.code_language, self._appearance.say)
            )
            return msg("The code is on the clipboard.")

        self._runner.attempt_and_tell(work)

    def print_figure(self) -> None:
        window, appearance = self._window, self._appearance
        ask_export(
            window,
            appearance,
            "figure",
            msg("Print"),
            self._request(),
            lambda request, _: self._print(request),
            printing=True,
        )

    def _print(self, request: ExportRequest) -> bool:
        from PySide6.QtPrintSupport import QPrintDialog, QPrinter

        (page,) = figure_pages(request)
        printer = QPrinter(QPrinter.PrinterMode.HighResolution)
        if sys.platform != "linux" and printer.outputFormat() != QPrinter.OutputFormat.NativeFormat:
            # The system's own dialog would not open, and would not say why.
            advice = msg("Add one in the system’s settings, or export the figure as a PDF.")
            ask(self._window, self._appearance.say, msg("No printer is installed."), advice, {})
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

        dialog = QPrintDialog(printer, in_front(self._window))
        return run(dialog) and self._runner.attempt(work) is not None
