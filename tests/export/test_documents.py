import re
import unicodedata
from dataclasses import replace
from html import unescape
from io import BytesIO
from xml.etree import ElementTree

import pytest
from markdown_it import MarkdownIt
from PIL import Image, ImageSequence

from abgui.drawing.shapes import Box, Curve, Text
from abgui.drawing.theme import PRINT
from abgui.explain.language import language
from abgui.explain.steps import step_text
from abgui.export.kinds import make
from abgui.export.picture import picture_of
from abgui.export.request import ExportRequest
from abgui.search.solving import solve
from abgui.support.message import Refusal
from abgui.tree import edits
from tests.support.commands import abgui
from tests.support.trees import LESSON, lesson, random_tree, regular, tree_of

WIDE = tree_of(regular([3, 3, 3], values=range(100, 999)), notation="window")


def squeezed(text):
    return "".join(text.split())


def sentences(tree, code="en"):
    trace = solve(tree)
    return [squeezed(language(code)(step_text(trace, step))) for step in trace.steps]


def svg_texts(path):
    return [element.text for element in ElementTree.parse(path).iter("{http://www.w3.org/2000/svg}text")]


def test_a_figure_is_blank_at_a_step_or_solved(export):
    def marks(**choices):
        return [text for text in svg_texts(export("figure", lesson(), ".svg", **choices)) if re.search("[≥≤αβ]", text)]

    assert marks(blank=True) == []
    assert marks(step=2) == ["≥2", "α ≥ 2"]
    assert sorted(marks()) == ["α cut", "α cut", "β cut", "≤2", "≥5"]
    assert svg_texts(export("figure", tree_of([1, None]), ".svg", blank=True)).count("?") == 1


def test_nothing_in_a_picture_is_clipped_or_cut_short():
    for seed in range(60):
        request = ExportRequest(
            random_tree(seed, ("", "a name that is really quite long", "x"), depth=4), language("fr")
        )
        for number in (*(cut.number for cut in request.walkthrough.trace.cuts[:3]), request.walkthrough.last):
            picture = picture_of(request.at(number))
            for shape in picture.shapes:
                points = [shape.at(t / 10) for t in range(11)] if isinstance(shape, Curve) else []
                points += [shape.rect[:2], shape.rect[2:]] if isinstance(shape, Text | Box) else []
                assert all(0 <= x <= picture.width and 0 <= y <= picture.height for x, y in points), (seed, shape)
                assert not (isinstance(shape, Text) and "…" in shape.text), seed


def test_png_is_at_print_resolution(export):
    with Image.open(export("figure", lesson(), ".png")) as image:
        assert (round(image.info["dpi"][0]), image.width > 2000) == (300, True)


@pytest.mark.parametrize("code", ["en", "fr"])
@pytest.mark.parametrize("kind", ["solution", "slides"])
def test_a_pdf_holds_every_step_and_every_leaf_value(export, pdf_text, kind, code):
    text = pdf_text(export(kind, WIDE, ".pdf", code))
    assert [step for step in sentences(WIDE, code) if step not in text] == []
    assert all(str(node.value) in text for _, node in WIDE.root.walk() if not node.children)


def test_pages_have_the_size_asked_for_and_a_wide_tree_goes_landscape(export, outside):
    def sizes(*arguments, **choices):
        said = outside("pdfinfo", "-l", "999", export(*arguments, **choices))
        return [(round(float(w)), round(float(h))) for w, h in re.findall(r"size: +([\d.]+) x ([\d.]+) pts", said)]

    assert set(sizes("solution", lesson(), ".pdf")) == {(595, 842)}
    assert sizes("solution", WIDE, ".pdf", paper="letter")[:2] == [(792, 612), (612, 792)]
    assert sizes("slides", lesson(), ".pdf") == [(960, 540)] * 21
    assert len(outside("pdfimages", "-list", export("figure", lesson(), ".pdf")).splitlines()) == 2  # Only its header.


@pytest.mark.parametrize("code", ["en", "fr"])
@pytest.mark.parametrize("kind", ["figure", "solution"])
def test_latex_compiles(export, pdf_text, kind, code):
    text = pdf_text(export(kind, WIDE, ".tex", code))
    assert all(str(node.value) in text for _, node in WIDE.root.walk() if not node.children)


@pytest.mark.parametrize("preamble", ["", r"\usepackage[T1]{fontenc}\usepackage{lmodern}\usepackage[french]{babel}"])
def test_the_tikz_picture_can_be_pasted_into_another_document(export, pdf_text, awkward, preamble):
    path = export("figure", edits.rename(awkward[0], (), '«a;b: "c"!»'), ".tex", "fr", step=8)
    pasted_into(path, r"\documentclass{article}" + preamble)
    assert "a|b*c" in pdf_text(path).replace("∗", "*")


@pytest.mark.parametrize(
    ("kind", "suffix"),
    [("figure", ".pdf"), ("figure", ".tex"), ("solution", ".pdf"), ("solution", ".tex"), ("slides", ".pdf")],
)
def test_names_stay_text_in_pdf_and_latex(export, pdf_text, awkward, kind, suffix):
    text = pdf_text(export(kind, awkward[0], suffix))
    assert [name for name in awkward[1] if squeezed(name) not in text] == []


def test_names_stay_text_in_svg_html_and_markdown(export, awkward):
    tree, names = awkward
    assert set(names) <= set(svg_texts(export("figure", tree, ".svg")))
    markdown = export("solution", tree, ".md")
    rendered = MarkdownIt("commonmark").enable("table").render(markdown.read_text(encoding="utf-8"))
    assert 'src="my%20solution-figure.svg"' in rendered
    assert set(names) <= set(svg_texts(markdown.with_name("my solution-figure.svg")))
    for html in (rendered, export("solution", tree, ".html").read_text(encoding="utf-8")):
        assert "<script" not in html
        assert html.count("<td") == 7 * 5
        text = squeezed(unescape(re.sub("<[^>]*>", "", html)))
        assert [
            line for line in [*sentences(tree), squeezed(tree.notes), squeezed(tree.title)] if line not in text
        ] == []


def test_characters_that_pdflatex_lacks_are_reported_and_still_compile(export, pdf_text, tmp_path):
    tree = replace(lesson(), title="木 " + "".join(map(chr, range(0xA1, 0x180))).replace("", " "))
    (notice,) = make("solution", ExportRequest(tree, language("en")), tmp_path / "a.tex").notices
    assert "木" in language("en")(notice)
    assert "[U+6728]" in pdf_text(export("solution", tree, ".tex"))


def test_the_gif_has_a_frame_for_each_step_and_leaves_time_to_read_it(export):
    with Image.open(export("slides", lesson(), ".gif")) as gif:
        assert (gif.n_frames, gif.size) == (21, (1280, 720))
        assert min(frame.info["duration"] for frame in ImageSequence.Iterator(gif)) >= 1000


@pytest.mark.parametrize(
    ("kind", "suffix", "shape", "words"),
    [
        ("figure", ".svg", [4] * 5, "too big for a legible figure"),
        ("solution", ".pdf", [81], "too big to be legible on one page"),
        ("solution", ".tex", [81], "too big to be legible on one page"),
        ("slides", ".gif", [70], "too big to be legible on one page"),
        ("slides", ".html", [2] * 7, "this export holds at most 250"),
    ],
)
def test_too_big_a_tree_is_refused_with_advice_and_leaves_no_file(export, tmp_path, kind, suffix, shape, words):
    with pytest.raises(Refusal) as caught:
        export(kind, tree_of(regular(shape), algorithm="minimax"), suffix)
    assert words in language("en")(caught.value.message)
    assert list(tmp_path.iterdir()) == []


def test_markdown_and_its_figure_are_written_together_or_not_at_all(export, tmp_path):
    (tmp_path / "my solution.md").write_text("old")
    (tmp_path / "my solution-figure.svg").mkdir()
    with pytest.raises(Refusal):
        export("solution", lesson(), ".md")
    assert ((tmp_path / "my solution.md").read_text(), len(list(tmp_path.iterdir()))) == ("old", 2)


ENGINES = ["pdflatex", "lualatex", "xelatex"]


def pasted_into(path, preamble, body="PICTURE"):
    picture = re.search(r"^\\noindent.*end\{tikzpicture\}\}+", path.read_text(encoding="utf-8"), re.S | re.M)[0]
    inside = body.replace("PICTURE", picture)
    path.write_text(rf"{preamble}\usepackage{{tikz}}\begin{{document}}{inside}\end{{document}}", encoding="utf-8")
    return path


@pytest.mark.parametrize("engine", ENGINES)
def test_french_prints_as_typed_under_every_latex(export, pdf_text, engine):
    name = "Nœud « é » – l’arbre"
    tree = replace(edits.rename(tree_of([1, 2]), (), name), notes="Straße “Ça” € Þór Łódź --seed a,,b")
    text = unicodedata.normalize("NFC", pdf_text(export("solution", tree, ".tex", "fr"), engine))
    assert (squeezed(name) in text, squeezed(tree.notes) in text) == (True, True)
    assert squeezed(name) in pdf_text(export("figure", tree, ".tex"), engine)
    preamble = r"\documentclass{article}\usepackage{lmodern}"
    assert "«" in pdf_text(pasted_into(export("figure", tree, ".tex"), preamble), engine)


@pytest.mark.parametrize("tree", [lesson(), tree_of(regular([2, 1, 1, 1, 1, 2])), WIDE])
def test_the_tikz_picture_fits_a_wide_slide_with_a_title(export, pdf_text, tree):
    frame = r"\begin{frame}{Pruning}{A subtitle}PICTURE\end{frame}"
    path = pasted_into(export("figure", tree, ".tex"), r"\documentclass[aspectratio=169]{beamer}", frame)
    assert "MAX" in pdf_text(path)
    assert "Overfull" not in path.with_suffix(".log").read_text(errors="replace")


def test_the_tikz_file_alone_is_not_shrunk(export, pdf_text, outside):
    path, picture = export("figure", lesson(), ".tex"), picture_of(ExportRequest(lesson(), language("en")).scene())
    pdf_text(path)
    height = float(re.search(r"size: +[\d.]+ x ([\d.]+)", outside("pdfinfo", path.with_suffix(".pdf")))[1])
    assert height == pytest.approx(picture.height / 2, abs=6)


def test_a_huge_png_keeps_its_size_on_paper_with_fewer_dots_and_says_so(qapp, tmp_path):
    comb = 0
    for value in range(100):
        comb = [value, comb]
    output = make("figure", ExportRequest(tree_of(comb), language("en")), tmp_path / "a.png")
    with Image.open(BytesIO(output.data)) as image:
        dots = round(image.info["dpi"][0])
        assert 40_000_000 < image.width * image.height <= 50_000_000
        assert image.height / dots == pytest.approx(7500 / 72, rel=0.01)
    assert f"has {dots} dots an inch, not 300" in language("en")(output.notices)


def test_each_slide_shows_the_tree_at_its_own_step(export, outside):
    tree = tree_of([[31, 52], [23, 94]], notation="window")
    pages = outside("pdftotext", "-raw", export("slides", tree, ".pdf"), "-").split("\f")[:-1]
    assert ["↑23" in page for page in pages] == [False] * 9 + [True] * 3


@pytest.mark.parametrize("suffix", [".pdf", ".tex", ".html"])
def test_a_solution_shows_the_solved_tree(export, pdf_text, suffix):
    path = export("solution", tree_of([[31, 52], [23, 94]], notation="window"), suffix)
    assert "↑23" in (path.read_text(encoding="utf-8") if suffix == ".html" else pdf_text(path))


@pytest.mark.parametrize("suffix", [".pdf", ".tex"])
def test_on_paper_the_root_is_on_top_and_the_leaves_run_from_left_to_right(export, pdf_text, outside, suffix):
    path = export("figure", edits.rename(tree_of([31, 52]), (), "Top"), suffix, blank=True)
    pdf_text(path)
    boxes = outside("pdftotext", "-bbox", path.with_suffix(".pdf"), "-")
    found = re.findall(r'xMin="([\d.]+)" yMin="([\d.]+)"[^>]*>(\w+)<', boxes)
    x, y = {word: float(x) for x, _, word in found}, {word: float(y) for _, y, word in found}
    assert y["Top"] < y["31"]
    assert x["31"] < x["52"]


def test_a_figure_can_go_without_letters_bands_and_chips_and_name_its_conventions(tmp_path):
    def figure(*options):
        assert abgui("figure", LESSON, tmp_path / "f.svg", "--blank", "--lang", "en", *options).returncode == 0
        return set(svg_texts(tmp_path / "f.svg")), PRINT.max_band in (tmp_path / "f.svg").read_text(encoding="utf-8")

    values, letters, chips = set("012345679"), set("ABCDEFGHIJKLMNOPQRSTU"), {"MAX", "MIN"}
    assert figure("--no-letters") == (values | chips, True)
    assert figure("--no-bands") == (values | letters | chips, False)
    line = "Bounds · cut when α ≥ β · left to right · values ≥ 0"
    assert figure("--no-chips", "--conventions") == (values | letters | {line}, True)


def test_slides_can_show_the_code_hide_unread_values_and_keep_only_the_cuts(tmp_path, outside):
    options = ("--code", "python", "--hide-values", "--only-cuts", "--lang", "en")
    assert abgui("slides", LESSON, tmp_path / "s.pdf", *options).returncode == 0
    pages = outside("pdftotext", "-raw", tmp_path / "s.pdf", "-").split("\f")[:-1]
    assert [re.search(r"(\d+) ?/ ?20", page)[1] for page in pages] == ["7", "12", "18", "20"]
    assert "ifalpha>=beta:" in squeezed(pages[0])
    assert "9" not in "".join(pages)


@pytest.mark.parametrize("suffix", [".pdf", ".tex"])
def test_the_widest_trace_table_fits_the_page_and_the_solution_states_when_the_test_comes(export, pdf_text, suffix):
    tree = tree_of([-15, [[[-20, 9], 7], 8]], notation="window", test="before")
    text = pdf_text(export("solution", tree, suffix, "fr"))
    assert squeezed("Ce test précède la mise à jour") in text
    assert "profonde" in text.split("Renvoie")[1]


def test_no_number_of_the_trace_table_is_split_between_lines(export, outside):
    tree = tree_of([-1517, [[[-2037, 9], [1047, 3]], 8]], notation="window", test="before")
    text = outside("pdftotext", "-raw", export("solution", tree, ".pdf", "fr"), "-")
    table = text.split("Tableau de suivi")[1].split("Conclusion")[0]
    assert {number for number in re.findall(r"\d+", table) if int(number) > 30} == {"1517", "2037", "1047"}


@pytest.mark.parametrize(("suffix", "dashes"), [(".svg", "stroke-dasharray"), (".tex", "dash pattern")])
def test_a_figure_has_dashes_only_if_something_is_skipped(export, suffix, dashes):
    figures = (export("figure", tree_of([[3, 5], [leaf, 9]]), suffix).read_text(encoding="utf-8") for leaf in (2, 4))
    assert [dashes in figure for figure in figures] == [True, False]


def test_the_number_line_of_each_slide_is_that_of_its_step(export, outside):
    path = export("slides", tree_of([[31, 52], [23, 94]]), ".pdf")
    corner = outside("pdftotext", "-x", "695", "-y", "410", "-W", "265", "-H", "130", path, "-").split("\f")[:-1]
    assert ("31" in corner[0], "23" in corner[0]) == (False, False)
    assert any("31" in words and "23" in words for words in corner)


def test_a_solution_has_the_trees_notes_and_repeats_the_header_of_a_long_table(export, outside):
    tree = replace(tree_of(regular([2] * 5), algorithm="minimax"), notes="From the lecture.")
    path = export("solution", tree, ".pdf")
    text = outside("pdftotext", "-raw", path, "-")
    assert "From the lecture." in text
    pages = text.split("Trace table")[1].split("Conclusion")[0].split("\f")
    header = pages[0].strip().splitlines()[0]
    assert [page.strip().splitlines()[0] for page in pages[:2]] == [header] * 2
