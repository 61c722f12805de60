"""What the key says: tables of answers, then the solved trees if they are wanted."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import NamedTuple

from abgui.exercises.questions.about_an_unknown import UnknownLeaf
from abgui.exercises.questions.catalogue import pose, summary_of
from abgui.exercises.questions.question import QuestionKind, QuestionSpec
from abgui.exercises.sheets.sheet import KeyDetail, letter_of, own_title
from abgui.exercises.sheets.variant import paragraphs, questions_called
from abgui.explain.conventions import legend
from abgui.explain.cuts import cut_title
from abgui.explain.language import Mark, joined
from abgui.explain.result import result_value
from abgui.export.columns import column_shares
from abgui.export.picture import Picture, picture_of
from abgui.export.request import ExportRequest
from abgui.export.sheets.handout import SheetLayout
from abgui.export.sheets.wording import Part
from abgui.export.solution import MOST_STEPS, WordedStep, worded
from abgui.search.solving import is_solvable
from abgui.search.trace import Trace
from abgui.support.message import Message, excerpt, msg, msg_n
from abgui.support.progress import report
from abgui.tree.settings import Settings
from abgui.tree.tree import Tree

_MOST_COLUMNS = 7


class Table(NamedTuple):
    heading: Message | str
    columns: Sequence[object]
    rows: Sequence[Sequence[object]]  # A row of one cell goes on from the one above, across the columns.
    shares: Sequence[float]


class Note(NamedTuple):
    """What else to accept, or the title and notes of a tree, which the students' pages leave out."""

    heading: Message
    lines: Sequence[object]


class SolvedTree(NamedTuple):
    heading: Message | str
    picture: Picture
    legend: Message | str
    lines: list[Message]
    steps: list[WordedStep]


class Key:
    def __init__(self, handout: SheetLayout, only_variant: int | None = None) -> None:
        """`only_variant` keeps the solved trees of one variant, for a preview."""
        self._handout = handout
        self.tables = list(self._tables())
        self.notes = [*self._how_to_mark(), *(note for part in handout.parts for note in self._notes(part))]
        self.solved: list[SolvedTree] = []
        if handout.sheet.key is not KeyDetail.ANSWERS:
            for part in handout.parts:
                for variant in range(len(part.versions)) if only_variant is None else [part.own(only_variant)]:
                    report(variant, len(part.versions))
                    with handout.naming(part.number, variant):
                        self.solved += self._solutions(part, variant)

    @property
    def title(self) -> Message:
        return msg("{title} (key)", title=excerpt(self._handout.title, 300))

    def _tables(self) -> Iterator[Table]:
        questions = [(part, index) for part in self._handout.parts for index in range(len(part.exercise.questions))]
        varied = [each for each in questions if _differs(*each)]
        common = [each for each in questions if not _differs(*each)]
        if varied:
            columns = sum(not _has_a_grid(*each) for each in varied)
            yield self._side_by_side(varied) if 0 < columns <= _MOST_COLUMNS else self._one_under_another(varied)
        if common:
            rows = [
                [
                    self._name(part, index),
                    summary_of(part.exercise.questions[index], part.exercise.model),
                    self._answer(part, index, 0),
                ]
                for part, index in common
            ]
            heading = msg("The same on every variant") if varied else ""
            yield self._table(heading, [msg("Question"), msg("Asked"), msg("Answer")], rows)

    def _side_by_side(self, questions: list[tuple[Part, int]]) -> Table:
        """An answer for every node is too long for a column, and gets a line under its variant's row."""
        short = [each for each in questions if not _has_a_grid(*each)]
        long = [each for each in questions if _has_a_grid(*each)]
        columns = [msg("Variant"), *(self._name_and_topic(*each) for each in short)]
        rows: list[list[object]] = []
        for variant in range(self._handout.sheet.variant_count):
            rows.append([variant + 1, *(self._answer(*each, variant) for each in short)])
            rows += [[joined("  ", [Mark(self._name_and_topic(*each)), self._answer(*each, variant)])] for each in long]
        full_rows = [row for row in rows if len(row) == len(columns)]
        return Table("", columns, rows, column_shares([columns, *full_rows], self._handout.say))

    def _one_under_another(self, questions: list[tuple[Part, int]]) -> Table:
        rows = [
            [
                variant + 1,
                self._name(part, index),
                part.versions[0].posed[index].heading,
                self._answer(part, index, variant),
            ]
            for variant in range(self._handout.sheet.variant_count)
            for part, index in questions
        ]
        return self._table("", [msg("Variant"), msg("Question"), msg("Asked"), msg("Answer")], rows)

    def _table(self, heading: Message | str, columns: Sequence[object], rows: Sequence[Sequence[object]]) -> Table:
        """The last column has the answers."""
        return Table(heading, columns, rows, column_shares([columns, *rows], self._handout.say, longest=40))

    def _label(self, part: Part, index: int) -> str:
        return letter_of(index) + "." if len(self._handout.parts) == 1 else f"{part.number}{letter_of(index)}"

    def _name(self, part: Part, index: int, *more: object) -> Message:
        """`2b (3 points)`."""
        name = self._label(part, index)
        return self._handout.with_points(joined(" ", [name, *more]), part.exercise.questions[index].points)

    def _name_and_topic(self, part: Part, index: int) -> Message:
        return self._name(part, index, part.versions[0].posed[index].heading)

    def _answer(self, part: Part, index: int, variant: int) -> str:
        """What is said of one node stays on one line."""
        report(0)
        posed = part.versions[variant].posed[index]
        boxes = [msg_n("{count} box", "{count} boxes", len(posed.blanks))] if posed.grid else []
        spans = self._handout.say.spans(joined(" · ", [posed.key_in_words, *boxes]))
        return "".join(span.unbroken for span in spans)

    def _how_to_mark(self) -> Iterator[Note]:
        """The rule of the practice page and of Moodle, for a person. Questions that share a part are named together."""
        questions_by_rule: dict[str, list[str]] = {}
        for part in self._handout.parts:
            for index, posed in enumerate(part.versions[0].posed):
                for rule in map(self._handout.say, posed.also_right):
                    questions_by_rule.setdefault(rule, []).append(self._label(part, index).rstrip("."))
        lines = [
            msg("{source}: {cause}", source=Mark(", ".join(labels)), cause=rule)
            for rule, labels in questions_by_rule.items()
        ]
        if lines:
            yield Note(msg("How to mark"), lines)

    def _notes(self, part: Part) -> Iterator[Note]:
        """They speak of their own tree, so each says which variants it comes from."""
        variants_by_words: dict[tuple[str, ...], list[int]] = {}
        for number, tree in enumerate(part.exercise.variants, 1):
            if lines := (*paragraphs(own_title(tree)), *paragraphs(tree.notes)):
                variants_by_words.setdefault(lines, []).append(number)
        for lines, numbers in variants_by_words.items():
            heading = msg("Your notes")
            if len(numbers) < len(part.exercise.variants):
                heading = msg_n(
                    "Your notes on variant {numbers}", "Your notes on variants {numbers}", len(numbers), numbers=numbers
                )
            if len(self._handout.parts) > 1:
                heading = joined(" · ", [msg("Exercise {number}", number=part.number), heading])
            yield Note(heading, list(lines))

    def _solutions(self, part: Part, variant: int) -> list[SolvedTree]:
        """One for each search that the questions ask for."""
        version, handout = part.versions[variant], self._handout
        place = [msg("Exercise {number}", number=part.number)] if len(handout.parts) > 1 else []
        if part.exercise.is_varied:
            place.append(msg("Variant {number}", number=variant + 1))
        searches: dict[Settings, list[int]] = {}
        solved: dict[int, SolvedTree] = {}  # by its first question
        for index, posed in enumerate(version.posed):
            if isinstance(posed, UnknownLeaf):
                heading = joined(" · ", [*place, questions_called([index])])
                solved[index] = SolvedTree(heading, handout.plans(part)[variant].drawn(), "", posed.reasons, [])
            elif posed.spec.ask is not QuestionKind.TEXT:
                searches.setdefault(posed.tree.settings, []).append(index)
        if not searches and version.unknown is None and is_solvable(version.tree):
            searches[version.tree.settings] = []
        for settings, indexes in searches.items():
            which = [questions_called(indexes)] if len(searches) > 1 or version.unknown is not None else []
            tree = replace(version.tree, settings=settings)
            solved[min(indexes, default=0)] = self._solution(joined(" · ", [*place, *which]), tree)
        return [solved[index] for index in sorted(solved)]

    def _solution(self, heading: Message, tree: Tree) -> SolvedTree:
        handout = self._handout
        request = ExportRequest(tree, handout.say, handout.sheet.paper, handout.squares)
        picture = picture_of(request.scene(), handout.width)
        steps = []
        if handout.sheet.key is KeyDetail.EXPLANATIONS:
            request.require_at_most(MOST_STEPS)
            steps = [worded(request.trace, step) for step in request.trace.steps]
        return SolvedTree(heading, picture, legend(tree), _summary(request.trace), steps)


def _differs(part: Part, index: int) -> bool:
    return part.exercise.is_varied and part.exercise.questions[index].ask is not QuestionKind.TEXT


def _has_a_grid(part: Part, index: int) -> bool:
    return part.versions[0].posed[index].grid is not None


def _summary(trace: Trace) -> list[Message]:
    tree = trace.whole
    line, read, unread = (
        pose(QuestionSpec(ask), tree) for ask in (QuestionKind.BEST_LINE, QuestionKind.READ, QuestionKind.SKIPPED)
    )
    said, not_read = msg("Leaves read ({count} of {total}): {leaves}"), msg("Leaves not read: {leaves}")
    if tree.limit:
        said, not_read = msg("Nodes read ({count} of {total}): {leaves}"), msg("Nodes not read: {leaves}")
    return [
        msg("Value of the root: {value}. Best line: {line}.", value=Mark(result_value(trace)), line=line.key_in_words),
        *(cut_title(trace, cut) for cut in trace.cuts),
        said.fill(count=len(trace.leaves_read), total=trace.root.node.leaves, leaves=read.key_in_words),
        not_read.fill(leaves=unread.key_in_words) if trace.cuts else msg("There is no cut."),
    ]
