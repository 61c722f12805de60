import pytest

from abgui.drawing.theme import PRINT
from abgui.explain.code.languages import CodeLanguage
from abgui.explain.language import language
from abgui.export.kinds import make
from abgui.export.request import ExportRequest
from tests.export.test_worksheets import worksheet
from tests.support.chance import TWO_COINS, typed

BOUNDED = typed(TWO_COINS, range=(-2, 2), notation="window")


def test_a_figure_has_the_chance_nodes_and_their_probabilities(export):
    svg = export("figure", BOUNDED, ".svg", blank=True).read_text(encoding="utf-8")
    assert (svg.count(">0.5<"), svg.count(">CHANCE<")) == (4, 1)
    assert PRINT.chance in svg


@pytest.mark.parametrize(("kind", "suffix"), [("solution", ".pdf"), ("solution", ".tex"), ("slides", ".pdf")])
def test_documents_give_the_sum_that_proves_the_cut(export, pdf_text, kind, suffix):
    text = pdf_text(export(kind, BOUNDED, suffix, "fr"))
    assert "C≤0,5×0+0,5×2=1" in text
    assert "unemoyennesurdenombreusesparties" in text


def test_web_slides_show_the_code_for_chance(qapp, tmp_path):
    request = ExportRequest(BOUNDED, language("en"), code=CodeLanguage.PYTHON)
    page = make("slides", request, tmp_path / "slides.html").data.decode()
    assert "def chance_value(node, alpha, beta):" in page
    assert '<b class="chance">C ≤ 0.5 × 0 + 0.5 × 2 = 1</b>' in page


def test_a_worksheet_states_how_chance_cuts_and_its_key_follows(qapp, tmp_path, pdf_text):
    worksheet([BOUNDED], tmp_path / "sheet.pdf", tmp_path / "key.pdf", "en")
    sheet = pdf_text(tmp_path / "sheet.pdf")
    assert "(Star1)" in sheet
    assert "Itendsatthefirstchancenode." in sheet
    assert "Valueoftheroot:1.5.Bestline:A–B." in pdf_text(tmp_path / "key.pdf")
