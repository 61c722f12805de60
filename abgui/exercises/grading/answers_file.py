"""The file that a student saves from the hand-in page, and the variant that their identifier gives them."""

from functools import partial
from typing import Any

from abgui.exercises.grading.class_list import LONGEST_NAME, same_student
from abgui.exercises.grading.marks import QuestionMark, Script, questions_of
from abgui.exercises.questions.question import AnswerKind, Question
from abgui.exercises.sheets.sheet import Sheet
from abgui.formats import exact_json
from abgui.formats.disk import decode
from abgui.formats.exact_json import Readers, count_in, fields_in, text_in
from abgui.formats.sheet_format import ANSWERS_FORMAT
from abgui.support.message import Refusal, excerpt, msg
from abgui.support.text import on_one_line, printable

NEWEST_VERSION = 1
MOST_BYTES = 256 * 2**10
LONGEST_TEXT = 5000  # characters in one box

_DAMAGED = msg("It is damaged, or is not a file of answers from the hand-in page.")


def variant_for(identifier: str, fingerprint: str, variant_count: int) -> int:
    """The index of the variant that an identifier gets on a sheet. `resources/web/hand_in.js` does the same."""
    number = 0x811C9DC5  # This is the FNV-1a hash, which is as short in JavaScript.
    for byte in f"{same_student(identifier)} {fingerprint}".encode():
        number = (number ^ byte) * 0x01000193 % 2**32
    return number * variant_count // 2**32


def read_answers(data: bytes, sheet: Sheet, fingerprint: str) -> Script:
    """A student's script, with every question as they answered it or left it. `fingerprint` is the sheet's."""
    try:
        document = exact_json.parse(decode(data), tuple)
    except Refusal:
        raise Refusal(_DAMAGED) from None
    if exact_json.format_of(document) != ANSWERS_FORMAT:
        raise Refusal(_DAMAGED)
    exact_json.refuse_newer(document, ANSWERS_FORMAT, NEWEST_VERSION)
    readers: Readers = {
        "format": text_in,
        "version": exact_json.version_up_to(NEWEST_VERSION),
        "sheet": text_in,
        "student": lambda text: on_one_line(text_in(text)),
        "variant": count_in,
        "answers": lambda answers: answers,
    }
    fields = _fields(document, readers)
    if fields.keys() != readers.keys() or not 0 < len(fields["student"]) <= LONGEST_NAME:
        raise Refusal(_DAMAGED)
    if fields["sheet"] != fingerprint:
        raise Refusal(msg("It answers another sheet, or this one as it was before its trees or questions changed."))
    index = variant_for(fields["student"], fingerprint, sheet.variant_count)
    if fields["variant"] != index + 1:
        said = msg("It answers variant {given}, but that of “{student}” is {own}.", given=fields["variant"] or 0)
        raise Refusal(said.fill(student=excerpt(fields["student"]), own=index + 1))
    questions = questions_of(sheet, index)
    given = _fields(fields["answers"], {label: partial(_boxes, question) for label, question in questions.items()})
    marks = {label: QuestionMark(given.get(label, ("",) * len(each.blanks))) for label, each in questions.items()}
    return Script(fields["student"], index, marks)


def _fields(data: object, readers: Readers) -> dict[str, Any]:
    try:
        return fields_in(data, readers)
    except (Refusal, exact_json.RefusedItem):
        raise Refusal(_DAMAGED) from None


def _boxes(question: Question, data: object) -> tuple[str, ...]:
    """A list of what is typed in each box or, where the student picks among options, of their ranks from 1."""
    if not isinstance(data, list):
        raise Refusal(_DAMAGED)
    if question.options:
        options, ranks = list(question.options), [count_in(item) or 0 for item in data]
        is_one_too_many = len(ranks) != 1 if question.answer_kind is AnswerKind.CHOICE else len(ranks) > len(options)
        if is_one_too_many or not all(0 < rank <= len(options) for rank in ranks):
            raise Refusal(_DAMAGED)
        return (question.as_typed([options[rank - 1] for rank in ranks]),)
    if len(data) != len(question.blanks) or any(len(text_in(item)) > LONGEST_TEXT for item in data):
        raise Refusal(_DAMAGED)
    return tuple(map(printable, data))
