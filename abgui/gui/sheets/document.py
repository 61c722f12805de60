"""The open sheet with its history, and its edits by name. None changes a variant without asking."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace
from typing import NamedTuple, TypeVar

from PySide6.QtCore import QObject, Signal

from abgui.exercises.generating.request import new_seed
from abgui.exercises.questions.question import QuestionSpec
from abgui.exercises.sheets.make_variants import make_variants, unfair_variants
from abgui.exercises.sheets.sheet import (
    Exercise,
    Sheet,
    exercise_from,
    is_the_same_problem,
    moved,
    with_model,
    with_question,
)
from abgui.exercises.sheets.sheet_file import sheet_pieces
from abgui.exercises.sheets.variant import exercise_place, placed
from abgui.formats.sheet_format import SHEET_SUFFIX
from abgui.gui.document.stored import Origin, Stored
from abgui.gui.widgets.host import Host
from abgui.support.history import Change
from abgui.support.message import Message, msg, msg_n
from abgui.tree import Tree

T = TypeVar("T")
_USUAL_COUNT = 30


class SheetState(NamedTuple):
    sheet: Sheet
    exercise: object  # the identity of the one that an edit concerns, if any


class SheetDocument(Stored[SheetState]):
    selected = Signal()  # Another exercise is open, or the open one has moved.

    suffix = SHEET_SUFFIX

    def __init__(self, parent: QObject, sheet: Sheet) -> None:
        super().__init__(parent)
        self.sheet = sheet
        self._last_field: object = None  # where the last edit was typed
        self.saved_sheet: Sheet | None = sheet  # Unknown for work that has been recovered.
        self._current: object = None
        self.variant_on_show = 0  # in the preview, counted from 0

    @property
    def title(self) -> str:
        return self.sheet.title

    @property
    def index(self) -> int | None:
        """The place on the sheet of the exercise that is open."""
        return self.sheet.index_of(self._current)

    @property
    def current(self) -> Exercise | None:
        return None if self.index is None else self.sheet.exercises[self.index]

    def pieces(self) -> Iterator[bytes]:
        return sheet_pieces(self.sheet)

    def load(self, sheet: Sheet, origin: Origin | None = None, *, unsaved: bool = False) -> None:

        self.saved_sheet = None if unsaved else sheet
        lone = sheet.exercises[0].identity if len(sheet.exercises) == 1 else None
        self._start_afresh(SheetState(sheet, lone), origin)

    def mark_saved(self, origin: Origin | None) -> None:
        self.saved_sheet = self.sheet
        super().mark_saved(origin)

    def select(self, identity: object) -> None:
        self._current = identity
        self.selected.emit()

    def edit(self, name: Message, sheet: Sheet, exercise: object = None, field: object = None) -> None:
        """One named undo step. Typing that goes on in the same `field` is part of the last one."""
        if sheet == self.sheet:
            return
        history, after = self.history, SheetState(sheet, exercise)
        goes_on = field is not None and field is self._last_field and self.is_modified and not history.undone
        before = history.reopen() if goes_on and history.done else SheetState(self.sheet, exercise)
        history.add(Change(name, before, after))
        self._last_field = field
        self._show(after)

    def _show(self, state: SheetState) -> None:
        sheet, exercise = state
        place = self.index
        self.sheet = sheet
        self.is_modified = sheet != self.saved_sheet
        is_another = exercise is not None and exercise is not self._current
        if is_another:
            self._current = exercise
        self.changed.emit()
        if is_another or self.index != place:
            self.selected.emit()


@dataclass
class SheetEditor:
    host: Host
    document: SheetDocument

    @property
    def _sheet(self) -> Sheet:
        return self.document.sheet

    def change(self, name: Message, exercise: Exercise, field: object = None) -> None:
        self.document.edit(name, self._sheet.with_exercise(exercise), exercise.identity, field)

    def add_trees(self, variants: Sequence[Tree]) -> None:
        self.add([replace(exercise_from(variants[0]), variants=tuple(variants))])

    def add(self, exercises: Sequence[Exercise]) -> None:
        """Add exercises at the end. One that has variants is given as many as the others have."""

        def work() -> Sheet:
            sheet = self._sheet
            for exercise in exercises:
                if exercise.is_varied and sheet.variant_count > 1:
                    exercise = make_variants(exercise, sheet.variant_count, sheet.seed, sheet)
                sheet = sheet.with_exercise(exercise)
            return sheet

        if exercises and (sheet := self._attempt(work)):
            self.document.edit(msg("Add an Exercise"), sheet, exercises[-1].identity)

    def remove(self, exercise: Exercise) -> None:
        others = tuple(each for each in self._sheet.exercises if each.identity is not exercise.identity)
        self.document.edit(msg("Remove the Exercise"), replace(self._sheet, exercises=others), exercise.identity)

    def move(self, exercise: Exercise, way: int) -> None:
        exercises = moved(self._sheet.exercises, self._sheet.place_of(exercise), way)
        self.document.edit(msg("Move the Exercise"), replace(self._sheet, exercises=exercises), exercise.identity)

    def set_varied(self, exercise: Exercise, is_varied: bool) -> None:
        count = self._sheet.variant_count if self._sheet.variant_count > 1 else _USUAL_COUNT
        sheet = self._sheet
        if is_varied:
            self._commit(msg("Different for Each Student"), lambda: make_variants(exercise, count, sheet.seed, sheet))
        elif self._may_drop_variants(1):
            self.change(msg("The Same for Everybody"), replace(exercise, variants=(exercise.model,)))

    def set_count(self, count: int) -> None:
        def work() -> Sheet:
            sheet = replace(self._sheet, exercises=())
            for number, exercise in enumerate(self._sheet.exercises, 1):
                with placed(exercise_place(number, 0)):
                    resized = make_variants(exercise, count if exercise.is_varied else 1, sheet.seed, sheet)
                sheet = sheet.with_exercise(resized)
            return sheet

        if self._may_drop_variants(count) and (sheet := self._attempt(work)):
            self.document.edit(msg("Number of Variants"), sheet)

    def _may_drop_variants(self, kept: int) -> bool:
        """Ask before variants go, unless the sheet has never been saved, and so never printed."""
        dropped = self._sheet.variant_count - kept
        if dropped <= 0 or self.document.origin is None:
            return True
        headline = msg_n("Remove the last variant?", "Remove the last {count} variants?", dropped)
        details = msg("If they are already printed, the key will no longer have their answers.")
        return self.host.ask(headline, details, yes=msg("Remove")) is not None

    def draw_again(self, exercise: Exercise) -> None:
        headline = msg("Replace the variants of this exercise with new ones? Variant 1 is your own tree, and stays.")
        if self._ask_to_remake(headline):
            self._commit(msg("Other Variants"), lambda: self._made_again(exercise, new_seed()))

    def set_model(self, exercise: Exercise, tree: Tree) -> bool:
        """Give an exercise its edited tree, even if it has been removed meanwhile. False if that is called off."""
        name, model = msg("Edit the Tree"), exercise.model
        if tree.same_as(model):
            return True
        edited = with_model(exercise, tree)
        if not exercise.is_varied or is_the_same_problem(tree, model):
            return self._commit(name, lambda: edited)
        headline = msg("The variants of this exercise were made from the tree as it was.")
        answer = self._ask_to_remake(headline, drop=msg("The Same for Everybody"))
        if answer == "drop":
            return self._commit(name, lambda: replace(edited, variants=(tree,)))
        return answer is not None and self._commit(name, lambda: self._made_again(edited, self._sheet.seed))

    def set_question(self, exercise: Exercise, index: int, spec: QuestionSpec) -> None:

        name = msg("Add a Question") if index == len(exercise.questions) else msg("Edit the Question")

        def work() -> tuple[Exercise, int]:
            edited = with_question(exercise, index, spec)
            return edited, unfair_variants(edited, spec) if edited.is_varied else 0

        if not (checked := self._attempt(work)):
            return
        edited, unfair = checked
        answer: str | None = "keep"
        if unfair:
            headline = msg_n(
                "On {count} variant, this question would turn on a tie, or would not be worth asking.",
                "On {count} variants, this question would turn on a tie, or would not be worth asking.",
                unfair,
            )
            answer = self._ask_to_remake(headline, keep=msg("Keep the Variants"))
        if answer:
            self._commit(name, lambda: edited if answer == "keep" else self._made_again(edited, self._sheet.seed))

    def _made_again(self, exercise: Exercise, seed: int) -> Exercise:
        alone = replace(exercise, variants=(exercise.model,))
        count = self._sheet.variant_count if self._sheet.variant_count > 1 else len(exercise.variants)
        return make_variants(alone, count, seed, self._sheet)

    def _ask_to_remake(self, headline: Message, **others: Message) -> str | None:
        details = msg(
            "If all the variants are made again, papers that are already printed will no longer match the key."
        )
        return self.host.ask(headline, details, again=msg("Make Them Again"), **others)

    def _commit(self, name: Message, work: Callable[[], Exercise]) -> bool:
        def whole() -> tuple[Sheet, object]:
            exercise = work()
            return self._sheet.with_exercise(exercise), exercise.identity

        if done := self._attempt(whole):
            self.document.edit(name, *done)
        return done is not None

    def _attempt(self, work: Callable[[], T]) -> T | None:
        return self.host.attempt(msg("Making the variants…"), work, msg("The sheet was not changed."))
