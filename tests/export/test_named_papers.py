"""Papers that carry names, and the key that is laid out like them."""

import re
from dataclasses import replace

import pytest

from abgui.exercises.grading.class_list import ClassList, Student
from abgui.exercises.grading.marks import questions_of
from abgui.exercises.sheets.sheet import KeyDetail
from abgui.export.sheets.layout import SheetLayout
from abgui.export.sheets.outputs import export_sheet
from abgui.export.sheets.student_pdf import StudentPages
from tests.support.classes import quiz
from tests.support.sheets import course_exam

NAMES = ["Ada Okafor", "Bo & Co_100%", "Cy " + "Long " * 30, "Di Wu"]
STUDENTS = ClassList(tuple(Student(name, (f"00{rank}",)) for rank, name in enumerate(NAMES))).dealt(3).students


@pytest.mark.parametrize("suffix", [".pdf", ".tex"])
def test_each_student_has_a_paper_with_their_name_and_the_variants_go_round(qapp, tmp_path, pdf_text, suffix):
    papers, key = tmp_path / f"papers{suffix}", tmp_path / f"key{suffix}"
    export_sheet(quiz(), papers, key, students=STUDENTS)
    pages = pdf_text(papers).split("QuizVariant")[1:]
    assert [page[0] for page in pages] == list("1231")
    for page, name, leaf in zip(
        pages, ("AdaOkafor", "Bo&Co", "CyLong", "DiWu"), ("14", "114", "214", "14"), strict=True
    ):
        assert (name in page, leaf in page) == (True, True)
    assert "DiWu0031" in pdf_text(key)
    export_sheet(quiz(), papers, None, students=STUDENTS, variant_indexes=[0])
    assert re.findall("AdaOkafor|Bo&|DiWu", pdf_text(papers).replace("·AdaOkafor", "").replace("·DiWu", "")) == [
        "AdaOkafor",
        "DiWu",
    ]


@pytest.mark.parametrize("suffix", [".pdf", ".tex"])
def test_the_key_can_be_each_variants_paper_filled_in(qapp, tmp_path, pdf_text, suffix):
    export_sheet(replace(quiz(), key=KeyDetail.PAPERS), None, tmp_path / f"key{suffix}")
    papers = pdf_text(tmp_path / f"key{suffix}").split("QuizVariant")[1:]
    assert len(papers) == 3
    assert all(words in papers[2] for words in ("KEY", "≤202", "203", "IJ"))
    export_sheet(replace(course_exam(), key=KeyDetail.PAPERS, language="fr"), None, tmp_path / f"key{suffix}")
    assert pdf_text(tmp_path / f"key{suffix}").count("Morecuts.") == 2


def test_the_keys_boxes_are_exactly_where_the_students_are_and_there_is_one_for_each_blank(qapp):
    sheet = course_exam()
    blank, filled = (StudentPages(SheetLayout(sheet), with_answers=each).boxes(0) for each in (False, True))
    expected = [(label, rank) for label, each in questions_of(sheet, 0).items() for rank in range(len(each.blanks))]
    assert (blank, [(box.label, box.rank) for box in filled]) == (filled, expected)
