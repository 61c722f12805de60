"""How the class has done, in two charts and a few sentences."""

from collections.abc import Iterator

from PySide6.QtWidgets import QFormLayout, QFrame, QProgressBar, QScrollArea

from abgui.drawing.shapes import Box, Line, Rect, Shape, Stroke, label
from abgui.exercises.grading.marks import exercise_of, specs_of
from abgui.exercises.grading.scoring import out_of, rounded_points
from abgui.exercises.grading.summary import FEWEST_TO_JUDGE_A_VARIANT, ClassSummary
from abgui.exercises.marking.mistakes import MISTAKE_NAMES
from abgui.exercises.questions.catalogue import summary_of
from abgui.exercises.sheets.cheating import as_a_percentage
from abgui.exercises.sheets.sheet import Sheet
from abgui.gui.widgets.controls import ShapesWidget, plain_label, set_role
from abgui.gui.widgets.layouts import Stretch, column, row
from abgui.gui.widgets.preferences import Appearance
from abgui.support.message import Message, excerpt, joined, msg, msg_n

_ROW, _CHART_HEIGHT, _SIZE = 22, 150, 12  # pixels
_MOST_LISTED = 5


class ClassView(QScrollArea):
    def __init__(self, appearance: Appearance) -> None:
        super().__init__(widgetResizable=True)
        self.setFrameShape(QFrame.Shape.NoFrame)
        self._appearance = appearance
        self._sheet, self._summary = Sheet(), ClassSummary(Sheet(), [])
        self.figures, self.misunderstandings, self.variants = (plain_label(wrap=True) for _ in range(3))
        self.spread = ShapesWidget(lambda rect: list(filter(None, self._spread(rect))))
        self.success = QFormLayout()
        self.spread.setFixedHeight(_CHART_HEIGHT)
        self._variants_heading = appearance.label(msg("Variants"), "title")
        page = QFrame()
        set_role(page, "side")
        column(
            *(appearance.label(msg("Totals"), "title"), self.figures, self.spread, 8),
            *(appearance.label(msg("Success by question"), "title"), self.success, 8),
            *(appearance.label(msg("Commonest misunderstandings"), "title"), self.misunderstandings, 8),
            *(self._variants_heading, self.variants, Stretch()),
            on=page,
            margins=(20, 14, 20, 14),
        )
        self.setWidget(page)

    def display(self, sheet: Sheet, summary: ClassSummary) -> None:
        self._sheet, self._summary, say = sheet, summary, self._appearance.say
        self.figures.setText(say(self._figures()))
        self.spread.setVisible(bool(summary.totals))
        self._list_the_questions()
        self.misunderstandings.setText(say(joined("\n", self._misunderstandings())))
        self.variants.setText(say(joined("\n", self._variants())))
        for widget in (self._variants_heading, self.variants):
            widget.setVisible(sheet.variant_count > 1)
        bands = [f"{band.low}–{band.high}: {band.scripts}" for band in summary.bands]
        self.spread.setAccessibleName(", ".join(bands))
        self.spread.update()

    def _figures(self) -> Message:
        summary = self._summary
        if not summary.totals:
            return msg("No script is fully marked yet.")
        said = msg_n(
            "{count} script is fully marked, and has {mean}.",
            "{count} scripts are fully marked. Mean: {mean}. Median: {median}. From {lowest} to {highest}.",
            len(summary.totals),
        )
        median, lowest, highest = map(rounded_points, (summary.median, summary.totals[0], summary.totals[-1]))
        return said.fill(mean=out_of(summary.mean, self._sheet.points), median=median, lowest=lowest, highest=highest)

    def _spread(self, rect: Rect) -> Iterator[Shape | None]:
        theme, bands = self._appearance.theme, self._summary.bands
        width, base, tallest = min(rect.width / len(bands), 90), rect.bottom - _ROW, max(band.scripts for band in bands)
        yield Line((0, base), (width * len(bands), base), Stroke(theme.border, 1))
        for rank, band in enumerate(bands):
            left, top = rank * width, base - (base - _ROW) * band.scripts / max(tallest, 1)
            if band.scripts:
                yield Box(Rect(left + 3, top, left + width - 3, base), 3, theme.max)
                yield label(str(band.scripts), (left + width / 2, top - 10), _SIZE, theme.ink, width)
            yield label(str(band.low), (left + 3, base + 12), 11, theme.muted, width / 2, bold=False, side=1)
        yield label(
            str(bands[-1].high), (width * len(bands), base + 12), 11, theme.muted, width / 2, bold=False, side=-1
        )

    def _list_the_questions(self) -> None:
        say, specs = self._appearance.say, specs_of(self._sheet)
        while self.success.rowCount():
            self.success.removeRow(0)
        for question, share in self._summary.success.items():
            asked = summary_of(specs[question], self._sheet.exercises[exercise_of(question) - 1].model)
            bar = QProgressBar(textVisible=False, maximum=100, value=as_a_percentage(share))
            bar.setFixedHeight(10)
            percent = plain_label(say(msg("{percent}%", percent=bar.value())), "heading")
            percent.setMinimumWidth(48)
            self.success.addRow(plain_label(f"{question}  {excerpt(say(asked), 42)}"), row(Stretch(bar), percent))

    def _misunderstandings(self) -> list[Message]:
        return [
            msg_n("{name}: {count} script", "{name}: {count} scripts", count, name=MISTAKE_NAMES[kind])
            for kind, count in self._summary.misunderstandings[:_MOST_LISTED]
        ] or [msg("None is known. They are found in answers that are handed in as files, or that you type.")]

    def _variants(self) -> list[Message]:
        if not self._summary.can_compare_variants:
            said = msg("Variants can be compared once two of them have {count} marked scripts each.")
            return [said.fill(count=FEWEST_TO_JUDGE_A_VARIANT)]
        said = msg(
            "Variant {number} has a mean of {own} on {count} scripts, against {rest} for the others. Look at it."
        )
        return [
            said.fill(number=index + 1, count=count, own=rounded_points(own), rest=rounded_points(rest))
            for index, count, own, rest in self._summary.outliers
        ] or [msg("No variant with {count} scripts or more scored far from the rest.", count=FEWEST_TO_JUDGE_A_VARIANT)]
