"""Reads and writes the marks file, which notes the trees that it was marked against."""

from collections.abc import Sequence
from fractions import Fraction
from typing import Any

from abgui.exercises.grading.class_list import ClassList, Student
from abgui.exercises.grading.marks import BoxMark, ClassMarks, QuestionMark, Script, questions_of
from abgui.exercises.sheets.fingerprints import question_fingerprint, variant_fingerprint, variant_fingerprints
from abgui.exercises.sheets.sheet import Sheet
from abgui.formats import exact_json
from abgui.formats.disk import decode
from abgui.formats.exact_json import Readers, count_in, fields_in, flag_in, list_of, require_keys, text_in
from abgui.formats.sheet_format import MARKS_FORMAT
from abgui.formats.tree_writer import encoded
from abgui.support.message import Message, Refusal, excerpt, joined, msg
from abgui.support.text import on_one_line, printable

NEWEST_VERSION = 1

Fields = dict[str, Any]


class AnotherSheet(Refusal):
    def __init__(self, cause: Message) -> None:
        advice = msg("Open the sheet that the papers were made from, or undo the change.")
        super().__init__(joined(" ", [msg("These marks are for another sheet."), cause, advice]))


def write_marks(marks: ClassMarks, sheet: Sheet) -> bytes:
    """The file, with a line for each student and each script."""

    def lines(items: Sequence[Fields]) -> str:
        return "[" + ",".join(f"\n    {exact_json.dump(item)}" for item in items) + "\n  ]"

    asked = [
        {"questions": list(map(question_fingerprint, each.questions)), "trees": variant_fingerprints(each, sheet)}
        for each in sheet.exercises
    ]
    parts = {
        "format": exact_json.dump(MARKS_FORMAT),
        "version": exact_json.dump(NEWEST_VERSION),
        "follow_through": exact_json.dump(marks.follow_through),
        "headings": exact_json.dump(marks.class_list.headings),
        "dealt_among": exact_json.dump(marks.class_list.dealt_among or None),
        "students": lines(list(map(_student_fields, marks.class_list.students))),
        "scripts": lines(list(map(_script_fields, marks.scripts))),
        "exercises": lines(asked),
    }
    return encoded("{\n" + ",\n".join(f'  "{key}": {text}' for key, text in parts.items()) + "\n}\n")


def _from_1(index: int | None) -> int | None:
    return None if index is None else index + 1


def _from_0(data: object) -> int | None:
    number = count_in(data)
    return None if number is None else number - 1


def _student_fields(student: Student) -> Fields:
    return {
        "name": student.name,
        "identifiers": student.identifiers,
        "cells": student.cells,
        "variant": _from_1(student.variant_index),
    }


def _mark_fields(label: str, mark: QuestionMark) -> Fields:
    share = int(mark.share) if mark.share is not None and mark.share.denominator == 1 else mark.share
    fields = {"question": label, "boxes": mark.boxes, "share": share, "comment": mark.comment}
    return {key: item for key, item in fields.items() if item not in ((), None, "")}


def _script_fields(script: Script) -> Fields:
    disputed = [(label, mark) for label, marks in script.disputes.items() for mark in marks]
    marks = [_mark_fields(label, mark) for label, mark in (*script.marks.items(), *disputed)]
    tokens = {"tokens": script.tokens} if script.tokens else {}
    return {"student": script.student, **tokens, "variant": _from_1(script.variant_index), "marks": marks}


def read_marks(data: bytes, sheet: Sheet) -> ClassMarks:
    text = decode(data)
    if not text or text.isspace():
        raise Refusal(msg("It is empty: there are no marks in it."))
    document = exact_json.parse(text, tuple)
    exact_json.refuse_newer(document, MARKS_FORMAT, NEWEST_VERSION)
    if exact_json.format_of(document) != MARKS_FORMAT:
        raise Refusal(msg('It is not an abgui marks file: it lacks "format": "abgui-marks".'))
    readers: Readers = {
        "format": text_in,
        "version": exact_json.version_up_to(NEWEST_VERSION),
        "follow_through": flag_in,
        "headings": list_of(_line),
        "dealt_among": count_in,
        "students": list_of(_student),
        "scripts": list_of(_script),
        "exercises": list_of(_exercise),
    }
    with exact_json.placed_in(text):
        fields = fields_in(document, readers)
    require_keys(fields, *readers)
    class_list = ClassList(fields["students"], fields["headings"], fields["dealt_among"] or 0)
    marks = ClassMarks(class_list, fields["scripts"], fields["follow_through"])
    if len(marks.by_key) < len(marks.scripts):
        raise Refusal(msg("It has two scripts for one student."))
    for script in marks.scripts:
        _check(script, fields["exercises"], sheet)
    return marks


def _line(data: object) -> str:
    return on_one_line(text_in(data))


def _exercise(data: object) -> Fields:
    fields = fields_in(data, {"questions": list_of(text_in), "trees": list_of(text_in)})
    require_keys(fields, "questions", "trees")
    return fields


def _student(data: object) -> Student:
    readers: Readers = {"name": _line, "identifiers": list_of(_line), "cells": list_of(_line), "variant": _from_0}
    fields = fields_in(data, readers)
    require_keys(fields, *readers)
    return Student(fields["name"], fields["identifiers"], fields["cells"], fields["variant"])


def _script(data: object) -> Script:
    fields = fields_in(data, {"student": _line, "tokens": list_of(_line), "variant": _from_0, "marks": list_of(_mark)})
    require_keys(fields, "student", "variant", "marks")
    if not (fields["student"] or (fields.get("tokens") and fields["variant"] is not None)):
        raise Refusal(msg("A script needs a student, or else tokens and a variant."))
    by_label: dict[str, list[QuestionMark]] = {}
    for label, mark in fields["marks"]:
        by_label.setdefault(label, []).append(mark)
    marks = {label: own[0] for label, own in by_label.items() if len(own) == 1}
    disputes = {label: tuple(own) for label, own in by_label.items() if len(own) > 1}
    return Script(fields["student"], fields["variant"], marks, disputes, fields.get("tokens", ()))


def _mark(data: object) -> tuple[str, QuestionMark]:
    readers: Readers = {"question": _line, "boxes": list_of(_box), "share": _share, "comment": _line}
    fields = fields_in(data, readers)
    require_keys(fields, "question")
    return fields.pop("question"), QuestionMark(**fields)


def _box(data: object) -> BoxMark:
    return data if isinstance(data, bool) else printable(text_in(data))


def _share(data: object) -> Fraction:
    if not 0 <= (share := exact_json.value_in(data)) <= 1:
        raise exact_json.expected(msg("a share from 0 to 1"), data)
    return Fraction(share)


def _check(script: Script, noted: Sequence[Fields], sheet: Sheet) -> None:
    """Refuse a sheet that does not ask what this script was marked on. It may have been added to since."""
    index = script.variant_index
    if index is None:
        return
    if index >= sheet.variant_count:
        raise AnotherSheet(msg("This one has no variant {number}.", number=index + 1))
    for rank, then in enumerate(noted):
        if rank == len(sheet.exercises):
            raise AnotherSheet(msg("This one has no exercise {number}.", number=rank + 1))
        now = sheet.exercises[rank]
        tree = variant_fingerprint(now, index, sheet)
        if (tree,) != (then["trees"][index : index + 1] if len(then["trees"]) > 1 else then["trees"]):
            raise AnotherSheet(msg("Exercise {number} had another tree.", number=rank + 1))
        if tuple(map(question_fingerprint, now.questions[: len(then["questions"])])) != then["questions"]:
            raise AnotherSheet(msg("Exercise {number} had other questions.", number=rank + 1))
    questions = questions_of(sheet, index)
    for label, marks in (*((label, [mark]) for label, mark in script.marks.items()), *script.disputes.items()):
        if label not in questions or any(len(mark.boxes) not in (0, len(questions[label].blanks)) for mark in marks):
            raise Refusal(msg("A mark does not fit question {label}.", label=excerpt(label)))
