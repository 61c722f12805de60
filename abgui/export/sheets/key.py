"""The key: in print, with tables of answers and any solved trees; as CSV for a script; and as a workbook.

Only its pages need Qt, which is loaded when they are asked for.
"""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import cached_property
from typing import TYPE_CHECKING, NamedTuple

from abgui.drawing.theme import PRINT
from abgui.exercises.questions.catalogue import question_on, summary_of
from abgui.exercises.questions.question import Question, QuestionKind, QuestionSpec
from abgui.exercises.sheets.sheet import Exercise, KeyDetail, Sheet, own_title
from abgui.exercises.sheets.variant import exercise_place, placed, variant_of
from abgui.explain.conventions import legend
from abgui.explain.cuts import cut_title
from abgui.explain.language import Mark
from abgui.explain.payoffs import walkthrough_if_possible
from abgui.explain.result import result_value
from abgui.explain.walkthrough import WordedStep
from abgui.export.columns import column_shares
from abgui.export.picture import Picture, picture_of
from abgui.export.request import ExportRequest
from abgui.export.sheets.layout import SHEET_MARGIN, OnePaper, SheetLayout
from abgui.export.sheets.printed import PrintedExercise, questions_called, with_points
from abgui.export.solution import MOST_STEPS, flow_steps, paragraphs
from abgui.formats.tables import Cell, as_text, csv_bytes, xlsx_bytes
from abgui.search import Trace
from abgui.support.message import Message, excerpt, joined, msg, msg_n
from abgui.support.progress import report
from abgui.tree import Settings, Tree, Value
from abgui.tree.values import spell

if TYPE_CHECKING:
    from PySide6 import QtGui

    from abgui.export.flow import PagePosition
    from abgui.export.pages import Page
    from abgui.export.sheets.student_pdf import StudentPages

_MOST_COLUMNS = 7
_TITLE_SIZE = 17
_ABOVE_A_TREE, _LARGEST_SCALE = 32, 0.45
_WITH_NO_USER_TEXT = (QuestionKind.VALUE, QuestionKind.BEST_ORDER, QuestionKind.UNKNOWN, QuestionKind.CHOOSE_VALUES)
_WIDTHS = (9, 10, 10, 12, 60)  # in characters


class _Table(NamedTuple):
    heading: Message | str
    columns: Sequence[object]
    rows: Sequence[Sequence[object]]  # A row of one cell goes on from the one above, across the columns.
    shares: Sequence[float]


class _Note(NamedTuple):
    """What else to accept, or the title and notes of a tree, which the students' pages leave out."""

    heading: Message
    lines: Sequence[object]


class _SolvedTree(NamedTuple):
    heading: Message | str
    picture: Picture
    legend: Message | str
    lines: list[Message]
    steps: list[WordedStep]


class _KeyedQuestion(NamedTuple):
    label: str  # such as 2b
    exercise: Exercise
    model: Question
    on_each_variant: list[Question]

    @property
    def differs(self) -> bool:
        return self.exercise.is_varied and self.model.spec.kind is not QuestionKind.TEXT


class Key:
    def __init__(
        self,
        layout: SheetLayout,
        variant_indexes: Sequence[int],
        solved_only: int | None = None,
        papers: Sequence[OnePaper] = (),
    ) -> None:
        """The key of some variants. For a preview, it may have the solved trees of one of them only.

        If the `papers` carry names, it says who has which variant.
        """
        self._papers = papers
        self._layout = layout
        self._variant_indexes = variant_indexes
        self._questions = list(self._keyed_questions())
        self._pages_by_title_height: dict[float, tuple[PagePosition, list[Page]]] = {}
        self.tables = list(self._tables())
        self.notes = [*self._how_to_mark(), *(note for model in layout.models for note in self._notes(model))]
        self.solved: list[_SolvedTree] = []
        wanted = variant_indexes if solved_only is None else [solved_only]
        self.papers_with_answers = list(map(OnePaper, wanted)) if layout.sheet.key is KeyDetail.PAPERS else []
        if layout.sheet.key in (KeyDetail.TREES, KeyDetail.EXPLANATIONS):
            for model in layout.models:
                for done, index in enumerate(wanted if model.source.is_varied else [0]):
                    report(done, len(wanted))
                    exercise = layout.exercise(model.number, index)
                    with placed(exercise.place):
                        self.solved += self._solutions(exercise)

    @property
    def title(self) -> Message:
        return msg("{title} (key)", title=excerpt(self._layout.title, 300))

    def _keyed_questions(self) -> Iterator[_KeyedQuestion]:
        for number, variants in self._layout.variants.items():
            for index, printed in enumerate(variants[0].questions):
                label = f"{number}{printed.letter}" if len(self._layout.models) > 1 else f"{printed.letter}."
                on_each_variant = [exercise.questions[index].question for exercise in variants]
                yield _KeyedQuestion(label, variants[0].source, printed.question, on_each_variant)

    def _tables(self) -> Iterator[_Table]:
        varied = [keyed for keyed in self._questions if keyed.differs]
        if varied and self._layout.sheet.key is not KeyDetail.PAPERS:  # The papers would say it all again.
            columns = sum(not keyed.model.grid for keyed in varied)
            yield self._side_by_side(varied) if 0 < columns <= _MOST_COLUMNS else self._one_under_another(varied)
        if common := [keyed for keyed in self._questions if not keyed.differs]:
            rows = [
                [self._name(keyed), summary_of(keyed.model.spec, keyed.exercise.model), self._answer(keyed, 0)]
                for keyed in common
            ]
            heading = msg("The same on every variant") if varied else ""
            yield self._table(heading, [msg("Question"), msg("Asked"), msg("Answer")], rows)
        named = [
            [each.name, each.identifier if each.identifiers else "", index + 1] for index, each in self._papers if each
        ]
        if named and self._layout.sheet.variant_count > 1:
            yield self._table(msg("Who has which variant"), [msg("Name"), msg("Identifier"), msg("Variant")], named)

    def _side_by_side(self, questions: list[_KeyedQuestion]) -> _Table:
        """A row for each variant. An answer for every node is too long for a column, and gets a line under it."""
        short = [keyed for keyed in questions if not keyed.model.grid]
        long = [keyed for keyed in questions if keyed.model.grid]
        columns = [msg("Variant"), *(self._name(keyed, keyed.model.heading) for keyed in short)]
        rows: list[list[object]] = []
        for index in self._variant_indexes:
            rows.append([index + 1, *(self._answer(keyed, index) for keyed in short)])
            for keyed in long:
                rows.append([joined("  ", [Mark(self._name(keyed, keyed.model.heading)), self._answer(keyed, index)])])
        full_rows = [row for row in rows if len(row) == len(columns)]
        return _Table("", columns, rows, column_shares([columns, *full_rows], self._layout.say))

    def _one_under_another(self, questions: list[_KeyedQuestion]) -> _Table:
        rows = [
            [index + 1, self._name(keyed), keyed.model.heading, self._answer(keyed, index)]
            for index in self._variant_indexes
            for keyed in questions
        ]
        return self._table("", [msg("Variant"), msg("Question"), msg("Asked"), msg("Answer")], rows)

    def _table(self, heading: Message | str, columns: Sequence[object], rows: Sequence[Sequence[object]]) -> _Table:
        """A table whose last column, which has the answers, may be wide."""
        return _Table(heading, columns, rows, column_shares([columns, *rows], self._layout.say, longest=40))

    def _name(self, keyed: _KeyedQuestion, *more: object) -> Message:
        """A question's label and points, with any `more` between them: `2b Value (3 points)`."""
        return with_points(joined(" ", [keyed.label, *more]), keyed.model.spec.points, self._layout.say)

    def _answer(self, keyed: _KeyedQuestion, variant_index: int) -> str:
        """One variant's answer, in which what is said of one node stays on one line."""
        report(0)
        question = keyed.on_each_variant[variant_index]
        boxes = [msg_n("{count} box", "{count} boxes", len(question.blanks))] if question.grid else []
        spans = self._layout.say.spans(joined(" · ", [question.key_in_words, *boxes]))
        return "".join(span.unbroken for span in spans)

    def _how_to_mark(self) -> Iterator[_Note]:
        """What else the practice page and Moodle accept, for a person. Questions with one rule are named together."""
        labels_by_rule: dict[str, list[str]] = {}
        for keyed in self._questions:
            for rule in map(self._layout.say, keyed.model.also_right):
                labels_by_rule.setdefault(rule, []).append(keyed.label.rstrip("."))
        lines = [
            msg("{source}: {cause}", source=Mark(", ".join(labels)), cause=rule)
            for rule, labels in labels_by_rule.items()
        ]
        if lines:
            yield _Note(msg("How to mark"), lines)

    def _notes(self, model: PrintedExercise) -> Iterator[_Note]:
        """The teacher's notes on an exercise. Each speaks of its own tree, so it names the variants that have it."""
        variants_by_words: dict[tuple[str, ...], list[int]] = {}
        for number, tree in enumerate(model.source.variants, 1):
            is_wanted = number - 1 in self._variant_indexes or not model.source.is_varied
            if is_wanted and (lines := (*paragraphs(own_title(tree)), *paragraphs(tree.notes))):
                variants_by_words.setdefault(lines, []).append(number)
        for lines, numbers in variants_by_words.items():
            heading = msg("Your notes")
            if len(numbers) < len(model.source.variants):
                heading = msg_n("Your notes on variant {numbers}", "Your notes on variants {numbers}", len(numbers))
                heading = heading.fill(numbers=numbers)
            if len(self._layout.models) > 1:
                heading = joined(" · ", [msg("Exercise {number}", number=model.number), heading])
            yield _Note(heading, list(lines))

    def _solutions(self, exercise: PrintedExercise) -> list[_SolvedTree]:
        """A solved tree for each search that the questions ask for, in the order of their first questions."""
        place: list[object] = [msg("Exercise {number}", number=exercise.number)] if len(self._layout.models) > 1 else []
        if exercise.source.is_varied:
            place.append(self._layout.variant_name(exercise.variant_index))
        searches: dict[Settings, list[str]] = {}  # with the letters of their questions
        solved: dict[str, _SolvedTree] = {}  # by the first letter
        for printed in exercise.questions:
            question = printed.question
            if question.spec.kind in (QuestionKind.UNKNOWN, QuestionKind.PRUNABLE):
                heading = joined(" · ", [*place, questions_called([printed.letter])])
                picture = self._layout.plan_for(printed.blank).drawn()
                solved[printed.letter] = _SolvedTree(heading, picture, "", question.reasons, [])
            elif question.spec.kind is not QuestionKind.TEXT:
                searches.setdefault(question.tree.settings, []).append(printed.letter)
        if not (searches or solved) and walkthrough_if_possible(exercise.tree):
            searches[exercise.tree.settings] = []
        are_several = len(searches) + len(solved) > 1
        for settings, letters in searches.items():
            which = [questions_called(letters)] if are_several else []
            tree = replace(exercise.tree, settings=settings)
            solved[min(letters, default="")] = self._solution(joined(" · ", [*place, *which]), tree)
        return [solved[letter] for letter in sorted(solved)]

    def _solution(self, heading: Message, tree: Tree) -> _SolvedTree:
        layout = self._layout
        request = ExportRequest(tree, layout.say, layout.sheet.paper, layout.squares)
        picture = picture_of(request.scene(), layout.width)
        steps = []
        if layout.sheet.key is KeyDetail.EXPLANATIONS:
            request.require_at_most(MOST_STEPS)
            steps = request.walkthrough.worded_steps()
        trace = request.walkthrough.trace
        return _SolvedTree(
            heading, picture, legend(tree), _summary(trace) if trace else _summary_of_payoffs(tree), steps
        )

    def pages(self) -> list["Page"]:
        """The pages, with the sheet's title as it now is. They are laid out again only if its height changes."""
        from abgui.export.pages import Paragraph

        title = Paragraph(self.title, self._layout.say, self._layout.width, _TITLE_SIZE, bold=True)
        if title.height not in self._pages_by_title_height:
            self._pages_by_title_height[title.height] = self._under_a_title(title.height)
        place, (first, *others) = self._pages_by_title_height[title.height]

        def draw(painter: "QtGui.QPainter") -> None:
            title.paint(painter, place.rect.left, place.rect.top)
            first.draw(painter)

        return [first._replace(draw=draw), *others, *self._filled_in_papers()]

    @cached_property
    def _laid_out_with_answers(self) -> "StudentPages":
        from abgui.export.sheets.student_pdf import StudentPages

        return StudentPages(self._layout, with_answers=True)

    def _filled_in_papers(self) -> Iterator["Page"]:
        for paper in self.papers_with_answers:
            self._laid_out_with_answers.follow_the_heading()
            yield from self._laid_out_with_answers.pages(paper.variant_index)

    def _under_a_title(self, height: float) -> tuple["PagePosition", list["Page"]]:
        from abgui.export.flow import Flow

        layout = self._layout
        flow = Flow(layout.say, layout.sheet.paper, landscape=layout.landscape, margin=SHEET_MARGIN)
        flow.new_page()
        place = flow.reserve(height + 0.45 * _TITLE_SIZE)
        for table in self.tables:
            if table.heading:
                flow.heading(table.heading)
            flow.table(table.columns, table.rows, table.shares)
        for note in self.notes:
            flow.heading(note.heading)
            for paragraph in note.lines:
                flow.text(paragraph)
        for solved in self.solved:
            report(0)
            scale = solved.picture.scale_to_fit(layout.width, layout.height - _ABOVE_A_TREE, _LARGEST_SCALE)
            flow.keep(min(_ABOVE_A_TREE + solved.picture.height * scale + 18 * (len(solved.lines) + 1), layout.height))
            flow.heading(solved.heading)
            flow.picture_at(solved.picture, scale)
            flow.text(solved.legend, size=8, colour=PRINT.muted)
            for line in solved.lines:
                flow.text(line)
            flow.space(8)
            flow_steps(flow, solved.steps)
        return place, flow.pages()


def _summary_of_payoffs(tree: Tree) -> list[Message]:
    root, line = (question_on(QuestionSpec(kind), tree) for kind in (QuestionKind.VALUE, QuestionKind.BEST_LINE))
    return [
        msg("Payoffs of the root: {payoffs}. Best line: {line}.", payoffs=root.key_in_words, line=line.key_in_words)
    ]


def _summary(trace: Trace) -> list[Message]:
    tree = trace.whole
    read, unread = (question_on(QuestionSpec(kind), tree) for kind in (QuestionKind.READ, QuestionKind.SKIPPED))
    result = msg("From its first window, the search finds only a bound on the root: {value}.")
    if trace.finds_the_value:
        line = question_on(QuestionSpec(QuestionKind.BEST_LINE), tree)
        result = msg("Value of the root: {value}. Best line: {line}.", line=line.key_in_words)
    said, not_read = msg("Leaves read ({count} of {total}): {leaves}"), msg("Leaves not read: {leaves}")
    if tree.limit:
        said, not_read = msg("Nodes read ({count} of {total}): {leaves}"), msg("Nodes not read: {leaves}")
    return [
        result.fill(value=Mark(result_value(trace))),
        *(cut_title(trace, cut) for cut in trace.cuts),
        said.fill(count=len(trace.leaves_read), total=trace.root.node.leaves, leaves=read.key_in_words),
        not_read.fill(leaves=unread.key_in_words) if trace.cuts else msg("There is no cut."),
    ]


class _Row(NamedTuple):
    """A row of the key for programs. Its fields are the columns, and all count from 1."""

    variant: int
    exercise: int
    question: int
    ask: QuestionKind
    answer: str
    points: Value


def _rows(sheet: Sheet, variant_indexes: Sequence[int] | None) -> Iterator[_Row]:
    """The answers of these variants, or of all. Nothing is drawn, so the trees may be of any size."""
    for index in variant_indexes or range(sheet.variant_count):
        report(index, sheet.variant_count)
        for number, exercise in enumerate(sheet.exercises, 1):
            with placed(exercise_place(number, index if exercise.is_varied else 0)):
                variant = variant_of(exercise, index)
            for rank, question in enumerate(variant.questions, 1):
                yield _Row(index + 1, number, rank, question.spec.kind, question.key_as_data, question.spec.points)


def key_csv(sheet: Sheet, variant_indexes: Sequence[int] | None = None) -> bytes:
    rows: list[Sequence[Cell]] = [
        [*row[:4], row.answer if row.ask in _WITH_NO_USER_TEXT else as_text(row.answer), spell(row.points)]
        for row in _rows(sheet, variant_indexes)
    ]
    return csv_bytes([_Row._fields, *rows])


def key_xlsx(sheet: Sheet, variant_indexes: Sequence[int] | None = None) -> bytes:
    rows: list[Sequence[Cell]] = [
        [*row[:3], row.ask.value, row.answer, float(row.points)] for row in _rows(sheet, variant_indexes)
    ]
    return xlsx_bytes([_Row._fields, *rows], _WIDTHS)
