"""The example sheet. Its file is in English, and its words are translated like the window's."""

from dataclasses import replace

from abgui.exercises.sheets.sheet import Exercise, Sheet
from abgui.exercises.sheets.sheet_file import read_sheet
from abgui.explain.language import Language
from abgui.formats.disk import read_file
from abgui.formats.sheet_signs import SHEET_SUFFIX
from abgui.gui.dialogs.export_form import usual_paper
from abgui.resources import resource
from abgui.support.message import msg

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
