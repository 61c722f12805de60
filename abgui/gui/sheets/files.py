"""Opening and saving a sheet, and the example sheet."""

import os
from dataclasses import replace
from functools import partial
from itertools import chain, count
from pathlib import Path

from abgui.exercises.generating.request import new_seed
from abgui.exercises.sheets.make_variants import new_edition, to_check_in_a_new_edition
from abgui.exercises.sheets.sheet import Exercise, Sheet
from abgui.exercises.sheets.sheet_file import read_sheet, write_sheet
from abgui.explain.language import Language
from abgui.formats.disk import clear_abandoned, read_file, write_file
from abgui.formats.replacing import refuse_to_replace
from abgui.formats.sheet_format import SHEET_SUFFIX
from abgui.gui.dialogs.exporting import usual_paper
from abgui.gui.document.saving import Saving, could_not_open, has_changed, origin_of, remember_file
from abgui.gui.document.stored import Origin
from abgui.gui.sheets.document import SheetDocument
from abgui.gui.widgets.host import Host, ask
from abgui.resources import resource
from abgui.support.message import Message, Refusal, joined, msg

_WORDS = [
    msg("Problem sheet: game trees"),
    msg("Name leaves and nodes by their letters."),
    msg("Four matches"),
    msg("MAX moves first. Work up from the end of the game."),
    msg("With which numbers of matches does the first player lose? Why?"),
    msg("Multiples of 3: whatever the first player takes, the second can bring the total taken to 3."),
    msg("Alpha-beta"),
    msg("An unknown leaf"),
    msg("Two coins"),
    msg("MAX picks a coin and tosses it. MIN then plays."),
]


def example_sheet(say: Language) -> Sheet:
    said = {words.template: say(words) for words in _WORDS} | {"": ""}

    def translated(exercise: Exercise) -> Exercise:
        questions = tuple(replace(each, text=said[each.text], answer=said[each.answer]) for each in exercise.questions)
        return replace(exercise, title=said[exercise.title], statement=said[exercise.statement], questions=questions)

    sheet = read_sheet(read_file(resource("examples", "problem-sheet" + SHEET_SUFFIX)))
    return replace(
        sheet,
        exercises=tuple(map(translated, sheet.exercises)),
        title=said[sheet.title],
        instructions=said[sheet.instructions],
        language=say.code,
        paper=usual_paper(),
    )


def read_sheet_at(host: Host, path: Path) -> tuple[Sheet, Origin] | None:
    """Read a sheet file. None if that is called off, or fails, which is then explained."""

    def work() -> tuple[Sheet, Origin]:
        data, is_its_own = read_file(path), path.suffix.lower() == SHEET_SUFFIX
        return read_sheet(data), origin_of(path.absolute(), data, can_be_saved_to=is_its_own)

    return host.attempt(msg("Opening…"), work, could_not_open(path))


class SheetFiles(Saving):
    dialog_title = msg("Save the Sheet")
    kind_of_file = msg("Sheet files")
    nothing_lost = msg("{cause} Your sheet is still open, and no file was changed.")

    def __init__(self, host: Host, document: SheetDocument) -> None:
        super().__init__(host, document)
        self._document = document
        # Papers may have been printed from a file that was opened or exported, unlike one that is still being drafted.
        self._is_a_draft = False

    def show(self, sheet: Sheet, origin: Origin) -> None:
        self._document.load(sheet, origin)
        remember_file(origin.path)
        clear_abandoned(origin.path.parent)

    def open_example(self) -> None:
        self._document.load(example_sheet(self._host.say))

    def write_new_edition(self) -> Path | None:
        """Write the sheet with fresh trees to a new file, and leave this one alone. None if that is called off."""
        host, sheet, failure = self._host, self._document.sheet, msg("No new edition was made.")
        edition = host.attempt(
            msg("Making the variants…"), lambda: write_sheet(new_edition(sheet, new_seed())), failure
        )
        if edition is None:
            return None
        usual = self.proposal(SHEET_SUFFIX)
        proposal = _unused(usual.with_stem(host.say(msg("{name} - new edition", name=usual.stem))))
        path = host.choose_where_to_save(msg("Save the New Edition"), self.kind_of_file, proposal)

        def write(path: Path) -> Path:
            refuse_to_replace(filter(None, [self._document.path]), [path])
            write_file(path, edition)
            return path

        if not (path and host.attempt(msg("Saving…"), partial(write, path), failure)):
            return None
        if notices := to_check_in_a_new_edition(sheet):
            done = msg("“{name}” has fresh trees.", name=path.name)
            ask(host.window, host.say, done, joined("\n\n", notices), {}, way_out=msg("Close"), is_good_news=True)
        return path

    def export_proposal(self, suffix: str) -> Path:
        """The name to offer for an export. If the saved sheet could not mark it, that of a new sheet file."""
        origin = self._document.origin
        if origin and not self._is_a_draft and self._danger_to_papers(origin):
            return _unused(origin.path).with_suffix(suffix)
        return self.proposal(suffix)

    def save_for(self, export: Path) -> bool:
        """Make sure that a saved sheet matches the papers about to be exported. False if that is called off."""
        is_saved = self._is_on_disk() or self._ask_where_to_save(export)
        if is_saved:
            self._is_a_draft = False
        return is_saved

    def _is_on_disk(self) -> bool:
        origin = self._document.origin
        return bool(origin and os.path.lexists(origin.path) and not (self._document.is_modified or has_changed(origin)))

    def _ask_where_to_save(self, export: Path) -> bool:
        origin, beside_the_export = self._document.origin, _unused(export.with_suffix(SHEET_SUFFIX))
        headline = msg("The sheet must be saved too.")
        details = msg("Its file holds every tree, so that it can be printed and marked again.")
        if not (origin and origin.can_be_saved_to):
            return self._host.ask(headline, details, save=msg("Save…")) is not None and self.save_as(beside_the_export)
        if danger := super()._danger_of_overwriting(origin) or self._danger_to_papers(origin):
            answer = self._host.ask(headline, joined(" ", danger), other=msg("Save As…"), here=msg("Overwrite"))
        else:
            details = msg("Save the changes in “{name}”, or in a new file?", name=origin.path.name)
            answer = self._host.ask(headline, details, here=msg("Save"), other=msg("Save As…"))
        if answer == "other":
            return self.save_as(beside_the_export)
        return answer == "here" and self._write(origin.path)

    def _danger_of_overwriting(self, origin: Origin) -> tuple[Message, Message] | None:
        return super()._danger_of_overwriting(origin) or (None if self._is_a_draft else self._danger_to_papers(origin))

    def _danger_to_papers(self, origin: Origin) -> tuple[Message, Message] | None:
        stored = self._document.saved_sheet or _sheet_in(origin.path)
        if stored is None or self._document.sheet.can_mark(stored):
            return None
        headline = msg("“{name}” holds an earlier version, with other trees or questions.", name=origin.path.name)
        return headline, msg("If you overwrite it, papers printed from it can no longer be marked.")

    def _write(self, path: Path) -> bool:
        origin = self._document.origin
        keeps_its_papers = origin is not None and origin.path == path and not self._danger_to_papers(origin)
        is_written = super()._write(path)
        if is_written and not keeps_its_papers:
            self._is_a_draft = True
        return is_written


def _sheet_in(path: Path) -> Sheet | None:
    try:
        return read_sheet(read_file(path))
    except Refusal:
        return None


def _unused(path: Path) -> Path:
    """A name to offer that would not replace anything."""
    numbered = (path.with_stem(f"{path.stem} {number}") for number in count(2))
    return next(each for each in chain([path], numbered) if not os.path.lexists(each))
