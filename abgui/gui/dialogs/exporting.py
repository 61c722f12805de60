"""A tree's Export menu: the dialog with its preview, then the file, the clipboard or the printer."""

import sys
from dataclasses import dataclass, replace
from functools import partial
from typing import Any

from PySide6.QtCore import QLocale, QMimeData, QRectF
from PySide6.QtGui import QPageLayout, QPainter
from PySide6.QtWidgets import QApplication, QComboBox

from abgui.drawing.scene import Trimmings
from abgui.explain.code.any_search import code_text
from abgui.explain.code.languages import CODE_LANGUAGE_NAMES, CodeLanguage
from abgui.explain.language import LOCALES, language
from abgui.export.figure import figure, figure_pages
from abgui.export.kinds import KINDS, make, write
from abgui.export.pages import image_of, paint_page
from abgui.export.picture import TooBigForAPage, require_legible
from abgui.export.request import ExportRequest
from abgui.export.suffixes import SUFFIXES
from abgui.gui.dialogs.export_flow import FORMAT_NAMES, attempt_export, choose_export, may_write_beside, write_export
from abgui.gui.dialogs.form import Field, Form
from abgui.gui.dialogs.previews import PageView
from abgui.gui.document.document import Document
from abgui.gui.document.files import Files
from abgui.gui.document.playback import Playback
from abgui.gui.widgets.controls import in_front
from abgui.gui.widgets.host import Host, run
from abgui.support.message import Message, Refusal, msg, msg_n

_NAMES = {"solution": msg("{name} - solution"), "slides": msg("{name} - slides")}  # so that neither replaces a figure
_LATEX_NAMES = {"figure": "TikZ", "solution": "LaTeX", "slides": "Beamer"}
PAPER_NAMES: dict[str, Message | str] = {"a4": "A4", "letter": msg("Letter")}


def language_field(form: Form[Any], chosen: str = "") -> QComboBox:
    return form.choice(
        msg("Language"), {code: locale.name for code, locale in LOCALES.items()}, chosen or form.say.code
    )


def usual_paper() -> str:
    return "letter" if QLocale.system().territory() in (QLocale.Country.UnitedStates, QLocale.Country.Canada) else "a4"


def paper_field(form: Form[Any], chosen: str = "") -> QComboBox:
    return form.choice(msg("Paper"), PAPER_NAMES, chosen or usual_paper())


class _ExportForm(Form[ExportRequest]):
    """It has the fields of every kind of export, and shows those of one. `request` has the window's choices."""

    def __init__(self, host: Host, kind: str, title: Message, request: ExportRequest, *, printing: bool) -> None:
        super().__init__(host, title, msg("Print…") if printing else msg("Export…"))
        self._kind, self._request = kind, request
        formats = {suffix: FORMAT_NAMES[suffix] for suffix in SUFFIXES[kind]}
        self._format = self.choice(msg("Format"), formats | {".tex": _LATEX_NAMES[kind]})
        step = msg("At step {number}", number=request.step or 0)
        states = {"solved": msg("Solved"), "blank": msg("Blank, for an exercise"), "step": step}
        self._state = self.choice(msg("Show the tree"), states, "blank" if request.blank else "solved")
        self._letters = self.tick(msg("Letters and names"), on=True)
        self._bands = self.tick(msg("Coloured bands"), on=True)
        self._chips = self.tick(msg("The players’ chips"), on=True)
        self._line = self.tick(msg("A line that names the conventions"))
        self._code = self.choice(msg("Code"), {"": msg("None"), **CODE_LANGUAGE_NAMES}, str(request.code or ""))
        self._hide = self.tick(msg("Hide values until read"), on=request.hides_unread)
        self._only_cuts = self.tick(msg("Only the cuts and the result"))
        self._language, self._paper = language_field(self), paper_field(self)
        self._preview = PageView(host.appearance, whole_pages=True)
        self._preview.setMinimumSize(260, 300)
        self.middle.addWidget(self._preview, 1)

        self.fields.setRowVisible(self._format, not printing)
        self.fields.setRowVisible(self._paper, kind == "solution")
        for field in (self._state, self._letters, self._bands, self._chips, self._line):
            self.fields.setRowVisible(field, kind == "figure")
        for field in (self._code, self._hide):
            self.fields.setRowVisible(field, kind == "slides")
        self.fields.setRowVisible(self._only_cuts, kind == "slides" and request.tree.settings.prunes)
        kept: dict[str, Field] = {} if request.blank else {"state": self._state}
        kept |= {"letters": self._letters, "bands": self._bands, "chips": self._chips, "line": self._line}
        kept |= {"format": self._format, "language": self._language, "paper": self._paper}
        self.remember("print" if printing else kind, code=self._code, only_cuts=self._only_cuts, **kept)

    @property
    def suffix(self) -> str:
        return str(self._format.currentData())

    def read(self) -> ExportRequest:
        state = self._state.currentData() if self._kind == "figure" else "solved"
        code = self._code.currentData() if self._kind == "slides" else ""
        request = replace(
            self._request,
            say=language(self._language.currentData()),
            paper=self._paper.currentData(),
            blank=state == "blank",
            step=self._request.step if state == "step" else None,
            trimmings=Trimmings(self._letters.isChecked(), self._bands.isChecked(), self._chips.isChecked()),
            names_conventions=self._line.isChecked(),
            code=CodeLanguage(code) if code else None,
            hides_unread=self._kind == "slides" and self._hide.isChecked(),
            only_cuts=self._only_cuts.isChecked() and self._request.tree.settings.prunes,
        )
        self._show(request)
        return request

    def _show(self, request: ExportRequest) -> None:
        self._preview.display([])
        try:
            self._preview.display(KINDS[self._kind].pages(request))
        except TooBigForAPage:
            if self.suffix not in (".html", ".md", ".svg"):
                raise
            self.tell(msg("This tree is too big for a page, so there is no preview. This format can be zoomed."))
            return
        if self._kind != "figure" and self.suffix in (".html", ".md", ".tex"):
            self.tell(msg("The preview shows the PDF. This format has the same content, in its own layout."))
        elif self.suffix == ".pdf" and len(self._preview.pages) > 1:
            self.tell(msg_n("{count} page", "{count} pages", len(self._preview.pages)))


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
            blank=playback.finished is None,
            step=playback.number,
            hides_unread=playback.hides_unread,
            code=self.host.appearance.code_language if self.shows_code else None,
        )

    def export(self, kind: str, title: Message) -> None:
        form = _ExportForm(self.host, kind, title, self._request(), printing=False)
        form.ask(form.read, lambda request: self._save(kind, title, request, form.suffix))

    def export_tree(self, suffix: str) -> None:
        self._save("tree", msg("Export the Tree"), self._request(), suffix)

    def _save(self, kind: str, title: Message, request: ExportRequest, suffix: str) -> bool:
        proposal = self.files.proposal(suffix)
        if kind in _NAMES:
            proposal = proposal.with_stem(request.say(_NAMES[kind].fill(name=proposal.stem)))
        path = choose_export(self.host, title, proposal)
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
        form = _ExportForm(self.host, "figure", msg("Print"), self._request(), printing=True)
        form.ask(form.read, self._print)

    def _print(self, request: ExportRequest) -> bool:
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
