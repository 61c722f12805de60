import re
from dataclasses import replace

import pytest

from abgui.exercises.sheets.sheet import KeyDetail, Sheet
from abgui.exercises.sheets.sheet_file import read_sheet
from abgui.explain.language import language
from abgui.export.sheets.outputs import export_sheet
from abgui.gui.sheets.files import example_sheet
from abgui.support.message import Refusal
from abgui.support.progress import watched_by
from tests.support.chance import TWO_COINS, typed
from tests.support.sheets import HARD, SAMPLE, asked, exercise
from tests.support.spellings import TWO_SIDED
from tests.support.trees import lesson, regular, tree_of

BOTH = pytest.mark.parametrize("suffix", [".pdf", ".tex"])
TWO_VARIANTS = [tree_of([[3, 5], [2, 9]]), tree_of([[4, 6], [7, 8]])]


@pytest.fixture
def printed(qapp, tmp_path, pdf_text, outside):
    """Gives the words of each page of the sheets, and of the key."""

    def pages_of(path):
        pdf_text(path)
        pages = outside("pdftotext", "-raw", path.with_suffix(".pdf"), "-").split("\f")[:-1]
        return ["".join(page.split()) for page in pages]

    def export(sheet, suffix):
        paths = tmp_path / f"sheet{suffix}", tmp_path / f"key{suffix}"
        export_sheet(sheet, *paths)
        return map(pages_of, paths)

    return export


@BOTH
def test_different_exercises_flow_down_the_page_with_their_statements_and_points(printed, suffix):
    small = tree_of([[3, 5], [2, 9]])
    sheet = Sheet(
        (
            exercise(small, asked("value", 2), statement="First statement.", title="Warm-up"),
            exercise(small, asked("skipped", 3, {"order": "rtl"}), statement="Second statement."),
        ),
        "Week 4",
        "No notes.",
    )
    (page,), (key,) = printed(sheet, suffix)
    in_order = [
        *("Week4Name:Number:Nonotes.", "Exercise1·Warm-up(2points)Firststatement.", "soatiecuts"),
        *("Whatistherootworth?(2points)", "Exercise2(3points)Secondstatement.", "thoseofexercise1"),
        *("Whichleavesareneverread?(3points)", "fromrighttoleft"),
    ]
    assert re.search(".*".join(map(re.escape, in_order)), page)
    assert "Variant" not in page + key
    assert "1a(2points)Theroot’svalue3" + "2a(3points)Theleavesneverread·Righttoleftnoleaf" in key


@BOTH
def test_the_example_prints_in_french_with_no_tree_split_and_nothing_given_away(printed, suffix):
    pages, key = printed(example_sheet(language("fr")), suffix)
    assert len(pages) <= 3
    for page in pages:  # Each heading has its root's chip on the same page.
        assert all("MAX" in part for part in re.split(r"Exercice\d", page)[1:])
    assert not re.search("Lesmultiples|x≤|coupure[αβ]", "".join(pages))
    assert "Pourquellesvaleursdexlafeuille" in "".join(pages)
    assert all(part in key[0] for part in ("4→3(B)", "Lesmultiplesde3", "x≤5", "4b(2points)LemeilleurcoupB"))


@BOTH
def test_printed_on_both_sides_each_variant_starts_on_a_new_sheet_of_paper(printed, suffix):
    sheet = Sheet((exercise([tree_of([[3, 5], [2, 9]]), tree_of([[4, 5], [1, 9]])], "value"),), two_sided=True)
    pages, _ = printed(sheet, suffix)
    assert [re.findall(r"Variant\d", page)[:1] for page in pages] == [["Variant1"], [], ["Variant2"], []]


def test_an_unknown_leaf_with_no_statement_names_the_search(printed):
    question = asked("unknown", leaf=(1, 0), skipped=(1, 1))
    (page,), _ = printed(Sheet((exercise(tree_of([[3, 5], [2, 9]]), question),)), ".pdf")
    assert "Werunalpha-betaonthistree,inwhichoneleafhasanunknownvalue,x." in page


def test_an_odd_number_of_pages_is_pointed_out(qapp, tmp_path):
    sheet = Sheet((exercise([lesson(), lesson()], "value", statement="A line.\n" * 90),))
    (notice,) = export_sheet(sheet, tmp_path / "a.pdf", None)
    assert language("en")(notice).startswith("Each variant has 3 pages. To print on both sides")
    assert export_sheet(replace(sheet, two_sided=True), tmp_path / "a.pdf", None) == []


def test_trees_shrink_a_little_where_that_saves_a_page(printed):
    tall = exercise(typed(TWO_COINS), "value", "best-move", "skipped")
    pages, _ = printed(Sheet((exercise(lesson(), "value", "best-move"), tall)), ".pdf")
    assert len(pages) == 1


@BOTH
def test_each_box_is_in_the_same_place_on_every_variant(printed, suffix, tmp_path, outside):
    # The second tree is drawn wider, and its x is longer.
    trees = [tree_of([[3, 5], [2, 9]] * 3), tree_of([[-123456, 5], [1234567, 9]] * 3)]
    questions = "value", asked("unknown", leaf=(1, 0), skipped=(1, 1)), "windows", "read"
    sheet = Sheet((exercise(lesson(), "values"), exercise(trees, *questions)))
    pages, _ = printed(sheet, suffix)
    words = outside("pdftotext", "-bbox", tmp_path / "sheet.pdf", "-").split("<page ")[1:]
    places = [re.findall(r'xMin="([34]\d)\.\d+" yMin="(\S+)"[^>]*>(Name:|[a-d]\.|α|β)<', page) for page in words]
    half = len(pages) // 2
    assert places[:half] == places[half:]
    assert sum(map(len, places[:half])) == 8
    assert ("Variant1" in pages[0], "Variant2" in pages[half]) == (True, True)


@BOTH
def test_a_wide_tree_turns_every_page(printed, suffix, tmp_path, outside):
    for shape, is_turned in (([2, 2, 2, 3], False), ([4, 3, 3], True)):
        sheet = Sheet((exercise(lesson(), "value"), exercise(tree_of(regular(shape)), "value")), key=KeyDetail.TREES)
        list(printed(sheet, suffix))
        for name in ("sheet.pdf", "key.pdf"):
            sizes = re.findall(r"size: +([\d.]+) x ([\d.]+)", outside("pdfinfo", "-l", "99", tmp_path / name))
            assert {float(width) > float(height) for width, height in sizes} == {is_turned}


def test_the_key_to_120_variants_is_a_short_table_and_each_student_has_one_page(printed):
    model = exercise(tree_of(HARD), "value", "best-move", "skipped")
    sheet = Sheet((replace(model, variants=model.variants * 120),))
    pages, key = printed(sheet, ".pdf")
    assert (len(pages), len(key)) == (120, 3)
    assert "120−5CTUZAAAGAIAJ" in key[-1]


@BOTH
def test_solved_trees_and_explanations_are_options(printed, suffix):
    sheet = read_sheet(SAMPLE.read_bytes())
    details = KeyDetail.ANSWERS, KeyDetail.TREES, KeyDetail.EXPLANATIONS
    for detail, wanted in zip(details, ([False, False], [True, False], [True, True]), strict=True):
        _, key = printed(replace(sheet, key=detail, language="en"), suffix)
        assert key[0].startswith("Partiel«jeux»(key)Variant2a")
        assert [words in "".join(key) for words in ("Exercise2·Variant2·Questiong", "Beforewestart")] == wanted


@BOTH
def test_the_teachers_text_stays_text_and_none_of_it_is_lost(printed, suffix, awkward):
    tree, names = awkward
    text, long = " ".join(names), " ".join(f"word{rank}" for rank in range(1500))
    questions = "values", "skipped", asked("text", text=text, answer=text)
    pages, key = printed(Sheet((exercise(tree, *questions, title=text, statement=long),), text, text), suffix)
    unspaced = "".join(text.split())
    assert ("".join(pages).count(unspaced) >= 4, "".join(key).count(unspaced)) == (True, 5)  # With the tree's own.
    assert re.findall(r"word(\d+?)(?=word|\D)", "".join(pages))[-1] == "1499"
    assert "".join(pages).count("word") == 1500


def test_a_tree_that_is_too_big_is_named_and_nothing_is_written(qapp, tmp_path):
    sheet = Sheet((exercise(lesson(), "value"), exercise(tree_of(regular([4, 4, 5])), "value")))
    with pytest.raises(Refusal) as caught:
        export_sheet(sheet, tmp_path / "a.pdf", tmp_path / "b.csv")
    assert language("en")(caught.value.message).startswith("Exercise 2: This tree is too big")
    assert list(tmp_path.iterdir()) == []


@pytest.mark.parametrize("suffix", [".pdf", ".tex"])
def test_the_key_says_what_else_is_accepted(qapp, tmp_path, pdf_text, suffix):
    export_sheet(Sheet((exercise(TWO_SIDED, "value", "values"),)), None, tmp_path / f"key{suffix}")
    text = pdf_text(tmp_path / f"key{suffix}")
    for words in ("How to mark", "(or", "An end of the known range may be added", "rounded to two decimals or more"):
        assert "".join(words.split()) in text


@pytest.mark.parametrize("suffix", [".html", ".xml"])
def test_the_progress_of_an_export_for_a_screen_only_goes_forward(qapp, tmp_path, suffix):
    sheet, shares = Sheet((exercise([tree_of([[3, 5], [each, 9]]) for each in range(4)], "value"),)), []
    with watched_by(lambda done, total: total and shares.append(done / total)):
        export_sheet(sheet, tmp_path / f"out{suffix}", None)
    assert (shares == sorted(shares), sorted(set(shares))[:4]) == (True, [0, 0.25, 0.5, 0.75])


def test_the_key_gives_each_variant_its_own_answers_for_every_node(printed):
    _, (key,) = printed(Sheet((exercise(TWO_VARIANTS, "value", "values"),)), ".pdf")
    assert re.findall("A=.·B=.·C..", key) == ["A=3·B=3·C≤2", "A=7·B=4·C=7"]


def test_a_key_with_too_many_questions_for_columns_gives_each_variant_its_own_rows(printed):
    _, key = printed(Sheet((exercise(TWO_VARIANTS, *["value"] * 8),)), ".pdf")
    rows = re.findall(r"(\d)[a-h]\.\(1point\)Value(\d)", "".join(key))
    assert rows == [("1", "3")] * 8 + [("2", "7")] * 8


def test_a_solved_tree_follows_the_settings_of_its_question(printed):
    questions = "read", asked("read", settings={"order": "rtl"})
    _, key = printed(Sheet((exercise(TWO_VARIANTS[0], *questions),), key=KeyDetail.TREES), ".pdf")
    assert re.findall(r"Leavesread\(.of4\):([D-G]+)", "".join(key)) == ["DEF", "GFED"]
