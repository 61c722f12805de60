"""A paragraph set in lines, for painting on a page."""

from PySide6 import QtCore, QtGui

from abgui.drawing.theme import PRINT
from abgui.explain.language import Language
from abgui.export.pages import need_fonts

_FINE = 8  # Qt sizes fonts in whole pixels, so text is set large and painted small.
_LEADING = 1.36


class Paragraph:
    def __init__(
        self, content: object, say: Language, width: float, size: float, *, bold: bool = False, colour: str = PRINT.ink
    ) -> None:
        need_fonts()
        font = QtGui.QFont()
        font.setPixelSize(round(size * _FINE))
        font.setBold(bold)
        font.setHintingPreference(QtGui.QFont.HintingPreference.PreferNoHinting)
        font.setFeature(QtGui.QFont.Tag("liga"), 0)  # A ligature would defeat a search in the PDF.
        text, ranges = "", []
        for words, mark in say.spans(content):
            if mark and not bold:
                marked = QtGui.QTextLayout.FormatRange()
                marked.start, marked.length = _qt_length(text), _qt_length(words)
                marked.format.setFontWeight(QtGui.QFont.Weight.Bold)
                marked.format.setForeground(QtGui.QColor(PRINT.of(mark.player)))
                ranges.append(marked)
            text += words.replace(" ", "\N{NO-BREAK SPACE}") if mark and len(words) < 12 else words
        self._colour, self.line_height = colour, size * _LEADING
        self._layout = QtGui.QTextLayout(text.replace("\n", " "), font)
        self._layout.setFormats(ranges)
        wrapping = QtGui.QTextOption()
        wrapping.setWrapMode(QtGui.QTextOption.WrapMode.WrapAtWordBoundaryOrAnywhere)
        self._layout.setTextOption(wrapping)
        self._layout.beginLayout()
        while (line := self._layout.createLine()).isValid():
            line.setLineWidth(width * _FINE)
        self._layout.endLayout()
        self.lines = self._layout.lineCount()
        self.width = self._layout.lineAt(0).naturalTextWidth() / _FINE  # of its first line
        self.height = self.lines * self.line_height

    def paint(self, painter: QtGui.QPainter, x: float, y: float, lines: range | None = None) -> None:
        painter.save()
        painter.translate(x, y)
        painter.scale(1 / _FINE, 1 / _FINE)
        painter.setPen(QtGui.QColor(self._colour))
        for row, number in enumerate(lines or range(self.lines)):
            self._layout.lineAt(number).draw(painter, QtCore.QPointF(0, row * self.line_height * _FINE))
        painter.restore()


def _qt_length(text: str) -> int:
    return len(text.encode("utf-16-le", "surrogatepass")) // 2
