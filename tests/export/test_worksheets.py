import re
from dataclasses import replace

import pytest

from abgui.core.message import Refusal
from abgui.explain.language import language
from abgui.export.kinds import write_worksheet
from abgui.export.worksheet import Worksheet
from tests.support.trees import lesson, regular, tree_of

TREES = [replace(lesson(), title="Secret", notes="Secret"), tree_of(regular([3, 3, 3]), cut="gt", notation="window")]


@pytest.mark.parametrize("suffix", [".pdf", ".tex"])
def test_the_sheet_gives_nothing_away_and_the_key_matches_it(qapp, tmp_path, pdf_text, outside, suffix):
    paths = tmp_path / f"sheet{suffix}", tmp_path / f"key{suffix}"
    write_worksheet(Worksheet(TREES, language("fr"), explain=True), *paths)
    sheet, key = map(pdf_text, paths)
    assert re.search(r"Pages: +2\n", outside("pdfinfo", paths[0].with_suffix(".pdf")))
    assert re.findall("Variante([0-9])Nom", sheet) == ["1", "2"]
    assert "l’égalitésuffit" in sheet.split("Variante2")[0]
    assert "l’égaliténesuffitpas" in sheet.split("Variante2")[1]
    assert not re.search("Secret|coupure|[≥≤][0-9]", sheet)
    for part in (
        "Variante1",
        "Variante2",
        "Valeurdelaracine:3.Meilleurchemin:A–B–E–L.",
        "(6sur11):KLMORS",
        "Avantdecommencer",
    ):
        assert part in key


def test_title_and_instructions_are_the_teachers_own(qapp, tmp_path, pdf_text):
    paths = tmp_path / "sheet.tex", tmp_path / "key.pdf"
    write_worksheet(Worksheet(TREES[:1], language("en"), "Quiz #2", "Worth 50% & more"), *paths)
    assert pdf_text(paths[0]).startswith("Quiz#2·Variant1Name:Worth50%&more")


def test_an_unfinished_tree_is_refused_by_its_number_and_nothing_is_written(qapp, tmp_path):
    with pytest.raises(Refusal) as caught:
        write_worksheet(
            Worksheet([lesson(), tree_of([1, None])], language("en")), tmp_path / "a.pdf", tmp_path / "b.pdf"
        )
    assert (language("en")(caught.value.message), list(tmp_path.iterdir())) == (
        "Variant 2: The leaf C has no value yet.",
        [],
    )
