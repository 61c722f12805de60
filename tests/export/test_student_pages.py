"""What each student finds on the printed page: their own tree and questions, and somewhere to write each answer."""

import re
from collections import defaultdict
from itertools import pairwise

import pytest
from PIL import Image

from abgui.exercises.sheets.sheet import Sheet
from abgui.exercises.sheets.sheet_file import write_sheet
from tests.support.commands import abgui
from tests.support.sheets import asked, exercise
from tests.support.trees import tree_of

pytestmark = pytest.mark.parametrize("suffix", [".pdf", ".tex"])
DOTS = 2  # for each point
SIDE_OF_A_BOX = re.compile(rb"[\x00-\xa0]{%d,}" % (16 * DOTS))  # No letter is as tall.


@pytest.fixture
def printed(tmp_path, pdf_text, suffix):
    """Exports a sheet with the command, and gives its PDF."""

    def export(*exercises):
        (tmp_path / "exam.absheet").write_bytes(write_sheet(Sheet(exercises, "Exam")))
        assert abgui("sheet", "export", tmp_path / "exam.absheet", tmp_path / f"exam{suffix}").returncode == 0
        pdf_text(tmp_path / f"exam{suffix}")
        return tmp_path / "exam.pdf"

    return export


def rows_of_boxes(image):
    """The widths of the boxes in each row, in points, by the height of its middle. They are found by their sides."""
    columns, sides = image.transpose(Image.Transpose.TRANSPOSE).tobytes(), defaultdict(list)
    for x in range(image.width):
        for side in SIDE_OF_A_BOX.finditer(columns[x * image.height : (x + 1) * image.height]):
            middle = sum(side.span()) / 2 / DOTS
            sides[next((known for known in sides if abs(known - middle) < 4), middle)].append(x / DOTS)
    return {middle: [right - left for left, right in pairwise(xs) if right - left > 3] for middle, xs in sides.items()}


def test_each_question_has_a_box_beside_it_or_under_it_or_one_for_each_node(printed, outside, tmp_path):
    tree = tree_of([[1, 2], *[[3]] * 13])  # Its 15 inner nodes take two rows of boxes.
    path = printed(exercise(tree, "value", "best-move", "read", asked("text", text="Why?"), "values"))
    outside("pdftoppm", "-gray", "-r", str(72 * DOTS), "-singlefile", path, tmp_path / "page")
    with Image.open(tmp_path / "page.pgm") as image:
        rows = rows_of_boxes(image)
    tops = map(float, re.findall(r'yMin="(\S+)"[^>]*>[a-e]\.<', outside("pdftotext", "-bbox", path, "-")))
    boxes = [
        [width for middle, widths in rows.items() if top < middle < bottom for width in widths]
        for top, bottom in pairwise([*sorted(tops), 842])
    ]
    assert list(map(len, boxes)) == [1, 1, 1, 1, 15]
    assert all(width > least for widths, least in zip(boxes, (200, 200, 450, 450, 35), strict=True) for width in widths)


def test_each_variant_has_its_own_tree_its_own_x_and_its_own_name_on_every_page(printed, outside):
    trees = [tree_of([[311, 512], [213, 914]]), tree_of([[421, 622], [123, 824]])]
    about_x = asked("unknown", leaf=(1, 0), skipped=(1, 1))
    path = printed(exercise(trees, about_x, "value", statement="A line.\n" * 45))
    variants = outside("pdftotext", "-raw", path, "-").split("Name:")[1:]
    assert [re.findall(r"\d{3}", text) for text in variants] == [
        ["311", "512", "914", "213"],
        ["421", "622", "824", "123"],
    ]
    pages = outside("pdftotext", "-raw", path, "-").split("\f")[:-1]
    assert [set(re.findall(r"Variant ?(\d)", page)) for page in pages] == [{"1"}, {"1"}, {"2"}, {"2"}]


def test_a_question_with_its_box_under_it_still_says_how_its_conventions_differ(printed, pdf_text):
    path = printed(exercise(tree_of([[3, 5], [2, 9]]), asked("read", settings={"order": "rtl"})))
    assert "Nametheminorder.(1point)Thistime,readfromrighttoleft." in pdf_text(path)


def test_an_exercise_refers_to_earlier_conventions_only_on_the_variants_where_they_are_its_own(printed, pdf_text):
    leaves = [[3, 5], [2, 9]]
    varied = exercise([tree_of(leaves), tree_of(leaves, order="rtl")], "value")
    first, second = pdf_text(printed(varied, exercise(tree_of(leaves), "value"))).split("Variant2", 1)
    assert ["conventionsarethoseofexercise1" in paper for paper in (first, second)] == [True, False]
    assert "fromlefttoright" in second.split("Exercise2")[1]
