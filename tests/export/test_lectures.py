"""Beamer decks, and trees that are too wide for a slide or a page."""

import re
from dataclasses import replace
from xml.etree import ElementTree

import pytest

from abgui.drawing.shapes import Text
from abgui.drawing.theme import PRINT
from abgui.explain.code.languages import CodeLanguage
from abgui.explain.language import language
from abgui.export.close_ups import CloseUps
from abgui.export.kinds import make
from abgui.export.request import ExportRequest
from abgui.export.solution import Solution
from abgui.gui.document.files import example
from abgui.tree.edits import change_settings
from tests.export.test_documents import ENGINES, sentences, squeezed
from tests.support.games import game
from tests.support.payoffs import payoff_tree
from tests.support.trees import lesson, random_tree, regular, tree_of

english = language("en")
CONNECT_FOUR = game("connect4", depth=2)


def log_of(path):
    return path.with_suffix(".log").read_text(errors="replace")


def own_deck(folder, options, theme, body):
    path = folder / "own.tex"
    preamble = rf"\documentclass[{options}]{{beamer}}\usetheme{{{theme}}}\usepackage{{tikz,standalone}}"
    path.write_text(rf"{preamble}\begin{{document}}{body}\end{{document}}")
    return path


@pytest.mark.parametrize("engine", ENGINES)
def test_a_deck_compiles_alone_with_a_frame_for_each_step(export, pdf_text, outside, awkward, engine):
    tree = replace(tree_of([[3, 5], [2, 9]]), title=awkward[0].title)
    path = export("slides", tree, ".tex", "fr", code=CodeLanguage.PSEUDOCODE)
    text = pdf_text(path, engine)
    assert re.search(r"Pages: +10\n", outside("pdfinfo", path.with_suffix(".pdf")))
    assert (squeezed("MAX ne jouera donc pas C") in text, "pourchaque" in text) == (True, True)
    assert "Overfull" not in log_of(path)


def test_names_stay_text_in_a_deck(export, pdf_text, awkward):
    assert "cut" in pdf_text(export("slides", awkward[0], ".tex"))


@pytest.mark.parametrize(("options", "theme"), [("", "Madrid"), ("aspectratio=169", "Warsaw"), ("12pt", "Berkeley")])
def test_decks_and_a_figure_go_into_ones_own_theme(export, pdf_text, tmp_path, options, theme):
    export("figure", lesson(), ".tex").rename(tmp_path / "figure.tex")
    wordy = change_settings(tree_of([[3, 5], [2, 9]]), notation="window", test="before")
    export("slides", wordy, ".tex", "fr").rename(tmp_path / "under.tex")
    tall = example("matches", english)
    export("slides", tall, ".tex", only_cuts=True, code=CodeLanguage.PYTHON).rename(tmp_path / "beside.tex")
    body = r"\begin{frame}{Mine}\input{figure}\end{frame}\input{under}\input{beside}\begin{frame}The end\end{frame}"
    path = own_deck(tmp_path, options, theme, body)
    text = pdf_text(path)
    assert ("Avantdecommencer" in text, "max_value" in text or "maxvalue" in text, "Theend" in text) == (True,) * 3
    assert "Overfull" not in log_of(path)


def test_a_figure_too_wide_for_a_line_says_so(qapp, tmp_path):
    def notices(tree):
        return make("figure", ExportRequest(tree, english), tmp_path / "figure.tex").notices

    assert (notices(lesson()), "needs a line of" in english(notices(CONNECT_FOUR)[0])) == ([], True)


def smallest_letters(outside, path):
    """The smallest size of any text in a PDF, in points, as poppler measures it."""
    xml = outside("pdftohtml", "-xml", "-i", "-stdout", "-zoom", "3", path)
    return min(float(size) for size in re.findall(r'<fontspec [^>]*size="([\d.]+)"', xml)) / 3


@pytest.mark.parametrize(("kind", "options"), [("slides", {}), ("slides", {"code": "python"}), ("solution", {})])
def test_connect_four_at_depth_2_has_no_letter_under_the_floor(export, outside, pdf_text, kind, options):
    path = export(kind, CONNECT_FOUR, ".pdf", **options)
    assert smallest_letters(outside, path) >= 5.5
    assert sentences(CONNECT_FOUR)[-1] in pdf_text(path)


def test_its_solution_compiles_and_its_deck_has_the_wedges(export, pdf_text):
    assert pdf_text(export("solution", CONNECT_FOUR, ".tex")).count("Thetreeafterstep") == 7
    assert pdf_text(export("slides", CONNECT_FOUR, ".tex", only_cuts=True)).count("7leaves") == 6 * 6


def test_a_markdown_solution_brings_each_of_its_pictures(export, tmp_path):
    text = export("solution", CONNECT_FOUR, ".md").read_text(encoding="utf-8")
    names = [name.replace("%20", " ") for name in re.findall(r"!\[.*?\]\((.*?)\)", text)]
    assert (len(set(names)), sorted(names)) == (8, sorted(path.name for path in tmp_path.glob("*.svg")))
    ElementTree.parse(tmp_path / names[-1])


def test_a_solution_shows_every_leaf_that_is_read_in_the_picture_before_its_step():
    tree = tree_of(regular([3] * 4, values=range(100, 999)))
    for part in Solution(ExportRequest(tree, english)).parts[1:]:
        shown = {shape.text for shape in part.picture.shapes if isinstance(shape, Text)}
        read = re.findall(r"it is worth (\d+)", " ".join(english(step.text) for step in part.steps))
        assert (bool(read), set(read) <= shown) == (True, True)


def wide_trees():
    yield from (tree for seed in range(40) if (tree := random_tree(seed)).root.leaves > 12)
    yield payoff_tree([[[(a, b, c) for c in range(3)] for b in range(3)] for a in range(3)])


def test_what_a_step_is_about_is_never_folded_and_many_steps_are_drawn_as_one_is():
    folded = 0
    for tree in wide_trees():
        request = ExportRequest(tree, english)
        search = request.walkthrough
        for plan, numbers in CloseUps(request.at(0), search, 400, 0.55).runs(range(search.last + 1)):
            folded += bool(plan.scene.folds)
            for number, frame in zip(numbers, plan.frames(numbers), strict=True):
                about = search.best_line if number == search.last else search.child(number) or search.place(number)
                assert not any(about[:depth] in plan.scene.folds for depth in range(len(about) + 1))
                assert set(frame.shapes) == set(plan.at(number).drawn().shapes)
    assert folded > 50


def test_a_wedge_carries_the_value_of_its_node():
    request = ExportRequest(tree_of([[11, 12], [21, 22], [1, 32]], algorithm="minimax"), english)
    last = request.walkthrough.last
    shapes = CloseUps(request.at(0), request.walkthrough, 430, 0.85).plan_at(last).at(last).drawn().shapes
    in_nodes = [shape.text for shape in shapes if isinstance(shape, Text) and shape.colour == PRINT.paper]
    assert sorted(in_nodes) == ["1", "11", "21", "21", "21", "22"]
