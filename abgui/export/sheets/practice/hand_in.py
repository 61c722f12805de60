"""The hand-in page: the practice page's trees and fields, with no key, no mark and no solution."""

import json

from abgui.exercises.grading.answers_file import LONGEST_TEXT, NEWEST_VERSION
from abgui.exercises.grading.class_list import LONGEST_NAME
from abgui.exercises.questions.question import QuestionKind
from abgui.exercises.sheets.fingerprints import sheet_fingerprint
from abgui.exercises.sheets.sheet import Sheet
from abgui.export.request import Output
from abgui.export.sheets.practice.checks import Json
from abgui.export.sheets.practice.page import IN_THE_MARKUP, Work, markup_of, packed_variants, script_words
from abgui.export.sheets.practice.work_tree import field_name
from abgui.export.sheets.printed import PrintedExercise, PrintedQuestion, SheetText, question_groups
from abgui.export.solution import paragraphs
from abgui.export.templates import Templates
from abgui.formats.sheet_format import ANSWERS_FORMAT
from abgui.support.message import msg
from abgui.tree import Player

_IN_THE_MARKUP = {
    "identifier": msg("Your student number, or the identifier that your teacher has asked for"),
    "identifier_note": msg("It goes in your file, and chooses your trees. Type it exactly."),
    "start": msg("Begin"),
    "change": msg("Change"),
    "save": msg("Save My Answers"),
    "how_to_hand_in": msg(
        "This page sends nothing. Save your answers as a file, then hand that file in where your teacher has said."
    ),
}
_IN_THE_SCRIPT = {
    "variant": msg("Variant {number}"),
    "saved": msg("Your answers are in the file “{text}”, among your downloads. Hand that file in."),
    "unanswered": msg("Not answered: {text}."),
    "changed": msg("You have changed your answers since you saved them. Save them again."),
    "notSaved": msg("Nothing is saved yet."),
    "fileName": msg("answers"),
}


def hand_in_page(sheet: Sheet, squares: bool) -> Output:
    text = SheetText(sheet, squares=squares)
    templates, fingerprint = Templates(".html", text.say), sheet_fingerprint(sheet)
    header = {"format": ANSWERS_FORMAT, "version": NEWEST_VERSION, "sheet": fingerprint}
    packed = packed_variants(text, lambda exercise: _variant(exercise, text, templates))
    output = templates.output(
        "hand-in.html",
        title=text.title,
        instructions=paragraphs(sheet.instructions),
        exercises=zip(text.models, packed, strict=True),
        words=IN_THE_MARKUP | _IN_THE_MARKUP,
        signs=json.dumps({"title": fingerprint, "content": fingerprint, "seed": ""}),
        facts=json.dumps({"header": header, "variants": sheet.variant_count, "longest": LONGEST_TEXT}),
        longest_name=LONGEST_NAME,
        script_words=script_words(_IN_THE_SCRIPT, text.say),
    )
    said = msg("Keep the sheet’s trees and questions as they are: files of answers are marked against this very sheet.")
    output.notices.append(said)
    return output


def _variant(exercise: PrintedExercise, text: SheetText, templates: Templates) -> Json:
    works = [Work(group, text, has_answers=False) for group in question_groups(exercise)]
    searches = [
        work.for_the_script(f"tree{rank}") | {"questions": [_question(printed) for printed in work.group.questions]}
        for rank, work in enumerate(works)
    ]
    return {"markup": markup_of(exercise, works, templates), "searches": searches}


def _question(printed: PrintedQuestion) -> Json:
    """A question with the names of its fields, in the order of its blanks."""
    question, letter = printed.question, printed.letter
    fields = [letter]
    if question.grid:
        kind = "value" if question.spec.kind is QuestionKind.VALUES else letter
        rows = [kind] if len(question.grid.rows) == 1 else [f"{kind}-{player}" for player in Player]
        fields = [field_name(row, node) for node in question.grid.nodes for row in rows]
    return {"letter": letter, "entry": question.answer_kind, "fields": fields, "isPicked": bool(question.options)}
