"""Reads a table that has a row for each answer, with the answers spelt as in the key for programs."""

import re
from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path
from typing import NamedTuple

from abgui.exercises.grading.class_list import LONGEST_NAME, ClassList, same_student
from abgui.exercises.grading.marks import QuestionMark, Script, label_of, questions_of
from abgui.exercises.questions.about_the_leaves import ListOfLeaves
from abgui.exercises.questions.mark_question import among_blanks
from abgui.exercises.questions.question import Question
from abgui.exercises.sheets.sheet import Sheet, parse_variants
from abgui.formats.disk import read_file
from abgui.formats.tables import TableRow, read_table
from abgui.support.message import Message, Refusal, excerpt, msg
from abgui.support.progress import report
from abgui.support.text import on_one_line, plain_words

_COLUMNS = {  # with their French headings
    "student": ("etudiant", "eleve"),
    "variant": ("variante",),
    "exercise": ("exercice",),
    "question": (),
    "answer": ("reponse",),
}
_DATE = re.compile(r"[0-9]{4}-[0-9]{2}-[0-9]{2}( 00:00:00)?")


class TableOfAnswers(NamedTuple):
    scripts: list[Script]
    notices: list[Message]  # on the rows and the students that are left out


def read_answers_table(table: Sequence[TableRow], sheet: Sheet, class_list: ClassList) -> TableOfAnswers:
    """A student with a row that cannot be used is left out, since their total would be wrong."""
    top, columns = _headings_in(table)
    scripts: dict[str, Script] = {}
    left_out: set[str] = set()
    notices = []
    for done, row in enumerate(table[top + 1 :]):
        report(done, len(table))
        student, *cells = (row.cells[column] for column in columns)
        known = class_list.find(student)
        student = known.identifier if known else on_one_line(student)
        try:
            if not 0 < len(student) <= LONGEST_NAME:
                raise Refusal(msg("It names no student."))
            if any(row.cells[column] for column, heading in enumerate(table[top].cells) if not heading):
                raise Refusal(msg("It has more cells than there are headings. Put the answer in quotes."))
            scripts[same_student(student)] = _with_row(scripts.get(same_student(student)), student, cells, sheet)
        except Refusal as refusal:
            said = msg("Line {line}: {cause} “{student}” is not marked.") if student else msg("Line {line}: {cause}")
            notices.append(said.fill(line=row.line, cause=refusal.message, student=excerpt(student)))
            left_out.add(same_student(student))
    return TableOfAnswers([script for key, script in scripts.items() if key not in left_out], notices)


def is_a_table_of_answers(path: Path) -> bool:
    try:
        _headings_in(read_table(read_file(path)))
    except Refusal:
        return False
    return True


def _headings_in(table: Sequence[TableRow]) -> tuple[int, list[int]]:
    """The row of the headings, and the place of each column on it."""
    for top, row in enumerate(table[:20]):
        words = list(map(plain_words, row.cells))
        found = [[at for at, word in enumerate(words) if word in (name, *others)] for name, others in _COLUMNS.items()]
        if all(len(places) == 1 for places in found):
            return top, [places[0] for places in found]
    raise Refusal(msg("A table of answers needs each of these columns once: {columns}.", columns=", ".join(_COLUMNS)))


def _with_row(script: Script | None, student: str, cells: Sequence[str], sheet: Sheet) -> Script:
    variant, exercise, question, answer = cells
    index = _variant_index(variant, sheet)
    script = script or Script(student, index)
    if script.variant_index != index:
        raise Refusal(msg("An earlier row gives this student another variant."))
    questions, label = questions_of(sheet, index), _label(exercise, question)
    if label not in questions:
        said = msg("The sheet has no question “{question}” in exercise “{exercise}”.")
        raise Refusal(said.fill(question=excerpt(question), exercise=excerpt(exercise)))
    mark = QuestionMark(_boxes(questions[label], answer))
    if script.marks.get(label, mark) != mark:
        raise Refusal(msg("An earlier row gives another answer to question {label}.", label=label))
    return replace(script, marks={**script.marks, label: mark})


def _variant_index(text: str, sheet: Sheet) -> int:
    if not text and sheet.variant_count == 1:
        return 0
    if not re.fullmatch(r"[0-9]{1,9}", text):
        raise Refusal(msg("“{text}” is not the number of a variant.", text=excerpt(text)))
    return parse_variants(text, sheet.variant_count)[0]


def _label(exercise: str, question: str) -> str:
    """The label of a question that is given by its number, by its letter, or as a label already."""
    question = question.lower().rstrip(".)")
    if not re.fullmatch(r"[0-9]{1,2}", exercise):
        return ""
    if re.fullmatch(r"[1-9]|1[0-9]|2[0-6]", question):
        return label_of(int(exercise) - 1, int(question) - 1)
    return str(int(exercise)) + re.sub(f"^{int(exercise)}", "", question)


def _boxes(question: Question, answer: str) -> tuple[str, ...]:
    if _DATE.fullmatch(answer):
        raise Refusal(
            msg("A spreadsheet has turned this answer into a date. Format the column as text, and retype it.")
        )
    answer = re.sub(r"^'(?=[\s\"]*[-=+@])", "", answer)  # The key puts one where a formula would start.
    if isinstance(question, ListOfLeaves) and not answer:  # That is how the key says that there is none.
        answer = question.as_typed([])
    typed = among_blanks(question, answer)
    return tuple(typed.get(blank, "") for blank in question.blanks)
