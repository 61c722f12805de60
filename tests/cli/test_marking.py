"""`sheet mark`, and the exports that go with it."""

import json
import os
import zipfile
from fractions import Fraction
from pathlib import Path

import pytest
from openpyxl import load_workbook

from abgui.exercises.grading.marks import ClassMarks
from abgui.exercises.grading.marks_file import write_marks
from abgui.exercises.sheets.sheet import Sheet
from abgui.exercises.sheets.sheet_file import write_sheet
from tests.exercises.test_class_lists import CANVAS
from tests.support.classes import CLASS, handed_in, quiz, script_of, table_in
from tests.support.commands import abgui
from tests.support.sheets import SAMPLE, course_exam, rows_of

QUIZ = quiz()
GRADES = Path("grades.csv")
ANSWERS = """student,variant,exercise,question,answer
00210311,1,1,1,A=8 B=8 C<=2 D<=5
00210311,1,1,2,8
00210311,1,1,3,B
00210311,1,1,4,I J M
ZOE@example.edu,2,1,b,103
ZOE@example.edu,2,1,d,j i
"""


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path("quiz.absheet").write_bytes(write_sheet(QUIZ))
    Path("class.csv").write_text(CLASS, encoding="utf-8")
    Path("answers.csv").write_text(ANSWERS)


def mark(*arguments, sheet="quiz.absheet", status=0):
    result = abgui("sheet", "mark", sheet, *arguments, *([] if "--out" in arguments else ["--out", GRADES]))
    assert result.returncode == status, result.stderr
    return result.stderr


def totals():
    return {row[0]: row[-1] for row in table_in(GRADES)[1:]}


def test_a_table_gives_grades_and_an_absent_student_has_no_total():
    said = mark("answers.csv", "--class", "class.csv", "--gradebook", "book.csv")
    assert table_in(GRADES) == [
        ["student", "name", "variant", "1a", "1b", "1c", "1d", "total"],
        ["00210311", "Ada Okafor", "1", "1", "0", "1", "0", "2"],
        ["00210457", "Zoé Le Goff", "2", "0", "1", "0", "2", "3"],
        ["noel@example.edu", "Noël N'Diaye", "", "", "", "", "", ""],
    ]
    assert table_in(Path("book.csv")) == [
        ["ID number", "Email address", "Quiz"],
        ["00210311", "ada@example.edu", "2"],
        ["00210457", "zoe@example.edu", "3"],
        ["", "noel@example.edu", ""],
    ]
    assert "match students on “Email address”" in said
    assert "no script, and so no total: Noël N'Diaye" in said
    assert "add --follow-through" in said
    mark("answers.csv", "--follow-through")
    assert totals() == {"00210311": "7", "ZOE@example.edu": "3"}


def test_the_workbook_has_identifiers_as_text_and_points_as_numbers():
    mark("answers.csv", "--class", "class.csv", "--out", "grades.xlsx")
    rows = list(load_workbook("grades.xlsx").active.values)
    assert (rows[1], rows[3][2:]) == (("00210311", "Ada Okafor", 1, 1, 0, 1, 0, 2), (None,) * 6)


def test_canvas_gets_its_own_headings_and_the_points_possible_and_no_stranger():
    Path("canvas.csv").write_text(CANVAS, encoding="utf-8")
    Path("answers.csv").write_text(ANSWERS.replace("00210311", "507"))
    assert "stays out of a gradebook: ZOE@example.edu" in mark(
        "answers.csv", "--class", "canvas.csv", "--gradebook", "b.csv"
    )
    assert Path("b.csv").read_text(encoding="utf-8").splitlines() == [
        "Student,ID,SIS User ID,SIS Login ID,Section,Quiz",
        "    Points Possible,,,,,8",
        '"Mensah, Kofi",507,00315,kmensah,Games,2',
        '"Roux, Léa",508,,lroux,Games,',
    ]
    assert totals()["ZOE@example.edu"] == "3"


@pytest.mark.parametrize("sheet", [SAMPLE, "course.absheet"])
def test_the_key_for_programs_earns_every_point_that_a_program_can_give(sheet):
    Path("course.absheet").write_bytes(write_sheet(course_exam()))
    abgui("sheet", "export", sheet, "key.csv")
    header, *lines = Path("key.csv").read_bytes().split(b"\r\n")
    rows = [b"student," + header, *(b"s" + line.split(b",")[0] + b"," + line for line in lines if line)]
    Path("answers.csv").write_bytes(b"\r\n".join(rows))
    assert "not fully marked" in mark("answers.csv", sheet=sheet)
    key = [row for row in rows_of(Path("key.csv").read_bytes()) if row["variant"] == "1"]
    expected = ["" if row["ask"] == "text" else f"{float(Fraction(row['points'])):g}" for row in key]
    assert [row[3:-1] for row in table_in(GRADES)[1:]] == [expected] * len(totals())


def test_a_table_as_a_french_spreadsheet_saves_it_gives_the_same_grades():
    mark("answers.csv")
    clean = GRADES.read_bytes()
    messy = "Partiel\n\n" + ANSWERS.replace(",", ";").replace("student;variant", "Étudiant; Variante").replace(
        "=8", " = 8"
    )
    Path("answers.csv").write_bytes(messy.replace(";2;1;", ";2.0;1.0;").replace("\n", "\r\n;;;;\r\n").encode("cp1252"))
    mark("answers.csv")
    assert GRADES.read_bytes() == clean


@pytest.mark.parametrize(
    ("row", "words"),
    [
        ("bo,4,1,1,3", "There is no variant 4"),
        ("bo,,1,1,3", "not the number of a variant"),
        ("bo,1,2,1,3", "no question “1” in exercise “2”"),
        ("bo,1,1,b,3\nbo,1,1,2,4", "another answer to question 1b"),
        ("bo,1,1,b,3\nbo,2,1,c,B", "another variant"),
        ("bo,1,1,a,3 3 2 2", "does not start with a node"),
        ("bo,1,1,b,2026-03-01 00:00:00", "into a date"),
        ("bo,1,1,d,I,J", "Put the answer in quotes"),
    ],
)
def test_a_student_whose_row_cannot_be_used_is_named_and_the_rest_are_marked(row, words):
    Path("answers.csv").write_text(ANSWERS + row)
    said = mark("answers.csv")
    assert (words in said, "“bo” is not marked" in said, list(totals().values())) == (True, True, ["2", "3"])


def handed_in_files():
    other = Sheet(quiz(4).exercises, seed=3)
    return {
        "Ada Okafor_11_assignsubmission_file/answers.json": handed_in(QUIZ, "00210311", {"1b": ["oops"]}),
        "Bis_12/again.json": handed_in(QUIZ, "ada@example.edu"),
        "Zoé/answers (1).txt": handed_in(QUIZ, "zoe@example.edu", {"1d": None}),
        "cut-short.json": handed_in(QUIZ, "c")[:-9],
        "old-sheet.json": handed_in(other, "d"),
        "swapped.json": handed_in(QUIZ, "e", variant=9),
        "out-of-range.json": handed_in(QUIZ, "f", {"1c": [40]}),
        "deep.json": b"[" * 100_000,
        "photo.jpg": bytes(300_000),
        "answers.csv": ANSWERS.encode(),
        "forged.abmarks": write_marks(ClassMarks(scripts=(script_of(QUIZ, {"1a": True}, "g"),)), QUIZ),
        "__MACOSX/._answers.json": b"\0\5",
        ".DS_Store": b"\0\1",
    }


@pytest.mark.parametrize("name", ["handed-in", "handed-in.zip"])
def test_each_file_that_cannot_be_marked_is_named_and_the_rest_are(name):
    with zipfile.ZipFile("handed-in.zip", "w", zipfile.ZIP_DEFLATED) as archive:
        for member, data in handed_in_files().items():
            archive.writestr(member, data)
        archive.extractall("handed-in")
    said = mark(name, "--class", "class.csv").replace(os.sep, "/")
    assert totals() == {"00210311": "7", "00210457": "6", "noel@example.edu": ""}
    for line in (
        "again.json: It is a second file from Ada Okafor. Only the first is marked: Ada Okafor_11",
        "to question 1b counts as wrong. “oops” is not a value",
        "old-sheet.json: It answers another sheet",
        "swapped.json: It answers variant 9, but that of “e” is",
        "photo.jpg: It is too large",
        *(
            f"{each}: It is damaged"
            for each in ("cut-short.json", "out-of-range.json", "deep.json", "answers.csv", "forged.abmarks")
        ),
    ):
        assert line in said
    assert ("MACOSX" in said, "DS_Store" in said) == (False, False)


def test_a_zip_is_never_unpacked_by_its_names_nor_past_its_limits(tmp_path):
    with zipfile.ZipFile("site.zip", "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr("../outside.json", handed_in(QUIZ, "ada"))
        archive.writestr("huge\x1b[2J.json", bytes(50 * 2**20))
        archive.writestr("other-method.json", handed_in(QUIZ, "bo"), zipfile.ZIP_BZIP2)
    before = set(tmp_path.parent.iterdir())
    said = mark("site.zip")
    assert (totals(), set(tmp_path.parent.iterdir()), "\x1b" in said) == ({"ada": "8"}, before, False)
    assert ("[2J.json: It is too large" in said, "other-method.json: It cannot be unpacked" in said) == (True, True)
    with zipfile.ZipFile("many.zip", "w") as archive:
        for number in range(10_001):
            archive.writestr(f"{number}.json", "")
    assert "at most 10,000 files" in mark("many.zip", status=1)


def test_what_a_student_types_stays_text_in_every_output():
    names = ["=1+1", "<script>alert(1)</script>", "../../up", "CON", "con?"]
    for rank, name in enumerate(names):
        Path(f"{rank}.json").write_bytes(handed_in(QUIZ, name, {"1b": ["<img src=x onerror=y>"]}))
    files = [f"{rank}.json" for rank in range(len(names))]
    mark(*files, "--feedback", "pages", "--gradebook", "book.csv")
    assert (next(iter(totals())), table_in(Path("book.csv"))[1]) == ("'=1+1", ["'=1+1", "7"])
    pages = {path.name: path.read_text(encoding="utf-8") for path in Path("pages").iterdir()}
    assert len({name.lower() for name in pages}) == len(names)
    assert not any("<img" in page or "<script" in page for page in pages.values())
    assert all("&lt;img src=x" in page for page in pages.values())
    mark(*files, "--out", "grades.xlsx")
    cell = load_workbook("grades.xlsx").active["A2"]
    assert (cell.value, cell.data_type) == ("=1+1", "s")


def test_feedback_shows_a_student_their_own_mistake_and_nobody_else():
    mark("answers.csv", "--class", "class.csv", "--feedback", "pages", "--follow-through")
    assert sorted(path.name for path in Path("pages").iterdir()) == ["feedback-00210311.html", "feedback-00210457.html"]
    page = Path("pages/feedback-00210311.html").read_text(encoding="utf-8").replace("\xa0", " ")
    for words in ("Ada Okafor · Variant 1", "7 / 8", "Your first mistake", "MIN plays at", "<svg", ">14<"):
        assert words in page
    assert not any(words in page for words in ("Zoé", "00210457", "Noël", ">114<"))


def test_markers_files_are_merged_and_a_disagreement_leaves_no_total():
    def save(name, *scripts):
        Path(name).write_bytes(write_marks(ClassMarks(scripts=scripts), QUIZ))

    save("one.abmarks", *(script_of(QUIZ, {"1a": True, "1b": True}, name) for name in ("ada", "bo")))
    rest = {"1c": True, "1d": False}
    save("two.abmarks", script_of(QUIZ, rest, "ada"), script_of(QUIZ, rest | {"1b": False}, "bo"))
    assert "bo: the markers disagree on question 1b" in mark("one.abmarks", "two.abmarks", "--gradebook", "book.csv")
    assert totals() == dict(table_in(Path("book.csv"))[1:]) == {"ada": "6", "bo": ""}
    assert "one.abmarks: These marks are for another sheet" in mark("one.abmarks", sheet=SAMPLE, status=1)
    Path("kept.absheet").write_bytes(Path("one.abmarks").read_bytes())
    assert "--force" in abgui("sheet", "renew", "quiz.absheet", "--out", "kept.absheet").stderr


@pytest.mark.parametrize(
    ("line", "status", "words"),
    [
        ("mark quiz.absheet answers.csv --out answers.csv", 1, "one of the files that were read"),
        (
            "mark quiz.absheet answers.csv --class class.csv --out g.csv --gradebook class.csv",
            1,
            "files that were read",
        ),
        ("mark quiz.absheet answers.csv --out g.csv --gradebook g.csv", 1, "same file"),
        ("mark quiz.absheet class.csv --out g.csv", 1, "class.csv: A table of answers needs"),
        ("mark quiz.absheet missing.zip --out g.csv", 1, "missing.zip: The file or its folder does not exist"),
        ("mark quiz.absheet quiz.absheet --out g.csv", 1, "no script to mark"),
        ("mark quiz.absheet answers.csv --out g.pdf", 2, ".csv .xlsx"),
        ("export quiz.absheet g.html --class class.csv", 2, "holds no name"),
        ("export quiz.absheet g.pdf --hand-in", 2, "--hand-in is for a page"),
        ("export quiz.absheet g.pdf --like-paper", 2, "needs --key"),
    ],
)
def test_what_cannot_be_done_is_explained_and_changes_nothing(line, status, words):
    before = {path: path.read_bytes() for path in Path().iterdir()}
    result = abgui("sheet", *line.split())
    assert (result.returncode, words in result.stderr) == (status, True), result.stderr
    assert {path: path.read_bytes() for path in Path().iterdir()} == before


def test_named_papers_leave_the_sheet_without_a_name():
    before = Path("quiz.absheet").read_bytes()
    assert abgui("sheet", "export", "quiz.absheet", "papers.tex", "--class", "class.csv").returncode == 0
    assert ("00210457" in Path("papers.tex").read_text(encoding="utf-8"), json.loads(before)["version"]) == (True, 1)
    assert Path("quiz.absheet").read_bytes() == before
