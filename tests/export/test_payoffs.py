"""A tree of payoffs in every export, and on a sheet from its variants to its marks."""

import re
from collections import Counter
from dataclasses import replace
from fractions import Fraction

import pytest

from abgui.exercises.questions.catalogue import question_on
from abgui.exercises.questions.mark_question import mark_question
from abgui.exercises.sheets.make_variants import make_variants, new_edition
from abgui.exercises.sheets.sheet import KeyDetail, Sheet
from abgui.exercises.sheets.sheet_file import read_sheet, write_sheet
from abgui.explain.language import language
from abgui.export.sheets.moodle.bank import question_bank
from abgui.support.message import Refusal
from abgui.tree import CHANCE, Seat
from abgui.tree.payoffs import as_payoffs
from tests.support.classes import scored, shares, table_in
from tests.support.commands import abgui
from tests.support.moodle import imported
from tests.support.payoffs import PUBLISHED, has_a_tie, maxn, payoff_tree, payoffs_of, random_payoff_tree
from tests.support.sheets import answers, asked, exercise
from tests.support.trees import lesson, tree_of

TREE = payoff_tree(PUBLISHED)
KINDS = ("values", "value", "best-move", "best-line")
QUIZ = Sheet((exercise(TREE, *KINDS),), seed=3)
GRID = "A=(1,2,3) B=(1,2,3) C=(-1,5,2) D=(1,2,3) E=(6,1,2) F=(-1,5,2) G=(5,4,5)"
THIRDS = payoff_tree([(1, 0), (0, 0), (1, 1)], 2, (CHANCE, Seat.FIRST))


def varied(tree, count):
    return make_variants(exercise(tree, "value"), count, 1, Sheet()).variants


@pytest.mark.parametrize(("kind", "suffix"), [("solution", ".pdf"), ("solution", ".tex"), ("slides", ".pdf")])
def test_documents_give_every_step(export, pdf_text, kind, suffix):
    text = pdf_text(export(kind, TREE, suffix))
    assert "BobchoosesatC,bythesecondnumber" in text
    assert "gives1forAnn,2forBoband3forEve" in text
    assert not ({"α", "β"} & set(text) or "U+" in text)


def test_each_name_has_the_colour_of_its_player(export):
    page = export("solution", TREE, ".html").read_text(encoding="utf-8")
    colours = {(name, colour) for colour, name in re.findall(r'<b class="(\w+) short">(Ann|Bob|Eve)</b>', page)}
    assert colours == {("Ann", "max"), ("Bob", "min"), ("Eve", "third")}


@pytest.mark.parametrize(("kind", "suffix"), [("figure", ".svg"), ("solution", ".html"), ("slides", ".html")])
def test_a_players_name_stays_text(export, kind, suffix):
    page = export(kind, replace(TREE, players=("<b>&", "Bob", "Eve")), suffix).read_text(encoding="utf-8")
    assert ("&lt;b&gt;&amp;" in page, "<b>&<" in page) == (True, False)


def test_the_key_has_the_published_answers():
    assert answers(TREE, *KINDS) == [GRID, "(1,2,3)", "B", "A B D H"]
    assert answers(TREE, asked("value", settings={"order": "rtl"})) == ["(1,2,3)"]


@pytest.mark.parametrize("spec", [asked("skipped"), asked("windows"), asked("value", settings={"window": (1, 2)})])
def test_a_question_about_cuts_is_refused(spec):
    with pytest.raises(Refusal, match="tree of payoffs"):
        question_on(spec, TREE)


def test_no_new_variant_has_a_tie_or_another_shape():
    for seed in range(40):
        model = random_payoff_tree(seed)
        _, *made = varied(model, 4)
        assert not any(map(has_a_tie, made))
        assert all([path for path, _ in tree.root.walk()] == [path for path, _ in model.root.walk()] for tree in made)


def test_variants_differ_spread_their_best_moves_and_keep_opposite_payoffs():
    trees = varied(TREE, 60)
    assert len({str(payoffs_of(tree.root)) for tree in trees}) == 60
    assert min(Counter(maxn(tree)[1][0] for tree in trees).values()) >= 27
    for tree in varied(as_payoffs(lesson(), ["Ann", "Bob"]), 5):
        assert all(sum(node.payoffs) == 0 for _, node in tree.root.walk())


def test_a_sheet_is_saved_and_renewed_beside_an_ordinary_exercise():
    sheet = Sheet(seed=1)
    for each in (exercise(TREE, *KINDS), exercise(tree_of([[3, 12, 8], [2, 4, 6], [14, 5, 1]]), "value")):
        sheet = sheet.with_exercise(make_variants(each, 3, 1, sheet))
    assert write_sheet(read_sheet(write_sheet(sheet))) == write_sheet(sheet)
    old, new = (each.exercises[0].variants for each in (sheet, new_edition(sheet, 2)))
    assert not any(has_a_tie(tree) or tree.same_as(other) for tree in new for other in old)


@pytest.mark.parametrize("suffix", [".pdf", ".tex"])
@pytest.mark.parametrize("detail", [KeyDetail.EXPLANATIONS, KeyDetail.PAPERS])
def test_the_paper_states_the_rules_and_only_the_key_has_the_answers(tmp_path, pdf_text, suffix, detail):
    (tmp_path / "quiz.absheet").write_bytes(write_sheet(replace(QUIZ, key=detail)))
    paper, key = tmp_path / f"paper{suffix}", tmp_path / f"key{suffix}"
    assert abgui("sheet", "export", tmp_path / "quiz.absheet", paper, "--key", key).returncode == 0
    text = pdf_text(paper)
    assert ("inthisorder:Ann,BobandEve" in text, "(5,4,5)" in text) == (True, False)
    assert "(5,4,5)" in pdf_text(key)


@pytest.mark.parametrize(
    ("tree", "right", "wrong"),
    [
        (TREE, ["1 2 3", "(1, 2, 3)", "(1,2,3)", "1 ; 2 ; 3"], ["1 2", "3 2 1", "123", "1 2 3 4"]),
        (THIRDS, ["2/3 1/3", "(0.67, 0.33)", "0,67 ; 0,33", "2/3 0.33", "0.667 0.333"], ["0.7 0.3", "1/3 2/3"]),
    ],
)
def test_moodle_gives_the_marks_that_abgui_gives(qapp, tree, right, wrong):
    (in_moodle,) = imported(question_bank(Sheet((exercise(tree, "value"),)), False).data)
    for text in (*right, *wrong):
        assert in_moodle.mark(text) == mark_question(question_on(asked("value"), tree), {None: text}) == (text in right)


def test_a_mistake_is_named_and_carried_forward():
    grid = "A=(4,2,1) B=(4,2,1) C=(-1,5,2) D=(4,2,1) E=(6,1,2) F=(-1,5,2) G=(5,4,5)"
    given = {"1a": grid, "1b": "4 2 1", "1c": "B", "1d": "A B D I"}
    assert shares(QUIZ, given, follow_through=False) == [Fraction(4, 7), 0, 1, 0]
    assert shares(QUIZ, given) == [Fraction(6, 7), 1, 1, 1]
    (first,) = scored(QUIZ, given).review_of(1).first_mistakes
    assert "the best child for Ann, but Eve chooses at D" in language("en")(first.diagnosis.words)
    assert shares(QUIZ, {"1a": GRID, "1b": "4 2 1", "1c": "C"}) == [1, 0, 0]


def test_a_table_of_answers_gives_grades_and_feedback(tmp_path):
    (tmp_path / "quiz.absheet").write_bytes(write_sheet(QUIZ))
    rows = [GRID.replace("G=(5,4,5)", "G=(7,7,5)"), "(1, 2, 3)", "B", "A B D H"]
    table = "".join(f'ada,1,1,{rank},"{answer}"\n' for rank, answer in enumerate(rows, 1))
    (tmp_path / "in.csv").write_text("student,variant,exercise,question,answer\n" + table)
    out = ["--out", tmp_path / "grades.csv", "--feedback", tmp_path / "pages"]
    assert abgui("sheet", "mark", tmp_path / "quiz.absheet", tmp_path / "in.csv", *out).returncode == 0
    assert table_in(tmp_path / "grades.csv")[1][3:] == ["0.857143", "1", "1", "1", "3.857143"]
    assert "mixed the children’s largest numbers" in (tmp_path / "pages" / "feedback-ada.html").read_text(
        encoding="utf-8"
    )
