import io
import unicodedata

import pytest
from openpyxl import Workbook

from abgui.exercises.grading.class_list import class_list_in, columns_of
from abgui.explain.language import language
from abgui.formats.tables import read_table
from abgui.support.message import Refusal
from tests.support.classes import CLASS

EN = language("en")
EXPECTED = [("Ada Okafor", "00210311"), ("Zoé Le Goff", "00210457"), ("Noël N'Diaye", "noel@example.edu")]
CANVAS = """Student,ID,SIS User ID,SIS Login ID,Section,Quiz (12),Current Score
,,,,,Manual Posting,
    Points Possible,,,,,10.00,(read only)
"Mensah, Kofi",507,00315,kmensah,Games,7.50,75.00
"Roux, Léa",508,,lroux,Games,EX,
"Student, Test",599,,9b1c44d07a2e55f1,Games,,
"""


def read(data):
    table = read_table(data.encode() if isinstance(data, str) else data)
    return class_list_in(table, columns_of(table))


def people(data):
    return [(student.name, student.identifier) for student in read(data).students]


def workbook(rows, number_format=None):
    book, data = Workbook(), io.BytesIO()
    for row in rows:
        book.active.append(row)
    for (cell,) in book.active.iter_rows(min_col=3, max_col=3) if number_format else []:
        cell.number_format = number_format
    book.save(data)
    return data.getvalue()


def with_headings(line):
    return line + "\n" + CLASS.split("\n", 1)[1]


@pytest.mark.parametrize(
    "data",
    [
        CLASS,
        CLASS.encode("utf-8-sig"),
        CLASS.replace(",", ";").replace("\n", "\r\n").encode("cp1252"),
        CLASS.replace(",", "\t").encode("utf-16"),
        CLASS.replace("\n", "\r"),
        CLASS.replace("311", "311.0") + "-----",
        CLASS.replace(",", ", "),
        CLASS.replace("\n", "\n,,,\n\n"),
        "sep=;\n" + CLASS.replace(",", ";"),
        "Games, autumn term\n\n" + CLASS,
        "Class of 2026,,,\nPrinted on Monday,,,\n" + CLASS,
        CLASS + CLASS.splitlines()[1],
        with_headings("FIRST NAME,LAST NAME,ID NUMBER,EMAIL ADDRESS"),
        with_headings("Prénom,Nom de famille,Numéro d’identification,Adresse de courriel"),
        with_headings("Etunimi,Sukunimi,Tunnistenumero,Sähköpostiosoite"),
        with_headings("名,姓,学籍番号,メールアドレス"),
        with_headings("").lstrip(),
        workbook(line.split(",") for line in CLASS.splitlines()),
        workbook([["Games"], [], *(line.split(",") for line in CLASS.splitlines())]),
        workbook(([int(c) if c.isdigit() else c for c in line.split(",")] for line in CLASS.splitlines()), "00000000"),
    ],
    ids=lambda _: "",
)
def test_a_list_gives_the_same_class_however_it_is_saved(data):
    assert people(data) == EXPECTED


def test_canvas_keeps_its_own_columns_and_loses_the_rows_that_are_no_students():
    for text in (
        CANVAS,
        CANVAS.replace("SIS User ID", "sis user id"),
        CANVAS.replace("Student,ID,SIS User ID,SIS Login ID", "Étudiant,ID,N° SIS,Identifiant SIS"),
    ):
        class_list = read(text)
        assert (class_list.is_from_canvas, [each.name for each in class_list.students]) == (
            True,
            ["Mensah, Kofi", "Roux, Léa"],
        )
        assert class_list.students[1].cells == ("Roux, Léa", "508", "", "lroux", "Games")
    assert people(CANVAS) == [("Mensah, Kofi", "00315"), ("Roux, Léa", "lroux")]


def test_a_comma_in_a_name_does_not_hide_the_semicolons():
    text = "Student;ID;SIS User ID;SIS Login ID;Section;Quiz\nRoux, Léa;508;0042;lroux;Jeux;7,5\n"
    assert people(text) == [("Roux, Léa", "0042")]


def test_grades_groups_and_row_numbers_are_not_taken_for_identifiers():
    text = "No,Name,Group,Quiz,Login\n1,Ada Okafor,a,12.5,aokafor\n2,Li Wei,b,14,lwei\n"
    assert [student.identifiers for student in read(text).students] == [("aokafor",), ("lwei",)]


def test_a_list_of_names_alone_will_do():
    assert people("Ada Okafor\nLi Wei\n") == [("Ada Okafor", "Ada Okafor"), ("Li Wei", "Li Wei")]


def test_a_student_is_found_by_any_identifier_in_any_case_and_zeros_count():
    class_list = read(CLASS)
    typed = ["00210457", " ZOE@example.edu ", unicodedata.normalize("NFD", "zoé le goff")]
    assert {class_list.find(text).name for text in typed} == {"Zoé Le Goff"}
    assert (class_list.find("210457"), class_list.find("")) == (None, None)


def test_a_late_student_moves_nobody_to_another_variant():
    first = read(CLASS).dealt(4)
    later = read(CLASS.replace("Ada,", "Abe,Adams,00210001,abe@example.edu\nAda,")).dealt(4, first)
    assert [[each.variant_index for each in one.students] for one in (first, later)] == [[0, 1, 2], [3, 0, 1, 2]]
    assert [each.variant_index for each in later.dealt(2, later).students] == [0, 1, 0, 1]


@pytest.mark.parametrize(
    ("data", "words"),
    [
        (b"", "there is no table in it"),
        (CLASS.splitlines()[0], "No column holds"),
        (CLASS.replace("00210457", "00210311"), "Lines 2 and 3 both have “00210311”"),
        ("Name\nLi Wei\nLi Wei\n", "Lines 2 and 3 both have “Li Wei”"),
        (CLASS.replace("00210457", "2,10457E+11".join('""')), "Line 3: a spreadsheet has rounded"),
        (CLASS.replace("Okafor", "O" * 300), "Line 2: a name"),
        (workbook([["Name"], ["Li"]])[:-40], "damaged, or is not an .xlsx"),
        (bytes.fromhex("d0cf11e0a1b11ae1") + bytes(500), "old or locked Excel"),
        ("Name\n" + "".join(f"Li {number}\n" for number in range(5001)), "at most 5,000 students"),
        ("\n" * 200_001, "at most 200,000 rows"),
    ],
    ids=range(10),
)
def test_a_list_that_cannot_be_used_is_refused_with_its_cause(data, words):
    with pytest.raises(Refusal) as refusal:
        read(data)
    assert words in EN(refusal.value.message)
