import pytest

from abgui.drawing.theme import PRINT
from abgui.explain.language import language
from abgui.gui.document.files import example
from abgui.tree.edits import change_settings
from tests.export.test_worksheets import worksheet
from tests.support.games import game

TWO_MOVES = game("tictactoe", depth=2, symmetry=True)


def test_a_figure_has_every_board(export):
    svg = export("figure", TWO_MOVES, ".svg", blank=True).read_text(encoding="utf-8")
    assert svg.count(f'fill="{PRINT.last_move}"') == 15
    assert ">≈ −2<" in svg


@pytest.mark.parametrize(("kind", "suffix"), [("solution", ".pdf"), ("solution", ".tex"), ("slides", ".pdf")])
def test_documents_speak_of_the_game(export, pdf_text, kind, suffix):
    text = pdf_text(export(kind, TWO_MOVES, suffix, "fr"))
    assert "Xa5lignesouvertesetOena6" in text
    assert "Onanticipejusqu’à2coups" in text


def test_a_large_game_is_exported_with_what_lies_beyond_the_limit_folded(export):
    svg = export("figure", change_settings(game("tictactoe", depth=4), depth=1), ".svg").read_text(encoding="utf-8")
    assert svg.count(f'fill="{PRINT.last_move}"') == 9
    assert svg.count(">336 leaves<") == 9


def test_boards_too_wide_for_a_page_give_way_there_and_not_in_a_figure(export):
    tree = game("connect4", "....../....../....../......", depth=2)
    marked = f'fill="{PRINT.last_move}"'
    assert export("figure", tree, ".svg", blank=True).read_text(encoding="utf-8").count(marked) == 42
    pictures = export("solution", tree, ".html").read_text(encoding="utf-8").split("<svg")[1:]
    assert {picture.count(marked) for picture in pictures} == {1}  # The move in hand keeps its board, not its replies.


def test_a_worksheet_states_the_depth_and_its_key_counts_the_leaves_there(qapp, tmp_path, pdf_text):
    trees = [example("horizon", language("en"))]
    worksheet(trees, tmp_path / "sheet.pdf", tmp_path / "key.pdf", "en")
    assert "Welookupto2movesahead" in pdf_text(tmp_path / "sheet.pdf")
    assert "Nodesread(3of4):DEFNodesnotread:G" in pdf_text(tmp_path / "key.pdf")
